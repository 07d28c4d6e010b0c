"""The roller: who rolls what, read into a `CheckRequest`, or into a `Variation` when Again is pressed."""

from dataclasses import replace

from django import forms
from django.http import QueryDict

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.base import Form, Values, sharing_fields
from campaign.forms.fields import Choice, Text, Tick
from campaign.models import Member
from campaign.wording import and_list, name_key
from skills.forms.dice import RealDice, must_suit_the_dice
from skills.forms.hints import if_misspelt_skill
from skills.forms.roller_rows import EDGES, CharacterRow, RollerNumber, opponent_rows
from skills.forms.visibility import USUAL
from skills.models import SavedCheck
from skills.rules import (
    Attempt,
    CheckRequest,
    Edge,
    Entrant,
    PreparedCheck,
    Visibility,
    most_closed,
    with_bonuses_fitted,
    without_dice,
)
from skills.selectors.catalogue import find_row
from skills.selectors.parties import roster_of
from skills.selectors.party_list import present_in
from skills.services.checks.repeats import Variation

# The roller shows a message under each line of fields. That of any other field goes beside the buttons, as `rest`.
ERROR_PLACES = {
    "character": "who",
    "skill": "what",
    "other_skill": "what",
    "difficulty": "how",
    "chance": "how",
    "modifier": "how",
    "ability": "how",
    "faces": "how",
    "against": "against",
}
# The fields that would make a check differ from the last one, with what a refusal calls each.
NOT_REPEATED = {
    "skill": "a skill",
    "other_skill": "a skill",
    "chance": "a chance",
    "difficulty": "a difficulty",
    "modifier": "a modifier",
    "reason": "a reason",
    "ability": "an ability",
    "edge": "advantage or disadvantage",
    "opponent": "an opponent",
    "against": "an opponent",
    "call": "a call",
    "hazard": "a hazard",
    "bonus": "a bonus",
}
# The fields under More, with what its heading calls each when it is filled in.
FOLDED = {
    "chance": "chance",
    "faces": "real dice",
    "ability": "ability",
    "note": "note",
    "reason": "reason",
    "bonus": "bonus",
    "hazard": "hazard",
    "hide_target": "hidden target",
}
# As the opponent that is chosen, this stands for those whose names are typed.
TYPED_OPPONENTS = "typed"


