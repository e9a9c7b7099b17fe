"""The coach on whatever a table declares."""

import random

import pytest

from rules.game_file.sheet_format import write_sheet
from rules.players import Player, Setup
from rules.registry import GAMES
from scoresheet.coach import building, solutions
from scoresheet.coach.box import outlook
from scoresheet.coach.solutions import RuleSet
from tests import games
from tests.coach import solo
from tests.coach.brute_force import brute_force, falls
from tests.coach.own import ANY, own_sheet

pytestmark = pytest.mark.slow


def random_sheet(seed):
    draw = random.Random(seed)
    dice = draw.choice([1, 2, 2, 3, 3])
    boxes = [
        {"key": f"u{face}", "name": "Up", "face": face}
        for face in draw.sample(range(1, 7), seed % 3)
    ]
    for n in range(draw.randint(not boxes, 2)):
        ways = []
        for _way in range(draw.randint(1, 2)):
            needs = draw.choice([{}, {"alike": [dice]}, {"faces": [6]}, {"total": dice + 2}])
            pays = draw.choice([{"points": draw.randint(1, 20)}, {"sum": "all"}])
            ways.append(needs | pays | draw.choice([{}, {"first_roll": 5}]))
        boxes.append({"key": f"l{n}", "name": f"Low {n}", "ways": ways})
    draw.shuffle(boxes)
    if len(boxes) > 1 and draw.random() < 0.5:
        boxes[0]["after"] = boxes[-1]["key"]
    more = {}
    if upper := sum(box.get("face", 0) for box in boxes):
        bonus = {"at": draw.randint(1, upper), "points": 10, "excess": draw.random() < 0.5}
        more = draw.choice([{}, {"bonus": bonus}, {"bonus": bonus}])
    column = {
        "times": draw.randint(1, 2),
        "order": draw.choice(["any", "any", "down", "up"]),
        "first_roll": draw.random() < 0.2,
    }
    return own_sheet(boxes, dice=dice, rolls=draw.randint(1, 4), columns=[column], **more)


@pytest.mark.parametrize("seed", range(40))
def test_a_random_small_sheet_agrees_with_brute_force(seed):
    sheet = random_sheet(seed)
    building.build(RuleSet.of(sheet))
    seen, left = outlook.outlook_for(sheet, 1), sheet.declaration.rolls - 1
    assert seen.expected == pytest.approx(brute_force(sheet), abs=1e-4)
    rolls = falls(sheet.declaration.dice).items()
    average = sum(p * seen.plays(roll, left, True)[0].expected for roll, p in rolls)
    assert average == pytest.approx(seen.expected, abs=1e-4)
    for level in ("best", "gentle"):
        assert solo.play(sheet.game.start(Setup((Player(1, computer=level),), {})), seed).finished


def test_six_dice_agree_with_brute_force():
    boxes = [{"key": "run", "name": "Run", "ways": [{"run": 6, "points": 50, "first_roll": 50}]}]
    sheet = own_sheet(boxes, dice=6, rolls=2)
    building.build(RuleSet.of(sheet))
    assert outlook.outlook_for(sheet, 1).expected == pytest.approx(brute_force(sheet), abs=1e-4)


def declared(game, **options):
    return write_sheet(GAMES[game].declaration(options).in_plain_words())


@pytest.mark.parametrize("game", ["yahtzee", "yacht", "generala"])
def test_a_renamed_and_reordered_sheet_shares_the_table_that_ships(game):
    sheet = declared(game)
    sheet["boxes"] = [box | {"name": box["key"]} for box in reversed(sheet["boxes"])]
    rules = RuleSet.of(own_sheet(**sheet))
    assert rules.file == RuleSet.of(games.sheet(game=game)).file
    assert solutions.ships(rules)


def test_a_reordered_sheet_reads_the_shared_table_rightly():
    shipped = games.sheet(games.box("straight", 20), games.box("twos", 4), game="generala")
    building.build(RuleSet.of(shipped))
    sheet = declared("generala")
    sheet["boxes"].reverse()
    ours = own_sheet(**sheet, moves=[games.box("straight", 20), games.box("twos", 4)])
    assert outlook.outlook_for(ours, 1).expected == outlook.outlook_for(shipped, 1).expected


@pytest.mark.parametrize(
    "change",
    [
        {"rolls": 4},
        {"bonus": {"at": 63, "points": 35, "excess": True}},
        {"bonus": {"at": 62, "points": 35}},
        {"columns": [{"order": "up"}]},
        {"columns": [{"first_roll": True}]},
    ],
)
def test_any_change_to_the_rules_needs_a_table_of_its_own(change):
    assert not solutions.ships(RuleSet.of(own_sheet(**declared("yams") | change)))


def chances(count):
    return [{"key": f"c{n}", "name": f"Chance {n}", "ways": ANY} for n in range(count)]


def test_a_sheet_with_too_many_positions_has_no_coach():
    yatzy = declared("yatzy")
    assert not own_sheet(chances(12)).no_coach
    assert not own_sheet(**yatzy | {"boxes": yatzy["boxes"] + chances(1)}).no_coach
    for large in (
        own_sheet(chances(13)),
        own_sheet(**yatzy | {"boxes": yatzy["boxes"] + chances(2)}),
    ):
        assert str(large.no_coach).endswith("player: it has too many positions to work out.")


@pytest.mark.parametrize(
    ("uppers", "lowers", "more"), [(7, 12, {}), (12, 0, {"bonus": {"at": 120, "points": 5}})]
)
def test_a_sheet_whose_table_is_small_but_slow_to_build_has_no_coach(uppers, lowers, more):
    upper = [{"key": f"u{n}", "name": f"Up {n}", "face": n % 6 + 1} for n in range(uppers)]
    assert own_sheet(upper + chances(lowers), **more).no_coach


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_that_ships_declares_what_its_pad_allows(game):
    assert game.has_coach == (game.why_no_coach({}) is None)


@pytest.mark.parametrize("rule", ["forced", "free", "top", "either"])
def test_a_joker_on_an_unusual_sheet_agrees_with_brute_force(rule):
    boxes = [
        {"key": "sixes", "face": 6},
        {"key": "five", "name": "Five", "ways": [{"alike": [5], "points": 50, "first_roll": 9}]},
        {"key": "run", "name": "Run", "after": "five", "ways": [{"run": 4, "points": 30}]},
    ]
    sheet = own_sheet(boxes, rolls=2, alike_box="five", joker=rule, extra_points=100)
    building.build(RuleSet.of(sheet))
    assert outlook.outlook_for(sheet, 1).expected == pytest.approx(brute_force(sheet), abs=1e-4)
