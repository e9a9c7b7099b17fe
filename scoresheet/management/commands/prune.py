from argparse import ArgumentParser
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from ...book import deleting
from ...hosting import database
from .. import base

MOST_DAYS = 36_500


class Command(base.Command):
    help = "Removes games that nobody has changed for a time. Without --yes it only counts them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=int, required=True, metavar="N")
        parser.add_argument("--yes", action="store_true", help="really remove them")

    def handle(self, *args: Any, days: int, yes: bool, **options: Any) -> None:
        if not 1 <= days <= MOST_DAYS:
            raise CommandError(_("Give --days, from 1 to %(most)s.") % {"most": MOST_DAYS})
        database.prepare()
        old = deleting.untouched_for(days)
        words = {"count": old.count()}
        if not yes:
            self.stdout.write(_("Games to remove: %(count)s. Add --yes to remove them.") % words)
            return
        deleting.remove(old)
        deleting.remove_abandoned_books(days)
        deleting.erase_expired()
        SessionStore.clear_expired()
        self.stdout.write(_("Games removed: %(count)s.") % words)
