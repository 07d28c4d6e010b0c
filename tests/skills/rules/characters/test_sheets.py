"""What a sheet says on one day of a character's purse, whereabouts and course."""

import pytest

from campaign.errors import Missing
from skills.rules import Event, EventKind, Roster, Teacher
from tests.factories import refused
from tests.skills.rules.characters.parties import MASTER, character, course, party, ranks, sheet


def event(kind, day, who="Wren", **fields):
    return Event(order=2 + day, day=day, kind=kind, character=who, **fields)


def taught_by_odile(*events):
    lessons = course(teacher=Teacher("Odile", MASTER, "Odile"))
    return party(character(), character("Odile"), courses=[lessons], events=events)


@pytest.mark.parametrize(("opening", "gold"), [(1_200, 250), (None, None)])
def test_a_purse_is_its_opening_gold_and_every_payment_unless_it_is_kept_on_paper(opening, gold):
    payments = [event(EventKind.GOLD, 0, amount=-1_000), event(EventKind.GOLD, 1, amount=50)]
    assert sheet(character(opening_gold=opening), 1, events=payments).gold == gold


def test_a_fee_is_recorded_though_gold_is_kept_on_paper():
    fee = event(EventKind.GOLD, 0, amount=-1_000, course="course")
    assert party(character(), courses=[course()], events=[fee]).fees_paid("course") == {"Wren": 1_000}


@pytest.mark.parametrize(("day", "statuses"), [(29, ["training", "teaching"]), (30, ["free", "free"])])
def test_a_pupil_and_their_teacher_are_busy_until_the_course_ends(day, statuses):
    assert [each.status for each in Roster(taught_by_odile(), day).sheets.values()] == statuses


@pytest.mark.parametrize(("who", "status"), [("Wren", "away"), ("Odile", "paused")])
def test_a_journey_by_the_pupil_or_the_teacher_pauses_the_course_and_keeps_its_days(who, status):
    roster = Roster(taught_by_odile(event(EventKind.AWAY, 10, who, until=17)), 15)
    wren = roster.sheet("Wren")
    assert (wren.status, wren.course.days_done, wren.course.end) == (status, 10, 37)
    assert [ranks(roster.on(day).sheet("Wren")) for day in (36, 37)] == [{}, {"Tracking": "skilled"}]


def test_a_teacher_s_death_leaves_the_course_with_no_end():
    wren = Roster(taught_by_odile(event(EventKind.DEAD, 10, "Odile")), 500).sheet("Wren")
    assert (wren.status, wren.course.days_done, wren.course.end, ranks(wren)) == ("paused", 10, None, {})


def test_the_dead_and_the_retired_leave_play_and_those_who_are_away_do_not():
    fates = {"Wren": EventKind.AWAY, "Odile": EventKind.DEAD, "Pip": EventKind.RETIRED}
    everyone = party(*map(character, fates), events=[event(kind, 5, who) for who, kind in fates.items()])
    assert [each.name for each in Roster(everyone, 4).playing] == ["Wren", "Odile", "Pip"]
    assert [each.name for each in Roster(everyone, 5).playing] == ["Wren"]


def test_a_name_is_found_in_any_letter_case_and_means_the_one_still_in_play():
    namesakes = party(character("Wren"), character("WREN"), events=[event(EventKind.DEAD, 5)])
    assert Roster(namesakes, 5).named("wren", "teacher").id == "WREN"
    with refused(field="teacher"):
        Roster(namesakes, 4).named("wren", "teacher")


def test_someone_outside_the_party_has_no_sheet():
    with refused(Missing, field="character"):
        Roster(party(character()), 0).sheet("Odile")


def test_a_speciality_that_nobody_has_listed_takes_its_skill_s_ability():
    assert Roster(party(), 0).skill_named("Lore (dragons)").ability == "int"
