"""Every button that changes something, and how to reach it.

The view tests send each twice, as after a lost reply; the browser tests give each a double tap.
"""

import io
import json
import zipfile
from dataclasses import dataclass, field

from scoresheet.book import tokens
from tests import games

# What has happened before the tap: a route of the game, and what was posted to it.
SCORED = ("moves/", {"id": "first", "player": 1, "box": "ones", "points": 3})
SCORED_AGAIN = ("moves/", {"id": "second", "player": 2, "box": "twos", "points": 4})
FIFTY = ("moves/", {"id": "first", "player": 1, "box": "five_of_a_kind", "points": 50})
FORBIDDEN = ("moves/", {"id": "second", "player": 1, "box": "four_of_a_kind", "points": 30})
BANKED = ("moves/", {"id": "first", "player": 1, "turn": 1, "points": 500})
UNDONE = ("moves/", {"id": "undo", "undo": "first"})
_YES = tokens.derive("This ends the game, and the win goes to Player 1.")
ENDED = ("moves/", {"id": "end", "end": "true", "agreed": _YES})
DICE = ("aids/", {"screen_dice": "on"})
ROLLED = ("dice/", {"player": 1, "was": 0})
COMPUTER = ("aids/", {"seat_1": "gentle"})
REMATCHED = ("rematch/", {"token": "t" * 32})
SEPARATED = (
    "new/separate/",
    {"token": "t" * 32, "game": "yahtzee", "seat_1": "on", "seat_2": "on"},
)
INVITED = ("share/link/", {"role": "watch"})
DELETED = ("delete/", {})
GAME_FILE = json.dumps(games.data({"player": 1, "box": "ones", "points": 2})).encode()


@dataclass(frozen=True)
class Tap:
    route: str  # the name of the route that it posts to
    template: str  # that has its form
    button: str  # a CSS selector
    given: tuple = (SCORED,)
    game: str = "yahtzee"
    page: str = "/"  # {game} stands for the game's own address
    panel: str = ""  # the address of the panel that has it, under the game's
    fill: dict = field(default_factory=dict)
    moves: int | None = 1  # that one tap adds to the browser's games; None if the dice decide
    games: int = 0  # that it adds
    asks: bool = False  # a question first, whose answer is then tried in the same way


def in_past_games(route, button, given=(SCORED,), page="/past/", moves=0, **more):
    template = "past/actions.html" if route in ("open", "rematch", "delete") else "past/list.html"
    return Tap(route, template, button, given, page=page, moves=moves, **more)


