"""Who would get and pay what on coming home. The preview and the act both go by this."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Member
from campaign.wording import and_list
from skills.models import Character
from skills.rules import (
    WHOLE,
    EarnedBy,
    Roster,
    Sheet,
    divide,
    from_hundredths,
    must_afford,
    to_hundredths,
    with_bonus,
)
from skills.selectors.experience import ExperienceAccount, experience_accounts, gold_earns

NAMED_SHARES = {WHOLE: "a share", WHOLE // 2: "half a share"}


@dataclass(frozen=True)
class Homecoming:
    """Any of its three parts may be left out. The treasure and the experience are divided by the same `shares`.

    `reason` says what they are shares of. With `awards_due`, those who take part are also awarded whatever experience
    gold has earned them. With `remember`, each share and charge, even one of 0, becomes its character's usual one.
    With `leaves_the_place`, the party's expedition ends too.
    """

    shares: Mapping[str, Decimal] = field(default_factory=dict)
    treasure: int | None = None
    experience: int | None = None
    charges: Mapping[str, int] = field(default_factory=dict)
    reason: str = ""
    charged_for: str = ""
    charges_earn: bool = False
    allow_debt: bool = False
    awards_due: bool = False
    remember: bool = False
    leaves_the_place: bool = False
    day: int | None = None


@dataclass(frozen=True)
class Portion:
    """One character's part. `share` is in hundredths, and `experience` has their bonus counted.

    `earnings` is their account with this gold in it, if what it makes due is to be awarded.
    """

    sheet: Sheet
    share: int
    gold: int
    experience: int
    charge: int
    earnings: ExperienceAccount | None

    @property
    def share_in_words(self) -> str:
        return NAMED_SHARES.get(self.share, f"{from_hundredths(self.share)} shares")

    @property
    def all_experience(self) -> int:
        return self.experience + (self.earnings.due if self.earnings else 0)

    @property
    def after(self) -> Sheet:
        gold, xp = self.sheet.gold, self.sheet.xp
        return replace(
            self.sheet,
            gold=None if gold is None else gold + self.gold - self.charge,
            xp=None if xp is None else xp + self.all_experience,
        )


@dataclass(frozen=True)
class Settlement:
    """`left` is the treasure that does not divide."""

    asked: Homecoming
    portions: tuple[Portion, ...]
    left: int

    @property
    def by_share(self) -> list[tuple[Portion, list[str]]]:
        """For each size of share, largest first, one such portion and the names of all who get it."""
        alike: dict[int, list[Portion]] = {}
        for portion in sorted(self.portions, key=lambda portion: -portion.share):
            if portion.share:
                alike.setdefault(portion.share, []).append(portion)
        return [(portions[0], [each.sheet.name for each in portions]) for portions in alike.values()]

    @property
    def moves_gold(self) -> bool:
        return any(each.gold or each.charge for each in self.portions)

    @property
    def gives_experience(self) -> bool:
        return any(each.all_experience for each in self.portions)

    @property
    def could_earn_experience(self) -> bool:
        """Whether any of the treasure goes to someone whose experience is kept here."""
        return any(each.gold and each.sheet.xp is not None for each in self.portions)

    @property
    def awards_for_gold(self) -> bool:
        return any(each.earnings for each in self.portions)

    @property
    def on_paper(self) -> str:
        """The names of those who must write down some of it by hand."""

        def must_write(each: Portion) -> bool:
            has_gold = bool(each.gold or each.charge) and each.sheet.gold is None
            return has_gold or (bool(each.all_experience) and each.sheet.xp is None)

        return and_list([each.sheet.name for each in self.portions if must_write(each)])

    @property
    def ready_for_a_level(self) -> str:
        return and_list([each.sheet.name for each in self.portions if each.after.awaits_a_level])

    @property
    def summary(self) -> str:
        return " ".join(self._sentences())

    def _sentences(self) -> Iterator[str]:
        if self.asked.treasure:
            sizes = [f"{portion.gold:,} gp for {portion.share_in_words}" for portion, _ in self.by_share]
            yield f"{self.asked.treasure:,} gp is shared out: {and_list(sizes)}."
        if self.left:
            yield f"{self.left:,} gp is left over."
        if self.gives_experience:
            yield f"{sum(each.all_experience for each in self.portions):,} XP is awarded."
        if charged := sum(each.charge for each in self.portions):
            yield f"{charged:,} gp is charged."
        if self.on_paper:
            yield f"Write it on paper for {self.on_paper}."
        if self.gives_experience and self.ready_for_a_level:
            yield f"{self.ready_for_a_level} can gain a level."


def settle(member: Member, roster: Roster, asked: Homecoming) -> Settlement:
    sheets = {id: roster.sheet(id) for id in (*asked.shares, *asked.charges)}
    shares = {id: to_hundredths(share, "share", limits.SHARES) for id, share in asked.shares.items()}
    gold = {} if asked.treasure is None else divide(asked.treasure, shares).portions
    experience = {} if asked.experience is None else divide(asked.experience, shares, "XP", "experience").portions
    earns = gold_earns(member.campaign)
    accounts = experience_accounts(member, roster) if asked.awards_due and earns else {}

    portions = []
    for id, sheet in sheets.items():
        charge = limits.within(asked.charges.get(id, 0), "charge", 0, limits.GOLD)
        spent = charge if asked.charges_earn else 0
        earning = gold.get(id, 0) if earns == EarnedBy.TREASURE else spent
        account = accounts[id].with_more(earning) if accounts else None
        points = with_bonus(experience.get(id, 0), sheet.character.xp_bonus)
        due = account if account and account.due > 0 else None
        if shares.get(id) or charge:
            portions.append(Portion(sheet, shares.get(id, 0), gold.get(id, 0), points, charge, due))
    for portion in portions:
        _must_fit(portion, allow_debt=asked.allow_debt)
    if not (gold or experience or any(each.charge or each.earnings for each in portions)):
        raise Refusal("There is nothing to record yet. Give an amount to share out, or to charge.")
    return Settlement(asked, tuple(portions), (asked.treasure or 0) - sum(gold.values()))


def _must_fit(portion: Portion, *, allow_debt: bool) -> None:
    sheet = portion.sheet
    if sheet.gold is not None and portion.gold and sheet.gold + portion.gold > limits.GOLD:
        raise Refusal(f"{sheet.name}’s purse would pass the limit of {limits.GOLD:,} gp.", "amount")
    must_have_room_for_experience(sheet, portion.all_experience)
    if sheet.gold is not None and not allow_debt:
        with_their_share = replace(sheet, gold=sheet.gold + portion.gold)
        must_afford(with_their_share, portion.charge, "charges", "Lower the charge, or allow the debt.")


def must_have_room_for_experience(sheet: Sheet, experience: int) -> None:
    if sheet.xp is not None and experience and sheet.xp + experience > limits.EXPERIENCE:
        raise Refusal(f"{sheet.name}’s experience would pass the limit of {limits.EXPERIENCE:,}.", "experience")


def usual_terms(member: Member) -> dict[str, tuple[Decimal, int]]:
    """Every character's usual share and charge, by id."""
    member.require_referee("share out treasure")
    rows = Character.objects.filter(campaign=member.campaign_id).values_list("uid", "share", "upkeep")
    return {id: (from_hundredths(share), upkeep) for id, share, upkeep in rows}
