"""The fixed cast: a referee, two players with a character each, and a stranger."""

import os
from contextlib import ExitStack
from dataclasses import dataclass
from urllib.parse import urlsplit

import pytest
from django.db import connection, transaction
from django.test import Client
from hypothesis import HealthCheck, settings

from campaign.ids import new_id
from campaign.models import Member, User
from campaign.services import accounts, seats
from skills.services.characters import editing
from tests.client import Api, in_process
from tests.factories import make_game
from tests.server import Server

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
PASSWORD = "a long walk north"


class Person(Api):
    """Someone's API client, with their pages as `browser`."""

    def __init__(self, user, campaign=None):
        super().__init__(in_process(), accounts.make_token(user=user, name="Test"))
        self.user, self.browser = user, Client(headers={"host": "localhost"})
        self.path = self.at(campaign).path if campaign else self.path
        self.browser.force_login(user, "django.contrib.auth.backends.ModelBackend")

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


@pytest.fixture
def owner(db, monkeypatch):
    # A request must leave the test's transaction open.
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    return Person(account("Owner", is_owner=True, creates_campaigns=True))


@pytest.fixture
def table(owner):
    return Person(owner.user, owner.start().get()["id"])


@pytest.fixture
def simple(owner):
    return Person(owner.user, owner.start("simple-2d6").get()["id"])


@pytest.fixture
def cast(table):
    wren = table.add("Wren", "Thief", level=4, abilities={"dex": 16}, gold=5_000)
    odile = table.add("Odile", "Cleric", level=3, abilities={"wis": 15}, gold=5_000)
    return Cast(table, seat_player(table, "Ann", wren), seat_player(table, "Ben", odile), wren, odile)


@pytest.fixture(scope="module")
def game_of_the_module(django_db_setup, django_db_blocker):
    """Made once for a file, in a transaction that each test's own is nested in, as Django's `setUpTestData` does."""
    with ExitStack() as transactions:
        with django_db_blocker.unblock():
            transactions.enter_context(transaction.atomic())
            game = make_game()
        yield game
        with django_db_blocker.unblock():
            transaction.set_rollback(True)
            transactions.close()


@pytest.fixture
def game(game_of_the_module, db):
    return game_of_the_module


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
def site(tmp_path_factory, new_database):
    """A real server that the tests share. Each makes a campaign of its own."""
    with Server(tmp_path_factory.mktemp("site"), **new_database()) as server:
        yield server.demo().start()
    assert "Traceback" not in server.log.read_text(), server.log.read_text()
