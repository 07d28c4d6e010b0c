"""Which model holds each list of the campaign file."""

from dataclasses import dataclass
from typing import Any

from campaign.models import Entry
from skills import models
from skills.transfer import archive


@dataclass(frozen=True)
class Table:
    name: str
    model: Any
    row: type[archive.Row]

    @property
    def references(self) -> list[str]:
        """The fields that hold the id of another row."""
        fields = (name for name in self.row.model_fields if name in archive.REFERENCES)
        return [name for name in fields if self.model._meta.get_field(name).is_relation]


JOURNAL = Table("journal", Entry, archive.Entry)
# Each comes after those that it refers to.
TABLES = (
    Table("skills", models.Skill, archive.Skill),
    Table("backgrounds", models.Background, archive.Background),
    Table("classes", models.CharacterClass, archive.CharacterClass),
    Table("saved_checks", models.SavedCheck, archive.SavedCheck),
    Table("teachers", models.KnownTeacher, archive.KnownTeacher),
    Table("characters", models.Character, archive.Character),
    JOURNAL,
    Table("skill_levels", models.SkillLevel, archive.SkillLevel),
    Table("courses", models.Course, archive.Course),
    Table("events", models.Event, archive.Event),
    Table("called_checks", models.CalledCheck, archive.CalledCheck),
    Table("training_requests", models.TrainingRequest, archive.TrainingRequest),
)
