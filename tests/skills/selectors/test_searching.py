import pytest

from campaign.models import Entry
from skills.rules import Entrant, Outcome, RefereeRollRequest, TeacherChoice, Visibility, read_results_by_total
from skills.selectors.searching import search_columns
from skills.services.checks import corrections, referee_rolls
from skills.services.notes import write_note
from tests.factories import check, dice, refused


def counts(game, search):
    """How many entries the referee finds, and how many Ann does."""
    return len(game.lines(q=search)), len(game.lines(game.ann, q=search))


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("The Zénith fair", "FAIR ZÉNITH"),
        ("Zénith", "ze\u0301ni"),
        ("Große Straße", "STRASSE"),
        ("Ярмарка", "яРМАРКА"),
        ("ΟΔΟΣ", "οδος"),
        ("İzmir ılık", "izmir ILIK"),
        ("The baron’s men", "baron's"),
    ],
)
def test_notes_rolls_and_payments_are_found_in_any_letter_case(game, written, typed):
    write_note(member=game.referee, text=written, secret=False)
    game.roll(check(game.wren, note=written), 3)
    game.roll(check(game.wren, skill=written), 3)
    game.pay(game.wren, 5, reason=written)
    assert counts(game, typed) == (4, 4)


@pytest.mark.parametrize("search", ["tracking wyvern", "%%", "_", "\\", "visibility"])
def test_every_word_must_be_in_the_text_as_it_is_typed(game, search):
    game.roll(check(game.wren), 3)
    assert counts(game, search) == (0, 0)


def test_a_blind_roll_gives_away_nothing_until_it_is_revealed(game):
    (roll,) = game.roll(check(game.wren, skill="Augury", chance="4+", note="omen", visibility=Visibility.BLIND), 6)
    for search in ("augury", "omen", "wren success", "wren shows"):
        assert counts(game, search) == (1, 0)
    corrections.reveal(member=game.referee, roll=roll)
    assert counts(game, "augury") == (2, 2)
    assert counts(game, "omen") == (1, 1)


def test_a_hidden_target_or_opponent_cannot_be_guessed(game):
    game.roll(check(game.wren, chance="97+", hide_target=True), 3)
    game.roll(check(game.wren, against=[Entrant(name="Lurker")], hide_target=True), 2, 3)
    assert counts(game, "97") == counts(game, "lurker") == (1, 0)


def test_only_the_result_that_came_up_is_found_of_a_referee_s_list(game):
    results = read_results_by_total({"1": "Goblins", "4": "Dragon"})
    request = RefereeRollRequest("Encounter", "d6", results, visibility=Visibility.PUBLIC)
    referee_rolls.roll_for_referee(member=game.referee, request=request, thrower=dice(2))
    assert counts(game, "encounter goblins") == (1, 1)
    assert counts(game, "dragon") == (0, 0)


def test_a_hidden_teacher_is_found_only_once_revealed(game):
    game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    assert counts(game, "vesper")[1] == 0
    assert counts(game, "wren vesper") == (1, 0)
    game.edit(game.rival, hidden=False)
    assert counts(game, "wren vesper") == (1, 1)


def test_a_date_is_found_as_the_calendar_writes_it(game):
    game.advance(40)
    assert counts(game, game.referee.campaign.today.text) == (1, 1)


def test_a_corrected_roll_is_found_by_what_it_says_afterwards(game):
    (roll,) = game.roll(check(game.wren, chance="4+"), 1)
    corrections.overrule(member=game.referee, roll=roll, outcome=Outcome.SUCCESS)
    assert roll in [line.id for line in game.lines(game.ann, q="overruled success")]
    for entry in Entry.objects.all():
        assert (entry.words, entry.secret_words) == search_columns(entry.kind, entry.says, entry.data)


def test_a_search_has_a_limit_of_words(game):
    with refused(field="search", naming=["20"]):
        game.lines(q="a " * 21)
