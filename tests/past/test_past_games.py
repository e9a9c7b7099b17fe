from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from scoresheet.book import deleting
from scoresheet.frame import clock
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


def test_a_game_is_listed_under_the_day_of_its_first_score(visitor, monkeypatch):
    def score_on(day, box):
        monkeypatch.setattr(clock, "now", lambda request: datetime(2026, 3, day, 20, tzinfo=UTC))
        visitor.score(box, 0)

    visitor.upload(finished(4, 1), data(game="yatzy") | {"started": "2026-03-01T20:00:00+00:00"})
    visitor.client.post(visitor.past[1].form["action"])
    visitor.look()
    score_on(6, "ones")
    score_on(7, "twos")
    assert [words(game.h2) for game in visitor.past] == [
        "Yatzy March 6, 2026",
        "Yahtzee March 4, 2026",
    ]


@pytest.mark.parametrize(
    ("on_device", "way"), [(False, "Add a device"), (True, "Export all games")]
)
def test_an_empty_list_says_how_to_get_games_from_another_device(visitor, settings, on_device, way):
    def advice(**query):
        return " ".join(map(words, parse(visitor.client.get("/past/", query)).select(".empty")))

    settings.ON_DEVICE = on_device
    assert (f"“{way}”" in advice(), "Type a code" in advice()) == (True, not on_device)
    visitor.upload(data(FIFTY))
    assert "another device" not in advice() + advice(game="farkle")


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
    assert played.hand_in(played.copy)["Scoresheet-Reply"] == "gone"
    assert played.client.get("/restore/fingerprints/").json() == {"held": [], "gone": [played.id]}
    played.post("undelete/", {})
    assert played.totals == [9, 0]


def test_a_guests_deletion_is_their_own_and_stays(played, stranger):
    stranger.join(played.link("score"))
    assert stranger.post("delete/", {}).status_code == 404
    stranger.client.post(f"/tables/{stranger.table}/leave/")
    stranger.client.post(stranger.past[0].select_one(".danger")["formaction"])
    stranger.hand_in(stranger.copy)
    assert (len(stranger.past), len(played.past)) == (0, 1)


def test_after_thirty_days_a_deleted_game_is_erased(played):
    played.post("delete/", {})
    StoredGame.objects.update(deleted=timezone.now() - timedelta(days=31))
    deleting.erase_expired()
    assert "Ottoline" not in str(StoredGame.objects.values())
    assert played.post("undelete/", {}).status_code == 404


def test_delete_my_data_leaves_other_peoples_games(played, stranger):
    stranger.score("ones", 1)
    copy, secret = played.copy, played.secret
    played.join(stranger.link("score"))
    played.client.post("/past/erase/")
    assert "Ottoline" not in str(list(StoredGame.objects.values()))
    assert (played.past, stranger.totals, Session.objects.count()) == ([], [1, 0], 1)
    played.client.defaults["HTTP_SCORESHEET_DEVICE"] = secret  # as a tab that was left open
    assert played.hand_in(copy)["Scoresheet-Reply"] == "removed"
    assert "Ottoline" not in str(list(StoredGame.objects.values()))


def test_a_rematch_that_is_left_blank_is_not_listed(played):
    back = played.new_game().select_one(".bring-back")["action"]
    assert len(played.past) == 2
    played.client.post(back)
    [only] = played.past
    assert "Ottoline 9" in words(only)
