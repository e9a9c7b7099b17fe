import copy
import json
import random
import re

import pytest
from hypothesis import given

from rules import game_file
from rules.box import card, examples, values, ways, wording
from rules.errors import Malformed, Refusal
from rules.game_file.sheet_format import read_sheet, write_sheet
from rules.games import own
from rules.registry import GAMES
from tests import declarations, games
from tests.declarations import ONES, lower, spelled

FIVE_ALIKE = lower("top", {"alike": [5], "points": 50})


def poker(*ways, **more):
    return spelled(ONES, lower("poker", *ways, **{"name": "Poker", **more}))


@given(declarations.declarations())
def test_a_sheet_is_written_and_read_exactly(declared):
    written = write_sheet(declared)
    assert read_sheet(json.loads(json.dumps(written))) == declared
    assert write_sheet(read_sheet(written)) == written


def test_a_standard_box_is_written_without_a_name_so_that_it_stays_translated():
    boxes = write_sheet(GAMES["yatzy"].declaration({}))["boxes"]
    assert [box["name"] for box in boxes if "name" in box] == ["Yatzy"]


def test_names_are_cleaned_as_players_are():
    declared = read_sheet(poker(name=" Big\n\u202eone\0 ") | {"name": " Our\tYams "})
    assert (declared.name, declared.boxes[1].name) == ("Our Yams", "Big one")


@pytest.mark.slow
def test_the_largest_sheet_is_allowed():
    largest = declarations.largest()
    assert read_sheet(write_sheet(largest)) == largest
    assert largest.best_game > 0


@pytest.mark.parametrize(
    ("declared", "fault"),
    [
        (poker({"alike": [4, 2], "points": 5}), "No roll can meet it"),
        (poker({"run": 5, "alike": [2], "points": 5}), "No roll can meet it"),
        (poker({"total": 31, "points": 5}), "No roll can meet it"),
        (poker({"alike": [4]}), "It pays nothing"),
        (poker({"alike": [], "points": 5}), 'The list of "alike" can hold 1 to 6; not 0'),
        (poker({"alike": [0], "points": 5}), '"alike" must be 1 to 6; not 0'),
        (poker({"faces": [7], "points": 5}), '"faces" must be 1 to 6; not 7'),
        (poker({"run": 0, "points": 5}), '"run" must be 1 or more; not 0'),
        (poker({"points": 1001}), '"points" must be 0 to 1000; not 1001'),
        (poker({"points": -1}), '"points" must be 0 to 1000; not -1'),
        (poker({"points": float("nan")}), '"points" must be a whole number'),
        (poker({"points": 1, "first_roll": True}), '"first_roll" must be a whole number'),
        (poker({"sum": "2 * all"}), '"sum" must be "all" or "matching"'),
        (poker({"sum": "matching"}), "To add up the matching dice"),
        (poker({"sum": "matching", "alike": [2], "run": 2}), "To add up the matching dice"),
        (poker({"alik": [4], "points": 5}), 'not "alik"'),
        (poker(*[{"points": 5}] * 13), 'The list of "ways" can hold 1 to 12; not 13'),
        (poker(face=2), 'either a "face" or "ways"'),
        (poker(after="twos"), 'no box "twos"'),
        (poker(after="poker"), "waits for itself"),
        (spelled(lower("poker", name="Poker"), lower("poker")), "Another box has the same key"),
    ],
)
def test_a_bad_box_is_refused_by_name(declared, fault):
    with pytest.raises(Malformed, match=rf"^The box “Poker” \(poker\): .*{re.escape(fault)}"):
        read_sheet(declared)


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ([], '"sheet" must be a JSON object'),
        (spelled(ONES, name=" "), "The sheet needs a name"),
        (spelled(ONES, name="x" * 31), "The sheet: A name can have up to 30 characters"),
        (poker(name="x" * 31), 'The box "poker": A name can have up to 30 characters'),
        (spelled(), 'The list of "boxes" can hold 1 to 30; not 0'),
        (spelled(*[ONES] * 31), 'The list of "boxes" can hold 1 to 30; not 31'),
        (spelled(ONES, {"face": 2}), 'Box 2: "key" is missing'),
        (spelled({"key": "sevens", "face": 7}), 'The box "sevens": "face" must be 1 to 6'),
        (spelled(lower('a"&b')), "A key is up to 40 ASCII letters"),
        (spelled(lower("b\n")), "A key is up to 40 ASCII letters"),
        (spelled(lower("extras")), "kept for another row"),
        (spelled(lower("a", after="b"), lower("b", after="a")), 'The box "a": It can never score'),
        (spelled(ONES, dice=7), '"dice" must be 1 to 6; not 7'),
        (spelled(ONES, rolls=0), '"rolls" must be 1 to 10; not 0'),
        (spelled(ONES, rolls=1, saves_rolls=True), "no rolls to save"),
        (spelled(ONES, columns=[{}] * 7), 'The list of "columns" can hold 1 to 6; not 7'),
        (spelled(ONES, columns=[{}, {"times": 0}]), 'Column 2: "times" must be 1 to 10'),
        (spelled(ONES, columns=[{"order": "across"}]), 'Column 1: "order" must be'),
        (spelled(FIVE_ALIKE, bonus={"at": 1, "points": 1}), "The upper bonus: The sheet has no"),
        (poker() | {"spread": {"high": "poker", "low": "low"}}, "The difference: This game has no"),
        (poker() | {"spread": {"high": "poker", "low": "poker"}}, "must be different ones"),
        (poker() | {"spread": {"high": "poker", "low": "ones"}}, "between upper boxes"),
        (spelled(ONES, joker="forced"), "Extras and the Joker: They need a box for five alike"),
        (spelled(FIVE_ALIKE, alike_box="top", dice=6), "They need a game with five dice"),
        (poker() | {"alike_box": "poker"}, "“Poker” must score for any five alike"),
    ],
)
def test_any_other_fault_is_refused_with_its_place(declared, message):
    with pytest.raises(Malformed, match=re.escape(message)):
        read_sheet(declared)


