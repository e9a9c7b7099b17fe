"""Which coach knows which class of sheet. A result has none."""

from typing import Any

from rules.box.sheet import BoxSheet
from rules.farkle.sheet import FarkleSheet
from rules.sheet import Sheet

from .box.coaching import BoxCoach
from .farkle.coaching import FarkleCoach
from .interface import Coach

COACHES: dict[type[Sheet], Coach[Any]] = {BoxSheet: BoxCoach(), FarkleSheet: FarkleCoach()}


def of(sheet: Sheet) -> Coach[Sheet]:
    return COACHES[type(sheet)]
