"""Seats at a table, and the reusable links that open them."""

from django.urls import reverse

from campaign import access, limits
from campaign.errors import Missing, Refusal
from campaign.ids import digest, new_secret
from campaign.journal import writing
from campaign.models import Member, Role
from campaign.services import accounts

MANAGE = "change who sits at the table"


def add(*, member: Member, name: str, role: str = Role.PLAYER) -> Member:
    member.must_referee(MANAGE)
    with writing(member) as pen:
        if pen.campaign.members.count() >= limits.SEATS:
            raise Refusal(f"A campaign can have {limits.SEATS} seats. Remove one first.")
        seat = Member.objects.create(campaign=pen.campaign, name=_unused(member, name), role=role)
        pen.note(f"{seat.name} has a seat as a {role}.")
    return seat


def _unused(member: Member, name: str, but: int = 0) -> str:
    """Pickers and exports know people only by name."""
    name, others = limits.name(name), member.campaign.members.exclude(pk=but)
    if name.casefold() in (other.name.casefold() for other in others):
        raise Refusal(f"Someone at this table is already called {name}. Add an initial.", "name")
    return name


def edit(*, member: Member, seat: str, name: str | None = None, role: str | None = None) -> None:
    member.must_referee(MANAGE)
    with writing(member) as pen:
        found = access.seat(member, seat)
        if role == Role.PLAYER and accounts.is_last_referee(found):
            raise Refusal("A campaign needs a referee. Add a co-referee first.", "role")
        if role == Role.REFEREE and found.user and not found.user.has_usable_password():
            raise Refusal(f"A referee signs in with a password. Invite {found.name} with one first.", "role")
        if role == Role.PLAYER:
            accounts.step_down(found)
        found.name, found.role = found.name if name is None else _unused(found, name, found.pk), role or found.role
        found.save(update_fields=["name", "role"])
        pen.note(f"{found.name} sits as a {found.role}.")
        pen.tell_everyone = True


def new_link(*, member: Member, seat: str, afresh: bool = False) -> str:
    """Replaces the seat's link. `afresh` first takes the seat from an account that no link may open."""
    member.must_referee(MANAGE)
    with writing(member) as pen:
        found = access.seat(member, seat)
        if found.is_referee:
            raise Refusal("Referees join by invitation, not by a link.")
        if found.user and found.user.home_id != pen.campaign.pk:
            if not afresh:
                raise Refusal(f"{found.name} signs in with a password. If they are locked out, seat them afresh.")
            found.user = None
        found.user = found.user or accounts.passwordless(name=found.name, home=pen.campaign)
        found.invitations.all().delete()
        pen.note(f"{found.name} has a new link.")
        return issue_link(found)


def issue_link(seat: Member) -> str:
    secret = new_secret()
    seat.link_digest = digest(secret)
    seat.save(update_fields=["user", "link_digest"])
    return reverse("join", args=[secret])


def revoke_link(*, member: Member, seat: str) -> None:
    """Ends the seat's link and invitation, and everything that the link let in."""
    member.must_referee(MANAGE)
    with writing(member) as pen:
        found = access.seat(member, seat)
        found.link_digest = None
        found.save(update_fields=["link_digest"])
        found.invitations.all().delete()
        if found.user and found.user.home_id == pen.campaign.pk:
            accounts.shut_out(user=found.user)
        pen.note(f"{found.name}’s link is revoked.")


def remove(*, member: Member, seat: str) -> None:
    """Their characters and their entries in the log stay."""
    member.must_referee(MANAGE)
    with writing(member) as pen:
        found = access.seat(member, seat)
        if found.user and accounts.is_last_referee(found):
            raise Refusal("A campaign needs a referee. Add a co-referee first, or delete the campaign.")
        accounts.step_down(found)
        pen.announce(f"{found.name} left the table.")
        found.delete()
        if found.user and found.user.home_id == pen.campaign.pk:
            found.user.delete()


def opened_by(secret: str) -> Member:
    seat = Member.objects.select_related("campaign", "user").filter(link_digest=digest(secret)).first()
    if not seat or not seat.user or seat.user.has_usable_password():
        raise Missing("This link no longer works. Ask your referee for a new one, or sign in if you set a password.")
    return seat
