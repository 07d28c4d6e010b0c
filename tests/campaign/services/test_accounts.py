import pytest

from campaign import access
from campaign.errors import Missing
from campaign.models import Token, User
from campaign.services import accounts, invitations
from tests.campaign.services.tables import invite, log, new_campaign, stored
from tests.conftest import PASSWORD, account
from tests.factories import refused

NEW_PASSWORD = "a short ride south"
pytestmark = pytest.mark.django_db


def test_an_account_made_for_a_link_has_no_password_and_may_share_a_name(referee):
    first = accounts.create_passwordless(name="Ann", home=referee.campaign)
    second = accounts.create_passwordless(name="Ann", home=referee.campaign)
    assert not first.has_usable_password()
    assert first.username != second.username


def test_a_name_is_shown_as_typed_and_signs_in_without_its_capitals():
    user = account("  Ann   Lee ")
    assert (user.name, user.username) == ("Ann Lee", "ann lee")
    assert user.check_password(PASSWORD)


def test_a_name_that_someone_signs_in_with_is_refused_in_any_case():
    account("Ann")
    with refused(field="name"):
        account("ANN")


@pytest.mark.parametrize("password", ["x7!q", "password123"])
def test_a_weak_password_is_refused(password):
    with refused(field="password"):
        accounts.give_credentials(user=User(), name="Ann", password=password)
    assert not User.objects.exists()


def test_a_first_password_ends_the_link_and_the_tokens_and_frees_the_account_from_its_campaign(ann):
    token = accounts.make_token(user=ann.user, name="Bot")
    accounts.set_password(user=ann.user, name="Ann", password=PASSWORD)
    assert stored(ann).link_digest is None
    assert access.bearer_of(token) is None
    assert stored(ann.user).home is None


def test_a_changed_password_keeps_the_tokens(site_owner):
    token = accounts.make_token(user=site_owner, name="Bot")
    accounts.set_password(user=site_owner, name="Owner", password=NEW_PASSWORD, current=PASSWORD)
    assert stored(site_owner).check_password(NEW_PASSWORD)
    assert access.bearer_of(token) == site_owner


def test_changing_a_password_needs_the_current_one(site_owner):
    with refused(field="current"):
        accounts.set_password(user=site_owner, name="Owner", password=NEW_PASSWORD, current="a guess")
    assert stored(site_owner).check_password(PASSWORD)


def test_shutting_out_ends_sessions_and_tokens_and_has_the_sockets_checked(ann):
    token = accounts.make_token(user=ann.user, name="Bot")
    session = ann.user.get_session_auth_hash()
    revision = stored(ann.campaign).revision
    accounts.shut_out(user=ann.user)
    assert stored(ann.user).get_session_auth_hash() != session
    assert access.bearer_of(token) is None
    assert stored(ann.campaign).revision != revision


def test_a_deleted_account_leaves_its_seat_empty_and_the_referees_are_told(ben):
    accounts.delete_account(user=ben.user)
    assert stored(ben).user is None
    assert log(ben)[-1] == ("referees", "Ben deleted their account.")


def test_the_only_referee_of_any_campaign_cannot_delete_their_account(referee, co_referee):
    User.objects.update(is_owner=False)
    new_campaign(referee.user, "The Fens")
    before = log(referee)
    with refused(naming=["The Fens"]):
        accounts.delete_account(user=referee.user)
    assert stored(referee.user)
    assert log(referee) == before


def test_a_referee_who_deletes_their_account_ends_the_open_invitations(referee, co_referee, empty_seat):
    invite(referee, empty_seat)
    accounts.delete_account(user=co_referee.user)
    assert not invitations.is_invited(empty_seat)


def test_a_player_who_deletes_their_account_leaves_the_open_invitations(referee, ben, empty_seat):
    invite(referee, empty_seat)
    accounts.delete_account(user=ben.user)
    assert invitations.is_invited(empty_seat)


def test_a_token_acts_as_its_maker_until_it_is_revoked_and_is_not_stored(site_owner):
    secret = accounts.make_token(user=site_owner, name="Bot")
    assert access.bearer_of(secret) == site_owner
    assert secret not in str(Token.objects.values().get())
    accounts.revoke_token(user=site_owner, token=Token.objects.get().uid)
    assert access.bearer_of(secret) is None


def test_a_token_needs_a_name(site_owner):
    with refused(field="name"):
        accounts.make_token(user=site_owner, name=" ")


def test_a_token_past_the_limit_is_refused(site_owner, monkeypatch):
    monkeypatch.setattr(accounts, "MOST_TOKENS", 1)
    accounts.make_token(user=site_owner, name="First")
    with refused():
        accounts.make_token(user=site_owner, name="Second")


def test_nobody_can_revoke_the_token_of_another(site_owner):
    accounts.make_token(user=account("Ann"), name="Bot")
    with pytest.raises(Missing):
        accounts.revoke_token(user=site_owner, token=Token.objects.get().uid)
