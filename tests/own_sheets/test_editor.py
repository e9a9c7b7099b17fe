"""The editor of own sheets."""

import base64
import zlib
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings

from rules.box.declaration import Bonus, Column, Declaration, Spread, Way, lower_box
from rules.box.game import BoxGame
from rules.registry import GAMES
from scoresheet.frame.middleware import MOST_BYTES
from scoresheet.own_sheets.editor.packing import pack
from tests.declarations import declarations, largest
from tests.own_sheets.editor import Editor
from tests.visitor import parse, words

BOX_GAMES = [key for key, game in GAMES.items() if isinstance(game, BoxGame)]


def declared(key):
    return GAMES[key].declaration({}).in_plain_words()


@pytest.fixture
def editor(visitor):
    return Editor(visitor)


def check_that_every_form_gives_it_back(visitor, sheet):
    outline = Editor(visitor, sheet)
    links = outline.page.select("main a:not(#line-box)")
    assert len(links) == len(sheet.boxes) + 7
    for link in links:
        outline.go(link["href"]).done()
        assert outline.reply.status_code == 200, outline.said
        assert outline.sheet == sheet


@pytest.mark.slow
@settings(
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(sheet=declarations())
def test_the_forms_give_any_sheet_back(visitor, sheet):
    check_that_every_form_gives_it_back(visitor, sheet)


def test_the_forms_give_back_what_only_a_file_would_spell(visitor):
    odd = Way(alike=(1, 2), run=2, faces=(6, 5), total=22, points=1, sum="all", wins=True)
    boxes = (lower_box("odd", odd, Way(run=6, points=9), Way()), *declared("yahtzee").boxes[::-1])
    sheet = Declaration("Odd", boxes=boxes[:3] + boxes[-1:], alike_box="five_of_a_kind")
    check_that_every_form_gives_it_back(visitor, sheet)


@pytest.mark.parametrize("key", BOX_GAMES)
def test_it_starts_from_any_box_game(visitor, key):
    visitor.look(f"/{key}/")
    assert parse(visitor.get("more/")).find("a", href=visitor.url + "change/")
    assert Editor(visitor).sheet == replace(declared(key), name=f"Our {GAMES[key].name}")


def test_farkle_has_no_boxes_to_change(visitor):
    visitor.look("/farkle/")
    assert "Make your own sheet" not in visitor.get("more/").text
    assert visitor.get("change/").status_code == 404


def test_a_changed_sheet_is_played_by_the_same_players_and_rescores_nothing(visitor):
    visitor.change_setup(name_1="Ada")
    visitor.score("full_house", 25)
    before = visitor.url
    editor = Editor(visitor).open("box-full_house").done({"0-points": 30})
    assert editor.line("box-full_house") == "Full house changed Three alike and a pair 30"
    assert "The one under way stays as it is, in Past games" in words(editor.page)
    visitor.look(editor.save().url)
    assert visitor.score("full_house", 25).status_code == 422
    visitor.score("full_house", 30)
    assert (visitor.names, visitor.totals) == (["Ada", "Player 2"], [30, 0])
    visitor.look(before + "?stay")
    assert [move["points"] for move in visitor.document["moves"] if "box" in move] == [25]
    assert visitor.document["game"] == "yahtzee"


def test_saving_for_later_leaves_the_game_under_way(visitor):
    visitor.score("ones", 3)
    editor = Editor(visitor).open("name").done({"name": "Gran’s"})
    assert "“Gran’s” is waiting under New game" in words(
        editor.go(editor.save(later=True).url).page
    )
    assert visitor.totals == [3, 0]
    assert "Gran’s" in visitor.get("new/").text


def test_the_proposed_name_replaces_nothing_and_a_name_that_does_says_so(visitor):
    Editor(visitor).save(later=True)
    editor = Editor(visitor).open("bonus").done({"points": 50})
    assert editor.sheet.name == "Our Yahtzee (2)"
    assert "replaces" not in words(editor.page)
    editor.open("name").done({"name": "our yahtzee"})
    assert "Saving replaces your sheet “our yahtzee”" in words(editor.page)


def test_an_own_sheet_is_changed_under_its_name(visitor, editor):
    visitor.look(editor.open("bonus").done({"points": 50}).save().url)
    again = Editor(visitor)
    assert (again.sheet.name, again.sheet.bonus) == ("Our Yahtzee", Bonus(63, 50))


def test_a_kept_sheet_is_changed_from_the_list_while_farkle_is_played(visitor, editor):
    editor.open("bonus").done({"points": 50}).save(later=True)
    visitor.new_game(game="farkle")
    editor.go(editor.go("/own-sheets/").page.find("a", string="Change")["href"])
    editor.open("dice").done({"rolls": 4})
    assert [words(mark.parent.bdi) for mark in editor.page.select("mark")] == ["Dice and rolls"]
    visitor.look(editor.save().url)
    sheet = visitor.document["sheet"]
    assert (sheet["bonus"]["points"], sheet["rolls"]) == (50, 4)


def test_editing_stores_nothing(visitor):
    with CaptureQueriesContext(connection) as queries:
        Editor(visitor).open("box").done({"name": "Poker"}).open("box-ones").press("remove")
    assert [query for query in queries if not query["sql"].lstrip().startswith("SELECT")] == []


@pytest.mark.parametrize(
    ("fields", "way", "said"),
    [
        ({"0-pattern": "alike 22"}, Way(alike=(2, 2), points=20), "20"),
        ({"0-pattern": "run 3", "0-points": 15}, Way(run=3, points=15), "15"),
        ({"0-pattern": "faces", "0-faces": "6-6, 1"}, Way(faces=(6, 6, 1), points=20), "20"),
        ({"0-pattern": "total", "0-total": 21, "0-faces": "x"}, Way(total=21, points=20), "20"),
        ({"0-pattern": "any", "0-points": "", "0-sum": "matching"}, Way(sum="all"), "5 to 30"),
        (
            {"0-sum": "matching"},
            Way(alike=(3,), points=20, sum="matching"),
            "23, 26, 29, 32, 35 or 38",
        ),
        (
            {"0-first_roll": 5, "0-wins": "on"},
            Way(alike=(3,), points=20, first_roll=5, wins=True),
            "20. On the first roll: 25",
        ),
    ],
)
def test_a_new_box_from_a_pattern(editor, fields, way, said):
    editor.open("box").done({"name": "Carré d’as"} | fields)
    assert editor.sheet.boxes[-1] == lower_box("carre_das", way, name="Carré d’as")
    assert editor.open("box-carre_das").said.startswith(f"It can score {said}.")


def test_a_box_without_a_name_is_called_by_its_pattern(editor):
    editor.open("box").done({"0-pattern": "run 4"}).open("box-sixes").done({"name": "Top"})
    editor.open("box").done({"0-pattern": "face 6"})
    assert editor.sheet.boxes[-1].name == "Four in a row"
    assert editor.sheet.boxes[6].key == "sixes_2"
    assert editor.line("box-sixes_2").startswith("Sixes")


def test_ways_are_added_and_taken_away_with_what_was_typed(editor):
    editor.open("box-full_house").press("add", {"0-points": 30})
    editor.press("add", {"1-pattern": "alike 5"}).press("drop 0", {"2-pattern": "alike 4"}).done()
    assert editor.box("full_house").ways == (Way((5,), points=30), Way((4,), points=30))


def test_a_box_is_moved_and_made_to_wait(editor):
    editor.open("box-chance").done({"place": 6, "after": "ones"})
    editor.open("order").press("down chance", name="rearrange").press("up ones", name="rearrange")
    editor.press("down sixes", name="rearrange").press("up twos", name="rearrange").done()
    keys = " ".join(box.key for box in editor.sheet.boxes[:8])
    assert keys == "twos ones threes fours fives sixes three_of_a_kind chance"
    assert editor.box("chance").after == "ones"


def test_columns_and_the_other_rules_are_set(editor):
    editor.open("columns").press("add", {"0-order": "down"})
    editor.press("up 1", {"1-name": "Sec", "1-times": 2, "1-first_roll": "on"}).done()
    editor.open("spread").done({"on": "on", "high": "chance", "low": "full_house", "times": "ones"})
    editor.open("extras").done({"extra_points": 0, "joker": "off"}).open("bonus").done({"on": None})
    editor.open("dice").done({"dice": 6, "rolls": 4, "saves_rolls": "on"})
    assert editor.sheet == Declaration(
        "Our Yahtzee",
        dice=6,
        rolls=4,
        boxes=declared("yahtzee").boxes,
        spread=Spread("chance", "full_house", "ones"),
        columns=(Column("Sec", 2, first_roll=True), Column(order="down")),
        saves_rolls=True,
    )


def test_extras_find_their_box_when_switched_on(visitor):
    editor = Editor(visitor, declared("yatzy")).open("extras").done({"extra_points": 50})
    assert (editor.sheet.alike_box, editor.sheet.extra_points) == ("five_of_a_kind", 50)


@pytest.mark.parametrize(
    ("line", "fields", "fault"),
    [
        ("box-chance", {"0-pattern": "total", "0-total": "31"}, "Chance: No roll can meet it."),
        ("box-chance", {"0-sum": ""}, "Chance: It pays nothing."),
        (
            "box-chance",
            {"0-points": "1001"},
            "Chance: “Points” takes a whole number from 0 to 1000.",
        ),
        ("box-chance", {"0-pattern": "faces", "0-faces": "17"}, "Chance: Type a digit from 1 to 6"),
        ("box", {"name": "Luck", "0-pattern": "faces"}, "Luck: Type a digit from 1 to 6"),
        ("box-ones", {"name": "x" * 31}, "Ones: A name can have up to 30 characters."),
        ("name", {"name": ""}, "The sheet needs a name."),
        ("dice", {"dice": "7"}, "“Number of dice” takes a whole number from 1 to 6."),
        ("columns", {"0-times": "two"}, "Column 1: “Times it counts” takes a whole number"),
        ("spread", {"on": "on", "high": "chance"}, "The difference: Its boxes must be different"),
    ],
)
def test_a_fault_is_named_and_nothing_typed_is_lost(editor, line, fields, fault):
    editor.open(line).done(fields)
    assert editor.reply.status_code == 422
    assert editor.said.startswith(fault)
    assert editor.go(editor.address).fields.items() >= fields.items()  # after a reload too


def test_a_box_that_others_depend_on_goes_only_after_a_yes(visitor):
    editor = Editor(visitor, declared("yamb")).open("box-max").done({"after": "ones"})
    editor.open("box-ones").press("remove")
    assert editor.said == (
        "This depends on “Ones”, and would be lost: The wait before “Max”, The difference."
    )
    sheet = editor.press("remove anyway").sheet
    assert (sheet.boxes[0].key, sheet.spread, editor.box("max").after) == ("twos", None, "")


def test_fewer_dice_name_all_that_would_go(editor):
    editor.open("dice").done({"dice": 4})
    assert editor.said.endswith("Full house, Large straight, 5 of a kind, Extras and the Joker.")
    assert len(editor.press("done anyway").sheet.boxes) == 10


@pytest.mark.slow
def test_the_largest_sheet_is_edited_and_saved_and_says_its_limits(visitor):
    editor = Editor(visitor, largest())
    assert "A sheet has room for 30 boxes." in words(editor.page)
    assert "A sheet has room for 6 columns." in words(editor.open("columns").page)
    assert "A box has room for 12 ways" in words(editor.done().open("box-box_3").page)
    assert editor.done().sheet == largest()
    assert len(editor.fields["sheet"]) < MOST_BYTES / 8
    visitor.look(editor.save().url)
    assert len(visitor.document["sheet"]["boxes"]) == 30


def test_names_stay_text(visitor):
    name = '<i id="x">%(a)s{0}'
    box = lower_box("chance", Way(sum="all"), name=name)
    boxes = (box, lower_box("plus", Way(sum="all"), after="chance"))
    editor = Editor(visitor, Declaration(name, boxes=boxes, columns=(Column(name),)))
    outline = editor.address
    for line in ("name", "order", "columns", "spread", "box-plus", "box-chance"):
        assert not editor.go(outline).page.find(id="x")
        assert not editor.open(line).page.find(id="x")
        assert name in words(editor.page) + "".join(editor.fields.values())
    assert editor.press("remove").said.startswith(f"This depends on “{name}”")


def squeezed(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    "packed",
    ["", "é", pack(declared("yamb"))[:-40], squeezed(b"[" * 99_999), squeezed(b" " * 10**7 + b"1")],
    ids=["empty", "foreign", "cut", "deep", "huge"],
)
def test_a_broken_address_says_so(visitor, packed):
    for reply in (
        visitor.get("change/", sheet=packed),
        visitor.post("change/save/", {"sheet": packed}),
    ):
        assert reply.status_code == 422
        assert "This address holds only part of a sheet" in reply.text


@pytest.mark.parametrize("line", ["box-chance", "columns", "spread", "extras", "order", "dice"])
def test_junk_in_a_form_is_refused(editor, line):
    fields = editor.open(line).fields
    for junk in ("", "-1", "9" * 5000, "run 66", "alike 666666", "face 12", "²"):
        query = fields | dict.fromkeys(set(fields) - {"sheet", "part", "box"}, junk) | {"on": "on"}
        assert editor.visitor.get("change/part/", **query, do="done").status_code in (400, 422)


def test_a_sheet_made_from_yamb_still_takes_its_announced_column_on_trust(visitor):
    visitor.new_game(game="yamb")
    editor = Editor(visitor).open("columns").done({"3-name": "Najava"})
    visitor.look(editor.save().url)
    assert "For “Najava”, name the box aloud" in words(parse(visitor.get("")))
    assert "Najava: name the box aloud" in words(parse(visitor.get("rules/")))
