import ast

from tests.server import ROOT

MIGRATIONS = ROOT / "scoresheet/migrations"


def test_no_migration_imports_live_code():
    """It would change under the migration, which must do the same in every later version."""
    for file in MIGRATIONS.rglob("*.py"):
        depth = len(file.relative_to(MIGRATIONS).parts)
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and node.level:
                assert node.level <= depth, file
            elif isinstance(node, ast.Import | ast.ImportFrom):
                names = [getattr(node, "module", name.name) for name in node.names]
                assert not any(name.startswith(("rules", "scoresheet")) for name in names), file
