"""For the few queries that nearly every request makes. Django takes longer to build one than the database to run it.

Each query is built once, with a stand-in for each key, and its SQL then serves every key. No row is ever kept.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, wraps
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)
Key = int | str
# The stand-ins count up from here, and none is the key of a row.
FIRST_STAND_IN = -(2**31)


class _Statement:
    """The SQL of `query(*keys, *shape)`."""

    def __init__(self, query: Callable[..., Any], key_count: int, *shape: Hashable) -> None:
        stand_ins = range(FIRST_STAND_IN, FIRST_STAND_IN + key_count)
        self.compiler = query(*stand_ins, *shape).query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        # A column of text turns its stand-in into text, so they are all compared that way.
        self.stand_ins = list(map(str, stand_ins))

    def run(self, keys: Sequence[Key]) -> tuple[list[str], list[Sequence[Any]]]:
        """The names of the columns, and the rows."""
        key_for = dict(zip(self.stand_ins, keys, strict=True))
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [key_for.get(str(each), each) for each in self.parameters])
            names = [column[0] for column in cursor.description]
            return names, list(self.compiler.results_iter([cursor.fetchall()]))


_statement = cache(_Statement)


def compiled_once(query: Callable[..., QuerySet[Row]]) -> Callable[..., list[Row]]:
    """Turns a function that builds a query of one model from some keys into one that runs it."""

    @wraps(query)
    def run(*keys: Key) -> list[Row]:
        statement = _statement(query, len(keys))
        names, rows = statement.run(keys)
        return [statement.compiler.query.model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]

    return run


def values_of(query: Callable[..., Any], key: Key, *shape: Hashable) -> list[dict[str, Any]]:
    """Runs `query(key, *shape)`, which ends in `values()`. Each shape has its own SQL."""
    names, rows = _statement(query, 1, *shape).run([key])
    return [dict(zip(names, row, strict=True)) for row in rows]
