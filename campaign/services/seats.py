"""Seats at a table, and the reusable links that open them."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.urls import reverse

from campaign import access, limits
from campaign.errors import Missing, Refusal
from campaign.ids import digest, new_secret
from campaign.journal.writing import JournalWriter, locked_write
from campaign.models import Member, Role, User
from campaign.services import accounts, invitations, merging

MANAGE = "change who sits at the table"


def add(*, member: Member, name: str, role: str = Role.PLAYER) -> Member:
    member.require_referee(MANAGE)
    with locked_write(member) as journal:
        return _create(journal, name, role)


def _create(journal: JournalWriter, name: str, role: str) -> Member:
    if journal.campaign.members.count() >= limits.SEATS:
        raise Refusal(f"A campaign can have {limits.SEATS} seats. Remove one first.")
    seat = Member.objects.create(campaign=journal.campaign, name=_unique_name(journal.member, name), role=role)
    journal.note_for_referees(f"{seat.name} has a seat as a {role}.")
    return seat


def unseated(member: Member, names: Iterable[str]) -> list[str]:
    """Those of these people who have no seat at the table, each named once."""
    seated = {seat.name.casefold() for seat in member.campaign.members.all()}
    missing: dict[str, str] = {}
    for name in names:
        if name.casefold() not in seated:
            missing.setdefault(name.casefold(), name)
    return list(missing.values())


def find_or_add(journal: JournalWriter, names: Collection[str]) -> dict[str, Member]:
    """The seat of each of these people, within a write that is under way. Those with none are seated as players."""
    for name in unseated(journal.member, names):
        _create(journal, name, Role.PLAYER)
    seats = {seat.name.casefold(): seat for seat in journal.campaign.members.all()}
    return {name: seats[name.casefold()] for name in names}


def _unique_name(member: Member, name: str, renaming: int = 0) -> str:
    """Pickers and exports know people only by name, so no two seats at a table may share one."""
    name = limits.clean_name(name)
    others = member.campaign.members.exclude(pk=renaming)
    if name.casefold() in (other.name.casefold() for other in others):
        raise Refusal(f"Someone at this table is already called {name}. Add an initial.", "name")
    return name


def edit(*, member: Member, seat: str, name: str | None = None, role: str | None = None) -> None:
    member.require_referee(MANAGE)
    with locked_write(member) as journal:
        found = access.seat(member, seat)
        if role == Role.PLAYER and accounts.is_last_referee(found):
            raise Refusal("A campaign needs a referee. Add a co-referee first.", "role")
        if role == Role.REFEREE and found.user and not found.user.has_usable_password():
            raise Refusal(f"A referee signs in with a password. Invite {found.name} with one first.", "role")
        if name is not None and limits.clean_name(name) != found.name:
            former_name = found.name
            found.name = _unique_name(found, name, renaming=found.pk)
            journal.note_for_referees(f"{former_name} is now called {found.name}.")
            # A link's account has no name but its seat's. One with a password signs in by a name of its own.
            if found.user and not found.user.has_usable_password():
                found.user.name = found.name
                found.user.save(update_fields=["name"])
        if role and role != found.role:
            accounts.end_invitations_known_to(found)
            found.role = role
            journal.note_for_referees(f"{found.name} sits as a {found.role}.")
        found.save(update_fields=["name", "role"])
        journal.refresh_everyone = True


def has_link(seat: Member) -> bool:
    """Whether the seat has a link that a referee can replace or revoke.

    The link of the sample's referee does not count, because it opens an account that outlives the campaign.
    """
    return bool(seat.link_digest) and not _has_own_account(seat)


def _has_own_account(seat: Member) -> bool:
    """Whether the seat is held by an account of its own, and not by one that was made for the seat's link."""
    return seat.user is not None and seat.user.home_id != seat.campaign_id


def _must_take_link(seat: Member, afresh: bool) -> None:
    if seat.is_referee:
        raise Refusal("Referees join by invitation, not by a link.")
    if _has_own_account(seat) and not afresh:
        raise Refusal(f"{seat.name} signs in with a password. If they are locked out, seat them afresh.")


def new_link_warning(seat: Member, afresh: bool) -> str:
    """Who would lose what by a new link to this seat."""
    _must_take_link(seat, afresh)
    losses = []
    if _has_own_account(seat):
        losses.append(
            f"The account “{seat.user}” is shut out of this campaign on every device. "
            f"{seat.name}’s seat and characters go to whoever opens the new link."
        )
    if has_link(seat):
        losses.append(f"The link that {seat.name} has now stops working. Devices that are already signed in stay so.")
    if invitations.is_invited(seat):
        losses.append(invitations.ending_warning(seat))
    return " ".join(losses)


