"""Every page, with nothing on its lists, one, a page and one more, and all that a book holds."""

import json
import re
from datetime import timedelta

import pytest
from django.template import engines
from django.urls import reverse
from django.utils import timezone

from rules import evening, game_file
from rules.game_file.sheet_format import read_sheet
from scoresheet import urls
from scoresheet.book import intake, invitations, own_sheets, tables
from scoresheet.hosting import limits
from scoresheet.models import Device, Role, StoredGame
from scoresheet.past import filters, listing
from scoresheet.past import views as past
from scoresheet.printing import pdf
from scoresheet.standings import merging, statistics
from scoresheet.standings import views as standings
from tests import family_sheet, games
from tests.visitor import parse

pytestmark = pytest.mark.slow

PAGE = listing.PAGE  # longer pages are cut to this
LIMIT = 51  # games in a book: more than a chart, the rivals, the names or the own sheets take
QUERIES = {
    "past": ["page=2", "page=999", "deleted_page=2", "person=ada&game=yahtzee&page=2", "year=1999"],
    "statistics": [
        "page=2",
        "page=999",
        "game=all&sort=name&page=2",
        "period=1999",
        "between=none",
    ],
    "standings_pdf": ["page=2"],
    "person": ["person=ada", "person=p0&period=1999"],
    "merge": ["person=ada", "person=ada&into=Eve", "person=ada&into=P0"],
}
ROUTES = [route for route in urls.urlpatterns + urls.game_patterns if hasattr(route, "name")]
# The review would build a solution. The others are forms, for a part of a sheet and for a result.
LEFT_OUT = {"coach", "change_part", "result"}
ABOUT_A_PERSON = {"person", "merge"}


@pytest.fixture(autouse=True)
def lower_limits(settings, monkeypatch):
    settings.GAMES_PER_BROWSER = LIMIT
    monkeypatch.setattr(past, "DELETED_PAGE", PAGE)
    monkeypatch.setattr(standings, "PAGE", PAGE)
    monkeypatch.setattr(evening, "MAX_GAMES", LIMIT - 1)
    monkeypatch.setattr(limits, "IMPORT_FILES", LIMIT)
    monkeypatch.setattr(filters, "MOST_PEOPLE", LIMIT - 1)
    monkeypatch.setattr(merging, "AT_ONCE", LIMIT - 1)
    monkeypatch.setattr(statistics, "AVERAGED_GAMES", LIMIT - 1)


@pytest.fixture(autouse=True)
def no_pdfs(monkeypatch):
    """So a PDF's HTML is drawn, and then the page for the browser to print."""

    def refuse(*_html):
        raise pdf.Unavailable("No PDFs here.")

    monkeypatch.setattr(pdf.renderer, "render", refuse)
    monkeypatch.setattr(pdf.renderer, "wake", lambda: None)


def evening_of(size):
    """In each game Ada beats somebody new."""
    for number in range(size):
        started = timezone.now() - timedelta(minutes=size - number)
        data = games.finished(1, winner=1, players=["Ada", f"P{number}"])
        data |= {"id": f"game{number}", "table": "evening", "started": started.isoformat()}
        yield intake.arrival_of(game_file.read(json.dumps(data)))


def fill(visitor, size):
    """So many games, deleted games, own sheets, other devices and other tables."""
    visitor.recovery_code()
    book, played = Device.objects.get().book_id, list(evening_of(size))
    intake.store(book, [game | {"origin": f"deleted{n}"} for n, game in enumerate(played)])
    StoredGame.objects.update(deleted=timezone.now())
    names = (f"Sheet {number}" for number in range(min(size, own_sheets.MOST)))
    intake.store(book, played, [read_sheet(family_sheet.sheet(name)) for name in names])
    latest = StoredGame.objects.filter(deleted=None).latest("started")
    visitor.look(visitor.client.post(f"/games/{latest.id}/open/").url)
    for role, forever in [(r, f) for f in (False, True) for r in (Role.SCORE, Role.WATCH)][:size]:
        invitations.show(visitor.table, role, forever=forever)
    for _table in range(size):
        tables.add(book)
    others = (Device(id=f"other{n}", book_id=book, added=timezone.now()) for n in range(size))
    Device.objects.bulk_create(others)


def addresses(visitor):
    """Each route's name with its address, unless it is about something that the book lacks."""
    sheets = own_sheets.listed(visitor.book)
    known = {"game_id": visitor.id, "table_id": visitor.table, "import_id": "none", "start": 1}
    known["device_id"] = "other0" if sheets else ""
    for route in ROUTES:
        is_of_a_sheet = str(route.pattern).startswith("own-sheets/")
        known["key"] = next(iter(sheets), "") if is_of_a_sheet else "yahtzee"
        keys = [*route.pattern.converters, *["game_id"] * (route in urls.game_patterns)]
        if all(known[key] for key in keys) and route.name not in LEFT_OUT:
            address = reverse(route.name, kwargs={key: known[key] for key in keys})
            if route.name not in ABOUT_A_PERSON:
                yield route.name, address
            yield from ((route.name, f"{address}?{query}") for query in QUERIES.get(route.name, ()))


def on_all_pages(visitor, address, selector, parameter="page"):
    """How many are listed, on the first page and those that its links lead to."""
    count = 0
    for number in range(2, LIMIT):
        page = parse(visitor.client.get(address))
        count += len(page.select(selector))
        link = page.find("a", href=re.compile(rf"\?{parameter}={number}\b"))
        if link is None:
            break
        address = address.partition("?")[0] + link["href"][link["href"].index("?") :]
    return count


@pytest.mark.parametrize("size", [0, 1, PAGE + 1, LIMIT])
def test_every_page_opens_and_no_list_loses_anything(visitor, size):
    if size:
        fill(visitor, size)
    faults = {}
    for name, address in addresses(visitor):
        reply = visitor.client.get(address, follow=True)
        is_nobody = reply.status_code == 404 and name in ABOUT_A_PERSON and not size
        is_for_the_browser = reply.status_code == 503 and "No PDFs here." in reply.text
        if not (reply.status_code in (200, 204, 405) or is_nobody or is_for_the_browser):
            faults[address] = reply.status_code
    assert faults == {}

    assert on_all_pages(visitor, "/past/", "main > .past-evening li") == size
    assert on_all_pages(visitor, "/past/", ".deleted li", "deleted_page") == size
    assert on_all_pages(visitor, "/past/statistics/", ".ranking tbody tr") == size + bool(size)
    assert on_all_pages(visitor, "/own-sheets/", ".past-games > li") == min(size, own_sheets.MOST)
    assert on_all_pages(visitor, "/book/", ".book-devices > li") == size + 1
    more = visitor.get("more/")
    assert len(set(re.findall(r"/tables/(\w+)/sit/", more.text))) >= size
    printed = visitor.client.get("/past/statistics/standings.pdf?page=2").text
    assert ("Page 2 of" in printed) == (size >= PAGE)


def test_an_undefined_variable_fails_a_test():
    with pytest.raises(pytest.fail.Exception, match="misspelt"):
        engines["django"].from_string("{{ misspelt }}").render()
