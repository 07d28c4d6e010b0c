"""Where the party is, and the turns and timers of today."""

from dataclasses import dataclass

from campaign.cache import ENTRY_BYTES, cache, fleeting
from campaign.models import Campaign, Member
from campaign.models.sql import Row, select
from campaign.wording import name_key
from skills.models import Kind, Light, Place, SavedRoll
from skills.models.entry_data import StoredClock, StoredRoute
from skills.rules import Clock, LightRule, PlaceRule, Roster, SavedRolls, Sheet, Step, by_name_key, worth_as_a_guide
from skills.selectors.parties import roster_of
from skills.selectors.party_list import PRESENT, is_present

# A timer with no more than these turns left is about to run out.
LAST_TURNS = 1
# Each kind is looked up by itself, which goes straight down an index however long the log is.
LATEST_OF_A_KIND = """
    SELECT * FROM (
        SELECT id, kind, data, actor_id, actor_name FROM campaign_entry
        WHERE campaign_id = %s AND kind = %s AND voided_by_id IS NULL ORDER BY id DESC LIMIT 1
    ) latest
"""


@dataclass(frozen=True)
class Route:
    """The referee's side of an expedition, which changes only with the campaign's stamp."""

    stored: StoredRoute
    places: dict[str, PlaceRule]
    lights: list[LightRule]
    saved_rolls: SavedRolls

    @property
    def place(self) -> PlaceRule | None:
        return self.places.get(name_key(self.stored.place))

    @property
    def rolls_left_outside(self) -> set[str]:
        """The name keys of the rolls that days of travel make, if the party is where time goes by turns."""
        if self.place is None or self.place.step != Step.TURN:
            return set()
        outdoors = [place for place in self.places.values() if place.step == Step.DAY]
        return {name_key(roll.name) for place in outdoors for roll in place.rolls}

    def guide_in(self, roster: Roster) -> Sheet | None:
        """A guide who is away, or has died, retired or been deleted, leaves the party with none."""
        sheet = roster.sheets.get(self.stored.guide)
        return sheet if sheet and can_guide(sheet) else None

    def what_follows_here(self, roll_name: str) -> tuple[str, ...]:
        """The saved rolls that follow from the referee's roll of this name, in the place where the party is."""
        rolls = self.place.rolls if self.place else ()
        return next((roll.then for roll in rolls if name_key(roll.name) == name_key(roll_name) and not roll.skill), ())


def can_guide(sheet: Sheet) -> bool:
    return sheet.in_play and not sheet.absence


@dataclass(frozen=True)
class TimerLine:
    id: str
    name: str
    turns_left: int
    secret: bool

    @property
    def is_running_out(self) -> bool:
        return self.turns_left <= LAST_TURNS


@dataclass(frozen=True)
class Expedition:
    """As one seat may see it. A player's has only the turn and the public timers."""

    turn: int
    timers: tuple[TimerLine, ...]
    place: PlaceRule | None = None
    guide: str = ""
    guide_name: str = ""
    guide_is_busy: bool = False
    travelled: int = 0
    rest_due: bool = False
    lights: tuple[LightRule, ...] = ()

    @property
    def is_travelling(self) -> bool:
        return self.place is not None and self.place.step == Step.DAY

    @property
    def steps_taken(self) -> int:
        return self.travelled if self.is_travelling else self.turn


def latest_entry(campaign: Campaign, *kinds: Kind) -> Row | None:
    """The last entry of any of these kinds that stands."""
    parameters = [value for kind in kinds for value in (campaign.pk, kind.value)]
    rows = select(" UNION ALL ".join([LATEST_OF_A_KIND] * len(kinds)), *parameters)
    return max(rows, key=lambda row: row["id"], default=None)


def clock_of(campaign: Campaign) -> Clock:
    """With its secret timers."""

    def read() -> Clock:
        latest = latest_entry(campaign, Kind.TURN, Kind.TIMER, Kind.TIME)
        if latest is None or latest["kind"] == Kind.TIME:
            return Clock()
        return StoredClock.model_validate_json(latest["data"]).clock

    return fleeting.get(("clock", campaign.uid), campaign.revision, read)


def route_of(campaign: Campaign) -> Route:
    def read() -> Route:
        latest = latest_entry(campaign, Kind.PLACE, Kind.TRAVEL)
        places = Place.objects.filter(campaign=campaign).order_by("pk")
        return Route(
            StoredRoute.model_validate_json(latest["data"]) if latest else StoredRoute(),
            places={name_key(row.name): row.rule for row in places},
            lights=[row.rule for row in Light.objects.filter(campaign=campaign).order_by("pk")],
            saved_rolls=by_name_key(row.rule for row in SavedRoll.objects.filter(campaign=campaign).order_by("pk")),
        )

    def weigh(route: Route) -> int:
        return ENTRY_BYTES * len(route.places) + sum(len(roll.results) for roll in route.saved_rolls.values())

    return cache.get(("route", campaign.uid), campaign.stamp, read, weigh)


def expedition_of(member: Member) -> Expedition:
    clock = clock_of(member.campaign)
    shown = clock.timers if member.is_referee else clock.as_players_know_it().timers
    timers = tuple(TimerLine(each.id, each.name, clock.turns_left(each), each.secret) for each in shown)
    if not member.is_referee:
        return Expedition(clock.turn, timers)
    route = route_of(member.campaign)
    guide = route.guide_in(roster_of(member))
    return Expedition(
        clock.turn,
        timers,
        place=route.place,
        guide=guide.id if guide else "",
        guide_name=guide.name if guide else "",
        guide_is_busy=bool(guide and guide.status not in PRESENT),
        travelled=route.stored.travelled,
        rest_due=clock.is_rest_due(route.place),
        lights=tuple(route.lights),
    )


def best_guide(member: Member) -> Sheet | None:
    """Of those present, whoever would do best in the place that asks the most of a guide."""
    roster = roster_of(member)
    places = route_of(member.campaign).places.values()
    place = max(places, key=lambda each: sum(bool(roll.skill) for roll in each.rolls), default=None)
    if place is None or not any(roll.skill for roll in place.rolls):
        return None
    present = filter(is_present, roster.playing)
    return max(present, key=lambda sheet: worth_as_a_guide(roster, place, sheet.id), default=None)
