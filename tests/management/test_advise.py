import json

import pytest

from tests import games


@pytest.fixture
def advise(run, file):
    return lambda data, *arguments: run("advise", file(data), *arguments)


@pytest.mark.slow
def test_it_waits_for_the_table_and_prints_the_options_best_first(advise):
    asked = (games.data(), "--dice", "1,2,3,4,6", "--rolls-left", "2")
    result = advise(*asked, "--json")
    options = json.loads(result.stdout)["options"]
    assert "100%" in result.stderr
    assert options[0] == {"keep": [1, 2, 3, 4], "expected": pytest.approx(251.13, abs=0.005)}
    assert {
        "box": "small_straight",
        "points": 30,
        "expected": pytest.approx(246.55, abs=0.01),
    } in options
    assert options == sorted(options, key=lambda option: -option["expected"])
    again = advise(*asked)
    assert (again.stderr, "Keep the 1-2-3-4 and roll again" in again.stdout) == ("", True)


def test_farkle_takes_the_turn_so_far(advise):
    result = advise(games.data(game="farkle"), "--dice", "1,2,3", "--kept", "6,6,6", "--json")
    best = {"keep": [1], "then": "bank", "points": 700, "expected": 700}
    assert json.loads(result.stdout)["options"][0] == best


@pytest.mark.parametrize(
    ("data", "dice", "left", "cause"),
    [
        (games.data(), "1,2,3,4,7", 1, "from 1 to 6"),
        (games.data(), "1,2,3", 1, "5 dice"),
        (games.data(), "1,2,3,4,5", 3, "--rolls-left"),
        (games.data({"end": True}), "1,2,3,4,5", 1, "over"),
        (games.data(game="maxi_yatzy"), "1,2,3,4,5,6", 1, "no coach"),
        (games.data(game="farkle"), "1,2", 0, "6 dice"),
        ({}, "1,2,3,4,5", 1, "not a Scoresheet game"),
    ],
)
@pytest.mark.slow
def test_a_refusal_is_one_line(advise, data, dice, left, cause):
    result = advise(data, "--dice", dice, "--rolls-left", left)
    [line] = result.stderr.splitlines()
    assert (result.returncode, cause in line) == (1, True)
