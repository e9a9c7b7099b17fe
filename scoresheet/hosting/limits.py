"""What one visitor may ask of a public server. docs/hosting.md gives the figures.

Rates are counted in each process's memory, so that no address is ever stored.
"""

import ipaddress
import math
import threading
import time
from collections import OrderedDict

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

HOUR = 3600
WRONG_CODES_PER_HOUR = 10
# One import. An export that is larger comes in parts.
IMPORT_BYTES = 20 * 1024 * 1024
IMPORT_UNPACKED = 5 * IMPORT_BYTES
IMPORT_FILES = 10_050  # games, and a book's own sheets
IMPORT_EDITIONS = 200  # the values of each own sheet are worked out from every roll
_REMEMBERED = 50_000
_IMPORT_UNIT = 20_000  # characters; a larger game counts as several


class Exceeded(Exception):
    """A limit was reached. `seconds` is how long to wait, or 0 if waiting will not help."""

    def __init__(self, text: str, seconds: int = 0) -> None:
        super().__init__(text)
        self.seconds = seconds


class Rate:
    """An hour's allowance, which may be used at once and comes back evenly."""

    def __init__(self, allowance: int | str) -> None:
        """The allowance is a number, or the name of the setting that has it."""
        self._allowance = allowance
        self._lock = threading.Lock()
        self._whole_again: OrderedDict[str, float] = OrderedDict()

    def wait(self, who: str, amount: int = 1, *, count: bool = True) -> int:
        """The seconds until there is room. If that is 0, the amount has been counted."""
        now = time.monotonic()
        with self._lock:
            used = max(0.0, self._whole_again.get(who, now) - now)
            used += min(HOUR, amount * HOUR / self._per_hour())
            if used > HOUR + 0.001:
                return int(used - HOUR) + 1
            if count:
                self._whole_again[who] = now + used
                self._whole_again.move_to_end(who)
            if len(self._whole_again) > _REMEMBERED:
                self._whole_again.popitem(last=False)
        return 0

    def _per_hour(self) -> int:
        if isinstance(self._allowance, int):
            return self._allowance
        return int(getattr(settings, self._allowance))


_games = Rate("GAMES_PER_HOUR")
_imports = Rate("IMPORTS_PER_HOUR")
_pdfs = Rate("PDFS_PER_HOUR")
_codes = Rate("GAMES_PER_HOUR")
_wrong_codes = Rate(WRONG_CODES_PER_HOUR)


def new_game(request: HttpRequest) -> None:
    _count(_games, request, 1, _("Too many games have been started from your network."))


def games_brought_in(request: HttpRequest, sizes: list[int]) -> None:
    amount = sum(1 + size // _IMPORT_UNIT for size in sizes)
    _count(_imports, request, amount, _("Too many games have been imported from your network."))


def pdf(request: HttpRequest) -> None:
    _count(_pdfs, request, 1, _("Too many PDFs have been made from your network."))


def new_code(request: HttpRequest) -> None:
    _count(_codes, request, 1, _("Too many codes have been asked for from your network."))


def wrong_code(request: HttpRequest) -> None:
    _wrong_codes.wait(_network(request))


def check_codes(request: HttpRequest) -> None:
    """Refuse any code, also a right one, while this network has no wrong tries left."""
    if not settings.ON_DEVICE and (seconds := _wrong_codes.wait(_network(request), count=False)):
        text = _("Too many wrong codes have been tried from your network.")
        raise Exceeded(f"{text} {try_again(seconds)}", seconds)


def games_kept(count: int) -> None:
    if count > settings.GAMES_PER_BROWSER:
        text = _("A score book can hold %(most)s games. Export and delete some under Past games.")
        raise Exceeded(text % {"most": settings.GAMES_PER_BROWSER})


def try_again(seconds: int) -> str:
    return _("Try again in %(minutes)s min.") % {"minutes": math.ceil(seconds / 60)}


def _count(rate: Rate, request: HttpRequest, amount: int, text: str) -> None:
    if not settings.ON_DEVICE and (seconds := rate.wait(_network(request), amount)):
        raise Exceeded(f"{text} {try_again(seconds)}", seconds)


def _network(request: HttpRequest) -> str:
    """Whose allowance a request uses: its IPv4 address, or its block of IPv6 addresses."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or int(address) >> 64)
    return str(address)


def import_too_large() -> str:
    return _("An import can be up to 20 MB, and this one is larger.")
