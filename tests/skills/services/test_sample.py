import pytest

from campaign.errors import Forbidden
from campaign.models import Campaign, Entry, User
from campaign.services import accounts, seats
from skills.models import Kind
from skills.selectors import prompts
from skills.selectors.parties import roster_of
from skills.services import sample
from skills.services.setup import starting
from tests.factories import make_user, refused

pytestmark = pytest.mark.django_db


def test_the_sample_is_in_mid_play_and_makes_no_accounts():
    made = sample.create(user=make_user("Rhea"))
    sheets = roster_of(made.referee).sheets.values()
    assert {"away", "training", "teaching", "free"} <= {sheet.status for sheet in sheets}
    assert [sheet.name for sheet in sheets if sheet.character.hidden] == ["The Grey Heron"]
    assert len(prompts.waiting_requests(made.referee)) == 1
    assert {sheet.character.group for sheet in sheets} == {"Delvers", "Hirelings", ""}
    assert [booking.title for sheet in sheets for booking in sheet.bookings] == ["Mending nets"]
    assert all(sheet.chances for sheet in sheets)
    assert Entry.objects.filter(kind=Kind.REFEREE_ROLL).count() == 1
    assert [seat.user for seat, _ in made.players] == [None] * 4


def test_only_an_invited_referee_makes_a_sample():
    with refused(Forbidden):
        sample.create(user=make_user("Ann", creates_campaigns=False))


def test_a_demonstration_has_keys_for_every_seat_and_its_removal_spares_what_is_real():
    made, keys = sample.demonstrate()
    assert len(set(keys)) == 5
    make_user("Rhea")
    starting.start_campaign(user=made.referee.user, name="The Fens", rules="middle-road")

    assert sample.remove() == 1
    assert [campaign.name for campaign in Campaign.objects.all()] == ["The Fens"]
    assert {user.name for user in User.objects.all()} == {"Referee", "Rhea"}


@pytest.mark.parametrize("how", ["renamed", "a player is seated", "its referee sets a password"])
def test_a_demonstration_that_someone_has_made_their_own_is_not_removed(how):
    referee = sample.demonstrate()[0].referee
    match how:
        case "renamed":
            Campaign.objects.update(name="Thursday nights")
        case "a player is seated":
            seats.new_link(member=referee, seat=seats.add(member=referee, name="Ann").uid)
        case "its referee sets a password":
            accounts.set_password(user=referee.user, name="Rhea", password="a long walk north")
    people = User.objects.count()
    assert (sample.remove(), sample.demonstrations(), User.objects.count()) == (0, [referee.campaign], people)


def test_a_referee_s_own_sample_is_not_removed_though_a_released_version_marked_it():
    sample.create(user=make_user("Rhea"))
    Campaign.objects.update(is_sample=True)
    assert (sample.remove(), Campaign.objects.count()) == (0, 1)
