"""The `cached` tag, for a part of a page that changes only when the sheets, the settings or the date do."""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from campaign.cache import cache

register = template.Library()


class CachedFragment(template.Node):
    def __init__(self, nodelist: NodeList, depends_on: list[FilterExpression]) -> None:
        self.nodelist = nodelist
        self.depends_on = depends_on

    def render(self, context: template.Context) -> str:
        member = context.get("member")
        if member is None:
            return self.nodelist.render(context)
        key = (member.viewpoint, *(value.resolve(context) for value in self.depends_on))
        return cache.get(key, member.campaign.stamp, lambda: self.nodelist.render(context))


@register.tag
def cached(parser: Parser, token: Token) -> CachedFragment:
    """`{% cached "name" value ... %}` is shared by the seats with one viewpoint. List whatever else it depends on."""
    nodelist = parser.parse(("endcached",))
    parser.delete_first_token()
    return CachedFragment(nodelist, [parser.compile_filter(word) for word in token.split_contents()[1:]])
