"""Whatever is sent to whichever route, in whatever state, a refusal names its true cause."""

import errno
import random
import sqlite3

import pytest
from django.db import DatabaseError, OperationalError, connection, transaction
from django.test import Client

from rules.errors import Illegal, Stale
from rules.log import MAX_MOVES
from rules.text import _
from scoresheet.coach.solutions import NotReady
from scoresheet.printing.pdf import Pdf
from tests import games
from tests.routes import addresses
from tests.visitor import HTMX, fields_of, parse, words

METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS")
JUNK = [
    *("", " ", "0", "1", "2", "-1", "7", "1.5", "1e9", "nan", "9" * 30, "9" * 5000, "²", "٣"),
    *("true", "null", "[]", "{}", "[[1]]", "[" * 2000, '{"a": 1}', '"\\ud800"', "1,2,3,4,5"),
    *("ones", "farkle", "score", "t" * 24, "../..", "<b>", "%s", "\n", "\0", "\u202e", "🎲" * 40),
]
# Those that scripts send. The others are found in the pages' forms.
SCRIPTS_FIELDS = [
    *("id", "at", "player", "box", "column", "points", "dice", "kept", "was", "undo", "extra"),
    *("clear", "end", "turn", "moves", "cell", "document", "token", "role", "sure", "page"),
    *("table", "current", "companions", "lasting", "where", "code", "place", "assumed"),
]
HEADERS = [
    *("Scoresheet-Shown", "Scoresheet-Seen", "Scoresheet-Offset", "Scoresheet-Device"),
    *("Scoresheet-Waited", "Accept-Language"),
]
A_SCORE = {"player": 1, "box": "twos", "points": 2}


@pytest.fixture(autouse=True)
def nothing_slow(monkeypatch):
    """No PDF is made, and no table of the coach is built."""
    monkeypatch.setattr("scoresheet.printing.pdf.Renderer.wake", lambda self: None)
    monkeypatch.setattr("scoresheet.printing.pdf.render", lambda printout: Pdf(b"%PDF", False))
    monkeypatch.setattr("scoresheet.coach.building.order", lambda rules: NotReady(0))


def failing(code, text, statements=("INSERT", "UPDATE", "DELETE")):
    """Makes such statements fail as SQLite would."""

    def wrapper(execute, sql, *more):
        if not sql.lstrip().startswith(statements):
            return execute(sql, *more)
        cause = sqlite3.OperationalError(text)
        cause.sqlite_errorcode = code
        kind = DatabaseError if code == sqlite3.SQLITE_CORRUPT else OperationalError
        raise kind(text) from cause

    return connection.execute_wrapper(wrapper)


def full_disk():
    return failing(sqlite3.SQLITE_FULL, "database or disk is full")


def forms_on(visitor):
    """For each address, the fields that some page's form would send to it."""
    found = {}
    for path in addresses(visitor.id):
        for form in parse(visitor.client.get(path)).select("form"):
            named = {tag["name"]: tag.get("value", "") for tag in form.select("button[name]")[:1]}
            named |= {tag["name"]: "x" for tag in form.select("textarea[name]")}
            found.setdefault(form.get("action", path), fields_of(form) | named)
    return found | {visitor.url + "moves/": A_SCORE}


def send(visitor, method, path, fields, headers=HTMX):
    """Sends a request and takes back its effect, so that each finds the same game."""
    cookies = visitor.client.cookies.copy()
    with transaction.atomic():
        if method in ("GET", "POST"):
            response = getattr(visitor.client, method.lower())(path, fields, headers=headers)
        else:
            response = visitor.client.generic(method, path, headers=headers)
        transaction.set_rollback(True)
    visitor.client.cookies = type(visitor.client.cookies)(cookies)
    return response


def check(response, *sent):
    assert response.status_code < 500, sent
    if response.status_code >= 400 and sent[0] != "HEAD":
        assert response.content, sent


def test_every_route_answers_every_method(visitor):
    visitor.score("ones", 1)
    for path in addresses(visitor.id):
        for method in METHODS:
            check(send(visitor, method, path, {}), method, path)


