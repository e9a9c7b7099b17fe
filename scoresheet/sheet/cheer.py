"""The cheer for five alike, ready to show. `cheer.js` shows each one once."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from rules import cheers
from rules.dice import FIVE_ALIKE
from rules.document import Document


class Shown(NamedTuple):
    key: str
    words: str
    name: str
    faces: tuple[int | None, ...]


def of(game: Document) -> Shown | None:
    cheer = cheers.due(game, timezone.now())
    if cheer is None:
        return None
    dice, face = cheer.alike
    words = _("Five alike!") if dice == FIVE_ALIKE else _("Six alike!")
    return Shown(cheer.key, words, game.sheet.names()[cheer.player], (face,) * dice)
