"""Checks a game's boxes over every roll, against a statement of its rules made in the test."""

from itertools import product


def check_every_roll(pad, expected_points):
    seen = {box.key: set() for box in pad.boxes}
    expected = {}
    for roll in product(range(1, 7), repeat=pad.dice):
        faces = tuple(sorted(roll))
        if faces not in expected:
            expected[faces] = expected_points(faces)
        assert {box.key: box.score(roll) for box in pad.boxes} == expected[faces], roll
    for points in expected.values():
        for key in seen:
            seen[key].add(points[key])
    for box in pad.boxes:
        assert set(box.values) == seen[box.key] - {0}
        assert box.score(box.example) > 0


def upper(roll):
    keys = ("ones", "twos", "threes", "fours", "fives", "sixes")
    return {key: sum(die for die in roll if die == face) for face, key in enumerate(keys, 1)}


def offered(game, dice):
    offer = game.offer(1, tuple(map(int, dice)))
    return {spot.box: points for spot, points in offer.points.items()}
