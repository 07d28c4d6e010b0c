import pytest

from campaign import access, limits
from campaign.errors import Forbidden, Missing
from campaign.models import Role
from campaign.services import accounts, invitations, seats
from tests.campaign.services.tables import invite, log, new_campaign, secret_in, stored
from tests.factories import refused

CHANGES_TO_A_SEAT = [seats.edit, seats.new_link, seats.revoke_link, seats.remove]


def test_a_new_seat_is_an_empty_one_for_a_player(referee):
    seat = seats.add(member=referee, name=" Cy ")
    assert (seat.name, seat.role, seat.user) == ("Cy", Role.PLAYER, None)
    assert log(referee) == [("referees", "Cy has a seat as a player.")]


def test_no_two_seats_share_a_name_in_any_case(referee, ann, empty_seat):
    with refused(field="name"):
        seats.add(member=referee, name="ANN")
    with refused(field="name"):
        seats.edit(member=referee, seat=empty_seat.uid, name="ann")


def test_a_seat_past_the_limit_is_refused(referee, monkeypatch):
    monkeypatch.setattr(limits, "SEATS", 2)
    seats.add(member=referee, name="Ann")
    with refused(naming=["2 seats"]):
        seats.add(member=referee, name="Ben")


def test_a_player_cannot_add_a_seat(ann):
    with pytest.raises(Forbidden):
        seats.add(member=ann, name="Cy")


@pytest.mark.parametrize("change", CHANGES_TO_A_SEAT)
def test_a_player_cannot_change_even_their_own_seat(ann, change):
    with pytest.raises(Forbidden):
        change(member=ann, seat=ann.uid)


@pytest.mark.parametrize("change", CHANGES_TO_A_SEAT)
def test_a_referee_cannot_change_a_seat_at_another_table(site_owner, ann, change):
    with pytest.raises(Missing):
        change(member=new_campaign(site_owner, "The Fens"), seat=ann.uid)


def test_a_seat_can_be_renamed_to_its_own_name_in_another_case(referee, ann):
    seats.edit(member=referee, seat=ann.uid, name="ANN")
    assert stored(ann).name == "ANN"
    assert log(referee)[-1] == ("referees", "Ann is now called ANN.")


def test_a_player_with_a_password_can_be_made_a_referee(referee, ben):
    seats.edit(member=referee, seat=ben.uid, role=Role.REFEREE)
    assert stored(ben).is_referee
    assert stored(ben).revision > ben.revision


def test_a_player_with_only_a_link_cannot_be_made_a_referee(referee, ann):
    with refused(field="role"):
        seats.edit(member=referee, seat=ann.uid, role=Role.REFEREE)


def test_the_last_referee_can_neither_step_down_nor_leave_though_an_empty_seat_awaits_another(referee):
    seats.add(member=referee, name="Dee", role=Role.REFEREE)
    with refused(field="role"):
        seats.edit(member=referee, seat=referee.uid, role=Role.PLAYER)
    with refused():
        seats.remove(member=referee, seat=referee.uid)


def test_a_referee_who_steps_down_ends_the_open_invitations(referee, co_referee, empty_seat):
    invite(referee, empty_seat)
    assert seats.stepping_down_warning(co_referee).endswith("stop working: Cy.")
    seats.edit(member=referee, seat=co_referee.uid, role=Role.PLAYER)
    assert not invitations.is_invited(empty_seat)


def test_a_referee_who_is_removed_ends_the_open_invitations(referee, co_referee, empty_seat):
    invite(referee, empty_seat)
    seats.remove(member=referee, seat=co_referee.uid)
    assert not invitations.is_invited(empty_seat)


def test_a_new_link_opens_the_same_account_and_the_old_one_opens_nothing(referee, ann, ann_link):
    path = seats.new_link(member=referee, seat=ann.uid)
    assert seats.opened_by(secret_in(path)).user == ann.user
    with pytest.raises(Missing):
        seats.opened_by(ann_link)


def test_a_new_link_ends_the_invitation_to_its_seat_and_warns_of_it(referee, empty_seat):
    assert seats.new_link_warning(empty_seat, afresh=False) == ""
    invite(referee, empty_seat)
    assert "invitation" in seats.new_link_warning(empty_seat, afresh=False)
    seats.new_link(member=referee, seat=empty_seat.uid)
    assert not invitations.is_invited(empty_seat)


def test_a_referee_cannot_be_given_a_link(referee, co_referee):
    with refused():
        seats.new_link(member=referee, seat=co_referee.uid, afresh=True)


def test_a_player_with_a_password_gets_no_link_unless_seated_afresh(referee, ben):
    with refused():
        seats.new_link(member=referee, seat=ben.uid)


def test_a_link_made_afresh_opens_the_seat_and_never_the_account_that_held_it(referee, ben):
    opened = seats.opened_by(secret_in(seats.new_link(member=referee, seat=ben.uid, afresh=True)))
    assert opened == ben
    assert opened.user != ben.user


def test_a_link_never_opens_an_account_that_has_a_password(ben):
    with pytest.raises(Missing):
        seats.opened_by(secret_in(seats.issue_link(ben)))


def test_revoking_ends_the_link_the_invitation_the_sessions_and_the_tokens(referee, ann, ann_link):
    token = accounts.make_token(user=ann.user, name="Bot")
    invite(referee, ann)
    report = seats.revoke_link(member=referee, seat=ann.uid)
    assert report == "Ann’s link is revoked. Ann’s invitation is withdrawn."
    assert not invitations.is_invited(ann)
    assert access.bearer_of(token) is None
    assert stored(ann.user).get_session_auth_hash() != ann.user.get_session_auth_hash()
    with pytest.raises(Missing):
        seats.opened_by(ann_link)


def test_revoking_ends_the_recovery_link_of_the_link_s_account_and_says_so(referee, ann):
    recovery = secret_in(invitations.invite_to_recover(user=ann.user))
    assert "The recovery link" in seats.revoking_warning(stored(ann))
    assert "Ann’s recovery link is withdrawn." in seats.revoke_link(member=referee, seat=ann.uid)
    with pytest.raises(Missing):
        invitations.opened_by(recovery)


def test_withdrawing_an_invitation_spares_the_recovery_link_of_an_account_with_a_password(referee, ben):
    invitations.invite_to_recover(user=ben.user)
    invite(referee, ben)
    seats.revoke_link(member=referee, seat=ben.uid)
    assert invitations.has_recovery_link(ben.user)


@pytest.mark.parametrize("who", ["ann", "ben"])
def test_the_referees_are_told_when_a_recovery_link_opens_a_seat(referee, who, request):
    seat = request.getfixturevalue(who)
    invitation = invitations.opened_by(secret_in(invitations.invite_to_recover(user=seat.user)))
    invitations.accept(invitation=invitation, name=seat.name, password="another long walk")
    told = f"{seat.name}’s account was opened with a recovery link, and has a new password."
    assert log(referee)[-1] == ("referees", told)


def test_a_seat_with_no_way_in_has_nothing_to_revoke(referee, empty_seat):
    with refused():
        seats.revoke_link(member=referee, seat=empty_seat.uid)


def test_removing_a_seat_deletes_the_account_of_its_link_and_tells_the_table(referee, ann):
    seats.remove(member=referee, seat=ann.uid)
    assert stored(ann) is None
    assert stored(ann.user) is None
    assert log(referee)[-1] == ("table", "Ann left the table.")


def test_removing_a_seat_leaves_an_account_that_has_a_password(referee, ben):
    seats.remove(member=referee, seat=ben.uid)
    assert stored(ben.user)
