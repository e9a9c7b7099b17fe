import pytest

from tests.views.visitor import Visitor


@pytest.fixture
def visitor(db):
    return Visitor()


@pytest.fixture
def stranger(db):
    return Visitor()
