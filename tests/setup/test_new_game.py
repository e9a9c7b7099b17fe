import pytest

from scoresheet.models import StoredGame
from tests import games
from tests.visitor import HTMX, fields_of, parse, words


def test_keeps_the_players_and_rules_and_the_old_game(visitor):
    visitor.change_setup(name_1="Ada", joker="free", out_2="on")
    visitor.score("ones", 3)
    visitor.new_game()
    back = visitor.new_game().select_one(".bring-back")["action"]
    assert (visitor.names, visitor.totals) == (["Ada", "Player 2"], [0, 0])
    assert visitor.document["options"]["joker"] == "free"
    assert not visitor.page.select("colgroup.out")
    visitor.client.post(back)
    assert visitor.totals == [3, 0]


def test_a_sheet_with_only_names_is_not_offered_as_the_previous_game(visitor):
    visitor.change_setup(name_1="Ada")
    assert not visitor.new_game().select(".bring-back button")


def test_ending_early_shows_standings_and_a_double_tap_starts_one_rematch(visitor):
    visitor.score("ones", 3, player=2)
    visitor.end_game()
    standings = visitor.look().select_one(".standings")
    assert [words(li) for li in standings.select("li")] == ["1st Player 2 3", "2nd Player 1 0"]
    for _ in range(2):
        visitor.post("rematch/", fields_of(standings))
    assert (visitor.totals, StoredGame.objects.count()) == ([0, 0], 2)


def panel(visitor):
    return parse(visitor.get("new/")).select_one("form.new-game")


def chips(form):
    return {words(chip): chip.input for chip in form.select(".chips label")}


def choosing(form, *names):
    fields = {k: v for k, v in fields_of(form).items() if not k.startswith(("seat_", "plays_"))}
    return fields | {chips(form)[name]["name"]: "on" for name in names}


def finish(visitor):
    visitor.score("ones", 3)
    visitor.end_game()


def whose_turn(visitor):
    return words(visitor.look().select_one(".turn bdi"))


def test_the_start_passes_round_but_not_past_a_blank_sheet(visitor):
    visitor.change_setup(name_1="Ada", name_2="Bo")
    turns = []
    for is_played in (True, False, True):
        if is_played:
            finish(visitor)
        visitor.new_game()
        turns.append(whose_turn(visitor))
    assert turns == ["Bo", "Bo", "Ada"]


def test_the_tables_choice_of_starter_holds_for_later_rematches(visitor):
    visitor.change_setup(name_1="Ada", name_2="Bo", next_starter="winner")
    finish(visitor)
    visitor.new_game()
    finish(visitor)
    visitor.post("rematch/", fields_of(visitor.look().select_one(".standings form")))
    assert (whose_turn(visitor), visitor.totals) == ("Ada", [0, 0])


def test_a_short_game_holds_for_a_rematch_and_the_full_game_is_beside_it(visitor):
    visitor.change_setup(joker="free")
    visitor.new_game(game="short")
    finish(visitor)
    visitor.rematch()
    in_view = [words(label) for label in panel(visitor).select("fieldset > .games label")]
    assert (visitor.document["game"], in_view[:2]) == ("short", ["A short game", "Yahtzee"])
    visitor.new_game(game="yahtzee")
    assert visitor.document["options"]["joker"] == "free"


def test_who_starts_and_the_editor_are_each_offered_once(visitor):
    finish(visitor)
    told = " ".join(words(parse(visitor.get(route))) for route in ("new/", "players/", "more/"))
    assert (told.count("Who starts"), told.count("your own sheet")) == (1, 1)


def test_offers_each_person_this_browser_knows_once(visitor, stranger):
    stranger.change_setup(name_1="Zed")
    visitor.upload(games.finished(1, 1, ("Cy", "ada")), games.finished(2, 1, ("Di", "CY")))
    visitor.change_setup(name_1="Ada")
    form = panel(visitor)
    assert list(chips(form)) == ["Ada", "Player 2", "Di", "CY"]
    for _ in range(2):
        visitor.post("new/", choosing(form, "Ada", "CY") | {"name": " Eve "})
    assert (visitor.names, len(visitor.past)) == (["Ada", "CY", "Eve"], 4)


def test_a_typed_name_joins_the_chosen_once_and_starts_nothing(visitor):
    form = panel(visitor)
    for name in ("Eve", "Flo", "EVE"):
        form = parse(visitor.post("new/name/", fields_of(form) | {"name": name})).form
        form = form.find_next("form", class_="new-game")
    assert not StoredGame.objects.exists()
    visitor.post("new/", fields_of(form))
    assert visitor.names == ["Player 1", "Player 2", "Eve", "Flo"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "Choose at least one player."),
        ({"name": "x" * 31}, "A name can have up to 30 characters."),
        (
            {f"{key}_{n}": f"P{n}" for key in ("known", "plays") for n in range(13)},
            "A game has 1 to 12 players; not 13.",
        ),
    ],
)
def test_an_impossible_table_is_refused_with_the_reason(visitor, fields, reason):
    reply = visitor.post("new/", choosing(panel(visitor)) | fields)
    assert (reply.status_code, words(parse(reply).select_one(".error"))) == (422, reason)


@pytest.mark.parametrize("route", ["names/", "players/"])
@pytest.mark.parametrize(
    ("answer", "totals", "stored"), [("#start-game", [0, 0], 2), ("#save-setup", [3, 0], 1)]
)
def test_new_names_on_a_finished_game_ask_which_game(visitor, route, answer, totals, stored):
    finish(visitor)
    form = fields_of(parse(visitor.get(route)).select_one("form.setup"))
    page = parse(visitor.post(route, form | {"name_2": "Eve"}))
    assert visitor.names == ["Player 1", "Player 2"]
    pressed = page.select_one(answer)
    for _ in range(2):
        reply = visitor.client.post(
            pressed["hx-post"], fields_of(page) | {pressed["name"]: pressed["value"]}, headers=HTMX
        )
        assert reply.status_code < 300
    assert (visitor.names, visitor.totals) == (["Player 1", "Eve"], totals)
    assert StoredGame.objects.count() == stored
