"""Fetches Pyodide from its makers' package, and compiles Python for it."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path

VERSION = "314.0.8"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
PROGRAM = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
LIBRARY, LOCK = "python_stdlib.zip", "pyodide-lock.json"


class BuildError(Exception):
    pass


def check_tools() -> None:
    for tool in ("node", "npm"):
        if not shutil.which(tool):
            raise BuildError(
                f"Building the site needs {tool}. Install Node.js 20 or newer, with npm."
            )


def fetch(folder: Path) -> None:
    _run("fetch Pyodide", "npm", "pack", f"pyodide@{VERSION}", "--prefer-offline", cwd=folder)
    unpack(folder / f"pyodide-{VERSION}.tgz", folder)


def unpack(package: Path, folder: Path) -> None:
    if base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode() != SHA512:
        raise BuildError(f"The Pyodide package is not the pinned {VERSION}: its checksum differs.")
    with tarfile.open(package) as archive:
        for name in (*PROGRAM, LIBRARY, LOCK):
            member = archive.extractfile(f"package/{name}")
            assert member
            (folder / name).write_bytes(member.read())


def compile_sources(pyodide: Path, sources: Path) -> set[str]:
    """Replaces each .py with a .pyc, which only Pyodide's own Python version can write.

    It leaves an empty, migrated database in `app/`, and returns the modules that a first game uses.
    """
    script = Path(__file__).with_name("compile.mjs")
    imported = _run("compile Python", "node", str(script), str(pyodide), str(sources), cwd=pyodide)
    return set(imported.split())


def _run(purpose: str, tool: str, *arguments: str, cwd: Path) -> str:
    command = [shutil.which(tool) or tool, *arguments]
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if result.returncode:
        # Node first quotes the line of Pyodide's own source, which is thousands of letters long.
        said = (line for line in result.stderr.splitlines() if len(line) < 1000)
        lines = [line for line in said if "error" in line.lower()]
        cause = lines[0].strip()[:200] if lines else f"exit status {result.returncode}"
        raise BuildError(f"{tool} could not {purpose}: {cause}")
    return result.stdout
