"""The secrets that open games, and the ids of games and moves."""

import hashlib
import secrets

TOKEN_PATTERN = r"[A-Za-z0-9_-]{22,64}"


def new_token() -> str:
    return secrets.token_urlsafe(18)


def derive(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]


def game_id(token: str) -> str:
    """One way, so nobody can claim a game's id without its token, even on an emptied server."""
    return derive("game", token)[:24]


def new_move_id() -> str:
    return secrets.token_hex(6)
