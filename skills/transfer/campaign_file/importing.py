"""Makes a new campaign from a checked file. Rows are prepared first, so that other writes wait only for the insert."""

from collections.abc import Sequence
from typing import Any

from django.db import connection, transaction

from campaign.calendars.almanac import Almanac
from campaign.models import Campaign, Entry, Member, User
from campaign.services import campaigns
from skills.models.stored_changes import StoredStages
from skills.models.stored_system import system_as_text
from skills.selectors.searching import search_columns
from skills.transfer.campaign_file import schema
from skills.transfer.campaign_file.tables import JOURNAL, TABLES, Table

ENTRY_FIELDS = [name for name in schema.Entry.model_fields if name not in ("id", "voided_by")]
BATCH = 500

# The primary key of each saved row, by its id in the file.
Keys = dict[str, int]


class PreparedImport:
    """Building one does the slow work, and `save` the writing."""

    def __init__(self, file: schema.CampaignFile) -> None:
        self.file = file
        fields: list[Any] = [Entry._meta.get_field(name) for name in ENTRY_FIELDS]
        database = transaction.get_connection()
        self.entries = [
            (
                entry.id,
                *(field.get_db_prep_save(getattr(entry, field.name), database) for field in fields),
                *search_columns(entry.kind, entry.says, entry.data),
            )
            for entry in file.journal
        ]

    @transaction.atomic
    def save(self, *, user: User) -> Member:
        """Ids are kept, since they need be unique only within a campaign. Players become seats with nobody in them."""
        settings = self.file.campaign
        campaign = Campaign(**settings.model_dump(exclude={"calendar", "system"}))
        campaign.system = system_as_text(settings.system)
        campaign.almanac = Almanac(settings.calendar, settings.epoch)
        member = campaigns.create(user=user, campaign=campaign)
        players = dict.fromkeys(character.player for character in self.file.characters if character.player)
        seats = {name: Member.objects.create(campaign=campaign, name=name) for name in players}
        keys: Keys = {}
        for table in TABLES:
            if table is JOURNAL:
                keys |= self._save_journal(campaign)
            else:
                keys |= _save(table, getattr(self.file, table.name), campaign, keys, seats)
        return member

    def _save_journal(self, campaign: Campaign) -> Keys:
        """In plain SQL, which holds the lock a fraction as long as `bulk_create` would."""
        table = Entry._meta.db_table
        names = ("uid", *ENTRY_FIELDS, "words", "secret_words")
        columns = ", ".join(map(connection.ops.quote_name, names))
        places = ", %s" * len(names)
        with connection.cursor() as cursor:
            insert = f"INSERT INTO {table} (campaign_id, {columns}) VALUES ({campaign.pk:d}{places})"
            cursor.executemany(insert, self.entries)
            keys = dict(campaign.entries.values_list("uid", "pk"))
            voids = [(keys[entry.voided_by], keys[entry.id]) for entry in self.file.journal if entry.voided_by]
            cursor.executemany(f"UPDATE {table} SET voided_by_id = %s WHERE id = %s", voids)
        return keys


def _save(table: Table, rows: Sequence[schema.Row], campaign: Campaign, keys: Keys, seats: dict[str, Member]) -> Keys:
    references = table.references
    made = []
    for row in rows:
        values = row.model_dump(mode="json", exclude={"id", "skills"})
        for name in references:
            referred_to = values.pop(name)
            values[f"{name}_id"] = keys.get(referred_to)
        if "stages" in values:
            values["stages"] = StoredStages.from_json(values["stages"]).as_json()
        if "player" in values:
            values["player"] = seats.get(values["player"])
        made.append(table.model(campaign=campaign, uid=row.id, **values))
    table.model.objects.bulk_create(made, batch_size=BATCH)
    for row, saved in zip(rows, made, strict=True):
        if isinstance(row, schema.Background):
            saved.skills.add(*(keys[skill] for skill in row.skills))
    return {saved.uid: saved.pk for saved in made}
