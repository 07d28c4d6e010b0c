"""A class, a race or a skill is known by any of its names, and a name that changes is followed."""

from functools import partial

import pytest

from campaign.errors import Forbidden
from skills.models import CharacterClass, Skill
from skills.rules import CharacterDraft
from skills.selectors.campaign_rules import rules_file
from skills.selectors.parties import roster_of
from skills.services import undoing
from skills.services.characters import entering
from skills.services.setup import catalogue, changing_rules, class_names, merging
from skills.views.losses import lost_by_removing
from tests.factories import refused
from tests.forms import values_of


def use(game, book):
    changing_rules.use_book(member=game.referee, book=book)


def rename(game, model, old, new):
    catalogue.save(member=game.referee, model=model, id=game.id_of(model, old), changes={"name": new})


def calling(game, character):
    who = game.sheet(character).character
    return who.race, who.character_class, who.level_text


def unknown(game, character):
    return [(each.name, each.likely) for each in roster_of(game.referee).unknown_names(character)]


def chances(game, character):
    roster = roster_of(game.referee)
    return {roster.skills[skill].name: chance for skill, chance in roster.sheet(character).chances.items()}


def rows_for(game, who):
    return {row["skill"]: row["steps"] for row in rules_file(game.referee)["tables"] if row["for"] == who}


@pytest.mark.parametrize(
    ("typed", "race", "read"),
    [
        ("MU", "", ("", "Magic-User")),
        ("f/t", "", ("", "Fighter/Thief")),
        ("magic-user-thief", "", ("", "Magic-User/Thief")),
        ("Fighter & Thief", "", ("", "Fighter/Thief")),
        ("Halfling Thief", "", ("Halfling", "Thief")),
        ("half-elf F/MU", "", ("Half-Elf", "Fighter/Magic-User")),
        ("Dwarven fighting man", "dwarf", ("dwarf", "Fighter")),
        ("Thief", "Hobbit", ("Halfling", "Thief")),
        ("magic user", "", ("", "magic user")),
        ("Elf", "", ("", "Elf")),
        ("Elf Thief", "Human", ("Human", "Elf Thief")),
        ("Thief-Acrobat", "", ("", "Thief-Acrobat")),
    ],
)
def test_a_class_is_read_the_same_when_entered_and_when_edited(game, typed, race, read):
    assert calling(game, game.add("Pip", character_class=typed, race=race))[:2] == read
    game.edit(game.odile, character_class=typed, race=race)
    assert calling(game, game.odile)[:2] == read


def test_levels_follow_their_short_names(game):
    pip = game.add("Pip", character_class="F/T", level=5, levels={"F": 4, "T": 5})
    assert (calling(game, pip), game.rank(pip, "Pick Locks")) == (("", "Fighter/Thief", "4/5"), "expert")


def test_an_unknown_class_or_race_is_noticed_with_the_likely_one(game):
    assert unknown(game, game.add("Pip", character_class="Theif/Wizard", race="Dwraf")) == [
        ("Theif", "Thief"),
        ("Wizard", "Magic-User"),
        ("Dwraf", "Dwarf"),
    ]
    assert unknown(game, game.add("Nan", character_class="Gnome", race="Human")) == []


def test_the_referees_answer_mends_every_sheet_and_serves_for_later_ones(game):
    use(game, "osric")
    pip = game.add("Pip", character_class="Ladrón/Fighter", race="Gnomo", level=5, levels={"Fighter": 2})
    class_names.explain_name(member=game.referee, name="ladrón", means="Thief")
    class_names.explain_name(member=game.referee, name="Gnomo", means="Gnome", is_a_race=True)
    nan = game.add("Nan", character_class="Gnomo Ladrón", level=5)
    assert (calling(game, pip), calling(game, nan)) == (("Gnome", "Thief/Fighter", "5/2"), ("Gnome", "Thief", "5"))
    assert chances(game, pip)["Pick Locks"] == chances(game, nan)["Pick Locks"]
    assert "Gnome" not in [each.name for each in roster_of(game.referee).classes]
    with refused():
        class_names.explain_name(member=game.referee, name="Thief", means="Fighter")
    with refused(Forbidden):
        class_names.explain_name(member=game.ann, name="Bard")


def test_a_class_of_its_own_is_asked_about_once(game):
    pip = game.add("Pip", character_class="Bard")
    class_names.explain_name(member=game.referee, name="Bard")
    assert (calling(game, pip)[1], unknown(game, pip)) == ("Bard", [])


