"""Imports go one way, as in the diagram of docs/architecture.md."""

import ast
from importlib.util import resolve_name

from tests.server import ROOT

# From the bottom up. A part may import only from itself and from lower layers.
LAYERS = [
    "hosting models",
    "play coach",
    "display",
    "kinds",
    "printing past",
    "forms templatetags",
    "views middleware",
    "urls wsgi device",
    "management",
]
HEIGHT = {part: height for height, layer in enumerate(LAYERS) for part in layer.split()}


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


def test_the_app_imports_only_downward():
    pairs = {
        (path[0], name.split(".")[1])
        for path, name in imports("scoresheet")
        if name.startswith("scoresheet.")
    }
    layered = {(a, b) for a, b in pairs if a != b and a in HEIGHT and b in HEIGHT}
    assert ("views", "play") in layered
    assert {(a, b) for a, b in layered if HEIGHT[b] >= HEIGHT[a]} == set()


def test_only_a_kinds_own_modules_know_its_sheet():
    knowing = {
        path[0]
        for path, name in imports("scoresheet")
        if name.endswith((".BoxSheet", ".FarkleSheet"))
    }
    assert knowing == {"kinds", "coach"}


def test_the_kinds_of_game_know_nothing_of_each_other():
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
