"""Puts the routes together, and turns every refusal into a `detail` that says why."""

from typing import Any

from csp.constants import SELF
from csp.decorators import csp_update
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.operation import Operation
from ninja.parser import Parser

from campaign import files
from campaign.errors import Refusal
from campaign.views.replies import reply_refused
from skills.api import campaigns, characters, checks, courses, expedition, gold, teachers
from skills.api.base import Bearer
from skills.api.examples import EXAMPLES

DESCRIPTION = (
    "Make a token on [your account page](/account), and send it as `Authorization: Bearer TOKEN`. "
    "A refusal is a 4xx whose `detail` says why. A write repeated with the same `Idempotency-Key` acts once."
)
TEXT = {"type": "string"}
CAMPAIGN = {"in": "path", "name": "campaign", "required": True, "schema": TEXT}
KEY = {"in": "header", "name": "Idempotency-Key", "schema": TEXT, "description": "a repeat with the same key acts once"}
REFUSAL = {
    "description": "A refusal. Nothing has changed.",
    "content": {"application/json": {"schema": {"type": "object", "properties": {"detail": TEXT}}}},
}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> Any:
        """Adds what `skills.api.base` handles for every route."""
        schema = super().get_openapi_schema(**options)
        for path, operations in schema["paths"].items():
            for method, operation in operations.items():
                shared: list[dict[str, Any]] = []
                if "{campaign}" in path:
                    shared.append(CAMPAIGN)
                if method != "get":
                    shared.append(KEY)
                operation["parameters"] = shared + operation["parameters"]
                operation["responses"]["4XX"] = REFUSAL
                if operation["operationId"] in EXAMPLES:
                    body = operation["requestBody"]["content"]["application/json"]
                    body["example"] = EXAMPLES[operation["operationId"]]
        return schema


class Json(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return files.json_of(request.body.decode("utf-8-sig"))


api = Api(
    title="Journeyman",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    auth=Bearer(),
    docs_url=None,
    parser=Json(),
)
api.add_router("", campaigns.site)
for module in (campaigns, characters, checks, expedition, courses, teachers, gold):
    api.add_router("/campaigns/{campaign}", module.router)


# Swagger UI's stylesheet holds its icons as data: addresses.
@csp_update({"img-src": [SELF, "data:"]})
def documentation(request: HttpRequest) -> HttpResponse:
    """django-ninja's own page. It has a view here because its address is outside the API's versioned prefix."""
    return Swagger(settings={"validatorUrl": None}).render_page(request, api)


@api.exception_handler(Refusal)
def refusal(request: HttpRequest, error: Any) -> HttpResponse:
    return reply_refused(request, error.message, error.status)


@api.exception_handler(AuthenticationError)
def bad_token(request: HttpRequest, error: Any) -> HttpResponse:
    response = reply_refused(
        request, "The token is missing, wrong or revoked. Send “Authorization: Bearer TOKEN”.", 401
    )
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(HttpError)
def bad_body(request: HttpRequest, error: Any) -> HttpResponse:
    cause = error.__cause__
    if isinstance(cause, SuspiciousOperation | MultiPartParserError):
        raise cause
    why = f" {cause.message.replace('That file', 'It')}" if isinstance(cause, Refusal) else ""
    return reply_refused(request, f"The body must be JSON, in UTF-8.{why}", error.status_code)


@api.exception_handler(ValidationError)
def bad_fields(request: HttpRequest, error: Any) -> HttpResponse:
    def fault(each: dict[str, Any]) -> str:
        place = ".".join(str(part)[:40] for part in each["loc"] if part not in ("body", "query", "path"))
        return f"{place or 'The body'}: {each['msg']}."

    return reply_refused(request, " ".join(map(fault, error.errors[:5])), 422)
