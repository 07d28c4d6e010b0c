import pytest

from campaign.errors import Forbidden
from campaign.models import Campaign
from skills.selectors.parties import roster_of
from skills.services.setup import starting
from tests.factories import make_referee, make_user, refused

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("rules", "has", "lacks"), [("middle-road", "Lore", "Arcana"), ("simple-2d6", "Arcana", "Lore")]
)
def test_a_campaign_starts_on_day_0_with_its_referee_and_the_skills_of_its_rules(rules, has, lacks):
    member = make_referee(rules=rules)
    assert (member.is_referee, member.campaign.day) == (True, 0)
    assert roster_of(member).skill_named(has).id
    assert not roster_of(member).skill_named(lacks).id


def test_a_campaign_starts_with_the_calendar_chosen():
    member = starting.start_campaign(user=make_user("Rhea"), name="Fens", rules="middle-road", calendar="gregorian")
    assert "January" in member.campaign.today.text


@pytest.mark.parametrize(
    "fields",
    [
        {"rules": "chess"},
        {"calendar": "lunar"},
        {"name": " "},
    ],
)
def test_a_campaign_needs_a_name_and_rules_and_a_calendar_that_exist(fields):
    with refused():
        starting.start_campaign(user=make_user("Rhea"), **{"name": "Fens", "rules": "middle-road", **fields})
    assert not Campaign.objects.exists()


def test_only_an_invited_referee_starts_a_campaign():
    with refused(Forbidden):
        starting.start_campaign(user=make_user("Ann", creates_campaigns=False), name="Fens", rules="middle-road")
