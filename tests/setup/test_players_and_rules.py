import pytest

from tests.visitor import fields_of, parse


def rearranged(visitor, *steps, **typed):
    fields = visitor.setup_form() | typed
    for step in steps:
        fields = fields_of(parse(visitor.post("players/rearrange/", fields | {"rearrange": step})))
    return fields


def agree(visitor, response):
    page = parse(response)
    return visitor.post(
        "players/", fields_of(page) | {"agreed": page.select_one("#save-setup")["value"]}
    )


def test_add_rename_and_reorder_mid_game(visitor):
    visitor.score("ones", 3)
    visitor.post("players/", rearranged(visitor, "add", "down 1", "up 3", name_1="Ada"))
    assert visitor.names == ["Player 2", "Player 3", "Ada"]
    assert visitor.totals == [0, 0, 3]


def test_before_the_game_whoever_is_moved_to_the_top_starts(visitor):
    visitor.post("players/", rearranged(visitor, "up 2"))
    assert visitor.look().select_one(".turn strong").text == "Player 2’s turn"


def test_one_to_twelve_seats(visitor):
    assert rearranged(visitor, *["add"] * 12)["seats"].count(",") == 11
    assert rearranged(visitor, "remove 1", "remove 2")["seats"] == "2"


def test_removing_a_player_with_scores_asks_first(visitor):
    visitor.score("ones", 3, player=2)
    response = visitor.post("players/", rearranged(visitor, "remove 2"))
    assert "Player 2 leaves the sheet, with 3 points." in parse(response).get_text()
    assert visitor.totals == [0, 3]
    agree(visitor, response)
    assert visitor.totals == [0]
    visitor.post("players/", rearranged(visitor, "add"))
    assert visitor.totals == [0, 0]


def test_the_bonus_switches_off_and_on_without_losing_extras(visitor):
    visitor.score("five_of_a_kind", 50)
    visitor.play(player=1, extra=1)
    agree(visitor, visitor.change_setup(extra_bonus=None))
    assert visitor.totals == [50, 0]
    agree(visitor, visitor.change_setup(extra_bonus="on"))
    assert visitor.totals == [150, 0]


def test_names_stay_text(visitor):
    visitor.change_setup(name_1="</script><b>{{ 1 }}", name_2="\"'&")
    assert visitor.names == ["</script><b>{{ 1 }}", "\"'&"]
    assert visitor.document["moves"][0]["setup"]["players"][0]["name"] == "</script><b>{{ 1 }}"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"name_1": "x" * 31}, "30 characters"),
        ({"out_1": "on", "out_2": "on"}, "Someone has to play"),
        ({"joker": "wild"}, "wild is not one"),
    ],
)
def test_a_bad_form_names_the_cause_and_keeps_what_was_typed(visitor, changes, cause):
    response = visitor.change_setup(name_2="Bo", **changes)
    assert response.status_code == 422
    assert cause in parse(response).select_one(".error").get_text()
    assert fields_of(parse(response))["name_2"] == "Bo"


def test_a_stale_form_is_told_before_it_replaces_anything(visitor):
    stale = visitor.setup_form()
    visitor.change_setup(name_1="Ada")
    response = visitor.post("players/", stale | {"name_2": "Bo"})
    assert (response.status_code, visitor.names) == (409, ["Ada", "Player 2"])
    visitor.post("players/", fields_of(parse(response)))
    assert visitor.names == ["Player 1", "Bo"]


def test_saving_twice_or_unchanged_adds_no_move(visitor):
    fields = visitor.setup_form() | {"name_1": "Ada"}
    assert [visitor.post("players/", fields).status_code for _ in range(2)] == [204, 204]
    visitor.change_setup()
    visitor.look()
    assert len(visitor.document["moves"]) == 1
