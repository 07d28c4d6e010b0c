"""Plain SQL, for the few queries that nearly every request makes. Django takes longer to build one than to run it."""

from typing import Any

from django.db import connection

Row = dict[str, Any]


def select(sql: str, *parameters: int | str) -> list[Row]:
    """The values are the database's own: JSON is still text, and SQLite gives 0 or 1 for a boolean."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, values, strict=True)) for values in cursor.fetchall()]


def update(sql: str, *parameters: int | str) -> int:
    """Returns the number of rows changed."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return int(cursor.rowcount)
