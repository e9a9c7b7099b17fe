"""Legal logs of any length, one for each way in which a game can be costly to replay."""

import itertools
import json
from dataclasses import replace

from rules import game_file
from rules.game_file.sheet_format import write_sheet
from rules.games import yamb
from rules.registry import GAMES
from tests import declarations
from tests.games import bank, best_boxes, box, clear, data, extra, moved, setup, sheet

FAR = {"target": 1_000_000, "opening": 0}
OWN = {"own": write_sheet(replace(yamb.DECLARATION, columns=declarations.largest().columns[1:]))}
TWELVE = [(id, "") for id in range(1, 13)]


def throw(thrown, held="", player=1, **more):
    return {"player": player, "thrown": [*map(int, thrown)], "held": [*map(int, held)], **more}


def repeated(*moves):
    return itertools.cycle(moves)


def numbers():
    return itertools.count(1)


def undone(moves):
    for n, move in enumerate(moves):
        yield move | {"id": f"u{n}"}
        yield {"undo": f"u{n}"}


def turns(players=2, points=50):
    return (bank(points, 1 + n % players) for n in itertools.count())


def flips(player=1, points=50):
    """Corrections of a player's first turn, up and down."""
    up = bank(points + 50, player, turn=1, was=points)
    return repeated(up, bank(points, player, turn=1, was=points + 50))


def alternate(*sources):
    return itertools.chain.from_iterable(zip(*sources, strict=False))


def then(first, count, rest):
    return itertools.chain(itertools.islice(first, count), rest)


def long_turn(player=1):
    """A Farkle turn of 1,900 rolls that each set aside one 5."""
    yield throw("555555", player=player, was=0)
    for n in range(1, 1900):
        yield throw("5" * (6 - n % 6), "5", player, was=n)


