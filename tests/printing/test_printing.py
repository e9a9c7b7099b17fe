import io
import os
import re
import sys

import pytest
from PIL import Image
from pypdf import PdfReader
from pypdf.generic import ArrayObject

from rules.registry import GAMES
from scoresheet.printing import paper_size, pdf
from scoresheet.sheet import displays
from tests import games, pdfs
from tests.visitor import parse, row


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


PAPERS = [slow("a4"), "letter"]  # Letter is the shorter


def open_game(visitor, *moves, **setup):
    numbered = [move | {"id": f"m{n}"} for n, move in enumerate(moves)]
    stamp = {"id": "g", "started": "2026-03-14T23:30:00-08:00"}
    visitor.hand_in({"document": games.data(*numbered, **setup) | stamp})
    visitor.look()


def test_the_current_sheet_has_scores_totals_date_and_rules(visitor):
    open_game(visitor, games.FIFTY, games.box("threes", 9), games.box("ones", 0, 2), joker="free")
    response = visitor.get("sheet.pdf")
    [text] = pdfs.pages(response.content)
    for part in ["Ada Bo", "Add up the threes 9", "Total 59 0", "March 14, 2026", "any box"]:
        assert part in text
    assert response["Content-Disposition"] == 'inline; filename="yahtzee-2026-03-14.pdf"'
    assert "/StructTreeRoot" in PdfReader(io.BytesIO(response.content)).root_object


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("players", "pages"), [(6, 1), slow(7, 2), slow(12, 2)])
def test_six_players_fit_a_page_whatever_their_names(visitor, paper, players, pages):
    open_game(visitor, games.FIFTY, {"end": True}, players=["W" * 30] * players)
    assert len(pdfs.pages(visitor.get("sheet.pdf", paper=paper).content)) == pages


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("layout", "names", "cards"),
    [("names", 1, 0), ("blank", 0, 0), ("card", 0, 1), ("cards", 0, 2)],
)
def test_blank_sheets(visitor, paper, layout, names, cards):
    open_game(visitor, games.box("chance", 27))
    [text] = pdfs.pages(visitor.get("sheet.pdf", layout=layout, paper=paper).content)
    assert (text.count("Ada"), text.count("Game 6"), text.count("27")) == (names, cards, 0)


@pytest.mark.parametrize(("language", "size"), [("en-US,en", (216, 279)), ("en-GB", (210, 297))])
def test_paper_follows_the_browsers_locale(visitor, language, size):
    response = visitor.client.get(visitor.url + "sheet.pdf", headers={"Accept-Language": language})
    assert pdfs.size_in_mm(response.content) == size


@pytest.mark.parametrize(
    ("locale", "size"),
    [("fr_CA.UTF-8", "letter"), ("English_United States", "letter"), ("ca", "a4"), ("", "a4")],
)
def test_paper_follows_a_machines_locale(locale, size):
    assert paper_size.for_locale(locale) == size


def test_names_print_as_text_in_any_script(visitor):
    open_game(visitor, players=("<b>&amp;", "Юля", "Ζωή"))
    assert "<b>&amp; Юля Ζωή" in pdfs.pages(visitor.get("sheet.pdf").content)[0]


def test_the_renderer_fetches_nothing(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "dot.png")
    made = pdf.renderer.render(
        f'<title>t</title><img alt="x" src="{(tmp_path / "dot.png").as_uri()}">'
    )
    assert not PdfReader(io.BytesIO(made.content)).pages[0].images


@pytest.mark.parametrize(
    ("fault", "seconds", "cause"),
    [
        ("os.kill(os.getpid(), signal.SIGSEGV)", 30, "no font"),
        ("os.kill(os.getpid(), signal.SIGKILL)", 30, "stopped before"),
        ("raise MemoryError", 30, "stopped before"),
        ("signal.pause()", 0.3, "took too long"),
    ],
)
def test_a_crash_or_hang_is_named_and_the_browser_prints(
    visitor, monkeypatch, fault, seconds, cause
):
    command = [sys.executable, "-c", f"import os, signal; {fault}"]
    monkeypatch.setattr(pdf, "renderer", pdf.Renderer(command, seconds))
    visitor.score("threes", 9)
    page = parse(visitor.get("sheet.pdf"))
    assert cause in page.get_text()
    assert ("install" in page.get_text()) == (cause == "no font")
    assert row(page, "Threes") == ["9", ""]


