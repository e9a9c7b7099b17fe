// node compile.mjs PYODIDE SOURCES. Compiling on the phone would add seconds to every start.

import { pathToFileURL } from "node:url";

const [pyodide, sources] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
const python = await loadPyodide();
python.mountNodeFS("/sources", sources);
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
