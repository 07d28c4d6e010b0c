"""Every address against every role. One that is missing from this table fails the suite."""

import json
from io import BytesIO

import pytest
from django.db import transaction
from django.test import Client

from skills.api.root import api
from skills.rules import PRESETS, write_rules
from tests.client import HESK
from tests.conftest import Person, account
from tests.routes import addresses, routes

ROLES = ("visitor", "stranger", "player", "referee")
C, CHARACTER, API = "/c/<campaign>/", "/c/<campaign>/characters/<character>/", "/api/v1/campaigns/<campaign>"


def under(prefix, paths):
    return [prefix + path.strip(".") for path in paths.split()]


OWNERS_PAGES = (
    under("/", "site site/hand-over site/address site/address/check")
    + under("/site/", "backups backups/new backups/<backup>")
    + under("/site/accounts/<account>/", "recover dismiss delete")
    + under("/account/invitations/", "new <invitation>/withdraw")
)
# By the least role that is let in. The referee here is also the owner.
PAGES = {
    "visitor": under("/", "healthz manifest.webmanifest sign-in sign-out join/<secret> invite/<secret> api/docs")
    + under("/", "join/<secret>/keep help/ help/<page> site/echo/<ticket>")
    + under("/api/v1/", ". openapi.json"),
    "stranger": under(
        "/",
        ". gold/read account account/password account/delete account/tokens/new account/tokens/<token>/revoke settle",
    ),
    "player": under(C, ". roll log skills calendar/ ledger rules <name>.csv characters/new")
    + under(C, "calendar/read days/read")
    + under(CHARACTER, "project")
    + under(C, "log/<entry>/dismiss calls/<call>/answer requests/<training_request>/decline")
    + under(CHARACTER, ". notes gold give pick train planner print"),
    "referee": under("/", "campaigns/new campaigns/sample campaigns/import")
    + OWNERS_PAGES
    + under(C, "referee-roll time/stop/<entry> notes/new homecoming treasure/as-usual settings/experience")
    + under(C, "rolls/<roll>/ rolls/<roll>/<action> calls/<batch>/roll calls/<batch>/withdraw log/<entry>/void")
    + under(
        C,
        "characters/import absence courses/<course>/<change>",
    )
    + under(C, "log/<entry>/restore time/next time/jump time/undo time/redo calendar/edit calendar/import print export")
    + under(C + "requests/<training_request>/", "approve terms")
    + under(C, "expedition/place expedition/step expedition/steps")
    + under(C + "timers/", "light new <timer>/change <timer>/end")
    + under(C + "settings/lists/places/<place>/", "roll roll/drop")
    + under(C, "teachers/<teacher>/absence rolls/<roll>/difficulty")
    + under(CHARACTER, "edit delete rank chance lesson award level level/grant names")
    + under(
        C + "people/", ". new codes <seat>/edit <seat>/link <seat>/invite <seat>/revoke <seat>/remove <seat>/characters"
    )
    + under(C + "settings/", ". name pace discord discord/test discord/disconnect delete lists/skills/<id>/merge")
    + under(C + "settings/rules/", "edit/<part> tables/ tables/edit preset book upload download")
    + under(C + "settings/lists/<kind>/", ". new <id>/edit <id>/remove"),
}
CHECK = {"character": "<character>", "skill": "Hide"}
PROJECT = {"character": "<character>", "name": "Carousing", "days": 7}
FILE = "a file"
# The least role, and a body that it may send.
CALLS = {
    "GET /api/v1/campaigns": ("stranger", None),
    "POST /api/v1/campaigns": ("referee", {"name": "New", "rules": "middle-road"}),
    "POST /api/v1/campaigns/import": ("referee", FILE),
    **{f"GET {API}{path}": ("player", None) for path in under("", ". /date /log /characters /characters/<character>")},
    **{
        f"GET {API}/{path}": ("player", None)
        for path in under("", "skills rolls/<roll> calls courses courses/<course> requests")
    },
    **{f"GET {API}/{path}": ("referee", None) for path in under("", "export rules time/preview saved-checks")},
    f"PUT {API}/rules": ("referee", write_rules(PRESETS["middle-road"].rules)),
    f"PATCH {API}": ("referee", {"name": "New"}),
    f"POST {API}/calendar": ("referee", FILE),
    f"POST {API}/time": ("referee", {"days": 1}),
    f"POST {API}/characters": ("player", {"name": "Pip"}),
    f"POST {API}/characters/import": ("referee", FILE),
    f"PATCH {API}/characters/<character>": ("referee", {"level": 9}),
    f"POST {API}/characters/<character>/picks": ("player", {"skill": "Lore"}),
    f"POST {API}/characters/<character>/gold": ("player", {"amount": 1}),
    f"POST {API}/gold/split": ("referee", {"amount": 1, "shares": {"<character>": 1}}),
    f"POST {API}/gold/transfer": ("player", {"giver": "<character>", "taker": "<character>", "amount": 1}),
    f"POST {API}/gold/charge": ("referee", {"amounts": {"<character>": 1}}),
    f"POST {API}/experience/split": ("referee", {"amount": 1, "shares": {"<character>": 1}}),
    f"POST {API}/characters/<character>/level": ("referee", {}),
    f"GET {API}/experience": ("referee", None),
    f"PATCH {API}/experience": ("referee", {"rate": 1}),
    f"POST {API}/experience/awards": ("referee", {"character": "<character>"}),
    f"POST {API}/absences": ("referee", {"characters": ["<character>"], "status": "dead"}),
    **{f"POST {API}/{path}": ("player", CHECK) for path in ("odds", "rolls", "requests")},
    f"POST {API}/rolls/group": ("player", {"checks": [CHECK]}),
    f"POST {API}/referee-rolls": ("referee", {"name": "Surprise", "roll": "2-in-6"}),
    f"POST {API}/notes": ("referee", {"text": "The fair opens", "visibility": "public"}),
    f"POST {API}/calls": ("referee", {"checks": [CHECK]}),
    f"PATCH {API}/rolls/<roll>": ("referee", {"modifier": 1}),
    f"POST {API}/rolls/<roll>/overrule": ("referee", {"outcome": "success"}),
    **{
        f"POST {API}/{path}": ("player", {})
        for path in under("", "rolls/repeat calls/<call>/answer requests/<training_request>/decline")
    },
    **{
        f"POST {API}/{path}": ("referee", {})
        for path in under("", "undo redo log/<entry>/void log/<entry>/restore requests/<training_request>/approve")
    },
    **{f"POST {API}/rolls/<roll>/{path}": ("referee", {}) for path in ("void", "restore", "reveal", "reroll")},
    **{f"POST {API}/calls/groups/<group>/{path}": ("referee", {}) for path in ("roll", "withdraw")},
    f"POST {API}/courses": ("referee", CHECK | {"teacher": HESK}),
    **{f"POST {API}/courses/<course>/{path}": ("referee", {}) for path in ("pause", "resume", "abandon")},
    f"POST {API}/courses/<course>/lengthen": ("referee", {"days": 1}),
    f"POST {API}/courses/<course>/teacher": ("referee", {"teacher": HESK}),
    f"POST {API}/courses/<course>/payer": ("referee", {"payer": "<character>"}),
    **{f"GET {API}/{path}": ("player", None) for path in under("", "projects projects/<project> project-requests")},
    f"POST {API}/projects": ("referee", PROJECT),
    **{f"POST {API}/projects/<project>/{path}": ("referee", {}) for path in ("pause", "resume", "abandon")},
    f"POST {API}/projects/<project>/lengthen": ("referee", {"days": 1}),
    f"POST {API}/projects/<project>/payer": ("referee", {"payer": "<character>"}),
    f"POST {API}/project-requests": ("player", PROJECT),
    f"POST {API}/project-requests/<project_request>/approve": ("referee", {}),
    f"POST {API}/project-requests/<project_request>/decline": ("player", {}),
    f"GET {API}/expedition": ("player", None),
    f"PUT {API}/expedition": ("referee", {"place": "Woods"}),
    f"POST {API}/expedition/advance": ("referee", {}),
    f"POST {API}/timers": ("referee", {"name": "Torch", "turns": 6}),
    f"POST {API}/timers/<timer>/lengthen": ("referee", {"turns": 1}),
    f"POST {API}/timers/<timer>/end": ("referee", {}),
    f"GET {API}/teachers": ("player", None),
    f"PATCH {API}/teachers/<teacher>": ("referee", {"hidden": True}),
    f"POST {API}/teachers/<teacher>/absences": ("referee", {"status": "away"}),
}


