"""Which model holds each list of the campaign file."""

from dataclasses import dataclass
from typing import Any

from campaign.models import Entry
from skills import models
from skills.transfer.campaign_file import schema


@dataclass(frozen=True)
class Table:
    name: str
    model: Any
    row: type[schema.Row]

    @property
    def references(self) -> list[str]:
        """The fields that hold the id of another row."""
        fields = (name for name in self.row.model_fields if name in schema.REFERENCES)
        return [name for name in fields if self.model._meta.get_field(name).is_relation]


JOURNAL = Table("journal", Entry, schema.Entry)
# Each comes after those that it refers to.
TABLES = (
    Table("skills", models.Skill, schema.Skill),
    Table("backgrounds", models.Background, schema.Background),
    Table("classes", models.CharacterClass, schema.CharacterClass),
    Table("saved_checks", models.SavedCheck, schema.SavedCheck),
    Table("saved_rolls", models.SavedRoll, schema.SavedRoll),
    Table("places", models.Place, schema.Place),
    Table("lights", models.Light, schema.Light),
    Table("teachers", models.KnownTeacher, schema.KnownTeacher),
    Table("characters", models.Character, schema.Character),
    Table("tables", models.TableRow, schema.TableRow),
    Table("sheet_chances", models.SheetChance, schema.SheetChance),
    JOURNAL,
    Table("skill_levels", models.SkillLevel, schema.SkillLevel),
    Table("courses", models.Course, schema.Course),
    Table("events", models.Event, schema.Event),
    Table("awards", models.Award, schema.Award),
    Table("level_grants", models.LevelGrant, schema.LevelGrant),
    Table("called_checks", models.CalledCheck, schema.CalledCheck),
    Table("training_requests", models.TrainingRequest, schema.TrainingRequest),
    Table("rules_changes", models.RulesChange, schema.RulesChange),
)
