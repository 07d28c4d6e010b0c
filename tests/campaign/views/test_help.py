"""The manual inside the site, and the links into it."""

import re
from urllib.parse import urljoin

import pytest
from django.test import Client
from django.urls import get_resolver

from campaign import manual
from skills.templatetags.help import FOR_PLAYERS, FOR_REFEREES, OUTSIDE_A_CAMPAIGN
from tests.server import ROOT

TOPICS = (FOR_REFEREES, FOR_PLAYERS, OUTSIDE_A_CAMPAIGN)


@pytest.fixture
def visitor():
    return Client(headers={"host": "localhost"})


def leads_somewhere(address):
    name, _, anchor = address.partition("#")
    if name not in manual.PAGES:
        return name in manual.attachments()
    return not anchor or f'id="{anchor}"' in manual.page(name).html


def help_links(page):
    return re.findall(r'href="/help/([^"]+)" target="_blank">Help<', page)


def test_every_page_of_the_manual_is_shown_to_anyone(visitor):
    assert set(manual.PAGES) == {file.name for file in (manual.CHANGELOG, *manual.FOLDER.glob("*.md"))}
    for name in manual.PAGES:
        assert "<h1 id=" in visitor.get(f"/help/{name}").text
    assert visitor.get("/help/images/table.png")["Content-Type"] == "image/png"


@pytest.mark.parametrize("name", ["screenshots.py", "../pyproject.toml", "images/../api.md", "images"])
def test_nothing_else_is_served_from_its_folder(visitor, name):
    assert visitor.get(f"/help/{name}").status_code == 404


def test_every_link_and_picture_in_it_works_with_no_internet():
    addresses = {
        urljoin(name, address)
        for name in manual.PAGES
        for address in re.findall(r'(?:href|src)="([^"]+)"', manual.page(name).html)
    }
    addresses |= set(re.findall(r"\(docs/([^)]+)\)", (ROOT / "README.md").read_text("utf-8")))
    assert len(addresses) > 20
    assert [address for address in addresses if not leads_somewhere(address)] == []


def test_every_link_from_the_site_leads_to_a_part_of_it():
    parts = {part for topics in TOPICS for part in topics}
    for template in ROOT.glob("templates/**/*.html"):
        parts |= set(re.findall(r"[\w-]+\.md#[\w-]+", template.read_text("utf-8")))
    assert [part for part in parts if not leads_somewhere(part)] == []
    routes = {route for topics in TOPICS for explained in topics.values() for route in explained}
    assert routes <= set(get_resolver().reverse_dict)


def test_help_fits_the_page_and_its_reader(cast):
    assert help_links(cast.referee.page()) == ["refereeing.md"]
    assert help_links(cast.ann.page()) == ["playing.md"]
    train = f"{cast.referee.url}characters/{cast.wren}/train"
    for person, part in ((cast.referee, "downtime.md#train-a-character"), (cast.ann, "playing.md#learn-a-skill")):
        assert help_links(person.browser.get(train, headers={"HX-Request": "true"}).text) == [part]


def test_a_link_above_the_text_leads_to_the_contents_below_it(visitor):
    page = visitor.get("/help/playing.md").text
    assert page.index('href="#contents"') < page.index("<h1 id=") < page.index('<nav id="contents"')
