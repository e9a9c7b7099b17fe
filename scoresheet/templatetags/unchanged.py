"""Tags that neither draw nor send again what a tap leaves as it is."""

import re
from collections.abc import Container, Hashable, Iterable
from functools import lru_cache
from hashlib import blake2s
from zlib import crc32

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from rules import game_file

from ..display import cell_markup
from ..display.grid import Row

register = template.Library()

_LOG_TAG = re.compile(r"log([0-9]{1,7})_[0-9a-f]{8}")


@register.simple_tag
def rows(rows: Iterable[Row], known: Container[str]) -> SafeString:
    """A tap changes one cell and a few sums, so the rest is neither rendered nor sent again."""
    parts = (
        f'<tr data-tag="{tag}"{"></tr>" if tag in known else rest}' for tag, rest in map(_row, rows)
    )
    return mark_safe("".join(parts))


@lru_cache(maxsize=4096)
def _row(row: Row) -> tuple[str, str]:
    """A tag that stands for its content, and its HTML after `<tr`."""
    cells = "".join([cell_markup.draw(cell, row.span) for cell in row.cells])
    rest = f"{_row_start(row.with_cells(())).removeprefix('<tr')}{cells}</tr>"
    return blake2s(rest.encode(), digest_size=5).hexdigest(), rest


@lru_cache(maxsize=1024)
def _row_start(row: Row) -> SafeString:
    return mark_safe(render_to_string("sheet/row_start.html", {"row": row}).strip())


@register.simple_tag
def part(file: str, **values: Hashable) -> SafeString:
    """Like {% include … only %}, for a part that most taps leave as it is."""
    return _part(file, get_language(), tuple(values.items()))


@lru_cache(maxsize=4096)
def _part(file: str, language: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return render_to_string(file, dict(values))


@register.simple_tag
def document(text: str, known: Iterable[str]) -> SafeString:
    """The game file, for the browser's copy; or only its new moves, if the page has its start."""
    start = text.encode().removesuffix(game_file.LOG_END.encode())
    opening = f'<script id="document" type="application/json" data-tag="{_log_tag(start)}"'
    if match := _LOG_TAG.search(" ".join(known)):
        size = int(match[1])
        if _log_tag(start[:size]) == match[0]:
            opening += f' data-continues="{match[0]}"'
            text = start[size:].decode(errors="replace") + game_file.LOG_END
    return mark_safe(opening + ">" + text.replace("<", "\\u003c") + "</script>")


def _log_tag(start: bytes) -> str:
    return f"log{len(start)}_{crc32(start):08x}"
