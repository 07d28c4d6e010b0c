"""Accounts, their passwords and their tokens."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F

from campaign import limits
from campaign.errors import Forbidden, Missing, Refusal
from campaign.ids import digest, new_id, new_secret
from campaign.journal.writing import locked_write
from campaign.models import Campaign, Invitation, Member, Role, Token, User

MOST_TOKENS = 100
OWNER_STAYS = "You own this site, and it needs an owner. Hand it over to someone else first."


def create_passwordless(*, name: str, home: Campaign | None, is_sample: bool = False) -> User:
    return User.objects.create(
        username=f"seat:{new_id()}", name=name, home=home, is_sample=is_sample, password=make_password(None)
    )


def lock(user: User) -> None:
    """Holds the account and its campaigns until the transaction ends, if it is still as the caller read it.

    Several people can be signed in by one link. Once one of them has made the account their own, a request from
    another that was already under way must not set its password, take its seats or make it a token.
    """
    # Campaigns come first, as in every other write, so that two writes cannot each wait for the other.
    campaigns = Campaign.objects.filter(pk__in=user.seats.values("campaign")).order_by("pk")
    list(campaigns.select_for_update(no_key=True).values_list("pk"))
    stored = User.objects.select_for_update(no_key=True).filter(pk=user.pk)
    if stored.values_list("password", flat=True).first() != user.password:
        raise Forbidden("This account has just been changed from another device, so nothing was done.")


@transaction.atomic
def give_credentials(*, user: User, name: str, password: str) -> None:
    """Saves the account under this name and password, which ends its sessions and its recovery links.

    A first password also ends the account's link and tokens, since the referee could have held either.
    """
    name = limits.clean_name(name)
    username = limits.clean_name(User.normalize_username(name))
    if User.objects.filter(username=username).exclude(pk=user.pk).exists():
        raise Refusal(_name_is_taken(name, user), "name")
    try:
        validate_password(password, User(name=name, username=username))
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), "password") from None
    if user.pk:
        lock(user)
        if not user.has_usable_password():
            user.tokens.all().delete()
        user.seats.update(link_digest=None)
        Invitation.objects.filter(user=user).delete()
        _recheck_sockets(user)
    user.name = name
    user.username = username
    user.home = None
    user.set_password(password)
    user.save(update_fields=["name", "username", "home", "password"] if user.pk else None)


def _name_is_taken(name: str, user: User) -> str:
    refusal = f"Someone here already signs in as {name}. Choose another name."
    if user.pk and user.has_usable_password():
        return refusal
    advice = "If that account is yours, sign in to it, or ask the site’s owner for a recovery link."
    if user.pk:
        advice += " Open it in this browser, and you get the name back and keep your seat."
    return f"{refusal} {advice}"


def set_password(*, user: User, name: str, password: str, current: str = "") -> None:
    if user.has_usable_password() and not user.check_password(current):
        raise Refusal("That is not your current password.", "current")
    give_credentials(user=user, name=name, password=password)


def shut_out(*, user: User) -> None:
    """Ends a passwordless account's sessions, tokens and recovery link.

    Django ties each session to the stored password, which here is a random placeholder, so a new one ends them all.
    """
    user.set_unusable_password()
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    Invitation.objects.filter(user=user).delete()
    _recheck_sockets(user)


def _recheck_sockets(user: User) -> None:
    """Has the watcher look at this account's sockets again, and close those of sessions that have ended."""
    Campaign.objects.filter(members__user=user).update(revision=F("revision") + 1)


@transaction.atomic
def delete_account(*, user: User) -> None:
    lock(user)
    if User.objects.filter(pk=user.pk, is_owner=True).exists():
        raise Refusal(OWNER_STAYS)
    for member in user.seats.select_related("campaign").order_by("campaign_id"):
        with locked_write(member) as journal:
            if is_last_referee(member):
                raise Refusal(f"You are the only referee of {member.campaign}. Delete it or add a co-referee first.")
            end_invitations_known_to(member)
            journal.note_for_referees(f"{member.name} deleted their account.")
    user.seats.update(link_digest=None)
    user.delete()


def is_last_referee(member: Member) -> bool:
    others = Member.objects.filter(campaign=member.campaign_id, role=Role.REFEREE, user__isnull=False)
    return member.is_referee and not others.exclude(pk=member.pk).exists()


def end_invitations_known_to(member: Member) -> None:
    """A referee who steps down may have kept any of the table's invitations, and could use one to come back."""
    if member.is_referee and member.user_id:
        Invitation.objects.filter(member__campaign=member.campaign_id).delete()


@transaction.atomic
def make_token(*, user: User, name: str) -> str:
    lock(user)
    if user.tokens.count() >= MOST_TOKENS:
        raise Refusal(f"An account can have {MOST_TOKENS} tokens. Revoke one first.")
    secret = new_secret()
    Token.objects.create(user=user, name=limits.clean_name(name), digest=digest(secret))
    return secret


def token_of(user: User, token: str) -> Token:
    found = user.tokens.filter(uid=token).first()
    if found is None:
        raise Missing("You have no such token.")
    return found


def revoke_token(*, user: User, token: str) -> None:
    token_of(user, token).delete()


def require_owner(user: User) -> None:
    if not user.is_owner:
        raise Forbidden("Only the owner of this site can do that.")
