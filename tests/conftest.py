"""The markers, and the fixed casts: `cast` uses pages and the API, and `game` calls the services directly."""

import gc
import os
from copy import copy, deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from hypothesis import HealthCheck, settings

from campaign.ids import new_id
from campaign.models import Member, User
from campaign.services import accounts, seats
from skills.services.characters import editing
from tests.client import Api, in_process
from tests.factories import make_game
from tests.server import Server
from tests.snapshots import Snapshot, leaving_no_rows
from tests.wording import WordingCheck

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
PASSWORD = "a long walk north"
TESTS = Path(__file__).parent


def pytest_addoption(parser):
    parser.addoption("--record-wording", action="store_true", help="write the refusals met to tests/wording.txt")


def pytest_configure(config):
    config.pluginmanager.register(WordingCheck(config))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks tests by how they reach the site, before `-m` chooses among the tests."""
    for item in items:
        if item.path.is_relative_to(TESTS / "browser"):
            item.add_marker("browser")
        if item.path.is_relative_to(TESTS / "campaign" / "hosting") or "site" in item.fixturenames:
            item.add_marker("server")
        if item.path.is_relative_to(TESTS / "campaign" / "views") or "owner" in item.fixturenames:
            item.add_marker("http")


def pytest_collection_finish():
    """Spares the garbage collector from walking every module and test again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


class Person(Api):
    """Someone's API client, with their pages as `browser`."""

    def __init__(self, user, campaign=None):
        super().__init__(in_process(), accounts.make_token(user=user, name="Test"))
        self.user, self.browser = user, Client(headers={"host": "localhost"})
        self.path = self.at(campaign).path if campaign else self.path
        self.browser.force_login(user, "django.contrib.auth.backends.ModelBackend")

    def fresh_copy(self):
        """The same person, with the same token and session, and nothing that another test has touched."""
        twin = copy(self)
        twin.user = User.objects.get(pk=self.user.pk)
        twin.http = in_process()
        twin.browser = Client(headers={"host": "localhost"})
        twin.browser.cookies = deepcopy(self.browser.cookies)
        return twin

    @property
    def member(self):
        return Member.objects.select_related("campaign").get(user=self.user, campaign__uid=self.url.split("/")[2])

    def page(self, path=""):
        reply = self.browser.get(self.url + path)
        assert reply.status_code == 200, reply.status_code
        return reply.text

    def form(self, path, /, **fields):
        return self.browser.post(self.url + path, fields)


@dataclass
class Cast:
    referee: Person
    ann: Person
    ben: Person
    wren: str
    odile: str


def account(name, **flags):
    user = User(**flags)
    accounts.give_credentials(user=user, name=name, password=PASSWORD)
    return user


def seat_player(referee, name, character):
    seat = seats.add(member=referee.member, name=name)
    link = seats.new_link(member=referee.member, seat=seat.uid)
    editing.edit_character(member=referee.member, character=character, changes={"player": seat.uid})
    player = Person(Member.objects.get(pk=seat.pk).user, seat.campaign.uid)
    player.link = link
    return player


def make_owner():
    return Person(account("Owner", is_owner=True, creates_campaigns=True))


def make_table(owner, rules="middle-road"):
    return Person(owner.user, owner.start(rules).get()["id"])


def make_cast(table):
    wren = table.add("Wren", "Thief", level=4, abilities={"dex": 16}, gold=5_000)
    odile = table.add("Odile", "Cleric", level=3, abilities={"wis": 15}, gold=5_000)
    return Cast(table, seat_player(table, "Ann", wren), seat_player(table, "Ben", odile), wren, odile)


def keep_transaction_open(monkeypatch):
    """Django would otherwise close the connection at the end of each request."""
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)


@pytest.fixture(scope="session")
def snapshots(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), leaving_no_rows(), pytest.MonkeyPatch.context() as monkeypatch:
        keep_transaction_open(monkeypatch)
        owner = Snapshot(make_owner)
        table = Snapshot(lambda: make_table(owner.value))
        cast = Snapshot(lambda: make_cast(table.value))
    return {"owner": owner, "table": table, "cast": cast}


@pytest.fixture
def owner(snapshots, db, monkeypatch):
    keep_transaction_open(monkeypatch)
    return snapshots["owner"].restore().fresh_copy()


@pytest.fixture
def table(snapshots, owner):
    return snapshots["table"].restore().fresh_copy()


@pytest.fixture
def simple(owner):
    return make_table(owner, "simple-2d6")


@pytest.fixture
def cast(snapshots, table):
    made = snapshots["cast"].restore()
    return replace(made, referee=table, ann=made.ann.fresh_copy(), ben=made.ben.fresh_copy())


@pytest.fixture(scope="session")
def game_snapshots(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), leaving_no_rows():
        game = Snapshot(make_game)
        simple_game = Snapshot(lambda: make_game("simple-2d6", highest_rank="trained"))
    return {"game": game, "simple_game": simple_game}


@pytest.fixture
def game(game_snapshots, db):
    """The cast for calling services directly, which `tests.factories.Game` describes."""
    return game_snapshots["game"].restore()


@pytest.fixture
def simple_game(game_snapshots, db):
    """The same cast under Simple Skills, where skills are picked."""
    return game_snapshots["simple_game"].restore()


@pytest.fixture(scope="session")
def new_database():
    """Gives the variables of an empty database for a real server: PostgreSQL if the suite runs on it."""
    url, made = os.environ.get("TEST_DATABASE_URL"), []

    def execute(statement):
        import psycopg

        with psycopg.connect(url, autocommit=True) as server:
            server.execute(statement)

    def make():
        if not url:
            return {}
        made.append(f"journeyman_{new_id()}")
        execute(f"CREATE DATABASE {made[-1]}")
        return {"DATABASE_URL": urlsplit(url)._replace(path=made[-1]).geturl()}

    yield make
    for name in made:
        execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def sample_folder(tmp_path_factory, worker_id):
    """Where the workers keep the one sample on SQLite that `Server.copy_demo` copies."""
    own = tmp_path_factory.getbasetemp()
    return (own if worker_id == "master" else own.parent) / "sample"


@pytest.fixture(scope="session")
def sample_server(tmp_path_factory, new_database, sample_folder):
    """Makes a server that holds the sample, yet to be started."""

    def make():
        server = Server(tmp_path_factory.mktemp("site"), **new_database())
        return server.demo() if "DATABASE_URL" in server.env else server.copy_demo(sample_folder)

    return make


@pytest.fixture(scope="session")
def site(sample_server):
    """A real server that the tests share. Each makes a campaign of its own."""
    with sample_server() as server:
        yield server.start()
    assert "Traceback" not in server.log.read_text(), server.log.read_text()
