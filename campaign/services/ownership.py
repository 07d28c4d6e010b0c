"""What only the site's owner may do: recover an account, remove a referee, and hand the site over."""

from django.db import transaction

from campaign.errors import Missing, Refusal
from campaign.journal.writing import JournalWriter, locked_write
from campaign.models import Invitation, Member, Role, User
from campaign.services import accounts, invitations
from campaign.services.seats import unseated
from campaign.wording import and_list


def _other_account(owner: User, account: str, field: str | None = None) -> User:
    accounts.require_owner(owner)
    found = User.objects.filter(uid=account).first()
    if found is None:
        raise Missing("There is no such account. It may have been deleted.", field)
    if found == owner:
        raise Refusal("That is your own account. Change it under Account.", field)
    return found


def _lock_ownership(owner: User) -> None:
    """The owner's acts happen one at a time, so that none which was under way outlives a handing over."""
    accounts.require_owner(owner)
    accounts.lock(owner)
    owner.refresh_from_db(fields=["is_owner"])
    accounts.require_owner(owner)


def recovery_warning(owner: User, account: str) -> str:
    user = _other_account(owner, account)
    sentences = [f"Whoever opens the link chooses the password of the account “{user}”, so give it only to them."]
    if not user.has_usable_password():
        sentences.append("Once it is used, their seat’s link and their API tokens end.")
    if invitations.has_recovery_link(user):
        sentences.append("The recovery link that they have now stops working.")
    return " ".join(sentences)


@transaction.atomic
def recovery_link(*, owner: User, account: str) -> str:
    _lock_ownership(owner)
    return invitations.invite_to_recover(user=_other_account(owner, account))


def _referee(owner: User, account: str) -> User:
    user = _other_account(owner, account)
    if not user.creates_campaigns:
        raise Refusal(f"{user} cannot start campaigns as it is.")
    return user


def dismissal_warning(owner: User, account: str) -> str:
    user = _referee(owner, account)
    return (
        f"{user} can no longer start or import a campaign. They keep their account and their seats, "
        "and go on refereeing the campaigns that they have."
    )


@transaction.atomic
def dismiss_referee(*, owner: User, account: str) -> str:
    _lock_ownership(owner)
    user = _referee(owner, account)
    user.creates_campaigns = False
    user.save(update_fields=["creates_campaigns"])
    return f"{user} can no longer start campaigns."


def deletion_warning(owner: User, account: str) -> str:
    user = _other_account(owner, account)
    seats = list(user.seats.select_related("campaign").order_by("campaign__name"))
    sentences = [f"The account “{user}” is deleted and signed out everywhere, and its API tokens end."]
    if seats:
        tables = and_list([seat.campaign.name for seat in seats])
        sentences.append(f"They lose their place in {tables}. Their characters and their rolls stay.")
    inherited = [seat.campaign.name for seat in seats if accounts.is_last_referee(seat)]
    if inherited:
        sentences.append(f"Nobody else referees {and_list(inherited)}, so you will, and will see the secrets there.")
    if any(seat.is_referee for seat in seats):
        sentences.append("Open invitations to their tables end. Replace any player’s link that they saw.")
    return " ".join([*sentences, "This cannot be undone."])


@transaction.atomic
def delete_account(*, owner: User, account: str) -> str:
    """No campaign is lost with the account: one that has no other referee passes to the owner."""
    _lock_ownership(owner)
    user = _other_account(owner, account)
    accounts.lock(user)
    user.seats.update(link_digest=None)
    for seat in user.seats.select_related("campaign").order_by("campaign_id"):
        with locked_write(seat) as journal:
            accounts.end_invitations_known_to(seat)
            journal.note_for_referees(f"{owner}, who owns this site, deleted {seat.name}’s account.")
            if accounts.is_last_referee(seat):
                _inherit(journal, seat, owner)
    user.delete()
    return f"The account “{user}” is deleted."


def _inherit(journal: JournalWriter, vacated: Member, owner: User) -> None:
    """The owner referees from the seat that they have at this table, or else from the one that is being left."""
    seat = journal.campaign.members.filter(user=owner).first()
    if seat is None:
        seat = vacated
        seat.user = owner
        if unseated(journal.member, [owner.name]):
            seat.name = owner.name
    seat.role = Role.REFEREE
    seat.save(update_fields=["user", "name", "role"])
    journal.announce(f"{owner}, who owns this site, now referees the campaign.")


def possible_owners() -> list[User]:
    """A link must never open the owner's account, so only those with a password qualify."""
    others = User.objects.filter(is_owner=False, home=None).order_by("username")
    return [user for user in others if user.has_usable_password()]


@transaction.atomic
def hand_over(*, owner: User, account: str, current: str) -> str:
    """The former owner stays as a referee. Any link that they made as the owner ends, since they may have kept it."""
    _lock_ownership(owner)
    heir = _other_account(owner, account, "account")
    if not owner.check_password(current):
        raise Refusal("That is not your password.", "current")
    if not heir.has_usable_password():
        raise Refusal(f"The owner signs in with a password, and {heir} has none yet.", "account")
    accounts.lock(heir)
    Invitation.objects.filter(member=None).delete()
    owner.is_owner = False
    owner.save(update_fields=["is_owner"])
    User.objects.filter(pk=heir.pk).update(is_owner=True, creates_campaigns=True, is_sample=False)
    return f"{heir} now owns this site."
