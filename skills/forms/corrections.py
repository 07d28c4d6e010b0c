"""Amending a roll."""

from campaign.forms.base import Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Text, Tick
from skills.forms.dice import Modifier, must_suit_the_dice
from skills.rules import Roll
from skills.services.checks.amendments import Amendment


class AmendForm(EditForm):
    modifier = Modifier("Modifier", signed=True)
    reason = Text("For what", placeholder="rope")
    chance = Text("Chance")
    bonus = Modifier("Rank’s bonus", placeholder="in full")
    opponent_modifier = Modifier("Opponent’s modifier", signed=True)
    hazard = Tick("The chance is of a hazard to escape, such as getting lost")
    short = ("modifier", "reason", "chance", "bonus", "opponent_modifier")

    def __init__(self, roll: Roll, data: object) -> None:
        """Only the fields that bear on this kind of check are kept."""
        check = roll.check
        initial: Values = {"modifier": check.side.modifier, "reason": check.side.reason}
        if check.opponent:
            initial["opponent_modifier"] = check.opponent.modifier
        elif not roll.referees_own:
            initial["chance"] = check.chance.text
        if check.chance.dice and not roll.referees_own:
            initial |= {"bonus": check.bonus, "hazard": check.hazard}
        super().__init__(data, initial=initial)
        self.check = check
        self.keep(*initial)
        self.remember()

    def amendment(self) -> Amendment:
        """A modifier that is cleared becomes 0, and a bonus that is cleared counts in full again."""
        must_suit_the_dice(self["modifier"], self.check.dice)
        if self.check.opponent:
            must_suit_the_dice(self["opponent_modifier"], self.check.opponent.contest_dice)
        changes = self.changes
        for name in ("modifier", "opponent_modifier"):
            if name in changes and changes[name] is None:
                changes[name] = 0
        bonus_is_cleared = "bonus" in changes and changes["bonus"] is None
        return Amendment(**changes, full_bonus=bonus_is_cleared)
