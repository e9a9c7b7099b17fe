"""Moving a score that was written in the wrong column or box."""

import json

import pytest

from rules import game_file
from rules.errors import Refusal
from rules.moves import Spot, Undo
from tests import games
from tests.games import FIFTY, bank, box, moved


def boxes(sheet, player=1):
    return sheet.report(player)["boxes"]


def handed(turn, was, player=1, to_player=2, **more):
    return {"player": player, "turn": turn, "was": was, "to_player": to_player, **more}


def test_a_score_goes_to_another_player_and_one_undo_takes_it_back():
    document = games.document(box("fours", 12), moved("fours", 12, 2, id="m"))
    assert (boxes(document.sheet), boxes(document.sheet, 2)) == ({}, {"fours": 12})
    assert str(document.latest) == "Bo: 12 in Fours, moved from Ada"
    undone = document.play(Undo(undo="m")).sheet
    assert (boxes(undone), boxes(undone, 2)) == ({"fours": 12}, {})


def test_a_roll_keeps_its_dice_and_is_scored_afresh():
    sheet = games.sheet(box("fours", "44422"), moved("fours", 12, to_box="full_house"))
    assert boxes(sheet) == {"full_house": 25}
    assert sheet.card(1).entries[Spot("full_house")].dice == (4, 4, 4, 2, 2)


def test_only_places_where_it_is_legal_are_offered():
    sheet = games.sheet(box("fours", 12), box("chance", 9), box("fours", 4, 3), players="ABC")
    offered = {(move.to_player, move.to_box) for move in sheet.transfers(1, Spot("fours"))}
    own = {(1, key) for key in ("threes", "sixes", "three_of_a_kind", "four_of_a_kind")}
    assert offered == own | {(2, "fours")}


def test_a_roll_from_before_the_fifty_does_not_become_a_joker_or_earn_an_extra():
    moves = box("fours", 8), box("chance", "44444"), FIFTY
    sheet = games.sheet(*moves, moved("chance", 20, to_box="large_straight"))
    assert sheet.total(1) == 58


def test_an_extra_follows_its_roll_on_the_card_but_not_to_a_player_without_the_fifty():
    moves = box("fours", 8), FIFTY, box("chance", "44444")
    assert games.sheet(*moves, moved("chance", 20, to_box="large_straight")).total(1) == 198
    sheet = games.sheet(*moves, moved("chance", 20, 2))
    assert (sheet.total(1), sheet.total(2)) == (58, 20)


def test_a_roll_whose_extra_was_counted_by_hand_for_the_other_player_asks():
    sheet = games.sheet(FIFTY | {"player": 2}, box("fours", "44444"), games.extra(player=2))
    move = moved("fours", 20, 2)
    assert sheet.doubt(games.move(move, sheet))
    assert sheet.apply(games.move(move | {"paid": True}, sheet)).total(2) == 170


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ([moved("fours", None, 2)], "box_empty"),
        ([box("fours", 12), moved("fours", 8, 2)], "stale"),
        ([box("fours", 12), moved("fours", 12)], "box_filled"),
        ([box("fours", 12), box("fours", 4, 2), moved("fours", 12, 2)], "box_filled"),
        ([box("fours", 12), moved("fours", 12, 9)], "unknown_player"),
        ([box("fours", 12), moved("fours", 12, to_box="fives")], "illegal_value"),
        ([FIFTY, box("fours", "44444"), moved("fours", 20, to_box="chance")], "joker"),
        ([box("fours", 12), handed(1, 12)], "unknown_move"),
    ],
)
def test_a_move_that_does_not_fit_is_refused(moves, code):
    with pytest.raises(Refusal) as refused:
        games.sheet(*moves)
    assert refused.value.code == code


def test_forced_order_holds():
    sheet = games.sheet(box("ones", 2), box("twos", 4), game="yatzy", forced_order=True)
    assert [move.to_player for move in sheet.transfers(1, Spot("ones"))] == [2]
    assert sheet.transfers(1, Spot("twos")) == []


def test_a_farkle_turn_keeps_its_place_in_time():
    moves = bank(500), bank(600), bank(1500, 3), handed(2, 600, to_turn=1)
    sheet = games.sheet(*moves, game="farkle", players="ABC", target=1500)
    assert [sheet.total(player) for player in (1, 2, 3)] == [500, 600, 1500]
    assert sheet.has_turns_left(2)  # the turn came before the last round began


def test_a_farkle_turn_goes_only_to_a_player_whom_it_would_put_on_the_board():
    sheet = games.sheet(bank(500), bank(500, 3), bank(300), game="farkle", players="ABC")
    assert [move.to_player for move in sheet.transfers(1, 2)] == [3]


@pytest.mark.parametrize(
    ("game", "first", "transfer", "later"),
    [
        ("yahtzee", box("fours", 12), moved("fours", 12, 2), box("ones", 1, 3)),
        ("farkle", bank(500), handed(1, 500), bank(700, 3)),
    ],
)
def test_a_late_undo_moves_it_back(game, first, transfer, later):
    document = games.document(first, transfer | {"id": "m"}, later, game=game, players="ABC")
    sheet = document.take(Undo(id="u", undo="m")).sheet
    assert [sheet.total(player) for player in (1, 2, 3)] == [first["points"], 0, later["points"]]


def test_it_raises_the_version_of_the_file():
    document = games.document(box("fours", 12), moved("fours", 12, 2))
    assert json.loads(game_file.write(document))["version"] == 2


def test_the_coming_turns_hold_whoever_plays():
    sheet = games.sheet(box("ones", 1, 2), box("twos", 2, 2), players="ABC")
    coming = sheet.coming_turns
    for player, key in [(3, "fours"), (1, "fours"), (2, "fours"), (3, "fives"), (1, "fives")]:
        sheet = sheet.apply(games.move(box(key, 0, player), sheet))
        coming.remove(player)
        assert coming[0] == sheet.next_player.id
