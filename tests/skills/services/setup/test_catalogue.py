import pytest

from campaign import limits
from campaign.errors import Forbidden, Missing
from skills.models import Background, CharacterClass, KnownTeacher, SavedCheck, Skill
from skills.selectors import prompts
from skills.selectors.last_check import last_check
from skills.selectors.parties import roster_of
from skills.services.setup import catalogue
from tests.factories import check, refused


def add(game, model, **changes):
    return catalogue.save(member=game.referee, model=model, changes=changes)


def edit(game, model, called, **changes):
    return catalogue.save(member=game.referee, model=model, id=game.id_of(model, called), changes=changes)


def remove(game, model, called):
    return catalogue.remove(member=game.referee, model=model, id=game.id_of(model, called))


def test_a_new_skill_is_rolled_with_its_ability(game):
    add(game, Skill, name="Juggling", ability="DEX")
    (roll,) = game.roll(check(game.wren, skill="juggling"), 3)
    assert (game.result(roll).skill, game.result(roll).total) == ("Juggling", 5)


def test_an_edit_keeps_the_fields_that_it_does_not_name_and_is_logged_for_referees(game):
    assert edit(game, Skill, "Tracking", covers="Spoor").ability == "wis"
    assert game.log(kind="table") == ["The skill Tracking is edited."]
    assert game.log(game.ann, kind="table") == []


def test_the_skills_of_a_class_reach_those_who_have_it(game):
    edit(game, CharacterClass, "Cleric", skills=["Healing", "Exorcism"])
    assert game.rank(game.odile, "Exorcism") == "skilled"


def test_characters_follow_a_renamed_class_and_background(game):
    pell = game.add("Pell", character_class="Fighter/Cleric", background="hunter")
    edit(game, CharacterClass, "Cleric", name="Priest")
    edit(game, Background, "Hunter", name="Trapper")
    character = game.sheet(pell).character
    assert (character.character_class, character.background) == ("Fighter/Priest", "Trapper")


def test_whatever_names_a_skill_follows_its_new_name(game):
    game.roll(check(game.odile, skill="Woodcraft"), 3, by=game.ben)
    game.call(check(game.wren, skill="Woodcraft"))
    edit(game, Skill, "Woodcraft", name="Bushcraft")
    assert game.log(skill="Bushcraft")[0].startswith("Odile, Woodcraft")
    assert prompts.waiting_calls(game.ann)[0].skill == "Bushcraft"
    assert last_check(game.ben).request.attempts[0].entrant.skill == "Bushcraft"
    assert SavedCheck.objects.get(uid=game.id_of(SavedCheck, "Forage")).rule.skill == "Bushcraft"


def test_renaming_a_skill_changes_nothing_in_another_campaign(game, simple_game):
    game.roll(check(game.wren, skill="Hide"), 3)
    edit(simple_game, Skill, "Hide", name="Lurk")
    assert len(game.log(skill="Hide")) == 1
    assert last_check(game.referee).request.attempts[0].entrant.skill == "Hide"


def test_a_saved_check_is_of_the_skill_that_it_is_named_for_unless_it_says(game):
    saved = add(game, SavedCheck, name="Open Doors", chance="2-in-6").rule
    assert (saved.skill, saved.chance) == ("Open Doors", "2-in-6")


def test_a_saved_check_must_be_one_that_could_be_rolled(game):
    with refused(field="hazard"):
        add(game, SavedCheck, name="Fall", chance="4+", hazard=True)


def test_a_name_is_used_once_in_a_list(game):
    with refused(field="name"):
        add(game, Skill, name="TRACKING")


def test_one_teacher_can_be_listed_for_two_skills(game):
    teachers = [add(game, KnownTeacher, name="Hesk", skill=skill, rank="master") for skill in ("Lore", "Riding")]
    assert [teacher.skill.name for teacher in teachers] == ["Lore", "Riding"]


def test_a_class_is_not_renamed_into_two(game):
    with refused(field="name"):
        edit(game, CharacterClass, "Cleric", name="Cleric/Monk")


def test_a_full_list_can_be_edited_and_not_added_to(game, monkeypatch):
    monkeypatch.setattr(limits, "LIST_ROWS", SavedCheck.objects.filter(campaign=game.referee.campaign).count())
    assert edit(game, SavedCheck, "Forage", modifier=1).rule.modifier == 1
    with refused():
        add(game, SavedCheck, name="Open Doors")


def test_removing_a_background_takes_away_its_skills(game):
    pell = game.add("Pell", background="Hunter")
    assert remove(game, Background, "Hunter") == "The background Hunter is removed."
    assert game.rank(pell) is None


def test_a_skill_in_someone_s_history_is_not_removed(game):
    with refused():
        remove(game, Skill, "Tracking")


@pytest.mark.parametrize(("service", "arguments"), [(catalogue.save, {"changes": {}}), (catalogue.remove, {})])
def test_only_this_campaign_s_referee_edits_its_lists(game, service, arguments):
    lore = game.id_of(Skill, "Lore")
    with refused(Forbidden):
        service(member=game.ann, model=Skill, id=lore, **arguments)
    with refused(Missing):
        service(member=game.stranger, model=Skill, id=lore, **arguments)


def test_a_teacher_who_was_taken_off_the_list_is_not_put_back_by_another_course(game):
    game.enrol(game.wren)
    catalogue.remove(member=game.referee, model=KnownTeacher, id=game.id_of(KnownTeacher, "Hesk"))
    game.enrol(game.odile, price=0)
    assert roster_of(game.referee).party.teachers == ()
