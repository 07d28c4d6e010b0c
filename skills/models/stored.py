"""The values of the rules that are stored as JSON."""

import json
from dataclasses import dataclass
from functools import lru_cache

from campaign.codec import Codec
from skills.rules import (
    CheckRequest,
    LevelTraining,
    PlaceRule,
    RefereeRollRequest,
    Roll,
    Stage,
    Steps,
    System,
    read_system,
    write_system,
)


@dataclass(frozen=True)
class CourseStages:
    stages: tuple[Stage, ...]


@dataclass(frozen=True)
class RowSteps:
    steps: Steps


ROLL_JSON = Codec(Roll, "roll")
REQUEST_JSON = Codec(CheckRequest, "check")
REFEREE_REQUEST_JSON = Codec(RefereeRollRequest, "roll")
PLACE_JSON = Codec(PlaceRule, "place")
TRAINING_JSON = Codec(LevelTraining, "training for a level")
STAGES_JSON = Codec(CourseStages, "course")
STEPS_JSON = Codec(RowSteps, "table row")


@lru_cache(maxsize=256)
def system_from_text(text: str) -> System:
    """`Campaign.system` holds the system's part of a rules file, as text."""
    return read_system(json.loads(text))


def system_as_text(system: System) -> str:
    return json.dumps(write_system(system), ensure_ascii=False)


def training_from_text(text: str) -> LevelTraining | None:
    """Reads `Campaign.level_training`."""
    return TRAINING_JSON.read(json.loads(text)) if text else None


def training_as_text(training: LevelTraining | None) -> str:
    return json.dumps(TRAINING_JSON.write(training)) if training else ""
