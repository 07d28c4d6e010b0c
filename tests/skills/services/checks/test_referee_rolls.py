import pytest

from campaign.errors import Forbidden, Missing
from campaign.models import Member, Role
from skills.models import SavedRoll
from skills.rules import Outcome, Visibility
from skills.selectors.last_check import again_button
from skills.services.characters.deleting import delete_character
from skills.services.checks import corrections
from skills.services.checks.amendments import Amendment, amend
from skills.services.checks.referee_rolls import roll_saved
from skills.services.checks.repeats import Variation, repeat_last_check
from skills.services.setup import catalogue
from tests.factories import dice, refused

WARY = "Wary, and waits to see"
WILLING = "Willing to talk"


def roll(game, name, *faces, **terms):
    (entry,) = roll_saved(member=game.referee, saved=game.id_of(SavedRoll, name), thrower=dice(*faces), **terms)
    return entry.uid


def edit(game, name, **changes):
    catalogue.save(member=game.referee, model=SavedRoll, id=game.id_of(SavedRoll, name), changes=changes)


def again(game, *faces, **variation):
    (entry,) = repeat_last_check(member=game.referee, variation=Variation(**variation), thrower=dice(*faces))
    return game.result(entry.uid)


@pytest.fixture
def charming(game):
    """Odile and the hidden rival each have +1 for CHA."""
    for character in (game.odile, game.rival):
        game.edit(character, scores={"cha": 13})
    return game


def test_a_saved_roll_belongs_to_nobody_and_leaves_players_no_trace(game):
    log_before, revision_before = game.lines(game.ann), game.ann.revision
    line = game.line(roll(game, "Wandering monsters", 1))
    result = line.result
    assert (line.kind, line.character) == ("referee-roll", "")
    assert (result.name, result.skill, result.verdict, result.outcome) == ("Wandering monsters", "", "Yes", None)
    assert (result.faces, result.sides, result.total, result.marks) == ((1,), 6, 1, ("secret",))
    assert game.lines(kind="roll") == [line]
    assert (game.lines(game.ann), game.ann.revision) == (log_before, revision_before)


def test_the_chosen_character_adds_a_modifier_only_where_the_roll_names_an_ability(charming):
    reaction = charming.result(roll(charming, "Reaction", 4, 4, character=charming.odile))
    assert (reaction.total, reaction.verdict) == (9, WILLING) and "+1 for Odile’s CHA" in reaction.working
    assert charming.result(roll(charming, "Surprise", 3, character=charming.odile)).verdict == "No"


def test_only_this_campaign_s_referee_rolls_a_saved_roll(game):
    saved = game.id_of(SavedRoll, "Reaction")
    with refused(Forbidden):
        roll_saved(member=game.ann, saved=saved)
    with refused(Missing):
        roll_saved(member=game.stranger, saved=saved)
    with refused(Missing, field="character"):
        roll_saved(member=game.referee, saved=saved, character="nobody")


def test_a_hidden_character_s_modifier_stays_secret_even_when_the_roll_is_revealed_and_amended(charming):
    game = charming
    edit(game, "Reaction", visibility="public")
    made = roll(game, "Reaction", 4, 4, character=game.rival)
    assert game.log(game.ann, kind="roll") == []
    corrections.reveal(member=game.referee, roll=made)
    amend(member=game.referee, roll=made, amendment=Amendment(add=-1))
    assert game.log(game.ann, kind="roll") == [
        f"Reaction: {WARY}.",
        f"Revealed: Reaction: {WILLING}.",
        f"The roll “Reaction” is amended, and gives: {WARY}.",
    ]
    seen = game.result(made, game.ann)
    assert (seen.faces, seen.total, seen.working, seen.corrections) == ((), None, "", ())
    with refused():
        corrections.reveal(member=game.referee, roll=made)


def test_a_public_roll_leaves_the_players_log_while_its_character_is_hidden(charming):
    edit(charming, "Reaction", visibility="public")
    roll(charming, "Reaction", 4, 4, character=charming.odile)
    assert len(charming.log(charming.ann, kind="roll")) == 1
    charming.edit(charming.odile, hidden=True)
    assert charming.log(charming.ann, kind="roll") == []


def test_a_roll_amended_in_secret_reveals_only_its_last_result(game):
    made = roll(game, "Reaction", 4, 4)
    edit(game, "Reaction", results="2: Something else")
    amend(member=game.referee, roll=made, amendment=Amendment(modifier=1, reason="a bribe"))
    corrections.reveal(member=game.referee, roll=made)
    assert game.result(made, game.ann).verdict == WILLING
    assert WARY not in repr(game.lines(game.ann))


def test_nothing_but_its_modifier_can_be_corrected(game):
    made = roll(game, "Surprise", 3)
    with refused():
        amend(member=game.referee, roll=made, amendment=Amendment(chance="3-in-6"))
    with refused():
        corrections.overrule(member=game.referee, roll=made, outcome=Outcome.SUCCESS)
    with refused():
        corrections.reroll_tie(member=game.referee, roll=made)
    amend(member=game.referee, roll=made, amendment=Amendment(add=1))
    assert (game.result(made).verdict, game.result(made).outcome) == ("Yes", None)


def test_again_passes_over_a_void_roll_until_it_is_restored(game):
    roll(game, "Surprise", 3)
    made = roll(game, "Wandering monsters", 3)
    corrections.void(member=game.referee, roll=made)
    assert game.line(made).void and again_button(game.referee).words == "Surprise, secret · 2-in-6"
    corrections.restore(member=game.referee, roll=made)
    assert not game.line(made).void and again_button(game.referee).words == "Wandering monsters, secret · 1-in-6"


def test_again_keeps_the_terms_but_not_the_dice_or_the_note(charming):
    roll(charming, "Reaction", character=charming.odile, modifier=-2, faces=(1, 1), note="goblins")
    assert again_button(charming.referee).words == "Reaction, secret · 2d6, −2, Odile’s CHA"
    repeated = again(charming, 5, 5)
    assert (repeated.total, repeated.note, repeated.marks) == (9, "", ("secret",))
    assert again(charming, 5, 5, characters=[charming.wren]).total == 8


def test_again_is_never_more_open_than_was_asked(game):
    corrections.reveal(member=game.referee, roll=roll(game, "Surprise", 3))
    assert again(game, 1, visibility=Visibility.PUBLIC).visibility == "secret"
    edit(game, "Surprise", visibility="public")
    roll(game, "Surprise", 3)
    assert again(game, 1).visibility == "public"
    assert again(game, 1, visibility=Visibility.PRIVATE).visibility == "secret"


def test_a_referee_who_becomes_a_player_has_nothing_to_repeat(game):
    roll(game, "Surprise", 3)
    Member.objects.filter(pk=game.referee.pk).update(role=Role.PLAYER)
    assert again_button(game.referee) is None


def test_deleting_a_character_erases_the_rolls_that_took_their_modifier(charming):
    game = charming
    kept = roll(game, "Surprise", 3)
    amend(member=game.referee, roll=roll(game, "Reaction", 4, 4, character=game.odile), amendment=Amendment(add=1))
    assert "1 roll" in delete_character(member=game.referee, character=game.odile)
    assert [line.id for line in game.lines(kind="roll")] == [kept]
    assert again_button(game.referee).words.startswith("Surprise")

    corrections.reveal(member=game.referee, roll=roll(game, "Reaction", 4, 4, character=game.rival))
    with refused():
        delete_character(member=game.referee, character=game.rival)


def test_a_saved_roll_that_could_not_be_rolled_is_not_saved(game):
    with refused(field="results"):
        edit(game, "Reaction", roll="1-in-6")
