import pytest

from campaign.errors import Forbidden
from skills.models import KnownTeacher, SavedRoll, Skill
from skills.rules import TeacherChoice
from skills.selectors import plans
from skills.selectors.last_check import again_button
from skills.selectors.parties import roster_of
from skills.services.checks.referee_rolls import roll_saved
from skills.services.setup import catalogue, merging
from skills.services.setup.merging import merge_skills
from tests.factories import refused


def merge(game, skill, into, member=None):
    return merging.merge_skills(
        member=member or game.referee, skill=game.id_of(Skill, skill), into=game.id_of(Skill, into)
    )


@pytest.mark.parametrize(("first", "second"), [("master", "skilled"), ("skilled", "master")])
def test_whoever_had_both_skills_keeps_the_higher_rank(game, first, second):
    game.set_rank(game.wren, first)
    game.set_rank(game.wren, second, skill="Trackng")
    assert merge(game, "Trackng", "Tracking") == "The skill Trackng is merged into Tracking."
    assert game.rank(game.wren) == "master"
    assert not roster_of(game.referee).skill_named("Trackng").id


def test_a_rank_that_was_trained_is_not_announced_again_and_can_still_be_wound_back(game):
    game.enrol(game.wren, skill="Trackng")
    game.advance(30)
    merge(game, "Trackng", "Tracking")
    assert (game.rank(game.wren), len(game.log(kind="rank"))) == ("skilled", 1)
    game.advance(-1)
    assert game.log(kind="rank") == []


def test_a_background_teaches_the_skill_that_is_kept(game):
    pell = game.add("Pell", background="Scribe")
    merge(game, "Lore", "Etiquette")
    assert game.rank(pell, "Etiquette") == "skilled"


def test_a_teacher_of_both_is_known_once(game):
    game.enrol(game.wren, skill="Trackng")
    game.enrol(game.odile, teacher=TeacherChoice(name="hesk", rank="expert"))
    merge(game, "Trackng", "Tracking")
    assert [teacher.name for teacher in KnownTeacher.objects.all()] == ["Hesk"]


def test_what_players_know_of_a_teacher_stays_apart_from_what_only_the_referee_knows(game):
    game.enrol(game.rival, skill="Lore")
    game.enrol(game.wren, teacher=TeacherChoice(name="Hesk", rank="expert"))
    merge(game, "Lore", "Tracking")
    assert [(teacher.name, teacher.rank) for teacher in plans.known_teachers(game.ann)] == [("Hesk", 2)]


def test_a_merge_cannot_undermine_a_course(game):
    game.set_rank(game.rival, "skilled", skill="Trackng")
    game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    with refused(field="into"):
        merge(game, "Trackng", "Tracking")


def test_a_skill_is_not_merged_into_itself(game):
    with refused(field="into"):
        merge(game, "Lore", "Lore")


def test_only_a_referee_merges(game):
    with refused(Forbidden):
        merge(game, "Lore", "Riding", game.ann)


def test_a_skill_is_renamed_and_merged_after_a_roll_of_the_referee_s_own(game):
    roll_saved(member=game.referee, saved=game.id_of(SavedRoll, "Wandering monsters"))
    catalogue.save(member=game.referee, model=Skill, id=game.id_of(Skill, "Tracking"), changes={"name": "Trailing"})
    merge_skills(member=game.referee, skill=game.id_of(Skill, "Trailing"), into=game.id_of(Skill, "Woodcraft"))
    assert game.rank(game.rival, "Woodcraft") == "master"
    assert again_button(game.referee).words.startswith("Wandering monsters")
