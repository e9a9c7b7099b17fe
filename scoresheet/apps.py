from django.apps import AppConfig
from django.utils import translation

from rules.text import translate_with

from .hosting import database


class ScoresheetConfig(AppConfig):
    name = "scoresheet"

    def ready(self) -> None:
        translate_with(translation)
        database.prepared.connect(_fill_in_seats)


def _fill_in_seats(**kwargs: object) -> None:
    from .book import seats  # models cannot be imported while the apps load

    seats.fill_in()
