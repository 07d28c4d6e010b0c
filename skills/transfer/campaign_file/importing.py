"""Makes a new campaign from a file. The journal is prepared first, so that other writes wait only for its insert."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, transaction
from django.utils import timezone
from pydantic_core import from_json, to_json

from campaign.calendars.almanac import Almanac
from campaign.models import Campaign, Entry, Member, Role, User
from campaign.services import campaigns
from skills.models.stored import STAGES_JSON, system_as_text, training_as_text
from skills.selectors.searching import search_columns
from skills.transfer.campaign_file import schema, validation
from skills.transfer.campaign_file.tables import JOURNAL, TABLES, Table

ENTRY_FIELDS = [name for name in schema.Entry.model_fields if name not in ("id", "voided_by")]
# Few enough that a batch of characters with the longest notes is still small.
BATCH = 50

Item = TypeVar("Item")

# The primary key of each saved row, by its id in the file.
Keys = dict[str, int]


class PreparedImport:
    """Building one checks the file and does the slow work, and `save` does the writing."""

    def __init__(self, content: bytes) -> None:
        self.file = validation.read_campaign_file(content)
        # The journal is most of a file, and as Python values its rows would take several times the file's size.
        self.packed_entries: list[bytes] = []
        self.voided_by: dict[str, str] = {}
        for entries in _in_batches(validation.checked_entries(self.file)):
            rows = [_columns_of(entry) for entry in entries]
            self.packed_entries.append(zlib.compress(to_json(rows), level=1))
            self.voided_by |= {entry.id: entry.voided_by for entry in entries if entry.voided_by}

    @transaction.atomic
    def save(self, *, user: User) -> Member:
        """Ids are kept, since they need be unique only within a campaign. Other people become empty seats."""
        settings = self.file.campaign
        campaign = Campaign(**settings.model_dump(exclude={"calendar", "system", "level_training"}))
        campaign.level_training = training_as_text(settings.level_training)
        campaign.imported = timezone.now()
        campaign.system = system_as_text(settings.system)
        campaign.almanac = Almanac(settings.calendar, settings.epoch)
        member = campaigns.create(user=user, campaign=campaign)
        seats = self._seats(member)
        keys: Keys = {}
        for table in TABLES:
            if table is JOURNAL:
                self._save_journal(campaign, keys)
                continue
            for rows in _in_batches(getattr(self.file, table.name)):
                keys |= _save(table, rows, campaign, keys, seats)
        return member

    def _seats(self, importer: Member) -> dict[str, Member]:
        """By name. The importer takes the seat of their own name, or else that of the file's only referee."""
        roles = {seat.name: seat.role for seat in self.file.seats}
        for character in self.file.characters:
            if character.player:
                roles.setdefault(character.player, Role.PLAYER)
        namesakes = [name for name in roles if name.casefold() == importer.name.casefold()]
        referees = [name for name, role in roles.items() if role == Role.REFEREE]
        own = namesakes or (referees if len(referees) == 1 else [])
        return {
            name: importer if name in own else Member.objects.create(campaign=importer.campaign, name=name, role=role)
            for name, role in roles.items()
        }

    def _save_journal(self, campaign: Campaign, keys: Keys) -> None:
        """Adds to `keys`. It uses plain SQL, which holds the lock a fraction as long as `bulk_create` would."""
        table = Entry._meta.db_table
        names = ("uid", *ENTRY_FIELDS, "words", "secret_words")
        columns = ", ".join(map(connection.ops.quote_name, names))
        places = ", %s" * len(names)
        with connection.cursor() as cursor:
            insert = f"INSERT INTO {table} (campaign_id, {columns}) VALUES ({campaign.pk:d}{places})"
            for packed in self.packed_entries:
                cursor.executemany(insert, from_json(zlib.decompress(packed)))
            keys.update(campaign.entries.values_list("uid", "pk").iterator())
            voids = [(keys[voiding], keys[void]) for void, voiding in self.voided_by.items()]
            cursor.executemany(f"UPDATE {table} SET voided_by_id = %s WHERE id = %s", voids)


def _in_batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def _columns_of(entry: schema.Entry) -> list[Any]:
    """Only text and numbers, which either database reads as its column's type."""
    values = {name: getattr(entry, name) for name in ENTRY_FIELDS}
    values["says"] = json.dumps(entry.says)
    values["data"] = json.dumps(entry.data)
    values["written"] = connection.ops.adapt_datetimefield_value(entry.written)
    return [entry.id, *values.values(), *search_columns(entry.kind, entry.says, entry.data)]


def _save(table: Table, rows: Sequence[schema.Row], campaign: Campaign, keys: Keys, seats: dict[str, Member]) -> Keys:
    references = table.references
    made = []
    for row in rows:
        values = row.model_dump(mode="json", exclude={"id", "skills"})
        for name in references:
            referred_to = values.pop(name)
            values[f"{name}_id"] = keys.get(referred_to)
        if "stages" in values:
            values["stages"] = STAGES_JSON.write(STAGES_JSON.read({"stages": values["stages"]}))
        if "player" in values:
            values["player"] = seats.get(values["player"])
        made.append(table.model(campaign=campaign, uid=row.id, **values))
    table.model.objects.bulk_create(made)
    for row, saved in zip(rows, made, strict=True):
        if isinstance(row, schema.Background):
            saved.skills.add(*(keys[skill] for skill in row.skills))
    return {saved.uid: saved.pk for saved in made}
