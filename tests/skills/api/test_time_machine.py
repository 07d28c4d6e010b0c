"""Random campaigns, checked at every step against a simulation that lives through each day in turn."""

from copy import deepcopy
from dataclasses import dataclass, field

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from campaign.errors import Refusal
from skills.rules import Enrolment, EventKind, TeacherChoice
from skills.selectors.log import matching
from skills.selectors.parties import roster_of
from skills.services import undoing
from skills.services.training import advancing, courses, enrolling, whereabouts

MONTH, GOLD = 2, 30_000
DAYS, PRICES = {1: MONTH, 2: 3 * MONTH, 3: 6 * MONTH}, {1: 1_000, 2: 3_000, 3: 10_000}
OPENING_RANKS = (0, 0, 1, 3)
people, days_ago = st.integers(0, 3), st.sampled_from([0, 0, 1, 4])


@dataclass
class World:
    """Facts are (day, what, who, details), in order of writing."""

    today: int = 0
    facts: list = field(default_factory=list)

    def live(self):
        ranks, gold, studying, dead, away = list(OPENING_RANKS), [GOLD] * 4, {}, set(), {}
        for day in range(self.today + 1):
            for _, what, who, details in (fact for fact in self.facts if fact[0] == day):
                if what == "enrol":
                    gold[who] -= details["price"]
                    studying[who] = {**details, "done": 0, "stage": 0, "paused": False}
                elif what in ("pause", "resume") and studying.get(who, {}).get("id") == details:
                    studying[who]["paused"] = what == "pause"
                elif what == "away":
                    away[who] = max(away.get(who, 0), details)
                elif what in ("dead", "raised"):
                    dead = dead | {who} if what == "dead" else dead - {who}
            gone = dead | {who for who, until in away.items() if day < until}
            for who, course in list(studying.items()) if day < self.today else ():
                if course["paused"] or who in gone or (course["next"] < 3 and course["teacher"] in gone):
                    continue
                course["done"], course["stage"] = course["done"] + 1, course["stage"] + 1
                if course["stage"] == DAYS[course["next"]]:
                    ranks[who], course["stage"], course["next"] = course["next"], 0, course["next"] + 1
                    if ranks[who] == course["rank"]:
                        del studying[who]
        return [(ranks[who], gold[who], studying.get(who, {}).get("done")) for who in range(4)]


@pytest.mark.slow
def test_the_campaign_agrees_with_a_day_by_day_simulation(table):
    table.patch("", settings={"month_days": MONTH})
    names = ("unskilled", "skilled", "expert", "master")
    ids = [table.add(f"P{who}", gold=GOLD, skills={"Lore": names[rank]}) for who, rank in enumerate(OPENING_RANKS)]
    accepted = set()

    class Campaign(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint, self.member, self.world, self.past = transaction.savepoint(), table.member, World(), []

        def teardown(self):
            transaction.savepoint_rollback(self.savepoint)

        def attempt(self, what, service, **arguments):
            try:
                result = service(member=self.member, **arguments)
            except Refusal:
                return None
            accepted.add(what)
            self.past.append(deepcopy(self.world))
            return result or True

        def ago(self, days):
            return max(0, self.world.today - days)

        @rule(who=people, steps=st.integers(1, 2), teacher=st.none() | people)
        def enrol(self, who, steps, teacher):
            held = self.world.live()[who][0]
            rank, tutor = (
                min(held + steps, 3),
                TeacherChoice("", "Hesk", "master") if teacher is None else TeacherChoice(ids[teacher]),
            )
            what = "enrol" if teacher is None else "teach"
            if id := self.attempt(what, enrolling.enrol, enrolment=Enrolment(ids[who], "Lore", names[rank], tutor)):
                price = sum(PRICES[each] for each in range(held + 1, rank + 1))
                details = {"id": id, "next": held + 1, "rank": rank, "teacher": teacher, "price": price}
                self.world.facts.append((self.world.today, "enrol", who, details))

        @precondition(lambda self: any(fact[1] == "enrol" for fact in self.world.facts))
        @rule(choice=st.integers(0, 9), back=days_ago)
        def pause_or_resume(self, choice, back):
            enrolments = [fact for fact in self.world.facts if fact[1] == "enrol"]
            _, _, who, course = enrolments[choice % len(enrolments)]
            earlier = [fact for fact in self.world.facts if fact[3] == course["id"]]
            what = "resume" if earlier and earlier[-1][1] == "pause" else "pause"
            day = max([self.ago(back), *(fact[0] for fact in earlier)])
            if self.attempt(what, getattr(courses, what), course=course["id"], day=day):
                self.world.facts.append((day, what, who, course["id"]))

        @rule(
            who=people,
            what=st.sampled_from(["away", "dead", "raised", "raised"]),
            back=days_ago,
            days=st.integers(1, 6),
        )
        def come_and_go(self, who, what, back, days):
            day = self.ago(back)
            until = day + days if what == "away" else None
            if self.attempt(
                what, whereabouts.record, characters=[ids[who]], status=EventKind(what), day=day, until=until
            ):
                self.world.facts.append((day, what, who, until))

        @rule(days=st.sampled_from([1, 1, 2, 3, 7, 20, -1, -3, -8]))
        def move(self, days):
            if self.attempt("advance" if days > 0 else "rewind", advancing.advance_training, days=days):
                self.world.today += days
                self.world.facts = [fact for fact in self.world.facts if fact[0] <= self.world.today]

        @precondition(lambda self: self.past)
        @rule()
        def undo(self):
            undoing.undo(member=self.member)
            accepted.add("undo")
            self.world = self.past.pop()

        @invariant()
        def agrees(self):
            roster, expected = roster_of(self.member), self.world.live()
            lore, sheets = roster.skill_named("Lore").id, [roster.sheet(id) for id in ids]
            assert self.member.campaign.day == self.world.today
            assert [(each.rank(lore), each.gold, each.course and each.course.days_done) for each in sheets] == expected
            gains = matching(self.member).filter(kind="gain").count()
            assert gains == sum(each[0] for each in expected) - sum(OPENING_RANKS)

    run_state_machine_as_test(Campaign, settings=settings(max_examples=25, stateful_step_count=30))
    assert accepted >= {"enrol", "teach", "pause", "resume", "away", "dead", "raised", "advance", "rewind", "undo"}
