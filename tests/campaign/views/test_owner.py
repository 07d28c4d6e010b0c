"""The owner's page: recovery links, removing a referee, and handing the site over."""

import pytest

from campaign.models import User
from campaign.services import accounts, invitations, seats
from tests.campaign.views.one_account import account_named, by_link, by_password, link_in, new_browser, opens, submit
from tests.conftest import PASSWORD, Person, account, make_table
from tests.forms import refused_page, values_of

NEW_PASSWORD = "another long walk"


@pytest.fixture
def dee(owner):
    """A referee whom the owner invited, with a campaign of her own."""
    return make_table(Person(account("Dee", creates_campaigns=True)))


def address(person, action):
    return f"/site/accounts/{person.user.uid}/{action}"


def recovery_link(owner, person):
    return link_in(submit(owner.browser, address(person, "recover")))


def hand_over(owner, heir, password=PASSWORD):
    return submit(owner.browser, "/site/hand-over", account=heir.user.uid, current=password)


def test_the_page_offers_a_recovery_link_for_everyone_else(cast, dee):
    accounts.set_password(user=cast.ben.user, name="Ben", password=PASSWORD)
    page = cast.referee.browser.get("/site").text
    offered = [address(person, "recover") in page for person in (dee, cast.ann, cast.ben, cast.referee)]
    assert offered == [True, True, True, False]
    assert 'href="/site"' in cast.referee.browser.get("/account").text
    assert 'href="/site"' not in dee.browser.get("/account").text


def test_a_referee_who_forgets_their_password_asks_the_owner_for_a_link(owner, dee):
    browser = new_browser()
    assert "Ask the site’s owner for a recovery link" in browser.get("/sign-in").text
    link = recovery_link(owner, dee)
    assert opens(dee.browser, dee) == [True]
    submit(browser, link, password=NEW_PASSWORD)
    assert opens(browser, dee) == opens(by_password("Dee", NEW_PASSWORD), dee) == [True]
    assert (opens(dee.browser, dee), new_browser().get(link).status_code) == ([False], 404)


def test_someone_who_is_signed_out_is_not_told_the_owner_s_name(owner, dee):
    accounts.set_password(user=owner.user, name="Hildegard", password=PASSWORD, current=PASSWORD)
    invitation = invitations.invite_referee(owner=owner.user)
    name_is_taken = submit(new_browser(), invitation, name="Dee", password=PASSWORD)
    assert "already signs in as Dee" in name_is_taken.text
    for reply in (new_browser().get("/sign-in"), new_browser().get(invitation), name_is_taken):
        assert "hildegard" not in reply.text.lower()


def test_recovery_ends_the_tokens_unless_they_are_kept(owner, dee):
    new_browser().post(recovery_link(owner, dee), {"name": "Dee", "password": NEW_PASSWORD})
    assert dee.send("GET", "").status_code == 200
    submit(new_browser(), recovery_link(owner, dee), password=PASSWORD)
    assert dee.send("GET", "").status_code == 401


@pytest.mark.parametrize("why", ["another is made", "withdrawn", "password changed", "site handed over"])
def test_a_recovery_link_ends(owner, dee, why):
    link = recovery_link(owner, dee)
    assert "A recovery link for Dee" in owner.browser.get("/site").text
    match why:
        case "another is made":
            recovery_link(owner, dee)
        case "withdrawn":
            submit(owner.browser, f"/account/invitations/{invitations.from_the_owner().get().uid}/withdraw")
        case "password changed":
            submit(dee.browser, "/account/password", current=PASSWORD, password=NEW_PASSWORD)
        case "site handed over":
            hand_over(owner, dee)
    assert new_browser().post(link, {"name": "Dee", "password": "a third long walk"}).status_code == 404


@pytest.mark.parametrize("action", ["recover", "dismiss", "delete"])
def test_the_owner_s_own_account_is_not_among_those_to_act_on(owner, action):
    assert owner.browser.post(address(owner, action)).status_code == 422


def test_handing_over_makes_one_new_owner_and_the_old_one_stays_a_referee(cast):
    owner = cast.referee
    accounts.set_password(user=cast.ann.user, name="Ann", password=PASSWORD)
    invitation = invitations.invite_referee(owner=owner.user)
    assert hand_over(owner, cast.ann).url == "/account"
    assert User.objects.get(is_owner=True) == cast.ann.user
    heir = by_password("Ann")
    assert (heir.get("/site").status_code, heir.get("/campaigns/new").status_code) == (200, 200)
    assert (owner.browser.get("/site").status_code, owner.browser.get("/campaigns/new").status_code) == (403, 200)
    assert owner.browser.post(address(cast.ann, "recover")).status_code == 403
    assert new_browser().get(invitation).status_code == 404


def test_handing_over_needs_the_owner_s_password_and_an_heir_with_one(cast, dee):
    refused_page(hand_over(cast.referee, dee, "a guess"))
    assert hand_over(cast.referee, cast.ann).status_code == 422
    assert User.objects.get(is_owner=True) == cast.referee.user


def test_with_nobody_to_hand_over_to_the_page_says_what_to_do(cast):
    assert "Invite the new owner as a referee first" in cast.referee.browser.get("/site/hand-over").text


@pytest.mark.parametrize("action", ["hand over", "dismiss", "delete"])
def test_a_double_click_is_not_refused(owner, dee, action):
    path = "/site/hand-over" if action == "hand over" else address(dee, action)
    values = values_of(owner.browser.get(path).text) | {"account": dee.user.uid, "current": PASSWORD}
    assert [owner.browser.post(path, values).status_code for _ in range(2)] == [302, 302]


def test_the_owner_must_hand_over_before_deleting_their_account(owner, dee):
    assert "Hand it over to someone else first" in owner.browser.get("/account/delete").text
    assert owner.browser.post("/account/delete", {"current": PASSWORD}).status_code == 422
    hand_over(owner, dee)
    owner.browser.post("/account/delete", {"current": PASSWORD})
    assert User.objects.get() == User.objects.get(is_owner=True) == dee.user


def test_a_removed_referee_starts_no_more_campaigns_and_keeps_what_they_have(owner, dee):
    owner.browser.post(address(dee, "dismiss"))
    assert dee.browser.get("/campaigns/new").status_code == 200
    submit(owner.browser, address(dee, "dismiss"))
    assert (dee.browser.get("/campaigns/new").status_code, dee.send("GET", "/export").status_code) == (403, 200)


def test_deleting_a_referee_s_account_shuts_them_out_and_the_owner_inherits_their_campaign(owner, dee):
    seat = seats.add(member=dee.member, name="Cy")
    player = by_link(seats.new_link(member=dee.member, seat=seat.uid))
    way_back = invitations.invite_to_seat(member=dee.member, seat=seat.uid)
    assert "Nobody else referees The Marches, so you will" in owner.browser.post(address(dee, "delete")).text
    assert opens(dee.browser, dee) == [True]
    submit(owner.browser, address(dee, "delete"))
    assert (opens(dee.browser, dee), dee.send("GET", "").status_code) == ([False], 401)
    assert new_browser().get(way_back).status_code == 404
    assert owner.browser.get(f"{dee.url}people/").status_code == 200
    assert opens(player, dee) == [True]
    assert account_named("Owner").seats.get().name == "Owner"
