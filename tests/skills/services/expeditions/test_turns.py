"""Turns and timers. The dungeon checks for monsters on 1-in-6 every second turn, and then for surprise."""

import pytest

from campaign.errors import Clash, Forbidden, Missing
from campaign.models import Entry, Member
from skills.models import Place, SavedRoll
from skills.rules import MOST_STEPS_AT_ONCE, MOST_TIMERS, Step
from skills.selectors import log
from skills.selectors.expedition import expedition_of
from skills.selectors.last_check import again_button
from skills.selectors.recent import recent
from skills.selectors.steps import crossing_in_words, headline_of_steps, step_lines
from skills.services import undoing
from skills.services.checks import amendments, corrections, referee_rolls
from skills.services.expeditions import setting_out, stepping, timers
from skills.services.setup import catalogue, changing_rules, places
from tests.factories import check, dice, make_user, refused
from tests.skills.services.crossings.states import what_players_get

QUIET, COMES = 4, 1


@pytest.fixture
def delve(game):
    setting_out.choose_place(member=game.referee, place="dungeon")
    return game


def turns(game, steps=1, *faces, **options):
    thrower = dice(*faces) if faces else lambda sides: QUIET
    return stepping.advance(member=game.referee, steps=steps, thrower=thrower, **options)


def clock(seat):
    found = expedition_of(seat)
    return found.turn, {timer.name: timer.turns_left for timer in found.timers}


def start(game, name="Torch", length="6", **options):
    return timers.start_timer(member=game.referee, name=name, turns=length, **options)


def read(cards):
    return [step.text for card in cards if card.is_steps for step in step_lines(card)]


def test_monsters_are_checked_on_every_second_turn(delve):
    assert [len(turns(delve).rolls) for _ in range(4)] == [0, 1, 0, 1]
    assert delve.today == 0


def test_a_torch_lit_on_turn_2_has_one_left_on_turn_7_and_runs_out_on_turn_8(delve):
    turns(delve, 2)
    timers.light(member=delve.referee, name="torch")
    turns(delve, 5)
    assert clock(delve.ann) == (7, {"Torch": 1})
    assert expedition_of(delve.ann).timers[0].is_running_out
    advance = turns(delve, 10)
    assert (advance.steps, advance.news, clock(delve.ann)) == (1, "Stopped after 1 of 10 turns.", (8, {}))
    assert delve.log(delve.ann)[-1] == "Torch runs out."


def test_a_rest_is_due_after_five_turns_and_only_the_referee_is_told(delve):
    turns(delve, 4)
    assert not expedition_of(delve.referee).rest_due
    turns(delve)
    assert (expedition_of(delve.referee).rest_due, expedition_of(delve.ann).rest_due) == (True, False)
    turns(delve, rest=True)
    turns(delve, 4)
    assert not expedition_of(delve.referee).rest_due
    turns(delve)
    assert expedition_of(delve.referee).rest_due


def test_something_that_comes_stops_the_turns_and_is_the_headline_with_what_follows(delve):
    monsters = {"name": "Barrow", "roll": "d2", "results": "2d4 goblins (1d6 damage)\nA wight"}
    catalogue.save(member=delve.referee, model=SavedRoll, changes=monsters)
    changes = {"then": ["Barrow", "Surprise"]}
    places.save_roll(
        member=delve.referee, place=delve.id_of(Place, "Dungeon"), roll="Wandering monsters", changes=changes
    )
    assert turns(delve, 9, QUIET, COMES, 1, 2, 3, 5).steps == 4
    headline = headline_of_steps(step_lines(recent(delve.referee, 4).newest))
    assert (headline.subject, headline.verdict) == ("Turns 1 to 4", "Wandering monsters")
    assert headline.detail == "5 goblins (1d6 damage) (2d4). Surprise: no."


