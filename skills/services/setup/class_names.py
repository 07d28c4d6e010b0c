"""Sheets and rules know a class or a race by its name. This keeps them together as names change, or are explained."""

from collections import Counter
from collections.abc import Mapping
from operator import itemgetter

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Member
from campaign.wording import name_key
from skills.models import Character, CharacterClass, Course, LevelGrant, TrainingRequest
from skills.rules import (
    MOST_OTHER_NAMES,
    CampaignRules,
    CharacterDraft,
    classes_in,
    joined_classes,
    levels_by_class,
    names_a_race,
    with_class_renamed,
    without_rows_for,
)
from skills.selectors.campaign_rules import rules_held_by
from skills.selectors.loading import load_party
from skills.services.setup.renaming import rewrite_rules_changes
from skills.services.setup.storing_rules import store_rules
from skills.services.writing.changes import Change, changing_campaign


def explain_name(*, member: Member, name: str, means: str = "", is_a_race: bool = False) -> str:
    """Says what a class or a race on the sheets stands for. With no `means`, it is one of its own."""
    member.require_referee("say what a class or a race is")
    name, means = limits.clean_name(name), limits.clean_line(means, "means")
    with changing_campaign(member) as change:
        says = _remember_meaning(change, name, means, is_a_race=is_a_race)
    return " ".join([says, *change.news])


def _remember_meaning(change: Change, name: str, means: str, *, is_a_race: bool = False) -> str:
    """Every sheet that has the name takes the one that it means, and so will any that is entered later."""
    names = change.party.calling_names
    character_class, race = ("", name) if is_a_race else (name, "")
    if not names.unknown(character_class, race):
        raise Refusal(f"The rules know “{name}” already. Look again.")
    if means and names.unknown(*(("", means) if is_a_race else (means, ""))):
        raise Refusal(f"No rule mentions “{means}” either.", "means")

    if not means:
        _row_for(change, name, is_a_race=is_a_race)
        says = f"{name} is now listed as a {'race' if is_a_race else 'class'} of its own."
    else:
        is_read_so_already = names.read(character_class, race) != (character_class, race)
        if not is_read_so_already and len(classes_in(means)) == 1:
            _add_other_name(_row_for(change, means, is_a_race=is_a_race), name)
        if is_a_race:
            _rename_race_on_sheets(change, name, means)
        else:
            _rename_class_on_sheets(change, name, means, race=names.read(name, "")[1])
        says = f"“{name}” now means {means}."
    change.journal.note_for_referees(says)
    return says


def with_classes_corrected(
    change: Change, drafts: list[CharacterDraft], classes: Mapping[str, str]
) -> list[CharacterDraft]:
    """`classes` are by the character's name.

    If an unknown class is corrected to a known one, that is remembered, and holds for all who had it.
    """
    names = change.party.calling_names
    corrected = [draft.with_class(classes.get(draft.name, draft.character_class), names) for draft in drafts]
    meanings: dict[str, tuple[str, set[str]]] = {}
    for was, now in zip(drafts, corrected, strict=True):
        for unknown in names.unknown(was.character_class, ""):
            old, new = classes_in(was.character_class), classes_in(now.character_class)
            means = new[old.index(unknown.name)] if len(old) == len(new) else ""
            if means and not names.unknown(means, ""):
                meanings.setdefault(name_key(unknown.name), (unknown.name, set()))[1].add(means)
    for name, (means, *others) in meanings.values():
        if not others:
            _remember_meaning(change, name, means)
    names = load_party(change.campaign).calling_names if meanings else names
    return [draft.with_calling_read(names) for draft in corrected]


def _row_for(change: Change, name: str, *, is_a_race: bool) -> CharacterClass:
    rows = list(CharacterClass.objects.filter(campaign=change.campaign).order_by("pk"))
    for row in rows:
        if name_key(name) in map(name_key, (row.name, *(row.also if is_a_race else ()))):
            return row
    if len(rows) >= limits.LIST_ROWS:
        raise Refusal(f"The list of classes has reached its limit of {limits.LIST_ROWS:,}.")
    return CharacterClass.objects.create(campaign=change.campaign, name=name, race=is_a_race)


def _add_other_name(row: CharacterClass, name: str) -> None:
    if len(row.also) >= MOST_OTHER_NAMES:
        raise Refusal(f"{row.name} has {MOST_OTHER_NAMES} other names, which is the limit. Remove one first.")
    row.also = [*row.also, name]
    row.save(update_fields=["also"])


def follow_class_rename(change: Change, old: str, row: CharacterClass) -> None:
    """A race of the same name keeps its name and its rows."""
    new = row.name
    if "/" in new and "/" not in old:
        raise Refusal("A slash joins two classes. Add that as a new class instead.", "name")
    is_a_race = not row.race and names_a_race(old, change.party.characters.values())
    if row.race:
        _rename_race_on_sheets(change, old, new)
    else:
        _rename_class_on_sheets(change, old, new)

    def renamed(rules: CampaignRules) -> CampaignRules:
        return with_class_renamed(rules, old, new, is_a_race=is_a_race)

    rules = rules_held_by(change.campaign, load_party(change.campaign))
    store_rules(change.campaign, rules, renamed(rules))
    rewrite_rules_changes(change.campaign, renamed)


def follow_class_removal(change: Change, row: CharacterClass) -> None:
    """Its tables, points and costs go with it, unless they serve a race of its name."""
    if not names_a_race(row.name, change.party.characters.values()):
        rules = rules_held_by(change.campaign, load_party(change.campaign))
        store_rules(change.campaign, rules, without_rows_for(rules, row.name))


def _rename_race_on_sheets(change: Change, old: str, new: str) -> None:
    bearers = [each.pk for each in change.party.characters.values() if name_key(each.race) == name_key(old)]
    Character.objects.filter(pk__in=bearers).update(race=new)


def _rename_class_on_sheets(change: Change, old: str, new: str, race: str = "") -> None:
    """`new` may be several classes. Anyone who has no race takes the `race` that the old name held."""
    new_classes = classes_in(new)

    def renamed(name: str) -> list[str]:
        return new_classes if name_key(name) == name_key(old) else [name]

    for was in change.party.characters.values():
        if name_key(old) not in was.class_keys:
            continue
        is_the_whole = name_key(was.character_class) == name_key(old)
        names = new_classes if is_the_whole else [each for name in was.classes for each in renamed(name)]
        classes = limits.clean_line(joined_classes(names), "name")
        # If they had a class of the new name already, the two become one, at the higher level.
        lowest_first = sorted(was.levels.items(), key=itemgetter(1))
        given = {} if is_the_whole else {each: level for name, level in lowest_first for each in renamed(name)}
        _, levels = levels_by_class(classes, was.level, given)
        Character.objects.filter(pk=was.pk).update(character_class=classes, race=was.race or race, levels=levels)
    _rename_class_in_levels(change, old, new_classes[0])


def _rename_class_in_levels(change: Change, old: str, new: str) -> None:
    for model in (LevelGrant, Course, TrainingRequest):
        rows = model.objects.filter(campaign=change.campaign)
        callings = rows.values_list("calling", flat=True).distinct()
        rows.filter(calling__in=[name for name in callings if name_key(name) == name_key(old)]).update(calling=new)
    for character in change.party.characters.values():
        counted = Counter(character.gains_counted)
        if name_key(old) in counted:
            moved = counted.pop(name_key(old))
            counted[name_key(new)] += moved
            Character.objects.filter(pk=character.pk).update(gains_counted=dict(counted))
