import json
from copy import deepcopy
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Campaign, Member
from skills.services import sample
from skills.services.setup import webhooks
from tests.conftest import Person

VERSION_1 = (Path(__file__).parents[2] / "fixtures" / "campaign-v1.json").read_bytes()


def imported(owner, content):
    return Person(owner.user, owner.upload("/campaigns/import", content)["id"])


def test_a_version_1_file_opens_and_play_goes_on(owner):
    table = imported(owner, VERSION_1)
    assert table.get()["date"]["text"] == "14 Highsun 612"
    hob = next(sheet for sheet in table.get("/characters") if sheet["name"] == "Hob")
    assert hob["course"]["days_done"] == 18 and "Bell-ringer’s d6 shows 4" in table.page()
    assert table.post("/time", days=12)["notes"] == ["Hob is now skilled in Smithing."]
    assert table.post(f"/calls/{table.get('/calls')[0]['id']}/answer")[0]["skill"] == "Swimming"


def test_export_import_export_gives_the_same_file(owner):
    table = Person(owner.user, sample.create(user=owner.user).referee.campaign.uid)
    table.post("/time", days=-30)
    table.form("settings/pace", days=1, real_days=1)
    first = table.send("GET", "/export").content
    copy = imported(owner, first)
    assert copy.send("GET", "/export").content == first and copy.url != table.url
    for each in (table, copy):
        each.post("/undo")
    assert copy.get("/characters") == table.get("/characters")


def test_an_export_holds_no_key_and_people_only_as_names(cast):
    webhooks.connect(member=cast.referee.member, url="https://discord.com/api/webhooks/1/canary")
    text, seat = cast.referee.page("export"), cast.ann.member
    keys = ("canary", cast.ann.token, seat.link_digest, seat.uid, cast.referee.user.password, cast.ann.user.username)
    assert '"player":"Ann"' in text and [key for key in keys if key in text] == []


def first(file, kind):
    return next(entry for entry in file["journal"] if entry["kind"] == kind)


DAMAGE = {
    "from a newer Journeyman": lambda file: file.update(version=3),
    "not a campaign": lambda file: file.pop("format"),
    "at courses: Field required": lambda file: file.pop("courses"),
    "characters.0.level": lambda file: file["characters"][0].update(level=-1),
    "refer to a character that it lacks": lambda file: file["characters"].pop(0),
    "the same id": lambda file: file["skills"].append(file["skills"][0]),
    "null character": lambda file: file["characters"][0].update(notes="\0"),
    "dated after today": lambda file: file["campaign"].update(day=1),
    "The rules must be": lambda file: file["campaign"].update(rules="other"),
    "shows 1 to 100, not 999": lambda file: first(file, "roll")["data"].update(faces=[999]),
    "at from: Field required": lambda file: first(file, "time")["data"].pop("from"),
    "a year with no days": lambda file: file["campaign"]["calendar"].update(months=[{"name": "Nil", "days": 0}]),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_file_is_refused_by_name_and_leaves_nothing(owner, cause):
    DAMAGE[cause](file := deepcopy(json.loads(VERSION_1)))
    assert cause in owner.refused("/campaigns/import", file=json.dumps(file))
    assert not Campaign.objects.exists()


def test_the_page_imports_once_and_seats_players_without_accounts(owner):
    def send(content):
        return owner.browser.post("/campaigns/import", {"file": SimpleUploadedFile("c.json", content), "key": "k"})

    assert "damaged" in send(VERSION_1[:5_000]).text
    assert send(VERSION_1).url == send(VERSION_1).url
    assert (Campaign.objects.count(), Member.objects.filter(user=None).count()) == (1, 4)
