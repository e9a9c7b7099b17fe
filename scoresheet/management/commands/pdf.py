from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.utils import translation
from django.utils.translation import gettext as _

from rules.document import Document
from rules.errors import Refusal
from rules.game import Game
from rules.game_file import find_game
from rules.games.own import game_of
from rules.players import Player, Setup
from rules.registry import DEFAULT_GAME, GAMES
from rules.text import one_of

from ...frame import regions
from ...frame.refusals import in_file
from ...importing.spreadsheets import cells
from ...printing import layouts, paper_size, pdf
from ...printing.forms import LAYOUTS, PrintForm, offered
from .. import base


class Command(base.Command):
    help = "Writes a blank sheet, or the sheet in a game file or a sheet's file, as a PDF."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
        parser.add_argument("--game", help=f"for a blank sheet: {', '.join(GAMES)}")
        parser.add_argument("--paper", type=str.lower, choices=dict(paper_size.SIZES))
        parser.add_argument("--layout", help=", ".join(LAYOUTS))
        parser.add_argument("--per-page", metavar="N", help="cards on a page: 1, 2 or 4")
        parser.add_argument(
            "--names", type=Path, metavar="LIST", help="a text file with a name for each card"
        )
        parser.add_argument("--large", action="store_true", help="in large print")
        parser.add_argument("--title", default="", help="a heading for every page")
        parser.add_argument(
            "--copies", default="1", metavar="N", help=f"up to {layouts.MOST_PAGES} pages in all"
        )
        parser.add_argument("--numbered", action="store_true", help="number the copies")
        parser.add_argument("--no-note", action="store_true", help="leave out the game's note")
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")

    def handle(self, *args: Any, **options: Any) -> None:
        file, output = options["file"], options["output"]
        found = _read(file, options["game"])
        is_played = isinstance(found, Document)
        document = found if isinstance(found, Document) else _blank(found)
        if file and output.exists() and output.samefile(file):
            raise CommandError(_("The PDF would overwrite the game file. Choose another name."))
        if options["names"] and output.resolve() == options["names"].resolve():
            raise CommandError(_("The PDF would overwrite the list of names. Choose another name."))
        form = PrintForm(document, options | _fields(options, document, is_played=is_played))
        language = regions.with_formats_of(regions.of_machine("LC_TIME"), settings.LANGUAGE_CODE)
        try:
            with translation.override(language):
                if not form.is_valid():
                    raise CommandError(form.problem)
                made = pdf.render(form.printout)
            output.write_bytes(made.content)
        except pdf.Unavailable as problem:
            raise CommandError(problem) from None
        except OSError as error:
            raise base.cannot_write(output, error) from None
        if remark := form.printout.remark:
            self.stderr.write(remark)
        if made.missing_glyphs:
            self.stderr.write(_("A name has characters that no font on this machine can print."))


def _fields(options: dict[str, Any], document: Document, *, is_played: bool) -> dict[str, object]:
    """The form's fields that are not simply the flag of the same name."""
    is_for_cards = options["names"] or options["per_page"]
    layout = options["layout"] or ("card" if is_for_cards else "current" if is_played else "blank")
    if layout not in (known := offered(document.sheet)):
        raise CommandError(_("The layout can be %(names)s.") % {"names": one_of(known)})
    if is_for_cards and LAYOUTS[layout].get("layout", layout) != "card":
        raise CommandError(_("--names and --per-page are for cards. Leave out --layout."))
    if layout == "named" and not (is_played or options["names"]):
        raise CommandError(_("Named cards need a game file or --names."))
    names = _read_names(options["names"]) if options["names"] else ""
    if options["names"] and not names.strip():
        raise CommandError(_("%(file)s has no names in it.") % {"file": options["names"]})
    paper = options["paper"] or paper_size.for_machine()
    return {"layout": layout, "paper": paper, "named": bool(names), "names": names}


def _read_names(file: Path) -> str:
    try:
        return cells.decode(base.start_of(file, cells.MAX_BYTES + 1))
    except Refusal as refusal:
        raise CommandError(in_file(file, refusal)) from None


def _blank(game: Game) -> Document:
    return Document(game.start(Setup((Player(1),), {})))


def _read(file: Path | None, key: str | None) -> Document | Game:
    """The game in a file, or else the game to print blank."""
    try:
        game = find_game(key) if key else None
    except Refusal as refusal:
        raise CommandError(refusal) from None
    if file is None:
        return game or DEFAULT_GAME
    try:
        found = base.read_game_or_sheet(file)
    except Refusal as refusal:
        raise CommandError(in_file(file, refusal)) from None
    in_it = found.sheet.game if isinstance(found, Document) else game_of(found)
    if game and game != in_it:
        words = {"file": file, "found": in_it.key, "asked": game.key}
        raise CommandError(_("%(file)s is a game of %(found)s, not of %(asked)s.") % words)
    return found if isinstance(found, Document) else in_it
