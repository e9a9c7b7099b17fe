import random
from dataclasses import replace

import pytest

from rules import game_file
from rules.dice import FACES
from rules.document import Document
from rules.moves import Undo
from rules.players import Player, Setup
from rules.registry import GAMES
from scoresheet.coach import building, hindsight, opponent
from scoresheet.coach.solutions import RuleSet
from tests import games
from tests.coach.solo import MOST_MOVES


@pytest.mark.parametrize("game", ["yahtzee", "farkle"])
@pytest.mark.parametrize("seed", range(4))
def test_undo_never_changes_the_computers_game(game, seed):
    """With the same dice it makes the same choices, so any new roll would show in the end."""
    building.build(RuleSet.of(games.sheet()))
    players = (Player(1, computer="best"), Player(2, computer="gentle"))[: 1 + seed % 2]

    def play(undo_chance):
        dice, whim = random.Random(seed), random.Random(seed)
        document = Document(GAMES[game].start(Setup(players, {})))
        for _ in range(MOST_MOVES):
            if not (player := document.sheet.next_player):
                return document
            if document.undoable and whim.random() < undo_chance:
                move = Undo(undo=document.undoable.move.id)
            else:
                move = opponent.next_move(
                    document.sheet, player, lambda count: tuple(dice.choices(FACES, k=count))
                )
            document = document.play(replace(move, id=str(len(document.moves))))
        pytest.fail("The game did not end.")

    plain, undone = play(0), play(0.2)
    assert len(undone.moves) > len(plain.moves)
    assert undone.sheet.standings == plain.sheet.standings
    assert game_file.read(game_file.write(undone)).sheet.standings == plain.sheet.standings
    turns = [turn for turn in hindsight.judged_turns(undone) if turn.player == 1]
    assert [turn.is_whole for turn in turns] == [True] * undone.sheet.turns(1)
    assert not [c for turn in turns for c in turn.choices if c.harm or c.cost > 1e-6]
