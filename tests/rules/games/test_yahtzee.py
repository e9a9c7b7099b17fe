import pytest

from rules.errors import Illegal
from rules.moves import Spot
from tests.games import FIFTY, best_boxes, box, clear, extra, move, setup, sheet
from tests.rules.rolls import check_every_roll, offered, upper, yahtzee_points

LOWER = "three_of_a_kind four_of_a_kind full_house small_straight large_straight chance".split()  # noqa: SIM905


def test_every_box_over_all_rolls():
    check_every_roll(sheet().declaration, yahtzee_points)


@pytest.mark.parametrize(
    ("key", "dice", "points"),
    [
        ("three_of_a_kind", "33345", 18),
        ("four_of_a_kind", "22225", 13),
        ("small_straight", "34466", 0),
        ("small_straight", "12346", 30),
        ("small_straight", "13456", 30),
        ("full_house", "44444", 0),
    ],
)
def test_rolls_that_other_sheets_get_wrong(key, dice, points):
    assert sheet(box(key, dice)).total(1) == points


@pytest.mark.parametrize(
    ("key", "points", "message"),
    [
        ("chance", 3, "Chance can be 5 to 30, or scratched; not 3."),
        ("four_of_a_kind", 2, "4 of a kind can be 5 to 30, or scratched; not 2."),
        ("threes", 10, "Threes can be 3, 6, 9, 12 or 15, or scratched; not 10."),
        ("ones", -1, "Ones can be 1, 2, 3, 4 or 5, or scratched; not -1."),
        ("full_house", 24, "Full house can be 25, or scratched; not 24."),
    ],
)
def test_impossible_values_are_refused(key, points, message):
    with pytest.raises(Illegal) as refusal:
        sheet(box(key, points))
    assert (refusal.value.code, str(refusal.value)) == ("illegal_value", message)


def test_the_best_games():
    assert sheet(*best_boxes()).total(1) == sheet().declaration.best_game == 375
    uppers = [box(key, str(face) * 5) for face, key in enumerate(upper(()), 1)]
    game = sheet(box("five_of_a_kind", "66666"), *uppers, *(box(key, "66666") for key in LOWER))
    assert game.total(1) == game.declaration.best_game_with_extras == 1575


def test_correcting_threes_takes_the_bonus_away():
    par = [box(key, 3 * face) for face, key in enumerate(upper(()), 1)]
    assert sheet(*par).total(1) == 63 + 35
    sums = sheet(*par, box("threes", 6, was=9)).card(1).sums[1]
    assert (sums.total, sums.short_of_bonus, sums.bonus_in_reach) == (60, 3, False)


def test_the_bonus_is_in_reach_while_the_best_rolls_would_win_it():
    start = [box("sixes", 0), box("ones", 1)]
    assert sheet(*start, box("twos", 2)).card(1).sums[1].bonus_in_reach
    assert not sheet(*start, box("twos", 0)).card(1).sums[1].bonus_in_reach


class TestJoker:
    @pytest.mark.parametrize("first", [50, 0])
    def test_forced_goes_to_its_own_box(self, first):
        start = box("five_of_a_kind", first)
        assert offered(sheet(start), "44444") == {"fours": 20}
        with pytest.raises(Illegal, match="Fours is open"):
            sheet(start, box("large_straight", "44444"))

    def test_forced_then_to_any_lower_box(self):
        game = sheet(FIFTY, box("fours", 8), extra_bonus=False)
        assert offered(game, "44444") == dict(zip(LOWER, [20, 20, 25, 30, 40, 20], strict=True))

    def test_forced_then_zero_in_an_upper_box_and_still_the_bonus(self):
        moves = [FIFTY, box("fours", 0), *(box(key, 0) for key in LOWER)]
        assert set(offered(sheet(*moves), "44444").values()) == {0}
        assert sheet(*moves, box("ones", "44444")).total(1) == 150

    def test_free_is_a_joker_only_once_its_own_box_is_filled(self):
        assert offered(sheet(FIFTY, joker="free"), "44444")["full_house"] == 0
        points = offered(sheet(FIFTY, box("fours", 8), joker="free"), "44444")
        assert (points["full_house"], points["ones"]) == (25, 0)

    def test_off_scores_as_usual(self):
        points = offered(sheet(FIFTY, box("fours", 8), joker="off"), "44444")
        assert (points["large_straight"], points["chance"], points["ones"]) == (0, 20, 0)

    def test_needs_the_five_of_a_kind_box_filled(self):
        assert offered(sheet(box("fours", 8)), "44444")["full_house"] == 0

    def test_changing_the_rule_does_not_rescore_a_roll(self):
        game = sheet(FIFTY, box("fours", 8), box("large_straight", "44444"), setup(joker="off"))
        assert game.card(1).points(Spot("large_straight")) == 40


