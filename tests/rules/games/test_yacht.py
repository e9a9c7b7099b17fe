import pytest

from tests.games import best_boxes, box, sheet
from tests.rules.rolls import alike, check_every_roll, offered, upper


def yacht(*moves, **options):
    return sheet(*moves, game="yacht", **options)


def classic_points(roll):
    counts = sorted(roll.count(face) for face in set(roll))
    return upper(roll) | {
        "full_house": sum(roll) * (counts == [2, 3]),
        "four_of_a_kind": alike(4, roll),
        "small_straight": 30 * (roll == (1, 2, 3, 4, 5)),
        "large_straight": 30 * (roll == (2, 3, 4, 5, 6)),
        "chance": sum(roll),
        "five_of_a_kind": 50 * (counts == [5]),
    }


def modern_points(roll):
    counts = sorted(roll.count(face) for face in set(roll))
    faces = "".join(map(str, sorted(set(roll))))
    return classic_points(roll) | {
        "full_house": sum(roll) * (counts in ([2, 3], [5])),
        "four_of_a_kind": sum(roll) * (counts[-1] >= 4),
        "small_straight": 15 * any(run in faces for run in ("1234", "2345", "3456")),
        "large_straight": 30 * (faces in ("12345", "23456")),
    }


@pytest.mark.parametrize(
    ("edition", "points"), [("classic", classic_points), ("modern", modern_points)]
)
def test_every_box_over_all_rolls(edition, points):
    check_every_roll(yacht(edition=edition).declaration, points)


@pytest.mark.parametrize(("edition", "best", "bonus"), [("classic", 297, 0), ("modern", 325, 35)])
def test_the_best_game(edition, best, bonus):
    game = yacht(*best_boxes("yacht", edition=edition), edition=edition)
    assert (game.total(1), game.declaration.best_game, game.turns(1)) == (best, best, 12)
    assert game.report(1)["upper_bonus"] == bonus


def test_the_classic_edition_has_no_bonus_to_win_or_miss():
    assert yacht().bonuses(1) == []
    assert yacht(edition="modern").bonuses(1) == [False]


def test_a_second_yacht_is_no_joker_and_earns_nothing():
    game = yacht(box("five_of_a_kind", 50), box("fours", "44444"))
    assert game.total(1) == 70
    assert offered(game, "44444")["large_straight"] == 0
