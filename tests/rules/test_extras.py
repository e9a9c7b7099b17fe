"""The values that can only be five alike, and the extra that goes with them."""

from itertools import combinations, product

import pytest

from rules.box import judging
from rules.box.card import Card, Entry
from rules.moves import EnterRoll, Spot
from tests.games import FIFTY, box, extra, move, sheet
from tests.rules.rolls import upper, yahtzee_points

UPPER = list(upper(()))
RULES = [
    *product(["yahtzee", "triple_yahtzee"], ["forced", "free", "off"]),
    *product(["kniffel"], ["top", "either", "forced", "free", "off"]),
]


@pytest.fixture(scope="module")
def only_alike():
    """From all 7,776 rolls: (box, points) and the face, where no other roll scores that."""
    scored_by = {}
    for roll in product(range(1, 7), repeat=5):
        for key, points in yahtzee_points(roll).items():
            scored_by.setdefault((key, points), set()).add(roll)
    return {
        (key, points): min(rolls)[0]
        for (key, points), rolls in scored_by.items()
        if points and key != "five_of_a_kind" and all(len(set(roll)) == 1 for roll in rolls)
    }


def earns(joker, key, points, face, filled):
    """The leaflets' rules, for a player who holds the 50."""
    if key in UPPER:
        return True
    if joker == "top":
        return points == 30
    if joker == "forced":
        return UPPER[face - 1] in filled
    return joker != "either"


def card_with(declaration, fifty, filled):
    entries = {spot: Entry(0) for spot in declaration.spots if spot.box in filled}
    return Card(declaration, entries | dict.fromkeys(declaration.alike_spots, Entry(fifty)))


def test_the_values_that_only_five_alike_scores(only_alike):
    lower = sorted(value for value in only_alike if value[0] not in UPPER)
    assert lower == [
        *product(["chance"], [5, 30]),
        *product(["four_of_a_kind"], [5, 15, 20, 30]),
        *product(["three_of_a_kind"], [5, 30]),
    ]


@pytest.mark.parametrize(("game", "joker"), RULES)
def test_every_value_of_every_box_whichever_upper_boxes_are_filled(only_alike, game, joker):
    declaration = sheet(game=game, joker=joker).declaration
    conditions = {
        (key, n): judging.conditions(declaration, declaration.box[key], n) for key, n in only_alike
    }
    for filled in (keys for count in range(7) for keys in combinations(UPPER, count)):
        card = card_with(declaration, 50, filled)
        for spot in card.open_spots:
            expected = {
                points: (face,) * 5
                for (key, points), face in only_alike.items()
                if key == spot.box and earns(joker, key, points, face, filled)
            }
            assert judging.paying_values(card, spot) == expected
            assert not judging.paying_values(card_with(declaration, 0, filled), spot)
            foreseen = {
                points
                for (key, points), held in conditions.items()
                if key == spot.box and held and set(held) <= {*filled, "five_of_a_kind"}
            }
            assert foreseen == set(expected)


@pytest.mark.parametrize(("game", "joker"), RULES)
def test_the_roll_writes_its_value_and_pays_once_in_its_column(game, joker):
    columns = sheet(game=game).declaration.column_numbers
    start = [move | {"column": column} for move in (FIFTY, box("sixes", 0)) for column in columns]
    before = sheet(*start, game=game, joker=joker)
    bonus = 50 if game == "kniffel" else 100
    card = before.card(1)
    offers = [
        (s, *pair) for s in card.open_spots for pair in judging.paying_values(card, s).items()
    ]
    assert offers
    for spot, points, roll in offers:
        after = before.apply(EnterRoll(player=1, box=spot.box, column=spot.column, dice=roll))
        assert after.total(1) - before.total(1) == (points + bonus) * spot.column
        assert not after.questions


@pytest.mark.parametrize(
    ("moves", "setup", "values"),
    [
        ([], {}, []),
        ([FIFTY], {"extra_bonus": False}, []),
        ([FIFTY, FIFTY | {"column": 2}], {"game": "triple_yahtzee"}, []),
        ([FIFTY, box("fours", 16)], {}, [20]),
        ([box("fours", 16), FIFTY], {}, []),
        ([FIFTY, box("fours", 20), extra()], {}, []),
        ([FIFTY, box("fours", "44444")], {}, []),
    ],
)
def test_a_value_pays_only_if_it_is_new_since_the_fifty(moves, setup, values):
    assert list(judging.paying_values(sheet(*moves, **setup).card(1), Spot("fours"))) == values


@pytest.mark.parametrize(
    ("moves", "asks"),
    [
        ([box("fours", 20)], True),
        ([box("chance", 30)], True),
        ([box("four_of_a_kind", 15)], True),
        ([box("four_of_a_kind", 25)], False),
        ([box("fours", 20), extra()], False),
        ([extra(), box("fours", 20)], False),
        ([box("fours", 20), box("ones", 2), extra()], False),
        ([box("fours", "44444", paid=True)], False),
        ([box("ones", 5), box("fours", 20), extra()], True),
        ([box("ones", 5), extra(), box("fours", 20)], True),
        ([box("large_straight", 40), extra(), box("fours", 20)], True),
        ([extra(), box("large_straight", 40), box("fours", 20)], True),
        ([extra(), box("ones", "11111", paid=True), box("fours", 20)], True),
        ([extra(), box("ones", 2), box("fours", 20)], True),
    ],
)
def test_a_question_comes_for_each_value_that_lacks_its_extra(moves, asks):
    assert bool(sheet(FIFTY, *moves).questions) == asks


def test_no_question_comes_for_a_joker_that_earns_nothing():
    game = sheet(FIFTY, box("sixes", 6), box("chance", 30), game="kniffel", joker="either")
    assert not game.questions


@pytest.mark.parametrize(
    ("moves", "asks"),
    [
        ([extra()], True),
        ([box("ones", 0), extra()], True),
        ([box("large_straight", 40), box("ones", 1, player=2), extra()], True),
        ([box("large_straight", 40), extra(), box("ones", 1, player=2)], False),
        ([box("ones", 5), extra()], False),
        ([extra(), extra(-1)], False),
    ],
)
def test_a_roll_asks_before_paying_an_extra_that_was_just_counted(moves, asks):
    game = sheet(FIFTY, *moves)
    assert (game.doubt(move(box("fours", "44444"), game)) is not None) == asks
