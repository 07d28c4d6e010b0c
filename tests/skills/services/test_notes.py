import pytest

from campaign import limits
from campaign.errors import Forbidden
from skills.selectors.notes import notes_between
from skills.services import undoing
from skills.services.notes import write_note
from tests.factories import refused


def write(game, text="The fair opens", day=None, secret=False):
    return write_note(member=game.referee, text=text, secret=secret, day=day).uid


def noted(member, days=range(100)):
    return [(note.day, note.text) for note in notes_between(member, days)]


def test_notes_are_found_by_their_own_days_in_order(game):
    game.advance(10)
    for day in (20, 9, None, 100, 2):
        write(game, day=day)
    assert [day for day, _ in noted(game.ann, range(9, 100))] == [9, 10, 20]
    assert noted(game.stranger) == []


def test_a_secret_note_leaves_players_no_trace_even_when_it_is_voided_or_undone(game):
    before = (game.ann.revision, game.lines(game.ann))
    note = write(game, "Assassins", secret=True)
    assert noted(game.referee) == [(0, "Assassins")]
    assert noted(game.ann) == []
    undoing.void(member=game.referee, entry=note)
    undoing.restore(member=game.referee, entry=note)
    undoing.undo(member=game.referee)
    assert (game.ann.revision, game.lines(game.ann)) == before


def test_a_note_is_undone_redone_voided_and_restored(game):
    note = write(game, day=5)
    undoing.undo(member=game.referee)
    assert noted(game.ann) == []
    undoing.redo(member=game.referee)
    undoing.void(member=game.referee, entry=note)
    assert noted(game.ann) == []
    undoing.restore(member=game.referee, entry=note)
    assert noted(game.ann) == [(5, "The fair opens")]


def test_a_rewind_voids_only_the_notes_both_written_and_dated_after_it(game):
    write(game, "Planned", day=17)
    game.advance(20)
    write(game, "Remembered", day=10)
    write(game, "Unmade", day=11)
    game.advance(-10)
    assert noted(game.ann) == [(10, "Remembered"), (17, "Planned")]
    undoing.undo(member=game.referee)
    assert (11, "Unmade") in noted(game.ann)


@pytest.mark.parametrize(
    ("text", "day"),
    [(" ", 0), ("x" * 301, 0), ("x", -1), ("x", 10**30)],
)
def test_a_note_needs_a_short_text_and_a_day_of_the_campaign(game, text, day):
    with refused():
        write(game, text, day)


@pytest.mark.parametrize("limit", ["NOTES_ON_A_DAY", "CALENDAR_NOTES"])
def test_neither_writing_nor_restoring_passes_a_limit(game, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    first = write(game)
    with refused():
        write(game)
    undoing.void(member=game.referee, entry=first)
    write(game)
    with refused():
        undoing.restore(member=game.referee, entry=first)


def test_only_a_referee_writes_a_note(game):
    with refused(Forbidden):
        write_note(member=game.ann, text="Mine", secret=False)