@pytest.fixture
def people(cast):
    return {"visitor": None, "stranger": Person(account("Stranger")), "player": cast.ann, "referee": cast.referee}


def refusal_for(role, least, route, visitor):
    if ROLES.index(role) >= ROLES.index(least):
        return None
    return visitor if role == "visitor" else 404 if role == "stranger" and "<campaign>" in route else 403


def test_every_route_is_in_the_table():
    listed = [route for group in PAGES.values() for route in group] + [call.split()[1] for call in CALLS]
    assert set(listed) == set(routes())
    paths = api.get_openapi_schema()["paths"]
    documented = {
        f"{method.upper()} {path}".replace("{", "<").replace("}", ">") for path in paths for method in paths[path]
    }
    assert documented == set(CALLS)


@pytest.mark.slow
@pytest.mark.parametrize("role", ROLES)
def test_every_page(people, ids, role):
    for least, route in ((least, route) for least, group in PAGES.items() for route in group):
        (address, *_), statuses = addresses(route, **ids), set()
        for method in ("get", "post"):
            browser = Client(headers={"host": "localhost"})
            browser.cookies.update(people[role].browser.cookies if people[role] else {})
            with transaction.atomic():
                reply = getattr(browser, method)(address)
                transaction.set_rollback(True)
            sent_away = reply.status_code == 302 and reply.url.startswith("/sign-in?")
            statuses.add("sign in" if sent_away else reply.status_code)
        statuses.discard(405)
        if refusal := refusal_for(role, least, route, "sign in"):
            assert statuses == {refusal}, route
        else:
            unknown = (
                any(part in route for part in ("<secret>", "<token>", "<backup>", "<ticket>")) or route == "/api/v1/"
            )
            assert statuses and statuses <= ({404} if unknown else {200, 302, 422}), route


