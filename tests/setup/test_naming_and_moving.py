from rules.registry import GAMES
from tests.visitor import HTMX, fields_of, parse, words

FOURS = "player=1&box=fours&column=1"


def names_form(visitor):
    return fields_of(parse(visitor.get("names/")).select_one("form.setup"))


def open_folds(reply):
    return [words(fold.summary) for fold in parse(reply).select("details[open]")]


def test_the_name_that_was_tapped_has_the_focus(visitor):
    assert parse(visitor.get("names/", player=2)).select_one("[autofocus]")["name"] == "name_2"
    assert not parse(visitor.get("names/", player="nobody")).select("[autofocus]")


def test_saving_names_leaves_the_rest_of_the_set_up(visitor):
    visitor.change_setup(joker="free", starter="2", out_1="on", hide_totals="on")
    visitor.post("names/", names_form(visitor) | {"name_1": "Ada"})
    visitor.look()
    before, after = (move["setup"] for move in visitor.document["moves"])
    before["players"][0]["name"] = "Ada"
    assert after == before


def test_removing_a_player_with_scores_asks_first(visitor):
    visitor.score("fours", 12, player=2)
    reply = visitor.post("names/", names_form(visitor) | {"seats": "1"})
    assert "leaves the sheet, with 12 points" in words(parse(reply).select_one(".warning"))
    assert len(visitor.names) == 2


def test_the_other_games_are_one_tap_away_and_keep_the_names(visitor):
    visitor.change_setup(name_1="Ada")
    form = parse(visitor.get("another/")).select_one("main form")
    assert {button["value"] for button in form.select("button")} == set(GAMES) - {"yahtzee"}
    visitor.post("another/", fields_of(form) | {"game": "yatzy"})
    assert "Ada" in visitor.names[0]
    assert visitor.document["game"] == "yatzy"


def test_only_the_options_that_the_game_names_are_in_view(visitor):
    reply = visitor.get("players/")
    assert [field["name"] for field in parse(reply).select(".options input")] == ["extra_bonus"]
    assert open_folds(reply) == []


def test_a_fold_with_an_error_opens(visitor):
    assert open_folds(visitor.change_setup(joker="wild")) == ["More rules"]
    assert open_folds(visitor.change_setup(out_1="on", out_2="on")) == ["Who sits out"]


def test_a_whole_page_keeps_an_edited_fold_open_over_rearranging(visitor):
    fields = visitor.setup_form() | {"rearrange": "add"}
    assert open_folds(visitor.post("players/rearrange/", fields, {})) == []
    assert open_folds(visitor.post("players/rearrange/", fields | {"joker": "free"}, {})) == [
        "More rules"
    ]
    assert open_folds(visitor.post("players/rearrange/", fields | {"joker": "free"}, HTMX)) == []


def test_the_picker_page_says_whose_turn_it_is_in_another_column(visitor):
    assert not parse(visitor.get("pick/", cell=FOURS)).select(".whose-turn")
    visitor.score("ones", 1)
    page = parse(visitor.get("pick/", cell=FOURS))
    assert words(page.select_one(".whose-turn")) == "It is Player 2’s turn."


def test_a_score_is_moved_without_scripts_and_a_stale_page_moves_nothing(visitor):
    visitor.score("fours", 12)
    link = parse(visitor.get("pick/", cell=FOURS)).select_one(".picker a")["href"]
    to_player, to_box, *_others = parse(visitor.client.get(link)).select(".choices form")
    assert visitor.post("moves/", fields_of(to_player), {}).status_code == 302
    assert visitor.post("moves/", fields_of(to_box), {}).status_code == 409
    assert visitor.totals == [0, 12]
    assert "no longer there" in visitor.client.get(link).text


def test_moving_the_fifty_from_under_an_extra_asks_first(visitor):
    visitor.score("five_of_a_kind", 50)
    visitor.play(player=1, box="fours", dice="44444")
    move = {"box": "five_of_a_kind", "was": 50, "to_player": 2, "to_box": "five_of_a_kind"}
    reply = visitor.play(player=1, **move)
    assert reply.status_code == 409
    assert "stops counting" in reply.text


def test_triple_yahtzee_lists_the_best_boxes_first(visitor):
    visitor.new_game(game="triple_yahtzee")
    first = parse(visitor.get("roll/", dice="12345")).select_one(".choices button")
    assert first["value"] == "large_straight"


def test_names_from_the_outbox_count_once_and_keep_the_scores(visitor):
    visitor.score("fours", 12)
    fields = {"id": "abc", "seats": "1,2,3", "name_1": "Ada", "name_3": "Cy"}
    replies = [visitor.post("names/waiting/", fields) for _ in range(2)]
    assert [reply["Scoresheet-Reply"] for reply in replies] == ["sheet", "sheet"]
    assert visitor.post("names/waiting/", fields | {"name_1": "A" * 31}).status_code == 400
    visitor.look()
    assert (visitor.names, visitor.totals) == (["Ada", "Player 2", "Cy"], [12, 0, 0])
    assert len(visitor.document["moves"]) == 2
