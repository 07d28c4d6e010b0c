"""Contests of own chances and edges, where they meet calls, secrets, Again, amendments, renames and exports."""

import json

import pytest

from campaign.models import Entry
from skills.models import Skill
from skills.models.stored import ROLL_JSON
from skills.rules import Attempt, CheckRequest, Edge, Entrant, Outcome, Visibility
from skills.selectors import prompts
from skills.services.checks import amendments, calls, corrections, repeats
from skills.services.checks.amendments import Amendment
from skills.services.setup import catalogue
from skills.transfer.campaign_file.exporting import export
from skills.transfer.campaign_file.importing import PreparedImport
from tests.factories import GUARD, check, dice, refused
from tests.house_rules import switch, use_book


@pytest.fixture
def pips(game):
    """Wren moves silently at 35%, and anyone listens at 1-in-6. No skill that is used here is blind but listening."""
    switch(game, "pips")
    use_book(game)
    edit_skill(game, "Move Silently", visibility="public")
    return game


def edit_skill(game, which, **changes):
    catalogue.save(member=game.referee, model=Skill, id=game.id_of(Skill, which), changes=changes)


def stored(roll):
    return ROLL_JSON.read(Entry.objects.get(uid=roll).data)


def answer(game, call, *faces):
    return [entry.uid for entry in calls.answer_call(member=game.referee, call=call.uid, thrower=dice(*faces))]


def amend(game, roll, *faces, **changes):
    amendments.amend(member=game.referee, roll=roll, amendment=Amendment(**changes), thrower=dice(*faces))


def sneaking(game, past=GUARD, **terms):
    return CheckRequest((Attempt(Entrant(game.wren, "Move Silently", **terms)),), (past,))


def test_only_the_acting_skill_makes_a_contest_blind(pips):
    (roll,) = pips.roll(sneaking(pips), 2, 90)
    assert (stored(roll).visibility, stored(roll).outcome) == (Visibility.PUBLIC, Outcome.SUCCESS)


@pytest.mark.parametrize("renamed", ["Hear Noise", "Move Silently"])
def test_a_call_is_still_resisted_after_either_skill_is_renamed(pips, renamed):
    (call,) = pips.call(sneaking(pips), 2)
    edit_skill(pips, renamed, name="Something Else")
    (roll,) = answer(pips, call, 90)
    assert stored(roll).outcome == Outcome.SUCCESS


def test_a_player_called_against_someone_hidden_sees_only_their_own_chance(pips):
    earlier = len(pips.log(pips.ann))
    (call,) = pips.call(sneaking(pips, past=Entrant(pips.rival)), 1)
    (prompt,) = prompts.waiting_calls(pips.ann)
    assert (prompt.reading, prompt.odds) == ("Roll d100, needing 35 or less, as a level 4 Thief.", "35% (7/20)")
    own_side, contest = answer(pips, call, 40)
    amend(pips, contest, modifier=10)
    assert stored(own_side).outcome == stored(contest).outcome == Outcome.SUCCESS
    assert not any("Vesper" in line or "Hear Noise" in line for line in pips.log(pips.ann)[earlier:])


def test_the_side_that_the_player_sees_cannot_be_given_another_chance(pips):
    (call,) = pips.call(sneaking(pips, past=Entrant(pips.rival)), 1)
    own_side, _ = answer(pips, call, 40)
    with refused(field="chance"):
        amend(pips, own_side, chance="50%")


def test_a_second_die_that_an_amendment_calls_for_is_thrown_once_for_everyone(pips):
    pips.edit(pips.wren, chances={"Lore": "50%"})
    pips.edit(pips.odile, chances={"Lore": "50%"})
    late = pips.add("Pell")
    *first_two, last = pips.call(check(pips.wren, pips.odile, late, skill="Lore", against=[GUARD]), 6)
    rolls = [answer(pips, call, 10)[0] for call in first_two]
    amend(pips, rolls[0], 4, opponent_modifier=5)
    rolls += answer(pips, last, 1)
    assert [stored(roll).their_faces for roll in rolls] == [(6, 4)] * 3


