"""Projects, changes to them, and players' requests for them. They go through the same services as courses."""

from ninja import Router

from skills.api import bodies, replies
from skills.api.base import ApiRequest, idempotent
from skills.api.courses import (
    WaitingRequest,
    ask,
    courses_in_sight,
    must_be_changeable,
    must_be_request_for,
    waiting_request,
)
from skills.selectors import prompts
from skills.selectors.parties import roster_of
from skills.services.training import courses, enrolling, training_requests

router = Router(tags=["Projects"])


@router.get("/projects", response=list[replies.Project], summary="Every project that you can see, finished or not")
def project_list(request: ApiRequest) -> list[replies.Project]:
    return [replies.project(line) for line in courses_in_sight(request, is_project=True)]


@router.post("/projects", response=replies.Project, summary="Start or book a project")
@idempotent
def project_create(request: ApiRequest, body: bodies.NewProject) -> replies.Project:
    return project_read(request, enrolling.enrol(member=request.member, enrolment=body.enrolment()))


@router.get("/projects/{project}", response=replies.Project, summary="One project")
def project_read(request: ApiRequest, project: str) -> replies.Project:
    return replies.project(roster_of(request.member).course(project, is_project=True))


@router.post("/projects/{project}/pause", response=replies.Project, summary="Pause a project")
@idempotent
def project_pause(request: ApiRequest, project: str, body: bodies.Pause = bodies.Pause()) -> replies.Project:
    must_be_changeable(request, project, is_project=True)
    courses.pause(member=request.member, course=project, **body.model_dump())
    return project_read(request, project)


@router.post("/projects/{project}/resume", response=replies.Project, summary="Resume a paused project")
@idempotent
def project_resume(request: ApiRequest, project: str, body: bodies.Dated = bodies.Dated()) -> replies.Project:
    must_be_changeable(request, project, is_project=True)
    courses.resume(member=request.member, course=project, **body.model_dump())
    return project_read(request, project)


@router.post("/projects/{project}/abandon", response=replies.Project, summary="Abandon a project, or cancel a booking")
@idempotent
def project_abandon(request: ApiRequest, project: str, body: bodies.Dated = bodies.Dated()) -> replies.Project:
    must_be_changeable(request, project, is_project=True)
    courses.abandon(member=request.member, course=project, **body.model_dump())
    return project_read(request, project)


@router.post("/projects/{project}/lengthen", response=replies.Project, summary="Add days to a project")
@idempotent
def project_lengthen(request: ApiRequest, project: str, body: bodies.Lengthening) -> replies.Project:
    must_be_changeable(request, project, is_project=True)
    courses.lengthen(member=request.member, course=project, **body.model_dump())
    return project_read(request, project)


@router.post("/projects/{project}/payer", response=replies.Project, summary="Have someone else pay")
@idempotent
def project_payer(request: ApiRequest, project: str, body: bodies.NewPayer) -> replies.Project:
    must_be_changeable(request, project, is_project=True)
    courses.change_payer(member=request.member, course=project, **body.model_dump())
    return project_read(request, project)


@router.get("/project-requests", response=list[WaitingRequest], summary="Requests for projects that are waiting")
def project_request_list(request: ApiRequest) -> list[WaitingRequest]:
    return [waiting_request(each) for each in prompts.waiting_requests(request.member) if each.is_project]


@router.post("/project-requests", response=WaitingRequest, summary="Ask for a project")
@idempotent
def project_request_create(request: ApiRequest, body: bodies.ProjectRequest) -> WaitingRequest:
    return ask(request, body.enrolment())


@router.post("/project-requests/{project_request}/approve", response=replies.Project, summary="Approve a request")
@idempotent
def project_request_approve(
    request: ApiRequest, project_request: str, body: bodies.Terms = bodies.Terms()
) -> replies.Project:
    must_be_request_for(request, project_request, is_project=True)
    project = training_requests.approve(member=request.member, request=project_request, **body.model_dump())
    return project_read(request, project)


@router.post(
    "/project-requests/{project_request}/decline",
    response=list[WaitingRequest],
    summary="Decline or withdraw one; gives those left",
)
@idempotent
def project_request_decline(request: ApiRequest, project_request: str) -> list[WaitingRequest]:
    training_requests.decline(member=request.member, request=project_request)
    return project_request_list(request)
