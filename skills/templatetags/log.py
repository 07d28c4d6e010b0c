"""Tags that draw the log's cards, the newest result, and the result of one roll."""

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from skills.log_parts import card_part, newest_part
from skills.selectors.lines import Line
from skills.selectors.log import Card

register = template.Library()


@register.simple_tag
def result(line: Line) -> SafeString:
    return render_to_string("log/result.html", {"line": line})


@register.simple_tag(takes_context=True)
def cards(context: Context, shown: list[Card]) -> SafeString:
    request = context.get("request")
    return SafeString("".join(card_part(card, context["member"]).sent_to(request) for card in shown))


@register.simple_tag(takes_context=True)
def newest_result(context: Context, card: Card | None, own_lines: tuple[Line, ...] | None = None) -> SafeString:
    return newest_part(card, context["member"], own_lines).sent_to(context.get("request"))
