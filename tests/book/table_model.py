"""Who may see what, and what must be kept, stated apart from the app. Times are in minutes."""

from dataclasses import dataclass, field
from math import inf

NONE, WATCH, SCORE, OWN = range(4)
TONIGHT, LONGEST_PAUSE, TO_SEE_THE_RESULT = 12 * 60, 60, 10


@dataclass(eq=False, repr=False)
class Book:
    id: str
    games: dict[str, "Game"] = field(default_factory=dict)  # by origin
    # By origin, the moves that its devices have had a right to keep. It may hold no others.
    may_hold: dict[str, set[str]] = field(default_factory=dict)

    def game(self, origin):
        return self.games.setdefault(origin, Game(self, origin))

    def take(self, origin, moves):
        """A game that the book has deleted stays deleted."""
        self.game(origin).moves |= moves
        self.may_hold.setdefault(origin, set()).update(moves)


@dataclass(eq=False)
class Game:
    book: Book = field(repr=False)
    origin: str
    moves: set[str] = field(default_factory=set)  # that were confirmed, and so must be there
    deleted: bool = False
    table: "Table | None" = field(default=None, repr=False)
    # The invitations that lasted while it was current.
    shown_to: set["Invitation"] = field(default_factory=set, repr=False)


@dataclass(eq=False)
class Table:
    book: Book = field(repr=False)
    id: str
    current: Game | None = None
    closed: bool = False


@dataclass(eq=False)
class Invitation:
    table: Table
    role: int
    link: str
    ends: float  # as stated
    until: float
    ended: bool = False


@dataclass(eq=False)
class Device:
    book: Book = field(repr=False)
    secret: str = ""  # empty until its first change
    removed: bool = False
    table: Table | None = None  # where it sits. None is any of its own book's
    visits: set[Invitation] = field(default_factory=set, repr=False)


class Model:
    def __init__(self):
        self.now = 0
        self.books, self.tables = {}, {}  # by id
        self.devices, self.invitations = [], []

    # Who may see what.

    def role_in(self, device, game):
        if device.removed or game.deleted:
            return NONE
        if game.book is device.book:
            return OWN
        return max((each.role for each in device.visits & game.shown_to), default=NONE)

    def role_at(self, device, table):
        if device.removed or table.closed:
            return NONE
        if table.book is device.book:
            return OWN
        return max((each.role for each in device.visits if each.table is table), default=NONE)

    def may_start_at(self, device, table):
        """A guest whose time is over may only finish the game."""
        in_time = (i.role for i in device.visits if i.table is table and i.ends > self.now)
        return self.role_at(device, table) == OWN or SCORE in in_time

    def lasting_at(self, table):
        return {each for each in self.invitations if each.table is table and not each.ended}

    def devices_of(self, book):
        return [each for each in self.devices if each.book is book and not each.removed]

    # Devices.

    def new_device(self, book_id):
        assert book_id not in self.books, "a new browser was given an old book"
        self.books[book_id] = Book(book_id)
        self.devices.append(Device(self.books[book_id]))
        return self.devices[-1]

    def join_book(self, device, book, bring):
        self._get_up(device)
        left, device.book, device.table = device.book, book, None
        device.visits = {each for each in device.visits if each.table.book is not book}
        if bring:
            for origin, moves in left.may_hold.items():
                book.may_hold.setdefault(origin, set()).update(moves)
            for game in left.games.values():
                if game.moves and not game.deleted:
                    book.take(game.origin, game.moves)
            if not self.devices_of(left):
                self._erase(left)

    def remove(self, device):
        for table in {each.table for each in device.visits}:
            self.leave(device, table)
        device.removed = True

    def delete_my_data(self, device):
        self.remove(device)
        if not self.devices_of(device.book):
            self._erase(device.book)

    def _erase(self, book):
        for table in self.tables.values():
            if table.book is book:
                self.close(table)
        for origin in book.may_hold:
            book.game(origin).deleted = True

    # Tables.

    def sit(self, device, table):
        if table is not device.table:
            self._get_up(device)
        device.table = table

    def turn(self, table, game):
        """The game becomes the table's current one."""
        self._send_copies(table.current)
        for invitation in self.lasting_at(table):
            invitation.until = invitation.ends
        self._end_those_over()
        table.current = game
        if game:
            if game.table is not table:
                game.table, game.shown_to = table, set()
            game.shown_to |= self.lasting_at(table)

    def close(self, table):
        self.end(self.lasting_at(table))
        table.closed, table.current = True, None
        for device in self.devices:
            self._send_away(device)

    def score(self, game, moves, is_finished):
        game.book.take(game.origin, moves)
        is_current = game.table and game.table.current is game
        for each in self.lasting_at(game.table) if is_current else ():
            last_look = min(each.until, self.now + TO_SEE_THE_RESULT)
            each.until = max(each.ends, last_look if is_finished else self.now + LONGEST_PAUSE)
        if is_finished or not is_current:
            self._send_copies(game)

    # Guests.

    def invite(self, table, role, link, is_lasting):
        ends = inf if is_lasting else self.now + TONIGHT
        alike = [i for i in self.lasting_at(table) if (i.role, i.ends == inf) == (role, is_lasting)]
        if alike:
            assert alike[0].link == link, "showing an invitation again made another"
            alike[0].ends = alike[0].until = ends
            return alike[0]
        assert link not in [each.link for each in self.invitations], "an old link was shown again"
        self.invitations.append(Invitation(table, role, link, ends, ends))
        table.current.shown_to.add(self.invitations[-1])
        return self.invitations[-1]

    def accept(self, device, invitation):
        self.sit(device, invitation.table)
        if invitation.table.book is not device.book:
            device.visits.add(invitation)

    def leave(self, device, table):
        self._send_copies(table.current, [device])
        device.visits = {each for each in device.visits if each.table is not table}
        self._send_away(device)

    def end(self, invitations):
        for invitation in invitations:
            guests = [each for each in self.devices if invitation in each.visits]
            if invitation.role == SCORE:
                self._send_copies(invitation.table.current, guests)
            invitation.ended = True
            for guest in guests:
                guest.visits.remove(invitation)
                self._send_away(guest)

    def wait(self, minutes):
        self.now += minutes
        self._end_those_over()

    def note_what_is_seen(self):
        for device in self.devices:
            for invitation in device.visits:
                for game in invitation.table.book.games.values():
                    if self.role_in(device, game) == SCORE:
                        seen = game.book.may_hold[game.origin]
                        device.book.may_hold.setdefault(game.origin, set()).update(seen)

    def _end_those_over(self):
        self.end([each for each in self.invitations if each.until <= self.now and not each.ended])

    def _send_away(self, device):
        if device.table and not self.role_at(device, device.table):
            device.table = None

    def _get_up(self, device):
        if device.table:
            self._send_copies(device.table.current, [device])

    def _send_copies(self, game, devices=None):
        """To the scoring guests who sit at the game's table."""
        for device in self.devices if devices is None else devices:
            is_there = game and game.moves and device.table is game.table
            if is_there and self.role_in(device, game) == SCORE:
                device.book.take(game.origin, game.moves)

    # After a loss.

    def back_up(self):
        books = self.books.values()
        return {game: set(game.moves) for book in books for game in book.games.values()}

    def restore(self, backup):
        """It goes back in games, and in nothing else."""
        for book in self.books.values():
            for game in book.games.values():
                game.moves &= backup.get(game, set())
