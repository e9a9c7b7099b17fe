"""Moves and set-ups as the game file spells them."""

import re
from dataclasses import fields as declared_fields
from typing import Any

from ..errors import Malformed
from ..game import Game
from ..moves import (
    BankDice,
    BankPoints,
    ChangeSetup,
    ClearBox,
    ClearTurn,
    Correction,
    CountExtra,
    CountSavedRolls,
    Draw,
    End,
    EnterPoints,
    EnterRoll,
    Move,
    Note,
    Throw,
    TransferBox,
    TransferTurn,
    Undo,
)
from ..notes import clean_note
from ..players import LEVELS, NEXT_STARTERS, Player, Setup, clean_name
from ..text import _, one_of
from .fields import Fields
from .result_format import read_result, write_result

# A move has exactly one of these, which tells what it does.
_ACTIONS = (
    "points",
    "dice",
    "kept",
    "clear",
    "extra",
    "saved_rolls",
    "thrown",
    "draw",
    "setup",
    "end",
    "undo",
)
_ASKED = re.compile(r"[0-9/,-]{0,300}")


def read_setup(fields: Fields, game: Game) -> Setup:
    options = Fields(fields.value("options", {}), _('"options"'))
    if (next_starter := fields.text("next_starter", "")) not in NEXT_STARTERS:
        raise fields.wrong("next_starter", one_of(f'"{rule}"' for rule in NEXT_STARTERS if rule))
    return Setup(
        players=tuple(map(_read_player, fields.items("players"))),
        options=game.choose(options.data),
        starter=fields.optional_number("starter"),
        hide_totals=fields.flag("hide_totals"),
        coach=fields.flag("coach"),
        screen_dice=fields.flag("screen_dice"),
        next_starter=next_starter,
    )


def _read_player(data: object) -> Player:
    fields = Fields(data, _("A player"))
    if (level := fields.text("computer", "")) not in ("", *LEVELS):
        raise fields.wrong("computer", one_of(f'"{level}"' for level in LEVELS))
    name = clean_name(fields.text("name", ""))
    return Player(
        id=fields.number("id"),
        name=name,
        out=fields.flag("out"),
        computer=level,
        finishes_last=fields.flag("finishes_last"),
        advice_afterwards=fields.flag("advice_afterwards"),
    )


def write_setup(setup: Setup) -> dict[str, object]:
    players = [
        {"id": player.id, "name": player.name}
        | _if_set(player, "out", "computer", "finishes_last", "advice_afterwards")
        for player in setup.players
    ]
    starter = {} if setup.starter is None else {"starter": setup.starter}
    switches = _if_set(setup, "hide_totals", "coach", "screen_dice", "next_starter")
    return {"options": dict(setup.options), "players": players, **starter, **switches}


def _if_set(owner: object, *names: str) -> dict[str, object]:
    return {name: value for name in names if (value := getattr(owner, name))}


def read_move(data: object, game: Game) -> Move:
    fields = Fields(data, _("A move"))
    actions = [action for action in _ACTIONS if action in fields]
    if not actions and "to_player" in fields:  # version 1 ignores it beside any of the others
        actions = ["to_player"]
    if not actions and "note" in fields:  # beside any of the others, it is someone's own remark
        actions = ["note"]
    if not actions and "result" in fields:
        actions = ["result"]
    if len(actions) != 1:
        keys = one_of(f'"{action}"' for action in actions or _ACTIONS)
        raise Malformed("malformed", _("A move needs exactly one of %(keys)s.", keys=keys))
    action = actions[0]
    common: dict[str, Any] = {"id": fields.id("id"), "at": fields.time("at")}
    match action:
        case "undo":
            return Undo(undo=fields.id("undo"), **common)
        case "note":
            return Note(note=clean_note(fields.text("note")), **common)
        case "end":
            return End(end=fields.flag("end"), **common)
        case "draw":
            return Draw(draw=fields.lists_of_numbers("draw"), **common)
        case "result":
            after = fields.id("after") if "after" in fields else None
            result = read_result(fields.value("result"), game)
            return Correction(result=result, after=after, **common)
        case "setup":
            setup = read_setup(Fields(fields.value("setup"), _('"setup"')), game)
            after = fields.id("after") if "after" in fields else None
            return ChangeSetup(setup=setup, after=after, **common)
    common |= {"player": fields.number("player"), "was": fields.optional_number("was")}
    if action == "thrown":
        held = fields.numbers("held") if "held" in fields else ()
        return Throw(thrown=fields.numbers("thrown"), held=held, **common)
    if action == "to_player":
        return _read_transfer(fields, common)
    if action == "clear" and not fields.flag("clear"):
        raise fields.wrong("clear", "true")
    if action == "kept" or (action in ("points", "clear") and "box" not in fields):
        return _read_turn(action, fields, common)
    return _read_card_move(action, fields, common)


def _read_transfer(fields: Fields, common: dict[str, Any]) -> Move:
    common["to_player"] = fields.number("to_player")
    if "box" not in fields:
        turn = fields.optional_number("turn")
        to_turn = fields.optional_number("to_turn")
        return TransferTurn(turn=turn, to_turn=to_turn, **common)
    return TransferBox(
        box=fields.text("box"),
        column=fields.number("column", 1),
        to_box=fields.text("to_box"),
        to_column=fields.number("to_column", 1),
        paid=fields.flag("paid"),
        in_turn=fields.flag("in_turn"),
        **common,
    )


def _read_turn(action: str, fields: Fields, common: dict[str, Any]) -> Move:
    common["turn"] = fields.optional_number("turn")
    if action == "kept":
        return BankDice(kept=fields.lists_of_numbers("kept"), asked=_read_asked(fields), **common)
    if action == "points":
        return BankPoints(points=fields.number("points"), asked=_read_asked(fields), **common)
    return ClearTurn(**common)


def _read_card_move(action: str, fields: Fields, common: dict[str, Any]) -> Move:
    if action == "saved_rolls":
        return CountSavedRolls(saved_rolls=fields.number("saved_rolls"), **common)
    common["column"] = fields.number("column", 1)
    if action == "extra":
        if fields.number("extra") not in (1, -1):
            raise fields.wrong("extra", one_of([1, -1]))
        return CountExtra(extra=fields.number("extra"), **common)
    common["box"] = fields.text("box")
    if action != "clear":
        common |= {"first_roll": fields.flag("first_roll"), "in_turn": fields.flag("in_turn")}
    if action == "dice":
        common["asked"] = _read_asked(fields)
        return EnterRoll(dice=fields.numbers("dice"), paid=fields.flag("paid"), **common)
    if action == "points":
        as_written = fields.flag("as_written")
        return EnterPoints(points=fields.number("points"), as_written=as_written, **common)
    return ClearBox(**common)


def _read_asked(fields: Fields) -> str:
    """It changes no total, so nonsense is dropped and never refused."""
    asked = fields.value("asked", "")
    return asked if isinstance(asked, str) and _ASKED.fullmatch(asked) else ""


def write_move(move: Move) -> dict[str, object]:
    """The fields that differ from their defaults, under their own names."""
    data: dict[str, object] = {
        field.name: value
        for field in declared_fields(move)
        if (value := getattr(move, field.name)) != field.default
    }
    if move.at:
        data["at"] = move.at.isoformat()
    if isinstance(move, ChangeSetup):
        data["setup"] = write_setup(move.setup)
    if isinstance(move, Correction):
        data["result"] = write_result(move.result)
    if isinstance(move, ClearBox | ClearTurn):
        data["clear"] = True
    return data
