import json

import pytest

from rules import game_file
from rules.errors import Refusal
from rules.registry import GAMES
from tests.games import box, document, sheet

THREE_OF_EACH = [
    box(key, 3 * face)
    for face, key in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), 1)
]


@pytest.mark.parametrize(
    ("options", "total"), [({}, 98), ({"bonus_points": 50}, 113), ({"bonus_points": 0}, 63)]
)
def test_six_turns_finish_a_card_and_can_earn_the_bonus(options, total):
    played = sheet(*THREE_OF_EACH, game="short", **options)
    assert (played.total(1), played.has_turns_left(1)) == (total, False)


def test_it_has_no_lower_box():
    with pytest.raises(Refusal, match="no box"):
        sheet(box("chance", 20), game="short")


def test_its_totals_compare_with_those_of_no_other_game():
    others = {game.scale({}) for key, game in GAMES.items() if key != "short"}
    assert others.isdisjoint(GAMES["short"].scales)


def test_the_first_version_of_the_file_holds_it():
    text = game_file.write(document(*THREE_OF_EACH, game="short"))
    assert (json.loads(text)["version"], game_file.read(text).sheet.total(1)) == (1, 98)
