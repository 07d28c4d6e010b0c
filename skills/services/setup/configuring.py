"""Changing a campaign’s name, the named settings of its preset, and its terms for experience."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from campaign import limits
from campaign.models import Member
from skills.rules import EarnedBy, LevelTraining, tidied, to_hundredths, with_settings
from skills.services.setup.changing_rules import edit_rules
from skills.services.writing.changes import changing_campaign


def configure_campaign(*, member: Member, name: str | None = None, settings: Mapping[str, int] | None = None) -> None:
    """Past rolls and courses already begun keep the numbers they were made with."""
    member.require_referee("change the campaign’s settings")
    with changing_campaign(member) as change:
        if name is not None and limits.clean_name(name) != change.campaign.name:
            change.campaign.name = limits.clean_name(name)
            change.journal.announce(f"The campaign is now called {change.campaign.name}.")
        if settings:
            edit_rules(change, lambda rules: with_settings(rules, settings))


def set_experience(*, member: Member, changes: Mapping[str, Any]) -> None:
    """Changes only what is named: the `rate` of experience for each gp, what it is `earned_by`, or `level_training`.

    A rate applies to all gold that no award has covered. The training is the fields of a `LevelTraining`, or None.
    """
    member.require_referee("set the terms of experience")
    wanted: dict[str, Any] = {}
    if "rate" in changes:
        wanted["experience_rate"] = to_hundredths(Decimal(changes["rate"]), "rate", limits.EXPERIENCE_RATE)
    if "earned_by" in changes:
        wanted["earned_by"] = EarnedBy(changes["earned_by"])
    if "level_training" in changes:
        training = changes["level_training"]
        wanted["level_training"] = tidied(LevelTraining, training) if training else None
    with changing_campaign(member) as change:
        edit_rules(change, lambda rules: replace(rules, **wanted))
