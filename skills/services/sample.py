"""A sample campaign in mid-play, made through the same services as a real one."""

from dataclasses import dataclass, replace

from django.db import transaction

from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import Calendar, Month
from campaign.models import Campaign, Member, User
from campaign.services import accounts, campaigns, seats
from skills.models import KnownTeacher
from skills.rules import (
    ABILITIES,
    Attempt,
    CharacterDraft,
    CheckRequest,
    Enrolment,
    Entrant,
    EventKind,
    TeacherChoice,
    Visibility,
)
from skills.services import advance_training, resolve_check
from skills.services.characters import gold
from skills.services.characters.entering import enter_character
from skills.services.checks import amendments
from skills.services.expeditions import setting_out, stepping, timers
from skills.services.setup import catalogue, starting
from skills.services.training import enrolling, training_requests, whereabouts

NAME = "The Drowned Abbey"
CALENDAR = Calendar(
    months=(
        *(Month(name, 30) for name in ("Icebreak", "Ploughing", "Lambing", "Elderflower", "Shearing", "Highsun")),
        Month("Lantern Night", 1, in_week=False),
        *(Month(name, 30) for name in ("Gleaning", "Cider", "Eelrun", "Smoking", "Longnight", "Hungry")),
    ),
    weekdays=("Bell", "Mill", "Ferry", "Market", "Forge", "Rest"),
)
FIRST_DAY = (612, 3, 12)
# Name, class, level, background, the six scores, gold and ranks. The first four have players.
PARTY: tuple[tuple[str, str, int, str, tuple[int, ...], int, dict[str, str]], ...] = (
    ("Aldith", "Fighter", 4, "Hunter", (16, 9, 13, 12, 14, 10), 4_200, {"Riding": "skilled"}),
    ("Tam Quill", "Thief", 5, "Minstrel", (9, 13, 10, 17, 11, 13), 1_150, {}),
    ("Mother Yew", "Cleric", 3, "Midwife", (11, 10, 16, 8, 12, 14), 2_900, {"Lore": "skilled"}),
    ("Corvin", "Magic-User", 3, "Scribe", (7, 17, 12, 11, 9, 12), 2_600, {"Lore": "expert"}),
    ("Hob", "Halfling", 2, "Fisher", (10, 9, 12, 15, 13, 9), 80, {}),
    ("Ketta", "Dwarf", 3, "Mason", (15, 12, 11, 9, 16, 7), 1_400, {"Smithing": "master"}),
)
PLAYERS = 4
# Tam Quill is 400 short of his next level. The hirelings' experience is on paper.
EXPERIENCE = {"Aldith": 9_350, "Tam Quill": 19_600, "Mother Yew": 4_100, "Corvin": 6_900}
GROUPS = {"Delvers": ("Aldith", "Tam Quill", "Mother Yew", "Corvin"), "Hirelings": ("Hob", "Ketta")}
RIVAL = CharacterDraft("The Grey Heron", "Thief", 7, "Herald", {"dex": 16, "int": 15}, 12_000, hidden=True)
HUNTMASTER = TeacherChoice(name="Old Marrec", rank="master")


@dataclass(frozen=True)
class Sample:
    referee: Member
    players: list[tuple[Member, str]]
    """Each player's seat, with nobody in it yet, and their character's id."""


@transaction.atomic
def create(*, user: User) -> Sample:
    member = starting.start_campaign(user=user, name=NAME, rules="middle-road", book="bx", book_thieves=False)
    campaigns.set_calendar(member=member, calendar=CALENDAR, today=Almanac(CALENDAR).day(*FIRST_DAY))
    ids: list[str] = []
    players: list[tuple[Member, str]] = []
    for name, calling, level, background, scores, purse, skills in PARTY:
        seat = seats.add(member=member, name=f"{name}’s player") if len(players) < PLAYERS else None
        abilities = dict(zip(ABILITIES, scores, strict=True))
        player = seat.uid if seat else ""
        group = next(group for group, names in GROUPS.items() if name in names)
        draft = CharacterDraft(name, calling, level, background, abilities, purse, skills, player=player, group=group)
        ids.append(enter_character(member=member, draft=replace(draft, xp=EXPERIENCE.get(name))))
        if seat:
            players.append((seat, ids[-1]))
    ids.append(enter_character(member=member, draft=RIVAL))
    _downtime(member, *ids)
    _evening(member, *ids)
    return Sample(member, players)


