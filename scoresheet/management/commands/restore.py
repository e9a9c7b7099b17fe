import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from ...hosting import backups, restoring
from .. import base


class Command(base.Command):
    help = "Goes back to a backup's games, after backing up what it replaces. Access stays."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            replaced, kept_access = restoring.restore(file)
        except backups.Refused as refusal:
            raise CommandError(refusal) from None
        except (OSError, sqlite3.Error) as error:
            words = {"file": file, "cause": getattr(error, "strerror", error)}
            raise CommandError(_("Cannot restore %(file)s: %(cause)s.") % words) from None
        self.stdout.write(_("Restored %(file)s.") % {"file": file})
        if replaced:
            self.stdout.write(_("The data that it replaced is in %(file)s.") % {"file": replaced})
        if kept_access:
            self.stdout.write(_("Devices, codes and invitations stay as they were just now."))
        else:
            self.stdout.write(
                _(
                    "The backup’s devices, codes and invitations work again. "
                    "Remove or revoke again any that were shut out after it was made."
                )
            )
