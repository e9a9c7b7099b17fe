from django.apps import apps

from tests import family_sheet
from tests.visitor import HTMX, Visitor, fields_of, parse, words


def asked(browser):
    return parse(browser.client.get("/past/erase/")).select_one("main form")


def all_that_is_stored():
    return str([list(model.objects.values()) for model in apps.get_models()])


def test_the_last_device_erases_the_book_and_its_secrets(host, stranger):
    host.change_setup(name_1="Ottoline")
    host.upload(family_sheet.game_file())
    secrets = [host.recovery_code(), host.device_link(), host.link("score", lasting="on")]
    assert "This deletes your 2 games" in words(asked(host))
    assert "Your data is deleted" in host.client.post("/past/erase/").text
    assert "Ottoline" not in all_that_is_stored()
    assert "Gran’s dice" not in all_that_is_stored()
    assert [stranger.join(secret).status_code for secret in secrets] == [404, 410, 410]
    assert (host.past, host.totals) == ([], [0, 0])


def test_any_other_device_only_removes_itself(host, companion):
    assert "The book and its games stay on your other devices." in words(asked(companion))
    assert "This device is removed" in companion.client.post("/past/erase/").text
    assert (companion.past, host.totals) == ([], [3, 0])
    assert "This deletes your 1 game" in words(asked(host))


def test_a_page_that_promised_to_keep_the_book_never_erases_it(host, companion, stranger):
    code, form = host.recovery_code(), asked(host)
    companion.client.post("/past/erase/")
    host.client.post("/past/erase/", fields_of(form) | {form.button["name"]: ""})
    stranger.join_book(code)
    assert stranger.totals == [3, 0]


def test_a_watcher_is_told_of_no_game_of_the_hosts(host, stranger):
    stranger.join(host.link("watch"))
    host.end_game()
    assert "This deletes your 0 games" in words(asked(stranger))


def test_a_guest_erases_their_own_copies_and_leaves(host, guest):
    host.end_game()
    guest.client.post("/past/erase/")
    assert (guest.past, guest.get("rules/").status_code, host.totals) == ([], 404, [3, 0])


def test_a_tab_that_was_left_open_brings_nothing_back(host):
    host.client.post("/past/erase/")
    host.client.defaults["HTTP_SCORESHEET_DEVICE"] = host.secret
    assert host.hand_in(host.copy)["Scoresheet-Reply"] == "removed"
    assert host.client.get(host.url, headers=HTMX)["Scoresheet-Reply"] == "removed"


def test_a_browser_that_has_stored_nothing_stores_nothing_by_it(db):
    before = all_that_is_stored()
    assert Visitor().client.post("/past/erase/").status_code == 200
    assert all_that_is_stored() == before
