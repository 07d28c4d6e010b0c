"""Campaigns to measure, made through the services."""

import json
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.test import Client

from campaign.ids import new_id
from campaign.models import Member, User
from campaign.services import accounts, seats
from skills.models import Place
from skills.rules import Attempt, CharacterDraft, CheckRequest, Enrolment, Entrant, EventKind, TeacherChoice
from skills.selectors.parties import roster_of
from skills.services.characters import gold
from skills.services.characters.editing import edit_character
from skills.services.characters.entering import enter_party
from skills.services.checks import resolving
from skills.services.expeditions import setting_out, stepping, timers
from skills.services.setup import places, starting
from skills.services.training import advancing, enrolling, whereabouts
from skills.transfer.campaign_file.exporting import export

CLASSES = ("Thief", "Fighter", "Cleric", "Ranger")
BACKGROUNDS = ("Hunter", "Sailor", "Scribe", "Merchant", "Drover")
HESK = TeacherChoice(name="Hesk", rank="master")


@dataclass(frozen=True)
class Table:
    member: Member
    characters: list[str]
    players: list[str]
    """The session of each."""

    @property
    def url(self) -> str:
        return self.member.campaign.get_absolute_url()


def referee() -> User:
    user = accounts.create_passwordless(name="Referee", home=None)
    user.creates_campaigns = True
    user.save()
    return user


def session(user: User) -> str:
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client.cookies[settings.SESSION_COOKIE_NAME].value


@transaction.atomic
def table(user: User, size: int = 8, players: int = 0, book: str = "") -> Table:
    member = starting.start_campaign(user=user, name="The Marches", rules="middle-road", book=book)
    sessions = []
    places = []
    for number in range(players):
        seat = seats.add(member=member, name=f"Player {number}")
        seat.user = accounts.create_passwordless(name=seat.name, home=member.campaign)
        seats.issue_link(seat)
        sessions.append(session(seat.user))
        places.append(seat.uid)
    drafts = [
        CharacterDraft(
            f"Hero {n}", CLASSES[n % 4], 4, BACKGROUNDS[n % 5], {"dex": 14}, 500_000, player="".join(places[n : n + 1])
        )
        for n in range(size)
    ]
    ids, _ = enter_party(member=member, drafts=drafts)
    for number in range(30):
        resolving.resolve_check(
            member=member, request=CheckRequest((Attempt(Entrant(ids[number % size], "Tracking"), "2-in-6"),))
        )
    return Table(member, ids, sessions)


@transaction.atomic
def spread_skills(made: Table, skills: int) -> None:
    """Gives each character five more skills, out of this many."""
    for place, id in enumerate(made.characters):
        ranks = {f"Craft {(5 * place + number) % skills}": "skilled" for number in range(5)}
        edit_character(member=made.member, character=id, changes={"skills": ranks})


@transaction.atomic
def enrol_all(made: Table, days_left: int) -> None:
    for id in made.characters:
        enrolling.enrol(member=made.member, enrolment=Enrolment(id, "Lore of the deep", teacher=HESK))
    advancing.advance_training(member=made.member, days=30 - days_left)


def play_ten_years(made: Table) -> None:
    """Each month has a course and two payments."""
    member, ids = made.member, made.characters
    roster = roster_of(member)
    skills = [skill.name for skill in roster.held_by(roster.playing) if not skill.thievery][:5]
    with transaction.atomic():
        for month in range(122):
            pupil, skill = ids[month % len(ids)], skills[month // 8 % 5]
            if roster_of(member).sheet(pupil).rank(roster_of(member).skill_named(skill).id) < 3:
                enrolling.enrol(member=member, enrolment=Enrolment(pupil, skill, teacher=HESK))
            for earner in (month, month + 3):
                gold.record(member=member, character=ids[earner % len(ids)], amount=300, reason="treasure")
            advancing.advance_training(member=member, days=30)


def ten_years(made: Table, rolls_wanted: int) -> bytes:
    """An export after ten years of play, with its rolls repeated up to the number wanted."""
    play_ten_years(made)
    file = json.loads(export(member=made.member))
    models = [entry for entry in file["journal"] if entry["kind"] == "roll"]
    day = file["campaign"]["day"]
    file["journal"] += [
        models[number % len(models)]
        | {"id": new_id(), "batch": new_id(), "day": day * (number + 99) // (rolls_wanted + 99)}
        for number in range(rolls_wanted)
    ]
    file["journal"].sort(key=lambda entry: entry["day"])
    return json.dumps(file, separators=(",", ":")).encode()


@transaction.atomic
def book_ahead(made: Table, bookings: int) -> None:
    """Gives everyone a project under way, and books courses, projects and journeys in turn."""
    member, ids = made.member, made.characters
    today = member.campaign.day
    for place, id in enumerate(ids):
        edit_character(member=member, character=id, changes={"group": f"Company {place % 8}"})
        under_way = Enrolment(id, project="Research", days=5 + place % 40, when_free=True)
        enrolling.enrol(member=member, enrolment=under_way)
    for number in range(bookings):
        id = ids[number % len(ids)]
        if number % 3 == 0:
            enrolling.enrol(member=member, enrolment=Enrolment(id, "Lore of the deep", teacher=HESK, when_free=True))
        elif number % 3 == 1:
            enrolling.enrol(member=member, enrolment=Enrolment(id, project="Carousing", days=7, when_free=True))
        else:
            leaving = today + 10 + number % 90
            whereabouts.record(member=member, characters=[id], status=EventKind.AWAY, day=leaving, until=leaving + 12)


@transaction.atomic
def delve(made: Table, turns: int) -> None:
    """Takes the party into a dungeon that has a roll on every turn, lights a long timer and lets these turns pass."""
    member = made.member
    dungeon = Place.objects.get(campaign=member.campaign, name="Dungeon").uid
    places.save_roll(member=member, place=dungeon, roll="Wandering monsters", changes={"every": 1})
    setting_out.choose_place(member=member, place="Dungeon")
    for _ in range(turns):
        stepping.advance(member=member)
    timers.start_timer(member=member, name="Lantern", turns="9000")
