"""One thread in each process reads revision numbers from the database, so that processes need no broker."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from django.db import Error, connection

from campaign.journal import writing
from campaign.models import Campaign, Member

INTERVAL = 0.05
LEAST_INTERVAL = 0.005
PAUSE_AFTER_ERROR = 0.5
log = logging.getLogger(__name__)


@dataclass(eq=False)
class Watch:
    """One open page. It ends once its seat is gone, or held under another account or password."""

    campaign: int
    member: int
    revision: int
    password: str
    changed: Callable[[], None]
    ended: Callable[[], None]


class Watcher:
    def __init__(self) -> None:
        self._lock = threading.Condition()
        # The open pages of each campaign, by its primary key.
        self._watches: dict[int, set[Watch]] = {}
        # Each campaign's revision at the last look, or None if it has been deleted.
        self._seen: dict[int, int | None] = {}
        # Campaigns with a page that opened since the last look. It may have missed a write while it connected.
        self._newcomers: set[int] = set()
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def add(self, watch: Watch) -> None:
        with self._lock:
            self._watches.setdefault(watch.campaign, set()).add(watch)
            self._newcomers.add(watch.campaign)
            self._lock.notify()

    def discard(self, watch: Watch) -> None:
        with self._lock:
            self._watches.get(watch.campaign, set()).discard(watch)
            if not self._watches.get(watch.campaign):
                self._watches.pop(watch.campaign, None)

    def _run(self) -> None:
        failing = False
        while True:
            with self._lock:
                self._lock.wait_for(lambda: self._watches)
            try:
                self.look()
                failing = False
            except Error as error:
                if not failing:
                    log.warning("Live pages are waiting for the database: %s", error)
                failing = True
                self._seen = {}
                connection.close()
            time.sleep(PAUSE_AFTER_ERROR if failing else LEAST_INTERVAL)
            writing.write_committed.wait(INTERVAL - LEAST_INTERVAL)
            writing.write_committed.clear()

    def look(self) -> None:
        """Reads the watched campaigns' revisions, then the seats of those that have moved."""
        with self._lock:
            campaigns = list(self._watches)
            newcomers = self._newcomers
            self._newcomers = set()
        stored = _revisions(campaigns)
        revisions = {id: stored.get(id) for id in campaigns}
        moved = [id for id in campaigns if id in newcomers or id not in self._seen or self._seen[id] != revisions[id]]
        self._seen = revisions
        if moved:
            self._tell_pages(moved)

    def _tell_pages(self, moved: list[int]) -> None:
        with self._lock:
            watches = [watch for id in moved for watch in self._watches.get(id, ())]
        rows = Member.objects.filter(campaign__in=moved).values_list("pk", "revision", "user__password")
        seats = {pk: (revision, password) for pk, revision, password in rows}
        for watch in watches:
            revision, password = seats.get(watch.member, (0, None))
            if password != watch.password:
                self.discard(watch)
                watch.ended()
            elif revision != watch.revision:
                watch.revision = revision
                watch.changed()


def _revisions(campaigns: list[int]) -> dict[int, int]:
    """Plain SQL, as this runs 20 times a second for as long as any page is open."""
    ids = ",".join(map(str, campaigns)) or "NULL"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id, revision FROM {Campaign._meta.db_table} WHERE id IN ({ids})")
        return dict(cursor.fetchall())


watcher = Watcher()
