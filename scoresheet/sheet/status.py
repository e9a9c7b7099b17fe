"""Where a game stands, in words: the round, the turn, the latest entry, the standings."""

from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules import consequences, latecomers
from rules.document import Document
from rules.log import Step
from rules.moves import ChangeSetup, PlayerMove
from rules.sheet import Sheet
from rules.text import Text, all_of

from ..book.holders import EVERYONE, Holder
from . import house_rules, questions, setup_changes, turns, undoing

_LONG_NAME = 7  # letters, over which the heading is set smaller
_UNDOS_FORESEEN = 10  # that a page can make while the server is away


class Place(NamedTuple):
    ordinal: str
    name: str
    total: int
    won: bool


@dataclass(frozen=True)
class Status:
    headline: str
    headline_html: SafeString  # with the names set apart, so that only they are cut to fit
    margin: str  # of the win
    round: str
    latest: str
    undo: str  # the id of the move that Undo takes back
    undo_id: str  # for the Undo itself
    own_moves: str  # the ids of those that it takes back in turn, unless it does so for everyone
    undo_text: str
    undo_whose: str
    redo: str  # the id of the move that is next to be put back
    places: list[Place]  # empty until the game is finished
    rules: house_rules.Summary
    question: questions.Shown | None
    is_last_round: bool
    is_own_turn: bool
    date: datetime | None


def of(document: Document, holder: Holder = EVERYONE) -> Status:
    sheet = document.sheet
    undoable = list(islice(undoing.steps(document, holder), _UNDOS_FORESEEN))
    last = undoable[0] if undoable else None
    undone = undoing.taken_back(document)
    return Status(
        headline=headline(sheet),
        headline_html=_headline_html(sheet, holder),
        margin=_margin(sheet) if sheet.announced else "",
        round=_round(sheet),
        latest=_latest(document, undone),
        undo=last.move.id if last else "",
        undo_id=undoing.id_for(last.move.id if last else ""),
        own_moves=" ".join(step.move.id for step in undoable) if holder.players else "",
        undo_text=_("Takes back “%(move)s”") % {"move": _what(document, last)} if last else "",
        undo_whose=_whose(last) if last else "",
        redo=undone.move.id if undone and undoing.is_own(undone.move, holder) else "",
        places=places(sheet) if sheet.announced else [],
        rules=house_rules.summary(sheet.game, sheet.setup.options),
        question=questions.first_of(sheet),
        is_last_round=sheet.is_last_round,
        is_own_turn=turns.is_own(sheet, holder),
        date=document.played.replace(tzinfo=None) if document.played else None,
    )


def _latest(document: Document, undone: Step | None) -> str:
    if undone:
        what = undone.description
        if isinstance(undone.move, ChangeSetup):
            what = setup_changes.described(document.sheet, undone.sheet)
        return _("Took back “%(move)s”") % {"move": what}
    step = document.standing[-1] if document.standing else None
    if step is None or not isinstance(step.move, ChangeSetup):
        return str(document.latest or "")
    if not step.sheet.under_way:
        return ""  # getting ready is no news, least of all to a guest who comes later
    if consequences.applies_from_now(undoing.before(document, step.move), step.sheet):
        return _("The new rules count from now on")
    return str(_what(document, step))


def _what(document: Document, step: Step) -> Text:
    if isinstance(step.move, ChangeSetup):
        return setup_changes.described(undoing.before(document, step.move), step.sheet)
    return step.description


def headline(sheet: Sheet) -> str:
    return _headline_about(sheet, _who(sheet, sheet.names()))


def _headline_html(sheet: Sheet, holder: Holder) -> SafeString:
    if sheet.is_undecided:
        return format_html("{}", headline(sheet))
    if not turns.is_own(sheet, holder):
        sentence = _headline_about(sheet, "{names}")
    elif len(holder.players) > 1:
        sentence = _("Your turn, %(name)s") % {"name": "{names}"}
    else:
        return format_html("{}", _("Your turn"))
    before, after = sentence.split("{names}")
    who = _who(sheet, turns.called(sheet))
    if max(map(len, who.split()), default=0) > _LONG_NAME:
        return format_html('{}<bdi class="long">{}</bdi>{}', before, who, after)
    return format_html("{}<bdi>{}</bdi>{}", before, who, after)


def _headline_about(sheet: Sheet, who: str) -> str:
    if sheet.is_undecided:
        return _("One question first")
    if sheet.next_player:
        return _("%(name)s’s turn") % {"name": who}
    if len(sheet.players) == 1:
        return _("%(name)s has finished") % {"name": who}
    return _victory_of(who, len(sheet.winners))


def _who(sheet: Sheet, names: dict[int, str]) -> str:
    players = (sheet.next_player,) if sheet.next_player else sheet.winners
    return all_of(names[player.id] for player in players)


def _margin(sheet: Sheet) -> str:
    first, *others = sheet.standings
    words = {"name": sheet.names()[first.player.id], "n": first.total}
    if sheet.won_outright:
        return _("%(name)s wins outright, on the first roll") % words
    if not others:
        return (
            ngettext(
                "%(name)s scores %(n)s point", "%(name)s scores %(n)s points", abs(first.total)
            )
            % words
        )
    if lead := first.total - others[0].total:
        text = ngettext("%(name)s wins by %(n)s point", "%(name)s wins by %(n)s points", lead)
        return text % (words | {"n": lead})
    return _("%(names)s tie at %(n)s") % {"names": _who(sheet, sheet.names()), "n": first.total}


def victory(winners: list[str]) -> str:
    return _victory_of(all_of(winners), len(winners))


def _victory_of(who: str, winners: int) -> str:
    if winners == 1:
        return _("%(name)s wins!") % {"name": who}
    return _("Shared win: %(names)s") % {"names": who}


def _whose(step: Step) -> str:
    return turns.called(step.sheet)[step.move.player] if isinstance(step.move, PlayerMove) else ""


def _round(sheet: Sheet) -> str:
    if sheet.finished:
        return _("Ended early") if sheet.ended else _("Game over")
    if sheet.is_last_round and sheet.hides_totals:
        return _("Last round!")
    if sheet.is_last_round and not sheet.leader_can_be_passed:
        return _("Last round! Match %(total)s") % {"total": sheet.standings[0].total}
    if sheet.is_last_round:
        return _("Last round! Beat %(total)s") % {"total": sheet.standings[0].total}
    if sheet.next_player and sheet.is_catching_up(sheet.next_player.id):
        missed = latecomers.turns_to_catch_up(sheet, sheet.next_player.id)
        text = ngettext("Catching up: %(n)s turn", "Catching up: %(n)s turns", missed)
        return text % {"n": missed}
    if sheet.rounds:
        return _("Round %(round)s of %(rounds)s") % {"round": sheet.round, "rounds": sheet.rounds}
    return _("Round %(round)s") % {"round": sheet.round}


def places(sheet: Sheet) -> list[Place]:
    if sheet.hides_totals:
        return []
    names = sheet.names()
    if len(sheet.players) == 1:  # who has beaten nobody
        return [Place("", names[s.player.id], s.total, won=False) for s in sheet.standings]
    return [
        Place(ordinal(s.place), names[s.player.id], s.total, s.place == 1) for s in sheet.standings
    ]


def ordinal(place: int) -> str:
    return {1: _("1st"), 2: _("2nd"), 3: _("3rd")}.get(place) or _("%(n)sth") % {"n": place}
