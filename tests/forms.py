"""Reads a page's forms as a browser would."""

from html.parser import HTMLParser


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
