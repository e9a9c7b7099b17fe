from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from scoresheet.book import deleting
from scoresheet.models import StoredGame
from tests.games import FIFTY, data, finished
from tests.visitor import parse, words


@pytest.fixture
def played(visitor):
    visitor.change_setup(name_1="Ottoline")
    visitor.score("threes", 9)
    visitor.look()
    return visitor


def test_the_list_has_date_game_players_and_winner_newest_first(visitor):
    visitor.upload(finished(1, 1), finished(2, 2), data(FIFTY))
    unfinished, second, first = map(words, visitor.past)
    assert first.startswith("Yahtzee March 1, 2026 Ada wins! Ada 375 Bo 0")
    assert ("Bo wins!" in second, "Resume" in second, "Resume" in unfinished) == (True, False, True)


def test_a_long_list_has_pages(visitor):
    visitor.upload(*(data() | {"id": n} for n in range(30)))
    assert len(parse(visitor.client.get("/past/?page=2")).select(".past-games li")) == 5


def test_a_note_stays_text_and_has_a_limit(played):
    played.post("note/", {"note": "<b>Rain</b>\r\nall day\x00"})
    assert played.past[0].select_one(".note").string == "<b>Rain</b>\nall day"
    assert "500 characters" in words(parse(played.post("note/", {"note": "x" * 501})))


def test_a_deleted_game_stays_deleted_until_it_is_brought_back(played):
    played.post("delete/", {})
    assert played.past == []
    assert played.hand_in(played.token, played.document)["Scoresheet-Reply"] == "gone"
    assert played.client.get("/restore/fingerprints/").json() == {
        "held": [],
        "gone": [played.id],
        "deleted": [played.token],
    }
    played.post("undelete/", {})
    assert played.totals == [9, 0]


def test_a_guests_deletion_is_their_own_and_stays(played, stranger):
    stranger.join(played.link("score"))
    stranger.post("delete/", {})
    stranger.hand_in(stranger.token, stranger.document)
    assert (len(stranger.past), len(played.past)) == (0, 1)


def test_after_thirty_days_a_deleted_game_is_erased(played):
    played.post("delete/", {})
    StoredGame.objects.update(deleted=timezone.now() - timedelta(days=31))
    deleting.erase_expired()
    assert "Ottoline" not in str(StoredGame.objects.values())
    assert played.post("undelete/", {}).status_code == 404


def test_delete_my_data_leaves_other_peoples_games(played, stranger):
    stranger.score("ones", 1)
    token, document = played.token, played.document
    played.join(stranger.link("score"))
    played.client.post("/past/erase/")
    assert "Ottoline" not in str(list(StoredGame.objects.values()))
    assert (played.past, stranger.totals, Session.objects.count()) == ([], [1, 0], 1)
    assert played.hand_in(token, document).status_code == 410


def test_a_rematch_that_is_left_blank_is_not_listed(played):
    back = played.new_game().select_one(".bring-back")["action"]
    assert len(played.past) == 2
    played.client.post(back)
    [only] = played.past
    assert "Ottoline 9" in words(only)
