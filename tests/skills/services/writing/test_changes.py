"""What every service gets from its frame: a lock, all or nothing, and word to the seats that may know."""

from skills.rules import Visibility
from skills.selectors.parties import roster_of
from skills.services import advance_training, undoing
from skills.services.characters import gold
from skills.services.writing import rehearsal
from tests.factories import check, refused


def seats_told_of(game, act):
    """A seat's open pages refresh when its revision rises."""
    before = {seat.name: seat.revision for seat in (game.referee, game.ann, game.ben, game.stranger)}
    act()
    return [
        seat.name for seat in (game.referee, game.ann, game.ben, game.stranger) if seat.revision > before[seat.name]
    ]


def test_everyone_at_the_table_is_told_of_a_public_roll(game):
    assert seats_told_of(game, lambda: game.roll(check(game.wren), 3)) == ["Rhea", "Ann", "Ben"]


def test_only_its_player_is_told_of_a_private_roll(game):
    private = check(game.wren, visibility=Visibility.PRIVATE)
    assert seats_told_of(game, lambda: game.roll(private, 3)) == ["Rhea", "Ann"]


def test_no_player_is_told_of_what_a_hidden_character_does(game):
    assert seats_told_of(game, lambda: game.enrol(game.rival, skill="Poisons")) == ["Rhea"]


def test_players_are_told_when_a_sheet_leaves_their_sight(game):
    assert seats_told_of(game, lambda: game.edit(game.odile, hidden=True)) == ["Rhea", "Ann", "Ben"]


def test_a_seat_that_was_read_before_another_s_write_acts_on_what_is_so_now(game):
    stale = game.ann
    game.sheet(game.wren, stale)
    game.pay(game.wren, -5_000)
    with refused(field="amount", naming=["0 gp"]):
        gold.record(member=stale, character=game.wren, amount=-1)


def test_a_rehearsal_says_what_would_happen_and_keeps_none_of_it(game):
    game.enrol(game.wren)
    member = game.referee
    before = game.log()
    effects = rehearsal.preview_effects(member=member, act=lambda seat: advance_training(member=seat, days=30))
    assert "Wren will be skilled in Tracking." in effects.sentences
    assert (member.campaign.day, game.today, game.log()) == (0, 0, before)


def test_everyone_is_told_of_a_jump_and_of_its_undoing(game):
    assert seats_told_of(game, lambda: game.advance(1)) == ["Rhea", "Ann", "Ben"]
    assert seats_told_of(game, lambda: undoing.undo(member=game.referee)) == ["Rhea", "Ann", "Ben"]


def test_a_preview_leaves_the_true_party_in_the_cache(game, django_assert_num_queries):
    referee = game.referee
    rehearsal.preview_effects(member=referee, act=lambda stand_in: advance_training(member=stand_in, days=5))
    with django_assert_num_queries(0):
        assert roster_of(referee).day == 0
