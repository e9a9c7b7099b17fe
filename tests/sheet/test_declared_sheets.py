"""Sheets that are not shaped like Yahtzee's: their rows, columns, pickers and dice."""

import json

import pytest

from rules import game_file
from scoresheet.management import terminal
from scoresheet.printing import forms
from tests import games, pdfs
from tests.visitor import HTMX, fields_of, parse, row, words

ODD = "<b>%(x)s{0}"
ANY = {"key": "any", "name": "Any", "ways": [{"sum": "all"}]}
SMALLEST = {"name": "One", "dice": 1, "rolls": 1, "boxes": [ANY]}
LARGEST = {
    "name": ODD,
    "dice": 6,
    "boxes": [ANY | {"key": f"box{n}", "name": f"{ODD} and more words {n}"} for n in range(30)],
    "columns": [{"name": f"{ODD}{n}", "first_roll": n == 5} for n in range(6)],
}


def own(sheet, *moves, **setup):
    return games.data(*moves, game=sheet, **setup)


def open_game(visitor, data):
    moves = [move | {"id": f"m{n}"} for n, move in enumerate(data["moves"])]
    response = visitor.hand_in({"document": data | {"id": "g", "moves": moves}})
    assert response.status_code == 200, response.text
    return visitor.look()


def row_names(page):
    return [words(name) for name in page.select("th[scope=row] .name")]


def picker(visitor, box, column=1):
    cell = f"player=1&box={box}&column={column}"
    return parse(visitor.get("pick/", cell=cell)).select_one("form.picker")


def values(form):
    return [words(button) for button in form.select(".values button")]


def press(visitor, form, text):
    [button] = (button for button in form.select("button") if words(button) == text)
    return visitor.post("moves/", fields_of(form) | {button["name"]: button["value"]}, headers={})


def placings(response):
    return {words(form.button): form for form in parse(response).select(".choices form")}


def test_a_sheet_without_a_bonus_has_only_its_boxes_and_the_total(visitor):
    names = row_names(open_game(visitor, games.data(game="generala")))
    assert names[5:7] == ["Sixes", "Straight"]
    assert (len(names), names[-1]) == (11, "Total")


def test_the_bonus_follows_the_upper_boxes_wherever_they_are(visitor):
    boxes = [ANY, {"key": "sixes", "face": 6}, ANY | {"key": "more", "name": "More"}]
    sheet = {"name": "Ours", "boxes": boxes, "bonus": {"at": 18, "points": 30, "excess": True}}
    page = open_game(visitor, own({"dice": 5} | sheet, games.box("sixes", 24)))
    assert row_names(page) == ["Any", "Sixes", "Subtotal", "Bonus", "More", "Total"]
    assert row(page, "Bonus") == ["36 won", "18 to go"]
    assert words(page.select_one(".bonus .hint")) == "30 at 18, and each point above that"


def test_a_spread_has_its_row(visitor):
    entries = {"ones": 3, "max": 27, "min": 8}
    moves = [games.box(key, points, column=3) for key, points in entries.items()]
    page = open_game(visitor, games.data(*moves, game="yamb", players=["Ada"]))
    names = row_names(page)
    assert names[names.index("Min") + 1] == "Difference"
    assert row(page, "Difference") == ["0", "0", "57", "0"]
    assert "(Max − Min) × Ones" in words(page)
    assert "Multiplied" not in names


def test_columns_are_named_in_heads_and_in_accessible_names(visitor):
    page = open_game(visitor, games.data(game="yamb", players=["Ada"]))
    assert [words(th) for th in page.select(".column")] == ["Down↓", "Up↑", "Free", "Announced"]
    assert page.find(id="player-1-box-twos-column-3")["aria-label"] == (
        "Twos, Ada, empty, column Free"
    )