@pytest.mark.parametrize("faces", [(QUIET,), (COMES, 1)])
def test_players_get_the_same_whatever_the_secret_dice_do(delve, faces):
    start(delve, "Flood", "2", secret=True)
    turns(delve)
    turns(delve, 1, *faces)
    assert clock(delve.ann) == (2, {})
    assert delve.log(delve.ann, kind="time") == ["Turn 1 passes.", "Turn 2 passes."]
    assert delve.log(delve.ann, kind="roll") == delve.log(delve.ann, q="flood") == []
    shown = recent(delve.ann, 5)
    assert (shown.newest, read(shown.others.cards)) == (None, ["Turns 1 to 2"])


def test_a_place_and_a_secret_timer_change_nothing_for_players_even_when_undone(game):
    before = what_players_get(game)
    setting_out.choose_place(member=game.referee, place="Dungeon", guide=game.wren)
    flood = start(game, "Flood", secret=True)
    timers.lengthen_timer(member=game.referee, timer=flood, turns=-2)
    timers.put_out(member=game.referee, timer=flood)
    for _ in range(4):
        undoing.undo(member=game.referee)
    assert what_players_get(game) == before


def test_one_undo_takes_back_an_advance_with_its_rolls_and_redo_brings_them_back(delve):
    start(delve, length="4")
    (lock,) = delve.roll(check(delve.wren, skill="Pick Locks"), 1)
    rolls = [entry.uid for entry in turns(delve, 9).rolls]
    corrections.void(member=delve.referee, roll=rolls[0])
    undoing.undo(member=delve.referee)
    assert clock(delve.ann) == (0, {"Torch": 4})
    assert [delve.line(id).void for id in (lock, *rolls)] == [False, True, True]
    undoing.redo(member=delve.referee)
    assert clock(delve.ann) == (4, {})
    assert [delve.line(id).void for id in (lock, *rolls)] == [False, True, False]


def test_a_roll_of_an_advance_is_corrected_by_itself(delve):
    first, second = (entry.uid for entry in turns(delve, 4, 2, 2).rolls)
    amendments.amend(member=delve.referee, roll=first, amendment=amendments.Amendment(add=1))
    assert (delve.result(first).happens, delve.result(second).happens) == (True, False)


def test_moving_the_date_ends_the_timers_and_undoing_that_brings_them_back(delve):
    start(delve)
    turns(delve, 3)
    assert delve.advance(1) == "That is the end of Torch."
    assert clock(delve.referee) == (0, {})
    undoing.undo(member=delve.referee)
    assert clock(delve.referee) == (3, {"Torch": 3})


def test_the_log_gives_a_rolls_turn_and_folds_quiet_turns_however_many(delve):
    turns(delve, 2)
    (roll,) = delve.roll(check(delve.wren), 3)
    for _ in range(40):
        turns(delve)
    assert delve.result(roll, delve.ben).turn == 2
    assert read(log.page_to_read(delve.referee).cards) == ["Turns 3 to 42: all quiet", "Turns 1 to 2: all quiet"]
    assert read(log.page_to_read(delve.ben).cards) == ["Turns 3 to 42", "Turns 1 to 2"]


def test_a_filtered_log_never_calls_a_turn_quiet(delve):
    turns(delve, 2, COMES, 1)
    assert read(log.page_to_read(delve.referee, kind="time").cards) == ["Turns 1 to 2"]


def test_a_page_of_the_log_never_parts_an_advance_from_its_rolls(delve, monkeypatch):
    monkeypatch.setattr(log, "PAGE", 2)
    monkeypatch.setattr(log, "DEEPER", 1)
    turns(delve, 8, QUIET, QUIET, QUIET, COMES, 6)
    assert read(log.page_to_read(delve.referee).cards) == ["Turns 1 to 8: wandering monsters; no surprise"]


def test_two_referees_at_once_each_get_their_turn_and_both_are_told(delve):
    other = Member.objects.create(campaign=delve.referee.campaign, name="Silas", role="referee", user=make_user("S"))
    seen = stepping.Sighting(Step.TURN, 0)
    assert stepping.advance(member=other, seen=seen).news == ""
    assert turns(delve, seen=seen).news == "Silas took a turn just before you, so it is now turn 2."
    assert "Silas and Rhea" in crossing_in_words(recent(delve.referee, 4).newest)
    assert turns(delve, seen=seen).news == ""