ODD_VALUES = [None, True, 0, -1, 1, 2, 6, 7, 1e400, 2.5, 10**30, "", "ones", "up", "\ud800", [], {}]
ODD_VALUES += [[1], [[1]], [{}], [None], {"key": "x"}, "x" * 500]


def damaged(rng, declared):
    """A copy in which a few values are replaced, removed or repeated."""
    declared = copy.deepcopy(declared)
    for _change in range(rng.randint(1, 2)):
        holders = [declared]
        for holder in holders:
            values = holder.values() if isinstance(holder, dict) else holder
            holders += [value for value in values if value and isinstance(value, dict | list)]
        holder = rng.choice(holders)
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key, luck = rng.choice(keys), rng.random()
        if luck < 0.2:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(
                holder[rng.choice(keys)] if luck < 0.35 else rng.choice(ODD_VALUES)
            )
    return declared


@pytest.mark.parametrize("key", ["kniffel", "generala", "yamb"])
def test_a_damaged_sheet_is_refused_in_words_or_can_be_played(key):
    rng, refusals = random.Random(key), []
    whole = write_sheet(GAMES[key].declaration({"double": True}))
    for _try in range(300):
        declared = damaged(rng, whole)
        try:
            game = games.document(game=declared)
        except Refusal as refusal:
            refusals.append(str(refusal).encode())
            continue
        assert game.sheet.game.guide({})
        assert game.sheet.offer(1, (1,) * game.sheet.declaration.dice).points
        assert game_file.read(game_file.write(game).encode()).sheet.game == game.sheet.game
    assert 100 < len(refusals) < 290
    assert all(0 < len(words) < 400 for words in refusals)


def test_every_cache_of_what_a_sheet_declares_is_bounded():
    for cache in (
        values.values_of,
        examples.of_box,
        wording.how_to_score,
        own._game_of,
        card.empty_card,
        ways._alike,
    ):
        assert cache.cache_info().maxsize
