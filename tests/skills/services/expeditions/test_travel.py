"""Days of travel. In the woods each day throws for Lost (2-in-6), Forage (1-in-6), its food and Encounter (2-in-6)."""

import pytest

from campaign.models import Entry
from skills.models import Place, Post, SavedRoll, Skill
from skills.rules import Outcome, read_referee_roll
from skills.selectors.expedition import best_guide, expedition_of, route_of
from skills.selectors.recent import recent
from skills.selectors.steps import headline_of_steps, step_lines
from skills.services import notes, undoing
from skills.services.checks import amendments, corrections, referee_rolls, repeats
from skills.services.expeditions import setting_out, stepping
from skills.services.setup import catalogue, places, webhooks
from skills.transfer.campaign_file.exporting import export
from skills.transfer.campaign_file.importing import PreparedImport
from tests.factories import dice, refused

PLAIN_DAY = (6, 6, 1, 6)
LOST_DAY = (1, 6, 1, 6)
FED_DAY = (6, 1, 4, 6)
AMBUSH = (6, 6, 1, 1, 2)


@pytest.fixture
def trek(game):
    setting_out.choose_place(member=game.referee, place="Woods", guide=game.odile)
    return game


def travel(game, days, *faces):
    return stepping.advance(member=game.referee, steps=days, thrower=dice(*faces))


def told(game):
    return [step.text for step in step_lines(recent(game.referee, 4).newest)]


def test_each_day_is_one_line_and_getting_lost_stops_nothing_but_an_encounter_does(trek):
    assert travel(trek, 7, *FED_DAY, *LOST_DAY, *AMBUSH).steps == trek.today == 3
    assert told(trek) == [
        "Day 1, woods: not lost; food for 4; no encounter",
        "Day 2, woods: lost; forage fails; no encounter",
        "Day 3, woods: not lost; forage fails; encounter; surprise",
    ]


def test_being_lost_is_the_referees_headline_and_players_see_only_the_foraging(trek):
    travel(trek, 2, *LOST_DAY, *FED_DAY)
    headline = headline_of_steps(step_lines(recent(trek.referee, 4).newest))
    assert (headline.subject, headline.verdict) == ("Day 1, woods", "Lost")
    assert [line.result.saved_as for line in trek.lines(trek.ben, kind="roll")] == ["Forage", "Forage"]
    assert trek.log(trek.ben, q="woods") == []
    (newest,) = recent(trek.ben, 5).newest.lines
    assert newest.text.endswith("Food for 4 (1d6).")


def test_the_guides_rank_counts_from_the_day_on_which_it_arrives(trek):
    trek.enrol(trek.odile, skill="Woodcraft")
    trek.advance(29)
    travel(trek, 2, 2, 6, 1, 6, 2, 6, 1, 6)
    assert [line.split(": ")[1].split(";")[0] for line in told(trek)] == ["lost", "not lost"]
    assert trek.rank(trek.odile, "Woodcraft") == "skilled"


def test_a_notes_day_stops_the_journey(trek):
    notes.write_note(member=trek.referee, text="The baron’s men", secret=True, day=2)
    advance = travel(trek, 5, *PLAIN_DAY, *PLAIN_DAY)
    assert advance.steps == 2 and "The baron’s men" in advance.news


def test_every_counts_the_days_since_the_place_was_chosen_whoever_guides(trek):
    woods = trek.id_of(Place, "Woods")
    places.save_roll(member=trek.referee, place=woods, changes={"name": "Storm", "chance": "6-in-6", "every": 2})
    travel(trek, 1, *PLAIN_DAY)
    trek.advance(5)
    setting_out.choose_place(member=trek.referee, place="Woods", guide=trek.wren)
    assert travel(trek, 3, *PLAIN_DAY, 1).steps == 1


def test_a_rewind_takes_back_the_days_after_it_and_undo_restores_them(trek):
    travel(trek, 3, *PLAIN_DAY * 3)
    setting_out.choose_place(member=trek.referee, place="Dungeon")
    trek.advance(-2)
    found = expedition_of(trek.referee)
    assert (found.place.name, found.travelled) == ("Woods", 1)
    undoing.undo(member=trek.referee)
    assert expedition_of(trek.referee).place.name == "Dungeon"


def test_a_rewind_voids_the_rolls_of_the_days_that_it_takes_back(trek):
    rolls = Entry.objects.filter(pk__in=[entry.pk for entry in travel(trek, 3, *PLAIN_DAY * 3).rolls])
    trek.advance(-2)
    assert rolls.filter(voided_by=None).count() == 3
    undoing.undo(member=trek.referee)
    assert rolls.filter(voided_by=None).count() == 9


def test_a_guide_who_is_away_guides_nobody(trek):
    trek.record("away", trek.odile)
    assert expedition_of(trek.referee).guide == ""
    assert {trek.result(entry.uid).name for entry in travel(trek, 1, *PLAIN_DAY).rolls} == {"The party", "Encounter"}


