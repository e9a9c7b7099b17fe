"""Putting the boxes in another order."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from django.core.exceptions import BadRequest
from django.utils.translation import gettext_lazy

from rules.box.declaration import Declaration, Name
from rules.box.names import name_of

from .part import Part, Values


class Place(NamedTuple):
    key: str
    name: Name


class OrderPart(Part):
    key = "order"
    title = gettext_lazy("Change the order")
    template = "own_sheets/editor/order.html"
    has_best_game = False

    def __init__(self, declaration: Declaration, query: Mapping[str, str]) -> None:
        super().__init__(declaration, query)
        self.boxes = {box.key: box for box in declaration.boxes}
        self.order = str(self.data.get("order", "")).split()
        if sorted(self.order) != sorted(self.boxes):
            raise BadRequest
        self.move = query.get("rearrange", "")
        self.has_focus = bool(self.move)
        for section in self.sections:
            for above, below in pairwise(place.key for place in section):
                if self.move in (f"down {above}", f"up {below}"):
                    self._swap(above, below)

    def _swap(self, one: str, other: str) -> None:
        self.order = [{one: other, other: one}.get(key, key) for key in self.order]

    @property
    def sections(self) -> list[list[Place]]:
        """The upper boxes and the lower ones, which a sheet keeps apart."""
        upper: list[Place] = []
        lower: list[Place] = []
        for box in map(self.boxes.__getitem__, self.order):
            section = upper if box.face else lower
            section.append(Place(box.key, name_of(box, self.declaration.dice)))
        return [upper, lower]

    def shown(self) -> Values:
        return {"order": " ".join(box.key for box in self.declaration.boxes)}

    @property
    def hidden_values(self) -> Values:
        return super().hidden_values | {"order": " ".join(self.order)}

    def changed(self) -> Declaration:
        return replace(self.declaration, boxes=tuple(self.boxes[key] for key in self.order))
