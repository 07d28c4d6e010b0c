"""One person has one account, so the seat that a link opened can move to an account with a password."""

from django.db import transaction

from campaign.errors import Forbidden, Refusal
from campaign.journal.writing import locked_write
from campaign.models import Campaign, User
from campaign.services import accounts


def shared_table(one: User, other: User) -> Campaign | None:
    """A campaign in which both accounts have a seat. It keeps them apart, as nobody has two seats at one table."""
    return Campaign.objects.filter(members__user=one).filter(members__user=other).first()


@transaction.atomic
def merge(*, link_account: User, into: User) -> None:
    """Moves the seats, and deletes the link's account, so that its link, sessions and tokens open nothing more."""
    if link_account.has_usable_password() or not into.has_usable_password():
        raise Forbidden("Only a link’s seat can be added to an account, and only to one with a password.")
    accounts.lock(link_account)
    shared = shared_table(link_account, into)
    if shared:
        raise Refusal(f"You already have a seat in {shared}, and nobody has two at one table.")
    for seat in link_account.seats.select_related("campaign").order_by("campaign_id"):
        with locked_write(seat) as journal:
            seat.user = into
            seat.link_digest = None
            seat.save(update_fields=["user", "link_digest"])
            journal.note_for_referees(f"{seat.name} added their seat to the account “{into}”, which ends their link.")
    link_account.delete()
