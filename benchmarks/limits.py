"""The slowest requests that the limits allow, in the server's processor time. Each campaign is full in one way."""

from collections.abc import AsyncIterator, Iterator
from typing import Any

import psutil

from benchmarks import crowding, seed
from benchmarks.measures import Row
from campaign import limits
from campaign.journal.writing import locked_write
from campaign.models import User
from campaign.services import accounts
from skills.rules.systems.file_format.shape import MOST_TABLE_ROWS
from skills.services.setup import starting
from skills.services.training.advancing import advance_training
from tests.client import Api

MOST_SECONDS = 3
# Left free under a limit, for the preset's own lists and for the writes that are measured.
ROOM = 50


class FullCampaign:
    """A new campaign on day 1, for the caller to fill, and a referee's requests to it."""

    def __init__(self, server: Any, user: User) -> None:
        self.server = server
        self.member = starting.start_campaign(user=user, name="The Throng", rules="middle-road")
        advance_training(member=self.member, days=1)
        self.api = Api(server.http, accounts.make_token(user=user, name="Benchmark")).at(self.member.campaign.uid)
        self.headers = {
            "Authorization": f"Bearer {self.api.token}",
            "Cookie": f"journeyman_session={seed.session(user)}",
        }

    def page(self, work: str, path: str) -> Row:
        return self._measure(work, "GET", self.api.url + path)

    def call(self, work: str, method: str, path: str, **body: Any) -> Row:
        return self._measure(work, method, self.api.path + path, json=body or None)

    def _measure(self, work: str, method: str, path: str, **options: Any) -> Row:
        # An empty write gives the campaign a new stamp, so the server has nothing remembered.
        with locked_write(self.member):
            pass
        before = self._processor_time()
        self.server.http.request(method, path, headers=self.headers, **options).raise_for_status()
        seconds = self._processor_time() - before
        return work, f"{seconds:.1f} s", f"{MOST_SECONDS} s", seconds <= MOST_SECONDS

    def _processor_time(self) -> float:
        times = psutil.Process(self.server.process.pid).cpu_times()
        return float(times.user + times.system)


async def worst_requests(server: Any) -> AsyncIterator[Row]:
    user = seed.referee()
    for fill_and_measure in (_characters, _gold_lines, _table_rows, _bookings):
        for row in fill_and_measure(FullCampaign(server, user)):
            yield row


def _characters(full: FullCampaign) -> Iterator[Row]:
    characters = crowding.add_characters(full.member, limits.CHARACTERS, full_notes=True)
    skills = limits.SKILLS - ROOM
    crowding.add_skills(full.member, characters, skills)
    yield full.call(f"Listing {len(characters)} characters with full notes, by the API", "GET", "/characters")
    yield full.page(f"Who has what, with them and {skills} skills", "skills")


def _gold_lines(full: FullCampaign) -> Iterator[Row]:
    characters = crowding.add_characters(full.member, 8)
    lines = limits.FACTS - ROOM
    crowding.add_gold_lines(full.member, characters, lines)
    yield full.call(f"A gold line after {lines:,} others", "POST", f"/characters/{characters[0].uid}/gold", amount=1)
    yield full.page("The Gold page, with the same", "ledger")
    yield full.call("Previewing a rewind over them all", "GET", "/time/preview?days=-1")
    yield full.call("That rewind", "POST", "/time", days=-1)
    yield full.call("Undoing that rewind", "POST", "/undo")
    yield full.call("Redoing that rewind", "POST", "/redo")


def _table_rows(full: FullCampaign) -> Iterator[Row]:
    characters = crowding.add_characters(full.member, limits.SHEET_LINES // MOST_TABLE_ROWS - 1)
    first = characters[0].uid
    rules = full.api.get("/rules") | {"tables": crowding.longest_tables()}
    upload = f"Rules of {MOST_TABLE_ROWS} rows of 40 steps, each for all of {len(characters)} characters"
    yield full.call(upload, "PUT", "/rules", **rules)
    yield full.call("The first write after them", "POST", f"/characters/{first}/gold", amount=1)
    yield full.page("The page on learning, with the same", f"characters/{first}/planner")
    yield full.call("Listing every character's chances, by the API", "GET", "/characters")


def _bookings(full: FullCampaign) -> Iterator[Row]:
    characters = crowding.add_characters(full.member, limits.BOOKINGS // limits.BOOKINGS_EACH)
    crowding.add_skills(full.member, characters, 40)
    crowding.add_bookings(full.member, characters, limits.BOOKINGS)
    for _ in range(limits.COURSES // limits.BOOKINGS - 1):
        advance_training(member=full.member, days=limits.BOOKINGS_EACH)
        crowding.add_bookings(full.member, characters, limits.BOOKINGS)
    work = f"{limits.BOOKINGS:,} bookings and {limits.COURSES - limits.BOOKINGS:,} finished projects"
    yield full.page(f"The page on learning, with {work}", f"characters/{characters[0].uid}/planner")
    yield full.call("A jump over those bookings", "POST", "/time", days=100)
    yield full.call("Undoing that jump", "POST", "/undo")
    yield full.call("Redoing that jump", "POST", "/redo")
