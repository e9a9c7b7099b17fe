"""However a game is entered, it ends as the plain one, whose rolls are entered as they fall."""

import json
import os
import random
import re
from dataclasses import dataclass, replace
from itertools import count, product

import pytest

from rules import game_file
from rules.box import judging
from rules.dice import Roll, all_alike
from rules.errors import Refusal
from rules.moves import EnterPoints, EnterRoll, Spot, Throw, TransferBox, Undo
from rules.registry import GAMES
from tests import games
from tests.games import FIFTY, box, clear, moved

RULES = [
    *(
        {"game": game, "joker": joker}
        for game, joker in product(["yahtzee", "triple_yahtzee"], ["forced", "free", "off"])
    ),
    *({"game": "kniffel", "joker": joker} for joker in ["top", "either", "forced", "free", "off"]),
    {"game": "yahtzee", "extra_bonus": False},
    {"game": "yatzy", "forced_order": True},
    {"game": "generala", "double": True},
    {"game": "yams", "columns": 4},
    *({"game": game} for game in ["yatzy", "maxi_yatzy", "yacht", "generala", "yams", "yamb"]),
    {"game": "short"},
]


@dataclass(frozen=True)
class Turn:
    """What happened at the table, and what it earned in the plain game."""

    player: int
    spot: Spot
    dice: Roll
    first_roll: bool
    points: int
    earns_extra: bool
    wins: bool

    @property
    def where(self):
        return {"player": self.player, "box": self.spot.box, "column": self.spot.column}


def plain_game(rng, rules):
    """With five alike in a third of the turns, and the 50 taken early."""
    sheet, turns = games.sheet(**rules), []
    declaration = sheet.declaration
    for _turn in range(sheet.rounds * len(sheet.players)):
        if (player := sheet.next_player) is None:
            break
        dice = tuple(
            rng.choices(rng.choice(["123456", "456", rng.choice("123456")]), k=declaration.dice)
        )
        dice = tuple(map(int, dice))
        first_roll = declaration.heeds_first_roll and rng.random() < (
            0.1 if all_alike(dice) else 0.4
        )
        offered = sheet.offer(player.id, dice, first_roll).points
        spot = rng.choice([rng.choice(list(offered)), *[max(offered, key=offered.get)] * 2])
        where = {"player": player.id, "box": spot.box, "column": spot.column}
        sheet = sheet.apply(EnterRoll(**where, dice=dice, first_roll=first_roll))
        card = sheet.card(player.id)
        entry = card.entries[spot]
        earned = entry.points, card.earned_extra(spot), entry.wins
        turns.append(Turn(player.id, spot, dice, first_roll, *earned))
    return sheet, turns


