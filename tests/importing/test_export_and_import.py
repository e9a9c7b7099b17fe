import csv
import io
import json
import zipfile

import pytest

from scoresheet.hosting import limits
from scoresheet.models import StoredGame
from tests.games import FIFTY, archive, bank, box, data
from tests.visitor import fields_of, parse


def zipped(**files):
    return "games.zip", archive(files)


def test_an_export_grants_nothing_and_imports_once(visitor, stranger):
    visitor.score("threes", 9)
    exported = visitor.get("game.json").content
    visitor.look()
    assert visitor.secret.encode() not in exported
    assert stranger.upload(("a.json", exported)) == "1 game added."
    for browser in (visitor, stranger):
        assert browser.upload(("a.json", exported)) == "0 games added. 1 was here already."
        assert len(browser.past) == 1
    assert stranger.client.get(visitor.url).status_code == 404


def test_all_games_go_out_and_come_back(visitor, stranger):
    visitor.upload(data(FIFTY), data(bank(500), game="farkle"))
    export = visitor.client.get("/past/games.zip").content
    assert len(zipfile.ZipFile(io.BytesIO(export)).namelist()) == 2
    assert stranger.upload(("all.zip", export)) == "2 games added."
    assert (
        stranger.upload(("all.zip", export), data(FIFTY)) == "0 games added. 3 were here already."
    )


def test_a_later_copy_brings_a_game_up_to_date_and_a_clash_is_named(visitor):
    start = data(FIFTY) | {"id": "g"}
    later = start | {"moves": [FIFTY, box("ones", 3)]}
    assert visitor.upload(start, later) == "1 game added. 1 brought up to date."
    assert "clash" in visitor.upload(start | {"moves": [FIFTY, box("ones", 2)]})
    assert "Ada 53" in visitor.past[0].get_text()


def test_different_games_with_one_id_stay_apart(visitor):
    assert visitor.upload(data() | {"id": 1}, data(players=["Cy"]) | {"id": 1}) == "2 games added."


def test_an_imported_game_can_be_resumed_and_undone(visitor):
    visitor.upload(data(FIFTY, box("ones", 3)))
    visitor.client.post(visitor.past[0].form["action"])
    visitor.play(**fields_of(visitor.look().select_one("#undo-form")))
    assert visitor.totals == [50, 0]


def test_importing_a_deleted_game_brings_it_back(visitor):
    visitor.upload(data(FIFTY))
    visitor.client.post(visitor.past[0].select_one(".danger")["formaction"])
    assert (visitor.upload(data(FIFTY)), StoredGame.objects.count()) == ("1 game added.", 1)


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        (data(FIFTY, box("chance", 3)), "game.json, move 2: Chance can be 5 to 30"),
        (zipped(a=json.dumps(data()), b="{"), "games.zip/b: The file is not valid JSON"),
        (zipped(big=" " * 30_000_000), "up to 1 MB"),
        (zipped(**{".DS_Store": ""}), "no game files"),
        (("cut.zip", zipped(a=json.dumps(data()))[1][:-30]), "cut.zip is a damaged"),
        (("big.zip", b" " * (limits.IMPORT_BYTES + 1)), "up to 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_changes_nothing_and_names_its_fault(visitor, bad, fault):
    assert fault in visitor.upload(data(FIFTY), bad)
    assert StoredGame.objects.count() == 0


@pytest.mark.parametrize(
    "started", ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00", "2026-03-14"]
)
def test_any_date_can_be_listed(visitor, started):
    visitor.upload(data(FIFTY) | {"started": started})
    assert parse(visitor.client.get(visitor.past[0].a["href"])).select_one("#game")


@pytest.mark.parametrize(("language", "delimiter"), [("en-GB,de", ","), ("fi-FI,en", ";")])
def test_results_open_rightly_in_a_spreadsheet(visitor, language, delimiter):
    names = ["Zoë; Å", "=1+1", "@x", "-2", "007", "\uff1d1"]
    visitor.upload(
        data(FIFTY, {"end": True}, {"note": '+"hi"'}, players=names) | {"started": "2026-03-14"}
    )
    content = visitor.client.get("/past/results.csv", headers={"Accept-Language": language}).content
    assert content.startswith(b"\xef\xbb\xbf")
    _, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter)
    assert rows[0] == ["1", "2026-03-14", "Yahtzee", "Ended early", "Zoë; Å", "50", "1", '\'+"hi"']
    assert [row[4] for row in rows[1:]] == [f"'{name}" for name in names[1:]]