@sharing_fields
class RollerForm(Form):
    """The templates in `roller/` draw these fields themselves, since most are chips and buttons."""

    character = forms.Field(widget=forms.MultipleHiddenInput, required=False)
    everyone = Tick("Everyone")
    group = forms.Field(widget=forms.MultipleHiddenInput, required=False)
    # On a sheet, a skill is chosen before it is rolled. One that is typed wins.
    skill = Text("Skill")
    other_skill = Text("Any other skill")
    difficulty = Text("Difficulty")
    chance = Text("Chance")
    modifier = RollerNumber("Modifier")
    reason = Text("The modifier is for")
    ability = Text("Ability")
    faces = RealDice()
    edge = Choice("Advantage", EDGES)
    # The id of an opponent who has a sheet, and the names of any others.
    opponent = Text("Opponent")
    against = Text("Against")
    hazard = Tick("The chance is of a hazard")
    bonus = RollerNumber("Lower the rank’s bonus to")
    note = Text("Note for the log")
    hide_target = Tick("Hide the target")
    visibility = Choice(
        "Who sees it",
        [(each, each) for each in (USUAL, *Visibility)],
        error_messages={"invalid_choice": f"The visibility must be one of {', '.join(Visibility)}."},
    )
    # The id of the sheet that the roller is on, if it is on one.
    sheet = Text("Sheet")
    call = Tick("Call for it")
    # The modifier that was queried for leaving no chance, which is then rolled as it is.
    queried = Text("Queried")
    # The rest are buttons. A skill sends its name, and a saved check or one of the referee's own rolls sends its id.
    roll_skill = Text("Roll this skill")
    saved = Text("Saved check")
    own_roll = Text("The referee’s own roll")
    again = Tick("Again")

    aliases = {"opponent": "against"}

    def __init__(self, member: Member, data: QueryDict) -> None:
        """The rows are built before anything is validated, so that they can be shown beside a mistake."""
        super().__init__(data)
        self.member = member
        self.roster = roster_of(member)
        self.skill_name = self._typed("roll_skill") or self._typed("other_skill") or self._typed("skill")
        self.own_sheet = self.roster.sheets.get(self._typed("sheet"))
        self.characters = self._chosen_characters()
        self.character_rows = [CharacterRow(character, data) for character in self.characters]
        self.opponent_rows = opponent_rows(self.roster, self._typed("opponent"), self._typed("against"), data)

    def _typed(self, name: str) -> str:
        return str(self[name].data or "").strip()

    def _chosen_characters(self) -> list[str]:
        """Scripts tick each name when Everyone or a group is tapped. Without them, only that tap arrives."""
        chosen = list(self["character"].data or ())
        if self["everyone"].data:
            chosen += present_in(self.roster)
        elif groups := self["group"].data:
            chosen += present_in(self.roster, groups)
        return list(dict.fromkeys(chosen))

    def chosen_visibility(self) -> Visibility:
        """What was chosen, before the skill has any say."""
        chosen = self.cleaned_data["visibility"]
        return Visibility.PUBLIC if chosen in ("", USUAL) else Visibility(chosen)

    @property
    def opens_marks(self) -> bool:
        return bool(self.cleaned_data["visibility"] == Visibility.PUBLIC)

    def hidden_names(self) -> list[str]:
        """The hidden characters among those who are chosen and their opponents."""
        opponents = {name_key(row.name) for row in self.opponent_rows}
        hidden = [sheet for sheet in self.roster.sheets.values() if sheet.character.hidden]
        return [sheet.name for sheet in hidden if sheet.id in self.characters or name_key(sheet.name) in opponents]

    def clean(self) -> None:
        """A row has no place for a message, so its mistakes become the roller's."""
        for character_row in self.character_rows:
            for name, errors in character_row.errors.as_data().items():
                self.add_error(name, errors[0])
        for opponent_row in self.opponent_rows:
            for errors in opponent_row.errors.as_data().values():
                self.add_error("against", errors[0])

    def errors_by_place(self) -> dict[str, str]:
        return {ERROR_PLACES.get(name, "rest"): str(errors[0]) for name, errors in self.errors.items()}

    def typo_hints(self) -> list[str]:
        """Any name can be rolled, so there is a hint only when it is close to a skill that the campaign has."""
        consequence = f"would be rolled {self.roster.rules.rank_names[0]}"
        return if_misspelt_skill(self.skill_name[: limits.NAME], self.roster, consequence)

    @property
    def is_a_call(self) -> bool:
        return bool(self["call"].data)

    @property
    def filled_in_under_more(self) -> list[str]:
        return [words for name, words in FOLDED.items() if self._typed(name)]

    def check_request(self, tapped: CheckRequest | None = None, *, with_real_dice: bool = True) -> CheckRequest:
        """The check as it is filled in, or the one that it would be if a line with this check were tapped."""
        values = self.cleaned_data
        saved = tapped or self._saved_check()
        for_anyone = self._attempt_for_anyone(saved.attempts[0])
        is_a_group = len(self.characters) > 1
        if self.characters and not for_anyone.entrant.skill:
            raise Refusal("Choose a skill, or type one.", "skill")
        if values["opponent"] not in ("", TYPED_OPPONENTS, *self.roster.sheets):
            raise Refusal("That opponent is no longer in the campaign. Choose another.", "against")
        if values["opponent"] == TYPED_OPPONENTS and not self.opponent_rows:
            raise Refusal("Type the opponent’s name, such as Goblin.", "against")
        if is_a_group and values["faces"] and with_real_dice:
            raise Refusal("In a group check, unfold the rows and type real dice beside each name.", "faces")
        request = replace(
            saved,
            attempts=tuple(_own_attempt(for_anyone, row) for row in self.character_rows),
            opponents=tuple(row.entrant() for row in self.opponent_rows),
            visibility=most_closed(self.chosen_visibility(), saved.visibility),
            opens_marks=self.opens_marks,
            hide_target=saved.hide_target or values["hide_target"],
            note=values["note"],
        )
        if not with_real_dice:
            request = without_dice(request)
        if is_a_group:
            return with_bonuses_fitted(self.roster, replace(request, for_anyone=for_anyone))
        return request

    def _saved_check(self) -> CheckRequest:
        """The one whose button was pressed, or else a plain one in the chosen skill."""
        if not self._typed("saved"):
            return plain_check(self.skill_name)
        self.member.require_referee("use a saved check")
        saved = find_row(self.member, SavedCheck, limits.clean_line(self._typed("saved"), "saved check"))
        return replace(saved.asked, name=saved.name)

    def _attempt_for_anyone(self, saved: Attempt) -> Attempt:
        values = self.cleaned_data
        entrant = replace(
            saved.entrant,
            ability=values["ability"] or None,
            modifier=saved.entrant.modifier + (values["modifier"] or 0),
            reason=values["reason"],
            faces=values["faces"],
            edge=Edge(values["edge"]) if values["edge"] else None,
        )
        hazard = saved.hazard or values["hazard"]
        return Attempt(entrant, values["chance"] or saved.chance, hazard, values["bonus"], values["difficulty"])

    def must_suit_the_dice(self, prepared: list[list[PreparedCheck]]) -> None:
        """`prepared` has the checks of each character in turn, against each opponent in turn."""
        for row, checks in zip(self.character_rows, prepared, strict=True):
            check = checks[0].check
            for modifier in (self["modifier"], row["modifier"]):
                must_suit_the_dice(modifier, check.dice, f"{check.side.name}’s roll")
        for foe, contest in zip(self.opponent_rows, prepared[0], strict=False):
            if contest.check.opponent:
                must_suit_the_dice(foe["modifier"], contest.check.opponent.contest_dice, f"{foe.name}’s roll")

    @property
    def modifiers_typed(self) -> str:
        """Every modifier that is filled in, as one text."""
        forms = (self, *self.character_rows, *self.opponent_rows)
        return " ".join(filter(None, (str(form["modifier"].data or "").strip() for form in forms)))

    def own_roll_details(self) -> Values:
        """What one of the referee's own rolls takes from the roller. One character chosen may lend it a modifier."""
        values = self.cleaned_data
        return {
            "saved": limits.clean_line(values["own_roll"], "roll"),
            "character": self.characters[0] if len(self.characters) == 1 else "",
            "modifier": values["modifier"] or 0,
            "faces": values["faces"],
            "note": values["note"],
            "in_secret": self.chosen_visibility() != Visibility.PUBLIC,
        }

    def unrepeatable(self) -> list[str]:
        """What is filled in that Again would not use, each as a refusal calls it."""
        found = []
        for form in (self, *self.character_rows):
            filled = [field.name for field in form if str(field.data or "").strip()]
            found += [NOT_REPEATED[name] for name in filled if name in NOT_REPEATED]
        return list(dict.fromkeys(found))

    def variation(self) -> Variation:
        """What Again takes from the roller. It refuses anything else that is filled in, rather than drop it."""
        if unused := self.unrepeatable():
            given = f"Again repeats the last check as it was asked, and you have given {and_list(unused)}."
            raise Refusal(f"{given} Roll it as a new check, or clear the roller and press Again.")
        values = self.cleaned_data
        own_dice = {row.character: row.cleaned_data["faces"] for row in self.character_rows}
        return Variation(
            characters=self.characters,
            by_a_character=bool(self.characters),
            visibility=self.chosen_visibility(),
            opens_marks=self.opens_marks,
            hide_target=values["hide_target"],
            note=values["note"],
            faces=values["faces"],
            faces_by_character={character: faces for character, faces in own_dice.items() if faces},
        )


def plain_check(skill: str) -> CheckRequest:
    return CheckRequest((Attempt(Entrant(skill=skill)),))


def _own_attempt(for_anyone: Attempt, row: CharacterRow) -> Attempt:
    """A character's own chance and dice replace the group's, and their own modifier is added to it."""
    own = row.cleaned_data
    entrant = replace(
        for_anyone.entrant,
        character=row.character,
        modifier=for_anyone.entrant.modifier + (own["modifier"] or 0),
        faces=own["faces"] or for_anyone.entrant.faces,
    )
    return replace(for_anyone, entrant=entrant, chance=own["chance"] or for_anyone.chance)