class Scorer:
    """Enters turns as a person might, with one slip at a time, put right some turns later."""

    def __init__(self, rng, rules):
        self.rng, self.document, self.ids = rng, games.document(**rules), count()
        self.truth = {}  # the turn behind each entry, by where it is written
        self.put_right = None
        self.routes = set()

    @property
    def sheet(self):
        return self.document.sheet

    def take(self, move):
        self.document = self.document.take(replace(move, id=f"m{next(self.ids)}"))

    def enter(self, turn):
        if self.put_right and self.rng.random() < 0.2:
            self.mend()
        if not self.put_right and self.rng.random() < (0.7 if all_alike(turn.dice) else 0.1):
            try:
                return self.slip(turn)
            except Refusal:
                pass  # the sheet has caught it
        try:
            self.write(turn, turn.player, turn.spot)
        except Refusal:  # the slip is in the way, and so is noticed
            self.mend()
            self.write(turn, turn.player, turn.spot)

    def write(self, turn, player, spot, was=None):
        """By dice or by a tap. Five alike is tapped unless the picker offers to say more of it."""
        where = {"player": player, "box": spot.box, "column": spot.column, "was": was}
        card = self.sheet.card(player).when_writing(spot)
        tells_all = judging.only_roll(card.declaration, spot, turn.points) or not turn.earns_extra
        is_offered = judging.alike_earns_more(card) and all_alike(turn.dice)
        is_legal = turn.points in (0, *card.declaration.values[spot.box].legal(turn.first_roll))
        can_tap = spot == turn.spot and is_legal and not turn.wins and (tells_all or not is_offered)
        route = self.rng.choice(["dice", "screen", *["tap"] * 3 * bool(can_tap)])
        if route == "tap":
            self.take(EnterPoints(**where, points=turn.points, first_roll=turn.first_roll))
        else:
            entered = EnterRoll(**where, dice=turn.dice, first_roll=turn.first_roll)
            self.document.take(entered)  # so that dice are thrown only if they can be written
            if route == "screen" and was is None and not card.declaration.saves_rolls:
                for _ in range(1 if turn.first_roll else 2):
                    self.take(Throw(player=player, thrown=turn.dice))
            self.take(entered)
        self.routes.add(route)
        self.truth[player, spot] = turn

    def slip(self, turn):
        kind = self.rng.choice(["player", "player", "box", "value"])
        if kind == "value":
            values = self.sheet.declaration.values[turn.spot.box].usual
            wrong = self.rng.choice([points for points in (0, *values) if points != turn.points])
            self.take(EnterPoints(**turn.where, points=wrong))
            self.put_right = lambda: self.correct(turn)
            return
        player = 3 - turn.player if kind == "player" else turn.player
        spot = (
            turn.spot if kind == "player" else self.rng.choice(self.sheet.card(player).open_spots)
        )
        if (player, spot) == (turn.player, turn.spot):
            self.write(turn, player, spot)
            return
        self.write(turn, player, spot)
        self.put_right = lambda: self.move_home(turn, player, spot)

    def correct(self, turn):
        self.write(turn, turn.player, turn.spot, was=self.sheet.card(turn.player).points(turn.spot))
        self.routes.add("correction")

    def move_home(self, turn, player, spot):
        where = {"player": player, "box": spot.box, "column": spot.column}
        where["was"] = self.sheet.card(player).points(spot)
        to = {"to_player": turn.player, "to_box": turn.spot.box, "to_column": turn.spot.column}
        self.take(TransferBox(**where, **to))
        if self.rng.random() < 0.3:
            self.take(Undo(undo=self.document.undoable.move.id))
            self.take(TransferBox(**where, **to))
        self.truth[turn.player, turn.spot] = turn
        self.routes.add("move")

    def mend(self):
        if self.put_right:
            self.put_right()
        self.put_right = None

    def answer_truthfully(self):
        for _ in self.sheet.questions:
            answers = [move for _label, move in self.sheet.questions[0].answers]
            turn = self.truth[answers[-1].player, answers[-1].spot]
            self.take(answers[0] if turn.earns_extra or turn.wins else answers[-1])
            self.routes.add("answer")


def outcome(sheet):
    return [sheet.report(player.id) for player in sheet.players], sheet.announced


def test_these_are_all_the_box_games():
    assert {rules["game"] for rules in RULES} == set(GAMES) - {"farkle"}


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: "-".join(map(str, rules.values())))
def test_any_route_ends_with_the_totals_and_the_winner_of_the_plain_game(rules):
    routes = set()
    for seed in range(int(os.environ.get("SCORESHEET_TEST_RUNS", 6))):
        rng = random.Random(seed)
        plain, turns = plain_game(rng, rules)
        scorer = Scorer(rng, rules)
        for turn in turns:
            scorer.enter(turn)
        scorer.mend()
        if scorer.sheet.announced:
            assert scorer.sheet.announced == plain.winners, seed
        scorer.answer_truthfully()
        assert outcome(scorer.sheet) == outcome(plain), seed
        stored = game_file.read(game_file.write(scorer.document))
        assert outcome(stored.sheet) == outcome(plain), seed
        routes |= scorer.routes
    assert {"dice", "tap", "move", "correction"} <= routes


def made(*moves, **setup):
    """The game as people make it, move by move."""
    document = games.document(**setup)
    for number, fields in enumerate(moves):
        document = document.take(games.move(fields | {"id": f"m{number}"}, document.sheet))
    return document


def answered(document, label):
    answers = {str(text): move for text, move in document.sheet.questions[0].answers}
    return document.take(replace(answers[label], id=f"answer{len(document.moves)}"))


def totals(document):
    return [document.sheet.total(player.id) for player in document.sheet.players]


def asked(document):
    return [
        re.sub("[\u2068\u2069]", "", str(question.text)) for question in document.sheet.questions
    ]


