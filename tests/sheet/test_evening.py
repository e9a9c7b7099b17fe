from datetime import date, timedelta

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rules import results
from rules.evening import Evening
from rules.registry import GAMES
from scoresheet.book import intake
from scoresheet.book.rivalry import Rivalry
from scoresheet.models import Seat, StoredGame
from scoresheet.printing import pdf
from scoresheet.printing.evening import lay_out
from scoresheet.sheet.lifetime import of as lifetime_of
from tests import games, pdfs
from tests.visitor import HTMX, Visitor, fields_of, parse, words


def hand_in(visitor, moves, hours_ago=0):
    """The moves go in as a browser's copy, which can say when they were made."""
    at = (timezone.now() - timedelta(hours=hours_ago)).isoformat()
    stamped = [move | {"id": f"m{n}", "at": at} for n, move in enumerate(moves)]
    visitor.look()
    visitor.document["moves"] += stamped
    visitor.hand_in(visitor.copy)
    return visitor.look()


def chances(totals):
    return [games.box("chance", total, player) for player, total in enumerate(totals, 1)]


def play(visitor, *totals, hours_ago=0):
    return hand_in(visitor, [*chances(totals), {"end": True}], hours_ago)


def play_out(visitor, *totals):
    scratched = [move for player in (1, 2) for move in games.scratched_boxes(player=player)[:-1]]
    return hand_in(visitor, scratched + chances(totals))


def so_far(page):
    region = page.select_one(".so-far")
    return region and [words(part) for part in region.select("header p, tbody tr")]


def number(page):
    return words(page.select_one("#game-number"))


def notes(page):
    return [words(note) for note in page.select(".best")]


@pytest.fixture
def table(visitor):
    visitor.change_setup(name_1="Ada", name_2="Bo")
    return visitor


def test_the_second_game_has_a_number_and_so_far(table):
    first = play(table, 20, 10)
    assert (number(first), so_far(first)) == ("", None)
    table.new_game()
    assert number(table.new_game()) == "Game 2"  # after a blank sheet
    assert so_far(play(table, 6, 30)) == [
        "Bo leads on points",
        "Bo 1 40 1",
        "Ada 1 26 0",
    ]  # five sixes
    assert so_far(parse(table.get("watch/"))) == so_far(table.page)


def test_a_guest_sees_the_same_evening_and_nothing_of_the_one_before(table, stranger):
    link = table.link("watch")
    play(table, 30, 5, hours_ago=8)
    table.new_game()
    play(table, 10, 20, hours_ago=1)
    table.new_game()
    play(table, 11, 12)
    page = stranger.join(link)
    assert (number(page), so_far(page)) == ("Game 2", ["Bo leads", "Bo 2 32", "Ada 0 21"])
    assert so_far(table.look()) == so_far(page)


def test_a_guests_evening_begins_with_their_invitation(table, stranger):
    play(table, 30, 5, hours_ago=1)
    table.new_game()
    play(table, 11, 12)
    page = stranger.join(table.link("watch"))
    assert (number(page), so_far(page), number(table.look())) == ("", None, "Game 2")


def test_a_deleted_game_leaves_the_evening(table):
    play(table, 20, 10)
    first = table.url
    table.new_game()
    table.client.post(first + "delete/")
    assert number(table.look()) == ""


def test_an_evening_survives_export_and_import(table):
    play(table, 20, 10, hours_ago=1)
    table.new_game()
    before = so_far(play(table, 6, 30))
    other = Visitor()
    other.upload(("games.zip", table.client.get("/past/games.zip").content))
    views = [game.select_one('a[href*="watch/"]')["href"] for game in other.past]
    assert before in [so_far(parse(other.client.get(view))) for view in views]


def test_a_score_does_not_look_the_number_up_and_tells_the_page_to_keep_it(table):
    def queries():
        table.score("ones", 1)
        with CaptureQueriesContext(connection) as made:
            reply = table.score("twos", 2)
        assert parse(reply).select_one("#game-number").has_attr("data-keep")
        return len(made)

    in_the_first = queries()
    table.new_game()
    assert queries() == in_the_first <= 3


