"""What goes on which page."""

from dataclasses import dataclass, replace
from html import unescape

from django.template.loader import render_to_string
from django.utils.html import strip_tags
from django.utils.text import slugify
from django.utils.translation import gettext as _

from rules.document import Document
from rules.registry import GAMES
from rules.sheet import Sheet

from ..sheet import displays, status
from ..sheet.grid import Cell, Grid, Head, Row, heads
from ..sheet.status import Status
from . import fitting, pages, paper_size
from .pages import Body

MOST_PAGES = 50
MAX_TITLE = 60
_CARDS = ("card", "cards", "named")
_CARD_GAMES = 6
_NOTE_LINES = 6  # a note with more runs on as one paragraph


class TooManyPages(Exception):
    """The message says how many there would be, and how many copies can be had."""


@dataclass(frozen=True)
class Choices:
    layout: str
    paper: str
    large: bool = False
    title: str = ""
    copies: int = 1
    numbered: bool = False
    no_note: bool = False


@dataclass(frozen=True)
class Heading:
    player: Head | None = None  # on a named card
    number: int = 0  # of the copy, if they are numbered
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
    is_wide: bool  # the paper is on its side

    @property
    def is_blank(self) -> bool:
        return self.choices.layout != "current"

    @property
    def is_card(self) -> bool:
        return self.choices.layout in _CARDS

    @property
    def note_is_apart(self) -> bool:
        return self.bodies[-1].grid is None


def offered(sheet: Sheet) -> list[tuple[str, str]]:
    layouts = [
        ("current", _("This game, with its scores")),
        ("names", _("A blank sheet with the players’ names")),
        ("blank", _("A blank sheet without names")),
        ("named", _("A named card for each player")),
    ]
    if sheet.result:
        return layouts[:1]
    if displays.of(sheet).has_card(sheet):
        layouts.append(("card", _("A one-player card for six games")))
        layouts.append(("cards", _("Two such cards to a page")))
    return layouts


def lay_out(document: Document, choices: Choices, *, in_browser: bool = False) -> Printout:
    sheet = document.sheet
    if choices.large and choices.layout == "cards":
        choices = replace(choices, layout="card")
    grid = _grid(sheet, choices)
    # Rather than take a second page. Not every browser lets a page turn the paper.
    needs_room = grid.has_columns and len(grid.heads) > grid.heads_per_page
    is_turned = needs_room and choices.layout == "current" and not (choices.large or in_browser)
    is_wide = is_turned or choices.layout == "cards"
    room = _room(choices, is_wide=is_wide)
    title = choices.title or _("%(game)s score sheet") % {"game": sheet.game.name}
    printout = Printout(
        choices=choices,
        game=str(sheet.game.name),
        title=title,
        title_look=room.title_look(title),
        file_name=_file_name(document, choices),
        bodies=[],
        pages=[],
        status=status.of(document),
        rules_template=displays.of(sheet).paper_rules_template,
        is_wide=is_wide,
    )
    rules = _rules_text(printout)
    bodies = []
    step = grid.heads_per_page * (2 if is_turned else 1)
    for start in range(0, len(grid.heads), step):
        is_last = start + step >= len(grid.heads)
        note = _note(sheet, choices) if is_last else ""
        part = grid if printout.is_card else grid.only(start, start + step)
        bodies += pages.deal(part, room, rules, note)
    return replace(printout, bodies=bodies, pages=_copies(sheet, choices, bodies))


def _copies(sheet: Sheet, choices: Choices, bodies: list[Body]) -> list[Page]:
    players = heads(sheet) if choices.layout == "named" else [None]
    _check_length(len(players) * len(bodies), choices.copies)
    across = 2 if choices.layout == "cards" else 1
    printed = []
    for copy in range(choices.copies):
        numbers = [copy * across + n + 1 if choices.numbered else 0 for n in range(across)]
        for player in players:
            for index, body in enumerate(bodies, 1):
                page = index if len(bodies) > 1 else 0
                printed.append(Page([Heading(player, number, page) for number in numbers], body))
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


def _room(choices: Choices, *, is_wide: bool) -> fitting.Room:
    """The paper less the margins of paper-pages.css."""
    short, long = paper_size.MILLIMETRES[choices.paper]
    if not is_wide:
        lettering = fitting.LARGE if choices.large else fitting.NORMAL
        return fitting.Room(short - 24, long - 24, lettering)
    width = long / 2 - 18 if choices.layout == "cards" else long - 18
    return fitting.Room(width, short - 19, fitting.SMALL)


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


def _file_name(document: Document, choices: Choices) -> str:
    if choices.layout != "current":
        ending = "blank"
    else:
        ending = document.day.isoformat() if document.day else "game"
    game = document.sheet.game
    name = game.key if game.key in GAMES else slugify(str(game.name))
    parts = [name, slugify(choices.title), ending]
    return "-".join(filter(None, parts)) + ".pdf"


def _grid(sheet: Sheet, choices: Choices) -> Grid:
    if choices.layout in _CARDS:
        return _card(sheet, large=choices.large)
    display = displays.of(sheet)
    grid = display.paper_grid(sheet) if choices.layout == "current" else display.blank_grid(sheet)
    if choices.large:
        grid = replace(grid, heads_per_page=grid.large_heads_per_page)
    if choices.layout == "current":
        return grid
    if choices.layout == "blank":
        return grid.blank((Head(),) * grid.heads_per_page)
    named = tuple(Head(head.name, head.suffix) for head in grid.heads)
    return grid.blank(named + (Head(),) * (-len(named) % grid.heads_per_page))


def _card(sheet: Sheet, *, large: bool) -> Grid:
    """One player's games side by side, and a box for their sum."""
    grid = displays.of(sheet).blank_grid(sheet)
    count = min(_CARD_GAMES, grid.heads_per_page)
    if large and grid.has_columns:
        count = grid.large_heads_per_page
    games = tuple(Head(_("Game %(number)s") % {"number": n + 1}) for n in range(count))
    card = grid.blank(games)
    all_games = Row("total", _("All games"), (Cell(),), span=count * len(grid.columns))
    return replace(card, foot=(*card.foot, all_games), heads_per_page=count)
