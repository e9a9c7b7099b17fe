"""Share: inviting guests, and playing with them."""

import pytest

from scoresheet.models import StoredGame
from tests.visitor import Visitor, fields_of, parse, row, words


def devices(host):
    return words(parse(host.get("share/")).select_one("#arrivals"))


def test_a_link_keeps_its_secret_after_the_hash_and_comes_with_a_qr_code(visitor):
    page = parse(visitor.post("share/link/", {"role": "watch"}))
    address, token = page.select_one(".link input")["value"].split("#")
    assert (address, len(token) >= 32) == ("http://localhost/join/", True)
    assert page.select_one(".qr svg path")
    assert "serve --lan" in words(page.select_one(".warning"))


def test_on_the_network_a_link_has_the_address_that_phones_can_reach(visitor, settings):
    settings.LAN_ADDRESS = "http://192.168.1.20:7776/"
    assert visitor.link("score").startswith("http://192.168.1.20:7776/join/#")
    assert not parse(visitor.get("share/")).select(".warning")


def test_share_says_until_when_a_link_works(host):
    assert "It works until " in words(parse(host.post("share/link/", {"role": "score"})))
    lasting = parse(host.post("share/link/", {"role": "score", "lasting": "on"}))
    assert "It works until you end it." in words(lasting.select_one("#until"))


@pytest.mark.parametrize("route", ["share/link/", "share/revoke/"])
def test_no_link_makes_an_owner(host, route):
    assert host.post(route, {"role": "own"}).status_code == 400


def test_a_poll_is_empty_until_someone_scores(host, guest):
    assert host.poll().content == b""
    guest.score("threes", 9, player=2)
    page = parse(host.poll())
    assert row(page, "Threes") == ["", "9"]
    assert "Bo" in words(page.select_one("#undo"))


def test_two_phones_that_record_one_extra_count_it_once(host, guest):
    host.score("five_of_a_kind", 50)
    host.score("fours", 20, as_written="true")
    assert [b.play(player=1, extra=1, was=0).status_code for b in (host, guest)] == [200, 409]
    assert guest.totals == [173, 0]


def test_a_host_who_opens_the_watching_link_stays_the_host(host):
    host.join(host.link("watch"))
    assert (host.score("twos", 2).status_code, host.get("share/").status_code) == (200, 200)
    assert not parse(host.get("more/")).select("#leave")


def test_a_guest_with_both_links_may_score_until_that_one_ends(host, guest):
    guest.join(host.link("watch"))
    assert guest.score("twos", 2).status_code == 200
    host.post("share/revoke/", {"role": "score"})
    assert (guest.reload(), guest.score("fours", 4).status_code) == (host.id, 403)


def test_a_guest_sees_whose_table_it_is_and_the_host_how_many_sit_there(host, guest):
    said = words(parse(guest.get("more/")).select_one("#leave-help"))
    assert "the table of Ada and Bo." in said
    assert not parse(host.get("more/")).select("#leave, #other-tables")
    assert devices(host) == "1 device has joined, and has not said whose it is."
    guest.press("#leave")
    assert devices(host) == "Nobody else has joined yet."


def test_the_table_follows_a_guests_rematch_which_is_the_hosts_game(host, guest):
    first, latecomer = host.id, Visitor()
    guest.rematch()
    latecomer.join(guest.invitation)
    assert host.follow() == guest.id == latecomer.id != first
    assert (guest.get("share/").status_code, host.get("share/").status_code) == (403, 200)


@pytest.mark.parametrize("has_polled", [False, True])
def test_two_new_games_at_once_are_one(host, guest, has_polled):
    form = fields_of(parse(host.get("new/")).select_one("main form"))
    guest.new_game()
    if has_polled:
        host.tab().poll()
    host.post("new/", form)
    assert host.reload() == guest.id
    assert StoredGame.objects.filter(book=host.book).count() == 2


def test_the_table_goes_back_together(host, guest):
    first = host.id
    back = host.new_game().select_one(".bring-back")["action"]
    guest.look()
    host.client.post(back)
    assert guest.follow() == host.reload() == first


@pytest.mark.parametrize("way", ["resume", "share", "new game"])
def test_the_table_stays_together_from_a_game_two_back(host, guest, way):
    first = host.url
    for game in ("yatzy", "farkle"):
        host.new_game(game=game)
    guest.look()
    tv, watching = Visitor(), host.link("watch")  # which the first game did not have
    tv.join(watching)
    if way == "resume":
        host.client.post(first + "open/")
    host.look(first + "?stay")
    if way == "share":
        assert host.link("score") == guest.invitation
    elif way == "new game":
        host.new_game(game="kniffel")
    assert guest.follow() == tv.follow() == host.id
    assert (guest.score("twos", 2).status_code, tv.score("fours", 4).status_code) == (200, 403)


def test_a_guest_who_goes_back_takes_nobody_out_of_a_game(host, guest):
    first = guest.url
    host.rematch()
    host.score("twos", 2)
    second = host.id
    guest.look(guest.client.post(first + "open/").url)
    assert (guest.url, host.follow()) == (first, second)


def test_resuming_a_game_of_ones_own_takes_nobody_along(host, guest):
    guest.look("/farkle/")
    guest.play(player=1, points=500)
    own = guest.url
    guest.join(guest.invitation)
    guest.client.post(own + "open/")
    assert (host.id, len(host.past)) == (host.follow(), 1)


@pytest.mark.parametrize(("game", "box"), [("yahtzee", {"box": "large_straight"}), ("farkle", {})])
def test_hidden_totals_show_when_the_game_ends(visitor, game, box):
    visitor.look(f"/{game}/")
    visitor.change_setup(hide_totals="on")
    first, second = (40, {"box": "chance", "points": 27}) if box else (1500, {"points": 750})
    visitor.play(player=1, points=first, **box)
    visitor.play(player=1, **second)
    total = str(first + second["points"])
    for route in ("", "watch/"):
        page = parse(visitor.get(route))
        assert row(page, "Total") == ["?", "?"]
        assert total not in words(page.main) + " ".join(
            b["aria-label"] for b in page.select("td button")
        )
    assert total not in words(visitor.past[0].select_one(".scores"))
    assert row(parse(visitor.end_game()), "Total") == [total, "0"]
