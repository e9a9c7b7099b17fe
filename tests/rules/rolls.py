"""Checks a game's boxes over every roll, against a statement of its rules made in the test."""

from itertools import product

from rules.box import examples


def check_every_roll(declaration, expected_points, first_roll=False):
    seen = {box.key: set() for box in declaration.boxes}
    expected = {}
    for roll in product(range(1, 7), repeat=declaration.dice):
        faces = tuple(sorted(roll))
        if faces not in expected:
            expected[faces] = expected_points(faces)
        assert {box.key: box.score(roll, first_roll) for box in declaration.boxes} == expected[
            faces
        ], roll
    for points in expected.values():
        for key in seen:
            seen[key].add(points[key])
    for box in declaration.boxes:
        values = declaration.values[box.key]
        assert set(values.legal(True) if first_roll else values.usual) == seen[box.key] - {0}
        assert box.score(examples.of_box(box, declaration.dice)) > 0


def upper(roll):
    keys = ("ones", "twos", "threes", "fours", "fives", "sixes")
    return {key: sum(die for die in roll if die == face) for face, key in enumerate(keys, 1)}


def offered(game, dice):
    offer = game.offer(1, tuple(map(int, dice)))
    return {spot.box: points for spot, points in offer.points.items()}


def yahtzee_points(roll):
    counts = sorted(roll.count(face) for face in set(roll))
    faces = "".join(map(str, sorted(set(roll))))
    return upper(roll) | {
        "three_of_a_kind": sum(roll) if counts[-1] >= 3 else 0,
        "four_of_a_kind": sum(roll) if counts[-1] >= 4 else 0,
        "full_house": 25 if counts == [2, 3] else 0,
        "small_straight": 30 if any(run in faces for run in ("1234", "2345", "3456")) else 0,
        "large_straight": 40 if faces in ("12345", "23456") else 0,
        "five_of_a_kind": 50 if counts == [5] else 0,
        "chance": sum(roll),
    }


def with_at_least(count, roll):
    return [face for face in range(6, 0, -1) if roll.count(face) >= count]


def alike(count, roll):
    return count * max(with_at_least(count, roll), default=0)
