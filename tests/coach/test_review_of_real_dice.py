"""What the coach was asked about real dice gets from its panel, through the log, to the review."""

import json

import pytest

from rules import game_file
from scoresheet.coach import building, hindsight, solutions
from scoresheet.coach.solutions import RuleSet
from scoresheet.sheet.tapped import MOST_ASKED, read_asked
from tests import games
from tests.visitor import HTMX, fields_of, parse, words


@pytest.fixture(autouse=True)
def table():
    building.build(RuleSet.of(games.sheet()))


class Panel:
    """Enter dice, or the calculator, without JavaScript."""

    def __init__(self, visitor, game="yahtzee", coach=True):
        self.visitor = visitor
        if game != "yahtzee":
            visitor.new_game(game=game)
        if coach:
            visitor.post("aids/", {"coach": "on"})
        self.page = parse(visitor.get("roll/"))

    def send(self, **pressed):
        fields = fields_of(self.page.select_one("#keypad")) | pressed
        self.page = parse(self.visitor.get("roll/", **fields))
        return self

    def tap(self, faces):
        return self.send(face=faces)

    def erase(self, dice):
        for _die in range(dice):
            self.send(back=1)
        return self

    def pick(self, faces):
        assert self.page.select(f'[name=choose][value="{faces}"]')
        return self.send(choose=faces)

    def end(self, selector):
        """Presses the button that ends the turn, and returns what the move says was asked."""
        button = self.page.select_one(f"[data-move] button{selector}")
        fields = fields_of(button.find_parent("form")) | {button["name"]: button["value"]}
        assert self.visitor.post("moves/", fields, {}).status_code == 302
        self.visitor.look()
        return self.visitor.document["moves"][-1].get("asked")

    def judged(self):
        [turn] = hindsight.judged_turns(game_file.read(json.dumps(self.visitor.document)))
        return turn


def slips(turn):
    return [(choice.made, choice.best) for choice in turn.choices if choice.cost > 0.05]


def judged(move, **setup):
    return hindsight.judged_turns(games.document(move, **setup))


def test_a_box_written_with_rolls_left_against_the_advice(visitor):
    assert Panel(visitor).tap("12346").send(left=2).end("[value=small_straight]") == "12346/2"
    assert visitor.document["version"] == 1
    visitor.end_game()
    assert (
        "Played: Write 30 in Small straight, with 2 rolls left "
        "Better: Keep the 1-2-3-4 and roll again"
    ) in words(parse(visitor.get("coach/")))


def test_rolls_left_that_nobody_stated_accuse_nobody(visitor):
    panel = Panel(visitor).tap("12346")
    assert "This is for a first roll." in words(panel.page)
    assert panel.end("[value=small_straight]") == "12346"
    assert (slips(panel.judged()), panel.judged().is_whole) == ([], False)


@pytest.mark.parametrize(
    ("asked", "count", "is_whole"),
    [("12366-123,12346/1", 0, False), ("12366/2-123,12346/1", 1, True)],
)
def test_counting_down_from_a_guess_is_still_a_guess(asked, count, is_whole):
    [turn] = judged(games.box("small_straight", "12346", asked=asked))
    early = [made for made, _best in slips(turn) if "left" in made]
    assert (len(early), turn.is_whole) == (count, is_whole)


@pytest.mark.parametrize(("game", "dice"), [("yahtzee", "12346"), ("farkle", "666612")])
def test_advice_only_afterwards(visitor, game, dice):
    Panel(visitor, game)
    visitor.post("aids/", {"coach": "on", "afterwards_1": "on"})
    shown = [parse(visitor.get("roll/", player=id, dice=dice)).select("#advice") for id in (1, 2)]
    assert [*map(bool, shown)] == [False, True]
    assert "Gets advice only afterwards." in words(parse(visitor.get("coach/")))
    panel = Panel(visitor, coach=False).tap(dice)
    if game == "farkle":
        panel.erase(3).end("[name=kept]")
    else:
        panel.send(left=2).end("[value=small_straight]")
    assert (len(slips(panel.judged())), panel.judged().is_whole) == (1, True)
    assert visitor.document["version"] == 1
    visitor.post("aids/", {"coach": "on", "screen_dice": "on", "afterwards_2": "on"})
    assert not parse(visitor.post("dice/", {"player": 2, "was": 0})).select("#advice, .advised")


@pytest.mark.parametrize(("keep", "rest", "count"), [("1234", "5", 0), ("234", "15", 1)])
def test_a_pick_is_judged(visitor, keep, rest, count):
    panel = Panel(visitor).tap("12346").pick(keep).tap(rest)
    assert panel.end("[value=large_straight]") == f"12346-{keep},{keep}{rest}/1"
    worse = ("Keep the 2-3-4 and roll again", "Keep the 1-2-3-4 and roll again")
    assert (slips(panel.judged()), panel.judged().is_whole) == ([worse] * count, True)


@pytest.mark.parametrize(("left", "count"), [(2, 0), (1, 1), (0, 0)])
def test_a_new_roll_without_a_pick_is_seen_in_part(visitor, left, count):
    panel = Panel(visitor).tap("12366").erase(2).tap("46").send(left=left)
    assert panel.end("[value=small_straight]") == f"12366,12346/{left}"
    assert (len(slips(panel.judged())), panel.judged().is_whole) == (count, False)


