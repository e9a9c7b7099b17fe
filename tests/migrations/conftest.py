import pytest

from tests import release


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    return release.check_out(tmp_path_factory.mktemp("released") / "source")
