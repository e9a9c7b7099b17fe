"""Sets a checkout up, so that one command starts the app and one runs the tests.

This runs before any dependency is installed: it may import only the standard library.
"""

import ctypes.util
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
GECKODRIVER_HOME = VENV / "geckodriver"
APP_LOCK, DEV_LOCK = "requirements.lock", "requirements-dev.lock"
APP_MODULES = (
    "charset_normalizer django django_htmx filelock ifaddr numpy openpyxl platformdirs segno"
    " waitress weasyprint whitenoise"
)
DEV_MODULES = (
    "axe_playwright_python bs4 hypothesis playwright pypdf pytest_django pytest_randomly selenium"
    " xdist"
)
HEADLESS_CHROMIUM = "chromium-headless-shell"
PANGO_PACKAGES = ("libpango-1.0-0", "libpangoft2-1.0-0", "libharfbuzz-subset0", "fonts-dejavu-core")
# Each worker has a server and a browser of its own, and keeps to neighbouring tests.
ON_EVERY_CORE = ("--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal")


def main(arguments: list[str]) -> None:
    try:
        if arguments[:1] == ["test"]:
            _test(arguments[1:])
        _enter_environment(APP_LOCK, APP_MODULES)
    except KeyboardInterrupt:
        sys.exit(130)

    from .cli import main as run

    run()


def _test(arguments: list[str]) -> NoReturn:
    _enter_environment(DEV_LOCK, f"{APP_MODULES} {DEV_MODULES}")
    _install_test_programs(with_slow="--all" in arguments)
    os.chdir(ROOT)
    _become([sys.executable, "-m", "pytest", *ON_EVERY_CORE, *arguments])


def find_chromium() -> str | None:
    names = (os.environ.get("SCORESHEET_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next((path for name in names if name and (path := shutil.which(name))), None)


def find_headless_chromium() -> str | None:
    """Chromium without its window, which takes half the processor time."""
    shell = None if os.environ.get("SCORESHEET_CHROMIUM") else shutil.which(HEADLESS_CHROMIUM)
    return shell or find_chromium()


def find_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def find_geckodriver() -> str | None:
    return shutil.which("geckodriver") or shutil.which(GECKODRIVER_HOME / "bin" / "geckodriver")


def _enter_environment(lock: str, modules: str) -> None:
    """Return only in an environment that has the modules: the user's own, or else `.venv`."""
    inside = Path(sys.prefix).resolve() == VENV.resolve()
    if all(map(importlib.util.find_spec, modules.split())):
        return
    scripts = sysconfig.get_path("scripts", "venv", {"base": str(VENV)})
    python = str(Path(scripts, "python.exe" if os.name == "nt" else "python"))
    installed = VENV / lock
    wanted = (ROOT / lock).read_bytes()
    is_current = installed.exists() and installed.read_bytes() == wanted
    if inside or not is_current or not _has_pip(python):
        print(f"Installing the packages of {lock} into .venv …", file=sys.stderr)
        _make_environment(python, inside=inside)
        pip = [python, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
        advice = (
            "pip says why, above. If it could not connect, check the network. If it found no"
            " version of a package, or could not build one, try another version of Python."
        )
        _run([*pip, "--require-hashes", "-r", str(ROOT / lock)], advice)
        installed.write_bytes(wanted)
    if inside:
        importlib.invalidate_caches()
    else:
        _become([python, str(ROOT / "manage.py"), *sys.argv[1:]])


def _make_environment(python: str, *, inside: bool) -> None:
    """Create `.venv`, or mend one that an upgrade of Python has left without Python or pip."""
    advice = "On Debian, install python3-venv."
    if not Path(python).exists():
        _run([sys.executable, "-m", "venv", "--clear", str(VENV)], advice)
    elif not _has_pip(python):
        mend = ["ensurepip"] if inside else ["venv", str(VENV)]
        _run([sys.executable, "-m", *mend], advice)


def _has_pip(python: str) -> bool:
    try:
        return subprocess.run([python, "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def _install_test_programs(with_slow: bool) -> None:
    """What pip does not have, for printing, translating, building the site and browsing."""
    if shutil.which("apt-get"):
        libraries = ("pangoft2-1.0", "harfbuzz-subset")
        ready = all(map(ctypes.util.find_library, libraries))
        packages = [] if ready else list(PANGO_PACKAGES)
        if not find_chromium() and _is_debian():
            packages.append("chromium")
        if not shutil.which(HEADLESS_CHROMIUM) and _is_debian():
            packages.append(HEADLESS_CHROMIUM)
        if with_slow:
            packages += _missing_for_slow_tests()
        if not shutil.which("msgfmt"):
            packages.append("gettext")
        if packages:
            print(f"Installing {' '.join(packages)} for the tests …", file=sys.stderr)
            apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "apt-get", "-qq"]
            advice = f"Install these packages yourself: {' '.join(packages)}."
            _run([*apt, "update"], advice)
            _run([*apt, "install", "-y", "--no-install-recommends", *packages], advice)
    if not find_chromium():
        command = [sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"]
        _run(command, "Install Chromium, or name its program in SCORESHEET_CHROMIUM.")
    if with_slow and not find_geckodriver():
        _install_geckodriver()


def _missing_for_slow_tests() -> list[str]:
    """Debian's packages for building the site, and for WebKit and Firefox."""
    programs = {
        "nodejs": shutil.which("node"),
        "npm": shutil.which("npm"),
        "webkit2gtk-driver": shutil.which("WebKitWebDriver"),
        "xvfb": shutil.which("Xvfb"),
    }
    if _is_debian():
        programs["firefox-esr"] = find_firefox()
    return [package for package, path in programs.items() if not path]


def _install_geckodriver() -> None:
    """Firefox's driver, for which Debian has no package."""
    advice = "Put geckodriver on the path, or micromamba, which installs it from conda-forge."
    if not shutil.which("micromamba"):
        sys.exit(f"The tests in Firefox need its driver. {advice}")
    print("Installing geckodriver into .venv …", file=sys.stderr)
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(GECKODRIVER_HOME)]
    _run([*create, "--override-channels", "--channel", "conda-forge", "geckodriver"], advice)


def _is_debian() -> bool:
    """Ubuntu's Chromium and Firefox are snaps, which cannot read the tests' folders."""
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text().splitlines()


def _run(command: list[str], advice: str) -> None:
    try:
        subprocess.run(command, check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"Setting up failed at: {' '.join(command)}. {advice}")


def _become(command: list[str]) -> NoReturn:
    if os.name == "nt":  # where exec would hand the console back at once
        # Ctrl+C reaches both processes. The command answers it, and this one waits for that.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
