"""The places that a campaign starts with. These are B/X's figures, which serve wherever a book gives none."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from skills.rules.checks.rolls import Visibility
from skills.rules.systems.places import LightRule, PlaceRoll, PlaceRule, Step

SURPRISE = "Surprise"
WOODCRAFT = "Woodcraft"
FORAGE = PlaceRoll("Forage", WOODCRAFT, "1-in-6", visibility=Visibility.PUBLIC, yields="food for 1d6")


def dungeon(monsters_every: int, rest_every: int | None, *, house: bool = False) -> PlaceRule:
    monsters = PlaceRoll("Wandering monsters", chance="1-in-6", every=monsters_every, then=(SURPRISE,))
    return PlaceRule("Dungeon", Step.TURN, rest_every, (monsters,), house)


def terrain(name: str, lost: str, monsters_in_six: int, *, house: bool = False) -> PlaceRule:
    """With no chance for `lost`, nobody can be."""
    getting_lost = [PlaceRoll("Lost", WOODCRAFT, lost, hazard=True)] if lost else []
    encounter = PlaceRoll("Encounter", chance=f"{monsters_in_six}-in-6", then=(SURPRISE,))
    return PlaceRule(name, Step.DAY, rolls=(*getting_lost, FORAGE, encounter), house=house)


def lights(torch: str, lantern: str, *, house: bool = False) -> tuple[LightRule, ...]:
    return LightRule("Torch", torch, house), LightRule("Lantern", lantern, house)


def as_house(places: Iterable[PlaceRule]) -> tuple[PlaceRule, ...]:
    return tuple(replace(place, house=True) for place in places)


ROAD = terrain("Road", "", 1, house=True)
BX_TERRAINS = (
    ROAD,
    terrain("Clear", "1-in-6", 1),
    terrain("Grassland", "1-in-6", 1),
    terrain("Barren", "2-in-6", 2),
    terrain("Hills", "2-in-6", 2),
    terrain("Woods", "2-in-6", 2),
    terrain("Mountains", "2-in-6", 3),
    terrain("Desert", "3-in-6", 2),
    terrain("Jungle", "3-in-6", 3),
    terrain("Swamp", "3-in-6", 3),
)
BX_PLACES = (dungeon(2, 6), *BX_TERRAINS)
HOUSE_PLACES = as_house(BX_PLACES)
HOUSE_LIGHTS = lights("6", "24", house=True)


@dataclass(frozen=True)
class Outdoors:
    """The skill that a system's guides roll, and their chance to forage. With no chance, it is their own."""

    skill: str = WOODCRAFT
    forage: str = ""

    def fit(self, place: PlaceRule) -> PlaceRule:
        """A starting place, as it is played under this system."""

        def fitted(roll: PlaceRoll) -> PlaceRoll:
            chance = self.forage if roll.name == FORAGE.name else roll.chance
            return replace(roll, skill=self.skill, chance=chance) if roll.skill else roll

        return replace(place, rolls=tuple(map(fitted, place.rolls)))
