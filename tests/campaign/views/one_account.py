"""Browsers with no scripts, and what each of them can open."""

import re

from django.test import Client

from campaign.models import User
from tests.conftest import PASSWORD
from tests.forms import values_of


def new_browser():
    return Client(headers={"host": "localhost"})


def by_link(link):
    browser = new_browser()
    assert browser.post(link).status_code == 302
    return browser


def by_password(name, password=PASSWORD):
    browser = new_browser()
    assert browser.post("/sign-in", {"name": name, "password": password}).status_code == 302
    return browser


def submit(browser, path, **typed):
    """Opens a form, types into it and sends it."""
    return browser.post(path, values_of(browser.get(path).text) | typed)


def link_in(reply):
    return re.search(r'value="http://localhost(/[^"]+)"', reply.text)[1]


def opens(browser, *tables):
    return [browser.get(table.url).status_code == 200 for table in tables]


def account_named(name):
    return User.objects.get(username=name.casefold())
