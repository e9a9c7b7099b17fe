import json

import pytest


@pytest.fixture
def file(tmp_path):
    def write(data, name="game.json"):
        (tmp_path / name).write_text(json.dumps(data))
        return tmp_path / name

    return write
