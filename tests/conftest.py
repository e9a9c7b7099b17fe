import gc

import pytest
from django.utils import translation
from hypothesis import settings

from scoresheet.hosting import limits
from tests import passing_time, server
from tests.visitor import Visitor

pytest_plugins = ["tests.browser.fixtures"]

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests marked slow")


def pytest_itemcollected(item):
    if {"db", "transactional_db"} & set(item.fixturenames):
        item.add_marker("database")
    if item.get_closest_marker("slow"):
        item.add_marker("no_cover")  # tracing would double their time


def pytest_collection_modifyitems(config, items):
    """Leaves out the slow tests, unless they are asked for: by --all, -k, -m, file or name."""
    if config.option.all or config.option.keyword or config.option.markexpr:
        return
    folder = config.invocation_params.dir
    named = {(folder / argument.partition("::")[0]).resolve() for argument in config.args}
    slow = [item for item in items if item.get_closest_marker("slow") and item.path not in named]
    config.hook.pytest_deselected(items=slow)
    items[:] = [item for item in items if item not in slow]


def pytest_collection_finish():
    gc.freeze()  # all that is imported by now stays, so the collector need not search it each time


@pytest.fixture
def run(tmp_path):
    """Runs a command in a process of its own, on a new data folder."""
    return lambda *arguments, **more: server.run(*arguments, **{"data": tmp_path / "data", **more})


@pytest.fixture
def visitor(db):
    return Visitor()


@pytest.fixture
def stranger(db):
    return Visitor()


@pytest.fixture
def wait(monkeypatch):
    """Lets time pass on the server, as in `wait(hours=13)`."""
    return passing_time.take_over(monkeypatch)


@pytest.fixture(autouse=True)
def all_tries_left(monkeypatch):
    """Wrong codes are counted in the process, and every test comes from one address."""
    monkeypatch.setattr(limits, "_wrong_codes", limits.Rate(limits.WRONG_CODES_PER_HOUR))


@pytest.fixture(autouse=True)
def back_to_english():
    """A request leaves its language active in the thread that served it."""
    yield
    translation.deactivate()
