"""A table with no characters: the site's owner as referee, and Ann, who plays by a link."""

import pytest

from campaign.models import Role
from campaign.services import seats
from tests.campaign.services.tables import new_campaign, seat_with_password
from tests.conftest import account


@pytest.fixture
def site_owner(db):
    return account("Owner", is_owner=True, creates_campaigns=True)


@pytest.fixture
def referee(site_owner):
    return new_campaign(site_owner)


@pytest.fixture
def empty_seat(referee):
    return seats.add(member=referee, name="Cy")


@pytest.fixture
def ann_link(referee):
    seat = seats.add(member=referee, name="Ann")
    return seats.new_link(member=referee, seat=seat.uid).rpartition("/")[2]


@pytest.fixture
def ann(ann_link):
    return seats.opened_by(ann_link)


@pytest.fixture
def ben(referee):
    """A player who signs in with a password."""
    return seat_with_password(referee, "Ben", Role.PLAYER)


@pytest.fixture
def co_referee(referee):
    return seat_with_password(referee, "Dee", Role.REFEREE)
