"""Stored JSON is made from the rules' own classes, so these tests are what keeps its format from changing.

`stored_fields.txt` has a line for each field: its path, its type and any default. No line changes or goes, unless a
migration rewrites what is stored. A new field needs a default, and a new line.
"""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter, ValidationError

from campaign.calendars.shape import CALENDAR_JSON
from campaign.codec import Codec
from skills.models import stored
from skills.models.entry_data import EntryData
from skills.rules.systems.file_format.shape import FileShape
from tests.factories import refused

SNAPSHOT = Path(__file__).with_name("stored_fields.txt")
CODECS = {name: value for name, value in vars(stored).items() if isinstance(value, Codec)} | {
    "CALENDAR_JSON": CALENDAR_JSON
}


def fields_of(path, schema, definitions, described):
    """A line for each field at or under this part of a JSON schema. A class met before is named by its first path."""
    default = f" = {json.dumps(schema['default'])}" if "default" in schema else ""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        schema = definitions[name]
        if "properties" in schema:
            default = " = its defaults" if default else ""
            if described.setdefault(name, path) != path:
                return [f"{path}: like {described[name]}{default}"]
    choices = schema.get("anyOf", [])
    kinds = schema.get("enum") or [schema.get("const", schema.get("type", "one of" if choices else "anything"))]
    lines = [f"{path}: {kind}{default}" for kind in kinds]
    parts = {f".{name}": part for name, part in schema.get("properties", {}).items()}
    parts |= {f"[{place}]": part for place, part in enumerate(schema.get("prefixItems", []))}
    members = schema.get("items") or schema.get("additionalProperties")
    if isinstance(members, dict):
        parts["[]"] = members
    for step, part in (*parts.items(), *(("?", choice) for choice in choices)):
        lines += fields_of(path + step, part, definitions, described)
    return lines


def todays_fields():
    adapters = {name.removesuffix("_JSON").lower(): codec.adapter for name, codec in CODECS.items()}
    adapters |= {
        shape.__name__.removeprefix("Stored").lower(): TypeAdapter(shape) for shape in EntryData.__subclasses__()
    }
    adapters["rules"] = TypeAdapter(FileShape)
    lines = []
    for name, adapter in sorted(adapters.items()):
        schema = adapter.json_schema()
        lines += fields_of(name, schema, schema.get("$defs", {}), described={})
    return lines


def test_no_stored_field_has_gone_or_changed_its_type_or_default():
    assert sorted(set(SNAPSHOT.read_text().splitlines()) - set(todays_fields())) == []


def test_every_stored_field_is_in_the_snapshot():
    new = [line for line in todays_fields() if line not in SNAPSHOT.read_text().splitlines()]
    assert not new, "\n".join((f"Add these to {SNAPSHOT.name}:", *new))


@pytest.mark.parametrize("name", CODECS)
def test_a_later_version_or_an_unknown_field_is_not_guessed_at(name):
    with refused(naming=["version 2"]):
        CODECS[name].read({"version": 2, "moons": []})
    with pytest.raises(ValidationError) as error:
        CODECS[name].read({"moons": []})
    assert ("moons",) in [fault["loc"] for fault in error.value.errors()]
