"""Changing the rules in mid-campaign, and taking such a change back.

Past rolls and begun courses hold their own numbers, so no change here can alter them.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import Any

from campaign.errors import Refusal
from campaign.models import Audience, Entry, Member
from campaign.wording import and_list, name_key
from skills.models import Kind, RulesChange
from skills.rules import (
    CampaignRules,
    Sheet,
    Source,
    System,
    book_named,
    carry_over,
    preset_named,
    read_rules,
    read_saved_chance,
    switched_to,
    with_book,
    with_playable_fallbacks,
    with_playable_places,
    without_missing_rolls,
    write_rules,
)
from skills.selectors.campaign_rules import rules_held_by
from skills.selectors.loading import load_party
from skills.services.setup.outdated import withdraw_the_outdated
from skills.services.setup.storing_rules import store_rules
from skills.services.writing.changes import Change, changing_campaign

MOST_STRANDED_NAMED = 8
# Ranks from any other source follow the rules that give them, and so cannot be stranded.
EARNED = (Source.OPENING, Source.REFEREE, Source.PICK, Source.TRAINING)


def change_rules(*, member: Member, edit: Callable[[CampaignRules], CampaignRules]) -> str:
    """`edit` is given the rules as they stand under the lock. Returns any news of ranks."""
    member.require_referee("change the rules")
    with changing_campaign(member) as change:
        edit_rules(change, edit)
    return " ".join(change.news)


def edit_rules(change: Change, edit: Callable[[CampaignRules], CampaignRules]) -> None:
    old = rules_held_by(change.campaign, change.party)
    _put_in_force(change, old, edit(old))
    new = rules_held_by(change.campaign, load_party(change.campaign))
    if new != old:
        withdraw_the_outdated(change, by=_record(change, old, new))


def upload_rules(*, member: Member, file: Any) -> str:
    """`file` is a rules file, parsed from its JSON."""
    return change_rules(member=member, edit=lambda current: read_rules(file, current))


def switch_preset(*, member: Member, preset: str) -> str:
    return change_rules(member=member, edit=lambda current: switched_to(current, preset_named(preset)))


def use_book(*, member: Member, book: str, thieves: bool = True) -> str:
    return change_rules(member=member, edit=lambda current: with_book(current, book_named(book), thieves=thieves))


def take_back(change: Change, voided: Collection[Entry], revived: Collection[str]) -> None:
    """Reverses the change of rules among the entries being voided, or makes again the one among the ids revived."""
    records = RulesChange.objects.filter(campaign=change.campaign)
    moves = [(record.after, record.before) for record in records.filter(entry__in=voided)]
    moves += [(record.before, record.after) for record in records.filter(entry__uid__in=revived)]
    for was, becomes in moves:
        current = rules_held_by(change.campaign, change.party)
        wanted = carry_over(current, was=read_rules(was), becomes=read_rules(becomes))
        wanted = replace(wanted, skills=with_playable_fallbacks(wanted.skills, wanted.system))
        _put_in_force(change, current, with_playable_places(without_missing_rolls(wanted)))
        withdraw_the_outdated(change, by=change.journal.entries[0])


def _put_in_force(change: Change, old: CampaignRules, wanted: CampaignRules) -> None:
    _saved_checks_must_be_playable(wanted, old)
    # Sound parts can make an unsound whole, as when a book passes the limit on rows, so it is judged as a file is.
    new = read_rules(write_rules(wanted))
    stranded = [words for sheet in change.roster.sheets.values() for words in _stranded(sheet, new.system)]
    if len(stranded) > MOST_STRANDED_NAMED:
        stranded = [*stranded[:MOST_STRANDED_NAMED], f"{len(stranded) - MOST_STRANDED_NAMED:,} more"]
    if stranded:
        ladder = f"These rules stop at the rank {new.system.ranks[-1].name}"
        raise Refusal(f"{ladder}, but {and_list(stranded)}. Lower those ranks first, or keep more ranks.", "ranks")
    store_rules(change.campaign, old, new)


def _stranded(sheet: Sheet, system: System) -> Iterator[str]:
    for id, line in sheet.skills.items():
        if any(each.source in EARNED and each.rank > system.top_rank for each in sheet.holdings.sources[id]):
            yield f"{sheet.name} is {line.rank_name} in {line.skill.name}"
    for course in sheet.training_ahead:
        if course.rank > system.top_rank:
            yield f"{sheet.name} is training to {course.aim}"


def _saved_checks_must_be_playable(new: CampaignRules, old: CampaignRules) -> None:
    for check in new.saved_checks:
        if new.system == old.system and check in old.saved_checks:
            continue
        try:
            read_saved_chance(new.system, check.chance, hazard=check.hazard)
        except Refusal as refusal:
            problem = f"The saved check {check.name} could not be rolled under these rules: {refusal.message}"
            raise Refusal(problem, "saved_checks") from None


def _record(change: Change, old: CampaignRules, new: CampaignRules) -> Entry:
    """Players are told only of the parts that they can see."""
    seen_by_players = _changed_parts(_as_listed(old), _as_listed(new))
    parts = seen_by_players or _changed_parts(old, new)
    says = f"The rules change: {and_list(parts)}."
    if old.system.title != new.system.title:
        says = f"The rules change from {old.system.title} to {new.system.title}."
    entry = change.journal.write(Kind.RULES, says, audience=Audience.TABLE if seen_by_players else Audience.REFEREES)
    RulesChange.objects.create(campaign=change.campaign, entry=entry, before=write_rules(old), after=write_rules(new))
    return entry


def _as_listed(rules: CampaignRules) -> CampaignRules:
    skills = tuple(skill for skill in rules.skills if skill.listed)
    listed = {name_key(skill.name) for skill in skills}
    return CampaignRules(
        rules.system.without_certain_faces_in(skill.name for skill in rules.skills if not skill.listed),
        tuple(row for row in rules.tables if name_key(row.skill) in listed),
        skills,
        experience_rate=rules.experience_rate,
        earned_by=rules.earned_by,
        level_training=rules.level_training,
    )


def _changed_parts(old: CampaignRules, new: CampaignRules) -> list[str]:
    def parts(rules: CampaignRules) -> dict[str, object]:
        system = rules.system
        return {
            "the roll": replace(system, ranks=(), points=(), notes=(), credit="", preset=""),
            "the ranks": system.ranks,
            "the points": system.points,
            "the notes": (system.notes, system.credit, system.preset),
            "the tables": rules.tables,
            "the skills": rules.skills,
            "the classes and backgrounds": (rules.classes, rules.backgrounds),
            "the saved checks": rules.saved_checks,
            "the referee’s rolls": rules.referee_rolls,
            "the places": rules.places,
            "the lights": rules.lights,
            "the experience for gold": (rules.experience_rate, rules.earned_by),
            "the training for a level": rules.level_training,
        }

    before = parts(old)
    return [name for name, value in parts(new).items() if value != before[name]]
