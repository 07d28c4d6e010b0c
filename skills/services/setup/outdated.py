"""Withdraws the calls and the requests to train that new rules leave with no answer."""

from campaign.errors import Refusal
from campaign.models import Entry
from skills.models import CalledCheck
from skills.rules import Roster, prepare_checks
from skills.selectors import prompts
from skills.selectors.loading import load_party
from skills.services.writing import pending
from skills.services.writing.changes import Change


def withdraw_the_outdated(change: Change, by: Entry) -> None:
    """The new rules have been stored already. Taking back the entry `by` makes these wait again."""
    roster = Roster(load_party(change.campaign), change.campaign.day)
    calls = prompts.called_checks(change.campaign).filter(waiting=True)
    requests = prompts.training_requests(change.campaign).filter(waiting=True, rank__gt=roster.rules.top_rank)
    unanswerable = [call for call in calls if not _can_be_answered(roster, call)]
    change.touched += pending.withdraw([*unanswerable, *requests], by)


def _can_be_answered(roster: Roster, call: CalledCheck) -> bool:
    """An opponent's throw stands, but a total cannot be compared with how far a roll is under its number."""
    try:
        (contests,) = prepare_checks(roster, call.asked)
    except Refusal:
        return False
    opponents = [each.check.opponent for each in contests if each.check.opponent and not each.check.opponent.alone]
    return all((opponent.goal is not None) == roster.rules.rolls_low for opponent in opponents)
