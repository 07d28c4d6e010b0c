"""Who would get what from a treasure. The preview and the sharing itself both go by this."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from campaign import limits
from campaign.models import Member
from campaign.wording import and_list
from skills.models import Character
from skills.rules import WHOLE, Roster, Sheet, divide, from_hundredths, to_hundredths

NAMED_SHARES = {WHOLE: "a share", WHOLE // 2: "half a share"}


@dataclass(frozen=True)
class Portion:
    """`share` is in hundredths."""

    sheet: Sheet
    share: int
    gold: int

    @property
    def share_in_words(self) -> str:
        return NAMED_SHARES.get(self.share, f"{from_hundredths(self.share)} shares")


@dataclass(frozen=True)
class Sharing:
    amount: int
    portions: tuple[Portion, ...]
    left: int

    @property
    def by_share(self) -> list[tuple[Portion, list[str]]]:
        """For each size of share, largest first, one such portion and the names of all who get it."""
        alike: dict[int, list[Portion]] = {}
        for portion in sorted(self.portions, key=lambda portion: -portion.share):
            alike.setdefault(portion.share, []).append(portion)
        return [(portions[0], [each.sheet.name for each in portions]) for portions in alike.values()]

    @property
    def on_paper(self) -> str:
        """The names of those whose gold must be written down by hand."""
        return and_list([each.sheet.name for each in self.portions if each.gold and each.sheet.gold is None])

    @property
    def summary(self) -> str:
        sizes = [f"{portion.gold:,} gp for {portion.share_in_words}" for portion, _ in self.by_share]
        sentences = [f"{self.amount:,} gp is shared out: {and_list(sizes)}."]
        if self.left:
            sentences.append(f"{self.left:,} gp is left over.")
        if self.on_paper:
            sentences.append(f"Write it on paper for {self.on_paper}.")
        return " ".join(sentences)


def plan_sharing(roster: Roster, amount: int, shares: Mapping[str, Decimal]) -> Sharing:
    sheets = {id: roster.sheet(id) for id in shares}
    hundredths = {id: to_hundredths(share, "share", limits.SHARES) for id, share in shares.items()}
    division = divide(amount, hundredths)
    portions = tuple(Portion(sheets[id], hundredths[id], gold) for id, gold in division.portions.items())
    return Sharing(amount, portions, division.left)


def usual_shares(member: Member) -> dict[str, Decimal]:
    """Every character's, by id."""
    member.require_referee("share out treasure")
    rows = Character.objects.filter(campaign=member.campaign_id).values_list("uid", "share")
    return {id: from_hundredths(share) for id, share in rows}
