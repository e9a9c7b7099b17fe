from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from ...book import codes
from ...hosting import database, network
from ...models import StoredGame
from ...past import listing
from .. import base


class Command(base.Command):
    help = "Lists the stored games, newest first, each with a link that gives a copy of it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--address", metavar="URL", help="default: where `serve` last served")

    def handle(self, *args: Any, **options: Any) -> None:
        database.prepare()
        address = options["address"] or network.last_address()
        games = StoredGame.objects.filter(deleted=None).order_by("-started", "id")
        rows = games.values_list(*listing.COLUMNS)
        for past in map(listing.describe, rows):
            names = ", ".join(result.name for result in past.results)
            link = network.link(address, codes.for_a_copy(past.id))
            date = past.date or "????-??-??"
            self.stdout.write(f"{date}  {past.title}  {names}  {past.outcome}  {link}")
        if not rows:
            self.stdout.write(_("No games are stored yet."))