def _downtime(member: Member, aldith: str, tam: str, yew: str, corvin: str, hob: str, ketta: str, rival: str) -> None:
    def enrol(enrolment: Enrolment) -> None:
        enrolling.enrol(member=member, enrolment=enrolment)

    teacher = {"name": "Dame Isaut", "skill": "Lore", "rank": "master"}
    catalogue.save(member=member, model=KnownTeacher, changes=teacher)
    enrol(Enrolment(aldith, "Tracking", "expert", HUNTMASTER))
    enrol(Enrolment(yew, "Herbalism", "skilled", TeacherChoice(name="The fen witch", rank="expert")))
    enrol(Enrolment(rival, "Pick Locks", "master"))
    advance_training(member=member, days=44)
    gold.record(member=member, character=tam, amount=640, reason="the abbot’s silver")
    enrol(Enrolment(hob, "Smithing", "skilled", TeacherChoice(ketta), payer=tam))
    enrolling.owe_lesson(member=member, character=tam, skill="Tracking", teacher=HUNTMASTER)
    advance_training(member=member, days=18)
    enrol(Enrolment(hob, project="Mending nets", days=6, when_free=True))
    back_on = member.campaign.day + 9
    whereabouts.record(member=member, characters=[aldith], status=EventKind.AWAY, until=back_on, reason="at the abbey")
    training_requests.ask(member=member, enrolment=Enrolment(yew, "Tracking", teacher=HUNTMASTER))


def _evening(member: Member, aldith: str, tam: str, yew: str, corvin: str, hob: str, ketta: str, rival: str) -> None:
    def roll(request: CheckRequest, *faces: int) -> str:
        """An opponent throws first."""
        dice = iter(faces)
        return resolve_check(member=member, request=request, thrower=lambda sides: next(dice))[0].uid

    def one(character: str, skill: str, chance: str = "", modifier: int = 0, reason: str = "") -> tuple[Attempt]:
        return (Attempt(Entrant(character, skill, modifier=modifier, reason=reason), chance),)

    roll(CheckRequest(one(aldith, "Tracking", "50%"), note="wet prints on the causeway"), 61)
    climb = roll(CheckRequest(one(corvin, "Climb", "4+")), 3)
    amendments.amend(member=member, roll=climb, amendment=amendments.Amendment(add=2, reason="rope"))
    roll(CheckRequest(one(rival, "Hide"), (Entrant(yew),)), 3, 7)
    roll(CheckRequest(one(tam, "Hear Noise"), visibility=Visibility.BLIND), 2)
    setting_out.choose_place(member=member, place="Dungeon")
    timers.light(member=member, name="Torch")
    stepping.advance(member=member, steps=2, thrower=lambda sides: 4)
    roll(CheckRequest(one(tam, "Pick Locks"), note="the vestry door"), 6)
    swimmers = tuple(attempt for each in (aldith, tam, yew) for attempt in one(each, "Swimming", "4+"))
    roll(CheckRequest(swimmers, note="the flooded nave"), 3, 5, 2)
    roll(CheckRequest(one(tam, "Move Silently", "", -2, "ankle-deep water"), (Entrant(name="Bell-ringer"),)), 4, 6)


@transaction.atomic
def demonstrate() -> tuple[Sample, list[tuple[str, str]]]:
    """A sample with accounts of its own. Returns a link and a token for the referee, then for each player."""
    referee = accounts.create_passwordless(name="Referee", home=None, is_sample=True)
    referee.creates_campaigns = True
    referee.save()
    sample = create(user=referee)
    Campaign.objects.filter(pk=sample.referee.campaign_id).update(is_sample=True)
    sample.referee.campaign.is_sample = True
    keys = []
    for seat in (sample.referee, *(seat for seat, _ in sample.players)):
        seat.user = seat.user or accounts.create_passwordless(
            name=seat.name, home=sample.referee.campaign, is_sample=True
        )
        keys.append((seats.issue_link(seat), accounts.make_token(user=seat.user, name="Sample")))
    return sample, keys


def demonstrations() -> list[Campaign]:
    """What `demonstrate` made. Released versions marked a referee's own sample too, but made no accounts for it."""
    with_accounts = User.objects.filter(is_sample=True).values("home")
    return list(Campaign.objects.filter(is_sample=True, pk__in=with_accounts).order_by("pk"))


def is_adopted(campaign: Campaign) -> bool:
    """Whether someone has made a demonstration their own, by renaming it or by seating a real person."""
    seated = User.objects.filter(seats__campaign=campaign)
    return campaign.name != NAME or not all(_is_made_up(user) for user in seated)


def _is_made_up(user: User) -> bool:
    return user.is_sample and not user.has_usable_password()


@transaction.atomic
def remove() -> int:
    """Deletes the demonstrations that nobody has adopted, and those of their accounts that have no other seat."""
    unwanted = [campaign.pk for campaign in demonstrations() if not is_adopted(campaign)]
    Campaign.objects.filter(pk__in=unwanted).delete()
    for user in User.objects.filter(is_sample=True, seats=None):
        if _is_made_up(user):
            user.delete()
    return len(unwanted)
