from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.utils import timezone

from campaign.errors import Forbidden, Missing
from campaign.models import Invitation
from campaign.services import invitations
from tests.campaign.services.tables import invitation_at, invite, log, stored
from tests.conftest import PASSWORD, account
from tests.factories import refused

pytestmark = pytest.mark.django_db


def sign_up(invitation, name="Newcomer", password=PASSWORD):
    return invitations.accept(invitation=invitation, name=name, password=password)


def test_the_first_link_makes_the_owner_and_then_no_other_can():
    first = invitation_at(invitations.invite_owner())
    second = invitation_at(invitations.invite_owner())
    user = sign_up(first)
    assert user.is_owner and user.creates_campaigns
    assert invitations.invite_owner() is None
    with pytest.raises(Missing):
        sign_up(second, "Latecomer")


def test_a_link_for_the_owner_does_not_open_once_there_is_one():
    path = invitations.invite_owner()
    account("Owner", is_owner=True)
    with pytest.raises(Missing):
        invitation_at(path)


def test_an_invited_referee_can_create_campaigns_and_does_not_own_the_site(site_owner):
    user = stored(sign_up(invitation_at(invitations.invite_referee(owner=site_owner))))
    assert user.creates_campaigns
    assert not user.is_owner


def test_only_the_owner_invites_referees_or_withdraws_their_invitations(site_owner):
    invitation = invitation_at(invitations.invite_referee(owner=site_owner))
    other = account("Dee", creates_campaigns=True)
    with pytest.raises(Forbidden):
        invitations.invite_referee(owner=other)
    with pytest.raises(Forbidden):
        invitations.withdraw(owner=other, invitation=invitation.uid)


def test_a_withdrawn_invitation_does_not_open(site_owner):
    path = invitations.invite_referee(owner=site_owner)
    invitations.withdraw(owner=site_owner, invitation=invitation_at(path).uid)
    with pytest.raises(Missing):
        invitation_at(path)


def test_the_owner_cannot_withdraw_an_invitation_to_a_seat(site_owner, referee, empty_seat):
    with pytest.raises(Missing):
        invitations.withdraw(owner=site_owner, invitation=invite(referee, empty_seat).uid)


def test_an_expired_invitation_does_not_open(site_owner):
    path = invitations.invite_referee(owner=site_owner)
    Invitation.objects.update(expires=timezone.now())
    with pytest.raises(Missing):
        invitation_at(path)


def test_an_invitation_opened_by_two_people_is_accepted_by_one(site_owner):
    invitation = invitation_at(invitations.invite_referee(owner=site_owner))
    sign_up(invitation)
    with pytest.raises(Missing):
        sign_up(invitation, "Latecomer")


def test_a_refused_password_does_not_spend_the_invitation(site_owner):
    invitation = invitation_at(invitations.invite_referee(owner=site_owner))
    with refused(field="password"):
        sign_up(invitation, password="x7!q")
    assert stored(invitation)


def test_recovery_sets_a_password_lifts_a_lock_out_and_grants_nothing():
    user = account("Ann")
    AccessAttempt.objects.create(username="ann", failures_since_start=8)
    invitation = invitation_at(invitations.invite_to_recover(user=user))
    assert invitation.expires <= timezone.now() + timedelta(days=1)
    sign_up(invitation, "Ann", "a short ride south")
    assert stored(user).check_password("a short ride south")
    assert not stored(user).creates_campaigns
    assert not AccessAttempt.objects.exists()


def test_accepting_a_seat_gives_that_seat_and_nothing_more(referee, empty_seat):
    user = sign_up(invite(referee, empty_seat))
    assert stored(empty_seat).user == user
    assert not stored(user).creates_campaigns
    assert log(referee)[-1] == ("referees", "Cy took their seat, signed in as Newcomer.")


def test_accepting_a_seat_ends_its_link_and_the_account_made_for_it(referee, ann):
    sign_up(invite(referee, ann))
    assert stored(ann).link_digest is None
    assert stored(ann.user) is None


def test_an_account_with_a_password_outlives_the_loss_of_its_seat(referee, ben):
    assert "“Ben” is shut out" in invitations.invitation_warning(ben)
    sign_up(invite(referee, ben))
    assert not stored(ben.user).seats.exists()


def test_nobody_takes_a_second_seat_at_one_table(referee, ben, empty_seat):
    invitation = invite(referee, empty_seat)
    with refused():
        invitations.accept(invitation=invitation, user=ben.user)
    assert stored(invitation)


def test_a_new_invitation_to_a_seat_ends_the_last_and_warns_of_it(referee, empty_seat):
    assert invitations.invitation_warning(empty_seat) == ""
    first = invite(referee, empty_seat)
    assert "stops working" in invitations.invitation_warning(empty_seat)
    invite(referee, empty_seat)
    assert stored(first) is None


def test_a_player_cannot_invite(ann, empty_seat):
    with pytest.raises(Forbidden):
        invite(ann, empty_seat)


def test_a_seat_that_a_referee_holds_cannot_be_offered_to_another(referee, co_referee):
    with refused():
        invite(referee, co_referee)
