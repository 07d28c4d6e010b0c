"""The project by which a character gains their next level."""

from campaign.models import Campaign
from skills.models.stored import training_from_text
from skills.rules import Enrolment, Sheet


def usual_training(campaign: Campaign, sheet: Sheet, calling: str = "") -> Enrolment:
    """It has days and a price only if the rules give them. `calling` is needed where there are several classes."""
    level = sheet.character.level_in(calling) + len(sheet.levels_ahead)
    name = f"Training for level {level + 1}"
    project = Enrolment(sheet.id, project=name, gives_level=True, calling=calling)
    training = training_from_text(campaign.level_training)
    return project.with_terms(training.price_from(level), training.days) if training else project
