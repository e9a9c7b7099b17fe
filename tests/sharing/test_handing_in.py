import json

import pytest

from scoresheet.models import StoredGame
from tests import games
from tests.visitor import parse


@pytest.fixture
def played(visitor):
    visitor.score("threes", 9, id="a")
    visitor.look()
    return visitor


def test_a_copy_opens_the_game_after_a_lost_cookie(played, stranger):
    stranger.hand_in(played.token, played.document)
    assert (stranger.totals, stranger.id) == ([9, 0], played.id)


def test_a_copy_brings_back_a_game_that_the_server_lost(played):
    StoredGame.objects.all().delete()
    assert played.score("ones", 1)["Scoresheet-Reply"] == "restore"
    played.hand_in(played.token, played.document)
    assert played.totals == [9, 0]


def test_a_page_that_is_ahead_of_the_server_must_hand_in_its_copy(played):
    response = played.client.get(played.url, headers={"Scoresheet-Seen": "later"})
    assert response["Scoresheet-Reply"] == "restore"


def test_an_old_copy_never_replaces_a_newer_game_or_revives_an_undone_score(played):
    played.play(undo="a")
    played.score("ones", 2)
    played.hand_in(played.token, played.document)
    assert played.totals == [2, 0]


def test_a_copy_does_not_push_aside_the_current_game(played):
    old = played.token, played.document
    played.new_game()
    played.hand_in(*old)
    assert played.totals == [0, 0]


def test_a_clash_is_reported_and_the_rest_merged(played):
    moves = [games.box("threes", 6, id="b"), games.box("ones", 1, id="c")]
    response = played.hand_in(played.token, played.document | {"moves": moves})
    said = json.loads(parse(response).select_one("#outcome").string)["text"]
    assert said.startswith("Yahtzee, ")
    assert "Left out: “Player 1: 6 in Threes”. Player 1’s Threes box already holds 9." in said
    assert played.totals == [10, 0]


def test_a_copy_with_someone_elses_id_gives_no_access(played, stranger):
    stranger.hand_in("x" * 24, played.document | {"moves": [games.box("ones", 5, id="z")]})
    assert (stranger.totals, played.totals) == ([5, 0], [9, 0])
    assert stranger.client.get(played.url).status_code == 404


@pytest.mark.parametrize(
    "change",
    [{"moves": [games.box("chance", 3, id="b")]}, {"moves": [games.FIFTY]}, {"id": "other"}],
)
def test_a_copy_is_checked_like_any_input(played, change):
    assert played.hand_in(played.token, played.document | change).status_code == 422
    assert played.totals == [9, 0]


def test_a_guessable_token_is_refused(played):
    assert played.hand_in("short", played.document).status_code == 422
