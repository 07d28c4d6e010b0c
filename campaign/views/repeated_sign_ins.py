"""Lets a form that signs someone in be sent twice, as a double click sends it, and still end signed in.

The first copy spends a link or ends a session, and replaces the browser's cookies. The second comes with the new
cookies, which the form's CSRF token no longer matches; or with the old ones, if the browser dropped the first reply.
So the first leaves a receipt, which answers that very form, from that very browser, for a few minutes.
"""

from datetime import timedelta
from functools import wraps

from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from campaign.ids import digest
from campaign.models import Receipt, User
from campaign.views.decorators import View
from campaign.views.replies import reply_done

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
REPEATS_WITHIN = timedelta(minutes=5)


def sign_in_and_redirect(request: HttpRequest, user: User, *, to: str) -> HttpResponse:
    """Django draws a new CSRF secret at each sign-in, and would then refuse the forms in the browser's other tabs.

    So someone who is signed in to this very account already keeps the secret that they have.
    """
    secret_to_keep = request.META.get("CSRF_COOKIE") if request.user == user else None
    auth.login(request, user, PASSWORD_BACKEND)
    if secret_to_keep:
        request.META["CSRF_COOKIE"] = secret_to_keep
    return redirect_signed_in(request, user, to=to)


def redirect_signed_in(request: HttpRequest, user: User, *, to: str, message: str = "") -> HttpResponse:
    """Redirects a browser that this form has signed in, and leaves a receipt in case the form is sent again."""
    if _is_browser_form(request):
        reply = {"user": user.pk, "credentials": _credentials_digest(user), "to": to, "message": message}
        receipt = {"fingerprint": _browser_digest(request), "reply": reply, "created": timezone.now()}
        Receipt.objects.update_or_create(key=_form_digest(request), defaults=receipt)
    return reply_done(request, message, to=to)


def sign_out_for_good(request: HttpRequest) -> None:
    """Signs the browser out, so that no form which it has already sent can sign it in again."""
    Receipt.objects.filter(fingerprint=_browser_digest(request)).delete()
    auth.logout(request)


def repeatable(view: View) -> View:
    """Answers a repeated form from its receipt. Any other request meets the CSRF check, and then the view."""
    protected = csrf_protect(view)

    @wraps(view)
    def wrapper(request: HttpRequest, **parts: str) -> HttpResponseBase:
        return _answer_to_repeat(request) or protected(request, **parts)

    return csrf_exempt(wrapper)


def one_copy_at_a_time(view: View) -> View:
    """For a `repeatable` view that cannot act twice: a copy of the form waits until the first has left its receipt."""

    @wraps(view)
    def wrapper(request: HttpRequest, **parts: str) -> HttpResponseBase:
        if not _is_browser_form(request):
            return view(request, **parts)
        with transaction.atomic():
            # The receipt's row serves as the lock, and is blank unless the view signs someone in.
            Receipt.objects.get_or_create(key=_form_digest(request))
            response = view(request, **parts)
            Receipt.objects.filter(key=_form_digest(request), reply__isnull=True).delete()
        return response

    return wrapper


def _answer_to_repeat(request: HttpRequest) -> HttpResponse | None:
    if not _is_browser_form(request):
        return None
    receipt = Receipt.objects.filter(key=_form_digest(request), created__gt=timezone.now() - REPEATS_WITHIN).first()
    if not receipt or not receipt.reply:
        return None
    user = User.objects.filter(pk=receipt.reply["user"]).first()
    if not user or _credentials_digest(user) != receipt.reply["credentials"]:
        return None
    if request.user != user:
        if _browser_digest(request) != receipt.fingerprint:
            return None
        auth.login(request, user, PASSWORD_BACKEND)
    return reply_done(request, receipt.reply["message"], to=receipt.reply["to"])


def _is_browser_form(request: HttpRequest) -> bool:
    return bool(request.POST.get("csrfmiddlewaretoken") and request.COOKIES.get(settings.CSRF_COOKIE_NAME))


def _form_digest(request: HttpRequest) -> str:
    """The CSRF token among the values is random and stored nowhere, so the digest gives away no password."""
    values = sorted((name, value) for name, value in request.POST.items() if name != "key")
    return digest(f"{request.get_full_path()}{values}")


def _browser_digest(request: HttpRequest) -> str:
    """The CSRF cookie is a secret of one browser's, which it has before it signs in."""
    return digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME, ""))


def _credentials_digest(user: User) -> str:
    """This changes with whatever ends an account's sessions: a new password, or a revoked link."""
    return digest(user.get_session_auth_hash())
