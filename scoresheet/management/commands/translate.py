import contextlib
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError

from .. import base


class Command(base.Command):
    help = "In a checkout: brings the .po files up to date and compiles them. Needs GNU gettext."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.IN_CHECKOUT:
            raise CommandError("Translations are made in a checkout.")
        common = {"locale": [code for code, _name in settings.LANGUAGES[1:]], "verbosity": 0}
        skipped = [".*", "tests", "docs", "dist", "public"]
        with contextlib.chdir(settings.ASSETS):
            call_command(
                "makemessages",
                ignore=skipped,
                no_obsolete=True,
                add_location="file",
                no_wrap=True,
                **common,
            )
            call_command("compilemessages", ignore=skipped, **common)
