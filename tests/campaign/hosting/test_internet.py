"""One site, at home and through a tunnel at once."""

import re
import shutil
import ssl

import httpx
import pytest
from websockets.sync.client import connect

from tests.campaign.hosting.tunnel import VISITOR, Tunnel, make_certificate
from tests.client import Api
from tests.conftest import PASSWORD
from tests.server import Server, free_port, submit

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("openssl"), reason="It needs openssl.")]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("internet")
    certificate = make_certificate(folder)
    with Server(folder, SSL_CERT_FILE=str(certificate), NO_PROXY="*") as server:
        server.start("--lan", "--host", "127.0.0.1")
        server.owner, server.certificate = server.client(), certificate
        submit(server.owner, re.search(r"/invite/\w+", server.log.read_text())[0], name="Ann", password=PASSWORD)
        made = submit(server.owner, "/account/tokens/new", "/account", name="Test")
        server.api = Api(server.http, re.search(r'id="secret" value="([^"]+)"', made.text)[1])
        yield server


@pytest.fixture
def tunnel(home):
    with Tunnel(home.port, home.certificate) as tunnel:
        assert submit(home.owner, "/site/address", address=f"{tunnel.url.upper()}/").status_code == 302
        yield tunnel


def visitor(home, tunnel):
    trust = ssl.create_default_context(cafile=home.certificate)
    return httpx.Client(base_url=tunnel.url, verify=trust, trust_env=False, headers={"Origin": tunnel.url}), trust


def findings(home):
    page = submit(home.owner, "/site/address/check", "/site/address").text
    return re.findall(r'class="mark">(.+?)<', page), page


def test_one_link_seats_a_player_at_either_address_and_a_roll_reaches_both(home, tunnel):
    table = home.api.start()
    wren = table.add("Wren")
    shown = submit(home.owner, f"{table.url}people/new", name="Ben", way="link").text
    at_home, far_away = re.findall(r'value="(http[^"]+/join/\w+)"', shown)
    assert (at_home.partition("/join")[0], far_away.partition("/join")[0]) == (home.url, tunnel.url)

    near, (far, trust) = home.signed_in(at_home), visitor(home, tunnel)
    joined = submit(far, far_away)
    assert all("Secure" in cookie for cookie in joined.headers.get_list("set-cookie"))
    assert not any(cookie.secure for cookie in near.cookies.jar)
    assert f"wss://{tunnel.url.removeprefix('https://')}" in far.get(table.url).headers["Content-Security-Policy"]

    cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in far.cookies.items())}
    address = f"{tunnel.url.replace('https', 'wss')}{table.url}live"
    with (
        connect(address, ssl=trust, origin=tunnel.url, additional_headers=cookies, proxy=None) as far_socket,
        home.socket(near, table.url) as near_socket,
    ):
        table.roll(wren)
        assert far_socket.recv(10) == near_socket.recv(10) == "changed"


def test_one_visitors_wrong_passwords_lock_out_no_other(home, tunnel):
    def sign_in(password):
        return submit(visitor(home, tunnel)[0], "/sign-in", name="Ann", password=password).status_code

    assert [sign_in("wrong") for _ in range(8)][-1] == 429
    tunnel.visitor = "203.0.113.8"
    assert sign_in(PASSWORD) == 302
    assert "Ignoring X-Forwarded-For" not in home.log.read_text()


def test_the_check_names_each_fault(home, tunnel):
    assert findings(home)[0] == ["works"] * 3
    tunnel.passes_sockets = False
    assert findings(home)[0] == ["works", "has a fault", "works"]
    tunnel.passes_sockets, tunnel.visitor = True, ""
    assert findings(home)[0] == ["works", "works", "has a fault"]
    tunnel.visitor, tunnel.port = VISITOR, free_port()
    assert "Nothing answers" in findings(home)[1]


def test_the_check_knows_another_site_from_this_one(home, tunnel, site):
    tunnel.port = site.port
    assert "is not this site" in findings(home)[1]


def test_a_blank_takes_the_site_off_the_internet_and_only_https_is_taken(home, tunnel):
    for typed in ("http://laptop.example", "https://laptop.example/skills", "two words"):
        assert submit(home.owner, "/site/address", address=typed).status_code == 422
    statuses = []
    for address in ("Laptop.example", ""):
        submit(home.owner, "/site/address", address=address)
        statuses.append(home.client().get("/sign-in", headers={"Host": "laptop.example"}).status_code)
    assert statuses == [200, 400]
