"""What a device has to be told when it next shows a sheet."""

import contextlib

from django.db import DatabaseError
from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext_lazy as _

from ..models import Device

_WORDS = {
    "separate": _(
        "Another device is in the middle of a game, so this one is at a separate table. "
        "More leads back."
    ),
    "group": _(
        "The group now has a table of its own. For your other games, go to Table 1 in More."
    ),
    "guests_gone": _("Your invitation has ended, and its guests have left the table."),
    "invitation_over": _(
        "The invitation to that table has ended. What you score now stays in your own games."
    ),
    "own_copy": _(
        "The table of that game is no longer open to you. Your scores are in your own copy of it, "
        "under Past games."
    ),
    "no_room": _(
        "Your score book is full, so it got no copy of a game in which you were a guest. "
        "Export and delete some under Past games."
    ),
    "companions": _(
        "The server had lost your score book, and has a new one from this device’s copies. "
        "Add your other devices again, under More."
    ),
}


def tell(devices: QuerySet[Device], key: str) -> None:
    assert key in _WORDS
    untold = devices.exclude(news__contains=key)
    untold.update(news=Concat("news", Value(f" {key}"), output_field=TextField()))


def deliver(device: str, news: str) -> list[str]:
    """The sentences for a device's `news`, which are then forgotten."""
    if news:
        with contextlib.suppress(DatabaseError):  # on a full disk it is told again
            Device.objects.filter(id=device, news=news).update(news="")
    return [str(_WORDS[key]) for key in news.split()]
