"""The on-screen dice, the roll for who starts and computer seats, as moves of the game file."""

import json

import pytest

from rules import game_file
from rules.errors import Refusal
from tests import games
from tests.games import bank, box


def throw(thrown, held="", player=1, **more):
    return {"player": player, "thrown": [*map(int, thrown)], "held": [*map(int, held)], **more}


def refusal(*moves, **setup):
    with pytest.raises(Refusal) as caught:
        games.sheet(*moves, **setup)
    return caught.value.code


THREE = [throw("12345"), throw("66", "123"), throw("6", "1236")]


def test_held_dice_stay_and_an_entry_puts_the_dice_down():
    assert games.sheet(*THREE[:2]).showing(1) == (1, 2, 3, 6, 6)
    assert games.sheet(*THREE, box("ones", 1, player=2)).showing(1) == (1, 2, 3, 6, 6)
    assert games.sheet(*THREE, box("sixes", "12366")).showing(1) == ()


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ([*THREE, throw("12345")], "no_rolls_left"),
        ([throw("1234")], "illegal_dice"),
        ([throw("12347")], "illegal_dice"),
        ([throw("1234", "6")], "illegal_dice"),
        ([throw("12345"), throw("123", "55")], "illegal_dice"),
        ([throw("12345"), throw("", "12345")], "illegal_dice"),
        ([throw("12345"), throw("12345", was=0)], "stale"),
        ([*games.best_boxes(), throw("12345")], "no_turn_left"),
    ],
)
def test_an_impossible_throw_is_refused(moves, code):
    assert refusal(*moves) == code


def test_maxi_yatzy_saves_and_spends_rolls_by_itself():
    moves = [throw("123456"), box("ones", "123456")]
    assert games.sheet(*moves, game="maxi_yatzy").card(1).saved_rolls == 2
    moves += [throw("123456")] * 4
    assert games.sheet(*moves, box("twos", 2), game="maxi_yatzy").card(1).saved_rolls == 1
    assert refusal(*moves, *[throw("123456")] * 2, game="maxi_yatzy") == "no_rolls_left"


def test_farkle_rolls_on_only_with_scoring_dice_set_aside():
    first = throw("111523")
    sheet = games.sheet(first, throw("55", "1115"), throw("223346", "55"), game="farkle")
    assert sheet.turn_so_far(1).points == 450
    assert refusal(first, throw("123456"), game="farkle") == "illegal_dice"
    assert refusal(first, throw("1234", "12"), game="farkle") == "idle_die"
    assert games.sheet(first, bank(0), game="farkle").hands == {}


def test_farkle_dice_that_a_change_of_table_spoils_are_put_down():
    moves = [throw("223344"), throw("123456", "223344"), games.setup(three_pairs=0)]
    assert games.sheet(*moves, game="farkle").hands == {}


def test_undo_gives_the_dice_back_and_never_a_roll():
    moves = [*THREE, box("sixes", "12366", id="a"), throw("11111", player=2, id="b")]
    assert refusal(*moves, {"undo": "b"}) == "stale"
    sheet = games.sheet(*moves, {"undo": "a"})
    assert (sheet.showing(1), sheet.rolls_left(1), sheet.showing(2)) == (
        (1, 2, 3, 6, 6),
        0,
        (1,) * 5,
    )


def test_a_turn_played_again_after_undo_has_the_same_dice():
    first = [throw("12345", was=0), box("ones", "12345", id="a")]
    moves = [*first, throw("66611", was=0), throw("55", "666", was=1), {"undo": "a"}]
    assert games.sheet(*moves).showing(1) == (1, 2, 3, 4, 5)
    sheet = games.sheet(*moves, box("twos", "12345"))
    assert (sheet.showing(1), sheet.rolls_left(1)) == ((6, 6, 6, 5, 5), 1)


def test_the_highest_roll_starts_and_a_tie_rolls_again():
    table = {"game": "farkle", "players": "ABC"}
    assert games.sheet({"draw": [[2], [5], [5], [1], [3]]}, **table).next_player.id == 3
    assert refusal({"draw": [[2], [5], [5]]}, **table) == "illegal_dice"
    assert refusal({"draw": [[2], [5], [4], [6]]}, **table) == "illegal_dice"
    assert refusal(bank(0), {"draw": [[2], [5], [4]]}, **table) == "stale"


def test_all_of_it_is_written_and_read_again():
    data = games.data({"draw": [[1] * 5, [2] * 5]}, *THREE) | {"coach": True, "screen_dice": True}
    data["players"][1]["computer"] = "gentle"
    document = game_file.read(json.dumps(data))
    again = game_file.read(game_file.write(document))
    assert (again.moves, again.sheet.setup) == (document.moves, document.sheet.setup)
    assert (again.sheet.setup.coach, again.sheet.players[1].computer) == (True, "gentle")


@pytest.mark.parametrize(
    ("game", "level", "cause"), [("yahtzee", "hard", "gentle"), ("maxi_yatzy", "best", "no coach")]
)
def test_a_computer_that_cannot_play_is_refused(game, level, cause):
    data = games.data(game=game) | {"players": [{"id": 1, "computer": level}]}
    with pytest.raises(Refusal, match=cause):
        game_file.from_data(data)
