"""The same games by two routes count once, and one day's games keep their order."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules import game_file
from rules.registry import GAMES
from rules.results import record
from tests.games import box, data, finished
from tests.visitor import fields_of, parse, words


def result(ada, bo, game="yahtzee", id="", **more):
    made = record(GAMES[game], date(2026, 3, 14), [("Ada", ada), ("Bo", bo)], id=id, **more)
    return game_file.to_data(made)


def as_csv(visitor):
    return visitor.client.get("/past/results.csv").content


def by_zip(sender, receiver):
    return receiver.upload(("games.zip", sender.client.get("/past/games.zip").content))


def by_csv(sender, receiver):
    file = SimpleUploadedFile("results.csv", as_csv(sender))
    form = parse(receiver.client.post("/past/import/", {"files": file})).select_one(".spreadsheet")
    if button := form.select_one("#import-results"):
        receiver.client.post(form["action"], fields_of(form) | {"import": button["value"]})


def type_in(visitor, ada, bo, **more):
    fields = fields_of(parse(visitor.client.get("/past/add/")).select_one("main form"))
    fields |= {"date": "2026-03-14", "name_1": "ADA", "total_1": ada, "name_2": "Bo", "total_2": bo}
    return parse(visitor.client.post("/past/add/", fields | more, follow=True))


@pytest.mark.parametrize("routes", [[by_csv], [by_zip], [by_csv, by_zip], [by_zip, by_csv]])
def test_a_book_arrives_once_and_in_order_by_any_routes(visitor, stranger, routes):
    totals = [(105, 3), (3, 105), (201, 99), (105, 3), (7, 150)]
    visitor.upload(
        *(result(*pair, id=f"r{n}") for n, pair in enumerate(totals)),
        result(543, 600, "yams", options={"columns": 3}),
        result(5000, 50, "farkle", options={"target": 5000}),
        result(200, 100, "yams"),
        finished(14, 2),
        finished(14, 1, ("", "")),
    )
    for route in routes * 2:
        route(visitor, stranger)
    assert as_csv(stranger) == as_csv(visitor)
    assert b'"columns=3 plus_minus=false"' in as_csv(stranger)
    sheets = [game for game in stranger.past if "Correct it" not in words(game)]
    assert len(sheets) == (2 if by_zip in routes else 0)


def test_a_sheet_replaces_its_typed_result_and_keeps_the_note(visitor):
    type_in(visitor, 375, 0, note="At the lake")
    typed = visitor.client.get("/past/games.zip").content
    assert visitor.upload(finished(14, 1)) == (
        "0 games added. 1 result was replaced by its full sheet."
    )
    assert visitor.upload(("old.zip", typed)) == "0 games added. 1 was here already."
    [game] = visitor.past
    assert ("At the lake" in words(game), "Rematch" in words(game)) == (True, True)


def test_typing_a_game_that_came_by_another_route_asks_first(visitor):
    visitor.upload(finished(14, 1))
    question = type_in(visitor, 375, 0).select_one(".result-question")
    assert ("here already" in words(question), len(visitor.past)) == (True, 1)
    type_in(visitor, 375, 0, it_is="another")
    assert len(visitor.past) == 2


def test_equal_totals_of_another_game_scale_or_sheet_are_another_game(visitor):
    visitor.upload(result(200, 100, "yams", options={"columns": 3}), finished(14, 1))
    others = result(200, 100), result(200, 100, "yams", options={}), finished(14, 1) | {"id": "b"}
    assert visitor.upload(*others) == "3 games added."


def test_a_game_is_known_under_its_names_before_a_merge(visitor):
    visitor.upload(result(375, 0))
    for wrong, right in (("ada", "Adah"), ("adah", "Adele")):
        visitor.client.post("/past/statistics/merge/", {"person": wrong, "into": right})
    assert visitor.upload(result(375, 0, id="other")) == "0 games added. 1 was here already."


def test_a_device_that_joins_brings_no_game_twice(visitor, stranger):
    visitor.upload(finished(14, 1))
    by_csv(visitor, stranger)
    stranger.join_book(visitor.device_link())
    assert len(visitor.past) == 1


def test_a_cell_of_rules_that_cannot_be_read_is_named(visitor):
    text = "Number,Date,Game,State,Player,Total,Place,Note,Rules\n1,,Yams,,Ada,9,1,,columns=2"
    assert '"columns=2" are no rules of Yams' in visitor.upload(("a.csv", text.encode()))


def test_games_that_began_in_one_second_keep_their_evening(visitor):
    shared = {"table": "t", "started": "2026-03-14T20:00:00+00:00"}
    visitor.upload(
        *(data(box("chance", 5 + n), {"end": True}) | shared | {"id": f"g{n}"} for n in range(4))
    )
    pages = [parse(visitor.client.get(game.a["href"])) for game in visitor.past]
    numbers = [words(page.select_one("#game-number")) for page in pages]
    assert numbers == ["Game 4", "Game 3", "Game 2", ""]
