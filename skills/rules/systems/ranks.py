"""A rank is a place on a system's ladder, counted from 0."""

from typing import Annotated, TypeAlias

from pydantic import Field

MOST_RANKS = 12

Rank: TypeAlias = Annotated[int, Field(ge=0, lt=MOST_RANKS)]

# Everyone holds the first rank in every skill.
UNRANKED: Rank = 0
# This is the rank that a background or a class gives, and that a skill named without a rank has.
FIRST_LEARNT: Rank = 1