@pytest.mark.parametrize("game", ["yahtzee", "farkle"])
@pytest.mark.parametrize("rounds", [2, pytest.param(25, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_every_route_answers_junk(visitor, game, rounds):
    visitor.hand_in({"document": games.data(game=game) | {"id": "g"}})
    visitor.look()
    forms, chance = forms_on(visitor), random.Random(rounds)
    for path in addresses(visitor.id) * rounds:
        usual = forms.get(path, {})
        names = chance.sample(SCRIPTS_FIELDS, 2) + chance.sample(list(usual), min(len(usual), 2))
        fields = usual | {name: chance.choice(JUNK) for name in names if chance.random() < 0.6}
        headers = {chance.choice(HEADERS): chance.choice(JUNK)} if chance.random() < 0.2 else {}
        headers |= chance.choice([HTMX, {}])
        for method in ("GET", "POST"):
            check(send(visitor, method, path, fields, headers), method, path, fields, headers)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["yahtzee", "farkle"])
def test_every_route_answers_when_the_log_is_full(visitor, game):
    notes = ({"note": str(n), "id": f"m{n}"} for n in range(MAX_MOVES))
    assert (
        visitor.hand_in({"document": games.data(*notes, game=game) | {"id": "g"}}).status_code
        == 200
    )
    visitor.look()
    forms = forms_on(visitor)
    for path in addresses(visitor.id):
        for method in ("GET", "POST"):
            response = send(visitor, method, path, forms.get(path, {}))
            check(response, method, path)
    assert str(MAX_MOVES) in visitor.post("draw/", {}).text


@pytest.mark.parametrize("has_scored", [True, False])
@pytest.mark.slow
def test_on_a_full_disk_every_page_opens_and_every_change_says_why_not(visitor, has_scored):
    if has_scored:
        visitor.score("ones", 1)
    forms, refused = forms_on(visitor), 0
    for path in addresses(visitor.id):
        for method in ("GET", "POST"):
            usual = send(visitor, method, path, forms.get(path, {})).status_code
            with full_disk():
                response = send(visitor, method, path, forms.get(path, {}))
            if response.status_code != usual:
                assert (method, response.status_code) == ("POST", 503), path
                assert "Scores that were saved are safe" in response.text, path
                refused += 1
    assert refused >= 5


def test_with_a_damaged_database_every_route_names_it(visitor):
    visitor.score("ones", 1)
    forms = forms_on(visitor)
    for path in addresses(visitor.id):
        for method in ("GET", "POST"):
            usual = send(visitor, method, path, forms.get(path, {})).status_code
            with failing(sqlite3.SQLITE_CORRUPT, "malformed", ("SELECT", "INSERT", "UPDATE")):
                response = send(visitor, method, path, forms.get(path, {}))
            if response.status_code != usual:
                assert (response.status_code, "restore FILE" in response.text) == (503, True), path


@pytest.mark.parametrize(
    ("code", "cause"), [(sqlite3.SQLITE_BUSY, "is busy"), (sqlite3.SQLITE_READONLY, "read-only")]
)
def test_the_disk_is_not_blamed_for_other_faults(visitor, code, cause):
    with failing(code, "no"):
        response = visitor.score("ones", 1)
    assert (cause in response.text, "disk" in response.text) == (True, False)
    assert response["Scoresheet-Reply"] == "fault"  # so the tap is kept


def test_a_session_that_cannot_be_saved_is_named(visitor):
    with failing(sqlite3.SQLITE_BUSY, "locked", 'INSERT INTO "django_session"'):
        response = visitor.post("rematch/", {"token": "t" * 24})
    assert (response.status_code, "is busy" in response.text) == (503, True)


@pytest.mark.parametrize(("kind", "code"), [(Illegal, 422), (Stale, 409)])
def test_a_refusal_that_escapes_a_view_is_shown(visitor, monkeypatch, kind, code):
    def refuse(*arguments):
        raise kind("no", _("Not today."))

    monkeypatch.setattr("scoresheet.frame.access.open_game", refuse)
    response = visitor.get("more/")
    assert (response.status_code, "Not today." in words(parse(response))) == (code, True)


@pytest.mark.slow
def test_a_full_disk_outside_any_view_is_named(db, monkeypatch):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("django.middleware.csrf.CsrfViewMiddleware.process_view", fail)
    response = Client(SERVER_NAME="localhost", raise_request_exception=False).post("/past/import/")
    assert (response.status_code, "No space left" in response.text) == (503, True)
