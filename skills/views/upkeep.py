"""Keeping a sheet up in play: its notes, gold, ranks and picks."""

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign import limits
from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Day, Number, Text
from campaign.models import Member
from campaign.views.decorators import referee_required, seat_required
from campaign.views.dialogs import dialog, posted_data
from skills.rules import ABILITIES, Source
from skills.selectors.parties import own_sheet, roster_of
from skills.services.characters import editing, gold, ranks
from skills.views.hints import if_misspelt_skill


class NotesForm(EditForm):
    notes = Text("Notes", widget=forms.Textarea({"rows": 10}), help_text="Only the player and the referees see these.")


@seat_required
def notes(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = own_sheet(member, character, "keep notes")
    form = NotesForm(posted_data(request), initial={"notes": sheet.character.notes})
    form.remember()
    return dialog(
        request,
        form,
        lambda _: editing.edit_character(member=member, character=character, changes=form.changes),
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


@seat_required
def purse(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet, campaign = own_sheet(member, character, "keep gold"), member.campaign
    on_paper = sheet.gold is None
    form = PurseForm(posted_data(request)) if on_paper else PaymentForm(posted_data(request))
    if isinstance(form, PurseForm):
        form.remember()
    elif member.is_referee:
        form.fields["day"] = Day.backdating(campaign)

    def save(values: Values) -> None:
        if on_paper:
            editing.edit_character(member=member, character=character, changes=values)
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


@referee_required
def rank(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    roster = roster_of(member)
    sheet, names = roster.sheet(character), roster.rules.rank_names
    skill = limits.clean_line(request.GET.get("skill", ""), "skill")
    following = names[min(sheet.rank(roster.skill_named(skill).id) + 1, len(names) - 1)]
    form = RankForm(posted_data(request), initial={"skill": skill, "rank": following})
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


@seat_required
def pick(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet, form = own_sheet(member, character, "pick skills"), PickForm(posted_data(request))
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
