"""Fills a campaign to its limits. Rows are written in bulk, since thousands of requests would take too long."""

from random import Random
from typing import Any

from benchmarks.seed import CLASSES
from campaign import limits
from campaign.ids import new_id
from campaign.journal.writing import JournalWriter, locked_write
from campaign.models import Entry, Member
from skills import models
from skills.models import Kind
from skills.models.stored import STAGES_JSON, CourseStages
from skills.rules import ABILITIES, MOST_STEPS, MOST_TABLE_ROWS, UNRANKED, EventKind, Source, Stage

RANKS_EACH = 5


def add_characters(member: Member, count: int, *, full_notes: bool = False) -> list[models.Character]:
    """Their levels and scores differ, so that what is worked out for one sheet does not serve for the next."""
    dice = Random(0)
    with locked_write(member) as journal:
        return models.Character.objects.bulk_create(
            models.Character(
                campaign=journal.campaign,
                name=f"Hireling {number}",
                character_class=CLASSES[number % len(CLASSES)],
                level=dice.randint(1, MOST_STEPS),
                scores={ability: dice.randint(3, 18) for ability in ABILITIES},
                opening_gold=1_000,
                notes="n" * limits.NOTES if full_notes else "",
            )
            for number in range(count)
        )


def add_skills(member: Member, characters: list[models.Character], count: int) -> None:
    """Each character is a master of a few of the new skills, and so can teach them."""
    with locked_write(member) as journal:
        campaign = journal.campaign
        skills = models.Skill.objects.bulk_create(
            models.Skill(campaign=campaign, name=f"Craft {number}") for number in range(count)
        )
        models.SkillLevel.objects.bulk_create(
            models.SkillLevel(
                campaign=campaign,
                entry=entry,
                character=character,
                skill=skills[(RANKS_EACH * place + number) % count],
                rank=3,
                source=Source.OPENING,
            )
            for place, (character, entry) in enumerate(_with_entries(journal, Kind.RANK, characters))
            for number in range(RANKS_EACH)
        )


def add_gold_lines(member: Member, characters: list[models.Character], count: int) -> None:
    with locked_write(member) as journal:
        campaign = journal.campaign
        models.Event.objects.bulk_create(
            models.Event(
                campaign=campaign, entry=entry, character=character, kind=EventKind.GOLD, day=campaign.day, amount=1
            )
            for character, entry in _with_entries(journal, Kind.GOLD, _in_turn(characters, count))
        )


def add_bookings(member: Member, characters: list[models.Character], count: int) -> None:
    """Each is a project of one day, for when its character is free."""
    with locked_write(member) as journal:
        campaign = journal.campaign
        models.Course.objects.bulk_create(
            models.Course(
                campaign=campaign,
                entry=entry,
                character=character,
                day=campaign.day,
                project="Carousing",
                when_free=True,
                stages=STAGES_JSON.write(CourseStages((Stage(UNRANKED, 1),))),
                price=0,
            )
            for character, entry in _with_entries(journal, Kind.TRAINING, _in_turn(characters, count))
        )


def longest_tables() -> list[dict[str, Any]]:
    """As many rows and steps as a rules file can hold, each in a skill of its own and for everyone."""
    return [
        {
            "skill": f"Art {number}",
            "steps": {str(step): f"{(step + number) % 99 + 1}%" for step in range(1, MOST_STEPS + 1)},
        }
        for number in range(MOST_TABLE_ROWS)
    ]


def _in_turn(characters: list[models.Character], count: int) -> list[models.Character]:
    return [characters[number % len(characters)] for number in range(count)]


def _with_entries(
    journal: JournalWriter, kind: Kind, characters: list[models.Character]
) -> list[tuple[models.Character, Entry]]:
    entries = Entry.objects.bulk_create(
        journal.unsaved_entry(kind, f"{character.name} is busy.", subject=character.uid, batch=new_id())
        for character in characters
    )
    return list(zip(characters, entries, strict=True))
