"""One person's seats come together in one account, and nobody who held a seat's link follows them in."""

import pytest

from campaign.models import Member, User
from campaign.services import accounts, invitations, seats
from skills.services import sample
from tests.campaign.views.one_account import account_named, by_link, by_password, link_in, new_browser, opens, submit
from tests.conftest import PASSWORD, Person, account, make_table
from tests.forms import refused_page

NEW_PASSWORD = "another long walk"
ANN = {"name": "Ann", "password": PASSWORD}


@pytest.fixture
def fens(cast):
    """A second campaign, whose referee is not the owner. `link` opens its one player's seat."""
    referee = make_table(Person(account("Dee", creates_campaigns=True)))
    referee.patch("", name="The Fens")
    referee.seat = seats.add(member=referee.member, name="Annie")
    referee.link = seats.new_link(member=referee.member, seat=referee.seat.uid)
    return referee


def invitation_to(table):
    return invitations.invite_to_seat(member=table.member, seat=table.seat.uid)


def recovery_link(user):
    return invitations.invite_to_recover(user=user)


def test_someone_with_a_password_adds_a_second_campaign_s_seat(cast, fens):
    accounts.set_password(user=cast.ann.user, **ANN)
    browser = by_password("Ann")
    assert "Add to my account" in browser.get(fens.link).text
    assert browser.post(f"{fens.link}/keep").url == fens.url
    assert opens(browser, cast.ann, fens) == [True, True]
    assert fens.log()[0] == "Annie added their seat to the account “Ann”, which ends their link."
    assert "The Fens" in browser.get("/account").text


def test_someone_with_two_links_is_told_how_to_keep_both_and_does_it_there(cast, fens):
    browser = by_link(cast.ann.link)
    assert "as Ann in The Marches. To keep both seats, choose a password" in browser.get(fens.link).text
    assert browser.post(f"{fens.link}/keep", ANN).url == fens.url
    assert opens(browser, cast.ann, fens) == opens(by_password("Ann"), cast.ann, fens) == [True, True]


@pytest.mark.parametrize("typed", [{"password": "x7!q"}, {"name": "Dee"}, {"password": ""}])
def test_a_refused_name_or_password_leaves_both_links_as_they_were(cast, fens, typed):
    browser = by_link(cast.ann.link)
    refused = browser.post(f"{fens.link}/keep", ANN | typed)
    assert (refused.status_code, "Keep both seats" in refused.text) == (422, True)
    assert opens(browser, cast.ann, fens) == opens(by_link(cast.ann.link), cast.ann, fens) == [True, False]
    assert opens(by_link(fens.link), cast.ann, fens) == [False, True]


def test_the_link_can_still_be_used_alone(cast, fens):
    browser = by_link(cast.ann.link)
    browser.post(fens.link)
    assert opens(browser, cast.ann, fens) == [False, True]
    assert opens(by_link(cast.ann.link), cast.ann) == [True]


@pytest.mark.parametrize("who", ["referee", "ben"])
def test_nobody_adds_a_second_seat_at_one_table(cast, who):
    person = getattr(cast, who)
    page = person.browser.get(cast.ann.link).text
    assert "nobody has two at one table" in page and "/keep" not in page
    assert person.browser.post(f"{cast.ann.link}/keep", ANN).status_code == 422
    assert opens(by_link(cast.ann.link), cast.ann) == opens(by_link(cast.ben.link), cast.ann) == [True]


def test_keeping_needs_an_account_other_than_the_link_s_own(cast):
    assert new_browser().post(f"{cast.ann.link}/keep", ANN).url == cast.ann.link
    assert cast.ann.browser.post(f"{cast.ann.link}/keep", ANN).status_code == 422
    assert not cast.ann.member.user.has_usable_password()


def test_a_link_that_was_replaced_while_its_page_was_open_adds_nothing(cast, fens):
    seats.new_link(member=fens.member, seat=fens.seat.uid)
    assert cast.referee.browser.post(f"{fens.link}/keep").status_code == 404
    assert opens(cast.referee.browser, fens) == [False]


def test_a_link_player_who_accepts_an_invitation_keeps_their_first_seat(cast, fens):
    browser = by_link(cast.ann.link)
    path = invitation_to(fens)
    assert "That seat comes along" in browser.get(path).text
    browser.post(path, ANN)
    assert opens(browser, cast.ann, fens) == [True, True]
    assert cast.ann.member.user == account_named("Ann")


def test_a_link_player_accepts_an_invitation_to_their_own_seat(cast):
    path = invitations.invite_to_seat(member=cast.referee.member, seat=cast.ann.member.uid)
    browser = by_link(cast.ann.link)
    browser.post(path, ANN)
    assert opens(browser, cast.ann) == opens(by_password("Ann"), cast.ann) == [True]


def test_on_a_borrowed_phone_an_invitation_can_leave_the_seat_behind(cast, fens):
    browser = by_link(cast.ann.link)
    browser.post(f"{invitation_to(fens)}?alone", {"name": "Cy", "password": PASSWORD})
    assert opens(browser, cast.ann, fens) == [False, True]
    assert opens(by_link(cast.ann.link), cast.ann, fens) == [True, False]


