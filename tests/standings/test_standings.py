import io
import json
import zipfile
from collections import Counter
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from rules import game_file, results
from rules.registry import GAMES
from scoresheet.book import seats
from scoresheet.frame import clock
from scoresheet.hosting import database
from scoresheet.models import Seat, StoredGame
from scoresheet.standings import charts, merging, statistics
from tests import pdfs
from tests.games import FIFTY, bank, best_boxes, data, finished, setup
from tests.visitor import fields_of, parse, words

TABLE, PERSON = "/past/statistics/", "/past/statistics/person/"
MERGE, SEPARATE = "/past/statistics/merge/", "/past/statistics/separate/"


def result(day, game="yahtzee", options=None, **totals):
    day = date.fromisoformat(day) if day else None
    return game_file.to_data(
        results.record(GAMES[game], day, list(totals.items()), options=options)
    )


def page(visitor, path, **query):
    return parse(visitor.client.get(path, query))


def rows(element, selector):
    return [words(row) for row in element.select(f"{selector} tbody tr")]


def ranking(visitor, **query):
    """Without the count of five alike, which only some books have."""
    table = page(visitor, TABLE, **query)
    for cell in table.select("[data-label='Five alike']"):
        cell.decompose()
    return rows(table, ".ranking")


def figures(person):
    return {words(figure.dt): words(figure.dd) for figure in person.select(".record div")}


def exported(visitor):
    with zipfile.ZipFile(io.BytesIO(visitor.client.get("/past/games.zip").content)) as archive:
        return [json.loads(archive.read(name)) for name in archive.namelist()]


def resume(visitor):
    visitor.client.post(visitor.past[0].form["action"])
    visitor.look()


@pytest.fixture
def family(visitor, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda request: datetime(2026, 3, 14, 20, tzinfo=UTC))
    visitor.upload(
        result("2026-03-14", Ada=200, Bo=250),
        result("2026-03-01", Ada=300, Bo=100, Cy=310),
        result("2026-01-01", ADA=220, Bo=220),
        result("2025-12-31", Ada=180, Bo=150),
        result("2025-06-01", "farkle", Ada=10_000, Cy=500),
        result(None, Ada=101, Bo=100),
    )
    return visitor


def test_the_table_opens_on_all_time_and_the_game_played_most(family):
    assert ranking(family) == [
        "1 Ada 5 3 60% 1,001 200.2 300",
        "2 Bo 5 2 40% 820 164.0 250",
        "3 Cy 1 1 100% 310 310.0 310",
    ]


@pytest.mark.parametrize(
    ("period", "points"),
    [("today", 200), ("month", 500), ("year", 720), ("2025", 180), ("all", 1001), ("0000", 1001)],
)
def test_a_period_has_its_own_games(family, period, points):
    [ada] = [row for row in ranking(family, period=period) if "Ada" in row]
    assert ada.split()[5] == f"{points:,}"


def test_today_is_the_day_at_the_table(visitor, monkeypatch):
    evening = datetime(2026, 3, 14, 21, tzinfo=timezone(timedelta(hours=-8)))
    visitor.upload(finished(14, 1) | {"started": evening.isoformat()})
    resume(visitor)
    monkeypatch.setattr(clock, "now", lambda request: evening.astimezone(UTC))
    assert len(ranking(visitor, period="today")) == 2


def test_a_sheet_that_lay_blank_for_a_week_counts_today(visitor, monkeypatch):
    made = datetime(2026, 1, 30, 20, tzinfo=UTC)
    visitor.upload(data(game="farkle") | {"started": made.isoformat()})
    resume(visitor)
    monkeypatch.setattr(clock, "now", lambda request: made + timedelta(days=7))
    visitor.play(player=1, points=10_000)
    visitor.play(player=2, points=600)
    assert ranking(visitor, period="today")[0].startswith("1 Ada 1 1")


