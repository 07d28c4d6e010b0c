from django.apps import AppConfig
from django.db.models.signals import post_migrate


class SkillsConfig(AppConfig):
    name = "skills"

    def ready(self) -> None:
        # Models cannot be imported until the apps are ready.
        from skills.services.writing.search_words import fill_missing_words

        post_migrate.connect(fill_missing_words, sender=self)
