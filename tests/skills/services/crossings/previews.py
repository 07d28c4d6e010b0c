"""Each takes a preview before an act, and gives a function that holds the act's result to what the preview said."""

from campaign.models import Entry
from skills.models import Kind
from skills.models.kinds import REWOUND
from skills.models.stored import ROLL_JSON
from skills.rules import quote_course
from skills.selectors.effects import effects_between
from skills.selectors.homecoming import settle
from skills.selectors.parties import roster_of
from skills.services import undoing
from skills.services.characters import homecoming
from skills.services.checks import resolving
from skills.services.training import advancing, courses, enrolling, whereabouts
from skills.services.training.outlook import preview_advance
from skills.services.writing.rehearsal import preview_effects


def odds(service, member, request, thrower):
    prepared = resolving.preview_check(member=member, request=request)

    def compare(entries):
        assert [ROLL_JSON.read(entry.data).check for entry in entries] == [
            each.check for row in prepared for each in row
        ]

    return compare


def quote(service, member, enrolment):
    quoted = quote_course(roster_of(member), enrolment)
    starts = {id: progress.start for id, progress in quoted.party.progress.items() if progress.start is not None}

    def compare(course):
        line = roster_of(member).course(course)
        assert quoted.obstacle is None
        assert (line.start, line.end, line.price) == (quoted.progress.start, quoted.end, quoted.course.price)
        moves = {move.was.course.id: move.start for move in quoted.moves}
        assert {id: roster_of(member).course(id).start for id in starts} == starts | moves

    return compare


def settlement(service, member, asked):
    planned = settle(member, roster_of(member), asked)

    def compare(_):
        for portion in planned.portions:
            sheet = roster_of(member).sheet(portion.sheet.id)
            assert (sheet.gold, sheet.xp) == (portion.after.gold, portion.after.xp)

    return compare


def outlook(service, member, days):
    foreseen = preview_advance(member=member, days=days)

    def compare(_):
        entries = Entry.objects.filter(campaign=member.campaign)
        move = entries.filter(kind=Kind.TIME).latest("pk")
        news = entries.filter(kind=Kind.GAIN, **({"batch": move.batch} if days > 0 else {"voided_by": move}))
        voided = entries.filter(kind__in=REWOUND, voided_by=move)
        assert foreseen.day == member.campaign.day
        assert [day for day, _ in foreseen.ranks] == sorted(entry.day for entry in news)
        assert {line.id for line in foreseen.voided} == {entry.uid for entry in voided}

    return compare


def effects(service, member, **arguments):
    before = roster_of(member)
    foreseen = preview_effects(member=member, act=lambda stand_in: service(member=stand_in, **arguments))

    def compare(_):
        happened = effects_between(before, roster_of(member), member.campaign.almanac)
        assert set(happened.sentences) <= set(foreseen.sentences)

    return compare


PREVIEWS = {
    resolving.resolve_check: odds,
    enrolling.enrol: quote,
    homecoming.come_home: settlement,
    advancing.advance_training: outlook,
    **dict.fromkeys((undoing.undo, undoing.redo, undoing.void, undoing.restore), effects),
    **dict.fromkeys((courses.pause, courses.abandon, whereabouts.record), effects),
}