def test_a_stale_tap_for_a_turn_does_not_travel_a_day(delve):
    setting_out.choose_place(member=delve.referee, place="Woods")
    with refused(Clash, naming=["Woods"]):
        turns(delve, seen=stepping.Sighting(Step.TURN, 0))


def test_the_party_stays_in_a_renamed_place_and_leaves_a_removed_one(delve):
    id = delve.id_of(Place, "Dungeon")
    catalogue.save(member=delve.referee, model=Place, id=id, changes={"name": "Barrow"})
    assert expedition_of(delve.referee).place.name == "Barrow"
    catalogue.remove(member=delve.referee, model=Place, id=id)
    assert expedition_of(delve.referee).place is None
    with refused(field="place"):
        turns(delve)


def test_a_failed_lock_reminds_only_the_referee_and_is_not_refused(game):
    changing_rules.use_book(member=game.referee, book="bx", thieves=False)
    (failed,) = game.roll(check(game.wren, skill="Pick Locks"), 1)
    assert (game.line(failed).retry, game.line(failed, game.ann).retry) == ("Not until the next level", "")
    assert again_button(game.referee).retry == "Not until the next level"
    (opened,) = game.roll(check(game.wren, skill="Pick Locks"), 8)
    assert (game.line(opened).retry, again_button(game.referee).retry) == ("", "")


def test_a_timer_of_dice_is_thrown_and_can_be_changed(delve):
    lantern = start(delve, "Lantern", "1d6+18", thrower=dice(3))
    timers.lengthen_timer(member=delve.referee, timer=lantern, turns=-20)
    assert clock(delve.ann) == (0, {"Lantern": 1})
    with refused(field="turns"):
        timers.lengthen_timer(member=delve.referee, timer=lantern, turns=-1)
    timers.put_out(member=delve.referee, timer=lantern)
    with refused(Missing):
        timers.put_out(member=delve.referee, timer=lantern)


@pytest.mark.parametrize("length", ["0", "10001", "1d4-1", "a while", "101d6", "d1"])
def test_a_timer_must_last_some_turns(delve, length):
    with refused(field="turns"):
        start(delve, length=length)


def test_the_limits_on_timers_and_steps_and_on_who_may_use_them(delve):
    for _ in range(MOST_TIMERS):
        start(delve)
    with refused(naming=[str(MOST_TIMERS)]):
        start(delve)
    with refused(field="steps"):
        turns(delve, MOST_STEPS_AT_ONCE + 1)
    with refused(Forbidden):
        stepping.advance(member=delve.ann)


def test_what_followed_a_check_stands_only_while_the_check_comes_up(delve):
    monsters, surprise = (entry.uid for entry in turns(delve, 2, COMES, 1).rolls)
    seat = {"member": delve.referee, "roll": monsters}
    corrected = [
        lambda: amendments.amend(**seat, amendment=amendments.Amendment(modifier=-1)),
        lambda: amendments.amend(**seat, amendment=amendments.Amendment(modifier=0)),
        lambda: corrections.void(**seat),
        lambda: corrections.restore(**seat),
    ]
    standing = []
    for correct in corrected:
        correct()
        standing.append(Entry.objects.get(uid=surprise).voided_by_id is None)
    assert standing == [False, True, False, True]


def test_the_saved_wandering_check_and_the_dungeons_are_one(delve):
    saved = delve.id_of(SavedRoll, "Wandering monsters")
    assert len(referee_rolls.roll_saved(member=delve.referee, saved=saved, thrower=dice(COMES, 1))) == 2
    catalogue.save(member=delve.referee, model=SavedRoll, id=saved, changes={"roll": "4-in-6"})
    assert turns(delve, 9).steps == 2
