from datetime import timedelta

import pytest

from campaign.calendars.almanac import Almanac
from campaign.calendars.presets import GREGORIAN
from campaign.calendars.shape import Calendar
from campaign.errors import Clash, Forbidden
from campaign.models import Campaign
from campaign.services import campaigns
from tests.campaign.services.tables import log, new_campaign, stored
from tests.conftest import account
from tests.factories import refused

PLAIN_COUNT = Almanac(Calendar())
REFEREES_ONLY = {
    "delete": lambda member: campaigns.delete(member=member),
    "set the calendar": lambda member: campaigns.set_calendar(member=member, calendar=GREGORIAN, today=0),
    "edit the calendar": lambda member: edit(member, PLAIN_COUNT, replacing=fingerprint(member)),
    "set the pace": lambda member: campaigns.set_pace(member=member, days=1),
}


def fingerprint(member):
    return campaigns.calendar_fingerprint(stored(member.campaign).almanac)


def edit(member, almanac, replacing):
    return campaigns.edit_calendar(member=member, almanac=almanac, replacing=replacing, dated_on=0)


def move_to_day(member, day):
    Campaign.objects.filter(pk=member.campaign_id).update(day=day, stamp="moved")


def test_whoever_creates_a_campaign_is_its_referee(site_owner):
    member = new_campaign(site_owner, " The   Fens ")
    assert member.is_referee
    assert member.user == site_owner
    assert stored(member.campaign).name == "The Fens"


def test_an_account_that_was_not_invited_to_referee_cannot_create_a_campaign(db):
    with pytest.raises(Forbidden):
        new_campaign(account("Ann"))


def test_a_campaign_needs_a_name(site_owner):
    with refused(field="name"):
        new_campaign(site_owner, "")


@pytest.mark.parametrize("act", REFEREES_ONLY)
def test_a_player_cannot_change_the_campaign(ann, act):
    with refused(Forbidden):
        REFEREES_ONLY[act](ann)


def test_deleting_a_campaign_takes_the_accounts_of_its_links_and_no_others(referee, ann, ben):
    other = new_campaign(referee.user, "The Fens")
    campaigns.delete(member=referee)
    assert list(Campaign.objects.all()) == [other.campaign]
    assert stored(ann.user) is None
    assert stored(ben.user)


def test_a_new_calendar_relabels_today_and_does_not_move_it(referee):
    move_to_day(referee, 40)
    campaigns.set_calendar(member=referee, calendar=Calendar(), today=100)
    assert stored(referee.campaign).day == 40
    assert log(referee) == [("table", "The calendar changed, and this day became Day 100.")]


def test_an_edit_that_changes_nothing_is_not_logged(referee):
    assert edit(referee, referee.campaign.almanac, fingerprint(referee)) is False
    assert log(referee) == []


def test_an_edit_sent_twice_is_saved_once(referee):
    opened_with = fingerprint(referee)
    assert edit(referee, PLAIN_COUNT, opened_with) is True
    assert edit(referee, PLAIN_COUNT, opened_with) is True
    assert len(log(referee)) == 1


def test_an_edit_cannot_replace_a_calendar_that_its_referee_has_not_seen(referee):
    opened_with = fingerprint(referee)
    campaigns.set_calendar(member=referee, calendar=GREGORIAN, today=400)
    with refused(Clash):
        edit(referee, PLAIN_COUNT, opened_with)
    assert stored(referee.campaign).almanac.calendar == GREGORIAN


def test_an_edit_is_refused_if_the_date_moved_while_it_was_open(referee):
    move_to_day(referee, 1)
    with refused(Clash):
        edit(referee, PLAIN_COUNT, fingerprint(referee))


def test_a_pace_counts_the_days_due_from_today_and_moves_nothing(referee):
    move_to_day(referee, 40)
    campaigns.set_pace(member=referee, days=3, real_days=2)
    campaign = stored(referee.campaign)
    campaign.pace_from_time -= timedelta(days=4)
    assert campaign.days_behind == 6
    assert campaign.day == 40


def test_a_pace_of_no_days_cuts_the_tie_to_real_time(referee):
    campaigns.set_pace(member=referee, days=1)
    campaigns.set_pace(member=referee, days=0)
    assert stored(referee.campaign).pace_from_time is None
    assert log(referee)[-1] == ("referees", "The tie to real time is cut.")


@pytest.mark.parametrize(("days", "real_days"), [(-1, 1), (1_001, 1), (1, 0), (1, 1_001)])
def test_a_pace_out_of_range_is_refused(referee, days, real_days):
    with refused():
        campaigns.set_pace(member=referee, days=days, real_days=real_days)
