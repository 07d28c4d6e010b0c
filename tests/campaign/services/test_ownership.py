import pytest

from campaign.errors import Forbidden
from campaign.models import Role
from campaign.services import accounts, invitations, ownership, seats
from tests.campaign.services.tables import invite, log, new_campaign, stored
from tests.conftest import PASSWORD, account
from tests.factories import refused


@pytest.fixture
def fens(db):
    """The seat of an invited referee, in a campaign of her own."""
    return new_campaign(account("Fay", creates_campaigns=True), "The Fens")


def test_a_campaign_with_another_referee_does_not_pass_to_the_owner(site_owner, fens):
    seat = seats.add(member=fens, name="Gil", role=Role.REFEREE)
    invitations.accept(invitation=invite(fens, seat), user=account("Gil"))
    assert "so you will" not in ownership.deletion_warning(site_owner, fens.user.uid)
    ownership.delete_account(owner=site_owner, account=fens.user.uid)
    assert not site_owner.seats.exists()
    assert log(seat)[-1] == ("referees", "Owner, who owns this site, deleted Fay’s account.")


def test_an_owner_who_plays_in_an_inherited_campaign_referees_from_their_own_seat(site_owner, fens):
    seat = seats.add(member=fens, name="Olive")
    invitations.accept(invitation=invite(fens, seat), user=site_owner)
    ownership.delete_account(owner=site_owner, account=fens.user.uid)
    assert (stored(seat).role, stored(seat).name, stored(fens).user) == (Role.REFEREE, "Olive", None)


def test_an_inherited_seat_keeps_its_name_if_the_owner_s_is_taken(site_owner, fens):
    seats.add(member=fens, name="OWNER")
    ownership.delete_account(owner=site_owner, account=fens.user.uid)
    assert (stored(fens).user, stored(fens).name) == (site_owner, "Fay")


@pytest.mark.parametrize("act", [ownership.recovery_link, ownership.dismiss_referee, ownership.delete_account])
def test_an_act_that_a_handing_over_overtook_is_refused(site_owner, fens, act):
    as_it_was = stored(site_owner)
    ownership.hand_over(owner=site_owner, account=fens.user.uid, current=PASSWORD)
    with pytest.raises(Forbidden):
        act(owner=as_it_was, account=fens.user.uid)


def test_someone_who_has_just_become_the_owner_cannot_delete_their_account(site_owner):
    heir = account("Gil")
    ownership.hand_over(owner=site_owner, account=heir.uid, current=PASSWORD)
    with refused():
        accounts.delete_account(user=heir)


def test_the_site_never_passes_to_an_account_that_a_link_opens(site_owner, ann):
    with refused(field="account"):
        ownership.hand_over(owner=site_owner, account=ann.user.uid, current=PASSWORD)
