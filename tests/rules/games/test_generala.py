from functools import partial

import pytest

from rules import consequences, game_file
from rules.errors import Illegal
from tests.games import best_boxes, box, clear, document, move, moved, setup, sheet
from tests.long_logs import throw
from tests.rules.rolls import check_every_roll, offered, upper

SERVED = box("five_of_a_kind", "22222", first_roll=True)


def generala(*moves, **options):
    return sheet(*moves, game="generala", **options)


def winners(game):
    return [player.name for player in game.winners]


def generala_points(roll, first_roll, around_the_corner, five_alike_points):
    counts = sorted(roll.count(face) for face in set(roll))
    straights = ["12345", "23456", "13456"] if around_the_corner else ["12345", "23456"]
    more = 5 if first_roll else 0
    return upper(roll) | {
        "straight": (20 + more) * ("".join(map(str, roll)) in straights),
        "full_house": (30 + more) * (counts == [2, 3]),
        "four_of_a_kind": (40 + more) * (counts[-1] >= 4),
        "five_of_a_kind": five_alike_points * (counts == [5]),
        "double": 100 * (counts == [5]),
    }


@pytest.mark.parametrize("first_roll", [False, True])
@pytest.mark.parametrize(("corner", "five_alike"), [(True, 50), (False, 60)])
def test_every_box_over_all_rolls(first_roll, corner, five_alike):
    options = {"around_the_corner": corner, "five_alike_points": five_alike}
    points = partial(generala_points, first_roll=first_roll, **options)
    check_every_roll(generala(double=True, **options).declaration, points, first_roll)


def test_the_best_game():
    game = generala(*best_boxes("generala"))
    assert (game.total(1), game.declaration.best_game, game.turns(1)) == (260, 260, 10)


@pytest.mark.parametrize(
    ("entry", "first_roll", "points"),
    [("33355", False, 30), ("33355", True, 35), (35, True, 35), (35, False, 35), (0, True, 0)],
)
def test_a_first_roll_pays_five_more(entry, first_roll, points):
    assert generala(box("full_house", entry, first_roll=first_roll)).total(1) == points


def test_a_first_roll_cannot_score_the_ordinary_value():
    with pytest.raises(Illegal, match="Full house can be 35, or scratched; not 30"):
        generala(box("full_house", 30, first_roll=True))


@pytest.mark.parametrize("said", [False, True])
@pytest.mark.parametrize(
    ("throws", "points"), [([throw("33355")], 35), ([throw("33356"), throw("5", "3335")], 30)]
)
def test_the_throws_on_the_screen_tell_a_first_roll_whatever_is_said(said, throws, points):
    assert offered(generala(*throws), "53533")["full_house"] == points
    assert generala(*throws, box("full_house", "53533", first_roll=said)).total(1) == points


@pytest.mark.parametrize("entry", ["22222", 50])
def test_five_alike_on_the_first_roll_wins_whatever_the_totals(entry):
    ahead = box("sixes", 30, 2), box("fives", 25, 2)
    game = generala(*ahead, box("five_of_a_kind", entry, first_roll=True))
    assert (game.finished, winners(game), game.coming_turns) == (True, ["Ada"], [])
    assert [(s.place, s.total) for s in game.standings] == [(1, 50), (2, 55)]


def test_five_alike_does_not_win_on_a_later_roll_or_when_switched_off():
    assert not generala(box("five_of_a_kind", "22222")).finished
    assert not generala(SERVED, first_roll_wins=False).finished


def test_it_wins_in_another_box_only_if_its_own_is_filled():
    in_twos = box("twos", "22222", first_roll=True)
    assert not generala(in_twos).finished
    assert winners(generala(box("five_of_a_kind", 0), in_twos)) == ["Ada"]


def test_an_outright_win_is_asked_about_first():
    before = generala()
    after = before.apply(move(SERVED, before))
    assert [str(text) for text in consequences.upsets(before, after)] == [
        "This ends the game at once, and the win goes to Ada."
    ]


@pytest.mark.parametrize(
    "later",
    [box("ones", 1, 2), box("ones", 1), throw("12345", player=2), SERVED | {"player": 2, "was": 0}],
)
def test_nobody_plays_on_or_wins_as_well(later):
    with pytest.raises(Illegal, match=r"Ada has won it outright|last turn"):
        generala(box("five_of_a_kind", 0, 2), SERVED, later)


@pytest.mark.parametrize(
    "back",
    [
        {"undo": "won"},
        clear("five_of_a_kind", 50),
        box("five_of_a_kind", 50, was=50),
        moved("five_of_a_kind", 50, to_box="four_of_a_kind"),
        setup((2, "Bo")),
    ],
)
def test_taking_the_win_back_opens_the_game_again(back):
    assert not generala(SERVED | {"id": "won"}, back).finished


def test_a_win_in_the_wrong_column_moves_with_its_entry():
    assert winners(generala(SERVED, moved("five_of_a_kind", 50, to_player=2))) == ["Bo"]


def test_a_late_undo_brings_a_cleared_win_back():
    moves = SERVED, clear("five_of_a_kind", 50, id="slip"), box("ones", 1, 2)
    game = document(*moves, game="generala")
    assert winners(game.take(move({"undo": "slip"}, game.sheet)).sheet) == ["Ada"]


def test_a_latecomer_does_not_open_a_game_that_is_won():
    assert winners(generala(SERVED, setup((1, "Ada"), (2, "Bo"), (3, "Cy")))) == ["Ada"]


@pytest.mark.parametrize("earlier", [[], [box("five_of_a_kind", 0)]])
def test_the_double_can_only_be_scratched_until_a_generala_has_scored(earlier):
    assert generala(*earlier, box("double", "44444"), double=True).total(1) == 0
    with pytest.raises(Illegal, match="Double can only be scratched until Generala has scored"):
        generala(*earlier, box("double", 100), double=True)


@pytest.mark.parametrize(
    "change",
    [
        clear("five_of_a_kind", 50),
        box("five_of_a_kind", 0, was=50),
        moved("five_of_a_kind", 50, to_player=2),
    ],
)
def test_the_generala_under_a_double_cannot_be_taken_away(change):
    both = box("five_of_a_kind", 50), box("double", "44444")
    assert generala(*both, double=True).total(1) == 150
    with pytest.raises(Illegal, match="Clear or scratch Double first"):
        generala(*both, change, double=True)


def test_only_a_game_that_heeds_a_first_roll_needs_version_2_for_it():
    def version(game, **said):
        return game_file.to_data(document(box("ones", "11123", **said), game=game))["version"]

    assert version("generala") == version("yahtzee", first_roll=True) == 1
    assert version("generala", first_roll=True) == 2
