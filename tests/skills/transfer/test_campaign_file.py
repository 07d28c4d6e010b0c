import json
import re
import tracemalloc
from copy import deepcopy
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.ids import new_id
from campaign.models import Campaign, Member
from skills.services import sample
from skills.services.setup import webhooks
from skills.transfer.campaign_file.importing import PreparedImport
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
    "a newer version": lambda file: file.update(version=4),
    "no format": lambda file: file.pop("format"),
    "no courses": lambda file: file.pop("courses"),
    "teachers not in a list": lambda file: file.update(teachers={}),
    "too many characters": lambda file: file.update(characters=[{}] * 2001),
    "a negative level": lambda file: file["characters"][0].update(level=-1),
    "a missing character": lambda file: file["characters"].pop(0),
    "an id used twice": lambda file: file["skills"].append(file["skills"][0]),
    "a null character": lambda file: file["characters"][0].update(notes="\0"),
    "facts after today": lambda file: file["campaign"].update(day=1),
    "unknown rules": lambda file: file["campaign"].update(rules="other"),
    "an impossible face": lambda file: first(file, "roll")["data"].update(faces=[999]),
    "a move from no day": lambda file: first(file, "time")["data"].pop("from"),
    "an empty year": lambda file: file["campaign"]["calendar"].update(months=[{"name": "Nil", "days": 0}]),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_damaged_file_is_refused_by_name_and_leaves_nothing(owner, fault):
    DAMAGE[fault](file := deepcopy(json.loads(VERSION_1)))
    owner.refused("/campaigns/import", file=json.dumps(file))
    assert not Campaign.objects.exists()


def test_the_page_imports_once_and_seats_players_without_accounts(owner):
    def send(content):
        return owner.browser.post("/campaigns/import", {"file": SimpleUploadedFile("c.json", content), "key": "k"})

    assert "damaged" in send(VERSION_1[:5_000]).text
    assert send(VERSION_1).url == send(VERSION_1).url
    assert (Campaign.objects.count(), Member.objects.filter(user=None).count()) == (1, 4)


def test_the_front_page_tells_each_copy_from_its_original(owner, table):
    name = table.get()["name"]
    content = table.send("GET", "/export").content
    copies = [imported(owner, content) for _ in range(2)]
    links = re.findall(r'<a class="name" href="([^"]+)">(.+)</a>\s*(<small.*>Imported)?', table.browser.get("/").text)
    assert [(url, title, bool(mark)) for url, title, mark in links] == [
        (table.url, name, False),
        (copies[0].url, f"{name} (2)", True),
        (copies[1].url, f"{name} (3)", True),
    ]


SAVED_AGAIN = {
    "indented": lambda file: json.dumps(file, indent=2).replace("\n", "\r\n").encode(),
    "sorted": lambda file: json.dumps(file, sort_keys=True).encode(),
    "marked": lambda file: json.dumps(file, ensure_ascii=False).encode("utf-8-sig"),
    "utf-16": lambda file: json.dumps(file, ensure_ascii=False).encode("utf-16"),
    "cp1252": lambda file: json.dumps(file, ensure_ascii=False).encode("cp1252"),
}


@pytest.mark.parametrize("way", SAVED_AGAIN)
def test_a_file_saved_again_by_an_editor_holds_the_same_rows(way):
    file = json.loads(VERSION_1)
    file["characters"][0]["notes"] = 'Zoë’s "notes" end in ]}, and \\'
    read = PreparedImport(SAVED_AGAIN[way](file))
    assert next(iter(read.file.characters)).notes == file["characters"][0]["notes"]
    # The last entry is the upgrade's notice, which is written afresh each time.
    assert list(read.file.journal)[:-1] == list(PreparedImport(VERSION_1).file.journal)[:-1]


@pytest.mark.parametrize(
    "content",
    [
        '{"format": 1, "skills": [{} {}]}',
        '{"format": 1, "skills": [{},]}',
        '{"format": 1, "skills": [NaN]}',
        '{"format" 1}',
        '{"format": 1} {}',
        '{"format": ' + "[" * 100_000,
        "[]",
    ],
    ids=lambda text: text[:20],
)
def test_broken_json_is_refused_with_its_cause(owner, content):
    owner.refused("/campaigns/import", file=content)


def test_a_longer_file_adds_less_than_five_times_its_length_to_an_import_s_memory(owner):
    def size_and_peak(rows):
        file = json.loads(VERSION_1)
        file["characters"][0]["notes"] = "🎲"
        file["journal"] += [first(file, "roll") | {"id": new_id()} for _ in range(rows)]
        file["events"] += [file["events"][0] | {"id": new_id()} for _ in range(rows)]
        content = json.dumps(file, separators=(",", ":")).encode()
        tracemalloc.start()
        try:
            PreparedImport(content).save(user=owner.user)
            return len(content), len(content) + tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    # The first import fills caches that belong to no one file.
    PreparedImport(VERSION_1).save(user=owner.user)
    (short, short_peak), (long, long_peak) = size_and_peak(100), size_and_peak(700)
    assert long_peak - short_peak < 5 * (long - short)


def test_an_export_escapes_what_would_widen_its_text(table):
    table.add("Иван 🎲")
    content = table.send("GET", "/export").content
    assert content.isascii()
    assert json.loads(content)["characters"][0]["name"] == "Иван 🎲"
