"""Reads a page's forms as a browser would."""

from html.parser import HTMLParser

from bs4 import BeautifulSoup

from tests.wording import note_refusal


class Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.names, self.inside = {}, set(), None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("input", "select", "textarea") and "name" in given:
            self.names.add(given["name"])
            if tag != "input":
                self.inside = tag, given["name"]
            elif given.get("type") not in ("checkbox", "radio", "file") or "checked" in given:
                self.values[given["name"]] = given.get("value", "on" if "checked" in given else "")
        elif tag == "option" and self.inside and ("selected" in given or self.inside[1] not in self.values):
            self.values[self.inside[1]] = given.get("value", "")

    def handle_data(self, data):
        if self.inside and self.inside[0] == "textarea":
            self.values[self.inside[1]] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.inside = None if tag in ("select", "textarea") else self.inside


def fields_of(page):
    fields = Fields()
    fields.feed(page)
    return fields


def values_of(page):
    return fields_of(page).values


def refused_page(reply, http_status=422, *, field=None):
    """The page must show a refusal, beside `field` if one is named, in the words that `wording.txt` has for the test.

    Returns those words.
    """
    assert reply.status_code == http_status, reply.status_code
    # A refusal is an error in a form, a notice under htmx, or the lead of a page of its own.
    page = BeautifulSoup(reply.text, "html.parser")
    shown = page.select(f'[id="field-{field}_error"]' if field else ".error, .notice.refused")
    if not shown and not field:
        shown = page.select(".lead")
    assert shown, "The page shows no such refusal."
    # A long form says the same thing at its top and beside the field.
    sentences = dict.fromkeys(" ".join(each.get_text().split()) for each in shown)
    message = " ".join(sentences)
    note_refusal(reply.status_code, field, message)
    return message