def test_hours_later_the_card_leads_with_the_next_game(table):
    assert not play(table, 20, 10, hours_ago=1).select("#next-game")
    table.new_game()
    card = play(table, 20, 10, hours_ago=30).select_one(".standings")
    assert [words(b) for b in card.select(".button")] == ["Start the next game", "Rematch"]
    table.post("rematch/", fields_of(card.select_one("#rematch")))
    assert table.totals == [0, 0]


def test_notes_a_record_and_a_personal_best_on_the_books_own_devices(table, stranger):
    assert notes(play_out(table, 20, 10)) == []
    table.new_game()
    assert notes(play_out(table, 20, 10)) == []
    table.new_game()
    noted = ["A table record for Ada!", "A personal best for Bo!"]
    assert notes(play_out(table, 21, 11)) == noted
    assert notes(table.companion().page) == noted
    assert notes(stranger.join(table.link("score"))) == []


def lifetime(page):
    return [words(part) for part in page.select(".lifetime > *")]


def paper_results(visitor, *line_ups, game="yahtzee"):
    """Each is the names in the order of their places."""
    documents = (
        results.record(GAMES[game], date(2020, 1, day), [*zip(names, (90, 80, 70), strict=False)])
        for day, names in enumerate(line_ups, 1)
    )
    intake.store(StoredGame.objects.first().book_id, [*map(intake.arrival_of, documents)])


def test_the_card_tallies_the_games_of_just_these_players(table, stranger):
    assert lifetime(play_out(table, 20, 10)) == []
    paper_results(table, ["BO", "ada"], ["Ada", "Bo"], ["Bo", "Ada", "Cy"], ["Bo", "Cy"], ["Bo"])
    paper_results(table, ["Bo", "Ada"], game="yatzy")
    assert lifetime(table.look()) == ["Ada leads Bo 2 to 1", "Yahtzee · All time · 3 games"]
    standings = table.client.get(table.look().select_one(".lifetime a")["href"])
    assert "Ada leads Bo 2 to 1" in words(parse(standings))
    everyone = parse(standings).select_one("#rivals + a")["href"]
    assert "Bo leads with 3 wins" in words(parse(table.client.get(f"/past/statistics/{everyone}")))
    assert "Ada" not in stranger.client.get(table.look().select_one(".lifetime a")["href"]).text
    assert "Ada leads Bo 2 to 1" in parse(table.get("text/")).textarea.string
    stranger.join(table.link("score"))
    for path in ("", "watch/", "text/"):
        assert "leads" not in stranger.client.get(table.url + path, headers=HTMX).text
    table.new_game()
    assert lifetime(play_out(table, 10, 20))[0] == "All level, at 2 wins each"
    table.new_game()
    assert lifetime(play(table, 10, 20))[1] == "Yahtzee · All time · 4 games, without this one"


def test_unnamed_seats_have_no_lifetime_tally(visitor):
    play_out(visitor, 20, 10)
    visitor.new_game()
    assert lifetime(play_out(visitor, 20, 10)) == []


@pytest.mark.parametrize(
    ("wins", "lead", "others"),
    [
        ({2: 1215, 1: 9, 3: 0}, "Bo leads with 1,215 wins", "Ada has 9"),
        ({1: 1, 3: 1, 2: 0}, "Ada and Cy lead with 1 win each", ""),
    ],
)
def test_the_tally_of_three(wins, lead, others):
    sheet = games.sheet(players=["Ada", "Bo", "Cy"])
    assert lifetime_of(sheet, Rivalry(wins, 2000, has_this_game=True))[:2] == (lead, others)


def test_five_alike_is_counted_for_the_evening_and_for_each_seat(table):
    play(table, 20, 10)
    table.new_game()
    hand_in(table, [*games.best_boxes(), *games.scratched_boxes(player=2)])
    assert so_far(table.page)[1:] == ["Ada 2 395 10", "Bo 0 10 0"]
    assert words(table.page.select(".so-far thead th")[-1]) == "Five alike"
    assert sorted(Seat.objects.values_list("alikes", flat=True)) == [0, 0, 0, 10]