def test_an_invitation_to_another_seat_at_the_same_table_says_that_the_first_stays_behind(cast):
    seat = seats.add(member=cast.referee.member, name="Cy")
    path = invitations.invite_to_seat(member=cast.referee.member, seat=seat.uid)
    browser = by_link(cast.ann.link)
    assert "this signs that seat out" in browser.get(path).text
    browser.post(path, {"name": "Cy", "password": PASSWORD})
    assert [seat.name for seat in account_named("Cy").seats.all()] == ["Cy"]
    assert opens(by_link(cast.ann.link), cast.ann) == [True]


def test_the_sample_s_referee_who_becomes_the_owner_keeps_the_sample_and_its_link_ends(db):
    made, ((link, _), *_) = sample.demonstrate()
    browser = by_link(link)
    onlooker = by_link(link)
    browser.post(invitations.invite_owner(), ANN)
    assert browser.get(made.referee.campaign.get_absolute_url()).status_code == browser.get("/site").status_code == 200
    assert (onlooker.get("/site").status_code, onlooker.post(link).status_code) == (302, 404)


WAYS = [
    "added to a password",
    "first of two links",
    "second of two links",
    "seat invitation",
    "referee invitation",
    "recovery of another account",
    "recovery of its own account",
]


def move_ann_s_seat(way, cast, fens):
    """Returns the browser that did it, which is then signed in as Ann with a password."""
    first_link = fens.link if way == "second of two links" else cast.ann.link
    browser = by_link(first_link)
    match way:
        case "added to a password":
            browser = by_password(account("Ann").name)
            path = f"{cast.ann.link}/keep"
        case "first of two links":
            path = f"{fens.link}/keep"
        case "second of two links":
            path = f"{cast.ann.link}/keep"
        case "seat invitation":
            path = invitation_to(fens)
        case "referee invitation":
            path = invitations.invite_referee(owner=cast.referee.user)
        case "recovery of another account":
            path = recovery_link(account("Ann"))
        case "recovery of its own account":
            path = recovery_link(cast.ann.user)
    assert browser.post(path, ANN).status_code == 302
    return browser


@pytest.mark.parametrize("way", WAYS)
def test_whoever_else_held_the_link_is_left_with_nothing(cast, fens, way):
    seat = cast.ann.member
    onlooker = by_link(cast.ann.link)
    browser = move_ann_s_seat(way, cast, fens)
    assert opens(browser, cast.ann) == [True]
    assert Member.objects.get(pk=seat.pk).user == account_named("Ann")

    assert onlooker.get("/account").status_code == 302
    assert onlooker.post("/account/password", {"name": "Ann", "password": NEW_PASSWORD}).url.startswith("/sign-in")
    assert cast.ann.send("GET", "").status_code == 401
    assert new_browser().post(cast.ann.link).status_code == 404
    assert fens.browser.post(f"{cast.ann.link}/keep").status_code == 404
    assert account_named("Ann").check_password(PASSWORD)


@pytest.mark.parametrize("way", WAYS)
def test_a_referee_can_take_back_the_seat_but_never_open_the_account(cast, fens, way):
    seat = f"{cast.referee.url}people/{cast.ann.member.uid}"
    browser = move_ann_s_seat(way, cast, fens)
    assert cast.referee.browser.post(f"{seat}/link").status_code == 422
    afresh = by_link(link_in(submit(cast.referee.browser, f"{seat}/link?afresh=1")))
    assert opens(afresh, cast.ann, fens) == [True, False]
    assert "Set a password" in afresh.get("/account").text
    assert (opens(browser, cast.ann), browser.get("/account").status_code) == ([False], 200)


@pytest.mark.parametrize("way", ["first of two links", "seat invitation"])
def test_an_account_outlives_the_campaign_whose_link_made_it(cast, fens, way):
    browser = move_ann_s_seat(way, cast, fens)
    cast.referee.form("settings/delete", name="the marches")
    assert opens(browser, cast.ann, fens) == [False, True]


def test_a_player_seated_afresh_is_told_how_to_get_their_name_back_and_it_works(cast):
    accounts.set_password(user=cast.ann.user, **ANN)
    browser = by_link(seats.new_link(member=cast.referee.member, seat=cast.ann.member.uid, afresh=True))
    refused_page(browser.post("/account/password", {"name": "Ann", "password": NEW_PASSWORD}))
    path = link_in(submit(cast.referee.browser, f"/site/accounts/{cast.ann.user.uid}/recover"))
    submit(browser, path, password=NEW_PASSWORD)
    assert opens(by_password("Ann", NEW_PASSWORD), cast.ann) == [True]
    assert User.objects.filter(name="Ann").count() == 1


def test_renaming_a_link_s_seat_renames_its_account_and_no_account_with_a_password(cast):
    accounts.set_password(user=cast.ben.user, name="Ben", password=PASSWORD)
    seats.edit(member=cast.referee.member, seat=cast.ann.member.uid, name="Anna")
    seats.edit(member=cast.referee.member, seat=cast.ben.member.uid, name="Benedict")
    assert "<h1>Anna</h1>" in cast.ann.browser.get("/account").text
    assert "<h1>Ben</h1>" in by_password("Ben").get("/account").text


def test_only_a_link_player_is_warned_before_signing_out(cast):
    assert 'href="/sign-out"' in cast.ann.browser.get("/account").text
    assert 'href="/sign-out"' not in cast.referee.browser.get("/account").text
    assert "you will need your link to come back" in cast.ann.browser.get("/sign-out").text
    assert opens(cast.ann.browser, cast.ann) == [True]
    submit(cast.ann.browser, "/sign-out")
    assert opens(cast.ann.browser, cast.ann) == [False]
