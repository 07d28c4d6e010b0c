"""For the few queries that nearly every request makes. Django takes longer to build one than the database to run it."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)
Keys = ParamSpec("Keys")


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
