"""What tables must do, stated apart from the app. Browsers are names, and games are ids."""

from dataclasses import dataclass, field

NONE, WATCH, SCORE, OWN = range(4)
QUIET_AFTER = 12  # hours


@dataclass(eq=False)
class Table:
    owner: str
    games: list[str]  # in order, without the deleted ones
    current: str | None
    idle: int = 0  # hours
    guests: dict[str, "Link"] = field(default_factory=dict)
    lone_guest: str = ""  # who came to it while it was quiet, and is still alone

    @property
    def is_quiet(self):
        return self.idle >= QUIET_AFTER

    def is_quiet_to(self, who):
        return self.is_quiet or who == self.lone_guest

    def wake(self, lone_guest=""):
        self.idle, self.lone_guest = 0, lone_guest

    def role_of(self, who):
        if who == self.owner:
            return OWN
        return self.guests[who].role if who in self.guests else NONE


@dataclass(eq=False)
class Link:
    table: Table
    role: int
    address: str
    revoked: bool = False


class Model:
    def __init__(self):
        self.tables = {}  # of each game
        self.links = []
        self.at = {}  # the table that each browser sits at
        self.given = {}  # by browser and game: the best link that has let a guest see it
        self.hidden = set()  # (browser, game): what a guest took off their own list

    def role_in(self, who, game):
        """The most that a browser may do in a game."""
        table = self.tables[game]
        if game not in table.games or (who, game) in self.hidden:
            return NONE
        if who == table.owner:
            return OWN
        return self.given[who, game].role if (who, game) in self.given else NONE

    def shown_to(self, who, table):
        """The game on a browser's live page of a table. None if there is none for it to see."""
        is_there = table and table.role_of(who) and (who, table.current) not in self.hidden
        return table.current if is_there else None

    def open_table(self, who, game):
        self.at[who] = self.tables[game] = Table(who, [game], game)

    def start(self, who, table, game):
        """The next game, started from one of this table's."""
        if table.is_quiet_to(who) or table.role_of(who) < SCORE:
            self.open_table(who, game)
            return
        if game not in table.games:
            self.tables[game] = table
            table.games.append(game)
            table.wake()
        self.at[who] = table
        self._turn_to(table, game)

    def go_to(self, who, game):
        """Nobody but its owner takes a quiet table to another game."""
        table = self.tables[game]
        may_turn = who == table.owner or not table.is_quiet_to(who) or game == table.current
        if table.role_of(who) >= SCORE and may_turn:
            self.at[who] = table
            self._turn_to(table, game)

    def sit(self, who, table):
        self.at[who] = table
        self._turn_to(table, table.current)

    def show_link(self, table, role, address):
        table.wake()
        if address not in [link.address for link in self.links]:
            self.links.append(Link(table, role, address))

    def join(self, who, link):
        table = self.at[who] = link.table
        table.wake(lone_guest=who if table.is_quiet_to(who) else "")
        if link.role > table.role_of(who):
            table.guests[who] = link
        self.hidden.discard((who, table.current))
        self._give(who, table.current, link)
        self._turn_to(table, table.current)

    def leave(self, who, table):
        del table.guests[who]
        if self.at.get(who) is table:
            del self.at[who]

    def revoke(self, table, role):
        for link in self.links:
            link.revoked |= link.table is table and link.role == role
        self.given = {whose: link for whose, link in self.given.items() if not link.revoked}
        for who, link in list(table.guests.items()):
            if link.revoked:
                self.leave(who, table)

    def delete(self, who, game):
        table = self.tables[game]
        if who != table.owner:
            self.hidden.add((who, game))
            return
        place = table.games.index(game)
        table.games.remove(game)
        if game == table.current:
            self._turn_to(table, (table.games[:place] or table.games or [None])[-1])

    def wait(self, hours):
        for table in set(self.tables.values()):
            table.idle += hours

    def _give(self, who, game, link):
        if link.role > self.given.setdefault((who, game), link).role:
            self.given[who, game] = link

    def _turn_to(self, table, game):
        """A scoring guest who has gone to another table does not play this game."""
        table.current = game
        for who, link in table.guests.items():
            if game and (link.role == WATCH or self.at.get(who) is table):
                self._give(who, game, link)
