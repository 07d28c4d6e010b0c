"""What a refresh changes, and what it leaves as the person had it."""

import pytest
from playwright.sync_api import expect

PART = """
<div id="part">
  {extra}
  <input name="typed" value="{word}"><input name="untouched" value="{word}">
  <textarea name="notes">{word}</textarea>
  <select name="rank"><option selected>low</option><option>high</option><option>{word}</option></select>
  <input type="checkbox" name="ticked" title="{word}">
  <details><summary>{word}</summary></details>
  <p id="kept" data-keep>{word}</p>
</div>
"""


@pytest.fixture
def page(site, hands):
    page = hands(site.url + "/sign-in").page
    page.evaluate('html => { document.querySelector("main").innerHTML = html }', PART.format(word="old", extra=""))
    return page


def patch(page, html):
    page.evaluate(
        """html => {
          const fresh = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
          patch(document.getElementById(fresh.id), fresh);
        }""",
        html,
    )


def test_a_patch_changes_untouched_fields_and_leaves_what_the_person_did(page):
    page.fill("[name=notes]", "my notes")
    page.select_option("[name=rank]", "high")
    page.check("[name=ticked]")
    page.click("summary")
    page.fill("[name=typed]", "mine")
    patch(page, PART.format(word="new", extra="<p>News</p>"))
    expect(page.locator("[name=untouched]")).to_have_value("new")
    expect(page.locator("[name=typed]")).to_have_value("mine")
    expect(page.locator("[name=typed]")).to_be_focused()
    expect(page.locator("[name=notes]")).to_have_value("my notes")
    expect(page.locator("[name=rank]")).to_have_value("high")
    expect(page.locator("[name=ticked]")).to_be_checked()
    expect(page.locator("details[open]")).to_have_text("new")


def test_a_kept_element_changes_only_when_it_is_the_one_patched(page):
    patch(page, PART.format(word="new", extra=""))
    expect(page.locator("#kept")).to_have_text("old")
    patch(page, '<p id="kept" data-keep>new</p>')
    expect(page.locator("#kept")).to_have_text("new")
