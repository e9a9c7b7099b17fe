"""What no test may do: import another, sleep, or loop without a deadline."""

import ast

import pytest

from tests.server import ROOT

MODULES = {file: ast.parse(file.read_bytes()) for file in (ROOT / "tests").rglob("*.py")}
# The fault run kills at a random moment, and a benchmark keeps a player's pace.
MAY_PAUSE = ("waiting.py", "faults.py", "benchmark")


def imports_a_test(node):
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return False
    paths = [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
    return any(part.startswith("test_") for path in paths for part in path.split("."))


def sleeps_or_loops(node):
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).split(".")[-1] in ("sleep", "wait_for_timeout")
    return isinstance(node, ast.While)


def places(is_at_fault, exempt=()):
    return [
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for file, tree in MODULES.items()
        if not file.name.startswith(exempt)
        for node in ast.walk(tree)
        if is_at_fault(node)
    ]


def test_no_test_module_is_imported():
    assert places(imports_a_test) == [], "Move what is shared to a module of its own."


def test_no_test_sleeps_or_loops_without_a_deadline():
    assert places(sleeps_or_loops, MAY_PAUSE) == [], "Use tests.waiting.until, or a bounded `for`."


@pytest.mark.parametrize(
    ("check", "code"),
    [
        (imports_a_test, "from tests.frame.test_access import host"),
        (imports_a_test, "from . import test_access"),
        (imports_a_test, "import tests.frame.test_access"),
        (sleeps_or_loops, "time.sleep(1)"),
        (sleeps_or_loops, "me.page.wait_for_timeout(500)"),
        (sleeps_or_loops, "while not held: pass"),
    ],
)
def test_these_checks_can_fail(check, code):
    assert any(map(check, ast.walk(ast.parse(code))))
