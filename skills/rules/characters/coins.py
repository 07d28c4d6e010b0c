"""Reads an amount of gold as people write one: `1,200`, `150 gp` or `3000 gp 4000 sp`."""

import re
from dataclasses import dataclass
from fractions import Fraction

from campaign import limits
from campaign.errors import Refusal

# What each coin is worth, in copper.
COPPER_IN = {"p": 500, "g": 100, "e": 50, "s": 10, "c": 1}
NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]{1,2})?|[0-9]{1,12}(?:\.[0-9]{1,2})?"
COIN = r"(?:[pgesc]\.?p\.?|g|(?:platinum|gold|electrum|silver|copper)(?: (?:pieces?|coins?))?)(?![a-z])"
HEAP = re.compile(rf"(?P<number>{NUMBER}) ?(?P<coin>{COIN})")
BETWEEN_HEAPS = re.compile(r"(?:[ ,;+&]|and)*")


@dataclass(frozen=True)
class Coins:
    """Purses hold whole gold pieces, so any `copper` that is left over is dropped."""

    gold: int
    copper: int = 0

    @property
    def words(self) -> str:
        silver, copper = divmod(self.copper, COPPER_IN["s"])
        change = " ".join(f"{number} {coin}" for number, coin in ((silver, "sp"), (copper, "cp")) if number)
        gold = f"{self.gold:,} gp".replace("-", "−")
        return f"{gold}, leaving out {change}" if change else gold


def read_coins(typed: str, field: str = "amount") -> Coins:
    """A number by itself is gold. A minus sign in front makes the whole amount negative."""
    text = limits.clean_line(typed, field).lower().translate(limits.MINUS_SIGNS)
    sign = -1 if text.startswith("-") else 1
    text = re.sub("^[+-] ?", "", text)
    if re.fullmatch(NUMBER, text):
        text += " gp"
    heaps = list(HEAP.finditer(text))
    if not heaps or not BETWEEN_HEAPS.fullmatch(HEAP.sub("", text)) or re.search("[0-9],[0-9]{1,2}(?![0-9])", text):
        raise Refusal("Type a number of gp, or coins such as “300 gp 40 sp”.", field)
    worth = sum(Fraction(heap["number"].replace(",", "")) * COPPER_IN[heap["coin"][0]] for heap in heaps)
    gold, copper = divmod(int(worth), COPPER_IN["g"])
    return Coins(sign * gold, copper)
