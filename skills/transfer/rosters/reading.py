"""What an import has read, and what it has to say about the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.wording import and_list
from skills.rules import CharacterDraft

MOST_LISTED = 50

# A row that holds something: its number, counting from 1, and its cells.
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class ImportedParty:
    """No two drafts share a name. `players` gives a player's name by their character's."""

    drafts: list[CharacterDraft] = field(default_factory=list)
    players: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def add(self, draft: CharacterDraft, player: str = "") -> None:
        self.drafts.append(draft)
        if player:
            self.players[draft.name] = player


def listed(things: Sequence[str]) -> str:
    """A very long list ends by counting the rest."""
    if len(things) > MOST_LISTED:
        return and_list([*things[:MOST_LISTED], f"{len(things) - MOST_LISTED:,} more"])
    return and_list(list(things))


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """`Row 2`, or `Rows 2 and 4`."""
    return f"{noun}{'s' if len(numbers) > 1 else ''} {listed([str(number) for number in numbers])}"
