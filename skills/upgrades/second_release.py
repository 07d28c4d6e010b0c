"""Brings what the first two releases stored up to what the third stores."""

from skills.upgrades.first_release import Json

# Those releases started some campaigns with these public.
LISTENING_AND_SEARCHING = {
    "skills": ("hear noise", "find secret doors", "find room traps", "investigation", "search"),
    "saved_checks": ("listen", "search"),
}


def should_be_blind(list_name: str, name: str, visibility: str) -> bool:
    return visibility == "public" and name.casefold() in LISTENING_AND_SEARCHING[list_name]


def versioned_stages(stages: Json | list[Json]) -> Json:
    """The first release stored a course's stages as a bare list, and the second left those courses as they were."""
    return {"version": 1, "stages": stages} if isinstance(stages, list) else stages


# The second release kept a saved check, and each part of a call, in these columns.
SAVED_CHECK_COLUMNS = ("skill", "chance", "hazard", "modifier", "visibility", "hide_target")
CALL_COLUMNS = (*SAVED_CHECK_COLUMNS, "ability", "reason", "bonus", "opposition", "note")


def saved_request(columns: Json) -> Json:
    """A saved check's columns, as the check that it asks for."""
    entrant = _without_blanks(skill=columns["skill"], modifier=columns["modifier"])
    attempt = _without_blanks(entrant=entrant, chance=columns["chance"], hazard=columns["hazard"])
    visibility = "" if columns["visibility"] == "public" else columns["visibility"]
    return _without_blanks(version=1, attempts=[attempt], visibility=visibility, hide_target=columns["hide_target"])


def called_request(columns: Json, character: str) -> Json:
    """The columns of one character's part in a call, as the check that it asks for."""
    request = saved_request(columns)
    (attempt,) = request["attempts"]
    attempt["entrant"] |= _without_blanks(character=character, ability=columns["ability"], reason=columns["reason"])
    if columns["bonus"] is not None:
        attempt["bonus"] = columns["bonus"]
    opponents = columns["opposition"].get("opponents")
    return request | _without_blanks(opponents=opponents, note=columns["note"], opens_marks=True)


def _without_blanks(**values: object) -> Json:
    return {name: value for name, value in values.items() if value}
