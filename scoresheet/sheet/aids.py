"""The one way in which the coach reaches the sheet. `settings.COACH` names its module."""

from importlib import import_module
from typing import Any, Protocol, cast

from django.conf import settings

from rules.document import Document
from rules.sheet import Sheet

from .tapped import Tapped


class Bar(Protocol):
    """What stands under the sheet. Its template gets it as `aids`."""

    @property
    def template(self) -> str: ...


class Aids(Protocol):
    def bar(self, document: Document) -> Bar | None:
        """None unless the table has asked for an aid."""

    def advice(self, sheet: Sheet, tapped: Tapped) -> dict[str, Any]:
        """What "Enter dice" adds to its context, with the `advice_template` that shows it."""


def are_asked_for(sheet: Sheet) -> bool:
    return sheet.setup.coach or sheet.setup.screen_dice or sheet.setup.has_computer


def plugged_in() -> Aids:
    return cast(Aids, import_module(settings.COACH))