def test_the_figures_say_when_they_cover_one_device_only(visitor, settings):
    def remark():
        return [words(p) for p in page(visitor, TABLE).select(".one-device")]

    assert remark() == ["These figures cover this device only. Add a device"]
    visitor.upload(finished(1, 1))
    settings.ON_DEVICE = True
    assert remark() == ["These figures cover this device only."]
    settings.ON_DEVICE = False
    visitor.companion()
    assert remark() == []


def test_points_of_different_games_are_not_added_up(family):
    assert ranking(family, game="all", sort="best")[0] == "1 Ada 6 4 67%"
    assert ranking(family, game="all", period="today")[0] == "1 Bo 1 1 100% 250 250.0 250"
    assert ranking(family, game="kniffel") == []


@pytest.mark.parametrize(
    ("sort", "order"),
    [
        ("played", "1Ada 1Bo 3Cy"),
        ("rate", "1Cy 2Ada 3Bo"),
        ("points", "1Ada 2Bo 3Cy"),
        ("average", "1Cy 2Ada 3Bo"),
        ("best", "1Cy 2Ada 3Bo"),
        ("name", "1Ada 2Bo 3Cy"),
        ("-best", "3Bo 2Ada 1Cy"),
        ("-name", "3Cy 2Bo 1Ada"),
    ],
)
def test_the_table_sorts(family, sort, order):
    assert ["".join(row.split()[:2]) for row in ranking(family, sort=sort)] == order.split()


@pytest.mark.parametrize(
    ("sort", "direction", "then"),
    [
        ("", "descending", "-wins"),
        ("-wins", "ascending", "wins"),
        ("name", "ascending", "-name"),
        ("-name", "descending", "name"),
    ],
)
def test_the_sorted_heading_turns_the_table_round(family, sort, direction, then):
    [heading] = page(family, TABLE, sort=sort).select("[aria-sort]")
    assert (heading["aria-sort"], heading.a["href"]) == (direction, f"?sort={then}")


def test_the_table_prints_as_it_is_shown(family, settings):
    address = page(family, TABLE, period="year", sort="best").select_one("[href*='.pdf']")["href"]
    [text] = pdfs.pages(family.client.get(address).content)
    assert "Yahtzee · 2026 · 3 games" in text
    assert "1 Cy 1 1 100% 310 310.0 310 2 Ada 3 1 33% 720 240.0 300" in text
    settings.ON_DEVICE = True
    assert rows(parse(family.client.get(address)), ".ranks")[0] == "1 Cy 1 1 100% 310 310.0 310"


def test_a_solo_game_is_neither_won_nor_lost(visitor):
    visitor.upload(data(*best_boxes(), players=["Ada"]))
    assert ranking(visitor) == ["1 Ada 1 0 – 375 375.0 375"]
    visitor.upload(finished(1, 1))
    assert ranking(visitor)[0] == "1 Ada 2 1 100% 750 375.0 375"


def test_only_games_played_out_count(visitor):
    visitor.upload(data(FIFTY, {"end": True}) | {"id": "early"}, data(FIFTY))
    assert ranking(visitor) == []


def test_unnamed_seats_and_computers_are_ranked_only_among_themselves(visitor):
    visitor.upload(finished(1, 2, ("", "")))
    assert [row[:10] for row in ranking(visitor)] == ["1 Player 2", "2 Player 1"]
    against = finished(2, 2, ("Ada", ""))
    against["players"][1]["computer"] = "gentle"
    visitor.upload(against)
    assert ranking(visitor)[:2] == [
        "1 Ada 1 0 0% 0 0.0 0",
        "Computer, gentle 1 1 100% 375 375.0 375",
    ]


def test_two_of_one_name_in_a_game_stay_two(visitor):
    visitor.upload(finished(1, 1, ("Mary Ann", "maryann")))
    assert [row[:13] for row in ranking(visitor)] == ["1 Mary Ann 1 ", "2 maryann (2)"]


