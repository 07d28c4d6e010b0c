"""Every page and form: accessible in both themes, and never wider than a phone."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.audits import audit
from tests.client import HESK
from tests.routes import addresses, routes

LONG = "Wilhelmina-Theodora of the Seventeen Drowned Bell Towers and Unpronounceablenessesnesses"
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


@pytest.fixture(scope="module")
def crowd(site):
    table = site.api.start()
    table.patch("", name=LONG)
    skills = [f"{LONG if number < 2 else 'Skill'} {number}" for number in range(60)]
    first = table.add(
        LONG, LONG, background=LONG, gold=999_999_999, notes=LONG * 30, skills=dict.fromkeys(skills, "expert")
    )
    for number in range(29):
        table.enrol(table.add(f"Hireling {number}", skills={skills[number]: "master"}), skills[40])
    table.roll(first, skills[0], note=LONG, modifier=1, reason=LONG, opponent={"name": LONG})
    table.post("/calls", checks=[{"character": first, "skill": skills[0]}], note=LONG)
    table.post("/requests", character=first, skill=skills[1], teacher=HESK)
    table.post("/projects", character=first, name=LONG, days=9, day=3)
    table.post("/absences", characters=[first], status="away", day=5, until=8, reason=LONG)
    return table, first


def pages(site, hand, table, character):
    ids = {"campaign": table.get()["id"], "character": character, "course": table.get("/courses")[0]["id"]}
    ids |= {
        "roll": table.get("/log", kind="roll")["items"][0]["id"],
        "training_request": table.get("/requests")[0]["id"],
    }
    ids |= {"entry": table.get("/log", kind="training")["items"][0]["id"]}
    ids |= {"teacher": table.get("/teachers")[0]["id"]}
    client = site.signed_in(site.sample["referee"]["link"])
    ids |= {"seat": re.search(r"\?as=(\w+)", client.get(f"{site.table.url}people/").text)[1]}
    for address in (address for route in routes() for address in addresses(route, **ids)):
        reply = client.get(address)
        if reply.text.startswith("<!DOCTYPE html>") and (reply.is_success or address == "/join/zzzz"):
            hand.page.goto(site.url + address)
            yield address


@pytest.mark.slow
def test_axe_finds_nothing_on_any_page_in_either_theme(site, referee, hands):
    seat = site.sample["players"][0]
    referee.page.add_init_script(AXE_SCRIPT)
    # The API's page is django-ninja's copy of Swagger UI, whose markup and colours are not ours to change.
    ours = (address for address in pages(site, referee, site.table, seat["character"]) if address != "/api/docs")
    faults = {address: audit(referee.page) for address in ours}
    referee.page.goto(site.url + site.table.url)
    referee.start_training("Corvin")
    referee.tap("Start training")
    referee.sees("required", "dialog")
    faults["dialog"] = audit(referee.page)
    player = hands(site.url + seat["link"], phone=True)
    player.page.add_init_script(AXE_SCRIPT)
    player.page.reload()
    faults["player"] = audit(player.page)
    player.page.goto(f"{site.url}{site.table.url}people/")
    faults["forbidden"] = audit(player.page)
    assert len(faults) > 50
    assert {address: found for address, found in faults.items() if found} == {}


@pytest.mark.slow
def test_no_page_scrolls_sideways_on_a_phone(site, hands, crowd):
    phone = hands(site.url + site.sample["referee"]["link"], phone=True)
    widths = {address: phone.page.evaluate(OVERFLOW) for address in pages(site, phone, *crowd)}
    assert len(widths) > 50
    assert {address: extra for address, extra in widths.items() if extra > 0} == {}


def test_the_timeline_cuts_off_no_month_name(site, hands):
    page = hands(site.url + site.sample["referee"]["link"], phone=True).page
    for day in range(0, 30, 10):
        page.goto(f"{site.url}{site.table.url}calendar/?on={day}")
        axis, last = page.locator(".axis svg").bounding_box(), page.locator(".axis text").last.bounding_box()
        assert last["x"] + last["width"] <= axis["x"] + axis["width"]