def test_a_tie_is_rolled_again_with_its_edge_and_its_name_in_a_renamed_skill(pips):
    attempt = Attempt(Entrant(pips.wren, "Open Doors", edge=Edge.ADVANTAGE))
    (tie,) = pips.roll(CheckRequest((attempt,), (GUARD,), name="Heave"), 6, 5, 5)
    edit_skill(pips, "Open Doors", name="Force")
    (entry,) = corrections.reroll_tie(member=pips.referee, roll=tie, thrower=dice(2, 6, 1))
    again = stored(entry.uid)
    assert (again.name, again.faces, again.check.opponent.skill) == ("Heave", (6, 1), "Force")
    assert again.outcome == Outcome.TIE


def test_again_keeps_an_edge_for_a_newcomer(game):
    game.roll(CheckRequest((Attempt(Entrant(game.wren, "Lore", edge=Edge.DISADVANTAGE)),)), 6, 6)
    variation = repeats.Variation(characters=[game.odile])
    (entry,) = repeats.repeat_last_check(member=game.referee, variation=variation, thrower=dice(6, 2))
    assert stored(entry.uid).total == 2


def test_again_does_not_pass_a_percentage_s_modifier_to_a_d6_in_a_contest(pips):
    pips.roll(sneaking(pips, modifier=-10), 2, 90)
    with refused(naming=["−10", "Odile"]):
        repeats.repeat_last_check(member=pips.referee, variation=repeats.Variation(characters=[pips.odile]))


@pytest.fixture
def exported(pips):
    """It has a contest of own chances with edges, and a call for another."""
    request = sneaking(pips, past=Entrant(name="Guard", edge=Edge.DISADVANTAGE), edge=Edge.ADVANTAGE)
    pips.roll(request, 1, 2, 90, 30)
    pips.call(request, 1, 2)
    return export(member=pips.referee)


def test_such_contests_come_through_an_export_whole(pips, exported):
    assert export(member=PreparedImport(exported).save(user=pips.referee.user)) == exported


def roll_in(file):
    return next(entry for entry in file["journal"] if entry["kind"] == "roll")["data"]


def thrown_in(file):
    return file["called_checks"][0]["request"]["opponents"][0]["thrown"]


DAMAGE = {
    "one throw of two": lambda file: roll_in(file).update(faces=[90]),
    "one own chance of two": lambda file: roll_in(file)["check"]["opponent"].pop("alone"),
    "no opponent": lambda file: roll_in(file)["check"].pop("opponent"),
    "a side that needs no roll": lambda file: thrown_in(file)["side"]["alone"]["chance"].update(automatic=True),
    "a fallback with no number": lambda file: file["skills"][0].update(fallback="2d6"),
    "a level in no class": lambda file: file["characters"][0].update(levels={"Bard": 2}),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_damage_to_them_is_refused_by_name(exported, fault):
    file = json.loads(exported)
    DAMAGE[fault](file)
    with refused(field="file"):
        PreparedImport(json.dumps(file).encode())


def test_a_hidden_member_s_own_chance_does_not_change_the_dice_of_the_others(simple_game):
    game = simple_game
    game.edit(game.rival, chances={"Knots": "50%"})
    (alone,) = game.roll(check(game.odile, skill="Knots", against=[GUARD]), 2, 2, 3, 3)
    in_company, _ = game.roll(check(game.odile, game.rival, skill="Knots", against=[GUARD]), 2, 2, 3, 3, 4, 4)
    assert game.result(in_company, game.ben) == game.result(alone, game.ben)
    (by_herself,) = game.roll(check(game.rival, skill="Knots", against=[GUARD]), 2, 2, 40)
    assert stored(by_herself).check.dice.sides == 100


def test_a_call_against_a_hidden_opponent_reads_as_any_hidden_target_does(game):
    game.call(check(game.wren, against=[Entrant(game.rival)]), 2)
    game.call(check(game.wren, hide_target=True, visibility=Visibility.PRIVATE))
    contest, plain = prompts.waiting_calls(game.ann)
    assert (contest.reading, contest.odds) == (plain.reading, plain.odds) == ("Roll d6, against a hidden target.", "")
