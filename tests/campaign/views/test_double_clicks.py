"""A form that signs someone in, sent twice by a browser with no scripts."""

from copy import deepcopy
from dataclasses import dataclass

import pytest
from django.contrib.auth import SESSION_KEY
from django.test import Client
from django.utils import timezone

from campaign.models import Receipt, User
from campaign.services import accounts, invitations, seats
from campaign.views.repeated_sign_ins import REPEATS_WITHIN
from tests.campaign.services.tables import new_campaign
from tests.conftest import PASSWORD, account
from tests.forms import values_of

NEW_PASSWORD = "another long walk"
FORMS = ["create account", "recover", "accept", "take seat", "sign in", "first password", "change password"]
FORMS += ["add seat", "keep both"]


def new_browser():
    return Client(headers={"host": "localhost"}, enforce_csrf_checks=True)


def fill(browser, path, **typed):
    return values_of(browser.get(path).text) | typed


def signed_in_as(browser):
    if browser.get("/account").status_code != 200:
        return None
    return User.objects.get(pk=browser.session[SESSION_KEY]).name


@dataclass
class OpenForm:
    browser: Client
    path: str
    values: dict
    name: str

    def send(self, browser=None, **changes):
        return (browser or self.browser).post(self.path, self.values | changes)

    def send_and_drop_reply(self):
        cookies = deepcopy(self.browser.cookies)
        reply = self.send()
        self.browser.cookies = cookies
        return reply


@pytest.fixture
def open_form(cast):
    def open_form(which):
        browser = new_browser()
        name = "Cy"
        typed = {"name": name, "password": NEW_PASSWORD}
        if which in ("accept", "change password", "add seat"):
            browser.force_login(account(name), "django.contrib.auth.backends.ModelBackend")
        match which:
            case "create account":
                path = invitations.invite_referee(owner=cast.referee.user)
            case "recover":
                path = invitations.invite_to_recover(user=account(name))
            case "accept":
                path = invitations.invite_to_seat(member=cast.referee.member, seat=cast.ann.member.uid)
                typed = {}
            case "take seat":
                path = cast.ann.link
                name = "Ann"
                typed = {}
            case "add seat":
                path = f"{cast.ann.link}/keep"
                typed = {}
            case "keep both":
                referee = new_campaign(cast.referee.user, "The Fens")
                link = seats.new_link(member=referee, seat=seats.add(member=referee, name="Annie").uid)
                browser.post(link, fill(browser, link))
                path = f"{cast.ann.link}/keep"
            case "sign in":
                path = "/sign-in"
                typed = {"name": account(name).name, "password": PASSWORD}
            case "first password":
                path = "/account/password"
                browser.post(cast.ann.link, fill(browser, cast.ann.link))
            case "change password":
                path = "/account/password"
                typed["current"] = PASSWORD
        return OpenForm(browser, path, fill(browser, path, **typed), name)

    return open_form


@pytest.mark.parametrize("first_reply", ["kept", "dropped"])
@pytest.mark.parametrize("which", FORMS)
def test_a_form_sent_twice_ends_signed_in(open_form, which, first_reply):
    form = open_form(which)
    first = form.send() if first_reply == "kept" else form.send_and_drop_reply()
    second = form.send()
    assert (first.status_code, second.status_code) == (302, 302)
    assert second.url == first.url
    assert signed_in_as(form.browser) == form.name


@pytest.mark.parametrize("which", sorted(set(FORMS) - {"take seat", "sign in"}))
def test_a_spent_form_signs_in_no_other_browser(open_form, which):
    form = open_form(which)
    form.send()
    other = new_browser()
    its_own_token = fill(other, "/sign-in")["csrfmiddlewaretoken"]
    assert form.send(other).status_code == 403
    form.send(other, csrfmiddlewaretoken=its_own_token)
    assert signed_in_as(other) is None


def test_a_spent_link_takes_no_other_password_even_from_the_same_browser(open_form):
    form = open_form("recover")
    form.send_and_drop_reply()
    assert form.send(password="a different long walk").status_code == 404
    assert signed_in_as(form.browser) is None


def test_a_repeat_is_answered_only_for_a_few_minutes(open_form):
    form = open_form("create account")
    form.send_and_drop_reply()
    Receipt.objects.update(created=timezone.now() - REPEATS_WITHIN)
    assert form.send().status_code == 404
    assert signed_in_as(form.browser) is None


def test_a_repeat_does_not_outlive_a_new_password(open_form):
    form = open_form("create account")
    form.send_and_drop_reply()
    accounts.give_credentials(user=User.objects.get(name="Cy"), name="Cy", password=PASSWORD)
    assert form.send().status_code == 404
    assert signed_in_as(form.browser) is None


def test_a_repeat_does_not_outlive_a_revoked_link(cast, open_form):
    form = open_form("take seat")
    form.send_and_drop_reply()
    seats.revoke_link(member=cast.referee.member, seat=cast.ann.member.uid)
    assert form.send().status_code == 404
    assert signed_in_as(form.browser) is None


@pytest.mark.parametrize("which", ["create account", "change password"])
def test_after_signing_out_going_back_and_resending_signs_nobody_in(open_form, which):
    form = open_form(which)
    form.send()
    form.browser.post("/sign-out", fill(form.browser, "/account"))
    form.send()
    assert signed_in_as(form.browser) is None


@pytest.mark.parametrize("which", FORMS)
def test_these_forms_are_still_checked_for_forgery(open_form, which):
    assert open_form(which).send(csrfmiddlewaretoken="x" * 64).status_code == 403


def test_a_refused_form_leaves_no_receipt_and_can_be_corrected(open_form):
    form = open_form("create account")
    assert form.send(password="short").status_code == 422
    assert not Receipt.objects.exists()
    form.send()
    assert signed_in_as(form.browser) == "Cy"


@pytest.mark.parametrize("which", ["take seat", "sign in"])
def test_signing_in_again_in_another_tab_leaves_the_forms_of_the_first_working(open_form, which):
    form = open_form(which)
    form.send()
    first_tab = fill(form.browser, "/account/tokens/new", name="Bot")
    second_tab = form.values | {"csrfmiddlewaretoken": first_tab["csrfmiddlewaretoken"]}
    assert form.browser.post(form.path, second_tab).status_code == 302
    assert form.browser.post("/account/tokens/new", first_tab).status_code == 200


def test_a_form_that_was_opened_as_one_person_is_not_accepted_from_the_next(open_form, cast):
    form = open_form("take seat")
    form.send()
    anns_form = fill(form.browser, "/account/tokens/new", name="Bot")
    form.browser.post(cast.ben.link, fill(form.browser, cast.ben.link))
    assert form.browser.post("/account/tokens/new", anns_form).status_code == 403
