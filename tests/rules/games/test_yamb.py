import pytest

from rules.errors import Illegal
from rules.games.yamb import YAMB
from tests.games import best_boxes, box, sheet
from tests.rules.rolls import alike, check_every_roll, upper

UP, FREE, ANNOUNCED = 2, 3, 4


def yamb(*moves):
    return sheet(*moves, game="yamb")


def free(**boxes):
    return [box(key, points, column=FREE) for key, points in boxes.items()]


def yamb_points(roll):
    counts = sorted(roll.count(face) for face in set(roll))
    return upper(roll) | {
        "max": sum(roll),
        "min": sum(roll),
        "three_of_a_kind": alike(3, roll) + 10 if counts[-1] >= 3 else 0,
        "straight": {(1, 2, 3, 4, 5): 35, (2, 3, 4, 5, 6): 45}.get(roll, 0),
        "full_house": sum(roll) + 30 if counts == [2, 3] else 0,
        "four_of_a_kind": alike(4, roll) + 40 if counts[-1] >= 4 else 0,
        "five_of_a_kind": sum(roll) + 50 if counts == [5] else 0,
    }


def test_every_box_over_all_rolls():
    check_every_roll(yamb().declaration, yamb_points)


def test_the_best_game():
    game = yamb(*best_boxes("yamb"))
    assert (game.total(1), YAMB.highest_total, game.turns(1)) == (2140, 2140, 52)


def test_the_difference_is_multiplied_by_ones_once_all_three_are_filled():
    assert yamb(*free(max=26, min=8)).total(1) == 0
    assert yamb(*free(max=26, min=8), box("ones", 3)).total(1) == 3
    assert yamb(*free(max=26, min=8, ones=3)).total(1) == 3 + 54


def test_scratching_min_does_not_beat_rolling_for_it():
    assert yamb(*free(max=26, min=0, ones=3)).total(1) == 3


@pytest.mark.parametrize(("ones", "bonus"), [(4, 0), (5, 30)])
def test_each_column_earns_30_at_60(ones, bonus):
    report = yamb(*free(sixes=30, fives=25, ones=ones), box("ones", 5)).report(1)
    assert [column["upper_bonus"] for column in report["columns"]] == [0, 0, bonus, 0]


def test_the_up_column_starts_at_the_bottom():
    assert yamb(box("five_of_a_kind", "11111", column=UP)).total(1) == 55
    with pytest.raises(Illegal, match=r"Yamb \(Up\) is next"):
        yamb(box("ones", 1, column=UP))


def test_the_announced_column_is_taken_on_trust_and_says_so():
    assert yamb(box("straight", "23456", column=ANNOUNCED)).total(1) == 45
    assert any("on trust" in str(text) for part in YAMB.guide({}) for text in part.paragraphs)


def test_the_report_names_the_columns():
    columns = yamb(*free(max=26, min=8, ones=3)).report(1)["columns"]
    assert [column["name"] for column in columns] == ["Down", "Up", "Free", "Announced"]
    assert [column["spread"] for column in columns] == [0, 0, 54, 0]
