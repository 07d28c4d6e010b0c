"""A character as entered, and what makes one valid."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.characters import skill_lists
from skills.rules.characters.callings import CallingNames
from skills.rules.characters.levels import levels_by_class, paired_with_classes
from skills.rules.characters.records import Character, Skill
from skills.rules.systems.abilities import find_ability
from skills.rules.systems.system import System
from skills.rules.systems.tables import read_own_chance

MOST_SKILLS = 200
MOST_POINTS_LEFT = 100_000


@dataclass(frozen=True)
class CharacterDraft:
    """`skills` gives ranks by the skill's name, and `chances` the sheet's own chances.

    Gold of None is kept on paper. `player` is a seat's id.
    """

    name: str
    character_class: str = ""
    level: int = 1
    background: str = ""
    scores: Mapping[str, int | None] = field(default_factory=dict)
    gold: int | None = None
    skills: Mapping[str, str] = field(default_factory=dict)
    hidden: bool = False
    player: str = ""
    notes: str = ""
    race: str = ""
    group: str = ""
    chances: Mapping[str, str] = field(default_factory=dict)
    # The background is rolled for on the campaign's list, as the character is entered.
    roll_background: bool = False
    # The level in each of several classes. Any that is left out is at `level`.
    levels: Mapping[str, int] = field(default_factory=dict)
    # The points that remain to be spent, whatever the ranks have used. With None, the rules say.
    points_left: int | None = None
    # With None, experience is kept on paper, and the next level's comes from the class.
    xp: int | None = None
    xp_bonus: int = 0
    next_level_xp: int | None = None

    @property
    def skill_list(self) -> str:
        return skill_lists.write_skill_list([*self.skills.items(), *self.chances.items()])

    def as_character(self) -> Character:
        """Enough of the character to look up what their class, race and background give."""
        scores = read_scores(self.scores)
        return Character(
            "", self.name, self.character_class, self.level, self.background, scores, race=self.race, levels=self.levels
        )

    def under_own_names(self, skill_named: Callable[[str], Skill]) -> "CharacterDraft":
        """Of two ranks that prove to be in one skill the first counts, and of two chances the last."""
        skills: dict[str, str] = {}
        for name, rank in self.skills.items():
            skills.setdefault(skill_named(name).name, rank)
        chances = {skill_named(name).name: chance for name, chance in self.chances.items()}
        return replace(self, skills=skills, chances=chances)

    def with_calling_read(self, names: CallingNames) -> "CharacterDraft":
        """Its class and race go by the rules' own names. It must have been tidied."""
        character_class, race = names.read(self.character_class, self.race)
        character_class = limits.clean_line(character_class, "class")
        level, levels = levels_by_class(character_class, self.level, names.levels_under_own_names(self.levels))
        return replace(self, character_class=character_class, race=race, level=level, levels=levels)

    def with_class(self, typed: str, names: CallingNames) -> "CharacterDraft":
        """If it has as many classes as before, each keeps the level of the one in its place."""
        character_class, race = names.read(limits.clean_line(typed, "class"), self.race)
        levels = paired_with_classes(character_class, list(self.levels.values()))
        return replace(self, character_class=character_class, race=race, levels=levels)

    def tidied(self, rules: System) -> "CharacterDraft":
        limits.within(len(self.skills), "skills", 0, MOST_SKILLS)
        limits.within(len(self.chances), "chances", 0, MOST_SKILLS)
        if self.points_left is not None:
            limits.within(self.points_left, "points left", 0, MOST_POINTS_LEFT)
        limits.within(self.xp or 0, "experience", 0, limits.EXPERIENCE)
        limits.within(self.xp_bonus, "experience bonus", -limits.EXPERIENCE_BONUS, limits.EXPERIENCE_BONUS)
        if self.next_level_xp is not None:
            limits.within(self.next_level_xp, "next level’s experience", 1, limits.EXPERIENCE)
        character_class = limits.clean_line(self.character_class, "class")
        level, levels = levels_by_class(
            character_class, limits.within(self.level, "level", 0, limits.LEVEL), self.levels
        )
        return replace(
            self,
            name=limits.clean_name(self.name),
            character_class=character_class,
            level=level,
            levels=levels,
            background=limits.clean_line(self.background, "background"),
            scores=read_scores(self.scores),
            gold=None if self.gold is None else limits.within(self.gold, "gold", 0, limits.GOLD),
            skills={
                limits.clean_name(name, "skills"): rules.rank_name(rules.read_rank(rank, "skills"))
                for name, rank in self.skills.items()
            },
            notes=limits.clean_paragraphs(self.notes, "notes", limits.NOTES),
            race=limits.clean_line(self.race, "race"),
            group=limits.clean_line(self.group, "group"),
            chances={
                limits.clean_name(name, "chances"): _sheet_chance(name, text) for name, text in self.chances.items()
            },
        )


def _sheet_chance(skill: str, text: str) -> str:
    """An empty chance stays empty, and takes the skill's chance off the sheet."""
    if not text.strip():
        return ""
    try:
        return read_own_chance(text, {}).text
    except Refusal as refusal:
        raise Refusal(f"The chance in {limits.clean_name(skill)}: {refusal.message}", "chances") from None


def read_scores(scores: Mapping[str, int | None]) -> dict[str, int]:
    """By short name, leaving out the blank."""
    read = {}
    for name, score in scores.items():
        ability = find_ability(name)
        if not ability:
            raise Refusal(f"“{limits.clean_line(name[:30], 'abilities')}” is not an ability.", "abilities")
        if score is not None:
            if not 1 <= score <= limits.SCORE:
                raise Refusal(f"{ability.upper()} must be from 1 to {limits.SCORE} or blank, not {score:,}.", ability)
            read[ability] = score
    return read


def newcomers(drafts: Iterable[CharacterDraft], names: Iterable[str]) -> tuple[list[CharacterDraft], list[str]]:
    """The drafts whose names are new, and the names of the rest."""
    taken = set(map(name_key, names))
    new = []
    skipped = []
    for draft in drafts:
        if name_key(draft.name) in taken:
            skipped.append(draft.name)
        else:
            new.append(draft)
            taken.add(name_key(draft.name))
    return new, skipped
