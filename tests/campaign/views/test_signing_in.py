import re

import pytest
from django.core.management import call_command
from django.test import Client

from campaign.models import Campaign, Member, Token, User
from campaign.services import invitations, seats
from skills.selectors.campaign_rules import named_settings
from skills.services import sample
from tests.conftest import PASSWORD, account
from tests.forms import refused_page, values_of


@pytest.fixture
def browser(db):
    return Client(headers={"host": "localhost"})


def link_in(reply):
    return re.search(r'value="http://localhost(/[^"]+)"', reply.text)[1]


def confirm(person, path):
    return person.form(path, **values_of(person.page(path)))


def is_in(person):
    return person.browser.get(person.url).status_code == 200, person.send("GET", "").status_code == 200


def test_the_owner_s_link_works_once(browser):
    link, spare = invitations.invite_owner(), invitations.invite_owner()
    assert "too short" in browser.post(link, {"name": "Ann", "password": "x"}).text
    assert browser.post(link, {"name": "Ann", "password": PASSWORD}).url == "/"
    assert (browser.get(link).status_code, browser.get(spare).status_code, invitations.invite_owner()) == (
        404,
        404,
        None,
    )


def test_opening_a_link_changes_nothing_until_its_button(cast, browser):
    assert browser.get(cast.ann.link).text.count('type="submit"') == 1
    assert browser.get(cast.ann.url).status_code == 302
    assert browser.post(cast.ann.link).url == cast.ann.url
    assert "Wren" in browser.get(cast.ann.url).text


def test_links_and_tokens_are_stored_hashed(cast):
    stored = str([*Member.objects.values(), *Token.objects.values()])
    assert cast.ann.link.rpartition("/")[2] not in stored and cast.ann.token not in stored


def test_replacing_a_link_ends_it_and_revoking_also_ends_its_sessions_and_tokens(cast, browser):
    seat = f"people/{cast.ann.member.uid}"
    new = link_in(confirm(cast.referee, f"{seat}/link"))
    assert (browser.get(cast.ann.link).status_code, browser.get(new).status_code) == (404, 200)
    assert is_in(cast.ann) == (True, True)
    confirm(cast.referee, f"{seat}/revoke")
    assert (is_in(cast.ann), browser.get(new).status_code) == ((False, False), 404)


def test_a_password_ends_the_link_and_no_referee_can_open_that_account(cast, browser):
    seat = f"people/{cast.ann.member.uid}"
    browser.post(cast.ann.link)
    browser.post("/account/password", {"name": "Ann", "password": PASSWORD})
    assert (is_in(cast.ann), browser.get(cast.ann.url).status_code) == ((False, False), 200)
    assert cast.referee.form(f"{seat}/link").status_code == 422
    afresh = seats.opened_by(link_in(confirm(cast.referee, f"{seat}/link?afresh=1")).rpartition("/")[2])
    assert afresh.user != cast.ann.user and browser.get(cast.ann.url).status_code == 404


def test_a_co_referee_joins_by_invitation_and_cannot_start_campaigns(cast, browser):
    browser.post(
        link_in(cast.referee.form("people/new", name="Cy", way="referee")), {"name": "Cy", "password": PASSWORD}
    )
    assert (browser.get(f"{cast.ann.url}export").status_code, browser.get("/campaigns/new").status_code) == (200, 403)


def test_a_referee_whom_the_owner_invites_can_start_campaigns(owner, browser):
    browser.post(link_in(owner.browser.post("/account/invitations/new")), {"name": "Cy", "password": PASSWORD})
    browser.post("/campaigns/new", {"name": "Own", "rules": "simple-2d6", "untrained": "-2"})
    assert named_settings(Campaign.objects.get())["untrained"] == -2


