"""Entering and editing a character, and choosing whom a seat plays."""

from dataclasses import asdict, replace

from django.forms import ValidationError

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number, Text, Tick, Ticks
from campaign.models import Member
from campaign.wording import and_list, counted, name_key, signed
from skills.forms.amounts import Gold
from skills.forms.hints import if_new, if_new_skill
from skills.rules import (
    ABILITIES,
    CharacterDraft,
    Roster,
    Sheet,
    SkillList,
    UnknownName,
    example_skill_list,
    level_numbers,
    opening_ranks,
    points_earned,
    points_spent,
    printed_bonus,
    read_levels,
    read_skill_list,
)
from skills.selectors.parties import roster_of

# Each hint searches a list of names, so a very long entry gets hints for only its first few.
MOST_CLASS_HINTS = 5
MOST_SKILL_HINTS = 20
OF_EXPERIENCE = ("xp", "xp_bonus", "next_level_xp")
BEARS_ON_POINTS = ("character_class", "race", "level", "levels")


class CharacterForm(EditForm):
    name = Text("Name", required=True)
    character_class = Text("Class")
    race = Text("Race")
    level = Text("Level", required=True, initial="1", placeholder="4, or 7/3 for two classes")
    background = Text("Background")
    roll_background = Tick("Roll for a background on the campaign’s list")
    skills = Text("Ranks and chances already held", help_text="Leave out what class, race and background give.")
    points_left = Number("Points left to spend", placeholder="by the rules")
    gold = Gold("Gold", placeholder="kept on paper")
    xp = Number("Experience", placeholder="kept on paper")
    xp_bonus = Number("Its bonus, in %", signed=True, placeholder="none")
    next_level_xp = Number("The next level takes", placeholder="by the class")
    player = Choice("Player")
    group = Text("Group", placeholder="such as Porters")
    hidden = Tick("Hidden from the players, such as a rival")
    short = ("character_class", "race", "level", "background", "points_left", "gold", "player", "group", *OF_EXPERIENCE)
    aliases = {"class": "character_class", "chances": "skills", "levels": "level"}
    aliases |= {"experience": "xp", "experience_bonus": "xp_bonus", "next_level’s_experience": "next_level_xp"}

    def __init__(self, member: Member, data: object, initial: Values | None = None) -> None:
        super().__init__(data, initial=initial)
        self.roster = roster_of(member)
        self.names = self.roster.party.calling_names
        self.fields |= {name: Number(name.upper(), tiny=True) for name in ABILITIES}
        self.order_fields(["name", "character_class", "race", "level", "background", "roll_background", *ABILITIES])
        self.suggest("character_class", (origin.name for origin in self.roster.classes))
        self.suggest("background", (origin.name for origin in self.roster.backgrounds))
        self.suggest("race", self.names.races.values())
        self.suggest("group", self.roster.group_names().in_order)
        self.fields["skills"].widget.attrs["placeholder"] = example_skill_list(self.roster.rules)
        if not self.roster.backgrounds:
            self.drop("roll_background")
        if not self.roster.rules.points:
            self.drop("points_left")
        if member.is_referee:
            seats = member.campaign.members.order_by("pk")
            players = (seat for seat in seats if not seat.is_referee or seat.uid == self.initial.get("player"))
            self.choose("player", [("", "The referee"), *((seat.uid, seat.name) for seat in players)])
        else:
            self.drop("level", "skills", "points_left", "player", "hidden", *OF_EXPERIENCE)
        if not self.roster.keeps_experience:
            self.folded = OF_EXPERIENCE

    def clean_xp_bonus(self) -> int:
        return int(self.cleaned_data["xp_bonus"] or 0)

    def clean_level(self) -> str:
        typed: str = self.cleaned_data["level"]
        try:
            level_numbers(typed)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
        return typed

    def hints(self, values: Values) -> Values:
        """Points out a class, a race, a background or a skill that the campaign does not have."""
        typed = (values["character_class"][: limits.NAME], values["race"][: limits.NAME])
        character_class, race = self.names.read(*typed)
        hints = [f"That is read as {f'{race} {character_class}'.strip()}."] if (character_class, race) != typed else []
        hints += [each.sentence for each in self.names.unknown(character_class, race)[:MOST_CLASS_HINTS]]
        backgrounds = [origin.name for origin in self.roster.backgrounds]
        hints += if_new(values["background"], backgrounds, "is not a listed background, and gives no skills")
        listed = self._skill_list()
        for skill in [*listed.ranks, *listed.chances][:MOST_SKILL_HINTS]:
            hints += if_new_skill(skill, self.roster)
        return {"hints": hints + self.about_points() + self._about_the_bonus(values)}

    def _about_the_bonus(self, values: Values) -> list[str]:
        character_class, race = self.names.read(values["character_class"], values["race"])
        classes = [each for each in self.roster.classes if name_key(each.name) == name_key(character_class)]
        if values.get("xp") is None or not classes:
            return []
        scores = {name: values[name] for name in ABILITIES if values[name] is not None}
        book, bonus = printed_bonus(classes[0].xp, scores, race) or ("", values["xp_bonus"])
        if bonus == values["xp_bonus"]:
            return []
        return [f"{book} gives this character a bonus of {signed(bonus)}% to experience. A retainer’s half is −50."]

    def about_points(self) -> list[str]:
        raise NotImplementedError

    def _what_is_left(self, by_the_rules: int) -> str:
        stated = self.cleaned_data.get("points_left")
        if stated is not None:
            return f"As you say, {counted(stated, 'point')} will be left to spend."
        left = f"That leaves {counted(max(by_the_rules, 0), 'point')} to spend."
        return f"{left} For another number, fill in “Points left to spend”." if "points_left" in self.fields else left

    def _skill_list(self) -> SkillList:
        return read_skill_list(self.cleaned_data.get("skills", ""), self.roster.rules)