def test_the_table_follows_the_last_score_its_undo_and_a_deletion(visitor):
    visitor.upload(data(bank(10_000), game="farkle"))
    resume(visitor)
    visitor.play(id="last", player=2, points=600)
    assert ranking(visitor) == [
        "1 Ada 1 1 100% 10,000 10,000.0 10,000",
        "2 Bo 1 0 0% 600 600.0 600",
    ]
    visitor.play_and_agree(undo="last")
    assert ranking(visitor) == []
    visitor.play(player=2, points=11_000)
    assert ranking(visitor)[0].startswith("1 Bo")
    visitor.post("delete/", {})
    assert ranking(visitor) == []
    visitor.client.post("/past/erase/")
    assert not Seat.objects.exists()


def test_a_game_both_imported_and_joined_counts_once(visitor, stranger):
    visitor.upload(finished(1, 1))
    resume(visitor)
    stranger.upload(*exported(visitor), finished(2, 1))
    stranger.join(visitor.link("score"))
    assert ranking(stranger)[0] == "1 Ada 2 2 100% 750 375.0 375"
    assert len(stranger.past) == 2
    assert stranger.client.get("/past/results.csv").text.count("Ada") == 2


def test_an_organisers_tables_share_one_standings_table(visitor):
    visitor.upload(data(bank(10_000), bank(500, 2), game="farkle"))
    resume(visitor)
    visitor.new_game(separate=True)
    visitor.play(player=1, points=10_000)
    visitor.play(player=2, points=700)
    assert len({game.table_id for game in StoredGame.objects.all()}) == 2
    assert ranking(visitor)[1] == "2 Bo 2 0 0% 1,200 600.0 700"


def test_a_game_that_was_only_watched_does_not_count(visitor, stranger):
    visitor.upload(finished(1, 1))
    resume(visitor)
    stranger.join(visitor.link("watch"))
    assert ranking(stranger) == []
    assert stranger.client.get(PERSON, {"person": "ada"}).status_code == 404


def test_a_person_has_a_chart_streaks_and_rivals(family):
    ada = page(family, PERSON, person="A da")
    assert ada.select_one(".plot svg")["aria-label"].endswith(": 180, 220, 300, 200")
    assert (figures(ada)["Current streak"], figures(ada)["Longest streak"]) == ("0", "2")
    assert rows(ada, ".rivalries") == ["Bo 3 1 1", "Cy 0 0 1"]
    assert "1 game has no date" in words(ada)
    assert figures(page(family, PERSON, person="ada", game="all"))["Longest streak"] == "3"


def test_box_averages_come_from_the_games_with_a_sheet(visitor):
    visitor.upload(finished(1, 1), finished(2, 2), result("2026-03-03", Ada=9, Bo=8))
    ada = page(visitor, PERSON, person="ada")
    averages = rows(ada, ".box-averages")
    assert (averages[0], averages[-1], len(averages)) == ("Ones 2.5", "Chance 15.0", 13)
    assert (figures(ada)["Played"], figures(ada)["Upper bonus"]) == ("3", "50%")
    assert words(ada.select_one(".box-averages small")) == "From the last 2 sheets"
    assert "The box averages and the upper bonus leave out 1 game." in words(ada)


def test_games_from_before_the_standings_are_counted(visitor):
    undated = finished(1, 1)
    del undated["started"]
    visitor.upload(undated, finished(2, 1))
    Seat.objects.all().delete()
    StoredGame.objects.update(summary={})
    database.prepared.send(None)
    assert ranking(visitor)[0] == "1 Ada 2 2 100% 750 375.0 375"
    assert ["No date" in words(game.find_previous("h2")) for game in visitor.past] == [False, True]


@pytest.fixture
def misspelt(visitor):
    visitor.upload(
        finished(1, 1, ("Adda", "Bo")),
        result("2026-03-02", adda=200, Bo=100),
        result("2026-03-03", Ada=300, Bo=100),
    )
    return visitor