def test_a_class_that_is_corrected_in_an_import_is_corrected_for_all_and_remembered(game):
    drafts = [CharacterDraft("Pip", "Voleur"), CharacterDraft("Nan", "voleur")]
    correct = partial(class_names.with_classes_corrected, classes={"Pip": "thf"})
    ids, _ = entering.enter_party(member=game.referee, drafts=drafts, correct=correct)
    assert [calling(game, id)[1] for id in (*ids, game.add("Hob", character_class="Voleur"))] == ["Thief"] * 3


def test_another_book_lands_on_a_renamed_skill_and_a_renamed_class(game):
    use(game, "osric")
    as_printed = chances(game, game.wren)
    use(game, "bx")
    rename(game, Skill, "Pick Locks", "Lockcraft")
    rename(game, CharacterClass, "Thief", "Knave")
    use(game, "osric")
    changing_rules.switch_preset(member=game.referee, preset="middle-road")
    file = rules_file(game.referee)
    assert {"Pick Locks", "Thief"}.isdisjoint(each["name"] for each in (*file["skills"], *file["classes"]))
    assert rows_for(game, "Thief") == {}
    assert chances(game, game.wren)["Lockcraft"].text == as_printed["Pick Locks"].text
    assert calling(game, game.add("Pip", character_class="Thief"))[1] == "Knave"


def test_another_book_lands_on_the_skill_that_a_printed_one_was_merged_into(game):
    game.set_rank(game.odile, "skilled", "Lockcraft")
    merging.merge_skills(
        member=game.referee, skill=game.id_of(Skill, "Pick Locks"), into=game.id_of(Skill, "Lockcraft")
    )
    use(game, "bx")
    assert "Lockcraft" in rows_for(game, "Thief")


def test_renaming_the_class_dwarf_leaves_the_race_as_it_was(game):
    use(game, "bx")
    by_race, by_class = (
        game.add("Dagna", character_class="Cleric", race="Dwarf"),
        game.add("Hob", character_class="Dwarf"),
    )
    printed = rows_for(game, "Dwarf")
    rename(game, CharacterClass, "Dwarf", "Delver")
    newcomer = game.add("Ketta", character_class="Dwarf Fighter")
    assert [calling(game, id)[:2] for id in (by_race, by_class, newcomer)] == [
        ("Dwarf", "Cleric"),
        ("", "Delver"),
        ("Dwarf", "Fighter"),
    ]
    assert rows_for(game, "Dwarf") == rows_for(game, "Delver") == printed
    use(game, "osric")
    assert rows_for(game, "Dwarf") == rows_for(game, "Delver") != printed
    undoing.undo(member=game.referee)
    assert rows_for(game, "Dwarf") == rows_for(game, "Delver") == printed


def test_removing_a_class_takes_its_rows_and_says_so_first(game):
    thief = CharacterClass.objects.get(uid=game.id_of(CharacterClass, "Thief"))
    warning = " ".join(lost_by_removing(game.referee, thief))
    assert "Wren" in warning and "7 rows" in warning
    catalogue.remove(member=game.referee, model=CharacterClass, id=thief.uid)
    assert (game.rank(game.wren, "Pick Locks"), unknown(game, game.wren)) == (None, [("Thief", "")])


def test_removing_a_skill_names_the_saved_checks_and_places_that_roll_it(game):
    for name, user in (("Hear Noise", "Listen"), ("Woodcraft", "Forage")):
        assert user in " ".join(lost_by_removing(game.referee, Skill.objects.get(uid=game.id_of(Skill, name))))


def test_another_name_cannot_find_two_classes(game):
    with refused(field="also"):
        fighter = game.id_of(CharacterClass, "Fighter")
        catalogue.save(member=game.referee, model=CharacterClass, id=fighter, changes={"also": ["mu"]})


def test_the_sheet_offers_the_likely_class_to_the_referee_alone(cast):
    cast.referee.patch(f"/characters/{cast.wren}", **{"class": "Rogue"})
    assert "unknown class" in cast.referee.page()
    assert "Say what it is" in cast.referee.page(f"characters/{cast.wren}/")
    assert "Say what it is" not in cast.ann.page(f"characters/{cast.wren}/")
    path = f"characters/{cast.wren}/names?about=Rogue"
    cast.referee.form(path, **values_of(cast.referee.page(path)))
    assert cast.ann.sheet(cast.wren)["class"] == "Thief"