def _under_unnumbered_throws(count):
    """Each Undo brings back an earlier hand, which throws without `was` could be added to."""
    banks = [f"bank-{n}" for n in range(count // 4)]
    for id in banks:
        yield from (throw("555555"), bank(50, id=id))
    for move in itertools.islice(long_turn(), count // 4):
        yield move | {"was": None}
    yield from ({"undo": id} for id in reversed(banks))
    yield from repeated({"note": ""})


def _in_the_last_round(count):
    """Early corrections, each followed by a turn that is legal only if the game is not over."""
    played = count // 6 * 2
    yield from itertools.islice(turns(), played)
    yield setup(target=played * 25, opening=0)
    last_turn = bank(50, 2), {"player": 2, "clear": True, "was": 50}
    yield bank(100, turn=2, was=50) if played > 2 else {"note": ""}
    for flip in flips():
        yield from (flip, *last_turn)


def _under_a_falling_target(count):
    """Penalties keep a total just below a target that comes down again and again."""
    rules, steps = {"opening": 0, "three_farkles": 50}, count // 8
    yield from (setup(target=90_100, **rules), bank(90_000), bank(50, 2))
    for step in range(1, steps):
        yield from (bank(0), bank(0), bank(0), setup(target=90_100 - 50 * step, **rules))
    yield from alternate(flips(points=90_000), repeated(bank(0, 2)))


def _in_a_round_played_out(count):
    """Early corrections, each followed by the turn that finishes the round."""
    played = count // 6 * 2
    yield setup(**FAR, ending="round")
    yield from itertools.islice(turns(), played)
    yield bank(50)
    yield from (setup(target=50_000, opening=0, ending="round"), bank(0, 2), bank(100_000))
    for flip in flips():
        yield from (flip, bank(50, 2), {"player": 2, "clear": True, "was": 50})


def _at_an_exact_target(count):
    """Penalties keep a total near an exact target, and each correction changes which fit."""
    yield from (
        setup(target=90_001, opening=0, three_farkles=1850, exact_target=True),
        bank(80_000),
    )
    yield from itertools.islice(repeated(bank(0), bank(0), bank(0), bank(4850)), count // 2)
    for was, points in itertools.pairwise(80_000 + 50 * (n * 37 % 199) for n in itertools.count()):
        yield bank(points, turn=1, was=was)
        yield bank(50, 2)  # whether it is in time depends on all of those turns


def _new_values():
    for n in numbers():
        yield setup(**FAR, straight=1000 + n, three_ones=300 + n)
        yield bank(1000 + n)
        yield {"player": 1, "clear": True, "was": 1000 + n}


def _throws_then_undo(count, dice, score):
    """Turns rolled on the screen and all taken back, so that their throws wait on the shelf."""
    played = count // 4
    for n in range(played):
        yield throw(dice, was=0)
        yield from ({**move, "id": f"{n}-{i}"} for i, move in enumerate(score))
    for n in reversed(range(played)):
        yield from ({"undo": f"{n}-{i}"} for i in reversed(range(len(score))))
    yield from repeated({"note": ""})


def _undo_under_dice(count, throws):
    """Each Undo takes back a move that was made before the dice now showing were thrown."""
    notes = max(1, (count - len(throws)) // 2)
    yield from ({"note": "", "id": f"n{n}"} for n in range(notes))
    yield from throws
    yield from ({"undo": f"n{n}"} for n in reversed(range(notes)))
    yield from repeated({"note": ""})


def _common(**options):
    return {
        "notes": lambda count: repeated({"note": "A good evening"}),
        "endings": lambda count: repeated({"end": True}, {"end": False}),
        "seats": lambda count: repeated(setup(*TWELVE, **options), setup(**options)),
    }


def _farkle():
    def half(rest):
        return lambda count: then(turns(), count // 2, rest())

    def turn_of(count):
        return list(itertools.islice(long_turn(), count))

    others = setup((1, "Ada"), **FAR), setup(**FAR)
    endings = [setup(target=50, opening=0, ending=rule) for rule in ("round", "at_once")]
    return _common(**FAR) | {
        "turns": lambda count: turns(),
        "turns by dice": lambda count: repeated(bank("15,5"), bank("222,1", 2)),
        "long turns by dice": lambda count: repeated(bank(",".join("5" * 40)), _CLEAR_2000),
        "corrections": half(flips),
        "corrections between turns": lambda count: alternate(turns(), flips()),
        "corrections in the last round": _in_the_last_round,
        "corrections under a falling target": _under_a_falling_target,
        "corrections in a round played out": _in_a_round_played_out,
        "corrections at an exact target": _at_an_exact_target,
        "endings of the game": half(lambda: repeated(*endings)),
        "moved turns": half(lambda: repeated(*_HAND_OVER_FIRST)),
        "removals": half(lambda: alternate(repeated(_CLEAR_FIRST), repeated(bank(50)))),
        "targets": half(lambda: (setup(target=10**6 - n % 7, opening=0) for n in numbers())),
        "falling targets": lambda count: alternate(
            turns(), (setup(target=10**6 - n, opening=0) for n in numbers())
        ),
        "dice values": lambda count: _new_values(),
        "players leaving": half(lambda: repeated(*others)),
        "undo": half(lambda: undone(repeated(bank(100, turn=1, was=50)))),
        "draws": lambda count: undone(repeated({"draw": [[1], [2]]})),
        "throws": lambda count: itertools.chain.from_iterable(repeated([*long_turn(), bank(0)])),
        "shelved throws": lambda count: _throws_then_undo(count, "123456", [bank(50)]),
        "undo under dice": lambda count: _undo_under_dice(count, turn_of(3)),
        "undo under a long turn": lambda count: _undo_under_dice(count, turn_of(count // 3)),
        "undo under unnumbered throws": _under_unnumbered_throws,
        "undo before a long turn": lambda count: itertools.chain(
            [throw("123456", was=0), bank(50, id="b"), *turn_of(count // 3), {"undo": "b"}],
            undone(repeated(bank(50))),
        ),
    }


_CLEAR_FIRST = {"player": 1, "turn": 1, "clear": True, "was": 50}
_HAND_OVER_FIRST = [{"player": p, "turn": 1, "was": 50, "to_player": 3 - p} for p in (1, 2)]
_CLEAR_2000 = {"player": 1, "clear": True, "was": 2000}


def _options_that_change_the_boxes():
    """Each change sets the entries of three columns aside, or brings them back."""
    yield setup(columns=4, plus_minus=True)
    yield from best_boxes("yams", columns=4, plus_minus=True)
    yield from repeated(setup(columns=1), setup(columns=4, plus_minus=True))


def _box(game):
    declaration = sheet(game=OWN.get(game, game)).declaration
    ones, full = "1" * declaration.dice, best_boxes(OWN.get(game, game))
    rolled = [box("ones", ones), clear("ones", declaration.dice)]
    three = [throw(ones, was=n) for n in range(3)]
    refill = clear("ones", declaration.dice), box("ones", declaration.dice)
    corrections = box("ones", 1, was=declaration.dice), box("ones", declaration.dice, was=1)
    there_and_back = (
        moved("ones", declaration.dice, 2),
        moved("ones", declaration.dice, 1, player=2),
    )
    logs = _common() | {
        "scores": lambda count: itertools.chain(full, repeated(*refill)),
        "rolls": lambda count: repeated(*rolled),
        "corrections": lambda count: itertools.chain(full, repeated(*corrections)),
        "in turn": lambda count: itertools.chain(
            full,
            then(
                (move | {"in_turn": True} for move in repeated(*corrections)),
                100,
                repeated(*corrections),
            ),
        ),
        "moved scores": lambda count: itertools.chain(full, repeated(*there_and_back)),
        "undo": lambda count: undone(repeated(box("ones", 1))),
        "draws": lambda count: undone(
            repeated({"draw": [[1] * declaration.dice, [2] * declaration.dice]})
        ),
        "throws": lambda count: repeated(*three, *rolled),
        "shelved throws": lambda count: _throws_then_undo(count * 3 // 4, ones, rolled),
        "undo under dice": lambda count: _undo_under_dice(count, three),
    }
    if declaration.extra_points:
        logs["extras"] = lambda count: itertools.chain(full, repeated(extra(), extra(-1)))
    if declaration.saves_rolls:
        saved = ({"player": 1, "saved_rolls": step} for step in (1, -1))
        both = tuple(saved)
        logs["saved rolls"] = lambda count: repeated(*both)
    if declaration.heeds_first_roll:
        first = box("ones", ones, first_roll=True), clear("ones", declaration.dice)
        logs["first rolls"] = lambda count: repeated(*first)
    if game == "generala":
        won = box("five_of_a_kind", ones, first_roll=True), clear("five_of_a_kind", 50)
        logs["outright wins"] = lambda count: repeated(*won)
    if game == "yams":
        logs["columns"] = lambda count: _options_that_change_the_boxes()
    return logs


LOGS = {game: _farkle() if game == "farkle" else _box(game) for game in (*GAMES, "own")}


def text(game, kind, count):
    """A game file with so many moves, or as many as fit into one."""
    moves = list(itertools.islice(LOGS[game][kind](count), count))
    options = FAR if game == "farkle" else {}
    written = json.dumps(data(*moves, game=OWN.get(game, game), **options), separators=(",", ":"))
    if len(written) > game_file.MAX_BYTES:
        return text(game, kind, count * game_file.MAX_BYTES // len(written) - 1)
    return written
