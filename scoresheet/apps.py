from django.apps import AppConfig
from django.db.models.signals import pre_migrate
from django.utils import translation

from rules.text import translate_with

from .hosting import database


class ScoresheetConfig(AppConfig):
    name = "scoresheet"

    def ready(self) -> None:
        translate_with(translation)
        pre_migrate.connect(database.before_migrating, sender=self)
        database.prepared.connect(_fill_in_seats)


def _fill_in_seats(**kwargs: object) -> None:
    from .book import storage  # models cannot be imported while the apps load

    storage.fill_in_seats()
