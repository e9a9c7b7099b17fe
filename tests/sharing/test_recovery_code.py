import pytest

from scoresheet.models import Book
from tests import games, pdfs
from tests.visitor import Visitor, parse


def test_it_adds_devices_years_later_at_another_address(host, wait, settings):
    code = host.recovery_code()
    wait(days=3000)
    settings.SECRET_KEY, settings.ALLOWED_HOSTS = "another secret " * 4, ["*"]
    for typed in (code, code.lower().replace("-", " ")):
        phone = Visitor()
        phone.client.defaults["HTTP_HOST"] = "192.168.1.99:8000"
        phone.join_book(typed)
        assert phone.id == host.id


def test_it_has_128_bits_and_only_its_hash_is_stored(host):
    letters = host.recovery_code().replace("-", "")
    assert len(letters) * 5 >= 128
    assert letters not in str(list(Book.objects.values())).upper().replace("-", "")


def test_a_new_one_replaces_it(host, stranger):
    old, new = host.recovery_code(), host.recovery_code()
    assert stranger.join_book(old).status_code == 404
    stranger.join_book(new)
    assert stranger.id == host.id


def test_a_reload_of_its_page_spoils_no_code_and_tells_nobody_else(host, stranger):
    pages = [b.client.post("/book/recovery/", {"token": "t" * 32}) for b in (host, host, stranger)]
    first, again, other = (parse(page).select_one("[name=code]").string for page in pages)
    assert first == again != other


def test_it_prints_on_one_page_for_its_own_book_only(host, stranger):
    fields = {"code": host.recovery_code()}
    [page] = pdfs.pages(host.client.post("/book/recovery/print/", fields).content)
    assert fields["code"] in "".join(page.split())
    assert stranger.client.post("/book/recovery/print/", fields).status_code == 400


def test_a_new_phone_is_asked_for_its_code_before_it_is_offered_one(host, stranger):
    def forms(browser):
        return [form["action"] for form in parse(browser.client.get("/book/")).select("main form")]

    assert forms(stranger) == ["/join/", "/book/add/", "/book/recovery/"]
    assert forms(host)[-3:] == ["/book/add/", "/book/recovery/", "/join/"]


def have_games(browser, count):
    """Imports so many that the one on the sheet makes up the count."""
    browser.upload(*(games.data(games.FIFTY) | {"id": f"g{n}"} for n in range(count - 1)))


def is_suggested_after_a_game(browser):
    browser.score("twos", 2)
    is_suggested = "keep-safe" in browser.end_game().text
    browser.rematch()
    return is_suggested


@pytest.mark.parametrize("has_one", [False, True])
def test_the_end_card_suggests_one_at_ten_games_and_after_each_fifty(visitor, has_one):
    if has_one:
        visitor.recovery_code()
    have_games(visitor, 9)
    suggested = [is_suggested_after_a_game(visitor) for _game in (9, 10, 11)]
    have_games(visitor, 59 - 3)
    suggested += [is_suggested_after_a_game(visitor) for _game in (59, 60, 61)]
    assert suggested == [False, not has_one, False] * 2


def test_the_suggestion_is_for_the_books_own_devices_until_there_is_a_code(host, guest):
    have_games(host, 10)
    assert "keep-safe" not in guest.end_game().text
    assert host.look().select(".keep-safe a[href='/book/#recovery']")
    host.recovery_code()
    assert not host.look().select(".keep-safe")
