"""Two people hold one link, and one of them makes the account their own while the other's request is under way."""

import pytest

from campaign.errors import Forbidden
from campaign.services import accounts, invitations, merging
from tests.campaign.services.tables import invitation_at, invite, stored
from tests.conftest import PASSWORD, account
from tests.factories import refused

OTHER_PASSWORD = "a short ride south"


@pytest.mark.parametrize("act", ["password", "token", "merge", "invitation", "delete"])
def test_the_request_that_was_overtaken_does_nothing(site_owner, ann, act):
    as_it_was = stored(ann.user)
    invitation = invitation_at(invitations.invite_referee(owner=site_owner))
    accounts.set_password(user=ann.user, name="Ann", password=PASSWORD)
    acts = {
        "password": lambda: accounts.set_password(user=as_it_was, name="Ann", password=OTHER_PASSWORD),
        "token": lambda: accounts.make_token(user=as_it_was, name="Bot"),
        "merge": lambda: merging.merge(link_account=as_it_was, into=account("Cy")),
        "invitation": lambda: invitations.accept(
            invitation=invitation, link_account=as_it_was, name="Ann", password=OTHER_PASSWORD
        ),
        "delete": lambda: accounts.delete_account(user=as_it_was),
    }
    with refused(Forbidden):
        acts[act]()
    assert stored(ann).user.check_password(PASSWORD)
    assert not ann.user.tokens.exists()


def test_an_invitation_opened_earlier_does_not_delete_an_account_that_now_has_a_password(referee, ann):
    invitation = invite(referee, ann)
    assert invitation.member.user.home_id
    accounts.set_password(user=ann.user, name="Ann", password=PASSWORD)
    invitations.accept(invitation=invitation, user=account("Cy"))
    assert stored(ann.user)


def test_seats_move_only_from_a_link_s_account_to_one_with_a_password(ann, ben):
    with pytest.raises(Forbidden):
        merging.merge(link_account=ben.user, into=account("Cy"))
    with pytest.raises(Forbidden):
        merging.merge(link_account=ann.user, into=accounts.create_passwordless(name="Cy", home=None))
