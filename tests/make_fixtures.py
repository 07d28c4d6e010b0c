"""Makes a release's fixtures: the last release's site, upgraded, with play that uses all that is new since.

Run `make fixtures` once, as the release is made. For the next release, change the two releases and `play`.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.client import Api
from tests.releases import FIXTURES, SECOND, THIRD
from tests.server import Server

EARLIER, RELEASE = SECOND, THIRD
TOKEN = "released-fixture"


def play(table):
    """It leaves the call and the request that were waiting, and takes each new kind of entry at least once."""
    rules = table.get("/rules")
    rules["referee_rolls"].append({"name": "Barrow", "roll": "d2", "results": "2d4 rats\nA wight"})
    for place in rules["places"]:
        if place["name"] == "Dungeon":
            place["rolls"] = [{"name": "Omen", "chance": "6-in-6", "every": 2, "then": ["Barrow"]}]
    rules["classes"].append({"name": "Gnome", "race": True, "also": ["Gnomo"]})
    table.put("/rules", **rules | {"level_training": {"days": "1d3x7", "price_per_level": 100}})
    table.patch("/experience", rate=1, earned_by="treasure")

    nim = table.add("Nim", "F/T", race="Gnomo", level=3, levels={"F": 2}, gold=900, xp=4_000, xp_bonus=10)
    oda = table.add("Oda", "Cleric", gold=500)
    table.patch(f"/characters/{oda}", level=2, xp=2_900, next_level_xp=3_100)
    table.post("/gold/split", amount=600, shares={nim: 1, oda: 0.5}, remember=True)
    table.post("/gold/charge", amounts={nim: 20, oda: 10}, remember=True)
    table.post("/experience/split", amount=300, shares={nim: 1, oda: 0.5})
    table.post("/experience/awards", character=nim)
    table.post(f"/characters/{nim}/level", **{"class": "Thief"})
    table.post("/projects", character=oda, gives_level=True, days=7)

    table.put("/expedition", place="Woods", guide=nim)
    table.post("/expedition/advance")
    table.put("/expedition", place="Dungeon")
    table.post("/timers", name="Torch", turns=6)
    table.post("/timers", name="Flood", turns=9, visibility="secret")
    table.post("/expedition/advance", steps=2)
    table.roll(nim, "Climb", edge="advantage")

    calendar = {"year_len": 20, "n_months": 1, "month_len": [20]}
    table.upload("/calendar", json.dumps(calendar))
    table.post("/undo")


def keep(name, content):
    (FIXTURES / name).write_bytes(content)


def as_json(value):
    return json.dumps(value, indent=1, ensure_ascii=False).encode() + b"\n"


def main():
    with TemporaryDirectory() as folder, Server(folder) as server:
        EARLIER.put_database(server.data / "journeyman.sqlite3")
        api = Api(server.start().http, TOKEN)
        table = api.at(api.get("/campaigns")[0]["id"])
        play(table)
        keep(f"campaign-v{RELEASE.export_version}.json", table.send("GET", "/export").content)
        keep(f"rules-v{table.get('/rules')['version']}.json", as_json(table.get("/rules")))
        keep(f"openapi-{RELEASE.version}.json", as_json(api.get("/openapi.json")))
        server.stop()
        copy = Path(folder, "copy.sqlite3")
        with closing(sqlite3.connect(server.data / "journeyman.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(copy)])
        keep(f"site-{RELEASE.version}.sqlite3.gz", gzip.compress(copy.read_bytes(), mtime=0))


if __name__ == "__main__":
    main()
