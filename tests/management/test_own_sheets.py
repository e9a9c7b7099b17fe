import json

import pytest

from tests import pdfs
from tests.family_sheet import AWKWARD, sheet, sheet_file


def test_score_says_what_a_sheets_file_holds(run, file):
    result = run("score", file(sheet_file(name=AWKWARD)))
    assert f"{AWKWARD}: a sheet with no game on it. The highest score is 60." in result.stdout
    assert (result.returncode, "  Full: " in result.stdout) == (0, True)


def test_score_reads_an_export_whose_sheet_it_does_not_have(run, tmp_path):
    rows = [
        "Number,Date,Game,State,Player,Total,Place,Note",
        "1,2025-03-01,Ours,Finished,Ada,42,1,",
    ]
    (tmp_path / "results.csv").write_text("\n".join(rows))
    assert run("score", tmp_path / "results.csv").stdout == "2025-03-01  Ours  Ada 42\n"


@pytest.mark.slow
def test_score_gives_a_bare_declaration_back_as_json(run, file):
    said = json.loads(run("score", "--json", file(sheet())).stdout)
    assert (said["ok"], said["sheet"]["name"]) == (True, "Gran’s dice")


@pytest.mark.slow
def test_pdf_prints_a_sheets_file_blank(run, file, tmp_path):
    assert run("pdf", file(sheet_file()), "-o", tmp_path / "o.pdf").returncode == 0
    [text] = pdfs.pages((tmp_path / "o.pdf").read_bytes())
    assert ("Gran’s dice" in text, "Full" in text, "Player" in text) == (True, True, False)
