"""What a sheet's templates are given. A shared sheet is drawn once for all who see the same."""

from typing import Any

from django.core.cache import cache
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language

from rules.document import Document

from ..book import holders, tokens
from ..book.storage import OpenGame
from ..frame.context import every_page
from . import cheer, displays, status, turns
from .grid import Grid

NO_CSRF_TOKEN = "unused"  # an update's forms are sent by script, with the cookie's
_LONGEST_KEPT = 100_000  # characters of a game; settings.CACHES bounds how many are kept


def context(opened: OpenGame, *, watching: bool = False, stays: bool = False) -> dict[str, Any]:
    """What the templates of a sheet show that follows from the game and who holds it."""
    sheet = opened.sheet
    holder = holders.EVERYONE if watching else holders.of(opened)
    grid = _with_latest_entry_marked(opened.document).with_own(holder.players)
    return {
        "opened": opened,
        "display": displays.of(sheet),
        "rules_url": _address_of_rules(opened, is_apart=watching or stays),
        "grid": grid.only(0, len(grid.heads)) if watching else grid,
        "watching": watching,
        "stays": stays,
        "tappable_id": "" if watching else opened.id,
        "holder": holder,
        "people": holders.names(sheet) if holder.is_asked else {},
        "turn_words": turns.words(sheet, holder),
        "leaders": tuple(status.places(sheet)),
        "shows_leaders": (watching or sheet.under_way) and not sheet.finished,
        "status": status.of(opened.document, holder),
        "cheer": cheer.of(opened.document),
        "asks": sheet.is_undecided if watching else bool(sheet.questions),
    }


def shared_board(request: HttpRequest, opened: OpenGame) -> str | None:
    """A scoring page's board, drawn without the request: the same for all who ask alike."""
    looks = every_page(request)

    def draw() -> str:
        values = context(opened) | looks | {"csrf_token": NO_CSRF_TOKEN}
        return render_to_string("sheet/board.html", values)

    if not opened.shared or len(opened.text) > _LONGEST_KEPT:
        return draw()
    asked_alike = (looks, opened.table_number, holders.of(opened))
    key = tokens.derive(opened.id, opened.text, get_language(), str(asked_alike))
    return cache.get_or_set(key, draw)


def _address_of_rules(opened: OpenGame, *, is_apart: bool) -> str:
    """A game's own rules page, where the page of its game might tell of other rules."""
    if is_apart or opened.sheet.game.own_sheet:
        return reverse("game_rules", args=[opened.id])
    return reverse("rules", args=[opened.sheet.game.key])


def _with_latest_entry_marked(document: Document) -> Grid:
    display = displays.of(document.sheet)
    grid = display.grid(document.sheet)
    latest = document.undoable
    return grid.with_newest(display.address(latest.sheet, latest.move)) if latest else grid
