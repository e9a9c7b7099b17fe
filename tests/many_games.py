"""Fills a server's database with past games: python -m tests.many_games COUNT

They go to the newest device's book. A few games are played out, and the rest are their copies
under other ids and dates, which takes seconds where importing them would take minutes.
"""

import os
import random
import sys
from datetime import UTC, datetime, timedelta

import django

from tests import games

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gran", "Hal")


def played_out(dice):
    """Four players, of whom Ada is always one. Some games lack their last turn."""
    game = dice.choice(["yahtzee"] * 8 + ["yatzy", "kniffel"])
    moves = [move for player in (1, 2, 3, 4) for move in games.best_boxes(game, player)]
    moves = [move | {"points": 0} if dice.random() < 0.35 else move for move in moves]
    # A scratched five of a kind leaves no question of extras, which would keep the winner open.
    moves = [move | {"points": 0} if move["box"] == "five_of_a_kind" else move for move in moves]
    if dice.random() < 0.1:
        moves.pop()
    return games.document(*moves, game=game, players=["Ada", *dice.sample(NAMES[1:], 3)])


def fill(count):
    from scoresheet.book import intake
    from scoresheet.models import Device

    dice, now = random.Random(1), datetime.now(UTC)
    documents = [played_out(dice) for _ in range(60)]
    patterns = [intake.arrival_of(document) for document in documents]
    copies = []
    for number in range(count):
        columns, started = dice.choice(patterns), now - timedelta(hours=7 * number)
        summary = columns["summary"] | {"date": started.date().isoformat()}
        own = {"origin": str(number), "started": started, "summary": summary}
        copies.append(columns | own | {"label": f"evening {number // 4}"})
    intake.store(Device.objects.latest("added").book_id, copies)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "scoresheet.settings"
    django.setup()
    fill(int(sys.argv[1]))