def test_a_merge_says_what_changes_and_survives_an_export(misspelt, stranger):
    asking = page(misspelt, MERGE, person="adda")
    assert [words(name) for name in asking.select(".candidates a")] == ["Ada 1 game", "Bo 3 games"]
    plan = parse(misspelt.client.get(asking.select_one(".candidates a")["href"]))
    assert "In 2 games, “Adda” becomes “Ada”." in words(plan)
    assert len(ranking(misspelt)) == 3
    for _twice in range(2):
        assert misspelt.client.post(MERGE, fields_of(plan.form)).url == f"{PERSON}?person=ada"
    stranger.upload(*exported(misspelt))
    assert ranking(stranger) == ["1 Ada 3 3 100% 875 291.7 375", "2 Bo 3 0 0% 200 66.7 100"]
    for alias in page(stranger, PERSON, person="ada").select(".alias") * 2:
        stranger.client.post(SEPARATE, fields_of(alias))
    assert ranking(stranger)[0] == "1 Adda 2 2 100% 575 287.5 375"
    assert sorted(len(game["moves"]) for game in exported(stranger)) == [0, 2, 28]


def test_a_merge_leaves_games_with_both_names_and_other_peoples_games(misspelt, stranger):
    theirs = finished(9, 1, ("Adda", "Cy"))
    last = theirs["moves"].pop()
    stranger.upload(theirs)
    resume(stranger)
    misspelt.join(stranger.link("score"))
    misspelt.play(**last)
    misspelt.upload(result("2026-03-04", Ada=1, Adda=2))
    plan = page(misspelt, MERGE, person="adda", into="ADA")
    assert [words(warning) for warning in plan.select(".warning")] == [
        "1 game has both names, and stays as it is.",
        "1 game belongs to someone else’s table, and stays as it is.",
    ]
    misspelt.client.post(MERGE, fields_of(plan.form))
    assert stranger.names == ["Adda", "Cy"]
    assert figures(page(misspelt, PERSON, person="adda"))["Played"] == "2"


def test_a_long_merge_comes_back_for_the_rest(misspelt, monkeypatch):
    monkeypatch.setattr(merging, "AT_ONCE", 1)
    rest = misspelt.client.post(MERGE, {"person": "adda", "into": "Ada"}, follow=True)
    assert "In 1 game," in words(parse(rest))


@pytest.mark.parametrize(
    ("name", "cause"), [("AD DA", "another"), ("", "another"), ("x" * 31, "30")]
)
def test_a_merge_needs_another_name(misspelt, name, cause):
    reply = misspelt.client.post(MERGE, {"person": "adda", "into": name})
    assert (reply.status_code, cause in words(parse(reply).select_one(".error"))) == (422, True)


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ({"person": "CY"}, 2),
        ({"game": "farkle"}, 1),
        ({"year": "2026"}, 3),
        ({"person": "cy", "game": "yahtzee", "year": "2025"}, 0),
        ({"person": " ", "game": "", "year": "0000"}, 6),
    ],
)
def test_past_games_filter(family, query, count):
    assert len(page(family, "/past/", **query).select("main > .past-evening li")) == count


def test_deleting_keeps_the_page_and_the_filter(visitor):
    visitor.upload(*(result("2026-03-01", Ada=n, Bo=0) for n in range(30)))
    older = page(visitor, "/past/", person="ada").select_one(".pager a")["href"]
    form = parse(visitor.client.get(older)).select_one(".game-actions")
    reply = visitor.client.post(form.select_one(".danger")["formaction"], fields_of(form))
    assert reply.url.startswith("/past/?person=ada&page=2&deleted=")
    back = parse(visitor.client.get(reply.url)).select_one("form.undo-row")
    assert visitor.client.post(back["action"], fields_of(back)).url == older


