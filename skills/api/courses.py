"""Training: courses, changes to them, and players' requests."""

from ninja import Router
from typing_extensions import TypedDict

from campaign.errors import Missing
from skills.api import bodies, replies
from skills.api.base import ApiRequest, idempotent
from skills.rules import CourseLine, Enrolment
from skills.selectors import prompts
from skills.selectors.parties import roster_of
from skills.services.training import courses, enrolling, training_requests

router = Router(tags=["Training"])


class WaitingRequest(TypedDict):
    """`terms` gives the price, the days and the end in words. `obstacle` is empty if it can be approved as it is."""

    id: str
    character: str
    text: str
    terms: str
    obstacle: str


def ask(request: ApiRequest, enrolment: Enrolment) -> WaitingRequest:
    entry = training_requests.ask(member=request.member, enrolment=enrolment)
    asked = prompts.training_requests(request.member.campaign).get(entry=entry)
    return waiting_request(prompts.training_prompt(request.member, asked))


def waiting_request(prompt: prompts.TrainingPrompt) -> WaitingRequest:
    terms = " ".join((prompt.terms, *prompt.remarks))
    return WaitingRequest(
        id=prompt.id, character=prompt.character, text=prompt.text, terms=terms, obstacle=prompt.obstacle
    )


def must_be_changeable(request: ApiRequest, id: str, *, is_project: bool) -> None:
    """A project is no course to these routes, nor a course a project."""
    request.member.require_referee("change a project" if is_project else "change a course")
    roster_of(request.member).course(id, is_project=is_project)


def must_be_request_for(request: ApiRequest, id: str, *, is_project: bool) -> None:
    """The routes of courses and of projects each know only their own requests."""
    request.member.require_referee("approve a request")
    for prompt in prompts.waiting_requests(request.member):
        if prompt.id == id and prompt.is_project != is_project:
            raise Missing("There is no such request in this campaign’s log.")


def courses_in_sight(request: ApiRequest, *, is_project: bool) -> list[CourseLine]:
    roster = roster_of(request.member)
    lines = (line for character in roster.characters for line in roster.courses(character))
    return [line for line in lines if line.is_project == is_project]


@router.get("/courses", response=list[replies.Course], summary="Every course that you can see, finished or not")
def course_list(request: ApiRequest) -> list[replies.Course]:
    return [replies.course(line) for line in courses_in_sight(request, is_project=False)]


@router.post("/courses", response=replies.Course, summary="Enrol a character, or book a course")
@idempotent
def course_create(request: ApiRequest, body: bodies.NewCourse) -> replies.Course:
    return course_read(request, enrolling.enrol(member=request.member, enrolment=body.enrolment()))


@router.get("/courses/{course}", response=replies.Course, summary="One course")
def course_read(request: ApiRequest, course: str) -> replies.Course:
    return replies.course(roster_of(request.member).course(course, is_project=False))


@router.post("/courses/{course}/pause", response=replies.Course, summary="Pause a course")
@idempotent
def course_pause(request: ApiRequest, course: str, body: bodies.Pause = bodies.Pause()) -> replies.Course:
    must_be_changeable(request, course, is_project=False)
    courses.pause(member=request.member, course=course, **body.model_dump())
    return course_read(request, course)


@router.post("/courses/{course}/resume", response=replies.Course, summary="Resume a paused course")
@idempotent
def course_resume(request: ApiRequest, course: str, body: bodies.Dated = bodies.Dated()) -> replies.Course:
    must_be_changeable(request, course, is_project=False)
    courses.resume(member=request.member, course=course, day=body.day)
    return course_read(request, course)


@router.post("/courses/{course}/abandon", response=replies.Course, summary="Abandon a course, or cancel a booking")
@idempotent
def course_abandon(request: ApiRequest, course: str, body: bodies.Abandoning = bodies.Abandoning()) -> replies.Course:
    must_be_changeable(request, course, is_project=False)
    courses.abandon(member=request.member, course=course, **body.model_dump())
    return course_read(request, course)


@router.post("/courses/{course}/lengthen", response=replies.Course, summary="Add days to a course")
@idempotent
def course_lengthen(request: ApiRequest, course: str, body: bodies.Lengthening) -> replies.Course:
    must_be_changeable(request, course, is_project=False)
    courses.lengthen(member=request.member, course=course, **body.model_dump())
    return course_read(request, course)


@router.post("/courses/{course}/teacher", response=replies.Course, summary="Change a course’s teacher")
@idempotent
def course_teacher(request: ApiRequest, course: str, body: bodies.NewTeacher) -> replies.Course:
    must_be_changeable(request, course, is_project=False)
    courses.change_teacher(member=request.member, course=course, teacher=body.teacher.teacher_choice(), day=body.day)
    return course_read(request, course)


@router.post("/courses/{course}/payer", response=replies.Course, summary="Have someone else pay")
@idempotent
def course_payer(request: ApiRequest, course: str, body: bodies.NewPayer) -> replies.Course:
    must_be_changeable(request, course, is_project=False)
    courses.change_payer(member=request.member, course=course, **body.model_dump())
    return course_read(request, course)


@router.get("/requests", response=list[WaitingRequest], summary="Requests to train that are waiting")
def request_list(request: ApiRequest) -> list[WaitingRequest]:
    return [waiting_request(each) for each in prompts.waiting_requests(request.member) if not each.is_project]


@router.post("/requests", response=WaitingRequest, summary="Ask to train")
@idempotent
def request_create(request: ApiRequest, body: bodies.TrainingRequest) -> WaitingRequest:
    return ask(request, body.enrolment())


@router.post("/requests/{training_request}/approve", response=replies.Course, summary="Approve a request")
@idempotent
def request_approve(request: ApiRequest, training_request: str, body: bodies.Terms = bodies.Terms()) -> replies.Course:
    must_be_request_for(request, training_request, is_project=False)
    course = training_requests.approve(member=request.member, request=training_request, **body.model_dump())
    return course_read(request, course)


@router.post(
    "/requests/{training_request}/decline",
    response=list[WaitingRequest],
    summary="Decline or withdraw one; gives those left",
)
@idempotent
def request_decline(request: ApiRequest, training_request: str) -> list[WaitingRequest]:
    training_requests.decline(member=request.member, request=training_request)
    return request_list(request)
