"""Both halves of a double click reach the real server at once, with the same cookies."""

from concurrent.futures import ThreadPoolExecutor

from tests.forms import values_of
from tests.server import submit


def send_twice_at_once(site, browser, path, **typed):
    """Returns a browser for each reply, since a real one might keep either."""
    values = values_of(browser.get(path).text) | typed
    copies = [site.client(), site.client()]
    for copy in copies:
        copy.cookies.update(browser.cookies)
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda copy: copy.post(path, data=values), copies))
    assert [reply.status_code for reply in replies] == [302, 302]
    return copies


def test_either_reply_to_a_racing_double_click_leaves_the_browser_signed_in(site):
    table = site.api.start()
    referee = site.signed_in(site.sample["referee"]["link"])
    page = submit(referee, f"{table.url}people/new", name="Racer", way="player").text
    invitation = page.split('id="secret" value="')[1].split('"')[0]

    browsers = send_twice_at_once(site, site.client(), invitation, password="a long walk north")
    assert [browser.get(table.url).status_code for browser in browsers] == [200, 200]
    assert sum("took their seat" in line for line in table.log()) == 1

    typed = {"current": "a long walk north", "password": "another long walk"}
    browsers = send_twice_at_once(site, browsers[0], "/account/password", **typed)
    assert [browser.get(table.url).status_code for browser in browsers] == [200, 200]


def test_of_two_holders_of_one_link_who_set_a_password_at_once_only_one_gets_the_account(site):
    table = site.api.start()
    referee = site.signed_in(site.sample["referee"]["link"])
    link = submit(referee, f"{table.url}people/new", name="Held", way="link").text
    link = link.split('id="secret" value="')[1].split('"')[0]
    holders = [site.signed_in(link), site.signed_in(link)]
    forms = [values_of(holder.get("/account/password").text) for holder in holders]

    def set_password(holder, form, password):
        return holder.post("/account/password", data=form | {"password": password})

    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(set_password, holders, forms, ["a long walk north", "another long walk"]))
    was_saved = [reply.headers.get("Location") == "/account" for reply in replies]
    assert sorted(was_saved) == [False, True]
    assert [holder.get(table.url).status_code == 200 for holder in holders] == was_saved
