import json

import pytest

from rules import game_file
from rules.consequences import upsets
from rules.dice import distinct_rolls
from rules.errors import Illegal
from rules.farkle import turn as farkle_turn
from rules.farkle.game import FARKLE
from tests import games
from tests.games import bank, move, setup
from tests.long_logs import throw

THREE = ("Ada", "Bo", "Cy")
SEATS = list(enumerate(THREE, 1))
EXACT = {"target": 5000, "exact_target": True}
FURTHER = [
    {"dice": 5},
    {"short_straight": 500},
    {"least_turn": 300},
    {"exact_target": True},
    {"ending": "round"},
]


def farkle(*moves, **options):
    return games.sheet(*moves, game="farkle", **options)


def asked(sheet, fields):
    return list(map(str, upsets(sheet, sheet.apply(move(fields, sheet)))))


def version(*moves, **options):
    return json.loads(game_file.write(games.document(*moves, game="farkle", **options)))["version"]


@pytest.mark.parametrize("option", FURTHER)
def test_a_file_has_version_2_only_when_it_uses_one(option):
    assert (version(setup()), version(**option), version(setup(**option))) == (1, 2, 2)


@pytest.mark.parametrize("option", FURTHER)
def test_a_named_table_keeps_its_name_with_one(option):
    assert FARKLE.preset(FARKLE.choose(option)).key == "boxed"


@pytest.mark.parametrize(
    "table",
    [
        {"short_straight": 725},
        {"short_straight": 725, "dice": 5},
        {"short_straight": 510, "straight": 525, "three_ones": 333},
        {"three_pairs": 625, "three_ones": 310, "dice": 5},
    ],
)
def test_the_keypad_takes_just_what_some_dice_score(table):
    scoring, most = farkle(**table).scoring, 2500
    groups = {
        (size, reading.points)
        for size in range(1, scoring.dice + 1)
        for reading in map(scoring.read, distinct_rolls(size))
        if not reading.idle
    }
    reached, ahead = set(), {(0, scoring.dice)}
    for _group in range(most + 1):  # each is worth at least a point
        reached |= ahead
        ahead = {
            (points + more, left - size or scoring.dice)
            for points, left in ahead
            for size, more in groups
            if size <= left and points + more <= most
        } - reached
    assert set(filter(scoring.is_possible, range(most + 1))) == {points for points, _ in reached}


class TestFiveDice:
    def test_are_hot_at_five(self):
        turn = farkle_turn.play(farkle(dice=5).scoring, [(2, 2, 2), (1, 5)])
        assert (turn.has_hot_dice, turn.dice_left) == (True, 5)

    @pytest.mark.parametrize("sixth", [bank("123456"), throw("123456"), bank("2222,15")])
    def test_have_no_sixth(self, sixth):
        with pytest.raises(Illegal, match=r"5 dice|1 die"):
            farkle(sixth, dice=5)

    def test_start_a_turn_of_six_again(self):
        assert asked(farkle(throw("123456")), setup(dice=5)) == [
            "Ada’s turn on the on-screen dice starts again."
        ]

    def test_get_no_throw_of_six_back_from_undo(self):
        rolled = [throw("1" * 6, was=0), throw("1" * 5, "1", was=1)]
        game = farkle(setup() | {"id": "six"}, *rolled, {"undo": "six"}, dice=5)
        assert not game.hand(1)

    def test_are_told_nothing_of_six(self):
        options = {"dice": 5, "short_straight": 750}
        assert [f"{name} {value}" for name, value in FARKLE.reference(options)][-3:] == [
            "4 alike 1000",
            "5 alike 2000",
            "Straight, 1 to 5 or 2 to 6 750",
        ]
        guide = FARKLE.guide(options)
        assert max(len(example.dice) for part in guide for example in part.examples) == 5
        assert not any("six" in str(text) for part in guide for text in part.paragraphs)


