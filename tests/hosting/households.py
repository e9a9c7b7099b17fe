"""Devices that act on the book directly, with no pages between."""

import io
from dataclasses import replace

from django.core.management import call_command
from django.utils import timezone

from rules import game_file
from scoresheet.book import (
    access,
    codes,
    deleting,
    devices,
    finding,
    handing_in,
    invitations,
    joining,
    playing,
    storage,
    tokens,
)
from scoresheet.models import Role, StoredGame
from tests import games


def command(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


class Phone:
    def __init__(self, secret=None):
        self.id = tokens.device_id(secret or tokens.new_token())

    @property
    def device(self):
        return devices.settled(self.id)

    @property
    def book(self):
        return self.device.book_id

    @property
    def games(self):
        return set(storage.games_of(self.book).values_list("id", flat=True))

    @property
    def current(self):
        opened = finding.current(self.device)
        return opened and opened.id

    def start(self, *players):
        """A game with one score, as a browser's copy has it."""
        id = tokens.game_id(tokens.new_token())
        data = games.data(games.box("ones", 1) | {"id": "m"}, players=[*players] or ["Ada", "Bo"])
        document = replace(game_file.from_data(data), started=timezone.now())
        return playing.start(self.device, id, document, finding.current(self.device))

    def opens(self, game):
        return access.open_game(self.id, game.id) is not None

    def hand_in(self, game, is_current=False):
        return handing_in.take(
            self.device, game.document, game.id, game.table, is_current=is_current
        )

    def delete(self, game):
        deleting.delete(StoredGame.objects.get(id=game.id))

    def invite(self, *guests):
        invitation = invitations.show(self.device.table_id, Role.SCORE, forever=False)
        for guest in guests:
            invitations.accept(guest.device, invitation)
        return invitation

    def revoke(self):
        table = self.device.table_id
        invitations.end(table, invitations.lasting_at(table))

    def add(self, other):
        joining.join(other.device, codes.find(codes.for_a_device(self.book).typed), bring=True)
        return other
