"""Finds the seat that a person holds. Everything else is looked up through it."""

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie

from campaign.errors import Missing
from campaign.ids import digest
from campaign.models import Campaign, Member, Role, Token, User


def membership(user: User, campaign: str) -> Member:
    """A stranger learns nothing, not even that the campaign exists."""
    seat_of_user = "SELECT * FROM campaign_member WHERE user_id = %s AND campaign_id = %s"
    for found in Campaign.objects.raw("SELECT * FROM campaign_campaign WHERE uid = %s", [campaign]):
        for member in Member.objects.raw(seat_of_user, [user.pk, found.pk]):
            member.campaign = found
            return member
    raise Missing("There is no such campaign, or you have no seat at its table.")


def seat(member: Member, id: str, field: str | None = None) -> Member:
    """Another seat at the same table."""
    found = None
    # The id may come from a form, and PostgreSQL cannot compare text that holds a NUL.
    if id.isalnum():
        found = member.campaign.members.select_related("user").filter(uid=id).first()
    if found is None:
        raise Missing("There is no such seat at this table.", field)
    return found


def borrow(member: Member, id: str) -> Member:
    """A player's seat, for a referee to look from."""
    member.require_referee("view the table as someone else")
    borrowed = seat(member, id)
    borrowed.role = Role.PLAYER
    borrowed.borrowed = True
    return borrowed


def bearer_of(token: str) -> User | None:
    """The account that this API token acts as."""
    found = Token.objects.select_related("user").filter(digest=digest(token)).first()
    return found.user if found else None


def session_user(cookie_header: bytes) -> User | None:
    """The account that these cookies are signed in to, for code that runs before Django's middleware."""
    cookies = parse_cookie(cookie_header.decode("latin-1"))
    request = HttpRequest()
    request.session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    user = auth.get_user(request)
    return user if isinstance(user, User) else None
