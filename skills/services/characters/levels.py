"""Granting a level."""

from campaign.errors import Refusal
from campaign.models import Member
from campaign.wording import counted
from skills.models import Kind, LevelGrant
from skills.rules import LevelGain, class_to_raise, must_count_on, with_gains
from skills.selectors.parties import roster_of
from skills.services.writing.changes import changing_campaign


def grant_level(*, member: Member, character: str, calling: str = "", counted_on: int | None = None) -> str:
    """Earned or not. Returns what it changed. With `counted_on`, it is refused if someone has given a level since."""
    member.require_referee("grant a level")
    with changing_campaign(member) as change:
        sheet = change.roster.sheet(character)
        must_count_on(sheet, counted_on)
        if not sheet.in_play:
            raise Refusal(f"{sheet.name} is {sheet.status}. Bring them back into play first.")
        calling = class_to_raise(sheet.character, calling, change.party.calling_names)
        gains = [*change.party.level_gains(sheet.id, change.today), LevelGain(0, change.today, "", sheet.id, calling)]
        level = with_gains(change.party.characters[sheet.id], gains).level_text
        LevelGrant.objects.create(
            campaign=change.campaign,
            entry=change.write_about(sheet, Kind.LEVEL_GRANT, f"{sheet.name} reaches level {level}."),
            character_id=sheet.character.pk,
            day=change.today,
            calling=calling,
        )
    points = roster_of(member).sheet(character).points_left
    to_spend = (
        [f"{sheet.name} has {counted(points, 'point')} to spend."] if points and points != sheet.points_left else []
    )
    chances = [entry.says[0] for entry in change.journal.entries if entry.kind == Kind.CHANCES]
    return " ".join([*change.news, *to_spend, *chances])
