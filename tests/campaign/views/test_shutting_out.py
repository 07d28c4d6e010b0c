"""Whatever shuts someone out first says who, and the log says only what happened."""

import pytest

from campaign.models import Invitation, Member, Token
from campaign.services import accounts, invitations, seats
from tests.conftest import PASSWORD, Person, account
from tests.forms import refused_page, values_of


def ways_in():
    return {
        "invitations": set(Invitation.objects.values_list("digest")),
        "tokens": set(Token.objects.values_list("digest")),
        "seats": set(Member.objects.values_list("user", "link_digest", "user__password")),
    }


def invite(cast, seat):
    return invitations.invite_to_seat(member=cast.referee.member, seat=seat.uid)


@pytest.fixture
def ann(cast):
    """The start of the addresses of Ann's seat."""
    return f"people/{cast.ann.member.uid}"


@pytest.fixture
def losses(cast):
    """Each address that takes something away, and what its warning must say."""
    owner = cast.referee.user
    people = f"{cast.referee.url}people"
    accounts.set_password(user=cast.ben.user, name="Benedict", password=PASSWORD)
    cy = seats.add(member=cast.referee.member, name="Cy")
    invite(cast, cy)
    invitations.invite_referee(owner=owner)
    to_referee = Invitation.objects.get(kind="referee")
    return {
        "revoke": (f"{people}/{cast.ann.member.uid}/revoke", "Ann is shut out"),
        "replace": (f"{people}/{cast.ann.member.uid}/link", "The link that Ann has now stops working"),
        "afresh": (f"{people}/{cast.ben.member.uid}/link?afresh=1", "“Benedict” is shut out"),
        "invite over": (f"{people}/{cast.ben.member.uid}/invite", "“Benedict” is shut out"),
        "invite again": (f"{people}/{cy.uid}/invite", "The invitation that Cy has not yet accepted"),
        "link over": (f"{people}/{cy.uid}/link", "The invitation that Cy has not yet accepted"),
        "uninvite": (f"{people}/{cy.uid}/revoke", "The invitation that Cy has not yet accepted"),
        "token": (f"/account/tokens/{owner.tokens.first().uid}/revoke", "the token “Test” is shut out"),
        "withdraw": (f"/account/invitations/{to_referee.uid}/withdraw", "can no longer accept it"),
    }


@pytest.mark.parametrize(
    "loss", ["revoke", "replace", "afresh", "invite over", "invite again", "link over", "uninvite", "token", "withdraw"]
)
def test_one_tap_only_warns_and_the_second_acts(cast, losses, loss):
    address, words = losses[loss]
    browser = cast.referee.browser
    before = ways_in()
    assert words in browser.get(address).text
    warning = browser.post(address, {"key": "k"})
    assert words in warning.text
    assert ways_in() == before
    browser.post(address, values_of(warning.text))
    assert ways_in() != before


@pytest.mark.parametrize("loss", ["revoke", "token", "withdraw"])
def test_confirming_twice_is_not_refused(cast, losses, loss):
    address, _ = losses[loss]
    browser = cast.referee.browser
    values = values_of(browser.get(address).text)
    assert [browser.post(address, values).status_code for _ in range(2)] == [302, 302]


@pytest.mark.parametrize("way", ["link", "invite"])
def test_where_nothing_is_lost_one_tap_is_enough(cast, way):
    seat = seats.add(member=cast.referee.member, name="Cy")
    assert 'id="secret"' in cast.referee.form(f"people/{seat.uid}/{way}").text


def test_a_warning_that_is_out_of_date_is_given_afresh(cast):
    seat = seats.add(member=cast.referee.member, name="Cy")
    invite(cast, seat)
    stale = values_of(cast.referee.page(f"people/{seat.uid}/revoke"))
    seats.new_link(member=cast.referee.member, seat=seat.uid)
    reply = cast.referee.form(f"people/{seat.uid}/revoke", **stale)
    assert "nothing is done yet. Cy is shut out" in reply.text
    assert Member.objects.get(pk=seat.pk).link_digest


@pytest.mark.parametrize("why", ["password", "revoked"])
def test_with_nothing_to_revoke_it_is_neither_offered_nor_logged(cast, ann, why):
    assert "Revoke link" in cast.referee.page(f"{ann}/edit")
    stale = values_of(cast.referee.page(f"{ann}/revoke"))
    if why == "password":
        accounts.set_password(user=cast.ann.user, name="Ann", password=PASSWORD)
    else:
        seats.revoke_link(member=cast.referee.member, seat=cast.ann.member.uid)
    log = cast.referee.log()
    assert "/revoke" not in cast.referee.page(f"{ann}/edit")
    reply = cast.referee.form(f"{ann}/revoke", **stale)
    refused_page(reply)
    assert cast.referee.log() == log


def test_withdrawing_an_invitation_is_logged_as_that_and_signs_nobody_out(cast, ann):
    accounts.set_password(user=cast.ann.user, name="Ann", password=PASSWORD)
    signed_in = Person(cast.ann.user)
    invite(cast, cast.ann.member)
    assert "Withdraw invitation" in cast.referee.page(f"{ann}/edit")
    cast.referee.form(f"{ann}/revoke", **values_of(cast.referee.page(f"{ann}/revoke")))
    assert cast.referee.log()[0] == "Ann’s invitation is withdrawn."
    assert signed_in.browser.get(cast.ann.url).status_code == 200


def test_editing_a_seat_logs_only_what_changed(cast, ann):
    log = cast.referee.log()
    for name in ("Ann", "Anna"):
        cast.referee.form(f"{ann}/edit", **values_of(cast.referee.page(f"{ann}/edit")) | {"name": name})
    assert cast.referee.log() == ["Ann is now called Anna.", *log]


@pytest.mark.parametrize("page", ["edit", "remove"])
def test_before_a_referee_steps_down_the_invitations_that_end_are_named(cast, page):
    seat = seats.add(member=cast.referee.member, name="Cy", role="referee")
    invitations.accept(invitation=invitations.opened_by(invite(cast, seat).rpartition("/")[2]), user=account("Cy"))
    invite(cast, cast.ben.member)
    assert "the open invitations stop working: Ben." in cast.referee.page(f"people/{seat.uid}/{page}")
