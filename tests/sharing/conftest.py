import pytest

from tests.visitor import Visitor


@pytest.fixture
def host(visitor):
    """Ada leads Bo by 3 to 0."""
    visitor.change_setup(name_1="Ada", name_2="Bo")
    visitor.score("ones", 3)
    visitor.look()
    return visitor


@pytest.fixture
def guest(host):
    """Invited for tonight, to score."""
    guest = Visitor()
    guest.invitation = host.link("score")
    guest.join(guest.invitation)
    host.look()
    return guest


@pytest.fixture
def companion(host):
    """Another device of the host's book."""
    companion = host.companion()
    host.look()
    return companion
