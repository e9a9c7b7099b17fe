import pickle

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from scoresheet.coach import building
from scoresheet.coach.solutions import RuleSet
from scoresheet.device import site
from tests import games
from tests.browser.chromium import PHONE, launch_options
from tests.browser.player import Player
from tests.file_host import FileHost
from tests.server import Server

expect.set_options(timeout=20_000)  # room for Python to start in the browser

TOLD_OF_EVICTION = """if (location.pathname.startsWith("/dice/"))
    localStorage["scoresheet/dice/:told-of-eviction"] ??= true"""
# The headless shell has no screen to keep awake, and refuses.
WAKE_LOCK = """if (navigator.wakeLock) navigator.wakeLock.request = async () => (
    { released: false, release() { this.released = true } })"""


# Not for the whole session: Django refuses database calls while Playwright's loop is running.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def chromium(playwright):
    browser = playwright.chromium.launch(**launch_options())
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    """For a test that kills it."""
    with Server(tmp_path / "data") as server:
        yield server


@pytest.fixture(scope="session")
def site_files(tmp_path_factory, worker_id):
    """Built once for all the workers."""
    own = tmp_path_factory.getbasetemp()
    built = (own if worker_id == "master" else own.parent) / "site.pickle"
    with FileLock(built.with_suffix(".lock")):
        if not built.exists():
            built.write_bytes(pickle.dumps(site.collect()))
    return pickle.loads(built.read_bytes())


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory, site_files):
    with FileHost(tmp_path_factory.mktemp("host")) as host:
        site.publish(host.folder, site_files)
        building.build(yahtzee := RuleSet.of(games.sheet()))
        site.publish_solutions(host.folder, [yahtzee.file])
        yield host


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_builds"):
        homes = ["shared_server", pytest.param("shared_site", marks=pytest.mark.slow)]
        metafunc.parametrize("home", homes, indirect=True)


@pytest.fixture
def home(request):
    """The app's address: the server's, and for a test marked `both_builds` also the site's."""
    return request.getfixturevalue(getattr(request, "param", "shared_server")).url


@pytest.fixture
def arrive(chromium, home):
    """Opens the app in a new browser. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def arrive(url=home, script=None, at_once=False, **options):
        context = chromium.new_context(**PHONE | options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        context.add_init_script(TOLD_OF_EVICTION)
        context.add_init_script(WAKE_LOCK)
        if script:
            context.add_init_script(script)
        return Player.on_new_tab(context, url, at_once=at_once)

    yield arrive
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def me(arrive):
    return arrive()
