"""A random walk over the services, as a referee and two players, in which every kind of act can follow every other.

It is seeded, so it takes the same steps each time. `WALKS=500` takes that many walks, and new ones on each run.
"""

import inspect
import os
import pkgutil
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module

import pytest
from django.db import transaction
from django.test import TestCase
from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

import skills.services
from campaign.errors import Refusal
from campaign.services import campaigns
from skills.rules import Roster
from skills.selectors.loading import load_party
from skills.selectors.parties import roster_for
from skills.selectors.secrecy.party import as_players_know_it
from skills.services import undoing
from skills.services.training.outlook import preview_advance
from skills.services.writing.rehearsal import preview_effects
from skills.transfer.campaign_file.exporting import export
from skills.transfer.campaign_file.importing import PreparedImport
from tests.skills.services.crossings.acts import ACTS, NOT_ACTS
from tests.skills.services.crossings.choices import Choices, NothingToChooseError
from tests.skills.services.crossings.previews import PREVIEWS
from tests.skills.services.crossings.states import contents, every_row, state_of_play, what_players_get

USUAL_WALKS = 8
STEPS = 70
WEIGHTED_ACTS = [act for act in ACTS for _ in range(act.weight)]


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def committed(service, **arguments):
    """A test's transaction is never committed, so this runs what would follow a commit, such as filling the cache."""
    with TestCase.captureOnCommitCallbacks(execute=True):
        return service(**arguments)


class Walk(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.game = game
        self.steps = 0
        self.has_failed = False
        self.leaving = ExitStack()
        self.leaving.enter_context(rolled_back())

    @initialize(seed=st.integers(0, 999))
    def begin(self, seed):
        self.seed = seed

    @rule(turn=st.integers(0, 9_999))
    def step(self, turn):
        """Hypothesis likes to repeat a number, so the walk's seed and its length are mixed in to spread the acts."""
        self.steps += 1
        choose = Choices(self.game, f"{self.seed} {self.steps} {turn}")
        act, arguments = self.choose_an_act(choose)
        note(f"{act}: {arguments}")
        self.has_failed = True
        self.try_act(act, arguments, is_secret=act.is_secret(choose, arguments))
        self.has_failed = False

    @staticmethod
    def choose_an_act(choose):
        while True:
            act = choose.one_of(WEIGHTED_ACTS)
            choose.names_a_known_character = False
            with suppress(NothingToChooseError):
                return act, {"member": choose.referee, **act.arguments(choose)}

    def try_act(self, act, arguments, *, is_secret):
        rows_before = every_row()
        before = state_of_play(self.game)
        seen_before = what_players_get(self.game) if is_secret else None
        compare_with_preview = self.preview(act, arguments)
        try:
            result = committed(act.service, **arguments)
        except Refusal as refusal:
            note(f"    refused: {refusal}")
            assert every_row() == rows_before, "A refusal changed something."
            return
        if act.service in PREVIEWS:
            assert compare_with_preview, "The preview was refused, and the act was not."
            compare_with_preview(result)
        if is_secret:
            assert what_players_get(self.game) == seen_before, "A secret act changed what a player gets."
        self.cached_party_is_fresh()
        self.can_be_taken_back(act, before, last_entry_before=rows_before["Entry"][-1][0], seen_before=seen_before)

    @staticmethod
    def preview(act, arguments):
        with suppress(Refusal):
            return PREVIEWS[act.service](act.service, **arguments) if act.service in PREVIEWS else None

    def cached_party_is_fresh(self):
        campaign = self.game.referee.campaign
        whole = load_party(campaign)
        for party in (whole, as_players_know_it(whole, campaign.day)):
            assert contents(roster_for(campaign, party.has_secrets)) == contents(Roster(party, campaign.day))

    def can_be_taken_back(self, act, before, last_entry_before, seen_before):
        """Undo gives the state before, and redo the state after. An undo or a redo is taken back by the other."""
        referee = self.game.referee
        back, forward = (undoing.redo, undoing.undo) if act.service is undoing.undo else (undoing.undo, undoing.redo)
        after = state_of_play(self.game)
        is_undoable = any(entry.pk > last_entry_before for entry in undoing.last_change(member=referee))
        if not is_undoable and act.service not in (undoing.undo, undoing.redo):
            assert after["date"] == before["date"] and after["system"] == before["system"], "It cannot be undone."
            return
        with rolled_back():
            try:
                committed(back, member=referee)
            except Refusal:
                # What cannot be undone, such as a rename, may have come between a change and its undoing.
                assert not is_undoable
                return
            assert state_of_play(self.game) == before, f"{back.__name__} did not give the state before."
            committed(forward, member=referee)
            assert state_of_play(self.game) == after, f"{forward.__name__} did not give the state after."
            if seen_before:
                assert what_players_get(self.game) == seen_before, "Undoing a secret changed what a player gets."

    def teardown(self):
        with self.leaving:
            if not self.has_failed:
                self.export_imports_equal()

    def export_imports_equal(self):
        referee = self.game.referee
        file = export(member=referee)
        copy = PreparedImport(file).save(user=referee.user)
        assert export(member=copy) == file


@pytest.mark.slow
@pytest.mark.hypothesis
def test_every_kind_of_act_can_follow_every_other(game):
    walks = int(os.environ.get("WALKS", 0))
    # A failure prints the steps that led to it. Shrinking them would take many minutes.
    chosen = settings(
        max_examples=walks or USUAL_WALKS, stateful_step_count=STEPS, derandomize=not walks, phases=[Phase.generate]
    )
    run_state_machine_as_test(lambda: Walk(game), settings=chosen)


def services_that_take_a_seat():
    found = pkgutil.walk_packages(skills.services.__path__, "skills.services.")
    for module in (campaigns, *(import_module(each.name) for each in found)):
        for name, function in inspect.getmembers(module, inspect.isfunction):
            seat = inspect.signature(function).parameters.get("member")
            if seat and seat.kind == seat.KEYWORD_ONLY and not name.startswith("_"):
                yield function


def test_every_service_that_writes_is_among_the_acts():
    accounted_for = {*(act.service for act in ACTS), *NOT_ACTS, preview_advance, preview_effects}
    assert set(services_that_take_a_seat()) == accounted_for
