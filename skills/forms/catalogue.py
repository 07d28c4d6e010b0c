"""A row of one of the referee's lists, and merging two skills."""

from typing import Any

from django import forms

from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number, Text, Tick, Ticks
from campaign.models import Member
from skills.forms.hints import skill_names
from skills.forms.short_lists import read_costs, read_thresholds, write_costs
from skills.forms.visibility import MEANINGS
from skills.rules import ABILITIES, Roster, Visibility
from skills.selectors.parties import roster_of

SEEN = [(each.value, f"{each.capitalize()}: {MEANINGS[each]}") for each in Visibility]


class OtherNames(Text):
    def __init__(self) -> None:
        help_text = "One to a line. Typing any of them finds it."
        super().__init__("Other names", widget=forms.Textarea({"rows": 3}), help_text=help_text)

    def clean(self, value: Any) -> list[str]:
        return [line for line in super().clean(value).splitlines() if line.strip()]


class ListRowForm(EditForm):
    """Edits `row`, or with none makes a new one. Each field is named after a field of the row's model."""

    name = Text("Name", required=True)

    def __init__(self, member: Member, row: Any, data: object) -> None:
        super().__init__(data)
        self.member = member
        self.roster = roster_of(member)
        self.row = row
        self.offer_choices()
        if row:
            self.initial = self.stored_values()
            self.remember()

    def offer_choices(self) -> None:
        """A subclass fills in the choices and suggestions that depend on the campaign."""

    def stored_values(self) -> Values:
        return {name: getattr(self.row, name) for name in self.fields}

    def values_to_save(self) -> Values:
        return self.changes if self.row else self.cleaned_data


class SkillForm(ListRowForm):
    ability = Choice("Usual ability", [("", "None"), *ABILITIES.items()])
    covers = Text("What it covers")
    target = Number("Its own number to meet", placeholder="the system’s")
    visibility = Choice("Who usually sees it rolled", SEEN, required=True)
    thievery = Tick("A thief skill, which points cannot buy")
    specialised = Tick("Picked once for each language or trade")
    listed = Tick("Players see it before anyone has it", initial=True)
    fallback = Text(
        "Its own fallback", placeholder="the system’s", help_text="Rolled when nothing else gives a number."
    )
    resisted_by = Text("Resisted by", placeholder="the same skill", help_text="What an opponent rolls in a contest.")
    cost = Text(
        "Points for its first learnt rank",
        placeholder="the rank’s own",
        help_text="For everyone, or by class or race, as in “2, Cleric 1”. The lowest that fits counts.",
    )
    also = OtherNames()
    retry = Text(
        "Trying again", placeholder="such as Not until the next level", help_text="You see it after a failure."
    )

    short = ("target", "visibility", "fallback", "resisted_by")
    folded = ("fallback", "resisted_by", "cost", "also", "retry")

    def offer_choices(self) -> None:
        self.suggest("fallback", (word for word, _ in self.roster.rules.difficulties))
        self.suggest("resisted_by", skill_names(self.roster))
        if not self.roster.rules.points:
            self.drop("cost")

    def stored_values(self) -> Values:
        return super().stored_values() | {"cost": write_costs(self.row.cost), "also": "\n".join(self.row.also)}

    def clean_cost(self) -> dict[str, int]:
        return read_costs(self.cleaned_data["cost"])


class BackgroundForm(ListRowForm):
    skills = Ticks("Skilled in")

    def offer_choices(self) -> None:
        self.choose("skills", ((name, name) for name in skill_names(self.roster)))
        if not self.roster.rules.origins_teach:
            self.drop("skills")

    def stored_values(self) -> Values:
        return super().stored_values() | {"skills": sorted(skill.name for skill in self.row.skills.all())}


class ClassForm(BackgroundForm):
    thief = Tick("Counts as a thief, where thieves add half their level")
    xp = Text("Experience for levels 1, 2, 3…", widget=forms.Textarea({"rows": 3}), placeholder="0, 2000, 4000, 8000")
    also = OtherNames()
    race = Tick("It is only a race, and no class")

    folded: tuple[str, ...] = ("race",)

    def offer_choices(self) -> None:
        super().offer_choices()
        if not self.roster.keeps_experience:
            self.folded = ("xp", "race")

    def stored_values(self) -> Values:
        return super().stored_values() | {"xp": ", ".join(map(str, self.row.xp)), "also": "\n".join(self.row.also)}

    def clean_xp(self) -> list[int]:
        return read_thresholds(self.cleaned_data["xp"])


class SavedCheckForm(ListRowForm):
    skill = Text("Skill", placeholder="the same as its name")
    chance = Text("Chance", placeholder="each character’s own")
    modifier = Number("Modifier", signed=True)
    visibility = Choice("Who sees it", SEEN, required=True)
    hazard = Tick("The chance is of a hazard to escape, such as getting lost")
    hide_target = Tick("Hide the target: players see their dice, and not what they needed")
    short = ("chance", "modifier", "visibility")

    def offer_choices(self) -> None:
        self.suggest("skill", skill_names(self.roster))

    def stored_values(self) -> Values:
        return {name: getattr(self.row.rule, name) for name in self.fields}


class KnownTeacherForm(ListRowForm):
    skill = Text("Skill", required=True)
    rank = Choice("Rank", required=True)
    listed = Tick("Players see that they teach", initial=True)
    hidden = Tick("Hidden: even their pupils’ players see only “a teacher”")

    def offer_choices(self) -> None:
        self.suggest("skill", skill_names(self.roster))
        self.choose("rank", ((name, name) for name in reversed(self.roster.rules.rank_names[1:])))

    def stored_values(self) -> Values:
        return super().stored_values() | {"rank": self.roster.rules.rank_name(self.row.rank)}


class MergeForm(Form):
    into = Choice("Merge it into", required=True)

    def __init__(self, roster: Roster, skill: str, data: object) -> None:
        super().__init__(data)
        others = [(each.id, each.name) for each in roster.skills.values() if each.id != skill]
        self.choose("into", [("", "Choose a skill"), *others])
