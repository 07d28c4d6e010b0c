"""The manual in `docs`, as the site shows it. Its pages keep their file names, so their links work in both places."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.utils.safestring import SafeString, mark_safe

FOLDER: Path = settings.ASSETS / "docs"
CHANGELOG: Path = settings.ASSETS / "CHANGELOG.md"
# In the order of the contents.
PAGES = {
    "first-evening.md": "A first evening",
    "refereeing.md": "Refereeing",
    "expeditions.md": "Expeditions",
    "downtime.md": "Downtime",
    "experience.md": "Gold, experience and levels",
    "playing.md": "Playing",
    "glossary.md": "Glossary",
    "rules.md": "Rules",
    "importing.md": "Importing",
    "internet.md": "Playing over the internet",
    "hosting.md": "Hosting",
    "api.md": "The API",
    "limits.md": "Limits",
    "performance.md": "Performance",
    "CHANGELOG.md": "Changelog",
    "architecture.md": "Architecture",
}
# A wide table or listing scrolls by itself, and must be within reach of a keyboard.
SCROLLING = {
    "<table>": '<div class="scrolls" tabindex="0"><table class="figures words">',
    "</table>": "</table></div>",
    "<pre>": '<pre tabindex="0">',
}


@dataclass(frozen=True)
class Page:
    """`sections` has the title of each main heading, by its anchor."""

    html: SafeString
    sections: dict[str, str]


@cache
def page(name: str) -> Page:
    # Imported only when needed, to keep a server small.
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark").enable("table")
    tokens = markdown.parse(_text(name))
    sections = {}
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            anchor = _anchor(following.content)
            token.attrSet("id", anchor)
            if token.tag == "h2":
                sections[anchor] = following.content
    html = markdown.renderer.render(tokens, markdown.options, {})
    for plain, scrolling in SCROLLING.items():
        html = html.replace(plain, scrolling)
    return Page(mark_safe(html), sections)


def _text(name: str) -> str:
    """The changelog lies above `docs`, but the site shows it beside the other pages, so links to and from it change."""
    if name == CHANGELOG.name:
        return CHANGELOG.read_text(encoding="utf-8").replace("](docs/", "](")
    return (FOLDER / name).read_text(encoding="utf-8").replace("](../", "](")


def _anchor(heading: str) -> str:
    """The same that a repository's own viewer gives it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


@cache
def attachments() -> dict[str, Path]:
    """The pictures and examples that the pages link to, by their addresses."""
    files = [*FOLDER.glob("images/*.png"), *FOLDER.glob("*.yaml")]
    return {file.relative_to(FOLDER).as_posix(): file for file in files}
