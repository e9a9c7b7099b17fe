"""Sheets that a table declares for itself."""

import random
from dataclasses import replace
from itertools import combinations, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import game_file
from rules.box import examples, wording
from rules.box.declaration import DeclaredBox, Way
from rules.box.game import BoxGame
from rules.box.values import values_of
from rules.dice import distinct_rolls
from rules.errors import Illegal, Refusal
from rules.game_file.sheet_format import read_sheet, write_sheet
from rules.games import own, yahtzee
from rules.games.own import game_of
from rules.moves import ChangeSetup, Note
from rules.registry import GAMES
from tests import declarations
from tests.declarations import ONES, lower, spelled
from tests.games import FIFTY, best_boxes, box, document, extra, sheet
from tests.long_logs import throw
from tests.rules.random_play import played, summary
from tests.rules.rolls import offered


def every_choice(game):
    keys = [option.key for option in game.options]
    for values in product(*(option.alternatives for option in game.options)):
        yield dict(zip(keys, values, strict=True))


EVERY_RULE_SET = [
    pytest.param(game, options, id=f"{game.key}{list(options.values())}")
    for game in GAMES.values()
    if isinstance(game, BoxGame)
    for options in every_choice(game)
]


def like_yahtzee(**changes):
    return write_sheet(yahtzee.YAHTZEE.declaration({})) | changes


def told(declared):
    sections = game_of(read_sheet(declared)).guide({})
    return {str(part.title): " ".join(map(str, part.paragraphs)) for part in sections}


@pytest.mark.parametrize(("game", "options"), EVERY_RULE_SET)
def test_a_sheet_made_from_a_shipped_game_plays_exactly_like_it(game, options):
    declared = write_sheet(game.declaration(options))
    shipped = sheet(game=game.key, **options)
    copy = sheet(game=declared)
    assert copy.declaration.best_game_with_extras == shipped.declaration.best_game_with_extras
    opening = (
        [FIFTY | {"column": n} for n in copy.declaration.column_numbers]
        if copy.declaration.alike_box
        else []
    )
    for move in played(random.Random(1), declared, 60, opening)[-1].standing:
        if not isinstance(move.move, ChangeSetup) and shipped.allows(move.move):
            shipped, copy = shipped.apply(move.move), copy.apply(move.move)
            assert str(copy.describe(move.move)) == str(shipped.describe(move.move))
        elif not isinstance(move.move, ChangeSetup):
            assert not copy.allows(move.move)
    assert shipped.under_way
    assert summary(copy)[1:] == summary(shipped)[1:]
    for face in range(1, 7):
        roll = (face,) * copy.declaration.dice
        assert copy.offer(1, roll).points == shipped.offer(1, roll).points


def stated_points(way, roll, first_roll):
    """What one way pays, by trying every choice of dice."""
    choices = []
    if way.alike:
        choices.append(
            [
                sum(face * size for face, size in zip(faces, way.alike, strict=True))
                for faces in permutations(set(roll), len(way.alike))
                if all(roll.count(f) >= size for f, size in zip(faces, way.alike, strict=True))
            ]
        )
    if way.run:
        picks = combinations(sorted(set(roll)), way.run)
        choices.append([sum(dice) for dice in picks if dice[-1] - dice[0] == way.run - 1])
    if way.faces:
        picks = combinations(roll, len(way.faces))
        choices.append([sum(dice) for dice in picks if sorted(dice) == sorted(way.faces)])
    if not all(choices) or way.total not in (0, sum(roll)):
        return 0
    dice = max(choices[0]) if way.sum == "matching" else sum(roll) * (way.sum == "all")
    return way.points + dice + way.first_roll * first_roll


