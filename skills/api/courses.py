"""Courses and projects, changes to them, and players' requests. The two have the same routes, under their own names."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ninja import Router
from ninja.params.functions import Path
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


@dataclass(frozen=True)
class Work:
    """Courses or projects. The routes of each know nothing of the other's ids."""

    noun: str
    reply_type: Any
    reply: Callable[[CourseLine], replies.Work]

    @property
    def is_project(self) -> bool:
        return self.noun == "project"

    def read(self, request: ApiRequest, id: str) -> replies.Work:
        return self.reply(roster_of(request.member).course(id, is_project=self.is_project))

    def change(self, request: ApiRequest, id: str, service: Callable[..., object], **values: Any) -> replies.Work:
        request.member.require_referee(f"change a {self.noun}")
        self.read(request, id)
        service(member=request.member, course=id, **values)
        return self.read(request, id)


COURSES = Work("course", replies.Course, replies.course)
PROJECTS = Work("project", replies.Project, replies.project)


@router.post("/courses", response=replies.Course, summary="Enrol a character, or book a course")
@idempotent
def course_create(request: ApiRequest, body: bodies.NewCourse) -> replies.Work:
    return COURSES.read(request, enrolling.enrol(member=request.member, enrolment=body.enrolment()))


@router.post("/projects", response=replies.Project, summary="Start or book a project")
@idempotent
def project_create(request: ApiRequest, body: bodies.NewProject) -> replies.Work:
    return PROJECTS.read(request, enrolling.enrol(member=request.member, enrolment=body.enrolment(request.member)))


@router.post("/courses/{course}/teacher", response=replies.Course, summary="Change a course’s teacher")
@idempotent
def course_teacher(request: ApiRequest, course: str, body: bodies.NewTeacher) -> replies.Work:
    return COURSES.change(request, course, courses.change_teacher, teacher=body.teacher.teacher_choice(), day=body.day)


@router.post("/requests", response=WaitingRequest, summary="Ask to train")
@idempotent
def request_create(request: ApiRequest, body: bodies.TrainingRequest) -> WaitingRequest:
    return _ask(request, body.enrolment())


@router.post("/project-requests", response=WaitingRequest, summary="Ask for a project")
@idempotent
def project_request_create(request: ApiRequest, body: bodies.ProjectRequest) -> WaitingRequest:
    return _ask(request, body.enrolment(request.member))


def _ask(request: ApiRequest, enrolment: Enrolment) -> WaitingRequest:
    entry = training_requests.ask(member=request.member, enrolment=enrolment)
    asked = prompts.training_requests(request.member.campaign).get(entry=entry)
    return _waiting_request(prompts.training_prompt(request.member, asked))


def _waiting_request(prompt: prompts.TrainingPrompt) -> WaitingRequest:
    terms = " ".join((prompt.terms, *prompt.remarks))
    return WaitingRequest(
        id=prompt.id, character=prompt.character, text=prompt.text, terms=terms, obstacle=prompt.obstacle
    )


def _add_routes(work: Work) -> None:
    noun = work.noun
    one = f"/{noun}s/{{{noun}}}"
    in_path = Path(alias=noun)

    def changes(verb: str, summary: str) -> Callable[[Any], Any]:
        return router.post(f"{one}/{verb}", response=work.reply_type, summary=summary, operation_id=f"{noun}_{verb}")

    summary = f"Every {noun} that you can see, booked, finished or not"

    @router.get(f"/{noun}s", response=list[work.reply_type], summary=summary, operation_id=f"{noun}_list")  # type: ignore[name-defined]
    def list_all(request: ApiRequest) -> list[replies.Work]:
        roster = roster_of(request.member)
        lines = (line for character in roster.characters for line in roster.courses(character))
        return [work.reply(line) for line in lines if line.is_project == work.is_project]

    @router.get(one, response=work.reply_type, summary=f"One {noun}", operation_id=f"{noun}_read")
    def read(request: ApiRequest, id: str = in_path) -> replies.Work:
        return work.read(request, id)

    @changes("pause", f"Pause a {noun}")
    @idempotent
    def pause(request: ApiRequest, id: str = in_path, body: bodies.Pause = bodies.Pause()) -> replies.Work:
        return work.change(request, id, courses.pause, **body.model_dump())

    @changes("resume", f"Resume a paused {noun}")
    @idempotent
    def resume(request: ApiRequest, id: str = in_path, body: bodies.Dated = bodies.Dated()) -> replies.Work:
        return work.change(request, id, courses.resume, **body.model_dump())

    @changes("abandon", f"Abandon a {noun}, or cancel a booking")
    @idempotent
    def abandon(request: ApiRequest, id: str = in_path, body: bodies.Abandoning = bodies.Abandoning()) -> replies.Work:
        return work.change(request, id, courses.abandon, **body.model_dump())

    @changes("lengthen", f"Add days to a {noun}")
    @idempotent
    def lengthen(request: ApiRequest, body: bodies.Lengthening, id: str = in_path) -> replies.Work:
        return work.change(request, id, courses.lengthen, **body.model_dump())

    @changes("payer", "Have someone else pay")
    @idempotent
    def change_payer(request: ApiRequest, body: bodies.NewPayer, id: str = in_path) -> replies.Work:
        return work.change(request, id, courses.change_payer, **body.model_dump())


def _add_request_routes(work: Work, path: str, parameter: str, name: str) -> None:
    one = f"{path}/{{{parameter}}}"
    in_path = Path(alias=parameter)
    summary = f"Requests for {work.noun}s that are waiting"

    @router.get(path, response=list[WaitingRequest], summary=summary, operation_id=f"{name}_list")
    def list_all(request: ApiRequest) -> list[WaitingRequest]:
        waiting = prompts.waiting_requests(request.member)
        return [_waiting_request(each) for each in waiting if each.is_project == work.is_project]

    @router.post(
        f"{one}/approve", response=work.reply_type, summary="Approve a request", operation_id=f"{name}_approve"
    )
    @idempotent
    def approve(request: ApiRequest, id: str = in_path, body: bodies.Terms = bodies.Terms()) -> replies.Work:
        request.member.require_referee("approve a request")
        for prompt in prompts.waiting_requests(request.member):
            if prompt.id == id and prompt.is_project != work.is_project:
                raise Missing("There is no such request in this campaign’s log.")
        return work.read(request, training_requests.approve(member=request.member, request=id, **body.model_dump()))

    summary = "Decline or withdraw one; gives those left"

    @router.post(f"{one}/decline", response=list[WaitingRequest], summary=summary, operation_id=f"{name}_decline")
    @idempotent
    def decline(request: ApiRequest, id: str = in_path) -> list[WaitingRequest]:
        training_requests.decline(member=request.member, request=id)
        return list_all(request)


_add_routes(COURSES)
_add_routes(PROJECTS)
_add_request_routes(COURSES, "/requests", parameter="training_request", name="request")
_add_request_routes(PROJECTS, "/project-requests", parameter="project_request", name="project_request")