def test_a_hidden_blank_sheet_is_not_exported(visitor):
    visitor.score("ones", 3)
    visitor.look()
    visitor.client.post(visitor.new_game().select_one(".bring-back")["action"])
    assert [len(game["moves"]) for game in exported(visitor)] == [1]
    assert visitor.client.get("/past/results.csv").text.count("Player 1") == 1


def remarks(visitor, path=TABLE, **query):
    return [words(remark) for remark in page(visitor, path, **query).select(".remarks span")]


@pytest.fixture
def yams(visitor):
    visitor.upload(
        result("2026-03-01", "yams", {"columns": 1}, Ada=375, Bo=100),
        result("2026-03-02", "yams", {"columns": 3}, Ada=543, Cy=600),
        result("2026-03-03", "yams", {"columns": 1}, Ada=125, Bo=200),
    )
    return visitor


def test_wins_add_up_across_scales_and_points_do_not(yams):
    assert ranking(yams, sort="average") == [
        "1 Ada 3 1 33% 500 250.0 375",
        "2 Bo 2 1 50% 300 150.0 200",
        "3 Cy 1 1 100% – – –",
    ]
    assert remarks(yams) == [
        "Points, averages and bests are from 2 games (1 column). "
        "They leave out 1 game whose totals do not compare with those."
    ]
    other = page(yams, TABLE).find("a", string="3 columns")["href"]
    table = parse(yams.client.get(TABLE + other))
    assert rows(table, ".ranking")[0] == "1 Cy 1 1 100% 600 600.0 600"
    ada = parse(yams.client.get(table.find("a", string="Ada")["href"]))
    assert (figures(ada)["Played"], figures(ada)["Best"], ada.select(".chart")) == ("3", "543", [])
    assert ranking(yams, scale="no") == ranking(yams)
    chart = page(yams, PERSON, person="ada").select_one(".plot svg")
    assert chart["aria-label"].endswith(": 375, 125")


def test_a_result_without_a_scale_takes_the_books_most_played_or_else_the_default(visitor):
    def points(**query):
        return figures(page(visitor, PERSON, person="ada", **query))["Points"]

    short = {"target": 5000}
    visitor.upload(
        result("2026-03-01", "farkle", Ada=1), result("2026-03-02", "farkle", {}, Ada=10)
    )
    visitor.upload(result("2026-03-03", "farkle", short, Ada=100))
    assert (points(scale="10000"), points(scale="5000")) == ("11", "100")
    visitor.upload(result("2020-01-01", "farkle", short, Bo=7))
    assert (points(scale="10000", period="2026"), points(period="2026")) == ("10", "101")


def test_an_upgrade_gives_seats_their_scales_and_keeps_their_order(yams):
    def seated():
        return [row | {"written": None} for row in Seat.objects.order_by("id").values()]

    before = ranking(yams), seated()
    Seat.objects.update(scale=seats.OUTDATED)
    StoredGame.objects.update(summary={})
    database.prepared.send(None)
    assert (ranking(yams), seated()) == before


def test_the_figures_say_how_many_games_they_leave_out(family):
    begun = {"started": "2026-03-02T20:00:00+00:00"}
    family.upload(
        data(FIFTY) | begun,
        data(FIFTY, {"end": True}) | begun,
        data(players=["Ada"]) | begun,
        data(setup((1, "Ada"), (2, "Cy"))) | begun,
        data(*best_boxes(), setup((1, "Ada"), (2, "Bo", "out"))) | begun,
    )
    left_out = [
        "2 games were not played to their end, and are left out.",
        "1 game does not count for a player who sat out.",
        "1 game has no date, and counts only in All time.",
        "1 solo game is neither won nor lost.",
    ]
    assert remarks(family, period="year") == left_out
    assert remarks(family, PERSON, person="bo") == [
        *left_out[:2],
        "1 game has no date, so it is in no chart or streak.",
    ]
    assert remarks(family, PERSON, person="cy") == remarks(family, game="farkle") == []


