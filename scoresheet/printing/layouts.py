"""What goes on which page."""

from dataclasses import dataclass, replace
from html import unescape

from django.template.loader import render_to_string
from django.utils.html import strip_tags
from django.utils.text import slugify
from django.utils.translation import gettext as _

from rules.document import Document
from rules.players import distinct_names
from rules.registry import GAMES
from rules.sheet import Sheet

from ..sheet import displays, status
from ..sheet.grid import Cell, Grid, Head, Row
from ..sheet.status import Status
from . import fitting, pages, paper_size
from .choices import CARDS_A_PAGE, Choices
from .pages import Body

MOST_PAGES = 50
MAX_TITLE = 60
_CARD_GAMES = 6
_LEAST_COLUMN = 8.5  # millimetres, for three figures in pencil
_NOTE_LINES = 6  # a note with more runs on as one paragraph


class TooManyPages(Exception):
    """The message says how many there would be, and how many copies can be had."""


@dataclass(frozen=True)
class Heading:
    player: Head | None = None  # on a named card
    number: int = 0  # of the copy or the card, if they are numbered
    page: int = 0  # within the copy, if a sheet takes several


@dataclass(frozen=True)
class Page:
    headings: list[Heading]  # one for each card that stands on it
    body: Body


@dataclass(frozen=True)
class Printout:
    choices: Choices
    game: str
    title: str
    title_look: str
    file_name: str
    bodies: list[Body]
    pages: list[Page]
    status: Status
    rules_template: str
    is_blank: bool  # to be filled in by hand
    is_wide: bool  # the paper is on its side
    per_page: int  # fewer cards than were chosen, if those would not fit

    @property
    def is_card(self) -> bool:
        return self.choices.layout == "card"

    @property
    def remark(self) -> str:
        """How the pages differ from what one would expect of the choices."""
        if self.bodies[-1].grid is None:
            return _("The note is long, so it has a page of its own.")
        if self.per_page == self.choices.per_page:
            return ""
        if self.choices.large:
            return _("In large print, each card takes a whole page.")
        if self.per_page == 1:
            return _("This game has so many boxes that each card takes a whole page.")
        return _("This game has so many boxes that only two cards fit on a page.")


def lay_out(document: Document, choices: Choices, *, in_browser: bool = False) -> Printout:
    if choices.layout == "card":
        printout = _cards(document, choices)
    else:
        printout = _sheets(document, choices, may_turn=not (choices.large or in_browser))
    return replace(printout, pages=_copies(printout))


def _cards(document: Document, choices: Choices) -> Printout:
    """As many to a page as were chosen, or else as many as are whole there."""
    grid = displays.of(document.sheet).blank_grid(document.sheet)
    most = 1 if choices.large else choices.per_page
    for per_page in (count for count in reversed(CARDS_A_PAGE) if count <= most):
        room = _room(choices, per_page, is_wide=per_page == 2)
        card = _card(grid, room, large=choices.large)
        printout = _dealt(document, choices, [card], room, is_blank=True, per_page=per_page)
        if len(printout.bodies) == 1:
            break
    return printout


def _sheets(document: Document, choices: Choices, *, may_turn: bool) -> Printout:
    """Upright, unless paper on its side takes fewer pages. Not every browser can turn it."""
    sheet = document.sheet
    grid = displays.of(sheet).paper_grid(sheet)
    count = grid.large_heads_per_page if choices.large else grid.heads_per_page
    is_blank = choices.layout == "blank" or grid.is_untouched
    if is_blank:
        names = choices.names if choices.layout == "blank" else players_names(sheet)
        spare = -len(names) % count if names else count
        grid = displays.of(sheet).blank_grid(sheet).blank((*map(Head, names), *[Head()] * spare))

    def dealt(step: int, *, is_wide: bool) -> Printout:
        parts = [grid.only(start, start + step) for start in range(0, len(grid.heads), step)]
        room = _room(choices, 1, is_wide=is_wide)
        parts = [room.with_short_names(part, grid.heads) for part in parts]
        return _dealt(document, choices, parts, room, is_blank=is_blank)

    ways = [dealt(count, is_wide=False)]
    if may_turn and not is_blank and grid.has_columns and len(grid.heads) > count:
        ways.append(dealt(count * 2, is_wide=True))
    return min(ways, key=lambda printout: len(printout.bodies))


def players_names(sheet: Sheet) -> tuple[str, ...]:
    names = distinct_names(sheet.players)
    return tuple(names[player.id] for player in sheet.players)


