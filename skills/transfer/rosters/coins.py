"""Counts a Foundry actor's coins as gold pieces, and names the treasure that is not counted."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import Any

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.transfer.rosters import cells
from skills.transfer.rosters.actor_fields import items_of, label, system_of, text_at

# Such as `GP`, `Gold pieces` or `[01.00] Gold (gp)`, and never `Gold ring`.
ENGLISH_COIN = re.compile(
    r"(\[[^\]]*\] ?)?([pgesc]p|(platinum|gold|electrum|silver|copper)( (pieces?|coins?))?|.*\([pgesc]p\))"
)
# Old-School Essentials names the gold of a new character in the table's language, and translates no other coin.
TRANSLATED_GOLD = {
    *("gm", "mo", "po", "sz"),
    *("goldmünzen", "guldmynt", "monedas de oro", "monete d'oro", "peces d'or", "peças de ouro", "pièces d'or"),
    *("sztuki złota", "золотые части", "金币", "금화"),
}
DECIMAL = re.compile(r"[0-9]{1,12}(\.[0-9]{1,20})?")
# The other two systems keep a count of each coin. These are the coins' worth in gp, by where the counts are kept.
SWORDS_AND_WIZARDRY = {"gp": Fraction(1), "sp": Fraction(1, 10), "cp": Fraction(1, 100)}
BASIC_FANTASY = {"pp": Fraction(5), "ep": Fraction(1, 2), **SWORDS_AND_WIZARDRY}
RATES = {"treasure": SWORDS_AND_WIZARDRY, "money": BASIC_FANTASY}


@dataclass(frozen=True)
class Purse:
    """`counted` has the worth in gp of each heap of coins."""

    counted: list[Fraction] = field(default_factory=list)
    uncounted: list[str] = field(default_factory=list)

    @property
    def gold(self) -> int | None:
        return floor(sum(self.counted)) if self.counted else None


def purse_of(actor: dict[str, Any]) -> Purse:
    purse = Purse()
    system = system_of(actor)
    for place, rates in RATES.items():
        if isinstance(system.get(place), dict):
            _add_counts(purse, system[place], rates)
    for item in filter(is_treasure, items_of(actor)):
        _add_item(purse, item)
    return purse


def is_treasure(item: Any) -> bool:
    return system_of(item).get("treasure") is True


def _add_counts(purse: Purse, counts: dict[str, Any], rates: dict[str, Fraction]) -> None:
    for coin in counts:
        written = text_at(counts, coin)
        if written and coin in rates:
            purse.counted.append(_number(written, coin) * rates[coin])
        elif written not in ("", "0"):
            purse.uncounted.append(f"{label(coin)} ({label(written)})")


def _add_item(purse: Purse, item: Any) -> None:
    """At the file's own rates, since platinum is worth 5 at some tables and 10 at others."""
    name = text_at(item, "name")[: limits.NAME]
    cost = text_at(system_of(item), "cost") or "0"
    quantity = text_at(system_of(item), "quantity") or "0"
    if not _is_coin(name):
        purse.uncounted.append(f"{label(name)} ({label(quantity)} at {label(cost)} gp)")
    elif _number(quantity, name) and not _number(cost, name):
        purse.uncounted.append(f"{label(name)} ({label(quantity)}, with no cost)")
    else:
        purse.counted.append(_number(cost, name) * _number(quantity, name))


def _is_coin(name: str) -> bool:
    key = name_key(name).replace("’", "'")
    return key in TRANSLATED_GOLD or bool(ENGLISH_COIN.fullmatch(key))


def _number(written: str, coin: str) -> Fraction:
    if DECIMAL.fullmatch(written):
        return Fraction(written)
    try:
        return Fraction(cells.gold(written) or 0)
    except Refusal:
        raise Refusal(f"The coins “{label(coin)}” have a cost or quantity that is no number.") from None
