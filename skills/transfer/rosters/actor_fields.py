"""Looks into a Foundry document, any part of which may be missing or of another shape."""

from typing import Any


def text_at(data: Any, *paths: str) -> str:
    """What the first of these dotted paths holds, if that is text or a number."""
    values = (_at(data, path) for path in paths)
    return next((str(value).strip() for value in values if isinstance(value, str | int | float)), "")


def _at(data: Any, path: str) -> Any:
    """Each system wraps some values as `{"value": …}` and leaves others bare."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data.get("value") if isinstance(data, dict) else data


def system_of(document: Any) -> dict[str, Any]:
    """Old versions of Foundry call it `data`."""
    system = (document.get("system") or document.get("data")) if isinstance(document, dict) else None
    return system if isinstance(system, dict) else {}


def items_of(actor: dict[str, Any]) -> list[Any]:
    items = actor.get("items")
    return items if isinstance(items, list) else []


def label(text: str) -> str:
    """Enough of the file's text to name a thing in a message."""
    return " ".join(text[:60].split())
