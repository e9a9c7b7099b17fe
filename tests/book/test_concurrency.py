"""Two server processes on one database, asked for things at the same moment."""

import json
import operator
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests import games
from tests.remote import Remote
from tests.server import Server, environment

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    environment(data := tmp_path_factory.mktemp("servers") / "data")
    both = [Server(data), Server(data)]
    try:
        together(Server.start, both)  # which migrate together too
        yield both
    finally:
        for server in both:
            server.kill()


@pytest.fixture
def table(servers):
    """One browser's game, open in eight tabs that take turns between the servers."""
    tabs = [Remote(servers[n % 2].url, look=not n) for n in range(8)]
    tabs[0].play(games.box("ones", 1, player=2))
    tabs[0].look()
    for tab in tabs:
        # Each port has a session cookie of its own, so the device's secret is what they share.
        tab.headers = tabs[0].headers.copy()
        tab.look()
    return tabs


def together(action, *arguments):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(action, *arguments))


def test_scores_for_different_boxes_all_count_and_survive_a_kill(table, servers):
    assert {reply.status for reply in together(Remote.play, table, games.best_boxes())} == {200}
    servers[0].kill()
    servers[0].start()
    assert len(table[0].look()["moves"]) == 9


def test_of_scores_for_one_box_one_wins(table):
    replies = together(Remote.play, table, [games.box("chance", n) for n in range(10, 18)])
    assert sorted(reply.status for reply in replies) == [200] + [409] * 7


def test_sharing_at_once_makes_one_link(table):
    assert len({link.split("#")[1] for link in together(Remote.link, table)}) == 1


def test_rematches_at_once_start_one_game(table):
    table[0].link()
    together(lambda tab: tab.request(tab.url + "rematch/", {"token": secrets.token_hex(16)}), table)
    assert len(json.loads(table[0].request("/restore/fingerprints/").body)["held"]) == 2


def test_one_file_imported_at_once_is_there_once(table):
    content = json.dumps(games.data(*games.best_boxes())).encode()
    assert {reply.status for reply in together(lambda tab: tab.upload(content), table[:4])} == {302}
    assert len(json.loads(table[0].request("/restore/fingerprints/").body)["held"]) == 2


def test_imports_at_once_from_a_browser_with_no_session_are_of_one_book(servers):
    tabs = [Remote(servers[0].url, look=not n) for n in range(4)]
    for tab in tabs:
        tab.cookies = tabs[0].cookies
    content = json.dumps(games.data(games.FIFTY)).encode()
    together(lambda tab: tab.upload(content), tabs)
    [held] = {tab.request("/restore/fingerprints/").body for tab in tabs}
    assert len(json.loads(held)["held"]) == 1


def test_one_code_used_at_once_adds_one_device(table, servers):
    [code] = re.findall(r'value="(http.*?)"', table[0].request("/book/add/", {}).body.decode())
    phones = [Remote(servers[n % 2].url) for n in range(4)]
    replies = together(lambda phone: phone.request("/join/book/", {"token": code}), phones)
    assert sorted(reply.status for reply in replies) == [302, 410, 410, 410]


def test_guests_who_leave_during_a_rematch_each_get_one_copy(table, servers):
    guests, link = [Remote(servers[n % 2].url) for n in range(3)], table[0].link()
    for guest in guests:
        guest.join(link)
    leave = [partial(guest.request, f"/tables/{guest.table}/leave/", {}) for guest in guests]
    rematch = partial(table[0].request, table[0].url + "rematch/", {"token": "t" * 32})
    assert {reply.status for reply in together(operator.call, [rematch, *leave])} == {302}
    held = [json.loads(guest.request("/restore/fingerprints/").body)["held"] for guest in guests]
    assert list(map(len, held)) == [1, 1, 1]


def test_dice_are_thrown_once(table):
    together(lambda tab: tab.request(tab.url + "dice/", {"player": 1, "was": 0}), table)
    assert sum("thrown" in move for move in table[0].look()["moves"]) == 1
