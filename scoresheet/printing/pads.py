"""The blank sheets and score cards that the static site carries ready-made."""

from dataclasses import dataclass

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from rules.document import Document
from rules.game import Game
from rules.players import Player, Setup
from rules.registry import DEFAULT_GAME, GAMES

from ..frame import regions
from . import layouts, paper_size
from .choices import Choices
from .layouts import Printout

FOLDER = "pads"
# For each kind: its name, its layout, and the most cards on a page.
KINDS = {
    "sheet": (_("Blank sheet"), "blank", 1),
    "card": (_("Score card"), "card", 1),
    "small-cards": (_("Small cards"), "card", 4),
}


@dataclass(frozen=True)
class Pad:
    game: Game
    kind: str
    language: str
    paper: str

    @property
    def file_name(self) -> str:
        return f"{self.game.key}-{self.kind}-{self.language}-{self.paper}.pdf"

    @property
    def label(self) -> str:
        return str(KINDS[self.kind][0])

    @property
    def choices(self) -> Choices:
        _label, layout, per_page = KINDS[self.kind]
        return Choices(layout, self.paper, per_page=per_page)

    def lay_out(self) -> Printout:
        """By the usual rules, in the language that is active."""
        document = Document(self.game.start(Setup((Player(1),), {})))
        return layouts.lay_out(document, self.choices)


def of(game: Game, language: str, paper: str) -> list[Pad]:
    return [Pad(game, kind, language, paper) for kind in KINDS]


def every() -> list[Pad]:
    return [
        pad
        for language, _name in settings.LANGUAGES
        for paper in paper_size.MILLIMETRES
        for game in GAMES.values()
        for pad in of(game, language, paper)
    ]


def same_as(printout: Printout, game: Game) -> Pad | None:
    """The pages are compared, since only some house rules show on paper."""
    if game.key not in GAMES:
        return None
    pads = of(game, _language(), printout.choices.paper)
    pad = next((pad for pad in pads if pad.choices == printout.choices), None)
    return pad if pad and _drawn(pad.lay_out()) == _drawn(printout) else None


def listing(paper: str, folder: str) -> dict[str, object]:
    """For `printing/pad_list.html`. `folder` leads from its page to the files."""
    language = _language()
    games = sorted(
        GAMES.values(), key=lambda g: (g is not DEFAULT_GAME, language not in g.languages)
    )
    return {"games": {game: of(game, language, paper) for game in games}, "folder": folder}


def _language() -> str:
    return regions.named(translation.get_language()).language


def _drawn(printout: Printout) -> str:
    return render_to_string("printing/pdf.html", {"printout": printout, "bodies": []})
