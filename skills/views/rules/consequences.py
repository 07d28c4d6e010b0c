"""What a change of rules would do, for the warning that comes before it."""

from collections.abc import Callable, Iterator

from campaign.models import Member
from campaign.wording import and_list, counted, name_key, signed
from skills.rules import UNRANKED, CampaignRules, Roster, System, odds_changed
from skills.selectors.campaign_rules import rules_in_force
from skills.selectors.effects import Effects
from skills.selectors.parties import roster_of
from skills.services.writing.rehearsal import preview_effects

MOST_NAMED = 6
NAMED_LISTS = {"skills": "skills", "classes": "classes", "backgrounds": "backgrounds", "saved_checks": "saved checks"}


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
            *_lists(old, new),
            *(_table_rows(old, new) if counting_rows else ()),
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
            whose = "everyone" if rank == UNRANKED else _some_of(holders)
            yield f"The odds at {name} change for {whose}: {', '.join(changes)}."


def _lists(old: CampaignRules, new: CampaignRules) -> Iterator[str]:
    for field, noun in NAMED_LISTS.items():
        before = {name_key(item.name): item.name for item in getattr(old, field)}
        after = {name_key(item.name): item.name for item in getattr(new, field)}
        if gained := [name for key, name in after.items() if key not in before]:
            yield f"The {noun} gain {_some_of(gained)}."
        if lost := [name for key, name in before.items() if key not in after]:
            yield f"The {noun} lose {_some_of(lost)}."


def _table_rows(old: CampaignRules, new: CampaignRules) -> Iterator[str]:
    if lost := set(old.tables) - set(new.tables):
        yield f"The tables lose {counted(len(lost), 'line')}."
    if gained := set(new.tables) - set(old.tables):
        yield f"The tables gain {counted(len(gained), 'line')}."


def _some_of(names: list[str]) -> str:
    if len(names) <= MOST_NAMED:
        return and_list(names)
    named = names[: MOST_NAMED - 1]
    return and_list([*named, f"{len(names) - len(named):,} more"])
