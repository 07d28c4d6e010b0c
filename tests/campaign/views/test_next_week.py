"""The same players, when the site's address has changed or their link has been revoked."""

import re

import pytest
from django.test import Client

from campaign import addresses
from campaign.models import Member
from tests.forms import values_of

LAST_WEEK, THIS_WEEK, FAR = "192.0.2.5:8000", "192.0.2.9:8000", "table.example.org"


@pytest.fixture
def serve_at(settings, tmp_path):
    settings.DATA_DIR = tmp_path

    def serve(host):
        settings.PUBLIC_URL = f"http://{host}"
        settings.ALLOWED_HOSTS = ["localhost", host.partition(":")[0]]

    return serve


def seat_of(name):
    return Member.objects.get(name=name)


def test_those_who_came_to_the_old_address_are_seated_again_and_the_rest_left_alone(cast, serve_at):
    referee = cast.referee
    serve_at(LAST_WEEK)
    addresses.set_on_the_internet(FAR)
    cast.ann.browser.get(referee.url, headers={"host": LAST_WEEK})
    cast.ben.browser.get(referee.url, headers={"host": FAR})
    assert "address has changed" not in referee.page()

    serve_at(THIS_WEEK)
    assert "link of Ann will not open" in referee.page()
    assert "address has changed" not in cast.ben.page()
    bens_link = seat_of("Ben").link_digest
    codes = referee.form("people/codes", **values_of(referee.page("people/codes"))).text
    (link,) = re.findall(rf"<code>http://{THIS_WEEK}(/join/\w+)</code>", codes)
    assert "for Ann" in Client().get(link, headers={"host": THIS_WEEK}).text
    assert (codes.count('class="qr"'), seat_of("Ben").link_digest) == (1, bens_link)
    assert "address has changed" not in referee.page()


def test_a_link_that_was_never_opened_is_missed_too(cast, serve_at):
    serve_at(LAST_WEEK)
    cast.referee.form("people/new", name="Cal", way="link")
    serve_at(THIS_WEEK)
    assert "link of Cal will not open" in cast.referee.page()


def joined(cast):
    link = re.search(r"/join/\w+", cast.referee.form("people/new", name="Cal", way="link").text)[0]
    phone = Client(headers={"host": "localhost"})
    phone.post(link, follow=True)
    return phone, link


def test_a_link_that_is_opened_again_goes_straight_to_the_table(cast):
    phone, link = joined(cast)
    assert phone.get(link).url == cast.referee.url


@pytest.mark.parametrize("ending", ["revoke", "remove"])
def test_a_page_that_is_shut_out_says_why(cast, ending):
    phone, _ = joined(cast)
    path = f"people/{seat_of('Cal').uid}/{ending}"
    cast.referee.form(path, **values_of(cast.referee.page(path)))
    assert "Ask your referee for a new link" in phone.get(cast.referee.url, follow=True).text


def test_someone_who_signs_out_is_told_of_no_revoking(cast):
    phone, _ = joined(cast)
    assert "no longer lets it in" not in phone.post("/sign-out", follow=True).text