def test_an_ordered_column_offers_one_box_and_each_other_waits_for_its_neighbour(visitor):
    page = open_game(visitor, games.data(games.box("ones", 2), game="yamb", players=["Ada"]))
    offered = page.select(":is(.downward, .upward) button:not([hidden])")
    assert [button["data-title"].split(", ")[::2] for button in offered] == [
        ["Twos", "column Down"],
        ["Yamb", "column Up"],
    ]
    assert page.find(id="player-1-box-fives-column-1")["data-after"].endswith("fours-column-1")
    assert page.find(id="player-1-box-fives-column-2")["data-after"].endswith("sixes-column-2")


def test_an_announcement_is_said_to_be_taken_on_trust(visitor):
    page = open_game(visitor, games.data(game="yamb"))
    assert "on trust" in words(picker(visitor, "ones", column=4))
    assert "on trust" not in words(picker(visitor, "ones", column=3))
    assert "For “Announced”, name the box aloud" in words(page.select_one(".paper-foot"))


def test_a_box_that_waits_for_another_offers_only_the_scratch_and_says_why(visitor):
    open_game(visitor, games.data(game="generala", double=True))
    form = picker(visitor, "double")
    assert [words(button) for button in form.select("button:not([hidden])")] == ["Scratch (0)"]
    assert "Until Generala has scored, this box can only be scratched." in words(form)
    visitor.score("five_of_a_kind", 50)
    form = picker(visitor, "double")
    assert values(form)[0] == "100"
    assert "only be scratched" not in words(form)


@pytest.mark.parametrize(
    ("box", "points"), [("straight", 20), ("full_house", 30), ("four_of_a_kind", 40)]
)
def test_generala_offers_the_first_roll_values(visitor, box, points):
    open_game(visitor, games.data(game="generala"))
    form = picker(visitor, box)
    assert values(form) == [str(points), f"{points + 5} First roll"]
    press(visitor, form, f"{points + 5} First roll")
    assert visitor.totals == [points + 5, 0]
    assert visitor.document["moves"][-1]["first_roll"] is True


def test_an_outright_win_is_told_without_a_margin(visitor):
    ahead = [games.box("sixes", 30, 2), games.box("full_house", 30, 2)]
    open_game(visitor, games.data(*ahead, game="generala"))
    press(visitor, picker(visitor, "five_of_a_kind"), "50 First roll: wins the game")
    page = visitor.look()
    assert words(page.select_one(".turn strong")) == "Ada wins!"
    assert words(page.select_one(".margin")).startswith("Ada wins outright, on the first roll")
    assert [words(li) for li in page.select(".standings li")] == ["1st Ada 50", "2nd Bo 60"]


def test_a_first_roll_column_says_so_and_its_moves_are_first_rolls(visitor):
    open_game(visitor, games.data(game="yams", columns=4))
    form = picker(visitor, "threes", column=4)
    assert "Only the first roll of a turn scores here." in words(form)
    press(visitor, form, "9")
    assert visitor.totals == [9, 0]
    assert visitor.document["moves"][-1]["first_roll"] is True


def test_entered_dice_offer_a_first_roll_only_where_it_matters(visitor):
    open_game(visitor, games.data(game="generala"))
    offered = placings(visitor.get("roll/", dice="22255"))
    assert list(offered)[:4] == ["Twos 6", "Fives 10", "Full house 30", "Full house First roll 35"]
    assert len(offered) == 11
    press(visitor, offered["Full house First roll 35"], "Full house First roll 35")
    assert visitor.totals == [35, 0]
    assert "Generala First roll: wins the game 50" in placings(visitor.get("roll/", dice="44444"))


def test_entered_dice_in_yahtzee_say_nothing_of_a_first_roll(visitor):
    assert "irst roll" not in visitor.get("roll/", dice="22255").text


@pytest.mark.parametrize(
    ("throws", "offer"), [(1, "Full house First roll 35"), (2, "Full house 30")]
)
def test_on_screen_dice_know_whether_they_are_a_first_roll(visitor, throws, offer):
    thrown = [{"player": 1, "thrown": [2, 2, 2, 5, 5]}] * throws
    open_game(visitor, games.data(*thrown, game="generala") | {"screen_dice": True})
    assert [text for text in placings(visitor.get("dice/")) if "Full" in text] == [offer]


