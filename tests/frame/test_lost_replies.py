"""A form whose reply is lost is sent again. That is no error, and changes nothing more."""

import copy
import re
from collections import Counter
from datetime import datetime, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import URLResolver, get_resolver, resolve

from scoresheet.models import Book, Device, Guest, Invitation, StoredGame, Table
from tests import taps
from tests.server import ROOT
from tests.visitor import fields_of, parse, words

pytestmark = pytest.mark.slow


def stored():
    columns = {
        StoredGame: ("book", "text", "deleted", "table"),
        Book: ("recovery",),
        Device: ("book", "removed", "name", "table"),
        Table: ("closed", "current"),
        Invitation: ("ended",),
        Guest: ("has_left",),
    }
    return [set(model.objects.values_list("pk", *names)) for model, names in columns.items()]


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
    form = button.find_parent("form") or button.find_previous("form", id=button["form"])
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
    visitor.score("ones", 3)
    send_twice(stranger, "/join/", {"token": visitor.link("score")})
    assert stranger.totals == [3, 0]


def test_undoing_an_import_twice(visitor):
    visitor.upload(("a.json", taps.GAME_FILE))
    button = parse(visitor.client.get("/past/imports/")).select_one("main .danger")
    send_twice(visitor, *submitted_by(button))
    assert visitor.past == []


def test_leaving_twice(visitor, stranger):
    visitor.score("ones", 3)
    stranger.join(visitor.link("score"))
    send_twice(stranger, *submitted_by(parse(stranger.get("more/")).select_one("#leave")))
    assert len(stranger.past) == 1


def test_revoking_twice(visitor):
    visitor.link("score")
    send_twice(visitor, visitor.url + "share/revoke/", {"role": "score"})
    assert Invitation.objects.filter(ended=True).count() == 1


def test_asking_twice_for_a_link_that_lasts(visitor):
    visitor.score("ones", 3)
    panel = parse(visitor.post("share/link/", {"role": "watch"}))
    send_twice(visitor, *submitted_by(panel.select_one(".lasting button")))
    assert Invitation.objects.count() == 2


def test_closing_a_table_twice(visitor):
    visitor.score("ones", 3)
    visitor.new_game(separate=True)
    send_twice(visitor, *submitted_by(parse(visitor.get("more/")).select_one("#close")))
    assert visitor.totals == [3, 0]


@pytest.mark.parametrize(("where", "tables"), [("here", 1), ("separate", 2)])
def test_saying_twice_where_a_new_game_starts(visitor, where, tables):
    visitor.companion().score("ones", 3)
    visitor.look()
    question = parse(visitor.post("rematch/", {"token": "t" * 32}, {}))
    send_twice(visitor, *submitted_by(question.select_one(f"[name=where][value={where}]")))
    assert (StoredGame.objects.count(), Table.objects.count()) == (2, tables)


def on_the_books_page(visitor, button):
    return submitted_by(parse(visitor.client.get("/book/")).select_one(button))


@pytest.mark.parametrize("route", ["add", "recovery"])
def test_asking_twice_for_a_code_starts_one_book(visitor, route):
    send_twice(visitor, *on_the_books_page(visitor, f'[action="/book/{route}/"] button'))
    assert Book.objects.count() == 1


def test_joining_a_book_twice(visitor, stranger):
    visitor.score("ones", 3)
    stranger.score("twos", 4)
    question = parse(stranger.client.post("/join/", {"token": visitor.device_link()}))
    address, fields = submitted_by(question.select_one("main form button"))
    stranger.client.post(address, fields)
    once = stored()
    again = parse(stranger.client.post(address, fields, follow=True))
    assert (stored(), again.select(".error"), exported(visitor)) == (once, [], (2, 2))


def test_renaming_and_removing_a_device_twice(visitor):
    other = visitor.companion()
    address, fields = on_the_books_page(other, '[action$="/name/"] button')
    send_twice(other, address, fields | {"name": "Old phone"})
    address = parse(visitor.client.get("/book/")).select_one(".book-devices .danger")["href"]
    fields = fields_of(parse(visitor.client.get(address)).select_one("main form"))
    send_twice(visitor, address, fields | {"new_code": "on"})
    assert Device.objects.filter(removed=True).count() == 1


def test_naming_the_stored_device_twice_after_a_lost_cookie(visitor, stranger):
    visitor.score("ones", 3)
    visitor.look()
    stranger.score("twos", 4)
    stranger.client.defaults["HTTP_SCORESHEET_DEVICE"] = visitor.secret
    send_twice(stranger, "/restore/device/", {})
    assert exported(visitor) == (2, 2)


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
    replies = [stranger.hand_in(visitor.copy) for _ in range(2)]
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
