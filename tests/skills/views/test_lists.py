"""The rarer fields of a skill and of a referee's roll, and what refers to a skill that leaves the list."""

import pytest

from skills.models import SavedRoll, Skill
from tests.forms import fields_of, refused_page, values_of

KINDS = {Skill: "skills", SavedRoll: "referee-rolls"}


def path_of(referee, route, model, name):
    campaign = referee.member.campaign
    id = model.objects.get(campaign=campaign, name=name).uid
    arguments = [id] if route == "skill-merge" else [KINDS[model], id]
    return campaign.url(route, *arguments).removeprefix(referee.url)


def edit(referee, model, called, **typed):
    path = path_of(referee, "list-edit", model, called)
    return referee.form(path, **values_of(referee.page(path)) | typed)


def in_rules(referee, kind, name):
    return next(each for each in referee.get("/rules")[kind] if each["name"] == name)


def put_certain(referee, *rows):
    assert referee.send("PUT", "/rules", json=referee.get("/rules") | {"certain": list(rows)}).status_code == 200


def merge(referee, skill, into):
    path = path_of(referee, "skill-merge", Skill, skill)
    warned = referee.form(path, into=Skill.objects.get(campaign=referee.member.campaign, name=into).uid)
    assert referee.form(path, **values_of(warned.text)).status_code == 302


def test_a_skill_s_rarer_fields_are_typed_as_text_shown_back_and_cleared(simple):
    typed = {
        "fallback": "difficult",
        "resisted_by": "listen",
        "cost": "Cleric: 1, 2",
        "also": "Magic, Old\r\n\r\nRunes",
    }
    assert edit(simple, Skill, "Arcana", **typed).status_code == 302
    stored = {"resisted_by": "Hear Noise", "cost": {"": 2, "Cleric": 1}, "also": ["Magic, Old", "Runes"]}
    assert in_rules(simple, "skills", "Arcana").items() >= (stored | {"fallback": "difficult"}).items()
    assert values_of(simple.page(path_of(simple, "list-edit", Skill, "Arcana")))["cost"] == "2, Cleric 1"

    assert edit(simple, Skill, "Arcana", covers="Old things").status_code == 302
    assert in_rules(simple, "skills", "Arcana").items() >= stored.items()

    assert edit(simple, Skill, "Arcana", **dict.fromkeys(typed, "")).status_code == 302
    assert [name for name in typed if in_rules(simple, "skills", "Arcana")[name]] == []


def test_a_system_with_no_points_asks_for_no_cost(table):
    assert "cost" not in fields_of(table.page(path_of(table, "list-edit", Skill, "Lore"))).names


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("fallback", "fair"),
        ("fallback", "2d6"),
        ("resisted_by", "Fokus"),
        ("resisted_by", "arcana"),
        ("cost", "Cleric"),
        ("cost", "0"),
        ("cost", "1, everyone 2"),
        ("cost", "Cleric 1, cleric 2"),
        ("also", "Open Locks"),
        ("also", "focus"),
    ],
)
def test_a_fault_in_a_folded_field_is_shown_beside_it(simple, field, typed):
    before = simple.get("/rules")
    reply = edit(simple, Skill, "Arcana", **{field: typed})
    refused_page(reply, field=field)
    assert "<details open>" in reply.text
    assert simple.get("/rules") == before


def test_a_roll_s_modifiers_are_typed_as_a_book_prints_them(table):
    shown = values_of(table.page(path_of(table, "list-edit", SavedRoll, "Reaction")))["modifiers"]
    assert shown == "1–3: −2, 4–8: −1, 9–12: 0, 13–17: +1, 18+: +2"
    assert edit(table, SavedRoll, "Reaction", modifiers="15-17: +1, 3: -3, 4–5: −1, 18: 2").status_code == 302
    assert in_rules(table, "referee_rolls", "Reaction")["modifiers"] == {"3": -3, "4": -1, "6": 0, "15": 1, "18": 2}
    assert edit(table, SavedRoll, "Reaction", modifiers="").status_code == 302
    assert in_rules(table, "referee_rolls", "Reaction")["modifiers"] == {}


@pytest.mark.parametrize("typed", ["high", "8-4: 1", "3-9: -1, 9: 0", "0: 1", "3: 101"])
def test_modifiers_that_cannot_be_read_are_refused(table, typed):
    refused_page(edit(table, SavedRoll, "Reaction", modifiers=typed), field="modifiers")


def test_a_removed_skill_resists_nothing_and_takes_its_certain_faces_with_it(table):
    put_certain(table, {"die": 6, "fails": 1, "skill": "Watchfulness"}, {"die": 20, "fails": 1})
    path = path_of(table, "list-remove", Skill, "Watchfulness")
    warned = table.page(path)
    assert "It will no longer resist Hide and Pick Pockets" in warned
    assert table.form(path, **values_of(warned)).status_code == 302
    assert in_rules(table, "skills", "Hide")["resisted_by"] == ""
    assert [row["die"] for row in table.get("/rules")["certain"]] == [20]


def test_a_merge_passes_on_what_was_resisted_and_the_kept_skill_s_certain_faces_stay(table):
    put_certain(
        table,
        {"die": 6, "fails": 1, "skill": "Hide"},
        {"die": 6, "fails": 2, "skill": "Watchfulness"},
        {"die": 8, "fails": 3, "skill": "Watchfulness"},
    )
    merge(table, "Watchfulness", "Hide")
    assert in_rules(table, "skills", "Pick Pockets")["resisted_by"] == "Hide"
    assert in_rules(table, "skills", "Hide")["resisted_by"] == ""
    rows = table.get("/rules")["certain"]
    assert [(row["skill"], row["die"], row["fails"]) for row in rows] == [("Hide", 6, 1), ("Hide", 8, 3)]


def test_a_renamed_skill_goes_on_resisting_and_keeps_its_certain_faces(table):
    put_certain(table, {"die": 6, "fails": 1, "skill": "Watchfulness"})
    assert edit(table, Skill, "Watchfulness", name="Alertness").status_code == 302
    assert in_rules(table, "skills", "Hide")["resisted_by"] == "Alertness"
    assert [row["skill"] for row in table.get("/rules")["certain"]] == ["Alertness"]
