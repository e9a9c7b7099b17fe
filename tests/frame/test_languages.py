import gettext
import re
import shutil
import subprocess
import sys

import pytest
from django.conf import settings

from tests import pdfs
from tests.server import ROOT, run
from tests.visitor import parse, words

CODES = [code for code, _name in settings.LANGUAGES[1:]]


def speaking(visitor, header):
    visitor.client.defaults["HTTP_ACCEPT_LANGUAGE"] = header
    return visitor.look()


def catalogue(root, code):
    with (root / f"scoresheet/locale/{code}/LC_MESSAGES/django.mo").open("rb") as file:
        return gettext.GNUTranslations(file)._catalog | {"": ""}


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    """A copy of the sources, whose messages have been found and compiled anew."""
    copy = tmp_path_factory.mktemp("translated") / "sources"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "*.mo"))
    result = run("translate", data=copy / "data", command=[sys.executable, copy / "manage.py"])
    assert result.returncode == 0, result.stderr
    return copy


@pytest.mark.parametrize("code", CODES)
def test_every_message_is_translated_and_compiled(extracted, code):
    file = extracted / f"scoresheet/locale/{code}/LC_MESSAGES/django.po"
    for lacking in ("--untranslated", "--only-fuzzy"):
        assert subprocess.check_output(["msgattrib", lacking, file], text=True) == ""
    assert catalogue(ROOT, code) == catalogue(extracted, code), "Run: python3 manage.py translate"


@pytest.mark.parametrize("code", CODES)
def test_what_a_script_fills_in_and_markup_are_kept(code):
    for source, text in catalogue(ROOT, code).items():
        if isinstance(source, str):
            found = [sorted(re.findall(r"{\w+}|</?\w+>", one)) for one in (source, text)]
            assert found[0] == found[1], source


@pytest.mark.parametrize(
    ("header", "code", "box"),
    [
        ("de-AT,en;q=0.5", "de", "Dreierpasch"),
        ("fi,sv;q=0.8,en;q=0.5", "sv", "Kåk"),
        ("fr-CA", "fr", "Brelan"),
        ("da", "da", "Fuldt hus"),
        ("es-AR,en;q=0.5", "es", "Póker"),
        ("es-419", "es-419", "Póker"),
        ("no", "nb", "Sjanse"),
        ("nn-NO", "nb", "Sjanse"),
        ("ja, ;;;", "en-gb", "Full house"),
    ],
)
def test_the_browsers_language_gives_that_countrys_boxes(visitor, header, code, box):
    page = speaking(visitor, header)
    assert page.html["lang"] == code
    assert box in [next(th.stripped_strings) for th in page.select("th[scope=row]")]


def test_the_switch_beats_the_browser_and_can_be_put_back(visitor):
    chosen = {"language": "sv", "large": "on", "back": "//elsewhere.example/"}
    assert visitor.client.post("/preferences/", chosen).url == "/"
    assert speaking(visitor, "de").html.attrs == {"lang": "sv", "class": ["large"]}
    assert visitor.client.post("/preferences/", {"back": "/yatzy/"}).url == "/yatzy/"
    assert visitor.look().html.attrs == {"lang": "de"}


def test_two_languages_at_one_table_do_not_mix(visitor, stranger):
    visitor.score("ones", 3)
    stranger.join(visitor.link("score"))
    assert "Ones" not in str(speaking(stranger, "de"))
    assert "Einser" not in str(visitor.look())


def test_refusals_errors_rules_dates_and_numbers_follow(visitor):
    speaking(visitor, "de")
    assert "Dreier" in parse(visitor.score("threes", 10)).select_one("#outcome").string
    assert "table" not in parse(visitor.client.get("/nowhere/")).h1.string
    assert "Große Straße" in words(parse(visitor.client.get("/rules/kniffel/")))
    visitor.new_game(game="farkle")
    assert re.search(r"\d,\d", words(parse(visitor.get("coach/")).select_one(".needs")))
    visitor.play(player=1, points=500)
    [text] = pdfs.pages(visitor.get("sheet.pdf").content)
    assert re.search(r"\d+\. \w+ 20\d\d", text)
    assert "Spieler 1" in text


@pytest.mark.parametrize(("header", "mark"), [("es-ES", ","), ("es-AR", ","), ("es-MX", ".")])
def test_spanish_has_its_regions_decimals_and_no_thousands_separator(visitor, header, mark):
    speaking(visitor, header)
    visitor.new_game(game="farkle")
    average = words(parse(visitor.get("coach/")).select_one(".needs"))
    assert re.findall(r"\d([.,])\d", average) == [mark]
    visitor.play(player=1, points=12000)
    assert "Jugador 1: anota 12000" in words(visitor.look())
    assert not re.search(r"12\W000", words(visitor.look()))


@pytest.mark.parametrize("game", ["yahtzee", "yatzy", "maxi_yatzy", "triple_yahtzee", "farkle"])
@pytest.mark.parametrize("large", ["", "on"])
@pytest.mark.slow
def test_a_blank_sheet_is_one_page_in_every_language(visitor, game, large):
    visitor.look(f"/{game}/")
    for code in ["en", *CODES]:
        visitor.client.defaults["HTTP_ACCEPT_LANGUAGE"] = code
        pdf = visitor.get("sheet.pdf", layout="blank", paper="letter", large=large)
        assert len(pdfs.pages(pdf.content)) == 1, code
