import pytest

from rules.consequences import upsets
from rules.errors import Illegal, Stale
from rules.players import clean_name
from tests.games import FIFTY, box, extra, move, scratched_boxes, setup, sheet

THREE = ("Ada", "Bo", "Cy")


def test_the_next_player_has_had_the_fewest_turns_counting_from_the_starter():
    start = setup((1, "Ada"), (2, "Bo"), (3, "Cy"), starter=2)
    assert sheet(start).next_player.name == "Bo"
    assert sheet(start, box("ones", 1, 3)).next_player.name == "Bo"
    assert sheet(start, box("ones", 1, 3), box("ones", 1, 2)).next_player.name == "Ada"


def test_the_round_is_that_of_the_next_player():
    assert sheet(box("ones", 1), box("twos", 2)).round == 1
    assert sheet(box("ones", 1), box("twos", 2, 2)).round == 2


def test_ties_share_a_place():
    moves = [box("chance", points, player) for player, points in [(1, 24), (2, 18), (3, 24)]]
    game = sheet(*moves, {"end": True}, players=THREE)
    assert [(s.place, s.player.name) for s in game.standings] == [(1, "Ada"), (1, "Cy"), (3, "Bo")]
    assert [player.name for player in game.winners] == ["Ada", "Cy"]


def test_nobody_has_won_before_the_end():
    assert sheet(FIFTY).winners == ()
    assert not sheet(FIFTY, {"end": True}, {"end": False}).finished


def test_a_player_who_sits_out_keeps_their_score_and_is_not_waited_for():
    game = sheet(box("chance", 20, 2), setup((1, "Ada"), (2, "Bo", "out")), *scratched_boxes())
    assert game.finished
    assert [player.name for player in game.winners] == ["Bo"]


def test_a_removed_player_is_flagged_and_takes_no_more_scores():
    moves = [box("chance", 20, 2), setup((1, "Ada"))]
    assert [player.name for player in sheet(*moves).removed] == ["Bo"]
    with pytest.raises(Stale, match="Bo has been removed"):
        sheet(*moves, box("ones", 1, 2))


def test_a_change_says_what_it_does_to_scores():
    game = sheet(FIFTY, extra(), box("ones", 3, 2))
    said = upsets(game, game.apply(move(setup((1, "Ada"), extra_bonus=False), game)))
    assert list(map(str, said)) == [
        "Ada’s total goes from 150 to 50.",
        "Bo leaves the sheet, with 3 points.",
        "Ada loses the bonus of 100 for an extra 5 of a kind.",
    ]
    assert upsets(game, game.apply(move(setup((2, "Bob"), (1, "Ada"), joker="off"), game))) == []


@pytest.mark.parametrize("players", [(), ("x",) * 13])
def test_a_game_has_one_to_twelve_players(players):
    with pytest.raises(Illegal, match="1 to 12"):
        sheet(players=players)


def test_names_stay_distinguishable():
    names = sheet(players=("Ada", "ada", "", "Player 3", "Ada (2)")).names()
    assert list(names.values()) == ["Ada", "ada (3)", "Player 3", "Player 3 (2)", "Ada (2)"]


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        ("  Ada \n Lovelace ", "Ada Lovelace"),
        ("Zoe\u0308", "Zoë"),
        ("\x1b[31m\u202eAda\ud800", "[31mAda"),
        ("\u200b\u200d", ""),
        ("कि" * 30, "कि" * 30),
        ("李" * 30, "李" * 30),
    ],
)
def test_names_are_one_line_of_visible_text(raw, name):
    assert clean_name(raw) == name


@pytest.mark.parametrize("raw", ["x" * 31, "x" + "\u0301" * 200])
def test_long_names_are_refused(raw):
    with pytest.raises(Illegal, match="30 characters"):
        clean_name(raw)


def test_a_right_to_left_name_is_isolated_in_a_sentence():
    assert sheet(players=["שרה", "Bo"]).names() == {1: "\u2068שרה\u2069", 2: "Bo"}
