from datetime import UTC, datetime

from django.db import models
from django.utils import timezone

FOREVER = datetime(9000, 1, 1, tzinfo=UTC)


class Role(models.IntegerChoices):
    """Each may do all that the ones before it may."""

    WATCH = 1
    SCORE = 2
    OWN = 3


class Book(models.Model):
    """A household's games, results and own sheets."""

    id = models.CharField(primary_key=True, max_length=32)
    recovery = models.CharField(max_length=64, default="", db_index=True)  # a hash of the code
    # How many games it had when an end card last suggested keeping it safe, and which card.
    reminded = models.PositiveIntegerField(default=0)
    reminded_on = models.CharField(max_length=32, default="")
    copied = models.DateTimeField(null=True)  # when the static site last saved a copy of it

    def __str__(self) -> str:
        return self.id


class Device(models.Model):
    """A browser. One that is removed keeps its row, so that its secret never works again."""

    id = models.CharField(primary_key=True, max_length=32)  # a hash of its secret
    book = models.ForeignKey(Book, models.CASCADE, related_name="devices")
    former_book = models.CharField(max_length=32, default="")  # that it left to join this one
    removed = models.BooleanField(default=False)
    name = models.TextField(default="")
    added = models.DateTimeField()
    # Where it sits: at one of its book's tables, or as a guest at another's.
    table = models.ForeignKey("Table", models.SET_NULL, null=True, related_name="devices")
    scored = models.DateTimeField(null=True)  # to the minute
    scored_in = models.CharField(max_length=32, default="")  # a game's id
    news = models.TextField(default="")  # keys of book.news that it has yet to be told
    holds = models.TextField(default="")  # whom it stands for; see book.holders
    signals = models.CharField(max_length=32, default="")  # of their turn: "buzz", "sound" or both

    def __str__(self) -> str:
        return self.id


class Code(models.Model):
    """What adds one device to a book, as a link or typed. Both are kept as hashes."""

    link = models.CharField(primary_key=True, max_length=64)
    typed = models.CharField(max_length=64, db_index=True)
    book = models.ForeignKey(Book, models.CASCADE, related_name="codes")
    ends = models.DateTimeField()
    used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"A code for {self.book_id}"


class Table(models.Model):
    """People playing together. A book has one, unless more are asked for."""

    id = models.CharField(primary_key=True, max_length=32)
    book = models.ForeignKey(Book, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField(default=1)  # its name among the book's open tables
    closed = models.BooleanField(default=False)
    current = models.ForeignKey("StoredGame", models.SET_NULL, null=True, related_name="+")
    invited = models.PositiveIntegerField(default=0)  # the number of its newest invitation
    # The earliest `until` of its invitations that have not ended. Empty if there are none.
    due = models.DateTimeField(null=True)
    # Random, and renewed whenever its pages must look again although no move was made.
    stamp = models.CharField(max_length=32, default="")

    def __str__(self) -> str:
        return self.id


class Invitation(models.Model):
    """A secret that seats guests at a table. One that has ended keeps its row."""

    token = models.CharField(primary_key=True, max_length=64)
    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    number = models.PositiveIntegerField()  # at its table, from 1; see StoredGame.invited
    began = models.DateTimeField(default=timezone.now)
    ends = models.DateTimeField()  # as stated, or FOREVER
    until = models.DateTimeField()  # later than `ends` while a game from before then goes on
    ended = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"An invitation to {self.table_id}"


class Guest(models.Model):
    """A device that came by an invitation. One that has left keeps its row."""

    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="guests")
    device = models.ForeignKey(Device, models.CASCADE, related_name="visits", db_index=False)
    has_left = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "invitation"], name="guest_once")]

    def __str__(self) -> str:
        return f"A guest, {self.device_id}"


