"""A form whose reply is lost is sent again. That is no error, and changes nothing more."""

import copy
import re
from collections import Counter
from datetime import datetime, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import URLResolver, get_resolver, resolve

from scoresheet.models import Key, StoredGame
from tests import taps
from tests.server import ROOT
from tests.visitor import fields_of, parse, words


def stored():
    games = StoredGame.objects.order_by("id").values_list("id", "text", "deleted", "table__current")
    return list(games), list(Key.objects.order_by("token").values_list("token", "revoked"))


def send_twice(visitor, address, fields):
    """The first reply is lost, with any cookie that it sets."""

    def send():
        files = {n: SimpleUploadedFile("a.json", v) for n, v in fields.items() if type(v) is bytes}
        return visitor.client.post(address, fields | files)

    cookies = copy.deepcopy(visitor.client.cookies)
    lost = send()
    once = stored()
    visitor.client.cookies = cookies
    again = send()
    assert stored() == once
    assert again.status_code == lost.status_code < 400
    assert again.get("Location") == lost.get("Location")
    assert not (again.content and parse(again).select(".error"))


def submitted_by(button):
    form = button.find_parent("form")
    pressed = {button["name"]: button["value"]} if button.has_attr("name") else {}
    return button.get("formaction") or form.get("action"), fields_of(form) | pressed


def exported(visitor):
    return taps.count(visitor.client.get("/past/games.zip").content)


@pytest.mark.parametrize("tap", taps.TAPS.values(), ids=taps.TAPS)
def test_a_form_sent_twice_counts_once(visitor, tap):
    visitor.look(f"/{tap.game}/")
    for route, fields in tap.given:
        assert visitor.post(route, fields).status_code < 400
    page = tap.page.format(game=visitor.url, id=visitor.id)
    if page == "/":
        page = f"/{tap.game}/"
    if tap.panel:
        visitor.look(page)
        page = visitor.url + tap.panel
    address, fields = submitted_by(parse(visitor.client.get(page)).select_one(tap.button))
    assert resolve((address or page).partition("?")[0]).url_name == tap.route
    before = exported(visitor)
    if tap.asks:
        question = parse(visitor.client.post(address, fields))
        _here, fields = submitted_by(question.select_one("main form button"))
    send_twice(visitor, address or page, fields | tap.fill)
    taps.check_one_tap(tap, before, exported(visitor))


def test_joining_twice(visitor, stranger):
    send_twice(stranger, "/join/", {"token": visitor.link("score")})
    assert len(stranger.past) == 1


def test_leaving_twice(visitor, stranger):
    visitor.score("ones", 3)
    stranger.join(visitor.link("score"))
    send_twice(stranger, *submitted_by(parse(stranger.get("more/")).select_one("#leave")))
    assert len(stranger.past) == 1


def test_revoking_twice(visitor):
    visitor.link("score")
    send_twice(visitor, visitor.url + "share/revoke/", {"role": "score"})
    assert Key.objects.filter(revoked=True).count() == 1


def test_correcting_a_result_twice(visitor):
    visitor.client.post(
        "/past/add/", {"token": "t" * 32, "kind": "yahtzee", "name_1": "Ada", "total_1": 212}
    )
    address = f"/games/{StoredGame.objects.get().id}/result/"
    fields = fields_of(parse(visitor.client.get(address)).select_one("main form"))
    send_twice(visitor, address, fields | {"total_1": 221})
    assert exported(visitor) == (1, 1)


def test_handing_in_a_copy_twice(visitor, stranger):
    visitor.score("ones", 3)
    visitor.look()
    StoredGame.objects.all().delete()
    replies = [stranger.hand_in(visitor.token, visitor.document) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 200]
    assert exported(stranger) == (1, 1)


def test_another_game_chosen_after_a_lost_reply_is_the_one_that_starts(visitor):
    visitor.score("ones", 3)
    for game in ("yatzy", "farkle"):
        reply = visitor.post("another/", {"token": "t" * 32, "game": game}, {})
    assert reply.url == "/farkle/"


def test_a_strangers_delete_is_no_repeat(visitor, stranger):
    visitor.score("ones", 3)
    visitor.post("delete/", {})
    assert stranger.client.post(visitor.url + "delete/").status_code == 404


@pytest.mark.parametrize(("offset", "hours"), [("840", 14), ("-600", -10)])
def test_a_plain_form_names_its_time_zone(visitor, offset, hours):
    visitor.score("ones", 3)
    visitor.post("rematch/", {"token": "t" * 32, "offset": offset}, {})
    visitor.look()
    started = datetime.fromisoformat(visitor.document["started"])
    assert started.utcoffset() == timedelta(hours=hours)


@pytest.mark.parametrize("offset", ["", "soon", "1440", "9" * 400])
def test_a_time_zone_that_cannot_be_is_ignored(visitor, offset):
    assert visitor.post("rematch/", {"token": "t" * 32, "offset": offset}, {}).status_code == 302


def test_a_half_entered_turn_keeps_rolls_that_no_longer_score(visitor):
    visitor.look("/farkle/")
    page = parse(visitor.get("roll/", kept="1,23,5", dice="1"))
    keypad = fields_of(page.select_one("#keypad"))
    assert (keypad["kept"], keypad["dice"]) == ("1,23,5", "1")
    assert "no longer scores" in words(page.select_one(".this-roll"))
    assert page.select_one("button[name=kept]").has_attr("disabled")


def views(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from views(pattern.url_patterns)
        else:
            yield pattern.name, pattern.callback


def test_every_route_that_takes_a_post_is_listed(rf):
    def takes_a_post(view):
        return "POST" in view(rf.generic("TRACE", "/"))["Allow"]

    routes = {name for name, view in views(get_resolver().url_patterns) if takes_a_post(view)}
    listed = {tap.route for tap in taps.TAPS.values()} | set(taps.TESTED_APART)
    assert routes == listed | taps.REDRAWING, "Add the button to tests/taps.py."


def test_every_form_that_posts_is_listed():
    folder, form = ROOT / "templates", re.compile(r'<form\b[^>]*(?:method="post"|hx-post)')
    forms = Counter(
        file.relative_to(folder).as_posix()
        for file in folder.rglob("*.html")
        for _match in form.finditer(file.read_text())
    )
    listed = Counter([*(tap.template for tap in taps.TAPS.values()), *taps.TESTED_APART.values()])
    assert not forms - listed, "Add the button to tests/taps.py."
