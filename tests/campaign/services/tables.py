"""Small factories, and ways to read what a service left behind."""

from campaign.calendars.almanac import Almanac
from campaign.calendars.presets import THIRTY_DAY_MONTHS
from campaign.journal.sentences import read_sentence
from campaign.models import Campaign, Entry
from campaign.services import campaigns, invitations, seats
from tests.conftest import account


def new_campaign(user, name="The Marches"):
    campaign = Campaign(name=name)
    campaign.almanac = Almanac(THIRTY_DAY_MONTHS)
    return campaigns.create(user=user, campaign=campaign)


def secret_in(path):
    return path.rpartition("/")[2]


def invitation_at(path):
    return invitations.opened_by(secret_in(path))


def invite(referee, seat):
    return invitation_at(invitations.invite_to_seat(member=referee, seat=seat.uid))


def seat_with_password(referee, name, role):
    seat = seats.add(member=referee, name=name, role=role)
    invitations.accept(invitation=invite(referee, seat), user=account(name))
    return stored(seat)


def stored(row):
    """The row as the database has it, or None if it is gone."""
    return type(row).objects.filter(pk=row.pk).first()


def log(member):
    """The audience and the sentence of each entry, oldest first."""
    almanac = stored(member.campaign).almanac
    entries = Entry.objects.filter(campaign=member.campaign_id).order_by("pk")
    return [(entry.audience, read_sentence(entry.says, almanac.date, lambda _: False)) for entry in entries]
