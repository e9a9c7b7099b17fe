from django.db import models


class StoredGame(models.Model):
    id = models.CharField(primary_key=True, max_length=32)
    kind = models.CharField(max_length=32)  # "yahtzee"
    text = models.TextField()  # the game file
    revision = models.PositiveIntegerField()  # the number of moves in it
    changed = models.DateTimeField()

    def __str__(self) -> str:
        return self.id


class Key(models.Model):
    """A secret that opens a game."""

    token = models.CharField(primary_key=True, max_length=64)
    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="keys")

    def __str__(self) -> str:
        return f"A key to {self.game_id}"


class Holding(models.Model):
    """A browser has a key. Not kept in the session, which concurrent requests overwrite whole."""

    browser = models.CharField(max_length=32)
    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="holdings")
    key = models.ForeignKey(Key, models.CASCADE, related_name="holdings")
    opened = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["browser", "game"], name="one_key_a_game")]
        indexes = [models.Index(fields=["browser", "-opened"], name="latest_opened")]

    def __str__(self) -> str:
        return f"A browser's hold on {self.game_id}"