class NewCharacterForm(CharacterForm):
    def __init__(self, member: Member, data: object) -> None:
        super().__init__(member, data, {"xp": 0} if roster_of(member).keeps_experience else None)

    def draft(self) -> CharacterDraft:
        values = _with_scores_gathered(self.cleaned_data)
        listed = self._skill_list()
        values |= {"skills": listed.ranks, "chances": listed.chances}
        values["character_class"], values["race"] = self.names.read(values["character_class"], values["race"])
        if "level" in values:
            values["level"], values["levels"] = read_levels(values["character_class"], values["level"])
        return CharacterDraft(**values)

    def about_points(self) -> list[str]:
        rules = self.roster.rules
        draft = self.draft().tidied(rules).under_own_names(self.roster.skill_named)
        who = draft.as_character()
        earned = points_earned(rules, who)
        if earned is None:
            return []
        wanted = {self.roster.skill_named(name): rules.read_rank(rank) for name, rank in draft.skills.items()}
        opening = opening_ranks(self.roster.party, who, wanted)
        spent = sum(each.cost for each in opening)
        sentences = [f"At level {who.level_text}, {who.name} has {counted(earned, 'point')}."]
        if spent:
            costs = [f"{each.cost:,} for {each.skill.name}" for each in opening if each.cost]
            sentences.append(f"These ranks use {spent:,}: {and_list(costs)}.")
        gifts = [f"{rules.rank_name(each.rank)} in {each.skill.name}" for each in opening if each.unbought]
        if gifts:
            sentences.append(f"Given free, beyond what the points buy: {and_list(gifts)}.")
        return [" ".join(sentences), self._what_is_left(earned - spent)]

    def namesake_warning(self, values: Values) -> Values:
        return _warn_of_namesakes(values["name"], list(self.roster.sheets.values()), "This makes another.")


class EditCharacterForm(CharacterForm):
    def __init__(self, member: Member, sheet: Sheet, data: object) -> None:
        character = sheet.character
        initial = {**asdict(character), **character.scores, "gold": sheet.gold, "player": character.player_id}
        initial |= {"level": character.level_text, "xp": sheet.xp, "xp_bonus": character.xp_bonus or None}
        if character.next_level_xp != sheet.next_level_xp:
            # It was for a level that has been gained since.
            initial["next_level_xp"] = None
        super().__init__(member, data, initial)
        self.sheet = sheet
        self.drop("skills", "roll_background")
        self.remember()

    def character_changes(self) -> Values:
        changes = _with_scores_gathered(self.changes)
        was = self.sheet.character
        if "level" in changes or ("character_class" in changes and was.levels):
            # The levels go with the classes that stood beside them on the page.
            classes = self.opened_with["character_class"]
            if "character_class" in changes:
                classes, _ = self.names.read(changes["character_class"], changes.get("race", was.race))
            changes["level"], changes["levels"] = read_levels(classes, changes.get("level", was.level_text))
        return changes

    def about_points(self) -> list[str]:
        changes = self.character_changes()
        was = self.sheet.character
        bearing_on_points = {name: changes[name] for name in BEARS_ON_POINTS if name in changes}
        who = replace(was, **bearing_on_points, scores={**was.scores, **changes.get("scores", {})})
        earned = points_earned(self.roster.rules, who)
        if earned is None:
            return []
        spent = points_spent(self.roster.rules, who, self.sheet.holdings, self.roster.skills)
        so_far = f"At level {who.level_text}, {who.name} has {counted(earned, 'point')}, and has spent {spent:,}."
        return [so_far, self._what_is_left(earned - spent)]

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
        self.choose("characters", ((sheet.id, _marked(sheet, seat)) for sheet in roster.playing))
        self.remember()


def _marked(sheet: Sheet, seat: str) -> str:
    """Such as `Vesper (hidden)` or `Odile (played by Ben)`."""
    character = sheet.character
    marks = ["hidden"] if character.hidden else []
    if character.player_id not in ("", seat):
        marks.append(f"played by {character.player_name}")
    return f"{sheet.name} ({', '.join(marks)})" if marks else sheet.name


class MeaningForm(Form):
    """What a class or a race that no rule mentions stands for."""

    means = Choice("It is")

    def __init__(self, roster: Roster, unknown: UnknownName, data: object) -> None:
        super().__init__(data, initial={"means": unknown.likely})
        names = roster.party.calling_names
        known = {unknown.likely, *(names.races if unknown.is_a_race else names.classes).values()} - {""}
        self.choose("means", [("", f"A {unknown.noun} of its own"), *((name, name) for name in sorted(known))])