TAPS = {
    "a value": Tap(
        "moves",
        "sheet/pick.html",
        '[name=points][value="9"]',
        page="{game}pick/?cell=player%3D1%26box%3Dthrees%26column%3D1",
    ),
    "a box for the dice": Tap(
        "moves", "sheet/box/placings.html", "[value=chance]", panel="roll/?dice=12346&player=2"
    ),
    "Move a score": Tap(
        "moves",
        "sheet/destinations.html",
        ".choices button",
        panel="move/?cell=player%3D1%26box%3Dones%26column%3D1",
    ),
    "an answer under the sheet": Tap(
        "moves", "sheet/question.html", ".question button", (FIFTY, FORBIDDEN)
    ),
    "Undo": Tap("moves", "sheet/actions.html", "#undo", (SCORED, SCORED_AGAIN)),
    "Farkle": Tap(
        "moves", "sheet/farkle/below_sheet.html", ".next-turn form button", (), "farkle", games=1
    ),
    "Bank": Tap(
        "moves",
        "sheet/farkle/reckoning.html",
        "button[name=kept]",
        (BANKED,),
        "farkle",
        panel="roll/?dice=666",
    ),
    "End this game": Tap("moves", "setup/new_game.html", "[name=end]", panel="new/", asks=True),
    "Put it back": Tap("moves", "sheet/status.html", "#redo-form button", (SCORED, UNDONE)),
    "Save players": Tap(
        "players", "setup/players.html", "#save-setup", panel="players/", fill={"name_1": "Ada"}
    ),
    "Save a sheet and play": Tap(
        "save_and_play",
        "own_sheets/editor/outline.html",
        "#save-and-play",
        page="{game}change/",
        moves=0,
        games=1,
    ),
    "Save a sheet for later": Tap(
        "save_for_later",
        "own_sheets/editor/outline.html",
        "#save-for-later",
        page="{game}change/",
        moves=0,
    ),
    "Save names": Tap(
        "names", "setup/names.html", "#save-setup", panel="names/", fill={"name_1": "Ada"}
    ),
    "Save aids": Tap(
        "aids", "coach/aids.html", ".dialog-foot button", panel="aids/", fill={"screen_dice": True}
    ),
    "Who starts": Tap("draw", "coach/bar.html", "#who-starts button", (DICE,)),
    "Roll": Tap("dice", "coach/bar.html", "#pick-up button", (DICE,)),
    "Roll again": Tap("dice", "coach/hand.html", "#throw", (DICE, ROLLED), panel="dice/"),
    "Let the computer play": Tap(
        "computer", "coach/bar.html", "#computer button", (COMPUTER,), moves=None
    ),
    "Start a new game": Tap(
        "new", "setup/new_game.html", "#start-game", panel="new/", moves=0, games=1
    ),
    "A separate table": Tap(
        "separate_table", "setup/new_game.html", "#separate-table", panel="new/", moves=0, games=1
    ),
    "Go to another table": Tap(
        "sit",
        "sharing/tables.html",
        "#other-tables button",
        (SCORED, SEPARATED),
        panel="more/",
        moves=0,
    ),
    "Another game": Tap(
        "another_game", "setup/games.html", "[value=yatzy]", panel="another/", moves=0, games=1
    ),
    "Rematch": Tap(
        "rematch", "sheet/rematch.html", "#rematch button", (SCORED, ENDED), moves=0, games=1
    ),
    "Bring back, on the sheet": Tap(
        "open", "sheet/status.html", ".bring-back button", (SCORED, REMATCHED), moves=0, games=-1
    ),
    "Bring back, in New game": Tap(
        "open",
        "setup/new_game.html",
        '#instead [action$="open/"] button',
        (SCORED, REMATCHED),
        panel="new/",
        moves=0,
        games=-1,  # the blank sheet that it leaves is not exported
    ),
    "Back to scoring": Tap(
        "open", "sheet/watched.html", ".exits button", page="{game}watch/", moves=0
    ),
    "Share": Tap("link", "sharing/share.html", "#share-score", panel="share/", moves=0),
    "Show a link again": Tap(
        "link",
        "sharing/share.html",
        ".share .menu button",
        (SCORED, INVITED),
        panel="share/",
        moves=0,
    ),
    "Save whose it is": Tap(
        "holder", "sharing/holder.html", "#save-holder", panel="holder/", moves=0
    ),
    "Save preferences": Tap(
        "preferences",
        "frame/preferences.html",
        ".dialog-foot button",
        page="/preferences/",
        moves=0,
    ),
    "Resume": in_past_games("open", ".past-evening .primary"),
    "Rematch, in Past games": in_past_games(
        "rematch", '[formaction$="rematch/"]', (SCORED, ENDED), games=1
    ),
    "Delete": in_past_games("delete", '[formaction$="delete/"]', moves=-1, games=-1),
    "Bring it back": in_past_games(
        "undelete", ".deleted button", (SCORED, DELETED), moves=1, games=1
    ),
    "Bring it back at once": in_past_games(
        "undelete",
        "form.undo-row button",
        (SCORED, DELETED),
        "/past/?deleted={id}",
        moves=1,
        games=1,
    ),
    "Import": Tap(
        "import",
        "frame/import_form.html",
        ".import button",
        page="/past/",
        fill={"files": GAME_FILE},
        games=1,
    ),
    "Add a result": Tap(
        "add_result",
        "past/result.html",
        "main button",
        page="/past/add/",
        fill={"name_1": "Ada", "total_1": "212"},
        moves=0,
        games=1,
    ),
    "Save a note": Tap(
        "note", "past/note.html", "main button", page="{game}note/", fill={"note": "At Gran’s"}
    ),
    "Merge": Tap(
        "merge",
        "standings/merge.html",
        "main .primary",
        page="/past/statistics/merge/?person=seat+1&into=Ada",
    ),
    "Delete my data": Tap(
        "erase", "sharing/erase.html", "main button", page="/past/erase/", moves=-1, games=-1
    ),
}

# Forms that only a link or a question leads to, and a request with no form.
# tests/frame/test_lost_replies.py sends each of them twice as well.
TESTED_APART = {
    "import_results": "importing/spreadsheet.html",  # in test_importing_results.py
    "undo_import": "frame/undo_import.html",
    "join": "sharing/code_form.html",
    "join_book": "sharing/join_book.html",
    "add_device": "sharing/book_devices.html",
    "rename_device": "sharing/book_devices.html",
    "remove_device": "sharing/remove_device.html",
    "recovery": "sharing/book.html",
    "holder": "sheet/which_one.html",  # in test_holders.py
    "waiting_names": None,  # in test_naming_and_moving.py
    "introduce": None,
    "leave": "sharing/tables.html",
    "close": "sharing/tables.html",
    "new": "setup/where.html",
    "moves": "sheet/not_saved.html",
    "hand_in": None,
    "link": "sharing/share.html",
    "print_recovery": "sharing/recovery.html",  # in test_recovery_code.py; it stores nothing
    "revoke": "sharing/share.html",
    "skip": "coach/bar.html",  # in test_coach_and_computer.py
    "players_for_a_new_game": None,  # in test_new_game.py
    "names_for_a_new_game": None,
    "separate": "standings/person.html",  # in test_standings.py
    "result": None,
    "remove_sheet": "own_sheets/list.html",  # in test_own_sheets.py
    "bring_back_sheet": "own_sheets/list.html",
}
# These only draw their form again, and store nothing.
REDRAWING = {"add_name", "rearrange_names", "rearrange_players"}


def count(archive):
    """How many games an export has, and how many moves in all."""
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        documents = [json.loads(files.read(name)) for name in files.namelist()]
    documents = [document for document in documents if "moves" in document]  # not sheets
    return len(documents), sum(len(document["moves"]) for document in documents)


def check_one_tap(tap, before, after):
    added = f"(games, moves) went from {before} to {after}"
    assert after[0] - before[0] == tap.games, added
    if tap.moves is None:
        assert after[1] > before[1], added
    else:
        assert after[1] - before[1] == tap.moves, added
