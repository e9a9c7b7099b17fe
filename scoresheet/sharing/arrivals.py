"""Who has arrived at a table, for its host."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..book import holders, tables
from ..book.storage import OpenGame
from ..models import Guest, Role
from ..sheet import turns


class Arrivals(NamedTuple):
    players: list[tuple[str, bool]]  # each name, and whether a device stands for it
    others: list[str]  # about the devices that stand for no player


def at(opened: OpenGame) -> Arrivals:
    table, sheet = opened.table, opened.sheet
    visits = Guest.objects.filter(invitation__table=table, invitation__ended=False, has_left=False)
    scorers = set(visits.filter(invitation__role=Role.SCORE).values_list("device", flat=True))
    here: set[int] = set()
    watching = for_everyone = unknown = 0
    devices = list(tables.sitting_at(table))
    for device in devices:
        if device.book_id != opened.book and device.id not in scorers:
            watching += 1
        elif players := holders.held(device.holds, table, sheet):
            here.update(players)
        elif device.id != opened.device and holders.is_for_everyone(device.holds, table):
            for_everyone += 1
        elif device.id != opened.device:
            unknown += 1
    if all(device.id == opened.device for device in devices):
        return Arrivals([], [_("Nobody else has joined yet.")])
    counted = [
        (
            ngettext(
                "%(n)s device has joined, and has not said whose it is.",
                "%(n)s devices have joined, and have not said whose they are.",
                unknown,
            ),
            unknown,
        ),
        (
            ngettext(
                "%(n)s other device scores for everyone.",
                "%(n)s other devices score for everyone.",
                for_everyone,
            ),
            for_everyone,
        ),
        (ngettext("%(n)s screen is watching.", "%(n)s screens are watching.", watching), watching),
    ]
    called = turns.called(sheet)
    names = [(called[id], id in here) for id in holders.names(sheet)] if here else []
    return Arrivals(names, [text % {"n": count} for text, count in counted if count])