def _dealt(
    document: Document,
    choices: Choices,
    parts: list[Grid],
    room: fitting.Room,
    *,
    is_blank: bool,
    per_page: int = 1,
) -> Printout:
    """One copy's bodies, with each part starting a page."""
    sheet = document.sheet
    title = choices.title or _("%(game)s score sheet") % {"game": sheet.game.name}
    printout = Printout(
        choices=choices,
        game=str(sheet.game.name),
        title=title,
        title_look=room.title_look(title),
        file_name=_file_name(document, choices.title, is_blank=is_blank),
        bodies=[],
        pages=[],
        status=status.of(document),
        rules_template=displays.of(sheet).paper_rules_template,
        is_blank=is_blank,
        is_wide=room.is_wide,
        per_page=per_page,
    )
    rules = _rules_text(printout)
    bodies = []
    for part in parts:
        note = _note(sheet, choices) if part is parts[-1] else ""
        bodies += pages.deal(room.with_short_columns(part), room, rules, note)
    return replace(printout, bodies=bodies)


def _copies(printout: Printout) -> list[Page]:
    choices, bodies, per_page = printout.choices, printout.bodies, printout.per_page
    named = choices.names if printout.is_card else ()
    players: list[Head | None] = [*map(Head, named)] or [None]
    players += [None] * (-len(players) % per_page)
    _check_length(len(players) // per_page * len(bodies), choices.copies)
    headings = [
        Heading(player, number if choices.numbered else 0)
        for number, player in enumerate(players * choices.copies, 1)
    ]
    printed = []
    for start in range(0, len(headings), per_page):
        together = headings[start : start + per_page]
        for index, body in enumerate(bodies, 1):
            page = index if len(bodies) > 1 else 0
            printed.append(Page([replace(heading, page=page) for heading in together], body))
    return printed


def _check_length(each: int, copies: int) -> None:
    if each * copies <= MOST_PAGES:
        return
    text = _("That would be %(pages)s pages, and %(most)s is the most at a time.")
    text %= {"pages": each * copies, "most": MOST_PAGES}
    if each <= MOST_PAGES:
        advice = _("Set the number of copies to %(copies)s or fewer.")
        text += " " + advice % {"copies": MOST_PAGES // each}
    raise TooManyPages(text)


def _room(choices: Choices, per_page: int, *, is_wide: bool) -> fitting.Room:
    """The paper less the margins of paper-pages.css."""
    short, long = paper_size.MILLIMETRES[choices.paper]
    if per_page == 4:
        return fitting.Room(short / 2 - 12, long / 2 - 12, fitting.TINY)
    if is_wide:
        lettering = fitting.HALF if per_page == 2 else fitting.SMALL
        return fitting.Room(long / per_page - 18, short - 19, lettering, is_wide=True)
    return fitting.Room(short - 24, long - 24, fitting.LARGE if choices.large else fitting.NORMAL)


def _rules_text(printout: Printout) -> str:
    context = {"printout": printout, "status": printout.status}
    html = render_to_string(
        "sheet/paper_footing.html", context | {"rules_template": printout.rules_template}
    )
    return unescape(strip_tags(html))


def _note(sheet: Sheet, choices: Choices) -> str:
    if choices.no_note or choices.layout != "current":
        return ""
    lines = [line for line in sheet.note.split("\n") if line]
    return ("\n" if len(lines) <= _NOTE_LINES else " / ").join(lines)


def _file_name(document: Document, title: str, *, is_blank: bool) -> str:
    day = document.day.isoformat() if document.day else "game"
    game = document.sheet.game
    name = game.key if game.key in GAMES else slugify(str(game.name))
    parts = [name, slugify(title), "blank" if is_blank else day]
    return "-".join(filter(None, parts)) + ".pdf"


def _card(grid: Grid, room: fitting.Room, *, large: bool) -> Grid:
    """One player's games side by side, and a box for their sum."""
    most = grid.large_heads_per_page if large and grid.has_columns else grid.heads_per_page
    fit = int(room.for_columns(grid) / (_LEAST_COLUMN * len(grid.columns)))
    count = max(1, min(_CARD_GAMES, most, fit))
    games = tuple(Head(_("Game %(number)s") % {"number": n + 1}) for n in range(count))
    card = grid.blank(games)
    all_games = Row("total", _("All games"), (Cell(),), span=count * len(grid.columns))
    return replace(card, foot=(*card.foot, all_games)) if count > 1 else card
