import random
from contextlib import suppress

import pytest

from rules import game_file
from rules.errors import Illegal, Refusal
from rules.game_file.move_format import write_move
from tests import games
from tests.games import bank, setup
from tests.long_logs import throw
from tests.rules.farkle.ledger import tally


def farkle(*moves, **options):
    return games.document(*moves, game="farkle", **options)


def random_move(rng, document, further=lambda rng: {}):
    sheet, player, luck = document.sheet, rng.randint(1, 3), rng.random()
    points, lines = rng.choice([0, 0, 0, 50, 300, 500, 1000]), sheet.account(player).lines
    if luck < 0.15:
        seats = [(id, "") for id in rng.sample([1, 2, 3], rng.choice([2, 3, 3]))]
        rules = {"opening": rng.choice([0, 500]), "three_farkles": rng.choice([0, 500])}
        rules |= further(rng)
        return setup(*seats, target=rng.randrange(500, 6000, 250), **rules)
    if luck < 0.4 and lines:
        index = rng.randrange(len(lines))
        change = {"points": points} if luck < 0.33 else {"clear": True}
        return {"player": player, "turn": index + 1, "was": lines[index].points, **change}
    if luck < 0.45 and document.undoable:
        return {"undo": document.undoable.move.id}
    if luck < 0.7:
        showing = sheet.showing(player)
        dice = "5" * (len(showing) - 1) if len(showing) > 1 else "555555"
        return throw(dice, "5" if showing else "", player, was=len(sheet.hand(player)))
    return bank(points, player)


def further_options(rng):
    return {
        "least_turn": rng.choice([0, 0, 350]),
        "exact_target": rng.random() < 0.6,
        "ending": rng.choice(["last_round", "round", "round", "at_once"]),
    }


def move_with_further_options(rng, document):
    sheet, player = document.sheet, rng.randint(1, 3)
    if rng.random() < 0.1 and sheet.turns(player):
        moves = sheet.transfers(player, rng.randint(1, sheet.turns(player)))
        if moves:
            return write_move(rng.choice(moves))
    if rng.random() < 0.1:
        return bank(sheet.to_target(player), player)
    move = random_move(rng, document, further_options)
    for seat in move.get("setup", {}).get("players", ()):
        seat |= {"out": rng.random() < 0.15, "finishes_last": rng.random() < 0.5}
    return move


def random_games(seed, move=random_move):
    rng, document = random.Random(seed), farkle(players="ABC", target=3000)
    for number in range(150):
        with suppress(Refusal):
            fields = move(rng, document) | {"id": str(number)}
            document = document.play(games.move(fields, document.sheet))
            yield document


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("move", [random_move, move_with_further_options])
def test_a_sheet_says_what_adding_up_turn_by_turn_does(seed, move):
    for document in random_games(seed, move):
        sheet = document.sheet
        history = sheet.history
        ledger = tally(sheet)
        for player in (seat.id for seat in sheet.players):
            lines, score = ledger.account(player)
            assert sheet.account(player) == (lines, score.farkles)
            assert (sheet.total(player), sheet.score(player).on_board) == (
                score.total,
                score.on_board,
            )
        assert (history.last_round and history.last_round.closer) == ledger.closer
        assert {p for p in ledger.accounts if not sheet.has_turns_left(p)} == ledger.done
        assert history._closing_round == ledger.round


def hands(document):
    return {player: tuple(hand) for player, hand in document.sheet.hands.items()}


def many_throws(rng, document):
    if document.undoable and rng.random() < 0.15:
        return {"undo": document.undoable.move.id}
    moves = [random_move(rng, document) for _ in range(6)]
    return next((move for move in moves if "thrown" in move), moves[0])


@pytest.mark.parametrize("seed", range(6))
def test_long_turns_come_back_after_undo_as_they_do_throw_by_throw(seed, monkeypatch):
    *_, played = random_games(seed, many_throws)
    bundled = game_file.read(game_file.write(played))
    monkeypatch.setattr("rules.log._SHORT_TURN", 1000)
    singly = game_file.read(game_file.write(played))
    assert hands(bundled) == hands(singly)
    assert {s.move.id for s in bundled.standing} == {s.move.id for s in singly.standing}
    assert set(bundled.shelved) == set(singly.shelved)


def test_a_correction_meets_the_opening_of_its_turn():
    game = farkle(bank(300), setup(opening=500), bank(350, was=300), opening=0)
    assert game.sheet.total(1) == 350
    game = farkle(bank(500), setup(opening=0), opening=500)
    with pytest.raises(Illegal, match="at least 500"):
        game.take(games.move(bank(300, was=500), game.sheet))


def test_a_correction_pays_the_penalty_of_its_turn():
    three = [bank(0)] * 3
    assert farkle(*three, setup(three_farkles=1000), bank(0, was=0)).sheet.total(1) == 0
    assert farkle(*three, setup(), bank(0, was=0), three_farkles=500).sheet.total(1) == -500


def test_a_correction_scores_by_the_dice_values_of_its_turn():
    game = farkle(bank(500), setup(three_pairs=750), bank("224466", was=500))
    assert game.sheet.total(1) == 1500


@pytest.mark.parametrize(
    ("moves", "total"),
    [
        ([bank(500), setup(opening=0), bank(300, was=500), bank(50)], 350),
        ([bank(500), setup(straight=1525), bank(1525, was=500)], 1525),
        ([bank(500), setup(three_pairs=750), bank("224466", was=500), bank(800, was=750)], 800),
    ],
)
def test_a_stored_game_that_needs_the_first_releases_corrections_still_opens(moves, total):
    game = farkle(*moves)
    assert game.sheet.total(1) == total
    longer = game.take(games.move(bank(500, 2), game.sheet))
    assert game_file.read(game_file.write(longer)).sheet.total(1) == total


def test_a_file_that_no_release_takes_is_refused_at_its_true_fault():
    with pytest.raises(Illegal) as refusal:
        farkle(bank(500), setup(opening=0), bank(300, was=500), bank(7))
    assert refusal.value.move == 4
