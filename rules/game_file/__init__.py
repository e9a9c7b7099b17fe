"""Reading and writing the game file, which is also what the database and the browser keep."""

import json
import re
from collections.abc import Iterator, Sequence

from ..document import Document
from ..errors import Malformed, Refusal, quoted
from ..game import Game
from ..games import own
from ..moves import Move
from ..registry import GAMES
from ..results import ResultSheet
from ..sheet import Sheet
from ..text import _, one_of
from . import versions
from .fields import Fields
from .move_format import read_move, read_setup, write_move, write_setup
from .result_format import read_result, write_result
from .sheet_format import read_sheet, write_sheet

FORMAT = "scoresheet"
LOG_END = "]}"  # of a written file: new moves go in before it
MAX_BYTES = 1024 * 1024
_START = re.compile(r'\{"format":"scoresheet","version":(?P<version>\d+),"game":"(?P<game>\w+)"')
ENDING_BYTES = 256  # for the move that ends a game, which fits even into a full file


def read(content: bytes | str) -> Document:
    _check_size(content)
    return from_data(parse_json(content))


def write(document: Document) -> str:
    """The text of a game file. Refuses a game that could not be read back."""
    text = _to_json(to_data(document))
    _check_size(text)
    return text


def append(written: str, moves: Sequence[Move]) -> str:
    """Add moves to text from `write`, whose log comes last.

    The result is the same as writing the longer game anew.
    """
    head = _raise_version(written, moves).removesuffix(LOG_END)
    comma = "," if moves and not head.endswith("[") else ""
    text = head + comma + _to_json([*map(write_move, moves)])[1:] + "}"
    _check_size(text)
    return text


def _raise_version(written: str, moves: Sequence[Move]) -> str:
    """The same text, stating a version that also holds these moves."""
    start = _START.match(written)
    if start is None:
        raise ValueError("Moves can be appended only to text from write().")
    if start["game"] == own.KEY:  # which has no options, and version 2 from the start
        needed = max((move.version for move in moves), default=versions.FIRST)
    else:
        needed = versions.of_moves(GAMES[start["game"]], moves)
    version = max(int(start["version"]), needed)
    return written[: start.start("version")] + str(version) + written[start.end("version") :]


def _to_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _check_size(content: bytes | str) -> None:
    encoded = content.encode(errors="replace") if isinstance(content, str) else content
    has_ended = encoded.endswith(b'"end":true}' + LOG_END.encode())
    if len(encoded) > MAX_BYTES + (ENDING_BYTES if has_ended else 0):
        raise Malformed("too_large", _("A game file can be up to 1 MB, and this one is larger."))


def parse_json(content: bytes | str) -> object:
    """Read JSON in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        text = (
            content if isinstance(content, str) else content.decode(json.detect_encoding(content))
        )
        text = text.lstrip("\ufeff")
        if not text.strip():
            raise Malformed("not_json", _("The file is empty."))
        return json.loads(text, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        words = _(
            "The file is not UTF-8 or UTF-16 text (see byte %(at)s). Save it as UTF-8.",
            at=error.start + 1,
        )
        raise Malformed("bad_encoding", words) from None
    except json.JSONDecodeError as error:
        words = _(
            "The file is not valid JSON at line %(line)s, column %(column)s: %(fault)s.",
            line=error.lineno,
            column=error.colno,
            fault=error.msg.removesuffix(" at").removesuffix(" starting"),
        )
        raise Malformed("not_json", words) from None
    except (RecursionError, ValueError):
        words = _("The file has a number that is too long, or lists nested too deeply.")
        raise Malformed("not_json", words) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data: dict[str, object] = {}
    for key, value in pairs:
        if key in data and data[key] != value:
            text = _("%(key)s is given twice, with different values.", key=quoted(key))
            raise Malformed("malformed", text)
        data.setdefault(key, value)
    return data


def from_data(data: object) -> Document:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        text = _('This is not a Scoresheet game file: it lacks "format": "scoresheet".')
        raise Malformed("not_a_game_file", text)
    fields = Fields(data, _("The file"))
    _check_version(fields)
    game = _read_game(fields)
    document = Document(
        _read_start(fields, game),
        fields.id("id"),
        fields.time("started"),
        table=_read_table(fields),
    )
    moves: list[Move] = []
    try:
        moves.extend(_read_moves(fields.items("moves", []), game))
    except Refusal:
        document.replay(moves)  # an impossible move before the unreadable one is named first
        raise
    return document.replay(moves)


def to_data(document: Document) -> dict[str, object]:
    game = document.start.game
    start = document.start
    data: dict[str, object] = {
        "format": FORMAT,
        "version": max(versions.of_start(start), versions.of_moves(game, document.moves)),
        "game": game.key,
    }
    if document.id:
        data["id"] = document.id
    if document.started:
        data["started"] = document.started.isoformat()
    if document.table:
        data["table"] = document.table
    return data | write_start(start) | {"moves": [*map(write_move, document.moves)]}


def write_start(start: Sheet) -> dict[str, object]:
    data = {"result": write_result(start.result)} if start.result else write_setup(start.setup)
    if declaration := start.game.own_sheet:
        return {"sheet": write_sheet(declaration), **data}
    return {**data}


def _read_game(fields: Fields) -> Game:
    key = fields.text("game")
    return own.game_of(read_sheet(fields.value("sheet"))) if key == own.KEY else find_game(key)


def _read_start(fields: Fields, game: Game) -> Sheet:
    if "result" in fields and "players" not in fields:  # beside them, it is someone's own remark
        return ResultSheet.of(game, read_result(fields.value("result"), game))
    return game.start(read_setup(fields, game))


def find_game(key: str) -> Game:
    if key not in GAMES:
        text = _("The game can be %(games)s; not %(key)s.", games=one_of(GAMES), key=quoted(key))
        raise Malformed("unknown_game", text)
    return GAMES[key]


def _read_table(fields: Fields) -> str:
    """Anything but an id is ignored, as it was before the key had a meaning."""
    try:
        return fields.id("table")
    except Malformed:
        return ""


def _check_version(fields: Fields) -> None:
    version = fields.number("version")
    if version > versions.NEWEST:
        text = _(
            "The file is version %(version)s, and this Scoresheet reads up to version "
            "%(known)s. Please upgrade Scoresheet.",
            version=version,
            known=versions.NEWEST,
        )
        raise Malformed("newer_version", text)
    if version < versions.FIRST:
        raise fields.wrong("version", one_of(range(versions.FIRST, versions.NEWEST + 1)))


def _read_moves(items: list[object], game: Game) -> Iterator[Move]:
    for number, item in enumerate(items, 1):
        try:
            yield read_move(item, game)
        except Refusal as refusal:
            refusal.move = number
            raise