BOS_FIFTY = FIFTY | {"player": 2}
FIFTY_HOME = moved("five_of_a_kind", 50, 1, player=2)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([FIFTY, box("fives", 25)], [175, 0]),
        ([FIFTY, box("fives", 25, 2), moved("fives", 25, 1, player=2)], [175, 0]),
        ([box("fives", 25, 2), FIFTY, moved("fives", 25, 1, player=2)], [75, 0]),
        ([BOS_FIFTY, box("fives", 25), FIFTY_HOME], [175, 0]),
        ([BOS_FIFTY, box("fives", 25, 2), FIFTY_HOME, BOS_FIFTY], [50, 75]),
        ([BOS_FIFTY, box("fives", 25), clear("five_of_a_kind", 50, 2), FIFTY], [175, 0]),
        ([box("fives", 20), FIFTY, box("fives", "55555", was=20)], [75, 0]),
        ([box("five_of_a_kind", 0), box("fives", 25), FIFTY | {"was": 0}], [175, 0]),
        ([FIFTY, box("fives", 25), clear("five_of_a_kind", 50), box("ones", 0), FIFTY], [175, 0]),
        ([FIFTY, box("chance", 20), moved("chance", 20, to_box="fours")], [170, 0]),
        ([FIFTY, box("fives", 25, as_written=True)], [75, 0]),
    ],
)
def test_an_entry_earns_what_it_would_have_at_its_turn(moves, expected):
    document = made(*moves)
    assert (totals(document), asked(document)) == (expected, [])


def test_a_stored_game_keeps_its_totals_and_is_asked_about():
    moves = FIFTY, box("fives", 25, 2), moved("fives", 25, 1, player=2), box("fours", 20)
    stored = games.document(*moves)
    assert totals(stored) == [95, 0]
    assert asked(stored) == [
        "Was Ada’s 25 in Fives another 5 of a kind? That earns 100 more.",
        "Was Ada’s 20 in Fours another 5 of a kind? That earns 100 more.",
    ]
    settled = answered(answered(stored, "No"), "Yes, add 100")
    assert (totals(settled), asked(settled)) == ([195, 0], [])


def test_a_moved_value_that_could_be_a_joker_is_asked_about():
    moves = box("fours", 8), FIFTY, box("large_straight", 40, 2)
    document = made(*moves, moved("large_straight", 40, 1, player=2))
    assert len(asked(document)) == 1
    assert totals(answered(document, "Yes, add 100")) == [198, 0]
    assert asked(made(*moves[:2], box("large_straight", 40))) == []  # its picker has asked


def test_a_value_that_only_a_forbidden_roll_scores_is_asked_about():
    document = made(FIFTY, box("four_of_a_kind", 30))
    assert asked(document) == [
        "Ada’s 30 in 4 of a kind can only be five alike. "
        "Joker rule: Sixes is open, so it must go there."
    ]
    put_right, left = (
        answered(document, label) for label in ("Move it to Sixes", "Leave it as it is")
    )
    assert (totals(put_right), asked(put_right)) == ([180, 0], [])
    assert (totals(left), asked(left)) == ([80, 0], [])


def test_a_joker_that_is_worth_more_than_was_tapped_is_asked_about():
    document = made(FIFTY, box("four_of_a_kind", 15), game="kniffel")
    assert totals(answered(document, "Make it 30")) == [130, 0]


@pytest.mark.parametrize("generala", [0, 50])
def test_five_alike_in_an_upper_box_may_have_won_generala(generala):
    document = made(box("five_of_a_kind", generala), box("sixes", 30), game="generala")
    assert answered(document, "First roll: wins the game").sheet.won_outright.name == "Ada"
    assert asked(answered(document, "No")) == []


@pytest.mark.parametrize("is_announced", [True, False])
def test_no_winner_is_announced_while_an_answer_could_change_it(is_announced):
    bo = box("chance", 30, 2) if is_announced else box("large_straight", 40, 2)
    sheet = games.sheet(FIFTY, box("fours", 20), bo, box("small_straight", 30, 2), {"end": True})
    assert bool(sheet.announced) == is_announced


def test_a_bonus_that_is_switched_on_later_asks_nothing_of_earlier_turns():
    document = made(FIFTY, box("fours", 20), games.setup(extra_bonus=True), extra_bonus=False)
    assert (totals(document), asked(document)) == ([70, 0], [])


@pytest.mark.parametrize(
    "game",
    [
        "yahtzee",
        {"name": "Ours", "boxes": [{"key": "ones", "face": 1}, {"key": "twos", "face": 2}]},
    ],
)
def test_only_a_move_that_needs_it_raises_the_version(game):
    plain = made(box("ones", 1), box("ones", 2, was=1), moved("ones", 2, 2), game=game)
    assert json.loads(game_file.write(plain))["version"] == 2
    marked = plain.play(EnterPoints(player=1, box="twos", points=2, in_turn=True))
    appended = game_file.append(game_file.write(plain), marked.moves[-1:])
    assert appended == game_file.write(marked)
    assert json.loads(appended)["version"] == 3


def test_a_file_with_too_many_such_moves_is_refused():
    moves = [box("ones", 1 + n % 2, was=2 - n % 2, in_turn=True) for n in range(101)]
    with pytest.raises(Refusal, match="up to 100 changes"):
        games.document(box("ones", 2), *moves)
