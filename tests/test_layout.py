"""What import-linter cannot check of the layout in docs/architecture.md."""

import ast
import re
import tomllib
from importlib.util import resolve_name

from tests.server import ROOT

[LAYERS, *_others] = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"][
    "importlinter"
]["contracts"]
FOLDERS = [name.strip() for layer in LAYERS["layers"] for name in layer.split("|")]  # from the top


def imports(package):
    """Each importing file's path within the package, with the dotted name of what it imports."""
    for file in (ROOT / package).rglob("*.py"):
        path = file.relative_to(ROOT)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                spelled = "." * node.level + (node.module or "")
                module = resolve_name(spelled, ".".join(path.parent.parts))
                for name in node.names:
                    yield path.with_suffix("").parts[1:], f"{module}.{name.name}"
            elif isinstance(node, ast.Import):
                for name in node.names:
                    yield path.with_suffix("").parts[1:], name.name


def test_a_template_uses_only_those_of_its_own_folder_and_below():
    height = {folder: -place for place, folder in enumerate(FOLDERS)}
    uses = {
        (file.relative_to(ROOT / "templates").parts[0], used)
        for file in (ROOT / "templates").rglob("*.html")
        for used in re.findall(r'{% (?:extends|include\w*) "(\w+)/', file.read_text("utf-8"))
    }
    assert ("sheet", "frame") in uses
    assert {(user, used) for user, used in uses if height[used] > height[user]} == set()


def test_tests_are_filed_under_the_names_of_the_source():
    tested = {file.relative_to(ROOT).parts[1] for file in ROOT.glob("tests/*/**/test_*.py")}
    assert tested == {*FOLDERS, "migrations", "rules"} - {"urls", "wsgi", "models"}


def test_only_a_games_display_and_coach_know_its_sheet():
    knowing = {
        path[0]
        for path, name in imports("scoresheet")
        if name.endswith((".BoxSheet", ".FarkleSheet"))
    }
    assert knowing == {"sheet", "coach"}


def test_the_shapes_of_game_know_nothing_of_each_other():
    inner = {"box", "farkle", "games", "game_file"}
    pairs = {(path[0], name.split(".")[1]) for path, name in imports("rules") if "rules." in name}
    assert {(a, b) for a, b in pairs if b in inner and a != b} == {
        ("game", "box"),  # only the type of its own sheet
        ("game_file", "box"),
        ("game_file", "games"),
        ("games", "box"),
        ("registry", "games"),
        ("registry", "farkle"),
    }


def test_no_migration_imports_code_that_a_later_change_could_break():
    used = [name for path, name in imports("scoresheet") if path[0] == "migrations"]
    assert "django.db.migrations" in used
    ours = [name for name in used if name.startswith(("rules.", "scoresheet."))]
    assert [name for name in ours if not name.startswith("scoresheet.migrations.")] == []
