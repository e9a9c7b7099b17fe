"""The secrets that open games, and the ids of games and moves."""

import hashlib
import secrets

from ..models import Role

TOKEN_PATTERN = r"[A-Za-z0-9_-]{22,64}"
# A guest's token says so itself, for when the server has lost the row that would.
GUEST_PREFIXES = {Role.SCORE: "score-", Role.WATCH: "watch-"}


def guest_role(token: str) -> Role | None:
    return next((role for role, start in GUEST_PREFIXES.items() if token.startswith(start)), None)


def new_token() -> str:
    return secrets.token_hex(16)


def guest_token(role: Role) -> str:
    return GUEST_PREFIXES[role] + new_token()


def derive(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]


def game_id(token: str) -> str:
    """The id of a token's game.

    It is a hash, so nobody can claim an id without its token, even on an emptied server.
    """
    return derive("game", token)[:24]


def table_id(*secrets: str) -> str:
    """A hash too, so that no file can name the table that it is to be stored at."""
    return derive("table", *secrets)[:24]


def new_move_id() -> str:
    return secrets.token_hex(6)
