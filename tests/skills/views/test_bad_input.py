import json
import re
from html import unescape

import pytest
from django.db import transaction

from tests.forms import fields_of, refused_page, values_of
from tests.routes import addresses, routes
from tests.skills.views.test_roles import CALLS, FILE

AWKWARD = ["", "-1", "9" * 30, "²" * 400, "a\0b"]
SCRIPT = "<script>alert(1)</script>"
# A script is inline unless it is loaded from a file, or holds only data.
INLINE_CODE = re.compile(r'<script(?! defer src| src| type="application/json")|<style| style=| on\w+=')


@pytest.mark.parametrize(
    ("path", "fields", "field"),
    [
        ("characters/new", {"name": "Pip", "level": "-1"}, "level"),
        ("characters/new", {"name": "P" * 101, "level": "1"}, "name"),
        ("characters/new", {"name": "Pip", "level": "1", "dex": "quick"}, "dex"),
        ("characters/new", {"name": "Pip", "level": "1", "skills": "Climb: good"}, "skills"),
        ("characters/{}/train", {"skill": "Lore", "teacher": "Ulf", "teacher_rank": "skilled"}, "teacher"),
        ("characters/{}/train", {"skill": "Lore", "teacher": "Ulf", "price": "5,001"}, "price"),
        ("time/jump", {"days": "-1"}, "days"),
    ],
)
def test_a_refusal_stands_beside_its_field_and_keeps_what_was_typed(cast, path, fields, field):
    before, reply = cast.referee.get("/export"), cast.referee.form(path.format(cast.wren), **fields)
    refused_page(reply, field=field)
    assert values_of(reply.text).items() >= fields.items()
    assert cast.referee.get("/export") == before


@pytest.mark.parametrize("fields", [{"chance": "5+ twice"}, {"faces": "9"}])
def test_the_roller_refuses_alike_without_scripts(cast, fields):
    reply = cast.ann.form("roll", character=cast.wren, sheet=cast.wren, skill="Hide", **fields)
    assert refused_page(reply) == unescape(re.search(r'id="error-how"[^>]*><p[^>]*>([^<]*)', reply.text)[1])
    assert values_of(reply.text).items() >= {"skill": "Hide", **fields}.items()
    assert cast.ann.form("roll", character=cast.wren, skill="Hide").status_code == 302
    assert len(cast.ann.log(kind="roll")) == 1


@pytest.mark.slow
def test_no_field_of_any_form_brings_a_server_error(cast, ids):
    browser, tried = cast.referee.browser, 0
    filled = {
        "name": "Pip",
        "skill": "Lore",
        "teacher": "Hesk",
        "amount": "1",
        "days": "30",
        "day": "1",
        "payer": cast.wren,
    }
    pages = {address: address for route in routes() if route.startswith("/c/") for address in addresses(route, **ids)}
    pages[f"{cast.referee.url}roll"] = cast.referee.url
    for address, page in pages.items():
        text = browser.get(page).text
        action = re.search(rf'method="(get|post)" action="{re.escape(address)}"', text)
        if not action:
            continue
        form = fields_of(text)
        values = form.values | {name: filled[name] for name in filled if form.values.get(name) == ""}
        values |= {"character": cast.wren, "other_skill": "Hide", "characters": cast.wren, "save": "1"}
        names = (name for name in form.names if not re.match(r"csrf|initial-|key$|\w+-[1-9]|.*steps_[2-9]", name))
        for name, value in ((name, value) for name in sorted(names) for value in AWKWARD):
            with transaction.atomic():
                reply = getattr(browser, action[1])(address, values | {name: value}, headers={"HX-Request": "true"})
                transaction.set_rollback(True)
            assert reply.status_code < 500
            tried += 1
    assert tried > 500


@pytest.mark.slow
def test_no_field_of_any_call_brings_a_server_error(cast, ids):
    schemas = cast.referee.http.get("/api/v1/openapi.json").json()
    for call, (_, body) in CALLS.items():
        method, route = call.split()
        about = schemas["paths"][route.replace("<", "{").replace(">", "}")][method.lower()].get("requestBody")
        if not about or body == FILE:
            continue
        fields = schemas["components"]["schemas"][re.search(r"schemas/(\w+)", str(about))[1]].get("properties", ())
        body = json.loads(json.dumps(body).replace("<character>", cast.wren))
        for name, value in (
            (name, value) for name in fields for value in (None, -1, 10**30, "a\0b", ["\0"], {"\0": "\0"})
        ):
            with transaction.atomic():
                address = addresses(route, **ids)[0].removeprefix("/api/v1")
                reply = cast.referee.http.request(
                    method,
                    f"/api/v1{address}",
                    json=body | {name: value},
                    headers={"Authorization": f"Bearer {cast.referee.token}"},
                )
                transaction.set_rollback(True)
            assert reply.status_code < 500, (call, name, value)


@pytest.mark.parametrize("body", [b"{", b"\xff", b"[]", b'{"days": "\\ud800"}', b"[" * 5_000])
def test_a_malformed_body_is_refused_in_words(table, body):
    reply = table.send("POST", "/time", content=body)
    assert reply.status_code in (400, 422) and isinstance(reply.json()["detail"], str)


def test_too_large_a_request_is_refused_by_its_size(table):
    assert "2 MB" in table.refused("/characters", http_status=413, name="x" * 2_200_000)
    assert "5 MB" in table.refused("/characters/import", file=b"x" * 5_300_000)


def test_users_text_stays_text_under_a_strict_policy(cast, ids):
    referee = cast.referee
    referee.patch("", name=SCRIPT)
    referee.patch(f"/characters/{cast.wren}", name=SCRIPT, background=SCRIPT, notes=SCRIPT, skills={SCRIPT: "expert"})
    referee.roll(cast.wren, SCRIPT, note=SCRIPT, modifier=1, reason=SCRIPT, opponent={"name": SCRIPT})
    for address in (address for route in routes() for address in addresses(route, **ids)):
        reply = referee.browser.get(address)
        if "html" in reply.headers["Content-Type"]:
            assert not INLINE_CODE.search(reply.text), address
            assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
    assert "&lt;script&gt;" in referee.page()
