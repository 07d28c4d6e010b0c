"""Small factories and a fixed cast, for tests that call services and selectors with no HTTP in between."""

from contextlib import contextmanager
from dataclasses import dataclass

import pytest

from campaign.errors import Refusal
from campaign.ids import new_id
from campaign.models import Member, User
from skills.rules import Attempt, CharacterDraft, CheckRequest, Enrolment, Entrant, EventKind, TeacherChoice
from skills.selectors import log, prompts
from skills.selectors.parties import roster_of
from skills.services import advance_training, resolve_check
from skills.services.characters import editing, entering, gold, ranks
from skills.services.checks import calls
from skills.services.setup import starting
from skills.services.training import enrolling, training_requests, whereabouts
from tests.wording import note_refusal

HESK = TeacherChoice(name="Hesk", rank="master")
GUARD = Entrant(name="Guard")
HOUND = Entrant(name="Hound")


def make_user(name, creates_campaigns=True):
    return User.objects.create(username=new_id(), name=name, creates_campaigns=creates_campaigns)


def make_referee(name="Rhea", rules="middle-road"):
    """The referee of a new campaign."""
    return starting.start_campaign(user=make_user(name), name=f"{name}’s campaign", rules=rules)


def dice(*faces):
    """A thrower that shows these faces in turn, and fails if it is asked for more. Opponents throw first."""
    remaining = list(faces)
    return lambda sides: remaining.pop(0)


def check(*characters, skill="Tracking", chance="", against=(), faces=None, hazard=False, bonus=None, **options):
    attempts = tuple(Attempt(Entrant(each, skill, faces=faces), chance, hazard, bonus) for each in characters)
    return CheckRequest(attempts, tuple(against), **options)


def enrolment(character, skill="Tracking", teacher=HESK, **terms):
    """For someone unskilled, this costs 1,000 gp and takes 30 days."""
    return Enrolment(character, skill, teacher=teacher, **terms)


@contextmanager
def refused(kind=Refusal, *, field=None, naming=()):
    """The block must raise exactly this kind of refusal, in the words that `wording.txt` has for the test.

    `naming` holds the figures and names that the refusal must give, however it is worded.
    """
    with pytest.raises(kind) as caught:
        yield caught
    refusal = caught.value
    assert caught.type is kind, f"{caught.typename}: {refusal.message}"
    assert field in (None, refusal.field), f"{refusal.field}: {refusal.message}"
    assert all(each in refusal.message for each in naming), refusal.message
    note_refusal(caught.typename, refusal.field, refusal.message)


@dataclass(frozen=True)
class Game:
    """A campaign on day 0. Each character starts with 5,000 gp.

    Ann plays Wren, a thief, and Ben plays Odile, a cleric. Neither has any Tracking, so both roll a plain d6 for it.
    The rival, Vesper, is hidden, and has the highest rank in Tracking. The stranger referees another campaign.
    Each seat is read afresh whenever it is named, as it would be for a request.
    """

    seats: dict[str, int]
    wren: str
    odile: str
    rival: str

    @property
    def referee(self):
        return self._seat("referee")

    @property
    def ann(self):
        return self._seat("ann")

    @property
    def ben(self):
        return self._seat("ben")

    @property
    def stranger(self):
        return self._seat("stranger")

    def _seat(self, name):
        return Member.objects.select_related("campaign").get(pk=self.seats[name])

    # These set a scene, as the referee unless another seat is named.

    def add(self, name, **fields):
        return entering.enter_character(member=self.referee, draft=CharacterDraft(name, **fields))

    def edit(self, character, **changes):
        return editing.edit_character(member=self.referee, character=character, changes=changes)

    def set_rank(self, character, rank, skill="Tracking"):
        ranks.set_rank(member=self.referee, character=character, skill=skill, rank=rank)

    def pay(self, character, amount, **details):
        gold.record(member=self.referee, character=character, amount=amount, **details)

    def enrol(self, character, **terms):
        return enrolling.enrol(member=self.referee, enrolment=enrolment(character, **terms))

    def project(self, character, days=10, name="Research", **terms):
        return enrolling.enrol(member=self.referee, enrolment=Enrolment(character, project=name, days=days, **terms))

    def ask(self, **terms):
        """Ann asks for Wren to train."""
        return training_requests.ask(member=self.ann, enrolment=enrolment(self.wren, **terms)).uid

    def advance(self, days):
        return advance_training(member=self.referee, days=days)

    def record(self, status, *characters, **details):
        return whereabouts.record(member=self.referee, characters=characters, status=EventKind(status), **details)

    def roll(self, request, *faces, by=None):
        entries = resolve_check(member=by or self.referee, request=request, thrower=dice(*faces))
        return [entry.uid for entry in entries]

    def call(self, request, *opponents_faces):
        return calls.call_for_check(member=self.referee, request=request, thrower=dice(*opponents_faces))

    # These read the result, as the referee sees it unless another seat is named.

    @property
    def today(self):
        return self.referee.campaign.day

    def sheet(self, character, seen_by=None):
        return roster_of(seen_by or self.referee).sheet(character)

    def rank(self, character, skill="Tracking"):
        """The name of the rank, or None for someone without the skill."""
        lines = self.sheet(character).skills.values()
        return next((line.rank_name for line in lines if line.skill.name == skill), None)

    def gold(self, character):
        return self.sheet(character).gold

    def course(self, course, seen_by=None):
        return roster_of(seen_by or self.referee).course(course)

    def lines(self, seen_by=None, **filters):
        """Oldest first, with those that are void."""
        member = seen_by or self.referee
        return log.lines_of(member, log.matching(member, **filters).order_by("pk"))

    def log(self, seen_by=None, **filters):
        """The words of the lines that stand, oldest first."""
        return [line.text for line in self.lines(seen_by, **filters) if not line.void]

    def line(self, entry, seen_by=None):
        return next(line for line in self.lines(seen_by) if line.id == entry)

    def result(self, roll, seen_by=None):
        return self.line(roll, seen_by).result

    def entry_saying(self, words):
        """The id of the first entry whose line has these words."""
        return next(line.id for line in self.lines() if words in line.text)

    def id_of(self, model, name):
        """The id of a row in one of the campaign's lists."""
        return model.objects.get(campaign=self.referee.campaign, name=name).uid

    def waiting_calls(self):
        return [prompt.name for prompt in prompts.waiting_calls(self.referee)]

    def waiting_requests(self):
        return [prompt.id for prompt in prompts.waiting_requests(self.referee)]


def make_game(rules="middle-road", highest_rank="master"):
    referee = make_referee(rules=rules)
    ann = Member.objects.create(campaign=referee.campaign, name="Ann")
    ben = Member.objects.create(campaign=referee.campaign, name="Ben")
    drafts = [
        CharacterDraft("Wren", "Thief", level=4, scores={"dex": 16}, gold=5_000, player=ann.uid),
        CharacterDraft("Odile", "Cleric", level=3, gold=5_000, player=ben.uid),
        CharacterDraft("Vesper", "Fighter", level=6, gold=5_000, skills={"Tracking": highest_rank}, hidden=True),
    ]
    characters, _ = entering.enter_party(member=referee, drafts=drafts)
    seats = {"referee": referee.pk, "ann": ann.pk, "ben": ben.pk, "stranger": make_referee("Silas").pk}
    return Game(seats, *characters)
