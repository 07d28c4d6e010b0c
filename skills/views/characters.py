"""Entering, editing, handing over and deleting a character."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import access
from campaign.errors import Missing
from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number, Text, Tick, Ticks
from campaign.models import Member
from campaign.views.decorators import referee_required, seat_required
from campaign.views.dialogs import dialog, first_reply, posted_data
from campaign.views.replies import reply_done
from campaign.wording import and_list, name_key
from skills.rules import ABILITIES, CharacterDraft, read_skill_list
from skills.selectors.parties import roster_of
from skills.services.characters import deleting, editing
from skills.services.characters.entering import enter_character
from skills.services.writing.rehearsal import rehearsing
from skills.views.hints import if_new


class CharacterForm(EditForm):
    name = Text("Name", required=True)
    character_class = Text("Class")
    level = Number("Level", required=True, initial=1)
    background = Text("Background")
    skills = Text("Ranks already held", help_text="Leave out what class and background give.")
    gold = Number("Gold", signed=True, placeholder="kept on paper")
    player = Choice("Player")
    hidden = Tick("Hidden from the players, such as a rival")
    short = ("character_class", "level", "background", "gold", "player")
    aliases = {"class": "character_class"}

    def __init__(self, member: Member, data: object, initial: Values | None = None) -> None:
        super().__init__(data, initial=initial)
        self.roster = roster = roster_of(member)
        self.fields |= {name: Number(name.upper(), tiny=True) for name in ABILITIES}
        self.order_fields(["name", "character_class", "level", "background", *ABILITIES])
        self.suggest("character_class", (origin.name for origin in roster.classes))
        self.suggest("background", (origin.name for origin in roster.backgrounds))
        first, second = (skill.name for skill in roster.rules.starters.skills[:2])
        self.fields["skills"].widget.attrs["placeholder"] = f"{first}: {roster.rules.rank_names[-1]}; {second}"
        if member.is_referee:
            seats = member.campaign.members.order_by("pk")
            players = (seat for seat in seats if not seat.is_referee or seat.uid == self.initial.get("player"))
            self.choose("player", [("", "The referee"), *((seat.uid, seat.name) for seat in players)])
        else:
            self.drop("level", "skills", "player", "hidden")

    def ranks(self) -> dict[str, str]:
        return read_skill_list(self.cleaned_data.get("skills", ""), self.roster.rules)

    def hints(self, values: Values) -> Values:
        roster, found = self.roster, []
        for part in values["character_class"].split("/")[:5]:
            found += if_new(part, (each.name for each in roster.classes), "is not a listed class, and gives no skills")
        backgrounds = (each.name for each in roster.backgrounds)
        found += if_new(values["background"], backgrounds, "is not a listed background, and gives no skills")
        for skill in list(self.ranks())[:20]:
            found += if_new(skill, (each.name for each in roster.skills.values()), "will be a new skill")
        return {"hints": found}

    def namesakes(self, name: str, but: str = "") -> Values:
        """Warns of a second character by one name. The roster holds only those whom this seat can see."""
        others = (sheet for sheet in self.roster.sheets.values() if sheet.id != but)
        callings = [
            sheet.calling if sheet.in_play else f"{sheet.calling}, {sheet.status}"
            for sheet in others
            if name_key(sheet.name) == name_key(name)
        ]
        if not callings:
            return {}
        return {
            "sentences": [f"There is already a character called {name} ({'; '.join(callings)}). This makes another."]
        }


def _with_scores(values: Values) -> Values:
    scores = {name: values[name] for name in ABILITIES if name in values}
    return {name: value for name, value in values.items() if name not in scores} | (
        {"scores": scores} if scores else {}
    )


@seat_required
def enter(request: HttpRequest, member: Member) -> HttpResponse:
    form = CharacterForm(member, posted_data(request))

    def save(values: Values) -> str:
        fields: Values = {**_with_scores(values), "skills": form.ranks()}
        enter_character(member=member, draft=CharacterDraft(**fields))
        return f"{values['name']} has joined."

    return dialog(
        request,
        form,
        save,
        then=(lambda _: redirect(request.path)) if "another" in request.POST else None,
        preview=form.hints,
        preview_template="parts/hints.html",
        warn=lambda values: form.namesakes(values["name"]),
        template="sheet/new.html",
        title="New character",
        submit="Add character",
    )


@referee_required
def edit(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = roster_of(member).sheet(character)
    initial = {
        **vars(sheet.character),
        **sheet.character.scores,
        "gold": sheet.gold,
        "player": sheet.character.player_id,
    }
    form = CharacterForm(member, posted_data(request), initial)
    form.drop("skills")
    form.remember()
    return dialog(
        request,
        form,
        lambda _: editing.edit_character(member=member, character=character, changes=_with_scores(form.changes)),
        preview=form.hints,
        preview_template="parts/hints.html",
        warn=lambda _: form.namesakes(form.changes.get("name", ""), but=character),
        template="sheet/edit.html",
        sheet=sheet,
        title=f"Edit {sheet.name}",
        submit="Save",
        back=member.campaign.url("sheet", character),
    )


@referee_required
def hand_over(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    sheets = roster_of(member).playing
    form = EditForm(posted_data(request))
    form.fields["characters"] = Ticks("Characters")
    form.choose("characters", ((sheet.id, sheet.name) for sheet in sheets))
    form.initial["characters"] = [sheet.id for sheet in sheets if sheet.character.player_id == seat]
    form.remember()
    return dialog(
        request,
        form,
        lambda values: editing.hand_over(member=member, seat=seat, **values),
        title=f"Who {access.seat(member, seat).name} plays",
        submit="Save",
        back=member.campaign.url("people"),
    )


@referee_required
def delete(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    def to_the_table(message: str) -> HttpResponse:
        return reply_done(request, message, to=member.campaign.get_absolute_url())

    try:
        sheet = roster_of(member).sheet(character)
    except Missing as missing:
        return to_the_table(first_reply(request, missing))

    def what_goes(values: Values) -> Values:
        with rehearsing(member) as stand_in:
            lost = deleting.delete_character(member=stand_in, character=character)
        player = sheet.character.player_name or "the referee"
        return {
            "sentences": [
                f"{sheet.name} ({sheet.calling}, played by {player}) goes for good, with {and_list(lost)}.",
                "This cannot be undone. To keep the history, record the character as dead or retired instead.",
            ]
        }

    def act(values: Values) -> str:
        deleting.delete_character(member=member, character=character)
        return f"{sheet.name} is deleted."

    return dialog(
        request,
        Form(posted_data(request)),
        act,
        then=to_the_table,
        warn=what_goes,
        title=f"Delete {sheet.name}",
        submit="Delete for good",
    )
