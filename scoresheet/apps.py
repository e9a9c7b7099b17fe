from django.apps import AppConfig
from django.utils import translation

from rules.text import translate_with


class ScoresheetConfig(AppConfig):
    name = "scoresheet"

    def ready(self) -> None:
        translate_with(translation)
