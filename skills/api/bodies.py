"""What requests hold. These read types; services judge values, so that pages and the API refuse alike."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, RootModel, StrictInt, model_validator

from campaign.calendars.presets import DEFAULT
from campaign.models import Member
from skills.rules import (
    BOOKS,
    PRESETS,
    Attempt,
    CharacterDraft,
    CheckRequest,
    Edge,
    Enrolment,
    Entrant,
    Outcome,
    RefereeRollRequest,
    TeacherChoice,
    Visibility,
    read_modifiers_by_score,
    read_results_by_total,
)
from skills.selectors.level_training import usual_training
from skills.selectors.parties import roster_of
from skills.services.checks.repeats import Variation

Faces = tuple[StrictInt, ...]


class Body(BaseModel):
    """A misspelt field is refused, not ignored. Null is the same as leaving a field out."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


class NewCampaign(Body):
    name: str
    rules: str = Field(description=f"one of {', '.join(PRESETS)}")
    book: str = Field("", description=f"one of {', '.join(BOOKS)}; none if absent")
    book_thieves: bool = Field(True, description="false leaves out the book’s tables for thieves, assassins and monks")
    calendar: str = Field(DEFAULT, description="thirty, gregorian or count")
    settings: dict[str, int] = {}


class CampaignChanges(Body):
    name: str | None = None
    settings: dict[str, int] = {}


class RulesFile(RootModel[dict[str, Any]]):
    """The same as `GET /rules` gives. The manual's page on rules lists its fields."""


class Move(Body):
    days: StrictInt = Field(description="negative to rewind")
    from_day: int | None = Field(None, description="refuses the move unless this is still today")


class NewNote(Body):
    text: str
    visibility: Literal["public", "secret"]
    day: StrictInt | None = Field(None, description="the day that it is on, past or future; today if absent")


class CharacterFields(Body):
    name: str
    character_class: str = Field("", alias="class")
    race: str = ""
    group: str = Field("", description="such as Porters; empty for none")
    level: int = 1
    levels: dict[str, int] = Field({}, description='the level in each class, such as {"Fighter": 7, "Thief": 3}')
    points_left: int | None = Field(None, alias="picks_left", description="sets the points left to spend, exactly")
    background: str = ""
    scores: dict[str, int | None] = Field({}, alias="abilities", description='such as {"dex": 16}')
    gold: int | None = Field(None, description="null when kept on paper")
    xp: int | None = Field(None, description="null when kept on paper")
    xp_bonus: int = Field(0, description="a percentage, which applies to every award")
    next_level_xp: int | None = Field(None, description="in place of the class’s, until that level is gained")
    skills: dict[str, str] = Field({}, description="name to rank")
    chances: dict[str, str] = Field(
        {}, description="the sheet’s own: a skill’s name to a chance, or to nothing to clear it"
    )
    hidden: bool = False
    notes: str = ""


class NewCharacter(CharacterFields):
    roll_background: bool = Field(False, description="rolls for one on the campaign’s list")

    def draft(self) -> CharacterDraft:
        return CharacterDraft(**self.model_dump())


class CharacterChanges(CharacterFields):
    name: str = ""

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, data: Any) -> Any:
        """Here a null means something: it leaves gold or experience to paper."""
        return data


class Pick(Body):
    skill: str
    instead_of: str = Field("", description="a picked skill that the referee takes back")


class Dated(Body):
    day: int | None = Field(None, description="today, or an earlier day to backdate")


class Abandoning(Dated):
    cancel_stranded: bool = Field(False, description="also cancels the bookings that start from its rank")


class Payment(Dated):
    amount: int = Field(description="gp gained, or negative for spent")
    reason: str = ""
    for_xp: bool = Field(False, description="marks it as spent, or as found, for experience")


class NewLevel(Body):
    calling: str = Field("", alias="class", description="needed where there are several")
    counted_on: int | None = Field(
        None, alias="from_levels", description="refused unless their levels, with any in training, still add up to this"
    )


class Absence(Body):
    day: int | None = Field(None, description="today if absent; a journey or a return may lie ahead")
    characters: list[str]
    status: Literal["away", "back", "dead", "retired", "raised"]
    until: int | None = Field(None, description="the day that those away come back")
    reason: str = ""


class Side(Body):
    ability: str | None = Field(None, description="the skill’s usual one if absent; none for no ability")
    modifier: int = 0
    reason: str = Field("", description="what the modifier is for")
    edge: Edge | None = Field(None, description="the whole roll is thrown twice, and the better or the worse counts")
    faces: Faces | None = Field(None, description="the natural faces of real dice")


class Opponent(Side):
    character: str = Field("", description="or else a foe’s name and rank")
    skill: str = Field("", description="if absent, the one that meets the acting skill")
    name: str = ""
    rank: str = ""


class Check(Side):
    character: str
    skill: str = Field(description="any name, known or not")
    chance: str = Field("", description="as typed: 10+, 50%, 2-in-6, hard, total; the character’s own if absent")
    hazard: bool = False
    bonus: int | None = Field(None, description="lowers what the rank adds to a chance")
    difficulty: str = Field("", description="one of the system’s, easier or harder; it moves the modifier if it must")

    def attempt(self) -> Attempt:
        entrant = Entrant(**self.model_dump(include={"character", "skill", *Side.model_fields}))
        return Attempt(entrant, self.chance, self.hazard, self.bonus, self.difficulty)