@given(st.data(), st.integers(1, 6))
def test_a_box_scores_the_best_of_its_ways_over_all_rolls(data, dice):
    ways = data.draw(st.lists(declarations.ways(dice), min_size=1, max_size=3))
    made = DeclaredBox("box", ways=tuple(ways))
    for roll, first_roll in product(distinct_rolls(dice), (False, True)):
        expected = max(stated_points(way, roll, first_roll) for way in ways)
        assert made.score(roll[::-1], first_roll) == expected
        assert expected in (0, *values_of(made, dice).legal(first_roll))
    assert made.score(examples.of_box(made, dice)) > 0


def stated_total(declared, column, report):
    boxes, total = report["boxes"], report["extra_bonus"]
    total += sum(boxes.values())
    upper = sum(boxes.get(box.key, 0) for box in declared.boxes if box.face)
    if (bonus := declared.bonus) and upper >= bonus.at:
        total += bonus.points + (upper - bonus.at) * bonus.excess
    if spread := declared.spread:
        high, low = boxes.get(spread.high, 0), boxes.get(spread.low, 0)
        factor = boxes.get(spread.times, 0) if spread.times else 1
        total += (max(0, high - low) * factor if low else 0) - high - low
    return total * column.times


@pytest.mark.slow
@given(declarations.declarations(), st.integers(0, 99))
def test_on_any_sheet_totals_add_up_and_the_game_saves_and_loads_exactly(declared, seed):
    documents = played(random.Random(seed), write_sheet(declared), 60)
    for game in (each.sheet for each in documents[::4]):
        for player in game.players:
            report = game.report(player.id)
            columns = report.get("columns", [report])
            parts = zip(declared.columns, columns, strict=True)
            assert game.total(player.id) == sum(stated_total(declared, *part) for part in parts)
            assert game.total(player.id) <= game.game.highest_total
    text = game_file.write(documents[-1])
    loaded = game_file.read(text)
    assert loaded.sheet.game.declaration({}) == declared
    assert summary(loaded.sheet) == summary(documents[-1].sheet)
    assert game_file.write(loaded) == text
    assert game_file.append(text, [Note(note="")]) == game_file.write(loaded.play(Note(note="")))


@given(declarations.declarations())
def test_any_sheet_has_a_rules_page_with_its_best_game(declared):
    words = told(write_sheet(declared))
    assert str(declared.best_game) in words["Winning"]
    assert ("The upper bonus" in words) == bool(declared.bonus)
    assert ("The difference" in words) == bool(declared.spread)
    shown = [example for part in game_of(declared).guide({}) for example in part.examples]
    assert len(shown) == len(declared.boxes)
    assert all(example.points and str(example.explanation) for example in shown)


def test_the_example_of_the_format():
    declared = spelled(
        ONES,
        lower("plus"),
        lower("minus"),
        lower("poker", {"alike": [4], "points": 40, "sum": "matching"}),
        bonus={"at": 4, "points": 30},
        spread={"high": "plus", "low": "minus", "times": "ones"},
        columns=[{"name": "Down", "order": "down"}, {"name": "Free", "times": 2}],
    )
    game = document(box("poker", "66661", column=2), game=declared)
    assert (game.sheet.total(1), str(game.latest)) == (128, "Ada: 64 in poker (Free ×2)")
    assert game_file.to_data(game)["version"] == 2


@pytest.mark.parametrize(("ones", "total"), [(2, 2), (3, 33), (5, 37)])
def test_a_bonus_with_excess_adds_each_point_above(ones, total):
    declared = spelled(ONES, bonus={"at": 3, "points": 30, "excess": True})
    assert sheet(box("ones", ones), game=declared).total(1) == total
    assert "6 earns 33" in told(declared)["The upper bonus"]


@pytest.mark.parametrize(("order", "best"), [("any", 35), ("down", 35), ("up", 5)])
def test_the_best_game_leaves_out_a_box_that_its_column_reaches_too_early(order, best):
    declared = spelled(ONES, lower("late", after="ones"), columns=[{"order": order}])
    game = sheet(*best_boxes(declared), game=declared)
    assert game.total(1) == game.game.highest_total == best


