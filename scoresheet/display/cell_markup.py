"""A cell as HTML. Not a template, which is too slow for the dozen cells that a score changes."""

from functools import lru_cache
from html import escape

from .grid import Cell

_CROSS = (
    '<svg class="cross" viewBox="0 0 40 20" aria-hidden="true"><path d="M4 2l32 16M4 18 36 2" '
    'stroke="currentColor" stroke-width="1.7" stroke-linecap="round"/></svg>'
)


@lru_cache(maxsize=16384)
def draw(cell: Cell, span: int) -> str:
    content = _CROSS if cell.look == "scratched" else ""
    if cell.text:
        # Only where a style needs it: each element adds to the time that a PDF takes.
        is_styled = cell.address or cell.look not in ("", "line")
        content += f"<span>{escape(cell.text)}</span>" if is_styled else escape(cell.text)
    if cell.note:
        content += f" <small>{escape(cell.note)}</small>"
    if cell.address:
        content = _button(cell, content)
    given = {"class": cell.look, "data-place": cell.place, "colspan": str(span) if span > 1 else ""}
    return f"<td{_attributes(given)}>{content}</td>"


def _button(cell: Cell, content: str) -> str:
    always = {
        "id": cell.id,
        "form": "pick",
        "name": "cell",
        "value": cell.address,
        "aria-label": cell.label,
        "data-title": cell.title,
        "data-picker": cell.picker,
    }
    was = f' data-was="{escape(cell.was)}"'  # also when empty: a move expects that too
    locked = f' data-after="{escape(cell.after)}" hidden' if cell.after else ""
    extras = {"data-offers": cell.offers, "data-warning": cell.warning}
    return f"<button{_attributes(always)}{was}{locked}{_attributes(extras)}>{content}</button>"


def _attributes(values: dict[str, str]) -> str:
    return "".join([f' {name}="{escape(value)}"' for name, value in values.items() if value])
