"""Add a device, and joining a book by its link or its code."""

import pytest

from scoresheet.hosting.limits import WRONG_CODES_PER_HOUR
from scoresheet.models import Code, StoredGame
from tests import family_sheet, games
from tests.visitor import Visitor, parse, words

ANDROID = {"User-Agent": "Mozilla/5.0 (Linux; Android 15)"}


def typed_code(browser):
    return words(parse(browser.client.post("/book/add/")).select_one("#typed-code"))


def text_of(browser, path):
    return words(parse(browser.client.get(path)).main)


@pytest.fixture(params=[Visitor.device_link, typed_code])
def code(request, host):
    return request.param(host)


def test_the_page_warns_and_has_a_qr_code_a_link_and_a_code(host):
    page = parse(host.client.post("/book/add/"))
    assert "It will be trusted with everything" in words(page)
    assert page.select_one(".qr svg path")
    link, typed = page.select_one(".link input")["value"], words(page.select_one("#typed-code"))
    stored = str(list(Code.objects.values()))
    assert link.split("#add-")[1] not in stored
    assert typed not in stored


def test_both_devices_then_have_the_same_game_history_and_statistics(host, stranger, code):
    host.upload(games.finished(1, winner=2))
    assert "cover this device only" in text_of(host, "/past/statistics/")
    assert "Are your games on another device?" in text_of(stranger, "/past/")
    stranger.join_book(code)
    assert (stranger.id, stranger.secret != host.secret) == (host.id, True)
    for path in ("/past/", "/past/statistics/", "/own-sheets/"):
        assert text_of(stranger, path) == text_of(host, path)
    assert "cover this device only" not in text_of(host, "/past/statistics/")


def test_a_record_on_the_new_device_is_judged_by_the_whole_book(host, companion):
    host.upload(games.finished(1, winner=2))
    reply = companion.play_many(*games.scratched_boxes()[1:], *games.scratched_boxes(player=2))
    assert "A personal best for" in reply.text
    assert "A table record" not in reply.text


def test_the_new_device_is_told_whose_book_it_is_and_asking_changes_nothing(host, stranger, code):
    stranger.score("twos", 2)
    page = parse(stranger.client.post("/join/", {"token": code}))
    assert words(page.select_one(".whose")) == "Ada and Bo 1 game"
    assert page.select_one("[name=bring]").has_attr("checked")
    assert stranger.reload() != host.id
    assert Visitor().join_book(code).select("#game")


def test_a_code_works_once(host, stranger, code):
    asked = Visitor()
    asked.client.post("/join/", {"token": code})
    stranger.join_book(code)
    assert asked.client.post("/join/book/", {"token": code}).status_code == 410
    assert "This code has been used" in words(parse(asked.join_book(code)))
    assert stranger.client.post("/join/book/", {"token": code}).url == "/book/"


def test_the_link_and_the_code_are_one(host, stranger):
    page = parse(host.client.post("/book/add/"))
    stranger.join_book(page.select_one(".link input")["value"])
    assert Visitor().join_book(words(page.select_one("#typed-code"))).status_code == 410


def test_a_code_works_for_ten_minutes(host, stranger, code, wait):
    wait(minutes=9)
    assert stranger.client.post("/join/", {"token": code}).status_code == 200
    wait(minutes=1)
    assert stranger.client.post("/join/book/", {"token": code}).status_code == 410
    assert stranger.past == []


def test_a_typed_code_forgives_case_spaces_and_lookalikes(host, stranger):
    typed = typed_code(host).lower().replace("-", " ").replace("0", "o").replace("1", "l")
    stranger.join_book(f" {typed} ")
    assert stranger.id == host.id


def test_a_device_that_opens_its_own_code_does_not_use_it_up(host, stranger, code):
    assert host.client.post("/join/", {"token": code}).url == "/book/"
    stranger.join_book(code)
    assert stranger.id == host.id