def test_a_game_is_counted_whose_highest_total_sat_out(visitor):
    visitor.upload(result(None, Ada=300, Bo=200, Cy=100))
    Seat.objects.filter(person="ada").update(counts=False, contested=False, won=False)
    assert words(page(visitor, TABLE).select_one(".scope summary")).endswith("· 1 game")


def test_a_list_of_rivals_says_what_it_has_no_room_for(family, monkeypatch):
    monkeypatch.setattr(statistics, "MOST_RIVALS", 1)
    assert "1 other player, met less often, is not listed." in remarks(family, PERSON, person="ada")


def test_a_long_series_of_scores_is_charted_whole_in_runs(family, monkeypatch):
    monkeypatch.setattr(charts, "MOST_SCORES", 2)
    chart = page(family, PERSON, person="ada").select_one(".plot svg")
    assert chart["aria-label"].endswith(": 200, 250")
    assert chart.select_one(".band")["d"] == "M0.0 53.3L100.0 0.0L100.0 66.7L0.0 80.0Z"


def test_a_second_page_of_people(visitor):
    names = [f"P{number}" for number in range(101)]
    visitor.upload(
        *(result(None, **dict.fromkeys(names[n : n + 12], 9)) for n in range(0, 101, 12))
    )
    following = page(visitor, TABLE, sort="name").select_one(".pager a")["href"]
    assert (following, len(ranking(visitor))) == ("?sort=name&page=2", 100)
    assert len(rows(parse(visitor.client.get(TABLE + following)), ".ranking")) == 1


def test_a_player_whom_a_correction_adds_has_that_game_in_its_place(visitor):
    visitor.upload(result("2026-03-01", Bo=1), result("2026-03-01", Bo=2, Ada=20))
    address = visitor.past[1].a["href"]
    fields = fields_of(parse(visitor.client.get(address)).select_one("main form"))
    visitor.client.post(address, fields | {"name_2": "Ada", "total_2": 10})
    chart = page(visitor, PERSON, person="ada").select_one(".plot svg")
    assert chart["aria-label"].endswith(": 10, 20")


def test_merges_are_taken_back_one_by_one(visitor):
    def played():
        return [" ".join(row.split()[1:3]) for row in ranking(visitor, sort="name")]

    def separate(person):
        [alias] = page(visitor, PERSON, person=person).select(".alias")
        visitor.client.post(SEPARATE, fields_of(alias))

    names = ("Ana", "ana", "Anna", "ANNA", "Annabel")
    visitor.upload(*(result(None, **{name: total}) for total, name in enumerate(names)))
    for wrong, right in (("ana", "Anna"), ("anna", "Annabel")):
        visitor.client.post(MERGE, {"person": wrong, "into": right})
    separate("annabel")
    assert played() == ["Anna 4", "Annabel 1"]
    separate("anna")
    assert played() == ["Ana 2", "Anna 2", "Annabel 1"]
    assert [words(game.bdi) for game in visitor.past] == [*names[::-1]]


def headline(visitor, **query):
    return words(page(visitor, TABLE, **query).select_one(".headline"))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "Ada leads with 3 wins 1 ahead of Bo"),
        ({"sort": "-best"}, "Ada leads with 3 wins 1 ahead of Bo"),
        ({"period": "today"}, "Bo leads Ada 1 to 0"),
        ({"period": "month"}, "Cy and Bo are level 1 win each"),
        ({"period": "2026"}, "Bo leads with 2 wins 1 ahead of second place"),
        ({"period": "2025", "game": "yahtzee"}, "Ada beat Bo 1 to 0"),
        ({"period": "2025", "game": "all"}, "Ada came first with 2 wins 2 ahead of second place"),
    ],
)
def test_the_page_leads_with_who_is_ahead(family, query, expected):
    assert headline(family, **query) == expected


