"""The few facts about a game that lists, statistics and the results table need."""

from typing import Any, NamedTuple, NotRequired, TypedDict

from rules.document import Document
from rules.game_file import write_start
from rules.moves import ChangeSetup, Correction
from rules.players import Player, distinct_names
from rules.results import scale_of
from rules.sheet import Sheet

from . import editions, tokens

MERGE = "merge-"  # starts the id of a change of set-up that merged one name into another


class Summary(TypedDict):
    date: str  # at the table, as 2026-03-14; empty if the game has none
    finished: bool
    ended: bool
    hidden: bool
    note: str
    players: list[list[Any]]  # each a Result
    scale: NotRequired[str]  # its key; only there once finished, and if it is known
    is_result: NotRequired[bool]  # only there for a game without a sheet
    is_only_set_up: NotRequired[bool]  # only there while all its moves are of players and rules
    is_undecided: NotRequired[bool]  # only there while a question could change the winner
    no_coach: NotRequired[bool]  # only there once finished, if its options or sheet rule one out
    # These two are only there for a table's own sheet.
    sheet_name: NotRequired[str]
    edition: NotRequired[str]


class Result(NamedTuple):
    id: int
    name: str
    total: int
    place: int
    played_out: bool
    bonuses: int
    bonus_chances: int
    computer: str = ""
    formerly: str | None = None  # the name that was last merged into this one
    boxes: dict[str, float] | None = None  # once the game is finished
    at_first: str | None = None  # the name before the first merge
    alikes: int = 0  # once the game is finished


def summarise(document: Document) -> Summary:
    sheet = document.sheet
    places = {standing.player: standing.place for standing in sheet.standings}
    merged = former_names(document)
    summary: Summary = {
        "date": document.day.isoformat() if document.day else "",
        "finished": sheet.finished,
        "ended": sheet.ended,
        "hidden": sheet.hides_totals,
        "note": sheet.note,
        "players": [
            list(_result(sheet, p, places[p], merged.get(p.id, []))) for p in sheet.players
        ],
    }
    if sheet.finished and (scale := scale_of(sheet)):
        summary["scale"] = scale.key
    if sheet.result:
        summary["is_result"] = True
    elif document.moves and all(isinstance(move, ChangeSetup) for move in document.moves):
        summary["is_only_set_up"] = True
    elif sheet.finished and sheet.game.has_coach and sheet.no_coach:
        summary["no_coach"] = True
    if sheet.is_undecided:
        summary["is_undecided"] = True
    if sheet.game.own_sheet:
        summary["sheet_name"] = str(sheet.game.name)
        summary["edition"] = editions.of(sheet.game)
    return summary


def _result(sheet: Sheet, player: Player, place: int, former: list[str]) -> Result:
    bonuses = sheet.bonuses(player.id)
    return Result(
        id=player.id,
        name=player.called if player.computer else player.name,
        total=sheet.total(player.id),
        place=place,
        played_out=not sheet.has_turns_left(player.id),
        bonuses=sum(bonuses),
        bonus_chances=len(bonuses),
        computer=player.computer,
        formerly=former[-1] if former else None,
        boxes=sheet.box_points(player.id) if sheet.finished else None,
        at_first=former[0] if former else None,
        alikes=sheet.alikes(player.id) if sheet.finished else 0,
    )


def former_names(document: Document) -> dict[int, list[str]]:
    """What the players were called before each merge that still stands, the earliest first.

    Going back to one of those names takes back the merges since. Any other name ends them all.
    """
    former: dict[int, list[str]] = {}
    if not document.sheet.setup_id:
        return former
    names = {player.id: player.name for player in document.start.players}
    for step in document.standing:
        if isinstance(step.move, ChangeSetup | Correction):
            for player in step.sheet.players:
                if names.setdefault(player.id, player.name) == player.name:
                    continue
                before = former.setdefault(player.id, [])
                if step.move.id.startswith(MERGE):
                    before.append(names[player.id])
                else:
                    same = [at for at, name in enumerate(before) if name == player.name]
                    del before[max(same, default=0) :]
                names[player.id] = player.name
    return former


def as_written(summary: Summary) -> list[Result]:
    """With the names as they were typed, and so none for an unnamed seat."""
    return [Result(*row) for row in summary["players"]]


def results(summary: Summary) -> list[Result]:
    """With the names as the sheet shows them."""
    found = as_written(summary)
    if len({result.name.casefold() for result in found} - {""}) == len(found):
        return found
    names = distinct_names(Player(result.id, result.name) for result in found)
    return [result._replace(name=names[result.id]) for result in found]


def fingerprint(document: Document) -> str:
    """A short mark of which moves a game holds.

    Their number would not do: after a restore, a game can reach the same length by other moves.
    """
    return tokens.derive(*(move.id for move in document.moves))[:12]


def origin(document: Document) -> str:
    """Two files are of one game if they have the same id and the same start."""
    start = document.start
    parts = (editions.of(start.game), document.started, write_start(start))
    return tokens.derive(document.id, *map(str, parts))