def test_a_turn_has_the_declared_dice_and_rolls():
    declared = spelled(lower("sum"), dice=2, rolls=1)
    assert sheet(throw("46"), box("sum", "46"), game=declared).total(1) == 10
    with pytest.raises(Illegal, match="no roll left"):
        sheet(throw("46"), throw("5", "6"), game=declared)


def test_a_turn_saves_all_its_rolls_but_the_first():
    declared = spelled(ONES, lower("sum"), rolls=4, saves_rolls=True)
    assert sheet({"player": 1, "saved_rolls": 3}, game=declared).report(1)["saved_rolls"] == 3
    with pytest.raises(Illegal, match="3 rolls at most"):
        sheet({"player": 1, "saved_rolls": 4}, game=declared)


def test_five_alike_without_an_upper_box_of_its_own_is_a_joker_at_once():
    declared = like_yahtzee(boxes=like_yahtzee()["boxes"][1:])
    assert sheet(FIFTY, box("large_straight", "11111"), game=declared).total(1) == 190


def test_five_alike_is_no_joker_while_the_order_keeps_its_own_box_shut():
    declared = like_yahtzee(columns=[{"order": "up"}])
    game = sheet(box("chance", 5), FIFTY, game=declared)
    assert offered(game, "44444") == {"large_straight": 0}


def test_an_ordered_column_has_room_for_an_extra_in_each_box_after_the_fifty():
    declared = like_yahtzee(columns=[{"order": "down"}])
    game = sheet(*best_boxes(declared), extra(), game=declared)
    assert game.total(1) == game.game.highest_total == 475
    with pytest.raises(Illegal, match="has room for 1 extra at most"):
        sheet(*best_boxes(declared), extra(), extra(), game=declared)


def test_a_joker_scores_in_a_box_that_adds_up_its_pattern():
    house = lower("house", {"alike": [3, 2], "sum": "all", "points": 30})
    declared = like_yahtzee(boxes=[*like_yahtzee()["boxes"], house])
    assert offered(sheet(FIFTY, box("fours", 4), game=declared), "44444")["house"] == 50


def test_extras_follow_a_box_for_five_alike_that_does_not_pay_50():
    top = lower("top", {"alike": [5], "points": 75}, name="Top")
    declared = spelled(ONES, top, alike_box="top", extra_points=20, joker="free")
    assert sheet(box("top", 75), box("ones", "11111"), game=declared).total(1) == 100
    with pytest.raises(Illegal, match="only once Top has scored"):
        sheet(extra(), game=declared)
    assert "50" not in " ".join(told(declared).values())


def test_a_familys_names_stay_as_they_are_written():
    declared = spelled(lower("b", name="%(name)s 100%"), name="%s", columns=[{"name": "%d"}, {}])
    assert str(document(box("b", 9), game=declared).latest) == "Ada: 9 in %(name)s 100% (%d)"
    with pytest.raises(Refusal, match=r"%\(name\)s 100% can be 5 to 30"):
        sheet(box("b", 31), game=declared)


def test_a_sheet_is_ranked_by_its_name_and_equal_by_its_rules():
    ours = read_sheet(spelled(ONES, name="Our Yams"))
    changed = replace(ours, name="ouryams", rolls=2)
    game = game_of(ours)
    own._game_of.cache_clear()
    assert game == game_of(ours) != game_of(changed)
    assert game.kind == game_of(changed).kind != game_of(replace(ours, name="Theirs")).kind
    assert len(game.kind) <= 32


@pytest.mark.parametrize(("points", "words"), [(1, "1 point"), (2, "2 points")])
def test_one_point_is_said_in_the_singular(points, words):
    box = DeclaredBox("pair", "Pair", ways=(Way(alike=(2,), points=points),))
    assert str(wording.how_to_score(box)).endswith(f": {words}")