def test_one_die_and_one_box(visitor):
    assert row_names(open_game(visitor, own(SMALLEST))) == ["Any", "Total"]
    assert values(picker(visitor, "any")) == list("123456")
    assert list(placings(visitor.get("roll/", dice="4"))) == ["Any 4"]


def test_a_single_column_has_no_head_so_its_rules_are_said_elsewhere(visitor):
    sheet = SMALLEST | {"columns": [{"order": "up", "times": 2}]}
    page = open_game(visitor, own(sheet, games.box("any", 4)))
    assert (row(page, "Multiplied"), words(page.select_one(".shape"))) == (["8", "0"], "×2")
    assert "Fill the boxes from bottom to top." in words(page.select_one(".paper-foot"))


def test_a_score_can_be_moved_only_to_the_next_box_of_an_ordered_column(visitor):
    open_game(visitor, games.data(games.box("ones", "11123", column=3), game="yamb"))
    offered = list(placings(visitor.get("move/", cell="player=1&box=ones&column=3")))
    assert offered[:3] == ["Bo Down 3", "Bo Free 3", "Bo Announced 3"]
    assert [text for text in offered if "(Down)" in text or "(Up)" in text] == [
        "Ones (Down) 3",
        "Yamb (Up) 0",
    ]


@pytest.mark.parametrize("key", ["form", "title"])
def test_no_key_of_a_box_takes_another_elements_id(visitor, key):
    page = open_game(visitor, own(SMALLEST | {"boxes": [ANY | {"key": key}]}))
    ids = [element["id"] for element in page.select("[id]")]
    assert len(ids) == len(set(ids))


def test_the_pickers_change_with_the_declaration(visitor, stranger):
    version = open_game(visitor, own(SMALLEST)).find(id="pickers")["data-version"]
    open_game(stranger, own(SMALLEST | {"dice": 2}))
    headers = HTMX | {"Scoresheet-Pickers": version}
    assert not parse(visitor.client.get(visitor.url, headers=headers)).find(id="pickers")
    assert parse(stranger.client.get(stranger.url, headers=headers)).find(id="pickers")


def test_names_stay_text(visitor):
    sheet = LARGEST | {"boxes": LARGEST["boxes"][:2]}
    data = own(sheet, games.box("box0", 6))
    open_game(visitor, data)
    cell = "player=1&box=box0&column=1"
    for route in ("", "watch/", "pick/", "move/", "roll/", "print/"):
        html = visitor.get(route, cell=cell, dice="123456").text
        assert "&lt;b&gt;%(x)s{0}" in html, route
        assert ODD not in html, route
    assert terminal.draw(game_file.read(json.dumps(data))).count(ODD) == 1 + 12 + 2


def test_the_terminal_shows_the_columns_and_the_spread():
    moves = [games.box(key, n, column=3) for key, n in {"ones": 3, "max": 27, "min": 8}.items()]
    text = terminal.draw(games.document(*moves, game="yamb", players=["Ada"]))
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert lines[0] == "Yamb Ada Down↓ Ada Up↑ Ada Free Ada Announced"
    assert "Difference 0 0 57 0" in lines


@pytest.mark.slow
@pytest.mark.parametrize("large", ["", "on"])
@pytest.mark.parametrize("sheet", [SMALLEST, LARGEST], ids=["smallest", "largest"])
def test_the_extremes_print_on_the_pages_that_were_reckoned(visitor, sheet, large):
    data = own(sheet, players=["Ada", "Bo", "Cy"])
    open_game(visitor, data)
    document = game_file.read(json.dumps(data))
    for layout in forms.LAYOUTS:
        choices = {"layout": layout, "paper": "letter", "large": large}
        response = visitor.get("sheet.pdf", **choices)
        form = forms.PrintForm(document, choices)
        assert form.is_valid()
        texts = pdfs.pages(response.content)
        assert len(texts) == len(form.printout.pages), layout
        assert f"{sheet['name']} score sheet" in texts[0]
