import gzip
import json
import re
import subprocess

import pytest

from scoresheet.coach import solutions
from scoresheet.device import runtime, site


@pytest.mark.slow
def test_it_writes_a_site_within_the_download_budget_and_replaces_an_earlier_one(run, tmp_path):
    folder = tmp_path / "site"
    (folder / "device/old").mkdir(parents=True)
    (folder / "sw.js").write_text("// Scoresheet's service worker\n")
    (folder / "pads").mkdir()
    # Without Pango, as all the PDFs take minutes. tests/device/test_pads.py makes a few.
    (tmp_path / "weasyprint.py").write_text("raise OSError('no libpango')")
    result = run("site", folder, env={"PYTHONPATH": str(tmp_path)})
    assert (result.returncode, "PDFs were left out" in result.stderr) == (0, True)
    assert not (folder / "pads").exists()
    assert "pads/" not in (folder / "index.html").read_text("utf-8")
    assert "const HAS_PADS = false;" in (folder / "sw.js").read_text("utf-8")
    files = [file for file in folder.rglob("*") if file.is_file() and file.suffix != ".table"]
    wanted = {rules.file.name for rules in solutions.every_rule_set()}
    assert {file.name for file in folder.glob("tables/*")} == wanted
    assert folder / "farkle/index.html" in files
    assert not (folder / "device/old").exists()
    parts = json.loads(re.findall("const PARTS = (.*);", (folder / "sw.js").read_text("utf-8"))[0])
    first = [folder / name for part in ("python", "scripts", "app", "de") for name in parts[part]]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in first) <= 7_500_000
    assert sum(file.stat().st_size for file in folder.rglob("*")) <= 150_000_000


def test_a_missing_build_tool_gets_one_line(run, tmp_path):
    result = run("site", tmp_path / "site", env={"PATH": ""})
    [line] = result.stderr.splitlines()
    assert (result.returncode, "Install Node.js" in line) == (1, True)


def test_a_folder_with_other_files_is_left_alone(run, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "other files" in run("site", tmp_path).stderr
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_package_with_another_checksum_is_refused(tmp_path):
    (tmp_path / "pyodide.tgz").write_bytes(b"something else")
    with pytest.raises(runtime.BuildError, match="checksum"):
        runtime.unpack(tmp_path / "pyodide.tgz", tmp_path)


@pytest.mark.parametrize("autocrlf", ["true", "input"])
def test_git_changes_no_file_that_is_known_by_its_hash(tmp_path, autocrlf):
    def git(*arguments):
        command = ["git", "-c", f"core.autocrlf={autocrlf}", *arguments]
        subprocess.run(command, cwd=tmp_path / "site", check=True, capture_output=True)

    files = {"static/a.css": b"a\r\nb\r\n", "device/b.js": b"a\nb\n", "device/sw.js": b""}
    site.publish(tmp_path / "site", files)
    git("init")
    git("add", ".")
    git("checkout-index", "--all", f"--prefix={tmp_path}/published/")
    hashed = [file.relative_to(tmp_path / "site") for file in tmp_path.glob("site/[sd]*/*/*")]
    assert len(hashed) == 3
    for file in hashed:
        assert (tmp_path / "published" / file).read_bytes() == (
            tmp_path / "site" / file
        ).read_bytes()