def test_a_game_counts_only_once_its_winner_is_known(table):
    play(table, 20, 10)
    table.new_game()
    ada = [games.FIFTY, games.box("fours", 20)]
    rest = [
        move for move in games.scratched_boxes() if move["box"] not in ("five_of_a_kind", "fours")
    ]
    bo = [*games.best_boxes(player=2)[:6], *games.scratched_boxes(player=2)[6:]]
    assert hand_in(table, [*rest, *ada, *bo]).select(".question")
    assert not Seat.objects.filter(counts=True).exists()
    table.new_game()
    assert so_far(play(table, 20, 10))[1:] == ["Ada 2 40", "Bo 0 20"]


def test_the_result_as_text(table):
    assert "not finished" in words(parse(table.get("text/")))
    table.change_setup(name_2="</textarea>")
    play(table, 20, 10)
    table.new_game(game="yatzy")
    play(table, 9, 8)
    text = parse(table.client.get(table.url + "text/", headers=HTMX)).textarea.string
    assert text.splitlines()[1:] == [
        "Ada wins!",
        "1st Ada: 9",
        "2nd </textarea>: 8",
        "",
        "So far",
        "Ada leads",
        "Ada: 2 wins, 20 points in Yahtzee, 9 points in Yatzy",
        "</textarea>: 0 wins, 10 points in Yahtzee, 8 points in Yatzy",
    ]


def test_the_evening_prints_on_one_page(table):
    play(table, 20, 10)
    table.new_game()
    play(table, 6, 30)
    assert parse(table.get("print/")).select('[formaction$="evening.pdf"]')
    [page] = pdfs.pages(table.get("evening.pdf").content)
    for line in (
        "Bo leads on points",
        "1st Bo 1 40",
        "2nd Ada 1 26",
        "1 Yahtzee 10 20*",
        "2 Yahtzee 30* 6",
    ):
        assert line in page


def test_on_the_device_the_browser_prints_it(table, settings):
    play(table, 20, 10)
    settings.ON_DEVICE = True
    assert "Ada leads" in words(parse(table.get("evening.pdf")).select_one(".leaf"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("people", "count"), [(6, 10), (2, 14), (8, 17), (12, 34), (12, 100), (36, 100)]
)
def test_the_fullest_evening_of_each_look_fits_one_page(people, count):
    def game(number):
        seats = range(number * 12, number * 12 + min(people, 12))
        names = [f"{seat % people:02}".rjust(30, "W") for seat in seats]
        rules = {"game": "maxi_yatzy", "bonus_points": (50, 100)[number % 2]}  # for a long title
        return games.document(games.box("chance", 30), {"end": True}, players=names, **rules)

    page = lay_out(Evening(tuple(map(game, range(count)))), "letter")
    html = render_to_string("printing/evening_pdf.html", {"printout": page})
    assert len(pdfs.pages(pdf.renderer.render(html).content)) == 1
    assert page.is_cut == (count == 100)


def test_a_record_and_the_evenings_points_stay_on_their_scale(visitor):
    def farkle(target, total):
        visitor.new_game(game="farkle")
        changed = games.setup(target=target)
        return hand_in(visitor, [changed, games.bank(total), games.bank(0, 2)])

    farkle(1000, 1000)
    assert notes(farkle(5000, 5000)) == []
    page = farkle(1000, 1100)
    assert notes(page) == ["A table record for Ada! (played to 1000)"]
    assert [words(cell) for cell in page.select(".so-far .won td")] == ["3", "2100", "5000"]
    assert words(page.select(".so-far thead th")[-1]) == "Farkle (played to 5000)"
    assert "Points are kept apart" in words(page.select_one(".so-far small"))


def test_the_evening_says_what_it_leaves_out(table, monkeypatch):
    play(table, 5, 6)
    table.new_game()
    hand_in(table, chances([30]))
    table.new_game()
    assert words(play(table, 6, 30).select_one(".so-far small")) == "1 unfinished game is left out."
    monkeypatch.setattr("rules.evening.MAX_GAMES", 2)
    assert "Only the last" in words(parse(table.get("text/")))
