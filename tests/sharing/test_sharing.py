from datetime import timedelta

import pytest
from django.utils import timezone

from scoresheet.models import StoredGame, Table
from tests.visitor import HTMX, Visitor, fields_of, parse, row, words


@pytest.fixture
def guest(visitor, stranger):
    stranger.invitation = visitor.link("score")
    stranger.join(stranger.invitation)
    return stranger


def poll(browser):
    return browser.client.get(browser.url, {"fingerprint": browser.fingerprint}, headers=HTMX)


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


def test_a_poll_is_empty_until_someone_scores(visitor, guest):
    assert poll(visitor).status_code == 204
    guest.score("threes", 9, player=2)
    page = parse(poll(visitor))
    assert row(page, "Threes") == ["", "9"]
    assert words(page.select_one("#undo")) == "Undo Player 2"


def test_two_phones_that_record_one_extra_count_it_once(visitor, guest):
    visitor.score("five_of_a_kind", 50)
    visitor.score("fours", 20)
    assert [b.play(player=1, extra=1, was=0).status_code for b in (visitor, guest)] == [200, 409]
    assert guest.totals == [170, 0]


def test_revoking_shuts_out_the_link_its_users_and_their_copies(visitor, guest):
    visitor.post("share/revoke/", {"role": "score"})
    assert guest.score("ones", 1).status_code == 404
    assert guest.hand_in(guest.token, guest.document)["Scoresheet-Reply"] == "gone"
    assert Visitor().join(guest.invitation).status_code == 410
    assert visitor.link("score") != guest.invitation


def test_a_wrong_link_says_so(visitor):
    assert "That link does not work" in words(parse(visitor.join("score-" + "0" * 32)))


def test_an_owner_who_opens_the_watching_link_stays_the_owner(visitor):
    assert not visitor.join(visitor.link("watch")).select("td button")
    assert visitor.get("share/").status_code == 200


def test_the_table_follows_a_rematch_and_so_does_revoking(visitor, guest):
    visitor.score("ones", 1)
    guest.new_game()
    assert poll(visitor)["Scoresheet-Reply"] == "moved"
    visitor.look()
    latecomer = Visitor()
    latecomer.join(guest.invitation)
    assert visitor.id == guest.id == latecomer.id
    assert (guest.get("share/").status_code, visitor.get("share/").status_code) == (403, 200)
    visitor.post("share/revoke/", {"role": "score"})
    assert guest.past == []


def test_two_rematches_at_once_are_one(visitor, guest):
    forms = [fields_of(parse(b.get("new/")).select_one("main form")) for b in (visitor, guest)]
    for browser, form in zip((visitor, guest), forms, strict=True):
        browser.post("new/", form)
    assert StoredGame.objects.count() == 2


def test_next_weeks_game_is_not_shared(visitor, guest):
    StoredGame.objects.update(changed=timezone.now() - timedelta(days=7))
    Table.objects.update(invited=timezone.now() - timedelta(days=7))
    visitor.new_game()
    assert (poll(guest).status_code, len(guest.past)) == (204, 1)


def test_a_guests_copy_outlives_the_servers_data(visitor, guest):
    guest.score("ones", 3)
    guest.look()
    StoredGame.objects.all().delete()
    assert b"your own copy" in guest.hand_in(guest.token, guest.document).content
    assert guest.totals == [3, 0]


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


def test_a_rematch_from_a_page_that_is_already_following_is_the_same_game(visitor, guest):
    form = fields_of(parse(visitor.get("new/")).select_one("main form"))
    guest.new_game()
    poll(visitor)
    visitor.post("new/", form)
    visitor.look()
    assert visitor.id == guest.id


def test_the_table_goes_back_together(visitor, guest):
    visitor.score("ones", 3)
    back = visitor.new_game().select_one(".bring-back")["action"]
    guest.look()
    visitor.client.post(back)
    assert poll(guest)["Scoresheet-Reply"] == "moved"
    assert guest.totals == visitor.totals == [3, 0]


@pytest.mark.parametrize("way", ["resume", "share", "new game"])
def test_the_table_stays_together_from_a_game_two_back(visitor, guest, way):
    visitor.score("ones", 3)
    first = visitor.url
    for game in ("yatzy", "farkle"):
        visitor.new_game(game=game)
        guest.look()
    tv = Visitor()
    watching = visitor.link("watch")  # which the first game did not have
    tv.join(watching)
    if way == "resume":
        visitor.client.post(first + "open/")
    visitor.look(first + "?stay")
    if way == "share":
        assert visitor.link("score") == guest.invitation
    elif way == "new game":
        visitor.new_game(game="kniffel")
    for device, link in [(guest, guest.invitation), (tv, watching)]:
        device.look(poll(device).content.decode())
        newcomer = Visitor()
        newcomer.join(link)
        assert device.id == newcomer.id == visitor.id
    assert (guest.score("twos", 2).status_code, tv.score("fours", 4).status_code) == (200, 403)
    visitor.post("share/revoke/", {"role": "watch"})
    assert tv.past == []


def test_resuming_a_game_of_ones_own_takes_nobody_along(visitor, guest):
    guest.score("ones", 3)
    visitor.look()
    guest.look("/farkle/")
    guest.play(player=1, points=500)
    own = guest.url
    guest.look("/yahtzee/")
    guest.client.post(own + "open/")
    assert (poll(visitor).status_code, len(visitor.past)) == (204, 1)
