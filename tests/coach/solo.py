"""The computer plays alone, through the real rules: python -m tests.coach.solo [GAMES]"""

import random
import statistics
import sys

from rules.dice import FACES
from rules.players import Player, Setup
from rules.registry import GAMES
from scoresheet.coach import building, opponent
from scoresheet.coach.solutions import RuleSet

MOST_MOVES = 10_000  # far more than any game takes


def start(game="yahtzee", level="best", **options):
    return GAMES[game].start(Setup((Player(1, computer=level),), options))


def play(sheet, seed):
    dice = random.Random(seed)
    for _ in range(MOST_MOVES):
        if not (player := sheet.next_player):
            return sheet
        move = opponent.next_move(sheet, player, lambda n: tuple(dice.choices(FACES, k=n)))
        sheet = sheet.apply(move)
    raise AssertionError("The game did not end.")


def average(sheet, games):
    """With its standard error."""
    totals = [play(sheet, seed).total(1) for seed in range(games)]
    return statistics.mean(totals), statistics.stdev(totals) / games**0.5


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 20_000
    building.build(RuleSet.of(start()))
    for level, games in [("best", count), ("gentle", count // 10)]:
        mean, error = average(start(level=level), games)
        print(f"{level}: {mean:.2f} ± {error:.2f} in {games} games")
