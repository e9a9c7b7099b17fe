"""Players and rules names what it changes, and says nothing that is not so."""

import pytest

from rules.registry import GAMES
from tests.visitor import Visitor, fields_of, parse, words


@pytest.fixture
def farkle(visitor):
    visitor.new_game(game="farkle")
    visitor.change_setup(target=5000, three_farkles=500)
    return visitor


def tap(visitor, preset):
    fields = visitor.setup_form() | {"rearrange": f"preset {preset}"}
    form = parse(visitor.get("players/")).select_one("form.setup")
    address = form.find(id=f"preset-{preset}")["formaction"]
    return parse(visitor.client.post(address, fields)).select_one("form.setup")


def latest(visitor):
    return words(visitor.look().select_one(".latest"))


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.presets])
def test_a_preset_sets_only_what_the_presets_differ_in(game):
    values = [game.values_of(preset) for preset in game.presets]
    assert all(len({each[key] for each in values}) > 1 for key in values[0])


def test_a_preset_keeps_the_target_and_names_what_it_changes(farkle):
    form = tap(farkle, "doubling")
    named = words(form.find(id="preset-changes"))
    assert named.startswith("Doubling changes “Opening” from 500 to 0, “Three 1s” from 300 to 1000")
    assert farkle.post("players/", fields_of(form)).status_code == 204
    saved = farkle.setup_form()
    assert (saved["target"], saved["three_farkles"], saved["opening"]) == ("5000", "500", "0")


def test_in_mid_game_save_names_them_and_waits_for_a_yes(farkle):
    farkle.play(player=1, points=600)
    fields = fields_of(tap(farkle, "classic")) | {"opening": 500}
    page = parse(farkle.post("players/", fields))
    question = words(page.select_one(".dialog-foot .warning"))
    assert "“Three pairs” from 1500 to 0" in question
    assert "Opening" not in question
    assert farkle.setup_form()["three_pairs"] == "1500"
    farkle.post("players/", fields | {"agreed": page.find(id="save-setup")["value"]})
    assert farkle.setup_form()["three_pairs"] == "0"


def test_an_overtaken_form_names_the_rules_that_it_would_take_back(farkle):
    opened_earlier = farkle.setup_form()
    farkle.change_setup(target=3000, hide_totals="on")
    page = parse(farkle.post("players/", opened_earlier | {"name_1": "Ada"}))
    assert words(page.select_one(".error")).endswith(
        "That changes “Target” from 3000 to 5000 and “Hide totals” from on to off."
    )


def test_no_emptied_rule_is_saved(farkle):
    before = farkle.setup_form()
    for option in GAMES["farkle"].options:
        if option.key != "exact_target":  # a tick
            assert farkle.change_setup(**{option.key: ""}).status_code == 422
    assert farkle.setup_form()["after"] == before["after"]


@pytest.mark.parametrize("more", [{}, {"turn": 1, "was": 600}])
def test_empty_points_are_no_farkle(farkle, more):
    farkle.play(player=1, points=600)
    farkle.look()
    moves = farkle.document["moves"]
    farkle.play(player=1, points="", **more)
    farkle.look()
    assert farkle.document["moves"] == moves


def test_someone_who_sits_out_catches_up_only_on_coming_back(visitor):
    visitor.change_setup(out_2="on")
    visitor.score("ones", 3)
    visitor.score("twos", 6)
    for route in ("players/", "names/"):
        seat = words(parse(visitor.get(route)).select_one("#seat-2 .help"))
        assert seat == "Sits out. Coming back means catching up on 2 turns first."


def test_nobody_is_said_to_catch_up_in_the_last_round(farkle):
    farkle.change_setup(seats="1,2,3", out_3="on")
    for player, points in [(1, 600), (2, 600), (1, 5000)]:
        farkle.play(player=player, points=points)
    assert not parse(farkle.get("players/")).select(".latecomer")


def test_a_guest_is_not_told_of_what_was_set_up_before_the_game(visitor):
    visitor.change_setup(name_1="Ada", name_2="Bo")
    guest = Visitor()
    guest.join(visitor.link("score"))
    assert latest(guest) == "Tap a box, or a name to change it"


@pytest.mark.parametrize(
    ("changes", "news"),
    [
        ({"name_2": "Bo"}, "Player 2 is now Bo"),
        ({"seats": "1,2,3", "name_3": "Cy", "out_2": "on"}, "Player 2 sits out · Cy has joined"),
        ({"seats": "1"}, "Player 2 has left"),
        ({"starter": 2}, "The order of play has changed"),
        ({"hide_totals": "on"}, "Changed “Hide totals” from off to on"),
        ({"seats": "1,2,3,4,5"}, "Players changed"),
    ],
)
def test_during_the_game_the_sheet_says_what_has_changed(visitor, changes, news):
    visitor.score("ones", 3)
    visitor.change_setup(**changes)
    assert latest(visitor) == news
    visitor.play_and_agree(undo=visitor.document["moves"][-1]["id"])
    assert latest(visitor) == f"Took back “{news}”"