class StoredGame(models.Model):
    """An erased game keeps its row and its origin, so that no browser's copy can bring it back."""

    id = models.CharField(primary_key=True, max_length=32)
    book = models.ForeignKey(Book, models.CASCADE, related_name="games", db_index=False)
    revision = models.PositiveIntegerField()  # the number of moves
    changed = models.DateTimeField()
    deleted = models.DateTimeField(null=True)
    # Empty for a result, and for a game that was brought in and not played on since.
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="games")
    number = models.PositiveIntegerField(default=0)  # its place there, whatever the clock says
    # Its table's `invited` when it was last current. Invitations up to that number open it.
    invited = models.PositiveIntegerField(default=0)
    # For a guest's copy, which cannot be changed while this invitation lasts.
    frozen_by = models.ForeignKey(Invitation, models.SET_NULL, null=True, related_name="copies")
    # Written with the text and derived from it, so that lists need not replay every game.
    kind = models.CharField(max_length=32)  # empty once it is erased
    label = models.CharField(max_length=64, default="")  # the same for games played together
    fingerprint = models.CharField(max_length=12, default="")  # of its moves' ids
    origin = models.CharField(max_length=32)  # the same for every copy of one game
    started = models.DateTimeField()  # at its first score
    summary = models.JSONField()
    text = models.TextField()  # the game file; last, so SQLite reads the others without it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["book", "origin"], name="once_in_a_book")]
        indexes = [
            models.Index(fields=["book", "deleted", "started", "id"], name="games_of_a_book"),
            models.Index(fields=["book", "label", "started"], name="evenings"),
        ]

    def __str__(self) -> str:
        return self.id


class Seat(models.Model):
    """One player's part in one game. Derived from the game's summary, for queries by person."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="seats", db_index=False)
    # As on the game, whose row is too large to look up for every seat.
    book = models.CharField(max_length=32, default="")
    kind = models.CharField(max_length=32)
    started = models.DateTimeField()
    # The key of its rules.scales.Scale. Empty for one that takes the book's usual scale.
    scale = models.TextField(default="")
    player = models.BigIntegerField()  # the id within the game
    person = models.TextField()  # who it is; see book.seats
    name = models.TextField()  # as typed; empty for an unnamed seat
    formerly = models.TextField(null=True)  # noqa: DJ001 (an unnamed seat can be merged too)
    is_person = models.BooleanField()  # neither an unnamed seat nor the computer
    date = models.DateField(null=True)  # at the table
    counts = models.BooleanField()  # the game was played to its end, also by this player
    # These are empty unless it counts.
    total = models.BigIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    contested = models.BooleanField(default=False)  # not a solo game
    won = models.BooleanField(default=False)
    bonuses = models.PositiveSmallIntegerField(default=0)
    bonus_chances = models.PositiveSmallIntegerField(default=0)
    alikes = models.PositiveSmallIntegerField(default=0)  # how often they had five alike
    boxes = models.JSONField(null=True)  # points, by the box's key
    written = models.DateTimeField(default=timezone.now)  # so the standings see what has changed

    class Meta:
        # Each has all that is added up, by game or by person, so nothing else is read.
        indexes = [
            models.Index(
                fields=[
                    "game",
                    "person",
                    "name",
                    "formerly",
                    "kind",
                    "scale",
                    "date",
                    "started",
                    "counts",
                    "total",
                    "place",
                    "contested",
                    "won",
                ],
                name="standings",
            ),
            models.Index(
                fields=[
                    "book",
                    "person",
                    "name",
                    "date",
                    "started",
                    "game",
                    "formerly",
                    "kind",
                    "scale",
                    "counts",
                    "total",
                    "place",
                    "contested",
                    "won",
                    "alikes",
                    "written",
                ],
                name="seats_of_a_book",
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.player} of {self.game_id}"


class OwnSheet(models.Model):
    """A sheet that a book has made or been handed. Each game played on it has its own copy."""

    book = models.ForeignKey(Book, models.CASCADE, related_name="own_sheets", db_index=False)
    kind = models.CharField(max_length=32)  # of its games
    name = models.TextField()
    edition = models.CharField(max_length=32)  # see book.editions
    changed = models.DateTimeField()
    removed = models.BooleanField(default=False)  # so that its games do not put it back on the list
    text = models.TextField()  # the declaration, as JSON

    class Meta:
        constraints = [models.UniqueConstraint(fields=["book", "kind"], name="one_sheet_of_a_name")]

    def __str__(self) -> str:
        return self.kind


class Import(models.Model):
    """What one import did. It names games by their origins, which every copy of them keeps."""

    id = models.CharField(primary_key=True, max_length=32)
    book = models.ForeignKey(Book, models.CASCADE, related_name="imports")
    name = models.TextField()  # of its file
    made = models.DateTimeField()
    is_spreadsheet = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    replaced_by = models.CharField(max_length=32, default="")  # a later import's id
    games = models.JSONField(default=list)  # that it added, or kept of those that it replaces
    displaced = models.JSONField(default=list)  # the games that it deleted

    def __str__(self) -> str:
        return self.id