@pytest.mark.parametrize("role", ROLES)
def test_every_call(people, ids, role, client):
    headers = {"host": "localhost", "Authorization": f"Bearer {people[role].token if people[role] else 'wrong'}"}
    for call, (least, body) in CALLS.items():
        method, route = call.split()
        address = addresses(route, **ids)[0] + "?days=1"
        with transaction.atomic():
            if body == FILE:
                reply = client.post(address, {"file": BytesIO(b"Name\nPip")}, headers=headers)
            else:
                text = json.dumps(body).replace("<character>", ids["character"])
                reply = client.generic(method, address, text, "application/json", headers=headers)
            transaction.set_rollback(True)
        refusal = refusal_for(role, least, route, 401)
        assert reply.status_code in ([refusal] if refusal else [200, 422]), call


def test_no_other_referee_reaches_the_owner_s_pages(ids):
    browser = Person(account("Dee", creates_campaigns=True)).browser
    for route in OWNERS_PAGES:
        (address,) = addresses(route, **ids)
        assert {browser.get(address).status_code, browser.post(address).status_code} - {405} == {403}, route


def test_a_player_cannot_act_for_another_s_character(cast):
    for path in ("notes", "gold", "give", "pick", "train", "project"):
        assert cast.ben.form(f"characters/{cast.wren}/{path}").status_code == 403
    assert cast.ben.form("roll", character=cast.wren, skill="Hide").status_code == 403
    assert cast.ben.browser.get(f"{cast.ben.url}?as={cast.referee.member.uid}").status_code == 403


def test_an_id_from_another_campaign_is_not_found(cast, ids, simple):
    for route in routes():
        if route.startswith(C) and any(f"<{name}>" in route for name in ("character", "seat", "roll", "course", "id")):
            address = addresses(route, **ids | {"campaign": simple.get()["id"]})[0]
            assert simple.browser.post(address).status_code == 404, route
