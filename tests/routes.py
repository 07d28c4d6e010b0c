"""Every route of the site, and addresses that reach it."""

import re
from itertools import product

from django.urls import URLResolver, get_resolver

from skills.transfer.rosters.downloads import SPREADSHEETS
from skills.views.courses import CHANGES
from skills.views.lists import LISTS
from skills.views.rules.editing import PARTS

PART = re.compile(r"<(?:\w+:)?(\w+)>")
WORDS = {
    "kind": list(LISTS),
    "change": list(CHANGES),
    "name": list(SPREADSHEETS),
    "action": ["void"],
    "part": list(PARTS),
    "page": ["first-evening.md", "refereeing.md", "hosting.md"],
}


def routes(patterns=None, prefix="/"):
    found = []
    for each in patterns or get_resolver().url_patterns:
        route = prefix + PART.sub(r"<\1>", str(each.pattern))
        found += routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]
    return list(dict.fromkeys(found))


def addresses(route, **ids):
    names = PART.findall(route)
    choices = [[ids[name]] if name in ids else WORDS.get(name, ["zzzz"]) for name in names]
    return [PART.sub(r"{\1}", route).format(**dict(zip(names, values, strict=True))) for values in product(*choices)]
