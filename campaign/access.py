"""Finds the seat that a person holds. Everything else is looked up through it."""

from campaign.errors import Missing
from campaign.ids import digest
from campaign.models import Member, Role, Token, User


def membership(user: User, campaign: str) -> Member:
    """A stranger learns nothing, not even that the campaign exists."""
    try:
        return Member.objects.select_related("campaign").get(user=user, campaign__uid=campaign)
    except Member.DoesNotExist:
        raise Missing("There is no such campaign, or you have no seat at its table.") from None


def seat(member: Member, id: str, field: str | None = None) -> Member:
    """Another seat at the same table."""
    found = member.campaign.members.select_related("user").filter(uid=id).first() if id.isalnum() else None
    if found is None:
        raise Missing("There is no such seat at this table.", field)
    return found


def borrow(member: Member, id: str) -> Member:
    """A player's seat, for a referee to look from."""
    member.require_referee("view the table as someone else")
    borrowed = seat(member, id)
    borrowed.role, borrowed.borrowed = Role.PLAYER, True
    return borrowed


def bearer_of(token: str) -> User | None:
    found = Token.objects.select_related("user").filter(digest=digest(token)).first()
    return found.user if found else None