class TestLeastTurn:
    @pytest.mark.parametrize("turn", [bank(300), bank("222,1"), bank(300, was=1000)])
    def test_refuses_less(self, turn):
        with pytest.raises(Illegal, match="at least 350; 300 is too little"):
            farkle(bank(1000), turn, least_turn=350, opening=0)

    def test_allows_itself_and_a_farkle(self):
        assert farkle(bank(500), bank(350), bank(0), least_turn=350).total(1) == 850

    def test_is_that_of_the_turn_corrected_or_moved(self):
        played = [bank(100), setup(least_turn=350, opening=0), bank(50, was=100)]
        moved = {"player": 1, "turn": 1, "was": 50, "to_player": 2}
        assert farkle(*played, moved, opening=0).total(2) == 50
        with pytest.raises(Illegal, match="at least 350"):
            farkle(bank(500), setup(opening=0), bank(50, was=500), least_turn=350, opening=0)


class TestExactTarget:
    def test_a_turn_past_it_counts_0_without_a_question(self):
        game = farkle(bank(4900), bank(150), **EXACT)
        assert (game.report(1), game.is_last_round) == ({"turns": [4900, 0], "total": 4900}, False)
        assert asked(game, bank(150)) == []
        assert game.apply(move(bank(100), game)).is_last_round

    def test_a_turn_past_it_is_no_farkle_and_does_not_open(self):
        game = farkle(bank(0), bank(0), bank(6000), bank(0), three_farkles=500, **EXACT)
        assert (game.total(1), game.must_open(1)) == (0, True)

    def test_a_correction_decides_again_which_turns_fit(self):
        played = [bank(4000), bank(1500), bank(300)]
        assert farkle(*played, bank(3400, turn=1, was=4000), **EXACT).total(1) == 4900
        assert asked(farkle(*played, **EXACT), bank(4800, turn=1, was=4000)) == [
            "Ada’s 300 in turn 3 stops counting."
        ]

    @pytest.mark.parametrize("change", [setup(target=5000), setup(exact_target=True)])
    def test_new_rules_do_not_bring_a_turn_back(self, change):
        assert farkle(bank(4900), bank(150), change, **EXACT).total(1) == 4900

    def test_the_last_round_can_share_the_win(self):
        game = farkle(bank(5000), bank(5000, 2), bank(5050, 3), players=THREE, **EXACT)
        assert [player.name for player in game.winners] == ["Ada", "Bo"]


class TestEnding:
    @pytest.mark.parametrize(
        ("ending", "coming"), [("last_round", [3, 1]), ("round", [3]), ("at_once", [])]
    )
    def test_says_who_still_plays(self, ending, coming):
        game = farkle(bank(500), bank(10_000, 2), players=THREE, ending=ending)
        assert (game.coming_turns, game.is_last_round) == (coming, bool(coming))
        assert [p for p in (3, 1, 2) if game.allows(move(bank(0, p), game))] == coming

    @pytest.mark.parametrize(
        ("ending", "totals"), [("round", [10_000, 500]), ("at_once", [10_000, 0])]
    )
    def test_a_correction_strikes_out_what_came_after(self, ending, totals):
        played = [bank(500), bank(500, 2)] * 2
        game = farkle(*played, bank(10_000, turn=1, was=500), ending=ending)
        assert (game.finished, [game.total(1), game.total(2)]) == (True, totals)

    def test_a_round_does_not_wait_for_someone_sitting_out(self):
        out = setup(*SEATS[:2], (3, "Cy", "out"), ending="round")
        assert farkle(out, bank(0), bank(10_000, 2), players=THREE).finished

    @pytest.mark.parametrize(("late_turn", "coming"), [([], [3]), ([bank(0, 3)], [])])
    def test_a_latecomer_who_keeps_pace_plays_each_round_once(self, late_turn, coming):
        joins = setup(*SEATS, ending="round")
        joins["setup"]["players"][2]["finishes_last"] = True
        game = farkle(bank(0), bank(0, 2), joins, *late_turn, bank(0), bank(10_000, 2))
        assert game.coming_turns == coming

    def test_a_change_counts_from_now_on_and_asks_first(self):
        played = [bank(10_000), bank(10_500, 2)]
        stop = setup(*SEATS, ending="at_once")
        assert asked(farkle(*played, players=THREE), stop) == [
            "This ends the game, and the win goes to Bo."
        ]
        assert asked(farkle(bank(10_000), ending="at_once"), setup())[0] == (
            "This opens the game again, so Ada’s win no longer stands."
        )
