"""A small sheet of a family's own, and games played on it."""

AWKWARD = '=<i>"Ø" 100%(x)s {{a}} ../\\'


def sheet(name="Gran’s dice", full=30, box="Full"):
    boxes = [
        {"key": "sixes", "face": 6},
        {"key": "full", "name": box, "ways": [{"alike": [3, 2], "points": full}]},
    ]
    return {"name": name, "dice": 5, "rolls": 3, "boxes": boxes}


def sheet_file(**changes):
    return {"format": "scoresheet", "version": 2, "game": "own", "sheet": sheet(**changes)}


def game_file(sixes=12, started="2025-03-01T20:00:00+00:00", **changes):
    """Ada has a full house and her sixes, and Bo has nothing."""
    moves = [
        {"player": 1, "box": "full", "dice": [2, 2, 2, 3, 3]},
        {"player": 2, "box": "full", "points": 0},
        {"player": 1, "box": "sixes", "points": sixes},
        {"player": 2, "box": "sixes", "points": 0},
    ]
    players = [{"id": 1, "name": "Ada"}, {"id": 2, "name": "Bo"}]
    return sheet_file(**changes) | {"started": started, "players": players, "moves": moves}
