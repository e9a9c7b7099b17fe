import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import PHONE, launch_options
from tests.browser.player import Player
from tests.server import Server


# Not for the whole session: Django refuses database calls while Playwright's loop is running.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    browser = playwright.chromium.launch(**launch_options())
    yield browser
    browser.close()


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    """For a test that kills it."""
    with Server(tmp_path / "data") as server:
        yield server


@pytest.fixture
def arrive(chromium, shared_server):
    """Opens the app in a new browser. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def arrive(url=shared_server.url, script=None, **options):
        context = chromium.new_context(**PHONE | options)
        contexts.append(context)
        context.set_default_timeout(10_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        if script:
            context.add_init_script(script)
        return Player.on_new_tab(context, url)

    yield arrive
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def me(arrive):
    return arrive()
