from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...book import codes, devices, seats, storage
from ...hosting import database, network
from ...models import Book, OwnSheet, StoredGame
from .. import base

ID_LENGTH = 12
MOST_PEOPLE = 8


class Command(base.Command):
    help = "Lists the score books, or gives a link that adds a device to one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--link", metavar="BOOK", help="a book's id, or the start of it")
        parser.add_argument("--address", metavar="URL", help="default: where `serve` last served")

    def handle(self, *args: Any, link: str | None, address: str | None, **options: Any) -> None:
        database.prepare()
        if link is None:
            self._list()
        else:
            self._link(_find(link), address or network.last_address())

    def _list(self) -> None:
        """Not those that hold nothing, such as a TV's."""
        books = {
            *StoredGame.objects.filter(deleted=None).values_list("book", flat=True).distinct(),
            *OwnSheet.objects.filter(removed=False).values_list("book", flat=True),
        }
        for _last_played, line in sorted(map(_describe, books), reverse=True):
            self.stdout.write(line)
        if not books:
            self.stdout.write(_("No games are stored yet."))

    def _link(self, book: str, address: str) -> None:
        code = codes.for_a_device(book)
        link = network.link(address, code.link_token)
        self.stdout.write(_describe(book)[1])
        self.stdout.write(
            _("This adds one device, which is trusted with the whole book. It lasts ten minutes.")
        )
        if settings.IN_CONTAINER and network.is_local(address):
            text = _(
                "On the device, type %(code)s under More, Your score book. "
                "For a link, give the server’s address with --address."
            )
            self.stdout.write(text % {"code": code.typed})
            return
        self.stdout.write(link)
        self.stdout.write(base.qr_code(link))
        self.stdout.write(_("Or type %(code)s under More, Your score book.") % {"code": code.typed})
        if network.is_local(address):
            self.stdout.write(_("Only this machine can open that link. Phones need serve --lan."))


def _find(start: str) -> str:
    found = list(Book.objects.filter(id__startswith=start.lower())[:2]) if start.isalnum() else []
    if len(found) != 1:
        text = _("%(book)s does not name one score book. Without --link, books lists them.")
        raise CommandError(text % {"book": repr(start)})
    return found[0].id


def _describe(book: str) -> tuple[str, str]:
    """The day on which it last played, and its line."""
    games = storage.worth_keeping(book)
    last_played = str(seats.at(games).aggregate(last=Max("date"))["last"] or "")
    people = seats.known_names(games)
    count, its_devices = games.count(), devices.of_book(book).count()
    parts = [
        book[:ID_LENGTH],
        last_played or "????-??-??",
        ngettext("%(count)s game", "%(count)s games", count) % {"count": count},
        ngettext("%(count)s device", "%(count)s devices", its_devices) % {"count": its_devices},
        ", ".join(people[:MOST_PEOPLE] + ["…"] * (len(people) > MOST_PEOPLE)),
    ]
    return last_played, "  ".join(parts).rstrip()
