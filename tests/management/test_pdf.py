import pytest

from tests import pdfs
from tests.games import FIFTY, box, data


def test_a_blank_sheet_on_the_chosen_paper(run, tmp_path):
    assert run("pdf", "--paper", "letter", "-o", tmp_path / "out.pdf").returncode == 0
    content = (tmp_path / "out.pdf").read_bytes()
    assert pdfs.size_in_mm(content) == (216, 279)
    assert "Player" not in pdfs.pages(content)[0]


def test_the_sheet_of_a_file_and_a_word_about_a_missing_font(run, file, tmp_path):
    result = run("pdf", file(data(FIFTY, players=["Ada", "\U000f0001"])), "-o", tmp_path / "o.pdf")
    assert "Total 50 0" in pdfs.pages((tmp_path / "o.pdf").read_bytes())[0]
    assert (result.returncode, "no font" in result.stderr) == (0, True)


@pytest.mark.slow
def test_a_title_numbered_copies_and_the_note(run, file, tmp_path):
    game, choices = file(data({"note": "Tea"})), ["--title", "Cup", "--copies", "2", "--numbered"]
    assert run("pdf", game, *choices, "-o", tmp_path / "o.pdf").returncode == 0
    _, second = pdfs.pages((tmp_path / "o.pdf").read_bytes())
    assert [part in second for part in ("Cup", "No. 2", "Tea")] == [True] * 3


@pytest.mark.slow
def test_cards_for_a_list_of_names(run, tmp_path):
    names = tmp_path / "names.txt"
    names.write_text("1. Zoë\r\n2. Bo\r\n3. Cy\r\n", encoding="utf-16")
    assert run("pdf", "--names", names, "--per-page", "2", "-o", tmp_path / "o.pdf").returncode == 0
    first, second = pdfs.pages((tmp_path / "o.pdf").read_bytes())
    assert ("Name Zoë" in first, "Name Bo" in first, "Name Cy" in second) == (True, True, True)


@pytest.mark.parametrize(
    ("moves", "arguments", "cause"),
    [
        ([box("chance", 3)], ["-o", "{}/o.pdf"], "move 1"),
        ([], ["--game", "chess", "-o", "{}/o.pdf"], "chess"),
        ([], ["-o", "{}/absent/o.pdf"], "Cannot write"),
        ([], ["-o", "{}/game.json"], "overwrite"),
        ([], ["--layout", "named", "--copies", "26", "-o", "{}/o.pdf"], "52 pages"),
        ([], ["--layout", "blank", "--per-page", "2", "-o", "{}/o.pdf"], "for cards"),
        ([], ["--names", "{}/absent.txt", "-o", "{}/o.pdf"], "cannot be read"),
    ],
)
@pytest.mark.slow
def test_a_refusal_is_one_line(run, file, tmp_path, moves, arguments, cause):
    result = run("pdf", file(data(*moves)), *(a.format(tmp_path) for a in arguments))
    [line] = result.stderr.splitlines()
    assert (result.returncode, cause in line) == (1, True)


def test_without_pango_it_says_what_to_install(run, tmp_path):
    (tmp_path / "weasyprint.py").write_text("print('a banner')\nraise OSError('no libpango')")
    result = run("pdf", "-o", tmp_path / "o.pdf", env={"PYTHONPATH": str(tmp_path)})
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout, "pango" in line) == (1, "", True)
