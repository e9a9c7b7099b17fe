"""Telling apart the editions of an own sheet, which all have one name and so one kind."""

import json
from functools import lru_cache

from rules.game import Game
from rules.game_file.sheet_format import write_sheet

from . import tokens


@lru_cache(maxsize=64)  # every score asks
def of(game: Game) -> str:
    """A mark that only equal games share. For one that ships, it is its key."""
    if game.own_sheet is None:
        return game.key
    return tokens.derive(json.dumps(write_sheet(game.own_sheet), sort_keys=True))
