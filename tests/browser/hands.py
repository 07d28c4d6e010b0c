"""One person at one screen, whose taps are counted. Typing a value is one tap."""

import re
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

LAPTOP, PHONE = {"width": 1280, "height": 844}, {"width": 390, "height": 844}
DOUBLE_TAP = 0.5
VISIBILITIES = ("Usual", "Public", "Private", "Blind", "Secret")
# The browser logs each refusal and each lost connection, and neither is the page's fault.
EXPECTED = re.compile(r"Failed to load resource|WebSocket connection|htmx:(afterRequest|sendError|sendAbort)")
OPENS_AND_LABEL = "control => [control.getAttribute('hx-get'), control.ariaLabel || control.textContent]"
# The headings of the closed folds that a field is in, outermost first.
CLOSED_FOLDS = "xpath=ancestor::details[not(@open)]/summary"
AWAIT_A_ROLL = """() => {
  window.hasRolled = false;
  document.addEventListener("rolled", () => (window.hasRolled = true), { once: true });
}"""


def _named(place, name):
    return place.get_by_role("button", name=name, exact=True).or_(place.get_by_role("link", name=name, exact=True))


class Hand:
    def __init__(self, browser, link, phone=False, cookies=(), **options):
        context = browser.new_context(viewport=PHONE if phone else LAPTOP, has_touch=phone, **options)
        host = urlsplit(link).hostname
        context.add_cookies([{"name": name, "value": value, "domain": host, "path": "/"} for name, value in cookies])
        self.page, self.errors, self.taps = context.new_page(), [], 0
        self.rolled_at = 0
        self.tapped = []
        self.page.set_default_timeout(15_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: EXPECTED.search(line.text) or self.errors.append(line.text))
        self.page.goto(link)
        if "/join/" in link:
            self.tap("Take your seat")
            self.page.wait_for_url("**/c/*/")

    @property
    def front(self):
        dialog = self.page.locator("dialog[open]")
        return dialog if dialog.count() else self.page.locator("body")

    def _did(self, control):
        self.taps += 1
        opens, label = control.evaluate(OPENS_AND_LABEL)
        self.tapped.append(label)
        control.click()
        if opens:
            self.page.locator(f'dialog[open] form[action="{opens}"]').wait_for()

    def tap(self, name, within=None):
        self._did(_named(self.front if within is None else within, name).first)

    def tap_in_menu(self, name, menu="Menu"):
        self._did(self.page.locator(".menu > summary", has_text=menu))
        self.tap(name, self.page.locator(".menu[open]"))

    def double_tap(self, control):
        """A slip of the finger, which counts as the one tap that was meant."""
        self.taps += 1
        control.dblclick()

    def choose(self, *labels):
        """Taps names, difficulties and the skills on a sheet. At the table a skill is rolled, and not chosen."""
        for label in labels:
            if label in VISIBILITIES:
                self.type(visibility=label.lower())
                continue
            start = re.compile(rf"^\s*(\d+|✓)?\s*{re.escape(label)}\b")
            choices = self.front.locator("label:has(input:is([type=radio], [type=checkbox])):visible", has_text=start)
            self._did(choices.first)

    def choose_group(self, name):
        self._did(self.page.locator(f'[name="group"][value="{name}"]'))

    def chosen(self):
        return self.page.locator("#party .member:has(:checked) .name").all_text_contents()

    def open_sheet(self, name):
        self.choose(name)
        self.tap_in_menu(f"{name}’s sheet", f"More for {name}")

    def start_training(self, name):
        self.choose(name)
        self.tap("Start training…")

    def type(self, **values):
        """Opening a fold to reach a field counts as a tap too."""
        for name, value in values.items():
            self.taps += 1
            field = self.front.locator(f'[name="{name}"]')
            is_list = field.evaluate("field => field.tagName") == "SELECT"
            self._unfold_to(field)
            field.select_option(value) if is_list else field.fill(str(value))

    def _unfold_to(self, field):
        for _ in range(field.locator(CLOSED_FOLDS).count()):
            self._did(field.locator(CLOSED_FOLDS).first)

    def unfold_to(self, name):
        self._unfold_to(self.front.locator(f'[name="{name}"]'))

    def type_foes(self, names):
        self.type(opponent="typed", against=names)

    def submit(self, name):
        """Presses a dialog's button, and waits for it to be accepted."""
        self.tap(name)
        expect(self.page.locator("dialog")).to_be_hidden()

    def press_in_roller(self, button):
        """Again, the skills at the table and the referee's own rolls show more than their names."""
        roller = self.page.locator("#roller")
        if button == "Again":
            self._did(self.page.locator("#again"))
        else:
            self._did(roller.locator(f'button[data-label="{button}"]:not(.unseen)').or_(_named(roller, button)).first)

    def roll(self, button="Roll"):
        # The page takes a quicker press in the roller for a double tap.
        self.page.wait_for_timeout(max(0, self.rolled_at + DOUBLE_TAP - time.monotonic()) * 1_000)
        self.page.evaluate(AWAIT_A_ROLL)
        self.press_in_roller(button)
        self.page.wait_for_function("() => window.hasRolled")
        self.rolled_at = time.monotonic()

    @contextmanager
    def in_taps(self, most):
        before = self.taps
        yield
        assert self.taps - before <= most

    @property
    def newest(self):
        """The newest check, under its headline."""
        return self.page.locator("#newest")

    @property
    def lately(self):
        """The first thing in the log besides that."""
        return self.page.locator("#log .card").first

    def sees(self, words, where="main"):
        """Given a list, Playwright keeps waiting when a page that has yet to refresh has several matches."""
        place = self.page.locator(where) if isinstance(where, str) else where
        expect(place).to_contain_text([words])
        expect(place).to_have_count(1)

    def text(self):
        return self.page.locator("main").text_content()

    def offer(self, name):
        """The line that rolls this skill or saved check at the table."""
        return self.page.locator(f'.offer[data-label="{name}"]')

    def seat(self, site, table, name, character):
        """Makes a player's link on the People page, and gives them a character."""
        self.page.goto(f"{site.url}{table.url}people/")
        self.tap("Add someone")
        self.type(name=name)
        self.tap("Add and show link")
        expect(self.page.locator("svg.qr")).to_be_visible()
        link = self.page.input_value("#secret")
        self.submit("Done")
        self.tap(f"{name}’s characters")
        self.choose(character)
        self.submit("Save")
        self.sees(f"plays {character}")
        self.page.goto(site.url + table.url)
        return link
