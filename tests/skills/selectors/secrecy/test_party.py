import pytest

from skills.models import Background, CharacterClass, Skill
from skills.rules import TeacherChoice
from skills.selectors.parties import party_of, roster_of
from skills.selectors.secrecy.party import as_players_know_it
from skills.services.setup import catalogue
from skills.services.training import courses


def known_party(game):
    return as_players_know_it(party_of(game.referee.campaign), game.today)


def known_skills(game):
    return {skill.name for skill in known_party(game).skills.values()}


@pytest.fixture
def secretly_taught(game):
    return game.enrol(game.wren, teacher=TeacherChoice(game.rival))


def test_nothing_of_a_hidden_character_is_left(game):
    game.enrol(game.rival, skill="Lore")
    game.record("away", game.rival)
    party = known_party(game)
    assert list(party.characters) == [game.wren, game.odile]
    assert (party.grants, party.courses, party.events, party.has_secrets) == ((), (), (), False)


def test_nobody_s_notes_are_left(game):
    game.edit(game.wren, notes="Owes Hesk")
    assert known_party(game).characters[game.wren].notes == ""


def test_a_skill_that_is_not_listed_is_known_only_through_someone_in_sight(game):
    game.set_rank(game.rival, "expert", skill="Poisons")
    assert "Poisons" not in known_skills(game)
    game.enrol(game.wren, skill="Poisons")
    assert "Poisons" in known_skills(game)


@pytest.mark.parametrize(("model", "listing"), [(Background, "backgrounds"), (CharacterClass, "classes")])
def test_a_background_or_class_that_nobody_in_sight_has_gives_away_no_unlisted_skill(game, model, listing):
    catalogue.save(member=game.referee, model=model, changes={"name": "Assassin", "skills": ["Poisons", "Lore"]})
    party = known_party(game)
    (assassin,) = [origin for origin in getattr(party, listing) if origin.name == "Assassin"]
    assert assassin.skills == (game.id_of(Skill, "Lore"),)


def test_a_hidden_teacher_has_no_name_and_no_sheet_and_their_rank_is_not_told(game):
    game.set_rank(game.rival, "expert")
    course = game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    game.set_rank(game.rival, "master")
    of_a_master = game.enrol(game.odile, teacher=TeacherChoice(game.rival))
    teacher = game.course(course, game.ann).teacher
    assert (teacher.name, teacher.character) == ("a teacher", "")
    assert teacher == game.course(of_a_master, game.ann).teacher


def test_a_hidden_teacher_who_takes_over_is_unnamed_too(game):
    course = game.enrol(game.wren)
    courses.change_teacher(member=game.referee, course=course, teacher=TeacherChoice(game.rival))
    game.record("away", game.rival, until=5)
    seen = game.course(course, game.ann)
    assert (seen.teacher.name, seen.end) == ("a teacher", 35)


def test_a_hidden_teacher_s_absence_is_a_plain_pause_that_ends_on_its_true_day(game, secretly_taught):
    game.record("away", game.rival, until=10, reason="spying")
    seen = game.course(secretly_taught, game.ann)
    assert (seen.pause, seen.end) == ("Paused", 40)
    assert game.course(secretly_taught).pause == "Paused: Vesper is away"


def test_a_real_pause_under_a_hidden_teacher_gives_no_reason_either(game, secretly_taught):
    courses.pause(member=game.referee, course=secretly_taught, reason="Vesper sulks")
    assert game.course(secretly_taught, game.ann).pause == "Paused"
    assert "sulks" not in " ".join(game.log(game.ann))


def test_the_pupil_s_own_absence_is_still_explained(game, secretly_taught):
    game.record("away", game.wren, until=10)
    assert game.course(secretly_taught, game.ann).pause == "Paused: Wren is away"


def test_a_fee_for_a_hidden_pupil_is_a_plain_payment(game):
    game.enrol(game.rival, skill="Lore", payer=game.wren)
    (payment,) = roster_of(game.ann).payments(game.wren)
    assert (payment.amount, payment.course, payment.reason) == (-1_000, "", "")
    assert game.log(game.ann, kind="gold") == ["Wren pays 1,000 gp."]
