"""Makes sure that the rules in a campaign file could be played."""

from dataclasses import asdict

from campaign import files
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.models.stored import REQUEST_JSON, STEPS_JSON
from skills.rules import (
    Gives,
    PlaceRule,
    RefereeRollRule,
    SavedCheckRule,
    System,
    by_name_key,
    levels_by_class,
    must_be_a_chain,
    must_be_a_place,
    read_own_chance,
    read_referee_roll,
    read_rules,
    read_table_row,
    tidied,
)
from skills.transfer.campaign_file import schema


def check_rules(file: schema.CampaignFile, rules_entries: set[str]) -> None:
    """`rules_entries` holds the id of each entry that tells of a change of rules."""
    for row in file.tables:
        _check_table_row(file.campaign.system, row)
    if len({(row.skill, name_key(row.who), row.by, row.gives) for row in file.tables}) < len(file.tables):
        raise Refusal("Two of its table rows give the same thing.")
    for skill in file.skills:
        file.campaign.system.must_be_a_fallback(skill.fallback)
    for who in file.characters:
        if levels_by_class(who.character_class, who.level, who.levels) != (who.level, who.levels):
            raise Refusal(f"{who.name}’s levels do not agree with their classes and their level.")
    for saved in file.saved_checks:
        tidied(SavedCheckRule, asdict(SavedCheckRule.of(saved.name, REQUEST_JSON.read(saved.request))))
    for row_on_sheet in file.sheet_chances:
        read_own_chance(row_on_sheet.chance, {})
    if len({(each.character, each.skill) for each in file.sheet_chances}) < len(file.sheet_chances):
        raise Refusal("A sheet has two chances in one skill.")
    unclaimed = set(rules_entries)
    for change in file.rules_changes:
        if change.entry not in unclaimed:
            raise Refusal(f"The change of rules {change.id} has no entry of its own.")
        unclaimed.remove(change.entry)
        read_rules(change.before)
        read_rules(change.after)


def check_rolls_and_places(file: schema.CampaignFile, damaged: str) -> None:
    """`damaged` begins each refusal."""
    with files.faults_in(damaged):
        saved = by_name_key(tidied(RefereeRollRule, row.model_dump(exclude={"id"})) for row in file.saved_rolls)
    for roll in saved.values():
        with files.faults_in(f"{damaged} in the saved roll {roll.name}"):
            read_referee_roll(roll)
            must_be_a_chain(roll.name, roll.then, saved)
    for place in file.places:
        with files.faults_in(f"{damaged} in the place {place.name}"):
            must_be_a_place(tidied(PlaceRule, place.model_dump(exclude={"id"})), file.campaign.system, saved)


def _check_table_row(system: System, row: schema.TableRow) -> None:
    """The row is put as a rules file would have it, and must read back as it is stored."""
    steps = STEPS_JSON.read(row.steps).steps
    names = dict[str | int, str](enumerate(system.rank_names)) if row.gives == Gives.RANK else {}
    written = {str(start): names.get(value, value) for start, value in steps}
    read = read_table_row(system, {"skill": row.skill, "by": row.by, "gives": row.gives.value, "steps": written})
    if read.steps != steps:
        raise Refusal(f"The steps of the table row {row.id} are out of order or of the wrong kind.")
