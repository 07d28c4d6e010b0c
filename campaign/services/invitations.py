"""Links that work once: to own the site, to referee on it, to take a seat, or to recover an account."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from campaign import access
from campaign.errors import Missing, Refusal
from campaign.ids import digest, new_secret
from campaign.journal.writing import locked_write
from campaign.models import Invitation, Member, User
from campaign.services import accounts, merging

Kind = Invitation.Kind
LIFETIME = timedelta(days=14)
RECOVERY_LIFETIME = timedelta(days=1)
SPENT = "This link has been used, withdrawn or left too long. If you used it, sign in. If not, ask for a new one."


def _issue(kind: Kind, member: Member | None = None, user: User | None = None) -> str:
    secret = new_secret()
    expires = timezone.now() + (RECOVERY_LIFETIME if kind == Kind.RECOVERY else LIFETIME)
    Invitation.objects.create(kind=kind, digest=digest(secret), expires=expires, member=member, user=user)
    return reverse("invitation", args=[secret])


def unexpired() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now())


def site_has_owner() -> bool:
    return User.objects.filter(is_owner=True).exists()


def invite_owner() -> str | None:
    return None if site_has_owner() else _issue(Kind.OWNER)


def invite_referee(*, owner: User) -> str:
    accounts.require_owner(owner)
    return _issue(Kind.REFEREE)


def from_the_owner() -> QuerySet[Invitation]:
    """The open links that are the owner's to make and to withdraw."""
    return unexpired().filter(kind__in=[Kind.REFEREE, Kind.RECOVERY])


def withdrawing_warning(owner: User, invitation: str) -> str:
    found = _owners_invitation(owner, invitation)
    if found.user:
        return f"The recovery link for {found.user} stops working. Their account stays as it is."
    last_day = date_format(found.expires, "j F")
    return f"Whoever holds the invitation that is open until {last_day} can no longer accept it."


def _owners_invitation(owner: User, invitation: str) -> Invitation:
    accounts.require_owner(owner)
    found = from_the_owner().filter(uid=invitation).first()
    if found is None:
        raise Missing("That link has already been used, withdrawn or left too long.")
    return found


def withdraw(*, owner: User, invitation: str) -> None:
    _owners_invitation(owner, invitation).delete()


@transaction.atomic
def invite_to_recover(*, user: User) -> str:
    """An account has one recovery link at a time, so this ends any earlier one."""
    Invitation.objects.filter(user=user).delete()
    return _issue(Kind.RECOVERY, user=user)


def has_recovery_link(user: User) -> bool:
    return unexpired().filter(user=user).exists()


def is_invited(seat: Member) -> bool:
    return unexpired().filter(member=seat).exists()


def invitation_warning(seat: Member) -> str:
    """Who would lose what by a new invitation to this seat."""
    _must_be_invitable(seat)
    losses = []
    if seat.user and seat.user.has_usable_password():
        losses.append(f"Once it is accepted by anyone else, the account “{seat.user}” is shut out of this campaign.")
    if is_invited(seat):
        losses.append(ending_warning(seat))
    return " ".join(losses)


def ending_warning(seat: Member) -> str:
    return f"The invitation that {seat.name} has not yet accepted stops working."


def _must_be_invitable(seat: Member) -> None:
    if seat.is_referee and seat.user:
        raise Refusal(f"{seat.name} sits here as a referee. To invite another, add a new seat.")


def invite_to_seat(*, member: Member, seat: str) -> str:
    member.require_referee("invite people to the table")
    with locked_write(member) as journal:
        found = access.seat(member, seat)
        _must_be_invitable(found)
        found.invitations.all().delete()
        journal.note_for_referees(f"{found.name} has a new invitation.")
        return _issue(Kind.SEAT, member=found)


def opened_by(secret: str) -> Invitation:
    invitation = unexpired().select_related("member__campaign", "user").filter(digest=digest(secret)).first()
    if not invitation or (invitation.kind == Kind.OWNER and site_has_owner()):
        raise Missing(SPENT)
    return invitation


def can_bring(invitation: Invitation, link_account: User) -> bool:
    """Whether someone who came by a link can keep its seat as they accept. Nobody has two seats at one table."""
    if invitation.member:
        return not link_account.seats.filter(campaign=invitation.member.campaign_id).exclude(pk=invitation.member.pk)
    if invitation.user and invitation.user != link_account:
        return merging.shared_table(invitation.user, link_account) is None
    return True


@transaction.atomic
def accept(
    *,
    invitation: Invitation,
    user: User | None = None,
    link_account: User | None = None,
    name: str = "",
    password: str = "",
    end_tokens: bool = False,
) -> User:
    """Spends the invitation on `user`, who has a password. Without one, the account gets this name and password.

    Someone who is signed in by a link passes that `link_account`, and its seat comes along.
    """
    _spend(invitation)
    if user is None:
        user = invitation.user or link_account or User()
        accounts.give_credentials(user=user, name=name, password=password)
        # Someone who was locked out for wrong passwords must be able to use the new one at once.
        AccessAttempt.objects.filter(username=user.username).delete()
    if invitation.kind == Kind.RECOVERY:
        _log_recovery(user)
    if end_tokens:
        user.tokens.all().delete()
    if link_account and link_account != user:
        merging.merge(link_account=link_account, into=user)
    if invitation.member:
        _take_seat(invitation.member, user)
    elif invitation.kind != Kind.RECOVERY:
        user.creates_campaigns = True
        user.is_sample = False
        user.save(update_fields=["creates_campaigns", "is_sample"])
    if invitation.kind == Kind.OWNER:
        user.is_owner = True
        user.save(update_fields=["is_owner"])
    return user


def _spend(invitation: Invitation) -> None:
    """Of two people who accept at once, only one deletes the row, and the other is refused."""
    if invitation.kind == Kind.OWNER:
        # Each start of the server prints another link for the owner, and a site has only one owner.
        spent = Invitation.objects.filter(kind=Kind.OWNER)
    else:
        spent = Invitation.objects.filter(pk=invitation.pk)
    deleted, _ = spent.delete()
    if not deleted:
        raise Missing(SPENT)


def _log_recovery(user: User) -> None:
    """Whoever used the link now holds each of the account's seats, so the referees of each table are told."""
    for seat in user.seats.select_related("campaign").order_by("campaign_id"):
        with locked_write(seat) as journal:
            journal.note_for_referees(f"{seat.name}’s account was opened with a recovery link, and has a new password.")


def _take_seat(seat: Member, user: User) -> None:
    with locked_write(seat) as journal:
        if user.seats.filter(campaign=journal.campaign).exclude(pk=seat.pk).exists():
            raise Refusal(f"You already have a seat in {journal.campaign}. This invitation is for {seat.name}.")
        # Read afresh, since the seat's holder may have set a password since the invitation was opened.
        former = User.objects.filter(seats=seat).first()
        seat.user = user
        seat.link_digest = None
        seat.save(update_fields=["user", "link_digest"])
        if former and former.home_id == journal.campaign.pk:
            former.delete()
        journal.note_for_referees(f"{seat.name} took their seat, signed in as {user.name}.")
