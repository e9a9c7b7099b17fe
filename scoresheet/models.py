from django.db import models


class Role(models.IntegerChoices):
    """Each may do all that the ones before it may."""

    WATCH = 1
    SCORE = 2
    OWN = 3


class Table(models.Model):
    """The people playing together. Every game belongs to one, shared or not."""

    id = models.CharField(primary_key=True, max_length=32)
    label = models.CharField(max_length=64)  # what its games' files call it
    current = models.ForeignKey("StoredGame", models.SET_NULL, null=True, related_name="+")
    shared = models.BooleanField(default=False)  # so its pages look out for others' moves
    invited = models.DateTimeField(null=True)  # when a link was last shown or used
    # The guest who came by an old link while it was quiet, if nobody has joined them since.
    lone_guest = models.CharField(max_length=32, default="")

    def __str__(self) -> str:
        return self.id


class Link(models.Model):
    """A secret that seats a guest at a table."""

    token = models.CharField(primary_key=True, max_length=64)
    table = models.ForeignKey(Table, models.CASCADE, related_name="links")
    role = models.PositiveSmallIntegerField(choices=Role)
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"A link to {self.table_id}"


class Member(models.Model):
    """A browser's place at a table. It may have several, and is present at one."""

    browser = models.CharField(max_length=32)
    table = models.ForeignKey(Table, models.CASCADE, related_name="members")
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.OWN)
    link = models.ForeignKey(Link, models.CASCADE, null=True, related_name="members")  # a guest's
    present = models.BooleanField(default=False)
    since = models.DateTimeField(null=True)  # when it last sat down here

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["browser", "table"], name="member_once"),
            models.UniqueConstraint(
                fields=["browser"], condition=models.Q(present=True), name="one_table_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return f"A member of {self.table_id}"


class StoredGame(models.Model):
    """A deleted game keeps its row and its keys, so that no browser's copy can bring it back."""

    id = models.CharField(primary_key=True, max_length=32)
    revision = models.PositiveIntegerField()  # the number of moves
    changed = models.DateTimeField()
    deleted = models.DateTimeField(null=True)
    table = models.ForeignKey(Table, models.CASCADE, related_name="games")
    # Its place at the table, whatever the clock says. Games that were brought in have 0.
    number = models.PositiveIntegerField(default=0)
    # Written with the text and derived from it, so that lists need not replay every game.
    kind = models.CharField(max_length=32)
    fingerprint = models.CharField(max_length=12, default="")  # of its moves' ids
    origin = models.CharField(max_length=32)  # the same for every copy of one game
    started = models.DateTimeField()
    summary = models.JSONField()
    text = models.TextField()  # the game file; last, so SQLite reads the others without it

    def __str__(self) -> str:
        return self.id


class Key(models.Model):
    """A secret that opens a game."""

    token = models.CharField(primary_key=True, max_length=64)
    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="keys")
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.OWN)
    given_by = models.ForeignKey(Link, models.CASCADE, null=True, related_name="keys")  # a guest's
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"A key to {self.game_id}"


class Holding(models.Model):
    """A browser has a key. Not kept in the session, which concurrent requests overwrite whole."""

    browser = models.CharField(max_length=32)
    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="holdings")
    key = models.ForeignKey(Key, models.CASCADE, related_name="holdings")
    deleted = models.DateTimeField(null=True)  # a guest deletes only their own hold

    class Meta:
        constraints = [models.UniqueConstraint(fields=["browser", "game"], name="one_key_a_game")]

    def __str__(self) -> str:
        return f"A browser's hold on {self.game_id}"


class Seat(models.Model):
    """One player's part in one game. Derived from the game's summary, for queries by person."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="seats", db_index=False)
    # As on the game, whose row is too large to look up for every seat.
    kind = models.CharField(max_length=32)
    started = models.DateTimeField()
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
    boxes = models.JSONField(null=True)  # points, by the box's key

    class Meta:
        # It has all that the standings add up, so they read nothing else.
        indexes = [
            models.Index(
                fields=[
                    "game",
                    "person",
                    "name",
                    "formerly",
                    "kind",
                    "date",
                    "started",
                    "counts",
                    "total",
                    "place",
                    "contested",
                    "won",
                ],
                name="standings",
            )
        ]

    def __str__(self) -> str:
        return f"Seat {self.player} of {self.game_id}"


class OwnSheet(models.Model):
    """A sheet that a browser has made or been handed. Each game played on it has its own copy."""

    browser = models.CharField(max_length=32)
    kind = models.CharField(max_length=32)  # of its games
    name = models.TextField()
    edition = models.CharField(max_length=32)  # see book.editions
    changed = models.DateTimeField()
    removed = models.BooleanField(default=False)  # so that its games do not put it back on the list
    text = models.TextField()  # the declaration, as JSON

    class Meta:
        constraints = [models.UniqueConstraint(fields=["browser", "kind"], name="one_sheet_a_name")]

    def __str__(self) -> str:
        return self.kind
