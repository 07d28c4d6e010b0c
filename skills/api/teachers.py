"""The teachers who have no sheet."""

from ninja import Router
from typing_extensions import TypedDict

from skills.api import bodies
from skills.api.base import ApiRequest, idempotent
from skills.models import KnownTeacher
from skills.rules import EventKind, stranger_key
from skills.selectors import plans
from skills.selectors.parties import roster_of
from skills.services.setup import catalogue
from skills.services.training import whereabouts

router = Router(tags=["Training"])


class TeacherInSkill(TypedDict):
    """A teacher has one of these for each skill. Being hidden or away goes for all that bear their name."""

    id: str
    name: str
    skill: str
    rank: str
    hidden: bool
    away: bool
    back_on: int | None


@router.get("/teachers", response=list[TeacherInSkill], summary="The teachers with no sheet whom you know of")
def teacher_list(request: ApiRequest) -> list[TeacherInSkill]:
    roster = roster_of(request.member)
    teachers = []
    for teacher in plans.known_teachers(request.member):
        key = stranger_key(teacher.name)
        absence = roster.party.absence(key, roster.day)
        teachers.append(
            TeacherInSkill(
                id=teacher.id,
                name=teacher.name,
                skill=roster.skills[teacher.skill].name,
                rank=roster.rules.rank_name(teacher.rank),
                hidden=key in roster.party.hidden_teachers,
                away=absence is not None,
                back_on=absence.end if absence else None,
            )
        )
    return teachers


@router.patch("/teachers/{teacher}", response=list[TeacherInSkill], summary="Hide or show a teacher; gives them all")
@idempotent
def teacher_change(request: ApiRequest, teacher: str, body: bodies.TeacherChanges) -> list[TeacherInSkill]:
    catalogue.save(member=request.member, model=KnownTeacher, id=teacher, changes=body.model_dump())
    return teacher_list(request)


@router.post(
    "/teachers/{teacher}/absences",
    response=list[TeacherInSkill],
    summary="Say that a teacher is away or back; gives them all",
)
@idempotent
def teacher_absence(request: ApiRequest, teacher: str, body: bodies.TeacherAbsence) -> list[TeacherInSkill]:
    status = EventKind(body.status)
    whereabouts.record_for_teacher(
        member=request.member, teacher=teacher, status=status, day=body.day, until=body.until
    )
    return teacher_list(request)
