"""Entering and editing a character, and choosing whom a seat plays."""

from dataclasses import asdict

from campaign.forms.base import Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number, Text, Tick, Ticks
from campaign.models import Member
from campaign.wording import name_key
from skills.forms.hints import if_new, if_new_skill
from skills.rules import ABILITIES, CharacterDraft, Roster, Sheet, SkillList, example_skill_list, read_skill_list
from skills.selectors.parties import roster_of

# Each hint searches a list of names, so a very long entry gets hints for only its first few.
MOST_CLASS_HINTS = 5
MOST_SKILL_HINTS = 20
USUAL_RACES = ("Human", "Dwarf", "Elf", "Halfling")


class CharacterForm(EditForm):
    name = Text("Name", required=True)
    character_class = Text("Class")
    race = Text("Race")
    level = Number("Level", required=True, initial=1)
    background = Text("Background")
    roll_background = Tick("Roll for a background on the campaign’s list")
    skills = Text("Ranks and chances already held", help_text="Leave out what class, race and background give.")
    gold = Number("Gold", signed=True, placeholder="kept on paper")
    player = Choice("Player")
    group = Text("Group", placeholder="such as Porters")
    hidden = Tick("Hidden from the players, such as a rival")
    short = ("character_class", "race", "level", "background", "gold", "player", "group")
    aliases = {"class": "character_class", "chances": "skills"}

    def __init__(self, member: Member, data: object, initial: Values | None = None) -> None:
        super().__init__(data, initial=initial)
        self.roster = roster_of(member)
        self.fields |= {name: Number(name.upper(), tiny=True) for name in ABILITIES}
        self.order_fields(["name", "character_class", "race", "level", "background", "roll_background", *ABILITIES])
        self.suggest("character_class", (origin.name for origin in self.roster.classes))
        self.suggest("background", (origin.name for origin in self.roster.backgrounds))
        self.suggest("race", self._races())
        self.suggest("group", self.roster.group_names().in_order)
        self.fields["skills"].widget.attrs["placeholder"] = example_skill_list(self.roster.rules)
        if not self.roster.backgrounds:
            self.drop("roll_background")
        if member.is_referee:
            seats = member.campaign.members.order_by("pk")
            players = (seat for seat in seats if not seat.is_referee or seat.uid == self.initial.get("player"))
            self.choose("player", [("", "The referee"), *((seat.uid, seat.name) for seat in players)])
        else:
            self.drop("level", "skills", "player", "hidden")

    def _races(self) -> list[str]:
        """The usual ones, and whoever else the tables name that is not a class."""
        classes = {name_key(origin.name) for origin in self.roster.classes}
        in_tables = [row.who for row in self.roster.party.tables if row.who and name_key(row.who) not in classes]
        return [*USUAL_RACES, *in_tables]

    def hints(self, values: Values) -> Values:
        """Points out a class, a background or a skill that the campaign does not have."""
        party = self.roster.party
        classes = [origin.name for origin in party.classes]
        classes += [row.who for row in party.tables] + [row.who for row in party.rules.points]
        backgrounds = [origin.name for origin in self.roster.backgrounds]
        hints = []
        for name in values["character_class"].split("/")[:MOST_CLASS_HINTS]:
            hints += if_new(name, classes, "is not a listed class, and gives no skills")
        hints += if_new(values["background"], backgrounds, "is not a listed background, and gives no skills")
        listed = self._skill_list()
        for skill in [*listed.ranks, *listed.chances][:MOST_SKILL_HINTS]:
            hints += if_new_skill(skill, self.roster)
        return {"hints": hints}

    def _skill_list(self) -> SkillList:
        return read_skill_list(self.cleaned_data.get("skills", ""), self.roster.rules)


class NewCharacterForm(CharacterForm):
    def draft(self) -> CharacterDraft:
        values = _with_scores_gathered(self.cleaned_data)
        listed = self._skill_list()
        values |= {"skills": listed.ranks, "chances": listed.chances}
        return CharacterDraft(**values)

    def namesake_warning(self, values: Values) -> Values:
        return _warn_of_namesakes(values["name"], list(self.roster.sheets.values()), "This makes another.")


class EditCharacterForm(CharacterForm):
    def __init__(self, member: Member, sheet: Sheet, data: object) -> None:
        character = sheet.character
        initial = {**asdict(character), **character.scores, "gold": sheet.gold, "player": character.player_id}
        super().__init__(member, data, initial)
        self.sheet = sheet
        self.drop("skills", "roll_background")
        self.remember()

    def character_changes(self) -> Values:
        return _with_scores_gathered(self.changes)

    def namesake_warning(self, values: Values) -> Values:
        others = [sheet for sheet in self.roster.sheets.values() if sheet.id != self.sheet.id]
        return _warn_of_namesakes(self.changes.get("name", ""), others, f"{self.sheet.name} would share the name.")


def _with_scores_gathered(values: Values) -> Values:
    """The form has a field for each ability, and the services take them together as `scores`."""
    gathered = {name: value for name, value in values.items() if name not in ABILITIES}
    scores = {name: values[name] for name in ABILITIES if name in values}
    if scores:
        gathered["scores"] = scores
    return gathered


def _warn_of_namesakes(name: str, others: list[Sheet], consequence: str) -> Values:
    """`others` come from the seat's own roster, so the warning cannot give away a hidden character."""
    namesakes = [sheet for sheet in others if name_key(sheet.name) == name_key(name)]
    if not namesakes:
        return {}
    callings = "; ".join(sheet.calling if sheet.in_play else f"{sheet.calling}, {sheet.status}" for sheet in namesakes)
    return {"sentences": [f"There is already a character called {namesakes[0].name} ({callings}). {consequence}"]}


class HandOverForm(EditForm):
    characters = Ticks("Characters")

    def __init__(self, roster: Roster, seat: str, data: object) -> None:
        played = [sheet.id for sheet in roster.playing if sheet.character.player_id == seat]
        super().__init__(data, initial={"characters": played})
        self.choose("characters", ((sheet.id, sheet.name) for sheet in roster.playing))
        self.remember()
