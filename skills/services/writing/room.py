"""Holds a campaign to a size at which every request is quick, and keeps any one player from filling it."""

from datetime import timedelta

from django.utils import timezone

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Entry, Member
from skills.models import Kind
from skills.rules import Party

RATIONED = [kind for kind in Kind if kind.traits.rationed]


def must_fit(before: Party, after: Party) -> None:
    """Only growth is refused, so a campaign that was stored under higher limits can still be played."""
    sizes = (
        (len(before.characters), len(after.characters), limits.CHARACTERS, "characters"),
        (len(before.skills), len(after.skills), limits.SKILLS, "skills"),
        (len(before.courses), len(after.courses), limits.COURSES, "courses and projects"),
        (before.fact_count, after.fact_count, limits.FACTS, "payments, ranks, absences and courses on record"),
        (before.line_count, after.line_count, limits.SHEET_LINES, "ranks, chances and table rows over all its sheets"),
    )
    for was, now, most, what in sizes:
        if now > max(was, most):
            raise Refusal(f"A campaign can have {most:,} {what}.")


def must_have_room_for_a_skill(member: Member, skills: int, field: str) -> None:
    if skills >= limits.SKILLS:
        raise Refusal(f"A campaign can have {limits.SKILLS:,} skills.", field)
    if skills >= limits.PLAYER_SKILLS and not member.is_referee:
        raise Refusal(f"Past {limits.PLAYER_SKILLS:,} skills, only the referee can add one.", field)


def must_have_changes_left(member: Member) -> None:
    if member.is_referee:
        return
    a_day_ago = timezone.now() - timedelta(days=1)
    if Entry.objects.filter(actor=member, kind__in=RATIONED, written__gt=a_day_ago).count() >= limits.PLAYER_CHANGES:
        raise limits.TooMany(f"A player can make {limits.PLAYER_CHANGES:,} changes in 24 hours. Ask the referee.")
