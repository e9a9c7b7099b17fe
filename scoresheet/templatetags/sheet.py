"""Tags for the parts of a sheet that are drawn many times."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable
from functools import cache, lru_cache
from hashlib import blake2s

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.dice import Roll

from .. import tokens
from ..display import cell_markup
from ..display.grid import Row

register = template.Library()

# Where the pips are, on a grid of nine places counted in reading order.
_PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


@register.simple_tag
@cache
def die(face: int, look: str = "") -> SafeString:
    """Drawn whole each time, as WeasyPrint cannot follow a <use> into another SVG."""
    pips = "".join(f"M{7 + place % 3 * 5} {7 + place // 3 * 5}h.01" for place in _PIPS[face])
    return mark_safe(render_to_string("sheet/die.svg", {"pips": pips, "look": look}).strip())


@register.simple_tag
def dice(roll: Roll, counted: Roll | None = None, *, quiet: bool = False) -> SafeString:
    """A roll as one picture. Dice that do not count are faint; a quiet one is not read out."""
    left, drawn = Counter(roll if counted is None else counted), []
    for face in roll:
        left[face] -= 1
        drawn.append(die(face, "" if left[face] >= 0 else "spare"))
    if quiet:
        return format_html('<span class="dice">{}</span>', _join(drawn))
    label = _("dice %(faces)s") % {"faces": " ".join(map(str, roll))}
    return format_html(
        '<span class="dice" role="img" aria-label="{}">{}</span>', label, _join(drawn)
    )


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#{}-icon"/></svg>', name)


@register.simple_tag
def move_id() -> SafeString:
    """Makes a plain form safe to send twice."""
    return format_html('<input type="hidden" name="id" value="{}">', tokens.new_move_id())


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


@register.filter
def in_script(json_text: str) -> SafeString:
    """JSON that is already text, made safe inside a script element."""
    return mark_safe(json_text.replace("<", "\\u003c"))


def _join(parts: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(parts))