@pytest.mark.parametrize(
    "asked",
    ["12346/2-66,23456/1", "11346/2-11,23456/1", "12346/2-234,23466/1,12346/2,23456/1", "23456/0"],
)
def test_a_pick_that_was_not_played_is_not_judged(asked):
    [turn] = judged(games.box("large_straight", "23456", asked=asked))
    assert (len(turn.choices), turn.is_whole) == (1, False)


def test_rolls_left_that_the_entry_denies_are_not_believed():
    building.build(RuleSet.of(games.sheet(game="generala")))
    plain = games.box("full_house", "22333")
    assert judged(plain | {"asked": "22333/2"}, game="generala") == judged(plain, game="generala")
    [served] = judged(plain | {"asked": "22333/2", "first_roll": True}, game="generala")
    assert served.is_whole


def test_nothing_is_kept_without_advice(visitor, monkeypatch):
    assert Panel(visitor, coach=False).tap("12346").end("[value=chance]") is None
    visitor.play(player=2, box="chance", dice="12346", asked="12346/2")
    visitor.look()
    assert "asked" not in visitor.document["moves"][-1]
    assert Panel(visitor).send(alike=1, face=6).end("[value=sixes]") is None

    def not_ready(sheet, player):
        raise solutions.NotReady

    monkeypatch.setattr("scoresheet.coach.box.coaching.outlook_for", not_ready)
    assert Panel(visitor).tap("12346").end("[value=ones]") is None
    assert Panel(visitor, "farkle").end("[name=points]") is None


def test_advice_that_was_waited_for_brings_along_what_was_asked(visitor):
    Panel(visitor)
    headers = HTMX | {"HX-Trigger": "advice"}
    page = parse(visitor.client.get(visitor.url + "roll/", {"dice": "12346"}, headers=headers))
    for swapped in ("#asked[hx-swap-oob]", "[hx-swap-oob] [data-move] [name=asked]"):
        assert page.select_one(swapped)["value"] == "12346"


def test_worse_dice_set_aside_in_farkle(visitor):
    panel = Panel(visitor, "farkle").tap("666612").erase(3)
    assert panel.end("[name=kept]") == "666612-666"
    [(made, best)] = slips(panel.judged())
    assert (made, "6-6-6-6" in best) == ("Set aside the 6-6-6 and bank 600", True)
    assert panel.judged().is_whole


@pytest.mark.parametrize(
    ("rolls_on", "faces", "end", "is_whole"),
    [(True, "2", ",2", True), (True, "", ",", True), (False, "", "", False)],
)
def test_rolling_on_against_the_advice_into_a_farkle(visitor, rolls_on, faces, end, is_whole):
    panel = Panel(visitor, "farkle").tap("666612").pick("16666")
    if rolls_on:
        panel.send(on=1).tap(faces)
    assert panel.end("[name=points]") == "666612-16666" + end
    assert slips(panel.judged()) == [
        ("Set aside the 1-6-6-6-6 and roll 1 die", "Set aside the 1-6-6-6-6 and bank 1100")
    ]
    assert panel.judged().is_whole == is_whole


def test_a_farkle_roll_that_was_not_tapped_whole_is_seen_in_part(visitor):
    panel = Panel(visitor, "farkle").tap("155234").erase(6).tap("6666").send(on=1)
    assert panel.end("[name=points]") == "-6666,"
    assert (len(slips(panel.judged())), panel.judged().is_whole) == (1, False)


def test_it_is_bounded(visitor):
    panel = Panel(visitor).send(asked=",".join(["66666/2-6666"] * MOST_ASKED)).tap("12346")
    assert len(read_asked(panel.end("[value=chance]"))) == MOST_ASKED
    panel = Panel(visitor, "farkle").send(kept=",".join(["1"] * 30))
    assert len(read_asked(panel.end("[name=points]"))) == MOST_ASKED


NONSENSE = [7, True, ["12346"], {"a": 1}, "x", "\ud800", "\0", "1," * 200, "1," * 20, "-", "/", ","]
NONSENSE += ["23456/9", "23456", "234/2-2,23456/1", "23456/2-23456,23456/1", "23456/0-2,23456/0"]
NONSENSE += ["222222222222", "-222222222222", "111234-2", "1-1,1-1", "223346-1", "-,-,-"]


def test_nonsense_neither_stops_the_game_nor_the_review():
    ends = [(games.box("chance", "23456"), "yahtzee")]
    ends += [(games.bank(entry), "farkle") for entry in ("6666,1", 0, 500)]
    for move, game in ends:
        for asked in NONSENSE:
            document = games.document(move | {"asked": asked}, game=game)
            assert document.sheet.total(1) == games.sheet(move, game=game).total(1)
            assert len(game_file.write(document).encode()) < 600
            hindsight.judged_turns(document)


def test_nonsense_in_a_form_does_not_cost_the_move(visitor):
    assert Panel(visitor).send(asked="é<").tap("12346").end("[value=chance]") == "12346"
    assert visitor.play(player=2, box="chance", dice="12346", asked="é<").status_code == 200
