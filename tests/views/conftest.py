import pytest
from django.utils import translation

from tests.views.visitor import Visitor


@pytest.fixture
def visitor(db):
    return Visitor()


@pytest.fixture
def stranger(db):
    return Visitor()


@pytest.fixture(autouse=True)
def back_to_english():
    """A request leaves its language active in the thread that served it."""
    yield
    translation.deactivate()