def test_one_player_s_typos_lock_out_nobody_else(browser):
    account("Ann"), account("Ben")

    def status(name, password, **headers):
        return browser.post("/sign-in", {"name": name, "password": password}, headers=headers).status_code

    assert [status("Ann", "wrong") for _ in range(8)] == [422] * 7 + [429]
    assert status(" ANN", PASSWORD, **{"X-Forwarded-For": "192.0.2.7"}) == 429
    assert status("ben", PASSWORD) == 302


def test_signing_in_leads_only_to_this_site(browser):
    account("Ann")
    assert browser.post("/sign-in?next=//example.org", {"name": "Ann", "password": PASSWORD}).url == "/"


def test_a_token_is_shown_once_and_can_be_revoked(owner):
    owner.token = re.search(
        r'id="secret" value="(\w+)"', owner.browser.post("/account/tokens/new", {"name": "Bot"}).text
    )[1]
    assert owner.get("/campaigns") == []
    revoke = f"/account/tokens/{Token.objects.get(name='Bot').uid}/revoke"
    owner.browser.post(revoke, values_of(owner.browser.get(revoke).text))
    assert owner.send("GET", "/campaigns").status_code == 401


def test_a_locked_out_owner_has_a_command(owner, browser, capsys, monkeypatch):
    monkeypatch.setattr("campaign.hosting.database.prepare", list)
    call_command("recover")
    browser.post(
        re.search(r"/invite/\w+", capsys.readouterr().out)[0], {"name": "Owner", "password": "another long walk"}
    )
    assert (browser.get("/account").status_code, owner.browser.get("/account").status_code) == (200, 302)


def test_deleting_an_account_keeps_its_characters_and_never_orphans_a_campaign(cast):
    cast.ann.roll(cast.wren)
    cast.ann.browser.post("/account/delete", {"key": "k"})
    assert not User.objects.filter(pk=cast.ann.user.pk).exists()
    assert cast.ben.get("/log", kind="roll")["items"][0]["by"] == "Ann"
    User.objects.update(is_owner=False)
    refused_page(cast.referee.browser.post("/account/delete", {"current": PASSWORD}))


def test_deleting_a_campaign_takes_its_name_and_its_link_accounts(cast):
    cast.referee.enrol(cast.wren)
    cast.referee.post("/undo")
    assert cast.referee.form("settings/delete", name="wrong").status_code == 422
    cast.referee.form("settings/delete", name="the marches")
    assert (Campaign.objects.count(), User.objects.count()) == (0, 1)


def test_the_sample_makes_accounts_only_from_the_command_and_they_can_be_removed(table):
    table.browser.post("/campaigns/sample")
    assert (Campaign.objects.count(), User.objects.count()) == (2, 1)
    sample.demonstrate()
    assert User.objects.filter(is_owner=True).count() == 1
    assert (sample.remove(), Campaign.objects.count(), User.objects.count()) == (1, 2, 1)


def test_a_wrong_host_is_told_what_to_set(browser):
    assert "JOURNEYMAN_URL" in browser.get("/", headers={"host": "skills.example.org"}).text


def test_no_link_ever_opens_a_referee_s_seat(cast):
    assert (
        "signs in with a password"
        in cast.referee.form(f"people/{cast.ann.member.uid}/edit", name="Ann", role="referee").text
    )
    assert not cast.ann.member.is_referee


def test_a_referee_who_leaves_keeps_no_way_back_in(cast, browser):
    browser.post(
        link_in(cast.referee.form("people/new", name="Cy", way="referee")), {"name": "Cy", "password": PASSWORD}
    )
    people = f"{cast.referee.url}people/"
    assert browser.post(f"{people}{cast.referee.member.uid}/invite").status_code == 422
    spare = link_in(browser.post(f"{people}new", {"name": "Di", "way": "referee"}))
    cast.referee.form(f"people/{Member.objects.get(name='Cy').uid}/remove", key="k")
    assert browser.get(spare).status_code == 404


def test_two_seats_never_share_a_name(cast):
    refused_page(cast.referee.form("people/new", name="ann", way="link"))
