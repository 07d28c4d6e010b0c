"""Every service that writes, each with a way to choose its arguments. A new service joins the walk by a line here."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from campaign.calendars import presets as calendars
from campaign.calendars.almanac import Almanac
from campaign.services import campaigns
from skills.models import CharacterClass, Kind, KnownTeacher, Place, SavedCheck, SavedRoll, Skill
from skills.models.kinds import VOIDABLE
from skills.rules import (
    BOOKS,
    CharacterDraft,
    EarnedBy,
    EventKind,
    Outcome,
    RefereeRollRequest,
    Visibility,
)
from skills.selectors.campaign_rules import rules_file
from skills.selectors.expedition import clock_of
from skills.selectors.homecoming import Homecoming
from skills.services import looking, notes, undoing
from skills.services.characters import (
    deleting,
    editing,
    entering,
    experience,
    gold,
    homecoming,
    levels,
    ranks,
    sheet_chances,
)
from skills.services.checks import amendments, calls, corrections, referee_rolls, repeats, resolving
from skills.services.expeditions import setting_out, stepping, timers
from skills.services.setup import catalogue, changing_rules, class_names, configuring, merging, places, webhooks
from skills.services.training import advancing, courses, enrolling, training_requests, whereabouts
from tests.skills.services.crossings.choices import SKILLS, TEACHERS


def never(choose, arguments):
    return False


def always(choose, arguments):
    return True


def about_the_hidden(choose, arguments):
    return not choose.names_a_known_character


def rolled_in_secret(choose, arguments):
    return arguments["member"].is_referee and (
        about_the_hidden(choose, arguments) or arguments["request"].visibility == Visibility.SECRET
    )


@dataclass(frozen=True)
class Act:
    """`arguments` leaves out the member when that is the referee. The walk tries it `weight` times as often."""

    service: Callable
    arguments: Callable
    is_secret: Callable = never
    weight: int = 1

    def __repr__(self):
        return f"{self.service.__module__.rpartition('.')[2]}.{self.service.__name__}"


def a_roll(choose):
    seat = choose.anyone()
    return {"member": seat, "request": choose.check(seat), "thrower": choose.thrower()}


def a_repeat(choose):
    seat = choose.anyone()
    variation = repeats.Variation(characters=choose.characters(seat) if choose.one_in(2) else ())
    return {"member": seat, "variation": variation, "call_again": choose.one_in(2), "thrower": choose.thrower()}


def an_answer(choose):
    call = choose.call()
    player = choose.roster.characters[call.subject].player
    seat = next((each for each in (choose.game.ann, choose.game.ben) if each.pk == player), choose.referee)
    return {"member": seat, "call": call.uid, "thrower": choose.thrower()}


def a_referee_roll(choose):
    visibility = choose.one_of((Visibility.SECRET, Visibility.PUBLIC))
    request = RefereeRollRequest("Mood", "2d6", ability="cha", character=choose.character(), visibility=visibility)
    return {"request": request, "thrower": choose.thrower()}


def a_tie(choose):
    return {"roll": choose.roll(data__outcome="tie"), "thrower": choose.thrower()}


def a_draft(choose):
    name = choose.one_of(("Pell", "Quill", "Rook"))
    return CharacterDraft(
        name,
        choose.one_of(("Thief", "Rogue")),
        gold=900,
        hidden=choose.one_in(2),
        skills={choose.skill(): choose.rank()},
    )


def an_edit(choose):
    changes = [
        {"name": choose.one_of(("Ash", "Birch"))},
        {"level": choose.one_of((1, 5, 9))},
        {"character_class": "Fighter/Thief", "levels": {"Fighter": 6, "Thief": choose.one_of((1, 6, 9))}},
        {"gold": choose.one_of((None, 4_000))},
        {"xp": choose.one_of((None, 0, 9_000)), "xp_bonus": 10},
        {"character_class": choose.one_of(("Rogue", "Halfling F/T"))},
        {"notes": "Owes the guild."},
        {"hidden": choose.one_in(3)},
    ]
    return {"character": choose.character(), "changes": choose.one_of(changes)}


def an_edit_is_secret(choose, arguments):
    return about_the_hidden(choose, arguments) and "hidden" not in arguments["changes"]


def a_payment(choose):
    seat = choose.anyone()
    day = choose.past_day() if seat.is_referee else None
    return {"member": seat, "character": choose.character(seat), "amount": choose.one_of((100, -40)), "day": day}


def a_homecoming(choose):
    characters = choose.characters()
    asked = Homecoming(
        dict.fromkeys(characters, Decimal(1)),
        treasure=choose.one_of((None, 101)),
        experience=choose.one_of((None, 3_000)),
        charges=dict.fromkeys(characters, choose.one_of((0, 25))),
        charges_earn=choose.one_in(2),
        leaves_the_place=choose.one_in(2),
        awards_due=choose.one_in(2),
        day=choose.past_day(),
    )
    return {"asked": asked}


def terms_of_experience(choose):
    training = choose.one_of((None, {"days": "7", "price_per_level": 10}))
    terms = {"rate": Decimal(choose.one_of((1, 2))), "earned_by": choose.one_of(EarnedBy), "level_training": training}
    return {"changes": terms}


def a_level(choose):
    character = choose.character()
    return {"character": character, "calling": choose.calling(character)}


def a_request(choose):
    seat = choose.player()
    return {"member": seat, "enrolment": choose.enrolment(seat)}


def a_movement(choose):
    character = choose.character()
    absence = choose.roster.sheets[character].absence
    ways_back = {EventKind.AWAY: ("back", "away"), EventKind.DEAD: ("raised",), EventKind.RETIRED: ("raised",)}
    status = EventKind(choose.one_of(ways_back[absence.kind] if absence else ("away", "away", "away", "dead")))
    until = choose.today + 14 if status == EventKind.AWAY and choose.one_in(2) else None
    return {"characters": [character], "status": status, "day": choose.any_day(), "until": until}


def a_list_row(choose):
    teacher = {"name": choose.one_of(TEACHERS), "skill": choose.skill(), "rank": choose.rank(lowest=1)}
    rows = [
        lambda: {"model": Skill, "id": choose.skill_row(), "changes": {"name": choose.one_of((*SKILLS, "Lore"))}},
        lambda: {"model": Skill, "id": choose.skill_row(), "changes": {"name": "Scouting"}},
        lambda: {"model": Skill, "changes": {"name": choose.skill()}},
        lambda: {"model": Place, "id": choose.row(Place), "changes": {"name": choose.one_of(("Woods", "Barrow"))}},
        lambda: {"model": SavedRoll, "id": choose.row(SavedRoll), "changes": {"name": "Omen", "then": ["Morale"]}},
        lambda: {"model": CharacterClass, "id": choose.row(CharacterClass), "changes": {"name": "Knave"}},
        lambda: {"model": KnownTeacher, "changes": teacher},
        lambda: {"model": KnownTeacher, "id": choose.teacher_row(), "changes": {"hidden": choose.one_in(2)}},
    ]
    return choose.one_of(rows)()


def a_removal(choose):
    model = choose.one_of((Skill, KnownTeacher, SavedCheck, SavedRoll, Place, CharacterClass))
    return {"model": model, "id": choose.skill_row() if model is Skill else choose.row(model)}


def a_rules_file(choose):
    file = rules_file(choose.referee)
    skills = [skill for skill in file["skills"] if skill["name"] != "Dowsing"]
    return {"file": file | {"skills": skills if choose.one_in(2) else [*skills, {"name": "Dowsing"}]}}


def a_calendar(choose):
    return choose.one_of(calendars.PRESETS.values()).calendar


def a_calendar_edit(choose):
    replacing = campaigns.calendar_fingerprint(choose.referee.campaign.almanac)
    return {"almanac": Almanac(a_calendar(choose), 4_000), "replacing": replacing, "dated_on": choose.today}


def a_place(choose):
    guide = choose.one_of((None, "", choose.character()))
    return {"place": choose.one_of(("Dungeon", "Dungeon", "Woods", "Swamp")), "guide": guide}


def a_timer(choose):
    return {"timer": choose.one_of(clock_of(choose.referee.campaign).timers).id}


def of_a_secret_timer(choose, arguments):
    return clock_of(choose.referee.campaign).timer(arguments["timer"]).secret


def a_restoration(choose):
    if choose.one_in(5):
        return {"entry": choose.entry(Kind.REQUEST, Kind.CALL).uid}
    return {"entry": choose.entry(*VOIDABLE, voided_by__isnull=False).uid}


def on_a_course(**more):
    return lambda choose: (
        {"course": choose.course(), "day": choose.past_day()} | {name: value(choose) for name, value in more.items()}
    )


def nothing(choose):
    return {}


ACTS = (
    # Checks
    Act(resolving.resolve_check, a_roll, rolled_in_secret, weight=4),
    Act(repeats.repeat_last_check, a_repeat, weight=2),
    Act(
        calls.call_for_check,
        lambda choose: {"request": choose.check(choose.referee), "thrower": choose.thrower()},
        about_the_hidden,
        weight=4,
    ),
    Act(calls.answer_call, an_answer, weight=2),
    Act(calls.roll_the_rest, lambda choose: {"batch": choose.call().batch, "thrower": choose.thrower()}),
    Act(calls.withdraw_call, lambda choose: {"batch": choose.call().batch}),
    Act(referee_rolls.roll_for_referee, a_referee_roll, rolled_in_secret),
    Act(
        referee_rolls.roll_saved,
        lambda choose: {"saved": choose.row(SavedRoll), "thrower": choose.thrower()},
        about_the_hidden,
    ),
    Act(
        amendments.amend,
        lambda choose: {"roll": choose.roll(), "amendment": amendments.Amendment(add=1), "thrower": choose.thrower()},
    ),
    Act(
        amendments.change_difficulty,
        lambda choose: {
            "roll": choose.roll(),
            "difficulty": choose.one_of(["easier", "harder", "hard", "usual"]),
            "thrower": choose.thrower(),
        },
    ),
    Act(corrections.overrule, lambda choose: {"roll": choose.roll(), "outcome": choose.one_of(Outcome)}),
    Act(corrections.void, lambda choose: {"roll": choose.roll()}),
    Act(corrections.restore, lambda choose: {"roll": choose.roll(voided_by__isnull=False)}),
    Act(corrections.reveal, lambda choose: {"roll": choose.roll()}),
    Act(corrections.reroll_tie, a_tie),
    # Characters
    Act(entering.enter_character, lambda choose: {"draft": a_draft(choose)}, lambda _, given: given["draft"].hidden),
    Act(entering.enter_party, lambda choose: {"drafts": [a_draft(choose)]}),
    Act(editing.edit_character, an_edit, an_edit_is_secret, weight=3),
    Act(editing.hand_over, lambda choose: {"seat": choose.player().uid, "characters": choose.characters()}),
    Act(deleting.delete_character, lambda choose: {"character": choose.character()}, about_the_hidden),
    Act(
        ranks.set_rank,
        lambda choose: {"character": choose.character(), "skill": choose.skill(), "rank": choose.rank()},
        about_the_hidden,
        weight=2,
    ),
    Act(ranks.pick, lambda choose: {"character": choose.character(), "skill": choose.skill()}, about_the_hidden),
    Act(
        sheet_chances.set_chance,
        lambda choose: {"character": choose.character(), "skill": choose.skill(), "chance": choose.one_of(("", "40%"))},
        about_the_hidden,
    ),
    # Gold
    Act(gold.record, a_payment, about_the_hidden, weight=2),
    Act(gold.give, lambda choose: {"giver": choose.character(), "taker": choose.character(), "amount": 30}),
    Act(homecoming.come_home, a_homecoming, about_the_hidden, weight=2),
    Act(configuring.set_experience, terms_of_experience),
    Act(levels.grant_level, a_level, about_the_hidden, weight=2),
    Act(experience.award, lambda choose: {"character": choose.character()}, about_the_hidden),
    # Training and time
    Act(enrolling.enrol, lambda choose: {"enrolment": choose.enrolment(choose.referee)}, about_the_hidden, weight=6),
    Act(
        enrolling.owe_lesson,
        lambda choose: {"character": choose.character(), "skill": choose.skill(), "teacher": choose.teacher()},
        about_the_hidden,
    ),
    Act(training_requests.ask, a_request, weight=4),
    Act(training_requests.approve, lambda choose: {"request": choose.request(), "when_free": True}, weight=2),
    Act(
        training_requests.approve_on_other_terms,
        lambda choose: {"request": choose.request(), "enrolment": choose.enrolment(choose.referee)},
    ),
    Act(training_requests.decline, lambda choose: {"request": choose.request()}),
    Act(courses.pause, on_a_course(), weight=2),
    Act(courses.resume, on_a_course(), weight=2),
    Act(courses.abandon, on_a_course()),
    Act(courses.lengthen, on_a_course(days=lambda choose: 3)),
    Act(courses.change_teacher, on_a_course(teacher=lambda choose: choose.teacher())),
    Act(courses.change_payer, on_a_course(payer=lambda choose: choose.character())),
    Act(whereabouts.record, a_movement, weight=3),
    Act(
        whereabouts.record_for_teacher,
        lambda choose: {"teacher": choose.teacher_row(), "status": choose.one_of((EventKind.AWAY, EventKind.BACK))},
    ),
    Act(advancing.advance_training, lambda choose: {"days": choose.one_of((1, 7, 31, 31, -1, -8))}, weight=6),
    Act(advancing.advance_to_note, lambda choose: {"note": choose.entry(Kind.NOTE).uid, "from_day": choose.today}),
    Act(
        notes.write_note,
        lambda choose: {"text": "A comet", "secret": choose.one_in(2), "day": choose.today + 3},
        lambda _, given: given["secret"],
    ),
    # Expeditions
    Act(setting_out.choose_place, a_place, always, weight=4),
    Act(
        stepping.advance,
        lambda choose: {"steps": choose.one_of((1, 1, 9)), "rest": choose.one_in(6), "thrower": choose.thrower()},
        weight=6,
    ),
    Act(
        timers.start_timer,
        lambda choose: {"name": "Flood", "turns": "1d4", "secret": choose.one_in(2), "thrower": choose.thrower()},
        lambda _, given: given["secret"],
        weight=2,
    ),
    Act(timers.light, lambda choose: {"name": "Torch", "thrower": choose.thrower()}),
    Act(timers.lengthen_timer, lambda choose: a_timer(choose) | {"turns": choose.one_of((2, -1))}, of_a_secret_timer),
    Act(timers.put_out, a_timer, of_a_secret_timer),
    Act(
        places.save_roll,
        lambda choose: {"place": choose.row(Place), "changes": {"name": "Scout", "skill": choose.skill()}},
        always,
    ),
    Act(places.remove_roll, lambda choose: {"place": choose.row(Place), "roll": "Encounter"}, always),
    # Taking back
    Act(undoing.undo, nothing, weight=4),
    Act(undoing.redo, nothing, weight=3),
    Act(undoing.void, lambda choose: {"entry": choose.entry(*VOIDABLE, voided_by=None).uid}, weight=3),
    Act(undoing.restore, a_restoration, weight=3),
    # Settings
    Act(catalogue.save, a_list_row, weight=3),
    Act(catalogue.remove, a_removal),
    Act(class_names.explain_name, lambda choose: {"name": "Rogue", "means": choose.one_of(("", "Thief"))}),
    Act(merging.merge_skills, lambda choose: {"skill": choose.skill_row(), "into": choose.skill_row()}),
    Act(changing_rules.upload_rules, a_rules_file),
    Act(changing_rules.change_rules, lambda choose: {"edit": lambda rules: rules}),
    Act(changing_rules.switch_preset, lambda choose: {"preset": choose.one_of(("middle-road", "2d6-levels"))}),
    Act(changing_rules.use_book, lambda choose: {"book": choose.one_of(BOOKS), "thieves": choose.one_in(2)}),
    Act(configuring.configure_campaign, lambda choose: {"settings": {"month_days": choose.one_of((7, 28))}}),
    Act(campaigns.set_calendar, lambda choose: {"calendar": a_calendar(choose), "today": 9_000}),
    Act(campaigns.edit_calendar, a_calendar_edit),
    Act(campaigns.set_pace, lambda choose: {"days": choose.one_of((0, 1))}, about_the_hidden),
    Act(webhooks.connect, lambda choose: {"url": "https://discord.com/api/webhooks/1/secret"}),
    Act(webhooks.send_test, nothing),
    Act(webhooks.disconnect, nothing),
    # A player's place in the log
    Act(looking.look_at_sheet, lambda choose: {"member": choose.player(), "already_open": False}),
    Act(
        looking.dismiss_missed,
        lambda choose: {"member": choose.player(), "through": choose.entry(Kind.CHARACTER).uid},
    ),
)

# The services that take a seat and are no acts of the walk. All but the last only read.
NOT_ACTS = (
    resolving.preview_check,
    advancing.days_to_next_completion,
    undoing.last_change,
    undoing.last_undo,
    campaigns.delete,
)
