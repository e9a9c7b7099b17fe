import json
import re

from tests.games import FIFTY, box, data, extra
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
