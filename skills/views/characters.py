"""Entering a character, and changing a sheet."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import access, limits
from campaign.models import Member
from campaign.views.dialogs import Values, dialog, sent
from campaign.views.forms import Choice, Day, EditForm, Form, Number, Text, Tick, Ticks
from campaign.views.guards import refereeing, seated
from skills.reading.parties import own_sheet, roster_of
from skills.rules import skill_lists
from skills.rules.basics import ABILITIES, key_of
from skills.rules.drafts import Draft
from skills.rules.facts import EventKind, Source
from skills.services import characters, gold, ranks, whereabouts
from skills.views.hints import if_misspelt_skill, if_new

STATUSES = {
    EventKind.AWAY: "Away",
    EventKind.BACK: "Back",
    EventKind.DEAD: "Dead",
    EventKind.RETIRED: "Retired",
    EventKind.RAISED: "Raised, or out of retirement",
}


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
        return skill_lists.read(self.cleaned_data.get("skills", ""), self.roster.rules)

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
            if key_of(sheet.name) == key_of(name)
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


@seated
def enter(request: HttpRequest, member: Member) -> HttpResponse:
    form = CharacterForm(member, sent(request))

    def save(values: Values) -> str:
        fields: Values = {**_with_scores(values), "skills": form.ranks()}
        characters.enter(member=member, draft=Draft(**fields))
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


@refereeing
def edit(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = roster_of(member).sheet(character)
    initial = {
        **vars(sheet.character),
        **sheet.character.scores,
        "gold": sheet.gold,
        "player": sheet.character.player_id,
    }
    form = CharacterForm(member, sent(request), initial)
    form.drop("skills")
    form.remember()
    return dialog(
        request,
        form,
        lambda _: characters.edit(member=member, character=character, changes=_with_scores(form.changes)),
        preview=form.hints,
        preview_template="parts/hints.html",
        warn=lambda _: form.namesakes(form.changes.get("name", ""), but=character),
        title=f"Edit {sheet.name}",
        submit="Save",
        back=member.campaign.url("sheet", character),
    )


@refereeing
def hand_over(request: HttpRequest, member: Member, seat: str) -> HttpResponse:
    sheets = roster_of(member).playing
    form = EditForm(sent(request))
    form.fields["characters"] = Ticks("Characters")
    form.choose("characters", ((sheet.id, sheet.name) for sheet in sheets))
    form.initial["characters"] = [sheet.id for sheet in sheets if sheet.character.player_id == seat]
    form.remember()
    return dialog(
        request,
        form,
        lambda values: characters.hand_over(member=member, seat=seat, **values),
        title=f"Who {access.seat(member, seat).name} plays",
        submit="Save",
        back=member.campaign.url("people"),
    )


class NotesForm(EditForm):
    notes = Text("Notes", widget=forms.Textarea({"rows": 10}), help_text="Only the player and the referees see these.")


@seated
def notes(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = own_sheet(member, character, "keep notes")
    form = NotesForm(sent(request), initial={"notes": sheet.character.notes})
    form.remember()
    return dialog(
        request,
        form,
        lambda _: characters.edit(member=member, character=character, changes=form.changes),
        title=f"{sheet.name}’s notes",
        submit="Save",
        back=member.campaign.url("sheet", character),
    )


class PaymentForm(Form):
    way = Choice("Gold", [("1", "Gained"), ("-1", "Spent")], radios=True, initial="1")
    amount = Number("How much, in gp", required=True)
    reason = Text("For what")
    short = ("amount", "reason")
    folded = ("day",)


class PurseForm(EditForm):
    gold = Number("Starting purse, in gp", required=True)


@seated
def purse(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet, campaign = own_sheet(member, character, "keep gold"), member.campaign
    on_paper = sheet.gold is None
    form = PurseForm(sent(request)) if on_paper else PaymentForm(sent(request))
    if isinstance(form, PurseForm):
        form.remember()
    elif member.is_referee:
        form.fields["day"] = Day.backdating(campaign)

    def save(values: Values) -> None:
        if on_paper:
            characters.edit(member=member, character=character, changes=values)
        else:
            # A minus sign means spent, whichever way is ticked.
            amount = values["amount"] * (-1 if values["way"] == "-1" and values["amount"] > 0 else 1)
            gold.record(
                member=member, character=character, amount=amount, reason=values["reason"], day=values.get("day")
            )

    lead = "It is kept on paper. Give a purse to keep it here." if on_paper else f"The purse holds {sheet.gold:,} gp."
    back = campaign.url("sheet", character)
    return dialog(request, form, save, title=f"{sheet.name}’s gold", lead=lead, submit="Record", back=back)


class RankForm(Form):
    skill = Text("Skill", required=True, help_text="A new name makes a new skill.")
    rank = Choice("Rank", radios=True)
    ability = Choice("Usual ability, if the skill is new", [("", "None"), *ABILITIES.items()])


@refereeing
def rank(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    roster = roster_of(member)
    sheet, names = roster.sheet(character), roster.rules.rank_names
    skill = limits.line(request.GET.get("skill", ""), "skill")
    following = names[min(sheet.rank(roster.skill_named(skill).id) + 1, len(names) - 1)]
    form = RankForm(sent(request), initial={"skill": skill, "rank": following})
    form.suggest("skill", (each.name for each in roster.skills.values()))
    form.choose("rank", ((name, name.capitalize()) for name in names))
    return dialog(
        request,
        form,
        lambda values: ranks.set_rank(member=member, character=character, **values),
        warn=lambda values: {"sentences": if_misspelt_skill(values["skill"], roster)},
        title=f"Set a rank for {sheet.name}",
        submit="Set rank",
        back=member.campaign.url("sheet", character),
    )


class PickForm(Form):
    skill = Choice("Skill", required=True)
    speciality = Text("Which one, if it is a language or a trade", placeholder="Elvish")
    instead_of = Choice("Instead of")


@seated
def pick(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet, form = own_sheet(member, character, "pick skills"), PickForm(sent(request))
    offered = (each for each in roster_of(member).skills.values() if not each.thievery and each.id not in sheet.skills)
    form.choose("skill", ((each.name, f"{each.name}: {each.covers}".strip(": ")) for each in offered))
    picked = [(line.skill.name,) * 2 for line in sheet.skills.values() if line.standing.source == Source.PICK]
    form.choose("instead_of", [("", "Nothing: spend a pick")] * bool(sheet.picks_left) + picked)
    if not (member.is_referee and picked):
        form.drop("instead_of")

    def save(values: Values) -> None:
        named = values["speciality"] and roster_of(member).skill_named(values["skill"]).specialised
        skill = f"{values['skill']} ({values['speciality']})" if named else values["skill"]
        ranks.pick(member=member, character=character, skill=skill, instead_of=values.get("instead_of", ""))

    back = member.campaign.url("sheet", character)
    return dialog(request, form, save, title=f"A skill for {sheet.name}", submit="Pick", back=back)


class WhereaboutsForm(Form):
    characters = Ticks("Who")
    status = Choice("Is", [(kind.value, label) for kind, label in STATUSES.items()], radios=True, required=True)
    reason = Text("Where or why")


@refereeing
def absence(request: HttpRequest, member: Member) -> HttpResponse:
    roster, campaign = roster_of(member), member.campaign
    sheet = roster.sheets.get(request.GET.get("character", ""))
    status = EventKind.AWAY if not sheet or not sheet.absence else EventKind.BACK if sheet.in_play else EventKind.RAISED
    form = WhereaboutsForm(sent(request), initial={"characters": [sheet.id] if sheet else [], "status": status.value})
    form.choose("characters", ((each.id, each.name) for each in roster.sheets.values()))
    form.fields["day"] = Day.backdating(campaign, "From")
    form.fields["until"] = Day("If away, back on", campaign, help_text="Leave it blank if nobody knows.")
    return dialog(
        request,
        form,
        lambda values: whereabouts.record(member=member, status=EventKind(values.pop("status")), **values),
        title="Away, dead or retired",
        lead="A course stops while its pupil or teacher is gone, and goes on when they return.",
        submit="Record",
    )
