"""Rows that are made once through the real services and put back for each test, which is far quicker."""

import secrets
from contextlib import contextmanager

from django.apps import apps
from django.db import connection, transaction

from campaign.ids import new_id
from campaign.models import Campaign

APPS = ("campaign", "skills", "sessions")


def _models():
    return [model for app in APPS for model in apps.get_app_config(app).get_models(include_auto_created=True)]


def _table(model):
    return connection.ops.quote_name(model._meta.db_table)


def _columns(model):
    return [connection.ops.quote_name(field.column) for field in model._meta.concrete_fields]


def _rows(model):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(_columns(model))} FROM {_table(model)}")
        return cursor.fetchall()


def _upsert(model):
    columns = _columns(model)
    places = ", ".join("%s" for _ in columns)
    updates = ", ".join(f"{column} = excluded.{column}" for column in columns)
    return (
        f"INSERT INTO {_table(model)} ({', '.join(columns)}) VALUES ({places}) "
        f"ON CONFLICT ({model._meta.pk.column}) DO UPDATE SET {updates}"
    )


class Snapshot:
    """What `make` returns, as `value`, and the rows that it adds or changes."""

    def __init__(self, make):
        before = {model: _rows(model) for model in _models()}
        self.value = make()
        self.rows = {model: [row for row in _rows(model) if row not in old] for model, old in before.items()}

    def restore(self):
        with connection.cursor() as cursor:
            for model, rows in self.rows.items():
                if rows:
                    cursor.executemany(_upsert(model), rows)
        # Under new versions, nothing that an earlier test left in the cache can be found.
        Campaign.objects.update(stamp=new_id(), revision=1 + secrets.randbits(62))
        return self.value


@contextmanager
def leaving_no_rows():
    """Deletes the rows instead of rolling back, so that SQLite never gives a snapshot's keys to other rows."""
    with transaction.atomic():
        yield
        with connection.cursor() as cursor:
            for model in _models():
                cursor.execute(f"DELETE FROM {_table(model)}")
