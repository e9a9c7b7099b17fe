"""The evening in words: who leads, what the end of a game notes, and the result as text."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.dice import FIVE_ALIKE
from rules.document import Document
from rules.evening import MAX_GAMES, Evening, times_of_play
from rules.players import isolated
from rules.sheet import Sheet
from rules.text import all_of

from ..book import records, reminders, rivalry
from ..book.records import Bests
from ..book.storage import OpenGame
from . import lifetime, status
from .lifetime import Lifetime

LONG_AGO = timedelta(hours=2)  # after which whoever opens a finished game has come for the next


class Line(NamedTuple):
    ordinal: str
    name: str
    wins: int
    points: list[int | None]  # for each kind of game; None if they have not played it
    alikes: int | None  # None if nobody has had any
    leads: bool

    @property
    def figures(self) -> list[int | None]:
        return [self.wins, *self.points, *([] if self.alikes is None else [self.alikes])]


@dataclass(frozen=True)
class SoFar:
    lead: str
    kinds: list[str]
    headings: list[str]  # of a line's figures
    lines: list[Line]
    remarks: list[str]  # on what the figures leave out or keep apart


@dataclass(frozen=True)
class Ending:
    """What the card of a finished game has, besides that game's own standings."""

    notes: list[str]
    lifetime: Lifetime | None
    so_far: SoFar | None  # from the second game on
    is_long_ago: bool
    suggests_keeping: bool  # the book safe


def ending(opened: OpenGame, evening: Evening) -> Ending:
    game = evening.games[-1]
    times = times_of_play(game)
    rivals = rivalry.of(opened)
    return Ending(
        notes=_notes(game.sheet, records.set_in(opened)),
        lifetime=lifetime.of(game.sheet, rivals) if rivals else None,
        so_far=so_far(evening) if len(evening.games) > 1 else None,
        is_long_ago=bool(times) and timezone.now() - times[-1] > LONG_AGO,
        suggests_keeping=opened.is_own and reminders.is_due_on(opened.book, opened.id),
    )


def so_far(evening: Evening) -> SoFar | None:
    if not evening.tallies:
        return None
    kinds, dice_alike = evening.kinds, evening.dice_alike
    headings = [_("Wins"), *(kinds if len(kinds) > 1 else [_("Points")])]
    if dice_alike:
        headings.append(_("Five alike") if dice_alike == FIVE_ALIKE else _("Six alike"))
    lines = [
        Line(
            ordinal=status.ordinal(tally.place),
            name=tally.name,
            wins=tally.wins,
            points=[tally.points.get(kind) for kind in kinds],
            alikes=tally.alikes if dice_alike else None,
            leads=tally.place == 1,
        )
        for tally in evening.tallies
    ]
    return SoFar(_lead(evening), kinds, headings, lines, list(_remarks(evening)))


def _remarks(evening: Evening) -> Iterator[str]:
    if evening.splits_a_game:
        yield _("Points are kept apart, as the rules differ.")
    if n := evening.unfinished:
        text = ngettext(
            "%(n)s unfinished game is left out.", "%(n)s unfinished games are left out.", n
        )
        yield text % {"n": n}
    if evening.is_cut:
        yield _("Only the last %(most)s games count.") % {"most": MAX_GAMES}


def _lead(evening: Evening) -> str:
    if len(evening.tallies) == 1:
        return ""
    if evening.leaders == evening.tallies:
        return _("All level")
    names = all_of(isolated(tally.name) for tally in evening.leaders)
    if len(evening.leaders) > 1:
        return _("%(names)s share the lead") % {"names": names}
    first, second, *_others = evening.tallies
    text = _("%(name)s leads on points") if first.wins == second.wins else _("%(name)s leads")
    return text % {"name": names}


def _notes(sheet: Sheet, bests: Bests) -> list[str]:
    def who(players: list[int]) -> dict[str, str]:
        return {"names": all_of(sheet.names()[id] for id in players)}

    notes = []
    if bests.table:
        notes.append(_("A table record for %(names)s!") % who(bests.table))
    if bests.personal:
        notes.append(_("A personal best for %(names)s!") % who(bests.personal))
    return [f"{note} ({bests.scale})" if bests.scale else note for note in notes]


def as_text(game: Document, end: Ending) -> str:
    """A finished game, to be pasted into a message."""
    title = [str(game.sheet.game.name), *([formats.date_format(game.day)] if game.day else [])]
    lines = [", ".join(title), status.headline(game.sheet)]
    places = status.places(game.sheet)
    lines += [f"{p.ordinal} {isolated(p.name)}: {p.total}".lstrip() for p in places]
    lines += end.notes
    if end.lifetime:
        lines += ["", *filter(None, end.lifetime)]
    if standings := end.so_far:
        lines += ["", _("So far"), *filter(None, [standings.lead])]
        lines += [_line_as_text(line, standings.kinds) for line in standings.lines]
        lines += standings.remarks
    return "\n".join(lines)


def _line_as_text(line: Line, kinds: list[str]) -> str:
    parts = [ngettext("%(n)s win", "%(n)s wins", line.wins) % {"n": line.wins}]
    for kind, points in zip(kinds, line.points, strict=True):
        if points is not None:
            words = ngettext("%(n)s point in %(game)s", "%(n)s points in %(game)s", abs(points))
            parts.append(words % {"n": points, "game": kind})
    return f"{isolated(line.name)}: {', '.join(parts)}"
