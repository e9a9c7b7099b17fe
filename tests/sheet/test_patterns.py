import pytest

from rules.box import examples
from rules.box.declaration import DeclaredBox, Way
from tests.visitor import fields_of, parse, words


@pytest.mark.parametrize(
    ("way", "drawn"),
    [
        (Way(alike=(3, 2), points=25), "333 55"),
        (Way(alike=(3,), sum="all"), "555"),
        (Way(alike=(2, 2), sum="matching"), "33 66"),
        (Way(run=4, points=30), "3456"),
        (Way(faces=(6, 1, 6), sum="all"), "166"),
        (Way(total=6, points=10), "11112"),
        (Way(sum="all"), "0"),
        (Way(alike=(4, 4), points=9), ""),
    ],
)
def test_a_pattern_has_just_the_dice_that_a_box_asks_for(way, drawn):
    groups = examples.pattern(DeclaredBox("box", ways=(way,)), 5)
    assert " ".join("".join(map(str, group)) for group in groups) == drawn


def test_each_lower_box_is_pictured(visitor):
    rows = visitor.look().select("th:has(.pattern)")
    dice = [th.select_one(".pattern path")["d"].count("z") for th in rows]
    assert dice == [3, 4, 5, 4, 5, 5, 1]


def way_to_dice(visitor, box):
    page = parse(visitor.get("pick/", cell=f"player=2&box={box}&column=1"))
    return page.select_one(".row a[href*='/roll/']")


def test_without_scripts_a_picker_of_sums_leads_to_enter_dice_for_that_box(visitor):
    visitor.look()
    page = parse(visitor.client.get(way_to_dice(visitor, "chance")["href"]))
    for face in "13466":
        page = parse(visitor.get("roll/", **fields_of(page.select_one("#keypad")), face=face))
    first = page.select_one("#boxes-for-the-roll form")
    assert (words(first.select_one(".meant")), fields_of(first)["player"]) == ("Chance 20", "2")


def test_a_fixed_box_and_a_filled_one_do_not(visitor):
    visitor.look()
    visitor.score("chance", 20, player=2)
    assert [way_to_dice(visitor, box) for box in ("full_house", "chance")] == [None, None]


@pytest.mark.parametrize("meant", [{"box": "nothing"}, {"box": "chance", "column": "9"}])
def test_a_box_that_the_sheet_lacks_is_ignored(visitor, meant):
    visitor.look()
    page = parse(visitor.get("roll/", dice="13466", **meant))
    assert (len(page.select("[name=box]")), page.select(".meant")) == (13, [])
