"""A campaign grows only so large, one player can fill only part of it, and what is stored always opens."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign import limits
from campaign.models import Entry
from skills.rules import CharacterDraft
from skills.selectors.parties import party_of
from skills.services import advance_training, undoing
from skills.services.characters import entering, gold, ranks
from skills.services.training import outlook
from tests.factories import refused


@pytest.mark.parametrize(
    ("limit", "grow"),
    [
        ("CHARACTERS", lambda game: game.add("Pell")),
        ("SKILLS", lambda game: game.set_rank(game.wren, "skilled", "Juggling")),
        ("COURSES", lambda game: game.project(game.wren)),
        ("FACTS", lambda game: game.pay(game.wren, 1)),
        (
            "SHEET_LINES",
            lambda game: game.edit(game.wren, chances={"Tracking": "50%"}),
        ),
    ],
)
def test_a_campaign_past_a_limit_can_be_played_but_cannot_grow(game, monkeypatch, limit, grow):
    monkeypatch.setattr(limits, limit, 0)
    entries = Entry.objects.count()
    with refused():
        grow(game)
    assert Entry.objects.count() == entries
    game.edit(game.wren, notes="Still here")
    assert party_of(game.referee.campaign).characters[game.wren].notes == "Still here"


def test_an_undo_brings_back_more_than_the_limit_allows(game, monkeypatch):
    advance_training(member=game.referee, days=1)
    game.pay(game.wren, 7)
    advance_training(member=game.referee, days=-1)
    monkeypatch.setattr(limits, "FACTS", 0)
    undoing.undo(member=game.referee)
    assert game.sheet(game.wren).gold == 5_007


def test_a_player_enters_only_so_many_characters_and_the_referee_can_give_them_more(game, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_CHARACTERS", 2)
    game.add("Double", hidden=True, player=game.ann.uid)
    entering.enter_character(member=game.ann, draft=CharacterDraft("Pell"))
    with refused(naming=["2 characters"]):
        entering.enter_character(member=game.ann, draft=CharacterDraft("Quill"))
    assert game.add("Quill", player=game.ann.uid)


def test_a_player_makes_only_so_many_changes_in_a_day(game, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_CHANGES", 1)
    gold.record(member=game.ann, character=game.wren, amount=1)
    with refused(limits.TooMany, naming=["24 hours"]):
        gold.record(member=game.ann, character=game.wren, amount=1)
    gold.record(member=game.ben, character=game.odile, amount=1)
    game.pay(game.wren, 1)
    Entry.objects.update(written=timezone.now() - timedelta(days=1))
    gold.record(member=game.ann, character=game.wren, amount=1)
    assert game.sheet(game.wren).gold == 5_003


def test_a_player_leaves_the_referee_room_for_skills(simple_game, monkeypatch):
    game = simple_game
    monkeypatch.setattr(limits, "PLAYER_SKILLS", 1)
    general = next(skill.name for skill in party_of(game.referee.campaign).skills.values() if skill.specialised)
    with refused(field="skill"):
        ranks.pick(member=game.ann, character=game.wren, skill=f"{general} (Fens)")
    ranks.pick(member=game.referee, character=game.wren, skill=f"{general} (Fens)")


def test_undoing_and_redoing_a_jump_takes_no_more_queries_for_more_projects(game):
    def queries_with(projects):
        for _ in range(projects):
            game.project(game.wren, days=1, when_free=True)
        advance_training(member=game.referee, days=projects)
        with CaptureQueriesContext(connection) as queries:
            undoing.undo(member=game.referee)
            undoing.redo(member=game.referee)
        return len(queries)

    assert queries_with(2) == queries_with(12)


def test_a_rewind_s_preview_lists_some_of_what_it_voids_and_counts_it_all(game, monkeypatch):
    monkeypatch.setattr(outlook, "MOST_VOIDED_LISTED", 1)
    advance_training(member=game.referee, days=1)
    game.pay(game.wren, 1)
    game.pay(game.wren, 2)
    preview = outlook.preview_advance(member=game.referee, days=-1)
    assert [line.text for line in preview.voided] == ["Wren gains 1 gp."]
    assert (preview.voided_count, preview.voided_in_short) == (2, "2 payments")