@pytest.mark.parametrize("path", ["/join/", "/join/book/"])
def test_wrong_tries_are_limited_and_hold_up_no_guest_and_no_other_network(host, stranger, path):
    code, invitation = typed_code(host), host.link("score")
    for number in range(WRONG_CODES_PER_HOUR):
        assert stranger.client.post(path, {"token": f"AAAA-{number:04}"}).status_code == 404
    reply = Visitor().client.post(path, {"token": code})
    assert (reply.status_code, int(reply["Retry-After"]) > 0) == (429, True)
    stranger.join(invitation)
    assert stranger.id == host.id
    assert stranger.client.post(path, {"token": code}, REMOTE_ADDR="192.0.2.7").status_code < 400


def test_its_games_and_own_sheets_come_along_and_no_game_twice(host, guest):
    guest.upload(family_sheet.game_file(), games.finished(1, winner=1))
    guest.press("#leave")
    guest.look(guest.client.post(guest.past[0].form["action"]).url)
    host.score("twos", 2)
    left = guest.book
    guest.join_book(host.device_link())
    assert (len(host.past), host.totals) == (3, [5, 0])
    assert "Gran’s dice" in text_of(host, "/own-sheets/")
    assert not StoredGame.objects.filter(book=left).exclude(text="")


def test_copies_of_one_game_are_merged_by_their_moves(host, stranger):
    stranger.hand_in(host.copy)
    stranger.look()
    stranger.score("twos", 2)
    host.score("threes", 9)
    stranger.join_book(host.device_link())
    assert (stranger.totals, len(host.past)) == ([14, 0], 1)


def test_a_clash_is_reported_and_the_book_that_is_left_is_not_erased(host, stranger):
    stranger.hand_in(host.copy)
    stranger.look()
    stranger.score("twos", 2)
    host.score("twos", 4)
    fields = {"token": host.device_link(), "bring": "on"}
    assert "were left out" in stranger.client.post("/join/book/", fields, follow=True).text
    assert StoredGame.objects.get(id=stranger.id).text


def test_a_game_that_the_book_has_deleted_does_not_come_back(host, stranger):
    stranger.hand_in(host.copy)
    host.post("delete/", {})
    stranger.join_book(host.device_link())
    assert host.past == []


def test_games_that_are_not_brought_do_not_follow_as_copies(host, stranger):
    stranger.score("twos", 2)
    stranger.look()
    copy = stranger.copy
    stranger.join_book(host.device_link(), bring=False)
    assert (stranger.hand_in(copy)["Scoresheet-Reply"], len(host.past)) == ("gone", 1)


def test_a_book_that_has_other_devices_keeps_its_games(host, companion, stranger):
    companion.join_book(stranger.device_link())
    assert (len(host.past), len(stranger.past)) == (1, 1)
    assert companion.client.get(host.url).status_code == 404


def test_past_the_limit_nothing_changes(host, stranger, settings):
    stranger.score("twos", 2)
    code, settings.GAMES_PER_BROWSER = host.device_link(), 1
    assert "can hold 1 games" in words(parse(stranger.join_book(code)))
    assert (stranger.totals, len(host.past)) == ([2, 0], 1)
    stranger.join_book(code, bring=False)
    assert stranger.id == host.id


def test_devices_get_names_of_their_own_and_can_be_renamed(host, stranger):
    host.client.defaults["HTTP_USER_AGENT"] = ANDROID["User-Agent"]
    stranger.client.post("/join/book/", {"token": host.device_link()}, headers=ANDROID)
    page = parse(host.client.get("/book/"))
    assert [words(name) for name in page.select(".book-devices b")] == ["Android", "Android 2"]
    assert [words(each)[:11] for each in page.select(".book-devices small")] == [
        "Last scored",
        "Has not sco",
    ]
    rename = page.select(".book-devices form")[1]["action"]
    host.client.post(rename, {"name": "Kitchen"})
    assert "has 1 to 30 characters" in host.client.post(rename, {"name": ""}, follow=True).text
    assert "Kitchen This device" in text_of(stranger, "/book/")