def test_a_worker_that_cannot_start_is_named(visitor, monkeypatch, tmp_path):
    monkeypatch.setattr(pdf, "renderer", pdf.Renderer([str(tmp_path / "absent")]))
    assert visitor.get("print/").status_code == 200
    assert "could not be started" in visitor.get("sheet.pdf").text


def test_the_worker_has_the_servers_priority(visitor):
    visitor.get("sheet.pdf")
    assert os.getpriority(os.PRIO_PROCESS, pdf.renderer._process.pid) == os.nice(0)


def test_on_macos_the_worker_looks_in_homebrews_folder(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "/mine")
    assert pdf._environment()["DYLD_FALLBACK_LIBRARY_PATH"].startswith("/mine:/opt/homebrew/lib:")


@pytest.mark.slow
def test_a_killed_worker_is_replaced(visitor):
    visitor.get("sheet.pdf")
    pdf.renderer._process.kill()
    pdf.renderer._process.wait()
    assert visitor.get("sheet.pdf").content.startswith(b"%PDF")


def test_opening_print_starts_the_worker_that_makes_the_pdf(visitor):
    pdf.renderer.stop()
    visitor.get("print/")
    woken = pdf.renderer._process
    assert woken.poll() is None
    assert visitor.get("sheet.pdf").content.startswith(b"%PDF")
    assert pdf.renderer._process is woken


def test_an_unknown_layout_is_refused(visitor):
    assert visitor.get("sheet.pdf", layout="poster").status_code == 400


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "paper", "language", "large"),
    [
        *((game, "letter", "en", "") for game in GAMES),
        *((game, "a4", "de", "") for game in ("kniffel", "triple_yahtzee", "yamb", "farkle")),
        *((game, "letter", "de", "on") for game in ("yahtzee", "maxi_yatzy", "yamb", "farkle")),
    ],
)
def test_every_layout_of_every_game_fills_its_page(visitor, game, paper, language, large):
    sheet = games.sheet(game=game)
    grid = displays.of(sheet).blank_grid(sheet)
    count = min(3, grid.large_heads_per_page if large else grid.heads_per_page)
    # Rows grow only so far.
    most_left = 28 if len(grid.rows) > 15 else 70 if len(grid.rows) > 9 else 110
    open_game(visitor, game=game, players=["W" * 30] * count)
    visitor.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    for layout, per_page in [("current", 1), ("blank", 1), ("named", 1), ("card", 2), ("card", 4)]:
        choices = {"layout": layout, "per_page": per_page, "paper": paper, "large": large}
        content = visitor.get("sheet.pdf", **choices).content
        texts = pdfs.pages(content)
        assert len(texts) == (count if layout == "named" else 1), choices
        assert 4 < pdfs.mm_left_at_the_foot(content) < most_left, choices
        if language == "en":
            assert f"{GAMES[game].name} score sheet" in texts[0]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_sheet_fills_its_page(visitor, paper):
    content = visitor.get("sheet.pdf", layout="blank", paper=paper).content
    assert 8 < pdfs.mm_left_at_the_foot(content) < 20


def test_numbered_copies_share_one_drawing_of_the_sheet(visitor):
    content = visitor.get("sheet.pdf", layout="blank", copies=50, numbered="on").content
    pages = PdfReader(io.BytesIO(content)).pages
    assert len(pages) == 50
    assert len({page["/Contents"][-2].idnum for page in pages}) == 1
    for number in (1, 50):
        text = " ".join(pages[number - 1].extract_text().split())
        assert re.findall(r"No\. (\d+)", text) == [str(number)]
        assert "Full house" in text


def test_each_player_gets_a_named_card_that_adds_up_its_games(visitor):
    open_game(visitor)
    ada, bo = pdfs.pages(visitor.get("sheet.pdf", layout="named").content)
    assert ("Ada" in ada, "Ada" in bo, "Bo " in bo) == (True, False, True)
    assert "Game 6" in bo
    assert "All games" in bo


@pytest.mark.slow
def test_fifty_named_cards_take_thirteen_pages(visitor):
    names = "\n".join(f"Guest {number}" for number in range(1, 51))
    texts = pdfs.pages(visitor.get("sheet.pdf", layout="named", per_page=4, names=names).content)
    assert re.findall(r"Guest \d+", " ".join(texts)) == names.split("\n")
    assert [text.count("Full house") for text in texts] == [4] * 13


def test_large_print_keeps_the_fixed_values(visitor):
    [text] = pdfs.pages(visitor.get("sheet.pdf", large="on").content)
    for part in ["house (25)", "straight (30)", "straight (40)", "kind (50)", "(63+: 35)"]:
        assert part in text


