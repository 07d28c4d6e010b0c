"""A rank is a place on a system's ladder, counted from 0."""

from typing import TypeAlias

Rank: TypeAlias = int

# Everyone holds the first rank in every skill.
UNRANKED: Rank = 0
# This is the rank that a background or a class gives, and that a skill named without a rank has.
FIRST_LEARNT: Rank = 1
MOST_RANKS = 12
