"""What the browsers at a table do once the server has gone back to a backup."""

import pytest

from scoresheet.hosting import backups, restoring
from tests.visitor import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture
def host(folder):
    host = Visitor()
    host.score("ones", 3)
    return host


@pytest.fixture
def guest(host):
    guest = Visitor()
    guest.invitation = host.link("score")
    guest.join(guest.invitation)
    return guest


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup"


@pytest.mark.parametrize("is_the_host_first", [False, True])
def test_a_lost_game_goes_back_to_its_table_whoever_is_first(
    host, guest, backup, wait, is_the_host_first
):
    backups.write(backup)
    wait(minutes=20)
    host.rematch()
    guest.follow()
    guest.score("twos", 4, player=2)
    guest.end_game()
    guest.look()
    restoring.restore(backup)
    for browser in (host, guest) if is_the_host_first else (guest, host):
        browser.hand_in(browser.copy)
    assert host.follow() == guest.follow() == host.tab().id
    assert (host.totals, len(host.past), len(guest.past)) == ([0, 4], 2, 2)
    guest.rematch()
    assert host.follow() == guest.id


def test_a_revocation_stays_and_the_host_keeps_the_game_at_its_table(host, guest, backup, wait):
    backups.write(backup)
    wait(minutes=20)
    host.rematch()
    host.score("twos", 4)
    host.post("share/revoke/", {"role": "score"})
    host.look()
    restoring.restore(backup)
    guest.hand_in(host.copy)
    host.hand_in(host.copy)
    assert (host.id, host.totals) == (host.tab().id, [4, 0])
    assert guest.client.get(host.url + "rules/").status_code == 404
    assert guest.join(guest.invitation).status_code == 410


def test_a_tv_that_came_since_waits_for_the_tables_game(host, backup, wait):
    backups.write(backup)
    wait(minutes=20)
    host.rematch()
    tv = Visitor()
    tv.join(host.link("watch"))
    restoring.restore(backup)
    assert tv.look().select("#game[data-draft][data-shared]")
    host.hand_in(host.copy)
    assert tv.follow() == host.id


def test_a_game_that_was_brought_back_since_takes_its_later_scores(host, backup):
    host.post("delete/", {})
    backups.write(backup)
    host.post("undelete/", {})
    host.score("twos", 4)
    host.look()
    restoring.restore(backup)
    host.hand_in(host.copy)
    assert host.totals == [7, 0]
