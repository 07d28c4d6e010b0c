"""Tags that every template has: addresses within a campaign, dialogs, one-tap buttons and dates."""

from functools import cache
from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe

from campaign.models import Campaign

register = template.Library()


@register.simple_tag(takes_context=True)
def at(context: Context, name: str, *ids: str, **query: Any) -> str:
    """The address of a page, within the current campaign if there is one. It keeps a referee's borrowed seat."""
    campaign = context.get("campaign")
    member = context.get("member")
    query = {key: value for key, value in query.items() if value not in (None, "")}
    if member and member.borrowed:
        query["as"] = member.uid
    path = campaign.url(name, *ids) if campaign else reverse(name, args=ids)
    return f"{path}?{urlencode(query)}" if query else path


@register.simple_tag(takes_context=True)
def opens(context: Context, name: str, *ids: str, **query: Any) -> SafeString:
    """The attributes of a link to a form, which htmx shows in the dialog."""
    return format_html('href="{0}" hx-get="{0}"', at(context, name, *ids, **query))


@register.simple_tag(takes_context=True)
def taps(context: Context, name: str, *ids: str, **query: Any) -> SafeString:
    """The attributes of a button that acts at once, through the page's one shared form."""
    return format_html('form="tap" formaction="{0}" hx-post="{0}"', at(context, name, *ids, **query))


@register.simple_tag(takes_context=True)
def tab(context: Context, name: str, label: str) -> SafeString:
    match = context["request"].resolver_match
    is_current = match and match.url_name == name
    current = SafeString(' aria-current="page"' if is_current else "")
    return format_html('<a href="{}"{}>{}</a>', at(context, name), current, label)


@register.simple_tag(takes_context=True)
def form_keys(context: Context) -> SafeString:
    """The hidden fields of a form that changes something: its CSRF token, and the key that makes it act once."""
    fields = '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="key" value="{}">'
    return format_html(fields, context["csrf_token"], context["key"])


@register.simple_tag(takes_context=True)
def live(context: Context) -> SafeString:
    """Marks a page that keeps itself current, and names its socket."""
    return format_html('data-live="{}live"', context["campaign"].get_absolute_url())


@register.simple_tag
def error(message: str) -> str:
    return format_html('<p class="error" role="alert">{}</p>', message) if message else ""


@register.simple_tag
@cache
def head_links() -> SafeString:
    """The same on every page, for as long as the server runs."""
    return render_to_string("parts/assets.html")


@register.filter
def dated(day: int, campaign: Campaign) -> str:
    return campaign.almanac.date(day).text


@register.filter
def commas(number: int) -> str:
    return f"{number:,}".replace("-", "−")


@register.filter
def qr(text: str) -> SafeString:
    # Imported only when needed, to keep a server small.
    import segno

    code = segno.make(text, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="A QR code of the link"))
