from functools import cache

import pytest

from tests import release, server
from tests.migrations.history import History


@pytest.fixture(params=release.COMMITS)
def commit(request):
    return request.param


@pytest.fixture(scope="session")
def source_of(tmp_path_factory):
    return cache(
        lambda commit: release.check_out(tmp_path_factory.mktemp(commit) / "source", commit)
    )


@pytest.fixture(scope="session")
def history_of(source_of):
    @cache
    def write(commit):
        source = source_of(commit)
        with release.server(source, source.with_name("data")) as old:
            history = History(old, commit)
            if not server.environment(old.data)["DATABASE_URL"]:
                history.backup = source.with_name("backup")
                history.run("backup", history.backup)
        return history

    return write


@pytest.fixture
def history(history_of, commit):
    """Written once for each release. Only one test may open its data folder."""
    return history_of(commit)
