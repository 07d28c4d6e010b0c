"""The columns of each `SavedRoll` that a campaign starts with. A migration and the importer use them too."""

REACTIONS = """\
2: Attacks at once
3-5: Hostile, and looking for an excuse
6-8: Wary, and waits to see
9-11: Willing to talk
12: Glad to help"""

STARTING_ROLLS = (
    {"name": "Wandering monsters", "roll": "1-in-6", "results": "", "visibility": "secret", "ability": ""},
    {"name": "Surprise", "roll": "2-in-6", "results": "", "visibility": "secret", "ability": ""},
    {"name": "Reaction", "roll": "2d6", "results": REACTIONS, "visibility": "secret", "ability": "cha"},
)