class TestExtras:
    @pytest.mark.parametrize("start", [[], [box("five_of_a_kind", 0)]])
    def test_need_the_fifty(self, start):
        with pytest.raises(Illegal, match="holds 50"):
            sheet(*start, extra())
        assert sheet(*start, box("fours", "44444")).total(1) == 20

    def test_cannot_pile_up_on_one_turn(self):
        assert sheet(FIFTY, extra()).total(1) == 150
        with pytest.raises(Illegal, match="takes a turn"):
            sheet(FIFTY, extra(), extra())

    def test_are_at_most_twelve_and_count_after_the_last_box(self):
        assert sheet(*best_boxes(), *[extra()] * 12).total(1) == 1575
        with pytest.raises(Illegal, match="12 extras at most"):
            sheet(*best_boxes(), *[extra()] * 13)

    def test_cannot_go_below_none(self):
        assert sheet(FIFTY, extra(), extra(-1)).total(1) == 50
        with pytest.raises(Illegal):
            sheet(FIFTY, extra(-1))

    def test_survive_switching_the_bonus_off_and_on(self):
        off = [FIFTY, extra(), setup(extra_bonus=False)]
        assert sheet(*off).total(1) == 50
        assert sheet(*off, setup(extra_bonus=True)).total(1) == 150

    def test_wait_while_the_fifty_is_gone(self):
        gone = [FIFTY, extra(), box("five_of_a_kind", 0, was=50)]
        assert sheet(*gone).total(1) == 0
        assert sheet(*gone, box("five_of_a_kind", 50, was=0)).total(1) == 150

    def test_never_outnumber_the_turns_after_clearing(self):
        assert sheet(FIFTY, box("ones", 5), extra(), extra(), clear("ones", 5)).total(1) == 150

    def test_a_rolls_bonus_goes_with_its_box(self):
        rolled = [FIFTY, box("fours", "44444")]
        assert sheet(*rolled, clear("fours", 20)).total(1) == 50
        assert sheet(*rolled, box("fours", 16, was=20)).total(1) == 66
        assert sheet(*rolled, box("fours", 20, was=20)).total(1) == 170

    @pytest.mark.parametrize(
        ("before", "next_move", "asks"),
        [
            ([FIFTY], extra(), False),
            ([FIFTY, box("fours", 20)], extra(), False),
            ([FIFTY, box("fours", 20), extra()], extra(), False),
            ([FIFTY, box("fours", "44444")], extra(), True),
            ([box("ones", 5), FIFTY, extra()], extra(), True),
            ([FIFTY, box("fours", 8), extra()], extra(), True),
            ([FIFTY, extra()], box("fours", "44444"), True),
            ([FIFTY, extra(), box("ones", 5)], box("fours", "44444"), False),
        ],
    )
    def test_a_likely_slip_is_asked_about(self, before, next_move, asks):
        game = sheet(*before)
        assert (game.doubt(move(next_move, game)) is not None) == asks

    def test_a_roll_counted_by_hand_is_not_paid_again(self):
        assert sheet(FIFTY, extra(), box("fours", "44444", paid=True)).total(1) == 170
