"""Choosing where the party is, and who guides it."""

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Audience, Member
from campaign.wording import name_key
from skills.models import Kind
from skills.models.entry_data import StoredRoute
from skills.selectors.expedition import route_of
from skills.services.writing.changes import changing_campaign


def choose_place(*, member: Member, place: str, guide: str | None = None) -> None:
    """An empty `place` or `guide` is none. If `guide` is None, the last one stays."""
    member.require_referee("choose where the party is")
    place = limits.clean_line(place, "place")
    with changing_campaign(member) as change:
        route = route_of(change.journal.before)
        chosen = route.places.get(name_key(place))
        if place and chosen is None:
            raise Refusal(f"There is no place called {place}. Add it under Settings first.", "place")
        former_guide = route.guide_in(change.roster)
        leader = change.roster.sheet(guide, "guide") if guide else None
        if guide is None:
            leader = former_guide
        if leader and not leader.in_play:
            raise Refusal(f"{leader.name} is {leader.status}, and cannot guide the party.", "guide")
        stays = chosen == route.place
        if stays and leader == former_guide:
            return
        stored = StoredRoute(
            place=chosen.name if chosen else "",
            guide=leader.id if leader else "",
            travelled=route.stored.travelled if stays else 0,
        )
        says = f"The party’s place is {chosen.name}" if chosen else "The party is in no place"
        if leader and (leader != former_guide or (chosen and any(roll.skill for roll in chosen.rolls))):
            says += f", with {leader.name} as guide"
        change.journal.write(Kind.PLACE, f"{says}.", audience=Audience.REFEREES, data=stored.as_json())
