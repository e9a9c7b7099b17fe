import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile

from rules.box.declaration import Declaration
from rules.box.wording import how_to_score
from rules.document import Document
from rules.errors import Refusal, quoted
from rules.game import Game
from rules.game_file import sheet_file
from rules.game_file.move_format import write_move
from rules.game_file.sheet_format import write_sheet
from rules.players import clean_name
from rules.registry import GAMES
from rules.sheet import Question, Sheet
from rules.text import _

from ...frame.refusals import in_file
from ...hosting import limits
from ...importing import results, uploads
from ...importing.spreadsheets import cells, dates, formats, layout, reading
from ...importing.spreadsheets.grouping import Score
from .. import base, terminal

_ADVICE = {
    "ambiguous_date": _("Say which comes first, with --dates."),
    "impossible_total": _("If it is another game, name it with --game."),
    "unclear_column": _("Rename or remove it, or import the file under Past games, which asks."),
}


class Command(base.Command):
    help = "Checks game and sheet files, ZIPs of them and CSV files of results, and shows each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print a line of JSON a game")
        parser.add_argument(
            "--game", type=str.lower, choices=GAMES, help="for a CSV file that names none"
        )
        parser.add_argument(
            "--dates",
            choices=[order.value for order in dates.Order],
            help="for a CSV file with dates such as 03/04/2025",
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
            if formats.is_csv(name, content):
                lines = self._spreadsheet(name, content)
            else:
                lines = [self._game_or_sheet(name, sheet_file.read_game_or_sheet(content))]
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
        spreadsheet = layout.find(cells.decode(content))
        game = GAMES.get(self.options["game"]) or layout.game_of(spreadsheet, name)
        order = dates.Order(self.options["dates"]) if self.options["dates"] else None
        holds = layout.guess(spreadsheet)
        try:
            games = reading.read(spreadsheet, reading.Choices(holds, game, order)).games
        except Refusal as refusal:
            if advice := _ADVICE.get(refusal.code):
                refusal.text = _("%(why)s %(advice)s", why=refusal.text, advice=advice)
            raise
        if left_out := layout.left_out(spreadsheet, holds):
            headings = ", ".join(map(quoted, left_out))
            self.stderr.write(f"{name}: {_('Columns left out:')} {headings}")
        if self.options["json"]:
            return [json.dumps(_result(game)) for game in games]
        return [_result_line(_result(game), game[0].game) for game in games]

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


def _result(game: list[Score]) -> dict[str, Any]:
    first = game[0]
    finished = not any(score.unfinished for score in game)
    is_contest = finished and len(game) > 1
    winners = results.document_of(game).sheet.winners if is_contest else ()
    return {
        "ok": True,
        "game": first.game.key,
        "date": first.day and first.day.isoformat(),
        "finished": finished,
        "winners": [player.id for player in winners],
        "players": [
            {"id": id, "name": clean_name(score.name), "total": score.total}
            for id, score in enumerate(game, 1)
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
