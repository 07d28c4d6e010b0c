"""What an act of the walk chooses from: the people, the names and the records of the campaign as it stands."""

from dataclasses import replace
from random import Random

from campaign.models import Entry
from skills.models import CalledCheck, Kind, KnownTeacher, TrainingRequest
from skills.rules import Attempt, CheckRequest, Edge, Enrolment, Entrant, TeacherChoice, Visibility
from skills.selectors.parties import roster_of

# Few names, so that acts meet. Hear Noise is marked blind, and Dowsing is on no list.
SKILLS = ("Tracking", "Tracking", "Hear Noise", "Dowsing")
TEACHERS = ("Hesk", "Maud")


class NothingToChooseError(Exception):
    """The act needs something that the campaign does not have yet."""


class Choices:
    """`names_a_known_character` turns true as soon as a choice falls on someone whom the players can see."""

    def __init__(self, game, seed):
        self.random = Random(seed)
        self.referee = game.referee
        self.game = game
        self.roster = roster_of(self.referee)
        self.today = self.roster.day
        self.names_a_known_character = False

    def one_of(self, options):
        options = list(options)
        if not options:
            raise NothingToChooseError
        return self.random.choice(options)

    def one_in(self, number):
        return self.random.randrange(number) == 0

    def thrower(self):
        return lambda sides: self.random.randint(1, min(sides, 3))

    def rows(self, model, **filters):
        return model.objects.filter(campaign=self.referee.campaign, **filters).order_by("pk")

    # People

    def player(self):
        return self.game.ann if self.one_in(2) else self.game.ben

    def anyone(self):
        return self.player() if self.one_in(3) else self.referee

    def character(self, seat=None):
        """A player chooses among their own."""
        own = [each for each in self.roster.characters.values() if seat is None or self._plays(seat, each)]
        character = self.one_of(own)
        self.names_a_known_character |= not character.hidden
        return character.id

    def characters(self, seat=None):
        return list(dict.fromkeys(self.character(seat) for _ in range(self.one_of((1, 1, 2, 3)))))

    @staticmethod
    def _plays(seat, character):
        return seat.is_referee or (character.player == seat.pk and not character.hidden)

    def teacher(self):
        if self.one_in(4):
            return TeacherChoice(character=self.character())
        return TeacherChoice(name=self.one_of(TEACHERS), rank=self.rank(lowest=2))

    # Values

    def skill(self):
        return self.one_of(SKILLS)

    def rank(self, lowest=0):
        names = self.roster.rules.rank_names
        return self.one_of(names[lowest:] or names)

    def edge(self):
        return self.one_of(Edge) if self.one_in(4) else None

    def past_day(self):
        return self.random.randint(0, self.today) if self.one_in(4) else None

    def any_day(self):
        return self.today + self.one_of((2, 9)) if self.one_in(3) else self.past_day()

    def check(self, seat):
        rolling = self.characters(seat)
        opponents = []
        if self.one_in(2):
            opponent = Entrant(self.character(), self.one_of(("Hide", ""))) if self.one_in(2) else Entrant(name="Guard")
            opponents.append(replace(opponent, edge=self.edge()))
        skill = self.skill()
        chance = "" if opponents else self.one_of(("4+", ""))
        return CheckRequest(
            attempts=tuple(Attempt(Entrant(each, skill, edge=self.edge()), chance) for each in rolling),
            opponents=tuple(opponents),
            visibility=self.one_of(Visibility) if self.one_in(3) else Visibility.PUBLIC,
            hide_target=seat.is_referee and self.one_in(6),
            note="on the roof",
        )

    def calling(self, character):
        return self.one_of(self.roster.sheets[character].character.classes or [""])

    def enrolment(self, seat):
        character = self.character(seat)
        when = {"day": self.any_day(), "when_free": self.one_in(2)} if seat.is_referee else {}
        if self.one_in(3):
            level = {"gives_level": True, "calling": self.calling(character)} if self.one_in(2) else {}
            return Enrolment(character, project="Feast", days=self.one_of((2, 12)), price=10, **when, **level)
        if seat.is_referee:
            when |= {"price": 100, "days": None if self.roster.rules.times_every_course else 5}
        return Enrolment(character, self.skill(), teacher=self.teacher(), **when)

    # Records

    def course(self):
        unfinished = [each for each in self.roster.party.progress.values() if not each.is_over_by(self.today)]
        return self.one_of(unfinished).course.id

    def entry(self, *kinds, **filters):
        """One of the latest few."""
        return self.one_of(self.rows(Entry, kind__in=kinds, **filters).reverse()[:4])

    def roll(self, **filters):
        return self.entry(Kind.ROLL, Kind.REFEREE_ROLL, **filters).uid

    def call(self):
        return self.one_of(self.rows(CalledCheck, waiting=True)).entry

    def request(self):
        return self.one_of(self.rows(TrainingRequest, waiting=True)).entry.uid

    def row(self, model):
        return self.one_of(self.rows(model)).uid

    def skill_row(self):
        return self.one_of(each for each in self.roster.skills.values() if each.name in (*SKILLS, "Lore")).id

    def teacher_row(self):
        return self.row(KnownTeacher)
