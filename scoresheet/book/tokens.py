"""Secrets, and the ids that are made from them."""

import hashlib
import secrets

TOKEN_PATTERN = r"[A-Za-z0-9_-]{22,64}"


def new_token() -> str:
    return secrets.token_hex(16)


def derive(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]


def device_id(secret: str) -> str:
    return derive("device", secret)


def book_id(device: str) -> str:
    """Of the book that a device starts. Two requests at once thus agree on it."""
    return derive("book", device)


def game_id(*seeds: str) -> str:
    return derive("game", *seeds)[:24]


def new_move_id() -> str:
    return secrets.token_hex(6)
