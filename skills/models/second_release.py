"""Corrects what the first two releases stored. A migration and the importer share this, so it never changes."""

# Those releases started some campaigns with these public.
LISTENING_AND_SEARCHING = {
    "skills": ("hear noise", "find secret doors", "find room traps", "investigation", "search"),
    "saved_checks": ("listen", "search"),
}


def should_be_blind(list_name: str, name: str, visibility: str) -> bool:
    return visibility == "public" and name.casefold() in LISTENING_AND_SEARCHING[list_name]
