"""The tag that keeps a part of a page in the cache."""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from campaign.cache import cache
from campaign.parts import Part

register = template.Library()


class CachedPart(template.Node):
    def __init__(self, nodelist: NodeList, name: FilterExpression, depends_on: list[FilterExpression]) -> None:
        self.nodelist = nodelist
        self.name = name
        self.depends_on = depends_on

    def render(self, context: template.Context) -> str:
        name = self.name.resolve(context)

        def make() -> Part:
            return Part.of(f"part-{name}", self.nodelist.render(context))

        member = context.get("member")
        if member is None:
            return make().whole
        key = (member.viewpoint, name, *(value.resolve(context) for value in self.depends_on))
        return cache.get(key, member.campaign.stamp, make, Part.weigh).sent_to(context.get("request"))


@register.tag
def cached(parser: Parser, token: Token) -> CachedPart:
    """`{% cached "name" value ... %}` is for a part that changes only when the sheets, the settings or the date do.

    It is shared by the seats with one viewpoint, so list whatever else it depends on.
    """
    nodelist = parser.parse(("endcached",))
    parser.delete_first_token()
    name, *depends_on = map(parser.compile_filter, token.split_contents()[1:])
    return CachedPart(nodelist, name, depends_on)
