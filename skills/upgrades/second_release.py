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
