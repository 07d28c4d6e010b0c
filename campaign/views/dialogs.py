"""One way to show a form: in a dialog under htmx, and as a page of its own without."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any, NoReturn, cast

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import resolve

from campaign.errors import Forbidden, Missing, Refusal
from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.ids import digest
from campaign.models import Campaign
from campaign.views import replies
from campaign.views.decorators import is_htmx

Preview = Callable[[Values], Values]


def show_dialog(request: HttpRequest, template: str, context: Mapping[str, Any], status: int = 200) -> HttpResponse:
    frame = "parts/dialog.html" if is_htmx(request) else "panel.html"
    return render(request, template, {"frame": frame, **context}, status=status)


def posted_data(request: HttpRequest) -> Any:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


def dialog(
    request: HttpRequest,
    form: Form,
    act: Callable[[Values], Any],
    *,
    then: Callable[[Any], HttpResponse] | None = None,
    preview: Preview | None = None,
    warn: Preview | None = None,
    keyed: bool = True,
    template: str = "form.html",
    **context: Any,
) -> HttpResponse:
    """Shows the form until `act` accepts it. `act` returns a message, or plain JSON for `then` to answer with.

    `preview` gives the context for `preview_template`, which follows the form as it is filled in.
    `warn` gives the context for `parts/warning.html`. If any of its values is not empty, the form is accepted only
    from a page that showed that very warning.
    A form whose reply holds a secret is not `keyed`, since keyed replies are stored.
    """
    member = getattr(request, "member", None)
    previewing = "preview" in request.POST
    refused = None

    def save() -> Any:
        if isinstance(form, EditForm):
            form.must_not_clash()
        if warn:
            _must_have_seen(request, _warning(warn, form.cleaned_data))
        return act(form.cleaned_data)

    if request.method == "POST" and not previewing and form.is_valid():
        judged_against_stored = warn or isinstance(form, EditForm)
        try:
            with _holding_lock(member.campaign) if member and judged_against_stored else nullcontext() as overtaken:
                if overtaken:
                    return _run_view_again(request)
                reply = replies.submit_once(request, save) if keyed else save()
        except Forbidden:
            raise
        except Refusal as refusal:
            refused = refusal
        else:
            back = context.get("back") or (member.campaign.get_absolute_url() if member else "/")
            return then(reply) if then else replies.reply_done(request, reply or "", back=back)
    context["form"] = form
    if preview:
        context |= _previewed(form, preview)
    if warn:
        context |= {"warns": True, **_warned(form, warn)}
    if refused:
        form.refuse(refused)
    if previewing and (preview or warn) and is_htmx(request):
        return render(request, "parts/preview.html", context)
    return show_dialog(request, template, context, 422 if form.errors and not previewing else 200)


def first_reply(request: HttpRequest, missing: Missing) -> str:
    """For a form that removes its own subject: a repeat is told what the first request was, and others `missing`."""

    def refuse() -> NoReturn:
        raise missing

    return replies.submit_once(request, refuse)


@contextmanager
def _holding_lock(campaign: Campaign) -> Iterator[bool]:
    """Holds the campaign's write lock, and says whether anyone has written since `campaign` was read."""
    with transaction.atomic():
        locked = Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk)
        yield locked.values_list("revision", flat=True).first() != campaign.revision


def _run_view_again(request: HttpRequest) -> HttpResponse:
    """The view built its form from values that another write has overtaken. Under the lock that cannot recur."""
    route = resolve(request.path_info)
    return cast(HttpResponse, route.func(request, **route.kwargs))


def _warning(warn: Preview, values: Values) -> str:
    context = warn(values)
    return render_to_string("parts/warning.html", context) if any(context.values()) else ""


def _must_have_seen(request: HttpRequest, warning: str) -> None:
    if warning and request.POST.get("warning_seen") != digest(warning):
        raise Refusal("Nothing has changed yet. Read the note below, and press the button again to go ahead.")


def _warned(form: Form, warn: Preview) -> Values:
    """A form with no fields has nothing to wait for, so it opens with its warning."""
    if form.fields and not form.is_valid():
        return {}
    try:
        warning = _warning(warn, form.cleaned_data if form.fields else {})
    except Refusal as refusal:
        return {"hindrance": refusal.message, "hopeless": not form.fields}
    return {"warning": warning, "warning_digest": digest(warning)}


def _previewed(form: Form, preview: Preview) -> Values:
    if not form.is_valid():
        faults = (error for errors in form.errors.as_data().values() for error in errors if error.code != "required")
        return {"hindrance": " ".join(message for error in faults for message in error.messages)}
    try:
        return {"preview": preview(form.cleaned_data)}
    except Refusal as refusal:
        return {"hindrance": refusal.message}
