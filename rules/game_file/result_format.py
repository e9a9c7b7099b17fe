"""A result as the game file spells it, at the start of a file and in a correction."""

from ..game import Game
from ..moves import Result
from ..notes import clean_note
from ..players import clean_name
from ..results import scale_among
from ..text import _
from .fields import Fields


def read_result(data: object, game: Game) -> Result:
    fields = Fields(data, _('"result"'))
    players = [Fields(player, _("A player")) for player in fields.items("players")]
    totals = tuple((clean_name(p.text("name", "")), p.number("total")) for p in players)
    options = None
    if "options" in fields:
        options = scale_among(game, Fields(fields.value("options"), _('"options"')).data)
    return Result(fields.day("date"), totals, clean_note(fields.text("note", "")), options)


def write_result(result: Result) -> dict[str, object]:
    data: dict[str, object] = {"date": result.day.isoformat()} if result.day else {}
    data["players"] = [{"name": name, "total": total} for name, total in result.totals]
    if result.note:
        data["note"] = result.note
    if result.options is not None:
        data["options"] = dict(result.options)
    return data
