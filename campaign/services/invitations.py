"""Links that work once: to own the site, to referee on it, to take a seat, or to recover an account."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign import access
from campaign.errors import Missing, Refusal
from campaign.ids import digest, new_secret
from campaign.journal.writing import locked_write
from campaign.models import Invitation, Member, User
from campaign.services import accounts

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


def referee_invitation(owner: User, invitation: str) -> Invitation:
    accounts.require_owner(owner)
    found = unexpired().filter(kind=Kind.REFEREE, uid=invitation).first()
    if found is None:
        raise Missing("That invitation has already been accepted, withdrawn or left too long.")
    return found


def withdraw(*, owner: User, invitation: str) -> None:
    referee_invitation(owner, invitation).delete()


def invite_to_recover(*, user: User) -> str:
    return _issue(Kind.RECOVERY, user=user)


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


@transaction.atomic
def accept(*, invitation: Invitation, user: User | None = None, name: str = "", password: str = "") -> User:
    """Spends the invitation on `user`, who has a password. Without one, the account gets this name and password."""
    _spend(invitation)
    if user is None:
        user = invitation.user or User()
        accounts.give_credentials(user=user, name=name, password=password)
        # Someone who was locked out for wrong passwords must be able to use the new one at once.
        AccessAttempt.objects.filter(username=user.username).delete()
    if invitation.member:
        _take_seat(invitation.member, user)
    elif invitation.kind != Kind.RECOVERY:
        user.creates_campaigns = True
        user.is_sample = False
        if invitation.kind == Kind.OWNER:
            user.is_owner = True
        user.save()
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


def _take_seat(seat: Member, user: User) -> None:
    with locked_write(seat) as journal:
        if user.seats.filter(campaign=journal.campaign).exclude(pk=seat.pk).exists():
            raise Refusal(f"You already have a seat in {journal.campaign}. This invitation is for {seat.name}.")
        former = seat.user
        seat.user = user
        seat.link_digest = None
        seat.save(update_fields=["user", "link_digest"])
        if former and former.home_id == journal.campaign.pk:
            former.delete()
        journal.note_for_referees(f"{seat.name} took their seat, signed in as {user.name}.")
