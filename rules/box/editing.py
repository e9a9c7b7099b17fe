"""Changes to a declaration, and what they mean for the parts that depend on them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from ..errors import Refusal
from ..players import person
from ..text import Text, _
from . import checks, examples
from .declaration import UPPER, Declaration, DeclaredBox, Name
from .names import name_of

EXTRAS_LABEL = _("Extras and the Joker")


def in_shown_order(declaration: Declaration) -> list[DeclaredBox]:
    """The upper boxes come first on a sheet, wherever they are declared."""
    return sorted(declaration.boxes, key=lambda box: not box.face)


def new_key(declaration: Declaration, name: str, face: int = 0) -> str:
    """A key that no box has yet, and that tells a reader of the file which box it is."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall("[a-z0-9]+", letters))[:30] or "box"
    if face:
        stem = UPPER[face - 1].key
    taken = {*checks.RESERVED_KEYS, *(box.key for box in declaration.boxes)}
    keys = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def namesake(declaration: Declaration, box: DeclaredBox) -> DeclaredBox | None:
    """Another box that the reader knows by the same name, whatever its case or spacing."""

    def known_as(box: DeclaredBox) -> str:
        return person(str(name_of(box, declaration.dice)))

    others = without_box(declaration, box.key).boxes
    return next((other for other in others if known_as(other) == known_as(box)), None)


def with_box(declaration: Declaration, box: DeclaredBox, place: int | None = None) -> Declaration:
    """With this box at `place` among the others. Otherwise it stays put, or ends its section."""
    keys = [other.key for other in declaration.boxes]
    others = list(without_box(declaration, box.key).boxes)
    if place is None and box.key in keys:
        place = keys.index(box.key)
    elif place is None and box.face:
        place = max((number for number, other in enumerate(others, 1) if other.face), default=0)
    others.insert(len(others) if place is None else place, box)
    return replace(declaration, boxes=tuple(others))


def without_box(declaration: Declaration, key: str) -> Declaration:
    return replace(declaration, boxes=tuple(box for box in declaration.boxes if box.key != key))


def uses_alike_box(declaration: Declaration) -> bool:
    return bool(declaration.extra_points) or declaration.joker != Declaration.joker


def box_for_five_alike(declaration: Declaration) -> str:
    """The key of the box that extras and the Joker can rest on. Empty if there is none."""
    keys = [box.key for box in declaration.boxes]
    if declaration.alike_box:
        keys = [declaration.alike_box]
    return next((key for key in keys if _is_playable(replace(declaration, alike_box=key))), "")


def without_impossible_boxes(declaration: Declaration) -> tuple[Declaration, list[Name]]:
    """Leave out the boxes that no roll of the sheet's dice can meet, and name them."""
    impossible = [box for box in declaration.boxes if not examples.of_box(box, declaration.dice)]
    possible = tuple(box for box in declaration.boxes if box not in impossible)
    return replace(declaration, boxes=possible), [name_of(box) for box in impossible]


def without_loose_ends(declaration: Declaration) -> tuple[Declaration, list[Name]]:
    """Leave out the rules that have lost what they depend on, and name them.

    Raises a `Refusal` if the boxes themselves cannot be played.
    """
    keys = {"", *(box.key for box in declaration.boxes)}
    waiting = [box for box in declaration.boxes if box.after not in keys]
    lost: list[Name] = [_("The wait before “%(box)s”", box=name_of(b)) for b in waiting]
    boxes = tuple(replace(box, after="") if box in waiting else box for box in declaration.boxes)
    kept = Declaration(
        declaration.name, declaration.dice, declaration.rolls, boxes, columns=declaration.columns
    )
    checks.check(kept)
    for label, rule in _dependent_rules(declaration):
        tried = replace(kept, **{field: getattr(declaration, field) for field in rule})
        if _is_playable(tried):
            kept = tried
        elif label:
            lost.append(label)
    return kept, lost


def _dependent_rules(declaration: Declaration) -> Iterator[tuple[Text | None, tuple[str, ...]]]:
    """Each with its fields. One that has no effect has no label, as nobody would miss it."""
    yield checks.BONUS_LABEL, ("bonus",)
    yield checks.SPREAD_LABEL, ("spread",)
    extras_label = EXTRAS_LABEL if uses_alike_box(declaration) else None
    yield extras_label, ("alike_box", "extra_points", "joker")
    yield _("Saved rolls"), ("saves_rolls",)


def _is_playable(declaration: Declaration) -> bool:
    try:
        checks.check(declaration)
    except Refusal:
        return False
    return True


def without_keys(refusal: Refusal, declaration: Declaration) -> Text:
    """A refusal of this sheet for people who know its boxes only by name."""
    words = dict(refusal.text.values)
    for box in declaration.boxes:
        if words.get("part") == checks.box_label(box):
            return _("%(part)s: %(fault)s", part=name_of(box), fault=words["fault"])
    return refusal.text