def test_a_dead_guide_leaves_it_to_anyone_whose_roll_can_be_corrected_and_exported(trek):
    trek.record("dead", trek.odile)
    lost = travel(trek, 1, *LOST_DAY).rolls[0].uid
    assert (trek.result(lost).name, trek.result(lost).outcome) == ("The party", Outcome.FAILURE)
    amendments.amend(member=trek.referee, roll=lost, amendment=amendments.Amendment(chance="0-in-6"))
    assert told(trek) == ["Day 1, woods: not lost; forage fails; no encounter"]
    corrections.overrule(member=trek.referee, roll=lost, outcome=Outcome.FAILURE)
    file = export(member=trek.referee)
    copy = PreparedImport(file).save(user=trek.referee.user)
    assert export(member=copy) == file and expedition_of(copy).travelled == 1


def test_a_hidden_guides_rolls_are_all_secret(trek):
    setting_out.choose_place(member=trek.referee, place="Woods", guide=trek.rival)
    travel(trek, 1, *FED_DAY)
    assert trek.log(trek.ann, kind="roll") == []


def test_the_best_guide_is_among_those_present(game):
    for character, rank in ((game.rival, "master"), (game.wren, "expert"), (game.odile, "skilled")):
        game.set_rank(character, rank, "Woodcraft")
    game.record("away", game.wren)
    assert best_guide(game.referee).name == "Odile"


def test_discord_gets_the_foraging_and_its_undoing_and_no_secret(trek):
    webhooks.connect(member=trek.referee, url="https://discord.com/api/webhooks/1/secret")
    travel(trek, 1, 1, 1, 4, 1, 1)
    undoing.undo(member=trek.referee)
    posted = " ".join(Post.objects.values_list("text", flat=True))
    assert "Food for 4" in posted and "Taken back" in posted
    assert not any(word in posted.lower() for word in ("lost", "woods", "encounter", "surprise"))


def test_a_rest_is_no_day_of_travel(trek):
    with refused(field="rest"):
        stepping.advance(member=trek.referee, rest=True)


def edit(game, model, name, **changes):
    catalogue.save(member=game.referee, model=model, id=game.id_of(model, name), changes=changes)


def test_places_follow_a_renamed_skill_and_a_renamed_or_removed_roll(trek):
    def woods():
        return route_of(trek.referee.campaign).place.rolls

    catalogue.save(member=trek.referee, model=Skill, id=trek.id_of(Skill, "Woodcraft"), changes={"name": "Bushcraft"})
    catalogue.save(
        member=trek.referee, model=SavedRoll, id=trek.id_of(SavedRoll, "Surprise"), changes={"name": "Ambush"}
    )
    assert (woods()[0].skill, woods()[2].then) == ("Bushcraft", ("Ambush",))
    catalogue.remove(member=trek.referee, model=SavedRoll, id=trek.id_of(SavedRoll, "Ambush"))
    assert woods()[2].then == ()


def test_a_saved_rolls_chain_is_rolled_and_repeated_through_a_rename(game):
    edit(game, SavedRoll, "Wandering monsters", then=["Surprise"])
    saved = game.id_of(SavedRoll, "Wandering monsters")
    assert len(referee_rolls.roll_saved(member=game.referee, saved=saved, thrower=dice(4))) == 1
    catalogue.save(
        member=game.referee, model=SavedRoll, id=game.id_of(SavedRoll, "Surprise"), changes={"name": "Ambush"}
    )
    again = repeats.repeat_last_check(member=game.referee, variation=repeats.Variation(), thrower=dice(1, 2))
    assert [game.result(entry.uid).name for entry in again] == ["Wandering monsters", "Ambush"]


def test_a_public_roll_that_follows_a_secret_one_is_secret(trek):
    edit(trek, SavedRoll, "Surprise", visibility="public")
    travel(trek, 1, *AMBUSH)
    assert trek.log(trek.ann, q="surprise") == []


def test_dice_in_a_result_are_thrown_once_even_when_it_is_amended(game):
    row = catalogue.save(
        member=game.referee, model=SavedRoll, changes={"name": "Beasts", "roll": "d2", "results": "1d6 rats\n1d4 bats"}
    )
    assert len(read_referee_roll(row.rule).results) == 2
    (entry,) = referee_rolls.roll_saved(member=game.referee, saved=row.uid, thrower=dice(1, 5))
    for add, faces, words in ((1, [3], "3 bats (1d4)"), (-1, [], "5 rats (1d6)")):
        amendments.amend(
            member=game.referee, roll=entry.uid, amendment=amendments.Amendment(add=add), thrower=dice(*faces)
        )
        assert game.result(entry.uid).verdict == words


def test_a_chain_that_loops_names_nothing_or_is_too_long_is_refused(game):
    edit(game, SavedRoll, "Surprise", then=["Morale"])
    with refused(field="then", naming=["Morale", "Surprise"]):
        edit(game, SavedRoll, "Morale", then=["Surprise"])
    with refused(field="then", naming=["Dragons"]):
        edit(game, SavedRoll, "Morale", then=["Dragons"])
    with refused(naming=["6"]):
        edit(game, SavedRoll, "Morale", then=["Reaction"] * 5)
