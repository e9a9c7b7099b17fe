import json

import pytest

from tests import server


@pytest.fixture
def run(tmp_path):
    return lambda *arguments, **more: server.run(*arguments, **{"data": tmp_path / "data", **more})


@pytest.fixture
def file(tmp_path):
    def write(data, name="game.json"):
        (tmp_path / name).write_text(json.dumps(data))
        return tmp_path / name

    return write
