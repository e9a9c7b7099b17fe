"""Games for tests, spelled as a game file spells them."""

import io
import json
import zipfile

from rules import game_file
from rules.game_file.move_format import read_move


def data(*moves, game="yahtzee", players=("Ada", "Bo"), **options):
    """`game` is a key, or an own sheet as a file spells it."""
    own = {"version": 2, "game": "own", "sheet": game} if isinstance(game, dict) else {}
    return {
        "format": "scoresheet",
        "version": 1,
        "game": game,
        **own,
        "options": options,
        "players": [{"id": id, "name": name} for id, name in enumerate(players, 1)],
        "moves": list(moves),
    }


def document(*moves, **setup):
    return game_file.read(json.dumps(data(*moves, **setup)))


def sheet(*moves, **setup):
    return document(*moves, **setup).sheet


def move(fields, on):
    return read_move(fields, on.game)


def box(key, entry, player=1, **more):
    """`entry` is points, or dice as digits."""
    value = {"dice": [int(f) for f in entry]} if isinstance(entry, str) else {"points": entry}
    return {"player": player, "box": key, **value, **more}


def clear(key, was, player=1, **more):
    return {"player": player, "box": key, "clear": True, "was": was, **more}


def moved(key, was, to_player=1, to_box=None, player=1, **more):
    to = {"to_player": to_player, "to_box": to_box or key}
    return {"player": player, "box": key, "was": was, **to, **more}


def extra(step=1, player=1, **more):
    return {"player": player, "extra": step, **more}


def bank(entry, player=1, **more):
    """`entry` is points, or the dice kept from each roll: "111,5"."""
    if isinstance(entry, str):
        return {
            "player": player,
            "kept": [list(map(int, roll)) for roll in entry.split(",")],
            **more,
        }
    return {"player": player, "points": entry, **more}


def setup(*players, starter=None, **options):
    """Each player is (id, name), or (id, name, "out")."""
    seats = [
        {"id": p[0], "name": p[1], "out": len(p) > 2} for p in players or [(1, "Ada"), (2, "Bo")]
    ]
    return {"setup": {"players": seats, "starter": starter, "options": options}}


def best_boxes(game="yahtzee", player=1, **options):
    """A whole card at its best, row by row, with each column in the order that it demands."""
    declaration = sheet(game=game, **options).declaration
    columns = [
        [
            spot
            for spot in declaration.sequences.get(column, declaration.spots)
            if spot.column == column
        ]
        for column in declaration.column_numbers
    ]
    spots = [spot for row in zip(*columns, strict=True) for spot in row]
    return [
        box(s.box, declaration.best_values(s.column).get(s.box, 0), player, column=s.column)
        for s in spots
    ]


def scratched_boxes(game="yahtzee", player=1, **options):
    return [move | {"points": 0} for move in best_boxes(game, player, **options)]


def finished(day, winner, players=("Ada", "Bo")):
    moves = [*best_boxes(player=winner), *scratched_boxes(player=3 - winner)]
    return data(*moves, players=players) | {"started": f"2026-03-{day:02}T20:00:00+01:00"}


def archive(files):
    """A ZIP file of these texts, by their names."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in files.items():
            zipped.writestr(name, text)
    return content.getvalue()


FIFTY = box("five_of_a_kind", 50)