def test_a_title_and_the_note_stay_text(visitor):
    open_game(visitor, games.FIFTY, {"note": "<i>Tea</i> &amp; cake"})
    response = visitor.get("sheet.pdf", title='<b>"Cup"</b>\r\n../x')
    [text] = pdfs.pages(response.content)
    assert '<b>"Cup"</b> ../x' in text
    assert "<i>Tea</i> &amp; cake" in text
    assert PdfReader(io.BytesIO(response.content)).metadata.title == '<b>"Cup"</b> ../x'
    assert response["Content-Disposition"] == 'inline; filename="yahtzee-bcupb-x-2026-03-14.pdf"'


@pytest.mark.slow
@pytest.mark.parametrize("game", ["yahtzee", "maxi_yatzy", "triple_yahtzee", "farkle"])
@pytest.mark.parametrize("large", ["", "on"])
@pytest.mark.parametrize(
    "note", ["W" * 500, "a\n" * 249, "word " * 99], ids=["wide", "tall", "long"]
)
def test_a_long_note_takes_the_pages_that_the_preview_says(visitor, game, large, note):
    open_game(visitor, {"note": note}, game=game, players="ABCD")
    choices = {"paper": "letter", "large": large, "title": "W" * 60}
    said = parse(visitor.get("print/preview/", **choices)).select_one("#caption")["data-pages"]
    assert len(pdfs.pages(visitor.get("sheet.pdf", **choices).content)) == int(said)


@pytest.mark.slow
def test_a_long_farkle_game_prints_every_turn_and_its_table(visitor):
    turns = [games.bank(500 + 50 * player, player) for _ in range(60) for player in range(1, 9)]
    open_game(visitor, *turns, game="farkle", players="ABCDEFGH", target=100_000, straight=1200)
    first, last = pdfs.pages(visitor.get("sheet.pdf").content)
    assert "1 550 550 600 600 650 650" in first
    assert "60 550 33000 600 36000" in last
    assert "1200" in last[last.index("Total") :]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("players", "pages"), [slow(4, 1), (6, 1), slow(7, 2)])
def test_six_players_of_triple_yahtzee_fit_a_page_on_its_side(visitor, paper, players, pages):
    score = games.box("ones", 3, column=1)
    open_game(visitor, score, {"end": True}, game="triple_yahtzee", players=["W" * 30] * players)
    content = visitor.get("sheet.pdf", paper=paper).content
    width, height = pdfs.size_in_mm(content)
    assert (len(pdfs.pages(content)), width > height) == (pages, True)


@pytest.mark.slow
def test_a_screen_reader_gets_every_cell_of_a_full_sheet(visitor):
    moves = [move for player in range(1, 7) for move in games.best_boxes("maxi_yatzy", player)]
    open_game(visitor, *moves, game="maxi_yatzy", players="ABCDEF")
    reader = PdfReader(io.BytesIO(visitor.get("sheet.pdf").content))
    rows = tagged(reader.root_object["/StructTreeRoot"], "/TR")
    assert len(reader.pages) == 1
    assert {len(tagged(row, "/TD")) for row in rows[1:]} == {6}


def tagged(element, tag):
    """The parts of a PDF's structure that have this tag."""
    element = element.get_object()
    if isinstance(element, list):
        return [found for child in element for found in tagged(child, tag)]
    if not isinstance(element, dict):
        return []
    return [element] if element.get("/S") == tag else tagged(element.get("/K", ArrayObject()), tag)


@pytest.mark.parametrize("route", ["sheet.pdf", "evening.pdf"])
def test_a_name_that_the_server_has_no_font_for_is_printed_by_the_browser(visitor, route):
    name = "Ada\U0010fffd"  # for private use, so that no font has it
    visitor.change_setup(name_1=name)
    visitor.score("ones", 3)
    visitor.end_game()
    page = parse(visitor.get(route))
    assert "no font for \U0010fffd, so a PDF would show “?”" in page.select_one(".problem").text
    assert name in page.select_one(".leaf").text


@pytest.mark.parametrize(
    ("game", "heads"),
    [("yahtzee", "Wolf Alexandria Bo"), ("yamb", "Down↓ Up↑ Free Announ. Down↓")],
)
def test_names_that_lack_room_are_shortened_and_never_broken(visitor, game, heads):
    open_game(visitor, game=game, players=["Wolfeschlegelsteinhausenberger", "Alexandria", "Bo"])
    assert heads in pdfs.pages(visitor.get("sheet.pdf").content)[0]
