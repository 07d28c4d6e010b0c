"""The expedition's strip: the place, its steps and its timers."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.errors import Refusal
from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data, show_obstacle
from campaign.views.replies import reply_to_tap
from skills.forms.expedition import PlaceForm, StepForm, StepsForm, TimerForm, TurnsLeftForm
from skills.rules import Step
from skills.selectors.expedition import clock_of, expedition_of, route_of
from skills.services.expeditions import setting_out, stepping, timers


@referee_required
def choose_place(request: HttpRequest, member: Member) -> HttpResponse:
    route = route_of(member.campaign)
    return dialog(
        request,
        PlaceForm(member, posted_data(request)),
        lambda values: setting_out.choose_place(member=member, **values),
        template="table/place.html",
        title="Where is the party?",
        current=route.place,
        places_by_step={step: [each for each in route.places.values() if each.step == step] for step in Step},
    )


@require_POST
@referee_required
def step(request: HttpRequest, member: Member) -> HttpResponse:
    form = StepForm(request.GET)
    if not form.is_valid():
        raise Refusal("The button does not say what turn it was drawn on. Reload the page.")
    seen = stepping.Sighting(Step(form.cleaned_data["by"]), form.cleaned_data["taken"])
    return reply_to_tap(
        request, lambda: stepping.advance(member=member, rest=form.cleaned_data["rest"], seen=seen).news
    )


@referee_required
def several_steps(request: HttpRequest, member: Member) -> HttpResponse:
    place = route_of(member.campaign).place
    if place is None:
        way_out = {"address": member.campaign.url("place"), "label": "Choose a place"}
        return show_obstacle(request, title="Let time pass", lead="The party is in no place.", way_out=way_out)

    def advance(values: Values) -> str:
        seen = stepping.Sighting(Step(values.pop("by")), values.pop("taken"))
        return stepping.advance(member=member, seen=seen, **values).news

    is_travel = place.step == Step.DAY
    halts = "an encounter or a note’s day" if is_travel else "something comes, or a timer runs out"
    return dialog(
        request,
        StepsForm(expedition_of(member), posted_data(request)),
        advance,
        title="Travel for several days" if is_travel else "Let several turns pass",
        lead=f"It stops early {'for' if is_travel else 'if'} {halts}. Players are not told how many you asked for.",
        submit="Travel" if is_travel else "Let them pass",
    )


@require_POST
@referee_required
def light(request: HttpRequest, member: Member) -> HttpResponse:
    return reply_to_tap(request, lambda: timers.light(member=member, name=request.GET.get("light", "")))


@referee_required
def start_timer(request: HttpRequest, member: Member) -> HttpResponse:
    def start(values: Values) -> None:
        timers.start_timer(member=member, **values)

    return dialog(request, TimerForm(posted_data(request)), start, title="Start a timer", submit="Start it")


@referee_required
def change_timer(request: HttpRequest, member: Member, timer: str) -> HttpResponse:
    clock = clock_of(member.campaign)
    found = clock.timer(timer)
    form = TurnsLeftForm(clock.turns_left(found), posted_data(request))

    def change(values: Values) -> None:
        if form.changes:
            timers.lengthen_timer(member=member, timer=timer, turns=values["turns"] - clock.turns_left(found))

    return dialog(request, form, change, template="table/timer.html", title=found.name, submit="Save", timer=found)


@require_POST
@referee_required
def put_out(request: HttpRequest, member: Member, timer: str) -> HttpResponse:
    return reply_to_tap(request, lambda: timers.put_out(member=member, timer=timer))
