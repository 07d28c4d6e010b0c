"""The party and its sheets, as one seat may see them."""

import sys
from dataclasses import replace
from functools import partial
from typing import cast

from django.db import transaction

from campaign.cache import cache
from campaign.errors import Forbidden
from campaign.models import Campaign, Member
from skills.rules import Party, Roster, Sheet
from skills.selectors.loading import load_party
from skills.selectors.secrecy.party import as_players_know_it

# Roughly what one fact, skill or line of a sheet takes in memory.
ROW_BYTES = 200
ROWS_IN_A_SHEET = 10


def party_of(campaign: Campaign) -> Party:
    """The whole party, secrets and all."""
    return roster_for(campaign, secrets=True).party


def roster_for(campaign: Campaign, secrets: bool) -> Roster:
    """A request holds on to its roster, and so loads it once even if the cache has no room for it."""

    def make() -> Roster:
        party = load_party(campaign) if secrets else as_players_know_it(party_of(campaign), campaign.day)
        return Roster(party, campaign.day)

    if not campaign.stamp:
        return make()
    key = _key(campaign, secrets)
    stamp, roster = campaign.in_hand.get(key, ("", None))
    if stamp != campaign.stamp:
        roster = cache.get(key, campaign.stamp, make, _weigh)
        campaign.in_hand[key] = (campaign.stamp, roster)
    return cast(Roster, roster)


def keep_roster(campaign: Campaign, roster: Roster) -> None:
    """Keeps a roster that is already worked out: for this request at once, and for others if the write commits."""
    key = _key(campaign, roster.secrets)
    campaign.in_hand[key] = (campaign.stamp, roster)
    transaction.on_commit(partial(cache.get, key, campaign.stamp, lambda: roster, _weigh))


def _key(campaign: Campaign, secrets: bool) -> tuple[str, str, bool]:
    return "roster", campaign.uid, secrets


def _weigh(roster: Roster) -> int:
    party = roster.party
    lists = len(party.skills) + len(party.backgrounds) + len(party.classes) + ROWS_IN_A_SHEET * len(party.tables)
    # The players' party shares most of its lists' rows with the referees'.
    lists = lists if roster.secrets else lists // 3
    sheets = ROWS_IN_A_SHEET * len(party.characters) + party.line_count
    notes = sum(sys.getsizeof(character.notes) for character in party.characters.values())
    return ROW_BYTES * (lists + party.fact_count + sheets) + notes


def roster_of(member: Member) -> Roster:
    """Today's sheets, as this seat may see them."""
    return roster_for(member.campaign, member.is_referee)


def plays(member: Member, sheet: Sheet) -> bool:
    """Whether this seat may act for the character."""
    return member.is_referee or sheet.character.player == member.pk


def must_play(member: Member, sheet: Sheet, to: str) -> None:
    if not plays(member, sheet):
        raise Forbidden(f"You can {to} only for your own characters.", "character")


def with_notes(member: Member, sheet: Sheet, as_of: Campaign | None = None) -> Sheet:
    """The players' roster holds nobody's notes. This puts them back on a sheet that the seat plays."""
    if member.is_referee or not plays(member, sheet):
        return sheet
    whole = party_of(as_of or member.campaign).characters.get(sheet.id, sheet.character)
    return replace(sheet, character=replace(sheet.character, notes=whole.notes))


def own_sheet(member: Member, character: str, to: str, as_of: Campaign | None = None) -> Sheet:
    """A write gives the campaign `as_of` its start, whose party is already loaded."""
    sheet = roster_for(as_of or member.campaign, member.is_referee).sheet(character)
    must_play(member, sheet, to)
    return with_notes(member, sheet, as_of)
