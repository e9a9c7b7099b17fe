"""The site's ready-made sheets and cards."""

import re

import pytest
from django.utils import translation
from playwright.sync_api import expect

from rules.registry import GAMES
from scoresheet.device import pads as files_of
from scoresheet.device import site
from scoresheet.printing import pads
from scoresheet.printing.forms import PrintForm
from tests import games, pdfs
from tests.browser.checks import check_axe
from tests.device.hosted import wait_until_whole
from tests.waiting import until

SHEET = pads.Pad(GAMES["yahtzee"], "sheet", "en", "letter")
CARDS = pads.Pad(GAMES["kniffel"], "small-cards", "de", "a4")
IN_A_HOME_SCREEN_APP = """navigator.standalone = true;
    navigator.canShare = () => true;
    navigator.share = async ({ files: [f] }) => { document.title = `${f.name} ${f.size}` }"""
HAS_SHARE_SHEET = "performance.getEntries().some(({ name }) => name.endsWith('home-screen/file/'))"


def pad_for(document, **chosen):
    form = PrintForm(document, {"layout": "blank", "paper": "a4"} | chosen, in_browser=True)
    assert form.is_valid()
    pad = pads.same_as(form.printout, document.sheet.game)
    return pad and pad.file_name


@pytest.mark.parametrize("game", GAMES)
def test_the_usual_rules_have_a_pad(game):
    assert pad_for(games.document(game=game)) == f"{game}-sheet-en-a4.pdf"


@pytest.mark.parametrize(
    ("language", "chosen", "name"),
    [
        ("en-gb", {"layout": "card"}, "yahtzee-card-en-a4.pdf"),
        ("es-419", {"paper": "letter"}, "yahtzee-sheet-es-letter.pdf"),
        ("de", {"layout": "card", "per_page": 4}, "yahtzee-small-cards-de-a4.pdf"),
        ("en", {"layout": "cards"}, None),
        ("en", {"layout": "current"}, None),
        ("en", {"named": True}, None),
        ("en", {"large": True}, None),
        ("en", {"title": "Cup"}, None),
        ("en", {"copies": 2}, None),
        ("en", {"numbered": True}, None),
    ],
)
def test_a_pad_fits_only_its_own_choices_however_far_the_game_is(language, chosen, name):
    with translation.override(language):
        assert pad_for(games.document(games.box("threes", 9)), **chosen) == name


def test_a_house_rule_on_the_paper_has_no_pad():
    assert pad_for(games.document(game="farkle", target=5000)) is None


def test_the_pages_lead_to_every_pad_and_to_no_other_file():
    files = files_of.pages()
    pages = b"".join(content for name, content in files.items() if name.endswith(".html")).decode()
    names = {pad.file_name for pad in pads.every()}
    assert set(re.findall('href="(.*?)"', pages)) == {*names, *files, "../"} - {"index.html"}
    assert "<script" not in pages


@pytest.fixture
def write_site(monkeypatch):
    """The whole of `site.write`, with two pads and no solutions."""

    def write(folder, files):
        monkeypatch.setattr(pads, "every", lambda: [SHEET, CARDS])
        monkeypatch.setattr(site, "collect", lambda: files)
        monkeypatch.setattr(site.building, "build_all", lambda report: [])
        site.write(folder, print)

    return write


@pytest.mark.slow
def test_the_list_needs_no_script(write_site, chromium, host, site_files):
    write_site(host.folder, site_files)
    with chromium.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(host.url + "yatzy/")
        page.locator("[lang=de] a:visible").click()
        address = page.locator("a[href^=kniffel-small]").evaluate("a => a.href")
        cards = context.request.get(address).body()
    [text] = pdfs.pages(cards)
    assert (text.count("Dreierpasch"), pdfs.size_in_mm(cards)) == (4, (210, 297))


@pytest.mark.slow
def test_print_uses_a_pad_if_it_can_be_had_and_else_the_browser(
    write_site, arrive, host, site_files
):
    write_site(host.folder, site_files)
    size = (host.folder / "pads" / SHEET.file_name).stat().st_size
    me = arrive(host.url, IN_A_HOME_SCREEN_APP, locale="en-US")
    wait_until_whole(me, host)
    assert not [path for _method, path, _headers in host.requests if "/pads/" in path]
    me.button("Print").click()
    me.page.get_by_label("Blank sheet").check()
    me.button("Get the sheet ready").click()
    expect(me.page).to_have_title(f"{SHEET.file_name} {size}")
    me.page.get_by_label("Score cards").check()  # which this host lacks
    me.button("Get the sheet ready").click()
    expect(me.button("Print this sheet")).to_be_visible()

    me.page.goto(host.url + "pads/")
    expect(me.page.get_by_role("link", name="Deutsch")).to_be_visible()
    host.stop()
    me.page.goto(host.url + "pads/en-letter.html")
    expect(me.page.get_by_role("link", name="Blank sheet, Yahtzee")).to_be_visible()
    until(lambda: me.page.evaluate(HAS_SHARE_SHEET), me.page)
    me.page.get_by_role("link", name="Blank sheet, Yahtzee").click()
    expect(me.page).to_have_title(f"{SHEET.file_name} {size}")
    check_axe(me)
    me.page.get_by_role("link", name="Score card, Yamb").click()
    expect(me.button("Print this sheet")).to_be_visible()
    assert "Yamb score sheet" in pdfs.pages(me.page.pdf(prefer_css_page_size=True))[0]