def new_link(*, member: Member, seat: str, afresh: bool = False) -> str:
    """Replaces the seat's link. If an account with a password holds the seat, `afresh` takes it from them."""
    member.require_referee(MANAGE)
    with locked_write(member) as journal:
        found = access.seat(member, seat)
        _must_take_link(found, afresh)
        if _has_own_account(found):
            journal.note_for_referees(f"{found.name}’s seat is taken from the account “{found.user}”.")
            found.user = None
        found.user = found.user or accounts.create_passwordless(name=found.name, home=journal.campaign)
        found.invitations.all().delete()
        journal.note_for_referees(f"{found.name} has a new link.")
        return issue_link(found)


def issue_link(seat: Member) -> str:
    secret = new_secret()
    seat.link_digest = digest(secret)
    seat.save(update_fields=["user", "link_digest"])
    return reverse("join", args=[secret])


def _must_have_way_in(seat: Member) -> None:
    if not has_link(seat) and not invitations.is_invited(seat):
        raise Refusal(f"{seat.name} has no link or invitation to revoke.")


def revoking_warning(seat: Member) -> str:
    """Who would lose what by `revoke_link`."""
    _must_have_way_in(seat)
    losses = []
    if has_link(seat):
        losses.append(
            f"{seat.name} is shut out until you make a new link: this one stops working, "
            "every device that used it is signed out, and their API tokens end. Their characters stay."
        )
        if seat.user and invitations.has_recovery_link(seat.user):
            losses.append("The recovery link that the site’s owner made for them stops working too.")
    if invitations.is_invited(seat):
        losses.append(invitations.ending_warning(seat))
    return " ".join(losses)


def revoke_link(*, member: Member, seat: str) -> str:
    """Ends the seat's link and invitation, and everything that the link let in. Returns what the log is told."""
    member.require_referee(MANAGE)
    with locked_write(member) as journal:
        found = access.seat(member, seat)
        _must_have_way_in(found)
        ended = []
        if found.user and has_link(found):
            found.link_digest = None
            found.save(update_fields=["link_digest"])
            ended.append(f"{found.name}’s link is revoked.")
            if invitations.has_recovery_link(found.user):
                ended.append(f"{found.name}’s recovery link is withdrawn.")
            accounts.shut_out(user=found.user)
        if invitations.is_invited(found):
            found.invitations.all().delete()
            ended.append(f"{found.name}’s invitation is withdrawn.")
        report = " ".join(ended)
        journal.note_for_referees(report)
    return report


def stepping_down_warning(seat: Member) -> str:
    """Who else would lose what if this seat were no longer a referee's."""
    if not seat.is_referee or not seat.user:
        return ""
    open_invitations = invitations.unexpired().filter(member__campaign=seat.campaign_id).order_by("member__name")
    names = ", ".join(open_invitations.values_list("member__name", flat=True))
    return f"When a referee steps down, the open invitations stop working: {names}." if names else ""


def remove(*, member: Member, seat: str) -> None:
    """Their characters and their entries in the log stay."""
    member.require_referee(MANAGE)
    with locked_write(member) as journal:
        found = access.seat(member, seat)
        if found.user and accounts.is_last_referee(found):
            raise Refusal("A campaign needs a referee. Add a co-referee first, or delete the campaign.")
        accounts.end_invitations_known_to(found)
        journal.announce(f"{found.name} left the table.")
        found.delete()
        if found.user and found.user.home_id == journal.campaign.pk:
            found.user.delete()


def opened_by(secret: str) -> Member:
    seat = Member.objects.select_related("campaign", "user").filter(link_digest=digest(secret)).first()
    if not seat or not seat.user or seat.user.has_usable_password():
        raise Missing("This link no longer works. Ask your referee for a new one, or sign in if you set a password.")
    return seat


@transaction.atomic
def keep(*, secret: str, user: User, name: str = "", password: str = "") -> None:
    """Adds the seat that this link opens to `user`, which ends the link.

    If `user` came by a link too, it first gets this name and password, so that neither link opens the other's seat.
    """
    link_account = opened_by(secret).user
    assert link_account
    if link_account == user:
        raise Refusal("This is the seat that you are signed in to already.")
    accounts.lock(link_account)
    # The referee may have replaced the link while this waited for the lock.
    opened_by(secret)
    if not user.has_usable_password():
        accounts.give_credentials(user=user, name=name, password=password)
    merging.merge(link_account=link_account, into=user)
