"""The secrets that add a device to a book, and the one that gives a copy of a game."""

import hashlib
import re
import secrets
from datetime import datetime, timedelta
from textwrap import wrap
from typing import NamedTuple

from django.core import signing
from django.db.models import Q
from django.utils import timezone

from ..models import Book, Code
from . import tokens

LASTS = timedelta(minutes=10)
_KNOWN_AS_SPENT = timedelta(days=1)
_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # none that looks like another
_LOOKALIKES = str.maketrans("OIL", "011")
_TYPED_LENGTH = 8
_RECOVERY_LENGTH = 26  # which holds 128 bits
_COPY = "copy-"


class NewCode(NamedTuple):
    link_token: str
    typed: str
    ends: datetime


class Way(NamedTuple):
    """Into a book: by a code for one device, or else by the recovery code."""

    book: str
    code: Code | None = None


class Spent(Exception):
    """The code has been used, or its time is over."""


def for_a_device(book: str) -> NewCode:
    Code.objects.filter(ends__lt=timezone.now() - _KNOWN_AS_SPENT).delete()
    new = NewCode(
        link_token=f"add-{tokens.new_token()}",
        typed=_spelled(secrets.randbits(5 * _TYPED_LENGTH), _TYPED_LENGTH),
        ends=timezone.now() + LASTS,
    )
    Code.objects.create(
        link=_hash(new.link_token), typed=_hash(new.typed), book_id=book, ends=new.ends
    )
    return new


def for_recovery(book: str, seed: str) -> str:
    """Replace the recovery code. The same secret seed gives the same, so a reload spoils none."""
    code = _spelled(int(tokens.derive("recovery", seed), 16), _RECOVERY_LENGTH)
    Book.objects.filter(id=book).update(recovery=_hash(code))
    return code


def find(text: str) -> Way | None:
    """Also a code that is spent, so that whoever has used it can be told."""
    digest = _hash(text)
    if code := Code.objects.filter(Q(link=digest) | Q(typed=digest)).order_by("-ends").first():
        return Way(code.book_id, code)
    book = Book.objects.filter(recovery=digest).first()
    return Way(book.id) if book else None


def is_spent(way: Way) -> bool:
    return way.code is not None and (way.code.used or way.code.ends <= timezone.now())


def use(way: Way) -> None:
    if way.code:
        unspent = Code.objects.filter(link=way.code.link, used=False, ends__gt=timezone.now())
        if not unspent.update(used=True):
            raise Spent


def for_a_copy(game_id: str) -> str:
    return _COPY + signing.Signer(salt=_COPY).sign(game_id)


def game_to_copy(token: str) -> str | None:
    try:
        return signing.Signer(salt=_COPY).unsign(token.removeprefix(_COPY))
    except signing.BadSignature:
        return None


def _spelled(number: int, length: int) -> str:
    letters = "".join(_LETTERS[number >> 5 * place & 31] for place in range(length))
    return "-".join(wrap(letters, 4))


def _hash(text: str) -> str:
    """Of the code however it was typed: case, spaces and dashes do not matter."""
    plain = re.sub(r"[\W_]", "", text).upper().translate(_LOOKALIKES)
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()
