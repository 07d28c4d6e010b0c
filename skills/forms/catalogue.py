"""A row of one of the referee's lists, and merging two skills."""

from typing import Any

from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number, Text, Tick, Ticks
from skills.forms.hints import skill_names
from skills.forms.visibility import MEANINGS
from skills.rules import ABILITIES, Roster, Visibility

SEEN = [(each.value, f"{each.capitalize()}: {MEANINGS[each]}") for each in Visibility]


class ListRowForm(EditForm):
    """Edits `row`, or with none makes a new one. Each field is named after a field of the row's model."""

    name = Text("Name", required=True)

    def __init__(self, roster: Roster, row: Any, data: object) -> None:
        super().__init__(data)
        self.roster = roster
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

    short = ("target", "visibility")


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
    listed = Tick("Players see them in the planner", initial=True)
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
