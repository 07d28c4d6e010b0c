"""For the few queries that nearly every request makes. Django takes longer to build one than the database to run it."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)
Keys = ParamSpec("Keys")
# It stands for the key while a query is built, and is the key of no row.
ANY_KEY = -(2**31)


def compiled_once(query: Callable[Keys, QuerySet[Row]]) -> Callable[Keys, list[Row]]:
    """Turns a function that builds a query from some keys into one that runs it. Only the SQL is kept, never a row."""

    @lru_cache(maxsize=512)
    def compiled(*keys: Any, **named: Any) -> tuple[type[Row], str, Any]:
        rows = query(*keys, **named)
        return rows.model, *rows.query.sql_with_params()

    @wraps(query)
    def run(*keys: Keys.args, **named: Keys.kwargs) -> list[Row]:
        model, sql, parameters = compiled(*keys, **named)  # type: ignore[arg-type]
        return list(model._default_manager.raw(sql, parameters))

    return run


def values_of(query: Callable[..., Any], key: int, *shape: Hashable) -> list[dict[str, Any]]:
    """Runs `query(key, *shape)`, which ends in `values()`. The SQL of each shape is built once, for every key."""
    compiler, sql, parameters = _compiled_for_any_key(query, *shape)
    with connection.cursor() as cursor:
        cursor.execute(sql, [key if each == ANY_KEY else each for each in parameters])
        names = [column[0] for column in cursor.description]
        rows = compiler.results_iter([cursor.fetchall()])
    return [dict(zip(names, row, strict=True)) for row in rows]


@cache
def _compiled_for_any_key(query: Callable[..., Any], *shape: Hashable) -> tuple[Any, str, tuple[Any, ...]]:
    compiler = query(ANY_KEY, *shape).query.get_compiler(DEFAULT_DB_ALIAS)
    sql, parameters = compiler.as_sql()
    return compiler, sql, parameters
