"""One way to show a form: in a dialog under htmx, and as a page of its own without."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, NoReturn, cast

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import resolve

from campaign import addresses
from campaign.errors import Forbidden, Refusal
from campaign.forms.base import Form, Values
from campaign.forms.confirming import ConfirmationForm
from campaign.forms.editing import EditForm
from campaign.ids import digest
from campaign.models import Campaign
from campaign.views import replies, warnings
from campaign.views.decorators import is_htmx

Preview = Callable[[Values], Values]


def show_dialog(request: HttpRequest, template: str, context: Mapping[str, Any], status: int = 200) -> HttpResponse:
    frame = "parts/dialog.html" if is_htmx(request) else "panel.html"
    return render(request, template, {"frame": frame, **context}, status=status)


def show_link(request: HttpRequest, path: str, *, title: str, lead: str, back: str) -> HttpResponse:
    """Shows a link that lets someone in, as text and as a QR code, at each of the site's addresses."""
    first, *others = replies.addresses_for_links(request)
    context = {
        "title": title,
        "lead": lead,
        "back": back,
        "secret": first + path,
        "qr": True,
        "local": addresses.is_on_this_computer(first),
        "other_link": others[0] + path if others else "",
        "other_is_on_the_internet": others == [addresses.on_the_internet()],
    }
    return show_dialog(request, "account/secret.html", context)


def show_obstacle(request: HttpRequest, *, title: str, lead: str, way_out: Values | None = None) -> HttpResponse:
    """Stands in for a form that cannot be accepted yet. `way_out` is the `address` and `label` of what to do first."""
    status = Refusal.status if request.method == "POST" else 200
    return show_dialog(request, "obstacle.html", {"title": title, "lead": lead, "way_out": way_out}, status)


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

    `preview` gives the context for `preview_template`, which follows the form as it is filled in. With
    `preview_names_button`, its `submit` becomes the words on the button, and any `other_button` is shown beside that.
    `warn` gives the context for `parts/warning.html`. If any of its values is not empty, the form is accepted only
    from a page that showed that very warning.
    A `keyed` form acts once however often it is sent, and its reply is stored to answer the repeats. So a form whose
    reply holds a secret must not be keyed.
    """
    member = getattr(request, "member", None)
    previewing = "preview" in request.POST
    refused = None

    def save() -> Any:
        if isinstance(form, EditForm):
            form.must_not_clash()
        if warn:
            warnings.must_have_read(request, _render_warning(warn, form.cleaned_data))
        return act(form.cleaned_data)

    if request.method == "POST" and not previewing and form.is_valid():
        # A warning or a clash is judged from stored values, which must not change between the judging and the act.
        needs_lock = warn or isinstance(form, EditForm)
        lock = _holding_lock(member.campaign) if member and needs_lock else nullcontext(False)
        try:
            with lock as overtaken:
                if overtaken:
                    return _run_view_again(request)
                reply = _submit(request, save, keyed)
        except Forbidden:
            raise
        except Refusal as refusal:
            refused = refusal
        else:
            if then:
                return then(reply)
            home = member.campaign.get_absolute_url() if member else "/"
            return replies.reply_done(request, reply or "", back=context.get("back") or home)
    context["form"] = form
    if preview:
        context |= _preview_context(form, preview)
    if warn:
        context |= {"warns": True, **_warning_context(form, warn)}
    if refused:
        form.refuse(refused)
    if previewing and (preview or warn) and is_htmx(request):
        return render(request, "parts/preview_reply.html", context)
    status = Refusal.status if form.errors and not previewing else 200
    return show_dialog(request, template, context, status)


def confirm(
    request: HttpRequest,
    warn: Callable[[], str],
    act: Callable[[], str | None],
    *,
    then: Callable[[str], HttpResponse],
    keyed: bool = True,
    title: str,
    submit: str,
) -> HttpResponse:
    """Answers a button that has no form. `warn` says what `act` would take away; if nothing, one tap is enough.

    `then` answers with the text that `act` returns, and `keyed` is as for `dialog`.
    """

    def act_if_warned() -> str:
        warnings.must_have_read(request, warn())
        return act() or ""

    if request.method == "POST":
        with suppress(warnings.UnreadWarning):
            return then(_submit(request, act_if_warned, keyed))
    warning = warn()
    form = ConfirmationForm(initial={warnings.SEEN_FIELD: digest(warning)})
    lead = warning
    if warnings.SEEN_FIELD in request.POST:
        lead = f"Things have changed since you opened this, so nothing is done yet. {warning}"
    return show_dialog(request, "form.html", {"form": form, "lead": lead, "title": title, "submit": submit})


def first_reply(request: HttpRequest, refusal: Refusal) -> str:
    """For a form that takes away its own subject, or the right to send it, when that is gone.

    A repeat of the request that took it gets that request's reply. Any other request meets the `refusal`.
    """

    def refuse() -> NoReturn:
        raise refusal

    return replies.submit_once(request, refuse)


def _submit(request: HttpRequest, act: Callable[[], Any], keyed: bool) -> Any:
    return replies.submit_once(request, act) if keyed else act()


@contextmanager
def _holding_lock(campaign: Campaign) -> Iterator[bool]:
    """Holds the campaign's write lock, and says whether anyone has written since `campaign` was read."""
    with transaction.atomic():
        locked = Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk)
        yield locked.values_list("revision", flat=True).first() != campaign.revision


def _run_view_again(request: HttpRequest) -> HttpResponse:
    """Another write has changed the values that the view built its form from, so the view must start again.

    The lock is held this time, so it cannot be overtaken twice.
    """
    route = resolve(request.path_info)
    return cast(HttpResponse, route.func(request, **route.kwargs))


def _render_warning(warn: Preview, values: Values) -> str:
    context = warn(values)
    return render_to_string("parts/warning.html", context) if any(context.values()) else ""


def _warning_context(form: Form, warn: Preview) -> Values:
    """A form with no fields has nothing to wait for, so it opens with its warning."""
    has_values = form.is_bound or bool(form.fields)
    if has_values and not form.is_valid():
        return {}
    try:
        warning = _render_warning(warn, form.cleaned_data if has_values else {})
    except Refusal as refusal:
        return {"hindrance": refusal.message, "hopeless": not form.fields}
    return {"warning": warning, "warning_digest": digest(warning)}


def _preview_context(form: Form, preview: Preview) -> Values:
    if not form.is_valid():
        # A required field that is still blank is no fault while the form is being filled in.
        messages = []
        for errors in form.errors.as_data().values():
            for error in errors:
                if error.code != "required":
                    messages += error.messages
        return {"hindrance": " ".join(messages)}
    try:
        return {"preview": preview(form.cleaned_data)}
    except Refusal as refusal:
        return {"hindrance": refusal.message}
