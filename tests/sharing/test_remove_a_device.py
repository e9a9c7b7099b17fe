import pytest

from tests.visitor import HTMX, Visitor, fields_of, parse, words


def remove(host, **choices):
    path = parse(host.client.get("/book/")).select_one(".book-devices a")["href"]
    form = parse(host.client.get(path)).select_one("main form")
    assert all(form.select(f"[name={choice}]") for choice in choices)
    fields = {name: value for name, value in (fields_of(form) | choices).items() if value}
    return parse(host.client.post(path, fields, follow=True))


def test_a_removed_device_is_told_and_starts_afresh_while_its_scores_stay(host, companion):
    companion.score("twos", 2)
    companion.look()
    assert "has been removed" in words(remove(host))
    reply = companion.poll()
    assert (reply.status_code, reply["Scoresheet-Reply"]) == (410, "removed")
    assert (companion.totals, companion.past, host.totals) == ([0, 0], [], [5, 0])
    companion.score("threes", 3)
    assert (companion.totals, len(host.past)) == ([3, 0], 1)


def test_its_stored_secret_never_brings_it_back(host, companion, wait):
    remove(host)
    wait(days=1000)
    named = HTMX | {"Scoresheet-Device": companion.secret}
    for path in ("/restore/device/", "/book/add/"):
        assert Visitor().client.post(path, headers=named)["Scoresheet-Reply"] == "removed"


def test_it_can_be_added_again(host, companion):
    remove(host)
    companion.poll()
    companion.join_book(host.device_link())
    assert companion.id == host.id


def test_a_code_that_it_has_seen_stops_working(host, companion, stranger):
    link = companion.device_link()
    remove(host)
    assert stranger.join_book(link).status_code == 410


def test_it_also_leaves_the_tables_where_it_was_a_guest(host, companion, stranger):
    companion.join(stranger.link("score"))
    stranger.score("twos", 2)
    companion.look()
    remove(host)
    assert (companion.poll()["Scoresheet-Reply"], len(host.past)) == ("removed", 2)


@pytest.mark.parametrize("is_chosen", [False, True])
def test_removing_offers_a_new_recovery_code(host, companion, stranger, is_chosen):
    old = host.recovery_code()
    page = remove(host, new_code=is_chosen)
    assert "has been removed" in words(page)
    assert stranger.client.post("/join/", {"token": old}).status_code == (404 if is_chosen else 200)
    stranger.join_book(page.select_one("[name=code]").string if is_chosen else old)
    assert stranger.id == host.id


@pytest.mark.parametrize("is_chosen", [False, True])
def test_removing_offers_to_end_the_invitations(host, companion, guest, is_chosen):
    remove(host, end_invitations=is_chosen)
    assert guest.score("twos", 2).status_code == (404 if is_chosen else 200)
