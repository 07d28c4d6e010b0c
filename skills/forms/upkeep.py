"""Keeping a sheet up in play: its notes, ranks, chances and picks."""

from django import forms

from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Text
from campaign.models import Member
from campaign.wording import counted
from skills.forms.hints import skill_names
from skills.rules import ABILITIES, PickOffer, Roster, Sheet, Skill, Source, offer_pick, pick_fault
from skills.selectors.parties import roster_of


class NotesForm(EditForm):
    notes = Text("Notes", widget=forms.Textarea({"rows": 10}), help_text="Only the player and the referees see these.")

    def __init__(self, sheet: Sheet, data: object) -> None:
        super().__init__(data, initial={"notes": sheet.character.notes})
        self.remember()


class RankForm(Form):
    skill = Text("Skill", required=True, help_text="A new name makes a new skill.")
    rank = Choice("Rank", radios=True)
    ability = Choice("Usual ability, if the skill is new", [("", "None"), *ABILITIES.items()])

    def __init__(self, roster: Roster, sheet: Sheet, skill: str, data: object) -> None:
        """It opens on the rank above the one that the character holds in `skill`."""
        ranks = roster.rules.rank_names
        held = sheet.rank(roster.skill_named(skill).id)
        next_rank = ranks[min(held + 1, len(ranks) - 1)]
        super().__init__(data, initial={"skill": skill, "rank": next_rank})
        self.suggest("skill", skill_names(roster))
        self.choose("rank", ((rank, rank.capitalize()) for rank in ranks))


class ChanceForm(Form):
    skill = Text("Skill", required=True, help_text="A new name makes a new skill.")
    chance = Text("Chance", placeholder="87% or 3-in-6", help_text="Leave it blank to take the chance off the sheet.")

    aliases = {"chances": "chance"}

    def __init__(self, roster: Roster, data: object) -> None:
        super().__init__(data)
        self.suggest("skill", skill_names(roster))


class PickForm(Form):
    skill = Choice("Skill", required=True)
    speciality = Text("Which one, if it is a language or a trade", placeholder="Elvish")
    instead_of = Choice("Instead of")

    def __init__(self, member: Member, sheet: Sheet, skill: str, data: object) -> None:
        """It opens on `skill`, or else on the first that the points can buy."""
        self.roster = roster_of(member)
        self.sheet = sheet
        every_offer = {each: offer_pick(self.roster.rules, sheet, each) for each in self.roster.skills.values()}
        offers = {each: offer for each, offer in every_offer.items() if offer}
        first = next((each.name for each, offer in offers.items() if not offer.fault), "")
        super().__init__(data, initial={"skill": self.roster.skill_named(skill).name or first})
        self.choose("skill", ((each.name, self._label(each, offer)) for each, offer in offers.items()))
        if not any(each.specialised for each in offers):
            self.drop("speciality")
        picked = [line.skill.name for line in sheet.skills.values() if line.standing.source == Source.PICK]
        if member.is_referee and picked:
            unspent = [("", "Nothing: spend points")] if sheet.points_left else []
            self.choose("instead_of", unspent + [(name, name) for name in picked])
        else:
            self.drop("instead_of")

    def _label(self, skill: Skill, offer: PickOffer) -> str:
        from_level = f", from level {offer.from_level}" if offer.from_level > self.sheet.character.level else ""
        return f"{skill.name}: {offer.improvement.words}, for {counted(offer.cost, 'point')}{from_level}"

    def outlook(self, values: Values) -> Values:
        skill = self.roster.skill_named(self.skill_name())
        offer = offer_pick(self.roster.rules, self.sheet, skill)
        if offer is None:
            return {"refusal": pick_fault(self.roster.rules, self.sheet, skill, points=0)}
        # A pick that is given up brings its points back, so the points in hand do not settle a swap.
        return {"skill": skill, "offer": offer, "refusal": None if values.get("instead_of") else offer.fault}

    def skill_name(self) -> str:
        """Such as `Riding`, or `Languages (Elvish)` for a skill that is picked once for each speciality."""
        skill: str = self.cleaned_data["skill"]
        speciality = self.cleaned_data.get("speciality")
        if speciality and self.roster.skill_named(skill).specialised:
            return f"{skill} ({speciality})"
        return skill
