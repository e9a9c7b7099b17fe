import pytest

from tests.visitor import fields_of, parse, row, words

EXACT = {"target": 5000, "exact_target": "on", "least_turn": 350}


@pytest.fixture
def table(visitor):
    visitor.look("/farkle/")
    return visitor


def test_a_named_table_leaves_the_further_options_alone(table):
    fields = table.setup_form() | {"dice": 5, "ending": "round", "rearrange": "preset classic"}
    form = parse(table.post("players/rearrange/", fields))
    assert form.select_one("[aria-pressed=true]").string == "Classic"
    table.post("players/", fields_of(form))
    beside = words(table.look().select_one(".beside"))
    assert beside.startswith("What scores: Classic Each 1 100")
    assert beside.endswith(
        "You play with 5 dice. Your first score can be as small as any other. "
        "When someone reaches 10000, you finish that round."
    )


def test_the_calculator_has_five_dice_and_reads_a_short_straight(table):
    table.change_setup(dice=5, short_straight=750)
    page = parse(table.get("roll/", player=1, dice="23456"))
    assert len(page.select(".slots > span")) == 5
    assert words(page.select_one(".this-roll")) == "a short straight for 750"
    assert words(page.select_one(".hot")) == "Hot dice! 5"


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ("", "Exactly 500 to go. A higher turn counts 0."),
        ("1", "A turn must bank at least 350; 100 is too little."),
        ("444", "This leaves 100 to go, which no bank can hit."),
        ("555", "That hits the target exactly!"),
        ("666", "Past the target: with 500 to go, this turn counts 0."),
    ],
)
def test_the_calculator_says_how_a_bank_stands_to_an_exact_target(table, dice, said):
    table.change_setup(**EXACT)
    table.play(player=1, points=4500)
    assert words(parse(table.get("roll/", player=1, dice=dice)).select_one(".obstacle")) == said


def test_the_sheet_strikes_out_a_turn_past_an_exact_target(table):
    table.change_setup(**EXACT)
    for player, points in [(1, 4900), (1, 400), (2, 5000)]:
        page = parse(table.play(player=player, points=points))
    assert "past the target" in row(page, "2")[0]
    assert "Last round! Match 5000" in words(page.select_one(".status"))
    assert page.select_one(".open button")["data-warning"] == (
        "Bank at least 350. With 100 to go, no bank can hit the target."
    )


def test_hidden_totals_stay_out_of_the_keypad(table):
    table.change_setup(**EXACT, hide_totals="on")
    page = parse(table.play(player=1, points=4400))
    assert not any("600" in cell["data-warning"] for cell in page.select(".open button"))


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"ending": "at_once"}, ["bank 100 Wins the game", "banks a turn that wins"]),
        ({"exact_target": "on"}, ["bank 100 Best", "It cannot tell"]),
    ],
)
def test_the_coach_says_what_it_makes_of_the_end(table, rules, said):
    table.post("aids/", {"coach": "on"})
    table.look()
    table.change_setup(**rules)
    table.play(player=1, points=9900)
    dice = "122334" if "ending" in rules else "112334"
    advice = words(parse(table.get("roll/", player=1, dice=dice)).select_one("#advice"))
    assert [part for part in said if part in advice] == said
