"""A course or a project as it is asked for."""

from dataclasses import dataclass, replace

from campaign import limits
from skills.rules.checks.amounts import Amount, read_amount
from skills.rules.checks.dice import Thrower
from skills.rules.downtime.teachers import TeacherChoice
from skills.rules.systems.experience import read_days_of_work


def read_price(text: str) -> Amount:
    return read_amount(text, "price", 0, limits.GOLD)


@dataclass(frozen=True)
class Enrolment:
    """What is left out comes from the rules: the next rank, its price and days, paid by the pupil, from today.

    A project has its name in `project`, and no skill. A `day` after today, or `when_free`, makes a booking.
    A project's price and days may be dice, as text. It is quoted at their highest, and they are thrown as it is begun.
    One that `gives_level` does so in the class `calling`. It is refused unless the character's `levels_counted_on`
    are still as given.
    """

    character: str
    skill: str = ""
    rank: str = ""
    teacher: TeacherChoice | None = None
    price: int | None = None
    days: int | None = None
    payer: str = ""
    lesson: str = ""
    allow_debt: bool = False
    day: int | None = None
    when_free: bool = False
    project: str | None = None
    price_dice: str = ""
    days_dice: str = ""
    gives_level: bool = False
    calling: str = ""
    levels_counted_on: int | None = None

    def with_terms(self, price: int | str | None, days: int | str | None) -> "Enrolment":
        """Each is a number, or text that holds a number or dice. With None it stays as it is."""
        changed = self
        if price is not None:
            number, dice = _number_or_dice(price, read_price(price) if isinstance(price, str) else None)
            changed = replace(changed, price=number, price_dice=dice)
        if days is not None:
            number, dice = _number_or_dice(days, read_days_of_work(days) if isinstance(days, str) else None)
            changed = replace(changed, days=number, days_dice=dice)
        return changed

    @property
    def lowest_price(self) -> int | None:
        return read_price(self.price_dice).lowest if self.price_dice else self.price

    @property
    def fewest_days(self) -> int | None:
        return read_days_of_work(self.days_dice).lowest if self.days_dice else self.days

    def thrown(self, thrower: Thrower) -> "Enrolment":
        days = read_days_of_work(self.days_dice).throw(thrower) if self.days_dice else None
        return self.with_terms(read_price(self.price_dice).throw(thrower) if self.price_dice else None, days)


def _number_or_dice(given: int | str, amount: Amount | None) -> tuple[int, str]:
    if amount is None:
        return int(given), ""
    return amount.highest, " ".join(str(given).split()) if amount.count else ""
