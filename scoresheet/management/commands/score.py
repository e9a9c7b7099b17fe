import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile

from rules.box.declaration import Declaration
from rules.box.wording import how_to_score
from rules.document import Document
from rules.errors import Refusal, quoted
from rules.game import Game
from rules.game_file.move_format import write_move
from rules.game_file.sheet_format import write_sheet
from rules.registry import DEFAULT_GAME, GAMES
from rules.sheet import Question, Sheet
from rules.text import _

from ...frame.refusals import in_file
from ...hosting import limits
from ...importing import results, uploads
from ...importing.spreadsheets import dates, formats
from ...importing.spreadsheets.own_games import Games
from ...importing.spreadsheets.scores import Played
from ...importing.spreadsheets.whole import Spreadsheet
from .. import base, terminal

_ADVICE = {
    "ambiguous_date": _("Say which comes first, with --dates."),
    "impossible_total": _("If it is another game, name it with --game."),
}
_ASKED = _("Correct the file, or import it under Past games, which asks.")


class Command(base.Command):
    help = "Checks game and sheet files, ZIPs of them and spreadsheets, and shows each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print a line of JSON a game")
        parser.add_argument(
            "--game", type=str.lower, choices=GAMES, help="for a spreadsheet that names none"
        )
        parser.add_argument(
            "--dates",
            choices=[order.value for order in dates.Order],
            help="for a spreadsheet with dates such as 03/04/2025",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.options, self.has_refused = options, False
        for path in options["files"]:
            try:
                for name, content in _unpack(path):
                    self._show_file(name, content)
            except Refusal as refusal:
                self._refuse(str(path), refusal)
            except uploads.Refused as refused:
                self._write_error(str(refused), refused.code, None, str(refused))
        if self.has_refused:
            raise SystemExit(1)

    def _show_file(self, name: str, content: bytes) -> None:
        try:
            if formats.is_spreadsheet(name, content):
                lines = self._spreadsheet(name, content)
            else:
                lines = [self._game_or_sheet(name, uploads.read_game_or_sheet(content))]
        except Refusal as refusal:
            self._refuse(name, refusal)
            return
        for line in lines:
            self.stdout.write(line)

    def _game_or_sheet(self, name: str, found: Document | Declaration) -> str:
        if isinstance(found, Declaration):
            if self.options["json"]:
                return json.dumps({"ok": True, "sheet": write_sheet(found)})
            return f"{name}\n{_described(found)}\n\n"
        if self.options["json"]:
            return json.dumps(_report(found.sheet))
        return f"{name}\n{terminal.draw(found)}\n\n"

    def _spreadsheet(self, name: str, content: bytes) -> list[str]:
        said = {"game": self.options["game"], "order": self.options["dates"]}
        answers = {about: value for about, value in said.items() if value}
        game = GAMES.get(self.options["game"], DEFAULT_GAME)
        spreadsheet = Spreadsheet(name, formats.tabs_of(content), Games(), game, answers)
        if spreadsheet.questions or not spreadsheet.games:
            raise _refusal_of(spreadsheet)
        for remark in _remarks(spreadsheet):
            self.stderr.write(f"{name}: {remark}")
        if self.options["json"]:
            return [json.dumps(_result(game)) for game in spreadsheet.games]
        return [_result_line(_result(game), game.game) for game in spreadsheet.games]

    def _refuse(self, name: str, refusal: Refusal) -> None:
        self._write_error(in_file(name, refusal), refusal.code, refusal.move, str(refusal))

    def _write_error(self, line: str, code: str, move: int | None, message: str) -> None:
        self.has_refused = True
        if self.options["json"]:
            error = {"code": code, "move": move, "message": message}
            self.stdout.write(json.dumps({"ok": False, "error": error}))
        else:
            self.stderr.write(line)


def _unpack(path: Path) -> list[tuple[str, bytes]]:
    content = base.start_of(path, limits.IMPORT_BYTES + 1)
    return uploads.unpack([ContentFile(content, str(path))])


def _refusal_of(spreadsheet: Spreadsheet) -> Refusal:
    if not spreadsheet.questions:
        return spreadsheet.no_results
    question = spreadsheet.questions[0]
    refusal = question.refusal
    if advice := _ADVICE.get(refusal.code, _ASKED if len(question.answers) > 1 else None):
        refusal.text = _("%(why)s %(advice)s", why=refusal.text, advice=advice)
    return refusal


def _remarks(spreadsheet: Spreadsheet) -> Iterator[str]:
    if not (spreadsheet.names_its_game or "game" in spreadsheet.answers):
        text = _("The file names no game, so it is read as %(game)s.", game=spreadsheet.game.name)
        yield f"{text} {_ADVICE['impossible_total']}"
    for part in spreadsheet.parts:
        tab = _("Tab %(tab)s", tab=quoted(part.name))
        if not part.is_ticked:
            yield f"{_('Left out:')} {tab}"
        elif left_out := ", ".join(map(str, part.left_out())):
            yield f"{f'{tab}: ' if part.name else ''}{_('Left out:')} {left_out}"


def _result(game: Played) -> dict[str, Any]:
    is_contest = not game.unfinished and len(game.scores) > 1
    winners = results.document_of(game).sheet.winners if is_contest else ()
    return {
        "ok": True,
        "game": game.game.key,
        "date": game.day and game.day.isoformat(),
        "finished": not game.unfinished,
        "winners": [player.id for player in winners],
        "players": [
            {"id": id, "name": name, "total": total}
            for id, (name, total) in enumerate(game.scores, 1)
        ],
    }


def _result_line(result: dict[str, Any], game: Game) -> str:
    totals = ", ".join(
        f"{player['name']} {'?' if player['total'] is None else player['total']}"
        for player in result["players"]
    )
    line = f"{result['date'] or '????-??-??'}  {game.name}  {totals}"
    return line if result["finished"] else f"{line}  {_('Unfinished')}"


def _described(declaration: Declaration) -> str:
    heading = _(
        "%(name)s: a sheet with no game on it. The highest score is %(best)s.",
        name=declaration.name,
        best=declaration.best_game_with_extras,
    )
    names = declaration.box_names
    lines = (f"  {names[box.key]}: {how_to_score(box)}" for box in declaration.boxes)
    return "\n".join([str(heading), *lines])


def _report(sheet: Sheet) -> dict[str, object]:
    report: dict[str, object] = {
        "ok": True,
        "finished": sheet.finished,
        "winners": [player.id for player in sheet.winners],
        "players": [{"id": p.id, "name": p.called, **sheet.report(p.id)} for p in sheet.players],
    }
    if sheet.questions:
        report["undecided"] = sheet.is_undecided
        report["questions"] = [*map(_question, sheet.questions)]
    return report


def _question(question: Question) -> dict[str, object]:
    _label, as_it_is = question.answers[-1]
    entry = write_move(as_it_is)
    place = {key: entry[key] for key in ("player", "box", "column") if key in entry}
    return place | {"text": str(question.text)}
