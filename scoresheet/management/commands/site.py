from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from ...device import site
from ...device.runtime import BuildError
from .. import base


class Command(base.Command):
    help = "Writes a static site that runs wholly in the browser. Needs Node.js and npm."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        try:
            site.write(folder, lambda line: self.stderr.write(line, str))
        except BuildError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise base.cannot_write(folder, error) from None
        self.stdout.write(_("The site is in %(folder)s. Serve it over https.") % {"folder": folder})
