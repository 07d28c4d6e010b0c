"""Each book's experience for the levels of its classes, and its bonus to experience."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from campaign.wording import name_key
from skills.rules.systems.abilities import modifier_for


@dataclass(frozen=True)
class ClassLevels:
    """`prime` is the class's prime requisite. It is empty for a class that has several."""

    prime: str
    xp: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Advancement:
    """`bonus` takes a prime requisite, the scores and the race. It gives a percentage, or None if it cannot tell."""

    classes: Mapping[str, ClassLevels]
    bonus: Callable[[str, Mapping[str, int], str], int | None]


def _levels(prime: str, from_level_2: str, then: int = 0, to: int = 0) -> ClassLevels:
    """After those that are listed, each level takes `then` more, as far as level `to`."""
    xp = [0, *map(int, from_level_2.split())]
    while len(xp) < to:
        xp.append(xp[-1] + then)
    return ClassLevels(prime, tuple(xp))


def _by_prime(percent_from: Mapping[int, int]) -> Callable[[str, Mapping[str, int], str], int | None]:
    steps = tuple(percent_from.items())
    return lambda prime, scores, race: modifier_for(scores[prime], steps) if prime in scores else None


def _for_humans(prime: str, scores: Mapping[str, int], race: str) -> int | None:
    return (10 if name_key(race) == "human" else 0) if race else None


def _for_each_good_score(prime: str, scores: Mapping[str, int], race: str) -> int | None:
    return sum(5 for ability in (prime, "wis", "cha") if scores.get(ability, 0) >= 13) if prime in scores else None


BX = Advancement(
    {
        "Cleric": _levels("wis", "1500 3000 6000 12000 25000 50000 100000", then=100_000, to=14),
        "Dwarf": _levels("str", "2200 4400 8800 17000 35000 70000 140000", then=130_000, to=12),
        "Elf": _levels("", "4000 8000 16000 32000 64000 120000 250000 400000 600000"),
        "Fighter": _levels("str", "2000 4000 8000 16000 32000 64000 120000", then=120_000, to=14),
        "Halfling": _levels("", "2000 4000 8000 16000 32000 64000 120000"),
        "Magic-User": _levels("int", "2500 5000 10000 20000 40000 80000 150000", then=150_000, to=14),
        "Thief": _levels("dex", "1200 2400 4800 9600 20000 40000 80000 160000", then=120_000, to=14),
    },
    _by_prime({1: -20, 6: -10, 9: 0, 13: 5, 16: 10}),
)

BASIC_FANTASY = Advancement(
    {
        "Cleric": _levels("wis", "1500 3000 6000 12000 24000 48000 90000", then=90_000, to=20),
        "Fighter": _levels("str", "2000 4000 8000 16000 32000 64000 120000", then=120_000, to=20),
        "Magic-User": _levels("int", "2500 5000 10000 20000 40000 80000 150000", then=150_000, to=20),
        "Thief": _levels("dex", "1250 2500 5000 10000 20000 40000 75000", then=75_000, to=20),
    },
    _for_humans,
)

SWORDS_AND_WIZARDRY = Advancement(
    {
        "Assassin": _levels("", "1500 3000 6000 12000 24000 48000 96000 192000 275000 400000", then=150_000, to=20),
        "Cleric": _levels("wis", "1500 3000 6000 12000 24000 48000 100000", then=70_000, to=20),
        "Druid": _levels(
            "", "2000 4000 8000 13000 20000 40000 60000 90000 130000 200000 400000 800000", then=150_000, to=20
        ),
        "Fighter": _levels("str", "2000 4000 8000 16000 32000 64000 128000 256000 350000", then=100_000, to=20),
        "Magic-User": _levels("int", "2500 5000 10000 20000 35000 50000 75000 100000", then=100_000, to=20),
        "Monk": _levels(
            "wis",
            "2500 5000 10000 20000 40000 80000 160000 320000 420000 620000 820000 1020000 1320000 1720000",
            then=500_000,
            to=20,
        ),
        "Paladin": _levels("str", "2000 4000 8000 16000 32000 64000 128000 256000 350000", then=100_000, to=20),
        "Ranger": _levels(
            "str",
            "2500 5000 12000 25000 50000 100000 175000 275000 550000 825000 1100000 1375000 1600000",
            then=200_000,
            to=20,
        ),
        "Thief": _levels("dex", "1250 2500 5000 10000 20000 40000 60000 90000 120000 240000", then=130_000, to=20),
    },
    _for_each_good_score,
)

LABYRINTH_LORD = Advancement(
    {
        "Cleric": _levels("wis", "1565 3125 6251 12501 25001 50001 100001", then=100_000, to=20),
        "Dwarf": _levels("str", "2187 4375 8751 17501 35001 70001 140001 280001 400001 540001 660001"),
        "Elf": _levels("", "4065 8125 16251 32501 65001 130001 200001", then=200_000, to=10),
        "Fighter": _levels("str", "2035 4065 8125 16251 32501 65001 120001", then=120_000, to=20),
        "Halfling": _levels("", "2035 4065 8125 16251 32501 65001 130001"),
        "Magic-User": _levels("int", "2501 5001 10001 20001 40001 80001 160001", then=150_000, to=20),
        "Thief": _levels("dex", "1251 2501 5001 10001 20001 40001 80001 160001", then=120_000, to=20),
    },
    _by_prime({1: -10, 6: -5, 9: 0, 13: 5, 16: 10}),
)

OSRIC = Advancement(
    {
        "Assassin": _levels(
            "", "1500 3000 6000 12000 25000 50000 100000 200000 300000 450000 600000 750000 1000000 1500000"
        ),
        "Cleric": _levels(
            "wis",
            "1500 3000 6000 13000 27000 55000 110000 220000 450000 675000 900000 "
            "1125000 1350000 1575000 1800000 2050000 2300000 2550000 2700000",
        ),
        "Druid": _levels("", "2000 4000 8000 12000 20000 35000 60000 90000 125000 200000 300000 750000 1500000"),
        "Fighter": _levels("str", "2000 4000 8000 17000 35000 70000 125000 250000", then=250_000, to=20),
        "Illusionist": _levels("", "2500 4750 9000 18000 35000 60000 95000 145000 220000", then=220_000, to=20),
        "Magic-User": _levels(
            "int", "2400 4800 10250 22000 40000 60000 80000 140000 250000 375000", then=375_000, to=20
        ),
        "Monk": _levels(
            "", "2000 5000 10000 21250 45000 100000 200000 350000 500000 700000 950000 1250000", then=500_000, to=17
        ),
        "Paladin": _levels("", "2550 5500 12500 25000 45000 95000 175000 325000 600000 1000000", then=350_000, to=20),
        "Ranger": _levels("", "2250 4500 9500 20000 40000 90000 150000 225000 325000", then=325_000, to=20),
        "Thief": _levels("dex", "1250 2500 5000 10000 20000 40000 70000 110000 160000 220000", then=220_000, to=20),
    },
    _by_prime({1: 0, 16: 10}),
)
