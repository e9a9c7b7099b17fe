"""Tags for the parts of a sheet that are drawn many times."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from urllib.parse import parse_qsl

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.dice import Roll

from ..book import tokens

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
_OUTLINE = "h12q5 0 5 5v12q0 5-5 5h-12q-5 0-5-5v-12q0-5 5-5z"
_QUESTION_MARK = "c0-5 8-5 8 0 0 3-4 2-4 5m0 4v.5"
_PITCH, _GAP = 26, 8  # from die to die, and more between two groups; a die is 24 high


@register.simple_tag
def include_cached(template_name: str, **values: Hashable) -> SafeString:
    """Like {% include … only %}, for the parts of a sheet: a score changes only a few of them."""
    return _rendered(template_name, get_language(), **values)


@lru_cache(maxsize=8192)
def _rendered(template_name: str, language: str, /, **values: Hashable) -> SafeString:
    html = render_to_string(template_name, values).strip()
    return mark_safe(re.sub(r"\n[ \n]*", " ", html))  # indentation would be a third of each reply


@register.filter
def script_json(text: str) -> SafeString:
    """JSON text, made safe inside a <script>. Django's `json_script` would encode it again."""
    return mark_safe(text.replace("<", "\\u003c"))


@register.simple_tag
@cache
def die(face: int, look: str = "") -> SafeString:
    """Drawn whole each time, as WeasyPrint cannot follow a <use> into another SVG."""
    pips = _pips(face)
    return mark_safe(render_to_string("frame/die.svg", {"pips": pips, "look": look}).strip())


@register.simple_tag
def dice(roll: Roll, counted: Roll | None = None, *, quiet: bool = False) -> SafeString:
    """A roll as one picture. Dice that do not count are faint; a quiet one is not read out."""
    left = Counter(roll if counted is None else counted)
    drawn = []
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
@lru_cache(maxsize=256)
def pattern(groups: tuple[Roll, ...]) -> SafeString:
    """What a box needs, as one drawing, because each adds to the time that a PDF takes."""
    left = 0
    outlines = pips = marks = ""
    for group in groups:
        for face in group:
            outlines += f"M{left + 6} 1{_OUTLINE}"
            pips += _pips(face, left) if face else ""
            marks += "" if face else f"M{left + 8} 9{_QUESTION_MARK}"
            left += _PITCH
        left += _GAP
    width = left - _GAP
    values = {"width": width, "ems": f"{width / 24:.2f}", "outlines": outlines}
    drawing = render_to_string("frame/pattern.svg", values | {"pips": pips, "marks": marks})
    return mark_safe(re.sub(r"\n *", "", drawing))


def _pips(face: int, left: int = 0) -> str:
    return "".join(f"M{left + 7 + at % 3 * 5} {7 + at // 3 * 5}h.01" for at in _PIPS[face])


@register.simple_tag
def fitted(name: str, shorts: tuple[tuple[int, str], ...]) -> SafeString:
    """A name, with the short forms that names.css shows in its place. Only it is read out."""
    if not shorts:
        return format_html("<bdi>{}</bdi>", name)
    forms = format_html_join("", ' data-{}="{}"', shorts)
    return format_html(
        '<span class="fitted"><span aria-hidden="true"{}></span><bdi>{}</bdi></span>', forms, name
    )


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#{}-icon"/></svg>', name)


@register.simple_tag(takes_context=True)
def move_id(context: template.Context) -> SafeString:
    """Makes a plain form safe to send twice."""
    pen = holder.pen if (holder := context.get("holder")) else ""
    return format_html('<input type="hidden" name="id" value="{}">', pen + tokens.new_move_id())


@register.simple_tag
def cell_fields(address: str) -> SafeString:
    """Tells a move which cell it is for."""
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', parse_qsl(address))


def _join(parts: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(parts))