def _asks_for_public(body: "Shown | Repeat") -> bool:
    return "visibility" in body.model_fields_set and body.visibility == Visibility.PUBLIC


class Shown(Body):
    note: str = ""
    visibility: Visibility = Field(Visibility.PUBLIC, description="if absent, the skill’s own mark decides")
    hide_target: bool = False

    def _request(self, checks: list[Check], opponents: list[Opponent]) -> CheckRequest:
        entrants = tuple(Entrant(**opponent.model_dump()) for opponent in opponents)
        attempts = tuple(check.attempt() for check in checks)
        return CheckRequest(
            attempts, entrants, self.visibility, self.hide_target, self.note, opens_marks=_asks_for_public(self)
        )


class OneCheck(Check, Shown):
    opponent: Opponent | None = None

    def request(self) -> CheckRequest:
        return self._request([self], [self.opponent] if self.opponent else [])


class GroupCheck(Shown):
    checks: list[Check]
    opponents: list[Opponent] = Field([], description="each check is rolled once, against every one of these")

    def request(self) -> CheckRequest:
        return self._request(self.checks, self.opponents)


class RefereeRoll(Body):
    name: str
    roll: str = Field(description="a chance or dice, as typed: 1-in-6, 25%, 2d6")
    modifier: int = Field(0, description="adds to dice, and makes a chance likelier")
    results: dict[str, str] = Field({}, description='the total from which each text holds: {"2": "Attacks"}')
    ability: str = Field("", description="the one whose modifier the character adds")
    modifiers: dict[str, StrictInt] = Field(
        {}, description='in place of the system’s, by the score from which each holds: {"1": -1, "9": 0}'
    )
    character: str = ""
    faces: Faces | None = Field(None, description="the natural faces of real dice")
    visibility: Visibility = Field(Visibility.SECRET, description="secret or public")
    note: str = ""

    def request(self) -> RefereeRollRequest:
        return RefereeRollRequest(
            **self.model_dump(exclude={"results", "modifiers"}),
            results=read_results_by_total(self.results),
            modifiers=read_modifiers_by_score(self.modifiers),
        )


class Answer(Body):
    faces: Faces | None = None


class Repeat(Body):
    characters: list[str] = Field([], description="the same ones if empty")
    visibility: Visibility = Field(Visibility.PUBLIC, description="counts only if more closed than the check was asked")
    hide_target: bool = False

    def variation(self) -> Variation:
        return Variation(**self.model_dump(), opens_marks=_asks_for_public(self))


class Amendment(Body):
    modifier: int | None = None
    reason: str | None = None
    chance: str | None = None
    hazard: bool | None = None
    bonus: int | None = None
    opponent_modifier: int | None = None


class Ruling(Body):
    outcome: Outcome


class Teacher(Body):
    character: str = Field("", description="or else a name and a rank")
    name: str = ""
    rank: str = ""

    def teacher_choice(self) -> TeacherChoice:
        return TeacherChoice(**self.model_dump())


class TrainingRequest(Body):
    character: str
    skill: str
    rank: str = Field("", description="the next one if absent")
    teacher: Teacher | None = None
    lesson: str = Field("", description="the id of a lesson owed")

    def enrolment(self) -> Enrolment:
        return Enrolment(
            **self.model_dump(exclude={"teacher"}), teacher=self.teacher.teacher_choice() if self.teacher else None
        )


class Start(Body):
    day: int | None = Field(None, description="today if absent; an earlier day backdates, and a later one books")
    when_free: bool = Field(False, description="books it for the first free day, not before `day`")


class Terms(Start):
    price: int | None = Field(None, description="the rules’ price, or a project’s own, if absent")
    days: int | None = Field(None, description="the rules’ days, or a project’s own, if absent")


class Paid(Body):
    payer: str = Field("", description="the character if absent")
    allow_debt: bool = False


class NewCourse(TrainingRequest, Terms, Paid):
    pass


class ProjectRequest(Body):
    character: str
    name: str = Field("", description="may be left out of one that gives a level")
    days: int | str | None = Field(None, description="a number or dice. For a level, the rules’ if absent")
    price: int | str = Field(0, description="gp or dice, such as 1d6x100. For a level, the rules’ if absent")
    gives_level: bool = False
    calling: str = Field("", alias="class", description="the class that gains the level, where there are several")

    def enrolment(self, member: Member) -> Enrolment:
        usual = Enrolment(self.character, project="")
        if self.gives_level:
            usual = usual_training(member.campaign, roster_of(member).sheet(self.character), self.calling)
        rest = self.model_dump(exclude={"name", "days", "price"})
        price = self.price if "price" in self.model_fields_set else None
        return replace(usual, project=self.name or usual.project, **rest).with_terms(price, self.days)


class NewProject(ProjectRequest, Start, Paid):
    pass


class TeacherAbsence(Body):
    status: Literal["away", "back"]
    day: int | None = Field(None, description="today if absent; it may be earlier or later")
    until: int | None = Field(None, description="the day that they come back")


class TeacherChanges(Body):
    hidden: bool


class Pause(Dated):
    reason: str = ""


class Lengthening(Dated):
    days: int


class NewTeacher(Dated):
    teacher: Teacher


class NewPayer(Dated):
    payer: str
    allow_debt: bool = False