def test_who_is_ahead_where_nobody_is(visitor):
    visitor.upload(result(None, Ada=1))
    assert headline(visitor) == "Ada has played 1 game"
    visitor.upload(result(None, Bo=2))
    assert headline(visitor) == "Nobody is ahead"
    visitor.upload(result(None, Ada=3, Bo=3, Cy=3))
    assert headline(visitor) == "3 players are level 1 win each"


def test_each_year_has_a_row_that_opens_its_months(family):
    table = page(family, TABLE)
    assert rows(table, ".spans") == ["2026 Bo 2 Ada 1 +1 3", "2025 Ada 1 1", "No date Ada 1 1"]
    year = parse(family.client.get(TABLE + table.select_one(".spans a")["href"]))
    assert rows(year, ".spans") == ["Jan Ada 1 Bo 1 1", "Mar Bo 1 Cy 1 2"]
    assert not page(family, TABLE, period="month").select(".spans")


def test_the_ten_best_games_open_their_sheet_or_result(visitor):
    lesser = (result(f"2025-01-{day:02}", Ada=300 + day, Bo=day) for day in range(1, 11))
    visitor.upload(finished(1, 2), *lesser, result("2025-02-01", "kniffel", Cy=999))
    best = page(visitor, TABLE).select(".best-games a")
    assert [words(each) for each in (*best[:2], *best[9:])] == [
        "1 375 Bo March 1, 2026",
        "2 310 Ada Jan. 10, 2025",
        "10 302 Ada Jan. 2, 2025",
    ]
    sheet, only_totals = (visitor.client.get(each["href"]) for each in best[:2])
    assert "Large straight" in sheet.text
    assert "Ada 310" in words(parse(only_totals).select_one(".past-evening details[open]"))
    assert words(page(visitor, PERSON, person="bo").select(".best-games a")[1]).startswith("2 10 ")
    assert not page(visitor, TABLE, game="all").select(".best-games")


def test_the_best_games_are_on_one_scale(yams):
    best = page(yams, TABLE).select(".best-games b")
    assert [words(total) for total in best] == ["375", "200", "125", "100"]


def test_the_chart_runs_from_the_first_game_to_the_tables_figures(family):
    race = page(family, TABLE).select_one(".plot svg")
    assert race["aria-label"].endswith("Ada 3, Bo 2, Cy 1")
    assert race.select_one(".ink-1")["d"] == "M0.0 66.7L25.0 33.3L50.0 0.0L75.0 0.0L100.0 0.0"


def test_two_peoples_chart_is_of_the_lead_over_all_the_years():
    days = [date(2014, 1, 1) + timedelta(days=day) for day in range(4380)]
    games = [(day, ["bo" if number < 2000 else "ada"]) for number, day in enumerate(days)]
    chart = charts.of_wins(games, Counter(), {"ada": "Ada", "bo": "Bo"})
    ada, bo = ([by for _across, by in trace.points] for trace in chart.traces)
    assert (ada[-2], min(bo)) == (380, -1995)
    assert [year for _across, year in chart.on_screen().dates] == [*map(str, range(2014, 2025, 2))]


def test_the_chart_of_a_lead_that_was_lost_has_both_sides_of_its_line():
    games = [(date(2026, 1, 1), ["bo"]), (date(2026, 1, 2), ["ada"])]
    chart = charts.of_wins(games, Counter(), {"ada": "Ada", "bo": "Bo"})
    assert [label for _down, label in chart.on_screen().levels] == ["1", "0", "1"]


@pytest.mark.parametrize(
    ("language", "total"), [("en", "12,350"), ("de", "12.350"), ("fr", "12\xa0350")]
)
def test_figures_have_their_separators_and_years_do_not(visitor, language, total):
    visitor.upload(result("2025-06-01", "farkle", Ada=12_350, Cy=500))
    for address in (TABLE, f"{PERSON}?person=ada"):
        text = parse(visitor.client.get(address, headers={"Accept-Language": language})).main.text
        assert (total in text, "12350" in text, "2025" in text) == (True, False, True)


