"""What the sheet points out: the latest entry, and the win."""

import pytest

from tests.visitor import parse, words


def newest(page):
    return [button["data-title"] for button in page.select(".newest button")]


def test_the_latest_entry_is_marked_also_after_an_undo(visitor):
    assert newest(visitor.page) == []
    assert newest(parse(visitor.score("five_of_a_kind", 50))) == ["5 of a kind, Player 1"]
    assert newest(parse(visitor.play(player=1, extra=1, id="a"))) == ["Extra 5 of a kind, Player 1"]
    assert newest(parse(visitor.play(undo="a"))) == ["5 of a kind, Player 1"]
    assert [words(cell) for cell in parse(visitor.get("watch/")).select(".newest")] == ["50"]


def test_a_corrected_farkle_turn_is_the_latest_entry(visitor):
    visitor.look("/farkle/")
    visitor.play(player=2, points=500)
    assert newest(parse(visitor.play(player=2, points=50))) == ["Turn 2, Player 2"]
    assert newest(parse(visitor.play(player=2, points=600, turn=1, was=500))) == [
        "Turn 1, Player 2"
    ]


@pytest.mark.parametrize(
    ("points", "margin", "winners"),
    [
        ([20, 8], "Player 1 wins by 12 points", ["Player 1"]),
        ([20, 21], "Player 2 wins by 1 point", ["Player 2"]),
        ([20, 20], "Player 1 and Player 2 tie at 20", ["Player 1", "Player 2"]),
        ([20], "Player 1 scores 20 points", []),
    ],
)
def test_the_end_marks_the_winners_and_gives_the_margin(visitor, points, margin, winners):
    visitor.change_setup(seats="1,2"[: 2 * len(points) - 1])
    for player, value in enumerate(points, 1):
        assert not parse(visitor.score("chance", value, player)).select(".winner")
    page = parse(visitor.end_game())
    assert words(page.select_one(".margin")) == margin
    assert [words(head) for head in page.select("thead .winner")] == winners


def test_a_name_in_the_heading_stays_text(visitor):
    visitor.change_setup(name_1="<i>{names}")
    assert words(visitor.look().select_one(".turn strong")) == "<i>{names}’s turn"
