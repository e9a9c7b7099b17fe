import json
import re

from tests.games import FIFTY, archive, box, data, extra, scratched_boxes
from tests.importing.files import card, workbook
from tests.server import ROOT


def test_json_has_a_line_a_file_and_fails_if_any_is_refused(run, file, tmp_path):
    good = file(data(FIFTY, box("fours", 20), extra(), players=["Ada"]), "good.json")
    bad = file(data(FIFTY, box("ones", 1), box("threes", 10)), "bad.json")
    result = run("score", bad, tmp_path / "absent.json", good, "--json")
    refused, absent, shown = map(json.loads, result.stdout.splitlines())
    assert result.returncode == 1
    assert refused["error"] == {
        "code": "illegal_value",
        "move": 3,
        "message": "Threes can be 3, 6, 9, 12 or 15, or scratched; not 10.",
    }
    assert absent["error"]["code"] == "unreadable"
    boxes = {"fours": 20, "five_of_a_kind": 50}
    ada = {
        "id": 1,
        "name": "Ada",
        "boxes": boxes,
        "upper_bonus": 0,
        "extra_bonus": 100,
        "total": 170,
    }
    assert shown == {"ok": True, "finished": False, "winners": [], "players": [ada]}
    assert not (tmp_path / "data").exists()


def test_json_has_the_open_questions_and_whether_they_could_change_the_winner(run, file):
    def game(bos_points):
        """Ada's 25 in Fives, after her 50, may have earned a bonus."""
        written = {1: {"five_of_a_kind": 50, "fives": 25}, 2: bos_points}
        moves = [box(key, n, player) for player in written for key, n in written[player].items()]
        rest = [m for p in written for m in scratched_boxes(player=p) if m["box"] not in written[p]]
        return data(*moves, *rest)

    close = file(game({"large_straight": 40, "small_straight": 30, "chance": 20}), "close.json")
    lines = run("score", close, file(game({})), "--json").stdout.splitlines()
    undecided, decided = map(json.loads, lines)
    assert (undecided["winners"], undecided["undecided"]) == ([2], True)
    assert (decided["winners"], decided["undecided"]) == ([1], False)
    [question] = decided["questions"]
    assert "another 5 of a kind?" in question.pop("text")
    assert question == {"player": 1, "box": "fives"}


def test_text_shows_the_sheet_and_a_refusal_is_one_line(run, file):
    bad = file(data(box("chance", 3)), "bad.json")
    result = run(
        "score", bad, file(data(FIFTY, players=["李", "Bo"])), env={"PYTHONIOENCODING": "ascii"}
    )
    assert re.search(r"^Total +50 +0$", result.stdout, re.M)
    assert result.stderr == f"{bad}, move 1: Chance can be 5 to 30, or scratched; not 3.\n"


def test_the_example_in_the_docs_gives_the_output_in_the_docs(run, file):
    text = (ROOT / "docs/game-file.md").read_text(encoding="utf-8")
    example, output = map(json.loads, re.findall(r"```json\n(.*?)```", text, re.S)[:2])
    assert json.loads(run("score", file(example), "--json").stdout) == output


def test_a_zip_and_a_csv_have_a_line_a_game(run, tmp_path):
    members = {
        "a.json": json.dumps(data(FIFTY)),
        "b.csv": "Date,Ida,Max\n04/05/2024,10250,1900\n?,,5000",
        "c.json": "{",
    }
    (tmp_path / "all.zip").write_bytes(archive(members))
    result = run("score", tmp_path / "all.zip", "--json", "--game=farkle", "--dates=day-first")
    sheet, dated, solo, refused = map(json.loads, result.stdout.splitlines())
    assert (sheet["players"][0]["total"], refused["ok"], result.returncode) == (50, False, 1)
    assert dated == {
        "ok": True,
        "game": "farkle",
        "date": "2024-05-04",
        "finished": True,
        "winners": [1],
        "players": [
            {"id": 1, "name": "Ida", "total": 10250},
            {"id": 2, "name": "Max", "total": 1900},
        ],
    }
    assert (solo["date"], solo["winners"]) == (None, [])


def test_dates_that_could_be_either_are_refused_with_the_cell(run, tmp_path):
    (tmp_path / "a.csv").write_text("Date,Ida,Max\n04/05/2024,250,199")
    result = run("score", tmp_path / "a.csv")
    assert (result.returncode, result.stdout) == (1, "")
    assert 'Cell A2: Day and month cannot be told apart in "04/05/2024". Say which' in result.stderr


def test_a_workbook_is_read_and_all_that_is_left_out_is_named(run, tmp_path):
    tabs = {"17.5.24": card({"Ida": 250, "Cy": None, "Max": 199}), "Notes": [["Fun"]]}
    (tmp_path / "a.xlsx").write_bytes(workbook(tabs))
    result = run("score", tmp_path / "a.xlsx")
    assert (result.returncode, result.stdout) == (0, "2024-05-17  Yahtzee  Ida 250, Max 199\n")
    for remark in ("read as Yahtzee", 'Column C ("Cy")', 'Row 2 ("Ones")', 'out: Tab "Notes"'):
        assert remark in result.stderr
