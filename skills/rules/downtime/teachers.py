"""Who a course's teacher is, and whether they are fit to teach it."""

from dataclasses import dataclass

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import and_list, name_key
from skills.rules.characters.records import Skill
from skills.rules.characters.roster import Roster
from skills.rules.downtime.facts import Teacher
from skills.rules.systems.ranks import FIRST_LEARNT, Rank


@dataclass(frozen=True)
class TeacherChoice:
    """A teacher as asked for: a character, or a name and a rank."""

    character: str = ""
    name: str = ""
    rank: str = ""


def identify_teacher(
    roster: Roster, teacher_choice: TeacherChoice | None, skill: Skill, needs: Rank | None
) -> Teacher | None:
    """`needs` is the least rank of a teacher. It is None for self-study, which takes no teacher even if given one."""
    if teacher_choice is None or needs is None:
        return None
    if teacher_choice.character:
        sheet = roster.sheet(teacher_choice.character, "teacher")
        return Teacher(sheet.name, sheet.rank(skill.id), sheet.id)
    name = limits.clean_name(teacher_choice.name, "teacher")
    recorded = roster.party.recorded_rank(name, skill.id)
    # Only a referee can say that a known teacher has another rank.
    if recorded is not None and not (teacher_choice.rank and roster.secrets):
        return Teacher(name, recorded)
    if teacher_choice.rank:
        return Teacher(name, roster.rules.read_rank(teacher_choice.rank, "teacher_rank"))
    if needs:
        raise Refusal(f"Say what rank {name} has in {skill.name}.", "teacher_rank")
    return Teacher(name, min(FIRST_LEARNT, roster.rules.top_rank))


def doubt_about_teacher(roster: Roster, teacher: Teacher | None, skill: Skill) -> str:
    """A sentence if a teacher with no sheet is taken to have a rank that is not on record for them in this skill."""
    if teacher is None or teacher.character:
        return ""
    recorded = roster.party.recorded_rank(teacher.name, skill.id)
    taken = f"is taken to be {roster.rules.rank_name(teacher.rank)}"
    if recorded is not None:
        on_record = f"{teacher.name} is on record as {roster.rules.rank_name(recorded)} in {skill.name}"
        return "" if recorded == teacher.rank else f"{on_record}, and {taken} for this course."
    rows = [each for each in roster.party.teachers if name_key(each.name) == name_key(teacher.name)]
    if rows:
        others = and_list([roster.skills[each.skill].name for each in rows])
        return f"{teacher.name} is known to teach {others}, not {skill.name}, and {taken} in it."
    return f"“{teacher.name}” is a new teacher, taken to be {roster.rules.rank_name(teacher.rank)}."


def teacher_fault(
    roster: Roster, teacher: Teacher | None, pupil: str, skill: Skill, needs: Rank | None
) -> Refusal | None:
    """What is wrong with this teacher, or with having none. A course that needs no rank may go without."""
    rank_name = roster.rules.rank_name
    # A course that began under a longer ladder may ask for a rank that nobody can have.
    needs = needs and min(needs, roster.rules.top_rank)
    if teacher is None:
        if not needs:
            return None
        return Refusal(f"This course needs a teacher who is at least {rank_name(needs)} in {skill.name}.", "teacher")
    if teacher.character == pupil:
        return Refusal(f"{teacher.name} cannot be both pupil and teacher.", "teacher")
    if teacher.character and not roster.sheet(teacher.character).in_play:
        return Refusal(f"{teacher.name} is {roster.sheet(teacher.character).status}, and cannot teach.", "teacher")
    if needs and teacher.rank < needs:
        able = " or ".join(roster.rules.rank_names[needs:])
        held = f"{teacher.name} is {rank_name(teacher.rank)} in {skill.name}"
        return Refusal(f"{held}, and this course needs a teacher who is {able}.", "teacher")
    return None
