// node compile.mjs PYODIDE SOURCES. Does what would add seconds to a start on the phone:
// compiles the Python, and migrates an empty database. Prints the modules that a first game uses.

import { pathToFileURL } from "node:url";

const [pyodide, sources] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));

async function newPython() {
  const python = await loadPyodide({
    env: {
      DJANGO_ALLOW_ASYNC_UNSAFE: "1",
      DJANGO_SETTINGS_MODULE: "scoresheet.device.settings",
      PYTHONNODEBUGRANGES: "1", // tracebacks keep their lines, and lose their columns
      PYTHONTZPATH: "/sources/app/zoneinfo",
      SCORESHEET_BUILD: "none",
      SCORESHEET_DATA: "/",
      SCORESHEET_ROOT: "/",
    },
  });
  python.mountNodeFS("/sources", sources);
  return python;
}

const python = await newPython();
python.runPython(`
import py_compile
from pathlib import Path

for file in list(Path("/sources").rglob("*.py")):
    py_compile.compile(
        file,
        file.with_suffix(".pyc"),
        file.relative_to("/sources"),
        doraise=True,
        optimize=2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    file.unlink()
`);
python.runPython(`
import shutil, sys
sys.path.insert(0, "/sources/app")
import django
from django.db import connection
from scoresheet.device import bridge

django.setup()
bridge.migrate()
with connection.cursor() as cursor:  # so that the same sources give the same build
    cursor.execute("UPDATE django_migrations SET applied = '2000-01-01 00:00:00'")
    cursor.execute("VACUUM")
connection.close()
shutil.copyfile("/games.sqlite3", "/sources/app/empty.sqlite3")
`);
(await newPython()).runPython(`
import shutil, sys
sys.path.insert(0, "/sources/app")
shutil.copyfile("/sources/app/empty.sqlite3", "/games.sqlite3")
from scoresheet.device import bridge, later, rehearsal

bridge.start()
rehearsal.play_a_first_game()
print(*sys.modules)
`);
