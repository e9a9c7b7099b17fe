import pytest

from rules.registry import GAMES
from scoresheet.models import StoredGame
from tests.visitor import fields_of, parse, row


@pytest.mark.parametrize("key", GAMES)
def test_each_game_has_an_address_a_rules_page_and_only_its_own_options(visitor, key):
    visitor.look(f"/{key}/")
    assert (visitor.document["game"], StoredGame.objects.count()) == (key, 0)
    assert parse(visitor.client.get(f"/rules/{key}/")).select(".examples .die")
    fields = parse(visitor.get("players/")).select("form.setup .field input")
    offered = {field["name"] for field in fields}
    assert offered == {option.key for option in GAMES[key].options} | {"hide_totals"}


def test_a_games_address_opens_the_last_game_of_that_kind(visitor):
    visitor.change_setup(name_1="Ada")
    visitor.score("ones", 3)
    visitor.look("/farkle/")
    visitor.play(player=1, points=500)
    assert (visitor.names, visitor.totals) == (["Ada", "Player 2"], [500, 0])
    assert row(visitor.look("/yahtzee/"), "Total") == ["3", "0"]


def test_a_tables_house_rules_are_remembered(visitor):
    visitor.new_game(game="yatzy")
    visitor.change_setup(bonus_at="42")
    visitor.new_game(game="farkle")
    visitor.new_game(game="yatzy")
    assert visitor.document["options"]["bonus_at"] == 42


def test_forced_order_offers_only_the_next_box(visitor):
    visitor.look("/yatzy/")
    visitor.change_setup(forced_order="on")
    page = parse(visitor.score("ones", 2))
    labels = [button["data-title"] for button in page.select("td button:not([hidden])")]
    assert labels == ["Ones, Player 1", "Ones, Player 2", "Twos, Player 1"]


def test_a_named_table_fills_in_the_form_and_shows_beside_the_sheet(visitor):
    visitor.look("/farkle/")
    form = parse(
        visitor.post("players/rearrange/", visitor.setup_form() | {"rearrange": "preset doubling"})
    )
    assert form.select_one("[aria-pressed=true]").string == "Doubling"
    visitor.post("players/", fields_of(form))
    assert "Three pairs 750" in visitor.look().select_one(".beside").get_text()


def test_farkle_shows_distances_the_opening_and_farkles_in_a_row(visitor):
    visitor.look("/farkle/")
    for player, points in [(1, 600), (2, 0), (2, 0)]:
        page = parse(visitor.play(player=player, points=points))
    assert (row(page, "To go"), row(page, "Behind")) == (["9400", "10000"], ["leads", "600"])
    assert row(page, "Notes") == ["", "not on the board, 2 farkles"]


def test_the_calculator_works_as_plain_forms(visitor):
    visitor.look("/farkle/")
    fields = {}
    for step in [{"face": 5}, {"on": 1}, {"face": 4}, {"face": 4}, {"face": 4}, {"face": 1}]:
        page = parse(visitor.get("roll/", **fields | step))
        fields = fields_of(page.select_one("#keypad"))
    assert [figure.string for figure in page.select(".figures dd")] == ["550", "1", "67%"]
    bank = page.select_one("button[name=kept]")
    visitor.play(**fields_of(bank.parent), kept=bank["value"])
    assert visitor.totals == [550, 0]
