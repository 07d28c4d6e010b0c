"""What a change of rules would do, for the warning that comes before it."""

from collections.abc import Callable, Iterator

from campaign.models import Member
from campaign.wording import counted, name_key, signed, some_of
from skills.rules import (
    UNRANKED,
    CampaignRules,
    EarnedBy,
    Roster,
    System,
    fallback_odds_changed,
    from_hundredths,
    idle_additions,
    odds_changed,
)
from skills.selectors.campaign_rules import rules_in_force
from skills.selectors.effects import Effects
from skills.selectors.parties import roster_of
from skills.services.writing.rehearsal import preview_effects

NAMED_LISTS = {
    "skills": "skills",
    "classes": "classes",
    "backgrounds": "backgrounds",
    "saved_checks": "saved checks",
    "referee_rolls": "referee’s rolls",
    "places": "places",
    "lights": "lights",
}


def consequences(member: Member, act: Callable[[Member], object], *, counting_rows: bool = True) -> Effects:
    """Who would gain or lose what, whose odds would change, and what would join or leave the lists."""
    roster = roster_of(member)
    old = rules_in_force(member)
    new = old
    roster_after = roster

    def act_and_look(stand_in: Member) -> None:
        nonlocal new, roster_after
        act(stand_in)
        new = rules_in_force(stand_in)
        roster_after = roster_of(stand_in)

    on_sheets = preview_effects(member=member, act=act_and_look)
    return Effects(
        (
            *on_sheets.sentences,
            *_modifiers(roster, new.system),
            *_odds(old.system, roster_after),
            *_fallbacks(roster, roster_after),
            *_lists(old, new),
            *_changed_rows(old, new),
            *_experience(old, new),
            *(_table_rows(old, new) if counting_rows else ()),
            *_rows_with_no_effect(old, new),
        )
    )


def _modifiers(roster: Roster, new: System) -> Iterator[str]:
    for sheet in roster.playing:
        changes = [
            f"{score.ability.upper()} from {signed(score.modifier)} to {signed(new.modifier(score.value))}"
            for score in sheet.scores
            if score.modifier != new.modifier(score.value)
        ]
        if changes:
            yield f"{sheet.name}’s modifiers change: {', '.join(changes)}."


def _odds(old: System, roster: Roster) -> Iterator[str]:
    """For the ranks that someone holds on this roster, which has the new rules."""
    for rank, name in enumerate(roster.rules.rank_names):
        holders = [sheet.name for sheet in roster.playing if rank in (UNRANKED, *map(sheet.rank, sheet.skills))]
        changes = odds_changed(old, roster.rules, rank) if holders else []
        if changes:
            whose = "everyone" if rank == UNRANKED else some_of(holders)
            yield f"The odds at {name} change for {whose}: {', '.join(changes)}."


def _fallbacks(before: Roster, after: Roster) -> Iterator[str]:
    for (rank, old_odds, new_odds), skills in fallback_odds_changed(before, after).items():
        change = f"from {old_odds or 'no verdict'} to {new_odds or 'no verdict'}"
        yield f"With nothing typed, {after.rules.rank_name(rank)} rolls go {change} in {some_of(skills)}."


def _lists(old: CampaignRules, new: CampaignRules) -> Iterator[str]:
    for field, noun in NAMED_LISTS.items():
        before = {name_key(item.name): item.name for item in getattr(old, field)}
        after = {name_key(item.name): item.name for item in getattr(new, field)}
        if gained := [name for key, name in after.items() if key not in before]:
            yield f"The {noun} gain {some_of(gained)}."
        if lost := [name for key, name in before.items() if key not in after]:
            yield f"The {noun} lose {some_of(lost)}."


def _changed_rows(old: CampaignRules, new: CampaignRules) -> Iterator[str]:
    """In the lists whose effect shows on no sheet."""
    for field in ("referee_rolls", "places", "lights"):
        before = {name_key(item.name): item for item in getattr(old, field)}
        changed = [item.name for item in getattr(new, field) if before.get(name_key(item.name), item) != item]
        if changed:
            yield f"The {NAMED_LISTS[field]} change: {some_of(changed)}."


def _experience(old: CampaignRules, new: CampaignRules) -> Iterator[str]:
    if old.experience_rate != new.experience_rate:
        before, after = from_hundredths(old.experience_rate), from_hundredths(new.experience_rate)
        yield f"The experience for each gp goes from {before} to {after}."
    if new.experience_rate and old.earned_by != new.earned_by:
        yield f"Gold will earn experience when it is {'found' if new.earned_by == EarnedBy.TREASURE else 'spent'}."
    if old.level_training != new.level_training:
        yield "The training for a level changes." if new.level_training else "A level will take no training."
    thresholds = {name_key(each.name): each.xp for each in old.classes}
    if changed := [each.name for each in new.classes if thresholds.get(name_key(each.name), each.xp) != each.xp]:
        yield f"The experience for each level changes for {some_of(changed)}."


def _rows_with_no_effect(old: CampaignRules, new: CampaignRules) -> Iterator[str]:
    idle_before = set(idle_additions(old.tables))
    idle = {row.skill for row in idle_additions(new.tables) if row not in idle_before}
    if idle:
        yield (
            f"An addition in {some_of(sorted(idle))} can never apply, since no table gives a chance to add to. "
            "To add to the usual roll, have the table give help."
        )
    known = {"", *(name_key(skill.name) for skill in new.skills)}
    added = [row for row in new.system.certain if row not in old.system.certain]
    unknown = {row.skill for row in added if name_key(row.skill) not in known}
    if unknown:
        yield f"The list of skills lacks {some_of(sorted(unknown))}, for which a die has certain faces."


def _table_rows(old: CampaignRules, new: CampaignRules) -> Iterator[str]:
    if lost := set(old.tables) - set(new.tables):
        yield f"The tables lose {counted(len(lost), 'line')}."
    if gained := set(new.tables) - set(old.tables):
        yield f"The tables gain {counted(len(gained), 'line')}."
