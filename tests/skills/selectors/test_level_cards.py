"""A new level is one line, which opens to what it changed."""

import pytest

from skills.selectors.log import cards_of
from tests.house_rules import use_book


@pytest.fixture
def bx(simple_game):
    use_book(simple_game)
    return simple_game


def newest_card(game, member):
    return cards_of(game.lines(member)[::-1])[0]


def test_a_new_level_folds_the_chances_that_it_changes(bx):
    bx.edit(bx.wren, level=5)
    card = newest_card(bx, bx.ben)
    assert [line.kind for line in card.lines] == ["level", "chances"]
    assert card.summary == "Wren reaches level 5."
    assert "Move Silently from 35% to 40%" in card.details


def test_a_level_that_changes_nothing_else_has_nothing_to_open(game):
    game.edit(game.odile, level=2)
    card = newest_card(game, game.ann)
    assert (card.summary, [line.text for line in card.lines]) == ("", ["Odile drops to level 2."])


def test_a_hidden_character_s_level_is_the_referee_s_alone(bx):
    sable = bx.add("Sable", character_class="Thief", hidden=True)
    seen = bx.log(bx.ann)
    bx.edit(sable, level=2)
    assert newest_card(bx, bx.referee).summary == "Sable reaches level 2."
    assert bx.log(bx.ann) == seen


def test_chances_that_change_with_a_class_fold_by_themselves(bx):
    bx.edit(bx.odile, character_class="Thief")
    card = newest_card(bx, bx.ann)
    assert card.summary == "Odile’s chances change."
    assert "Move Silently 30% is new" in card.details


def test_a_chance_written_on_a_sheet_is_not_folded(game):
    game.edit(game.wren, chances={"Hide": "36%"})
    card = newest_card(game, game.ann)
    assert (card.summary, card.lines[0].text) == ("", "Wren’s own chance in Hide is 36%.")
