"""Deleting a character, and merging two skills."""

import json

import pytest

from campaign.models import Member
from skills.models import Background, KnownTeacher, SavedCheck, Skill
from skills.services.characters.deleting import delete_character
from skills.services.setup.merging import merge_skills
from tests.factories import refused


def delete(referee, character):
    delete_character(member=referee.member, character=character)


def merge(referee, skill, into):
    ids = dict(Skill.objects.values_list("name", "uid"))
    merge_skills(member=referee.member, skill=ids[skill], into=ids[into])


def reimported(owner, referee):
    return owner.at(owner.upload("/campaigns/import", json.dumps(referee.get("/export")))["id"])


def with_a_history(cast, **fields):
    referee = cast.referee
    pip = referee.add("Pip", "Thief", gold=3_000, skills={"Lore": "expert"}, **fields)
    referee.post("/rolls/group", checks=[{"character": each, "skill": "Hide"} for each in (pip, cast.wren)])
    referee.post(f"/rolls/{referee.roll(pip)['id']}/void")
    referee.enrol(pip)
    referee.to_day(30)
    referee.post(f"/characters/{pip}/gold", amount=5)
    referee.post("/undo")
    referee.post("/calls", checks=[{"character": pip, "skill": "Hide"}])
    referee.post("/requests", character=pip, skill="Riding", teacher={"name": "Hesk", "rank": "master"})
    referee.post("/absences", characters=[pip, cast.odile], status="away")
    return pip


def test_a_deleted_character_takes_only_their_own_history_and_the_export_still_imports(owner, cast):
    pip = with_a_history(cast)
    others = [line for line in cast.referee.log() if "Pip" not in line]
    delete(cast.referee, pip)
    assert cast.referee.log() == ["Pip is deleted from the campaign.", *others]
    assert cast.ann.log()[0] == "Pip is deleted from the campaign."
    assert pip not in json.dumps(cast.referee.get("/export"))
    assert cast.referee.get("/calls") == cast.referee.get("/requests") == []
    assert reimported(owner, cast.referee).log() == cast.referee.log()


def test_undo_goes_on_to_what_is_left(cast):
    delete(cast.referee, with_a_history(cast))
    cast.referee.post("/undo")
    assert cast.referee.sheet(cast.odile)["status"] == "free"
    cast.referee.post("/undo")
    assert cast.referee.get()["day"] == 0


def test_deleting_a_hidden_character_leaves_players_no_trace(cast):
    pip = with_a_history(cast, hidden=True)

    def seen():
        revision = Member.objects.get(user=cast.ann.user).revision
        return revision, [cast.ann.get(path) for path in ("/log", "/characters", "/skills", "/courses", "/calls")]

    before = seen()
    delete(cast.referee, pip)
    assert seen() == before


def test_undoing_a_death_in_common_still_reopens_the_survivor_s_call(owner, cast):
    pip = cast.referee.add("Pip")
    tam = cast.referee.add("Tam")
    cast.referee.post("/calls", checks=[{"character": tam, "skill": "Hide"}])
    cast.referee.post("/absences", characters=[pip, tam], status="dead")
    delete(cast.referee, pip)
    assert reimported(owner, cast.referee).get("/calls") == []
    cast.referee.post("/undo")
    assert len(cast.referee.get("/calls")) == 1


def test_deleting_a_pupil_frees_their_teacher(cast):
    cast.referee.patch(f"/characters/{cast.wren}", skills={"Tracking": "master"})
    pip = cast.referee.add("Pip")
    cast.referee.enrol(pip, teacher={"character": cast.wren})
    delete(cast.referee, pip)
    assert cast.ann.sheet(cast.wren)["status"] == "free"


def test_a_merge_carries_over_courses_rolls_lists_and_teachers(owner, table):
    pip, tam = table.add("Pip"), table.add("Tam")
    table.enrol(pip, "Trackng")
    table.enrol(tam, "Tracking")
    table.roll(pip, "Trackng")
    table.form("settings/lists/backgrounds/new", name="Scout", skills=["Trackng"])
    table.form("settings/lists/checks/new", name="Spoor", skill="Trackng", visibility="public")
    table.to_day(30)
    merge(table, "Trackng", "Tracking")
    assert table.sheet(pip)["skills"] == {"Tracking": "skilled"}
    assert [skill.name for skill in Background.objects.get(name="Scout").skills.all()] == ["Tracking"]
    assert SavedCheck.objects.get(name="Spoor").rule.skill == "Tracking"
    assert [(each.name, each.skill.name) for each in KnownTeacher.objects.all()] == [("Hesk", "Tracking")]
    assert len(table.log(kind="roll", skill="Tracking")) == 1
    assert len(table.log(kind="rank")) == 2
    assert reimported(owner, table).rank(pip) == "skilled"
    table.to_day(29)
    assert table.rank(pip) is None and table.log(kind="rank") == []


@pytest.mark.parametrize("later", ["skilled", "unskilled"])
def test_a_merge_keeps_the_higher_rank_though_the_lower_was_set_later(table, later):
    pip = table.add("Pip", skills={"Tracking": "expert", "Trackng": "master"})
    table.patch(f"/characters/{pip}", skills={"Trackng": later})
    merge(table, "Trackng", "Tracking")
    assert table.sheet(pip)["skills"] == {"Tracking": "expert"}


def test_a_merge_that_would_undermine_a_course_is_refused_by_name(table):
    pip = table.add("Pip", skills={"Tracking": "skilled", "Trackng": "skilled"})
    table.patch(f"/characters/{pip}", skills={"Trackng": "unskilled"})
    table.enrol(pip, rank="expert")
    with refused(field="into", naming=["Pip", "expert Tracking"]):
        merge(table, "Trackng", "Tracking")
    assert table.rank(pip) == "skilled"
