"""The manual's own nginx example, with only its ports and its certificate changed."""

import re
import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.programs import installed, listening
from tests.server import ROOT, Server, free_port, submit

pytestmark = pytest.mark.slow

NAME = "skills.example.org"
# What a distribution's nginx.conf puts around a site, with both logs on.
MAIN_FILE = """
daemon off;
master_process off;
pid {folder}/nginx.pid;
error_log {folder}/nginx.log;
events {{}}
http {{
    access_log {folder}/nginx.log;
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    uwsgi_temp_path {folder}/uwsgi;
    scgi_temp_path {folder}/scgi;
    {example}
}}
"""


@dataclass
class Proxy:
    app: Server
    plain_port: int
    secure_port: int
    log: Path
    trust: ssl.SSLContext

    def browser(self, address="127.0.0.1"):
        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.secure_port}",
            headers={"Host": NAME, "Origin": f"https://{NAME}"},
            transport=httpx.HTTPTransport(verify=self.trust, local_address=address),
            timeout=60,
        )

    def get_without_https(self, path):
        return httpx.get(f"http://127.0.0.1:{self.plain_port}{path}", headers={"Host": NAME}, trust_env=False)


def make_certificate(folder):
    subject = ["-subj", f"/CN={NAME}", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", folder / "skills.key", "-out", folder / "skills.pem"]
    command = [installed("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files]
    subprocess.run(command, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "skills.pem")


def manual_s_example(changes):
    example = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL)[1]
    for old, new in changes.items():
        assert old in example
        example = example.replace(old, new)
    assert all(address.startswith("127.0.0.1:") for address in re.findall(r"listen (\S+)", example))
    return example


@pytest.fixture(scope="module")
def proxy(site, tmp_path_factory):
    nginx, folder = installed("nginx"), tmp_path_factory.mktemp("nginx")
    app = site.twin(JOURNEYMAN_URL=f"https://{NAME}", JOURNEYMAN_PROXY="127.0.0.1")
    proxy = Proxy(app, free_port(), free_port(), folder / "nginx.log", make_certificate(folder))
    changes = {
        "127.0.0.1:8000": f"127.0.0.1:{app.port}",
        "listen 80;": f"listen 127.0.0.1:{proxy.plain_port};",
        "listen 443 ": f"listen 127.0.0.1:{proxy.secure_port} ",
        "/etc/ssl": str(folder),
    }
    main_file = folder / "nginx.conf"
    main_file.write_text(MAIN_FILE.format(folder=folder, example=manual_s_example(changes)))
    with app, listening([nginx, "-p", folder, "-e", proxy.log, "-c", main_file], proxy.secure_port, proxy.log):
        app.start()
        yield proxy


def test_plain_http_is_sent_on_to_https(proxy):
    reply = proxy.get_without_https("/sign-in?next=/")
    assert (reply.status_code, reply.headers["Location"]) == (301, f"https://{NAME}/sign-in?next=/")


def test_a_player_signs_in_and_hears_of_a_roll(site, proxy):
    seat, browser = site.sample["players"][0], proxy.browser()
    assert submit(browser, seat["link"]).status_code == 302
    policy = browser.get(site.table.url, follow_redirects=True).headers["Content-Security-Policy"]
    assert f"wss://{NAME}" in policy
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}
    address = f"wss://127.0.0.1:{proxy.secure_port}{site.table.url}live"
    with connect(address, ssl=proxy.trust, origin=f"https://{NAME}", additional_headers=cookie, proxy=None) as socket:
        site.table.roll(seat["character"])
        assert socket.recv(10) == "changed"


def test_one_person_s_wrong_passwords_lock_out_nobody_else(proxy):
    def guess(address):
        return submit(proxy.browser(address), "/sign-in", name="behind nginx", password="wrong").status_code

    assert [guess("127.0.0.2") for _ in range(8)][-1] == 429
    assert guess("127.0.0.3") == 422
    assert "JOURNEYMAN_PROXY" not in proxy.app.log.read_text()


def test_no_link_is_logged_even_with_the_server_stopped(site, proxy):
    """This comes last, as it leaves the server stopped."""
    link = site.sample["players"][0]["link"]
    proxy.app.stop()
    assert proxy.get_without_https(link).status_code == 301
    assert proxy.browser().get(link).status_code == 502
    # nginx logs a request after answering it, and before it takes the next.
    proxy.get_without_https("/")
    assert link not in proxy.log.read_text()