def test_five_alike_is_counted_for_each_person(family):
    assert "Five alike" not in words(page(family, TABLE).main)
    Seat.objects.filter(person="bo").update(alikes=2)
    table = page(family, TABLE, sort="alikes")
    assert [words(cell) for cell in table.select(".decides")] == ["10", "0", "0"]
    assert figures(page(family, PERSON, person="bo"))["Five alike"] == "10"


def test_an_open_page_hears_of_what_changes_the_standings_and_of_nothing_else(
    visitor, monkeypatch, django_assert_max_num_queries
):
    shown = {}

    def has_news():
        reply = visitor.client.get(TABLE, headers=shown)
        if reply.status_code == 200:
            shown["Scoresheet-Shown"] = parse(reply).main["data-stamp"]
        return reply.status_code != 204

    visitor.upload(data(bank(500), game="farkle"))
    resume(visitor)
    assert has_news()
    visitor.play(player=2, points=600)
    visitor.play(player=1, points=10_000)
    with django_assert_max_num_queries(8):
        assert not has_news()
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    for change in (
        lambda: visitor.play(id="last", player=2, points=600),
        lambda: visitor.client.post(MERGE, {"person": "bo", "into": "Bob"}),
        lambda: visitor.post("delete/", {}),
        lambda: visitor.post("undelete/", {}),
        lambda: visitor.upload(result(None, Ada=1)),
        lambda: monkeypatch.setattr(clock, "now", lambda request: tomorrow),
    ):
        change()
        assert (has_news(), has_news()) == (True, False)


@pytest.mark.parametrize("people", [2, 4, 8, 12])
def test_a_year_prints_on_one_page_of_the_shorter_paper(visitor, people):
    names = [f"{letter}lexandria Wolfeschlegelstein" for letter in "ABCDEFGHIJKL"[:people]]
    totals = {name: 10_000 + number for number, name in enumerate(names)}
    visitor.upload(
        *(result(f"2025-{month:02}-01", "farkle", {}, **totals) for month in range(1, 13)),
        result("2025-01-02", "farkle", {"target": 5000}, **totals),
        result(None, "farkle", **totals),
    )
    Seat.objects.update(alikes=1)
    address = page(visitor, TABLE).find("a", string="Print the year 2025")["href"]
    made = visitor.client.get(address, headers={"Accept-Language": "en-US"})
    [text] = pdfs.pages(made.content)
    assert all(part in text for part in ("2025 · 13 games", "Month by month", "Dec", "Best games"))


def test_a_game_after_midnight_on_new_years_eve_leaves_the_old_year_to_print(visitor):
    for day in ("2024-01-05", "2024-12-31", "2025-01-01"):
        visitor.upload(result(day, Ada=200, Bo=100))
        assert "Print the year 2024" in words(page(visitor, TABLE))
    visitor.upload(result("2025-02-01", Ada=200, Bo=100))
    assert "Print the year 2025" in words(page(visitor, TABLE))


def test_the_race_has_no_line_for_a_guest_without_a_win(visitor):
    visitor.upload(result("2025-01-01", Ada=3, Bo=2, Cy=1), result("2025-01-02", Ada=1, Bo=2))
    assert words(page(visitor, TABLE).select_one(".legend")) == "Ada Bo"


def test_a_best_result_opens_on_its_own_page_of_past_games(visitor):
    later = (result(f"2025-01-{day:02}", Ada=100, Bo=day) for day in range(1, 27))
    visitor.upload(result("2024-01-01", Ada=400, Bo=1), *later)
    address = page(visitor, TABLE).select_one(".best-games a")["href"]
    [line] = parse(visitor.client.get(address)).select(".past-evening details[open]")
    assert "Ada 400" in words(line)
    assert line.select_one("[name=place]")["value"] == "page=2"
