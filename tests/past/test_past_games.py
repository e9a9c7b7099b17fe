from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from scoresheet.book import deleting
from scoresheet.coach.solutions import NotReady
from scoresheet.frame import clock
from scoresheet.models import StoredGame
from scoresheet.past import listing
from tests.games import FIFTY, data, finished
from tests.visitor import fields_of, parse, words


@pytest.fixture
def played(visitor):
    visitor.change_setup(name_1="Ottoline")
    visitor.score("threes", 9)
    visitor.look()
    return visitor


def evenings(visitor, **query):
    found = parse(visitor.client.get("/past/", query)).select("main > .past-evening")
    return [(words(each.h2), [*map(words, each.select("summary"))]) for each in found]


def result(day, game="yahtzee", **totals):
    players = [{"name": name, "total": total} for name, total in totals.items()]
    start = {"format": "scoresheet", "version": 2, "game": game}
    return start | {"result": {"date": day, "players": players}}


def test_an_evening_lasts_past_midnight_but_a_result_keeps_its_date(visitor):
    times = ["06T23:00", "07T00:30", "07T20:00"]
    sheets = (finished(1, 1) | {"started": f"2026-03-{at}:00-08:00"} for at in times)
    others = result("2026-03-07", "farkle", Cy=10250, Di=900), result(None, Ed=1)
    visitor.upload(*(sheet | {"id": n} for n, sheet in enumerate(sheets)), *others)
    assert evenings(visitor) == [
        ("March 7, 2026 Saturday", ["Ada 375 Bo 0 Yahtzee", "Cy 10,250 Di 900 Farkle"]),
        ("March 6, 2026 Friday Yahtzee", ["Ada 375 Bo 0"] * 2),
        ("No date Yahtzee", ["Ed 1"]),
    ]


def test_an_evening_that_a_page_cuts_says_so_on_both(visitor, monkeypatch):
    monkeypatch.setattr(listing, "PAGE", 2)
    days = [1, 2, 2, 3, 4]
    visitor.upload(*(result(f"2026-03-0{day}", Ada=n) for n, day in enumerate(days)))
    visitor.upload(result("2026-03-05", Ada=9))
    pages = [words(parse(visitor.client.get("/past/", {"page": n})).main) for n in (1, 2, 3)]
    assert ["on the next page" in page for page in pages] == [False, True, False]
    assert ["continued" in page for page in pages] == [False, False, True]


def test_a_line_has_the_leaders_of_a_large_table(visitor):
    visitor.upload(result("2026-03-01", **{name: n for n, name in enumerate("ABCDEFGHIJKL")}))
    [game] = visitor.past
    assert words(game.summary) == "L 11 K 10 and 10 more"
    assert words(game.summary.select_one(".won")) == "L 11"
    assert words(game.select(".scores")[-1]).endswith("B 1 A 0")


@pytest.mark.parametrize(
    "action", ["Correct it", "Add a note", "Print", "View", "What the coach says"]
)
def test_an_action_leads_back_to_its_line(visitor, monkeypatch, action):
    monkeypatch.setattr(listing, "PAGE", 2)
    monkeypatch.setattr("scoresheet.coach.building.order", lambda rules: NotReady(0))
    visitor.upload(result("2026-02-01", Ada=1), *(finished(day, 1) for day in (1, 2, 3)))
    link = parse(visitor.client.get("/past/?person=ada&page=2")).find("a", string=action)
    place = f"/past/?person=ada&page=2#{link.find_parent('li')['id']}"
    page = parse(visitor.client.get(link["href"], follow=True))
    assert {a["href"] for a in page.select('a[href^="/past/?"], a[href="/past/"]')} == {place}
    if form := page.select_one(".result-form, form.stack"):
        assert visitor.client.post(form.get("action", link["href"]), fields_of(form)).url == place


def test_the_next_card_has_the_people_and_the_date_even_after_a_correction(visitor):
    visitor.upload(result("2026-02-01", Ada=1, Bo=2))
    form = parse(visitor.client.get("/past/add/")).select_one(".result-form[data-today]")
    assert [option["value"] for option in form.select("#known option")] == ["Ada", "Bo"]
    card = {"kind": "yatzy", "date": "1999-01-02", "name_1": "Cy", "total_1": 200}
    added = visitor.client.post("/past/add/", fields_of(form) | card).url
    page = parse(visitor.client.get(added))
    assert page.select_one("[autofocus]")["name"] == "total_1"
    assert not page.select("[data-today]")
    form = parse(visitor.client.get(page.find("a", string="Correct it")["href"])).form
    assert visitor.client.post(form["action"], fields_of(form) | {"total_1": 201}).url == added


def test_the_list_has_date_game_players_and_winner_newest_first(visitor):
    visitor.upload(finished(1, 1), finished(2, 2), data(FIFTY))
    unfinished, second, first = map(words, visitor.past)
    assert first.startswith("Ada 375 Bo 0 Yahtzee · Ada wins!")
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
    assert [heading for heading, _lines in evenings(visitor)] == [
        "March 6, 2026 Friday Yatzy",
        "March 4, 2026 Wednesday Yahtzee",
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
    assert len(parse(visitor.client.get("/past/?page=2")).select(".past-evening li")) == 5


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


def test_a_sheet_that_is_left_with_only_names_is_listed(visitor):
    visitor.change_setup(name_1="Ada", name_2="Bo")
    visitor.new_game()
    visitor.score("threes", 9)
    assert sorted("Ada 0" in words(game) for game in visitor.past) == [False, True]
