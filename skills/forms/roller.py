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
from skills.forms.dice import RealDice
from skills.forms.hints import if_misspelt_skill
from skills.forms.roller_rows import CharacterRow, OpponentRow, RollerNumber, is_a_character
from skills.forms.visibility import USUAL
from skills.models import SavedCheck
from skills.rules import Attempt, CheckRequest, Entrant, Visibility, most_closed, with_bonuses_fitted, without_dice
from skills.selectors.catalogue import find_row
from skills.selectors.parties import roster_of
from skills.selectors.party_list import present_in
from skills.services.checks.repeats import Variation

# The roller shows a message under each line of fields. That of any other field goes beside the buttons, as `rest`.
ERROR_PLACES = {
    "character": "who",
    "skill": "what",
    "other_skill": "what",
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
    "against": "an opponent",
    "hazard": "a hazard",
    "bonus": "a bonus",
}


@sharing_fields
class RollerForm(Form):
    """The templates in `roller/` draw these fields themselves, since most are chips and buttons."""

    character = forms.Field(widget=forms.MultipleHiddenInput, required=False)
    everyone = Tick("Everyone")
    group = forms.Field(widget=forms.MultipleHiddenInput, required=False)
    # A skill and a chance can each be tapped or typed, and what is typed wins.
    skill = Text("Skill")
    other_skill = Text("Any other skill")
    difficulty = Text("Difficulty")
    chance = Text("Chance")
    modifier = RollerNumber("Modifier")
    reason = Text("The modifier is for")
    ability = Text("Ability")
    faces = RealDice()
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
    # The rest are buttons. A skill's own Roll sends its name, and one of the referee's own rolls sends its id.
    roll_skill = Text("Roll this skill")
    own_roll = Text("The referee’s own roll")
    # A saved check sends its id, perhaps followed by `secret` or `call`.
    saved = Text("Saved check")
    call = Tick("Call for it")
    again = Tick("Again")
    aliases = {"opponent": "against"}

    def __init__(self, member: Member, data: QueryDict) -> None:
        """The rows are built before anything is validated, so that they can be shown beside a mistake."""
        super().__init__(data)
        self.member = member
        self.roster = roster_of(member)
        self.tapped_skill = self._typed("skill")[: limits.NAME]
        self.skill_name = self._typed("roll_skill") or self._typed("other_skill") or self._typed("skill")
        self.own_sheet = self.roster.sheets.get(self._typed("sheet"))
        self.saved_id, _, self.saved_manner = self._typed("saved").partition(" ")
        self.characters = self._chosen_characters()
        self.character_rows = [CharacterRow(character, data) for character in self.characters]
        self.opponent_rows = [
            OpponentRow(self.roster, name, position, data) for position, name in enumerate(self._opponent_names())
        ]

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

    def _opponent_names(self) -> list[str]:
        """Several opponents are set apart by commas, unless the whole is someone's name."""
        text = self._typed("against")
        if not text:
            return []
        if is_a_character(text, self.roster):
            return [text]
        return [name.strip() for name in text.split(",", limits.OPPONENTS) if name.strip()]

    def chosen_visibility(self) -> Visibility:
        """What was chosen, before the skill has any say."""
        chosen = self.cleaned_data["visibility"]
        return Visibility.PUBLIC if chosen in ("", USUAL) else Visibility(chosen)

    @property
    def opens_marks(self) -> bool:
        return bool(self.cleaned_data["visibility"] == Visibility.PUBLIC)

    def _asked_visibility(self, saved: CheckRequest) -> Visibility:
        """The most closed of the choice, the saved check and its button."""
        by_button = Visibility.SECRET if self.saved_manner == "secret" else Visibility.PUBLIC
        return most_closed(self.chosen_visibility(), saved.visibility, by_button)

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
        return self.cleaned_data["call"] or self.saved_manner == "call"

    def check_request(self, skill: str = "", *, with_real_dice: bool = True) -> CheckRequest:
        """The check as it is filled in, or the one that it would be if `skill` were tapped."""
        values = self.cleaned_data
        saved = _plain_check(skill) if skill else self._saved_check()
        for_anyone = self._attempt_for_anyone(saved.attempts[0])
        is_a_group = len(self.characters) > 1
        if self.characters and not for_anyone.entrant.skill:
            raise Refusal("Choose a skill, or type one.", "skill")
        if is_a_group and values["faces"] and with_real_dice:
            raise Refusal("In a group check, type real dice beside each name.", "faces")
        request = replace(
            saved,
            attempts=tuple(_own_attempt(for_anyone, row) for row in self.character_rows),
            opponents=tuple(row.entrant() for row in self.opponent_rows),
            visibility=self._asked_visibility(saved),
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
        if not self.saved_id:
            return _plain_check(self.skill_name)
        self.member.require_referee("use a saved check")
        saved = find_row(self.member, SavedCheck, limits.clean_line(self.saved_id, "saved check"))
        return replace(saved.asked, name=saved.name)

    def _attempt_for_anyone(self, saved: Attempt) -> Attempt:
        values = self.cleaned_data
        entrant = replace(
            saved.entrant,
            ability=values["ability"] or None,
            modifier=saved.entrant.modifier + (values["modifier"] or 0),
            reason=values["reason"],
            faces=values["faces"],
        )
        chance = values["chance"] or values["difficulty"] or saved.chance
        return Attempt(entrant, chance, hazard=saved.hazard or values["hazard"], bonus=values["bonus"])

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
            raise Refusal(f"{given} Press Roll for a new check, or clear the roller and press Again.")
        values = self.cleaned_data
        own_dice = {row.character: row.cleaned_data["faces"] for row in self.character_rows}
        return Variation(
            characters=self.characters,
            visibility=self.chosen_visibility(),
            opens_marks=self.opens_marks,
            hide_target=values["hide_target"],
            note=values["note"],
            faces=values["faces"],
            faces_by_character={character: faces for character, faces in own_dice.items() if faces},
        )


def _plain_check(skill: str) -> CheckRequest:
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
