import pytest
from django.contrib.sessions.models import Session

from scoresheet.models import StoredGame
from tests.visitor import parse, row


def test_shows_a_sheet_ready_to_score(visitor):
    assert visitor.names == ["Player 1", "Player 2"]
    assert visitor.page.select_one('[aria-label="Threes, Player 1, empty"]').name == "button"
    assert row(visitor.page, "Bonus") == ["63 to go"] * 2


def test_looking_stores_nothing(visitor):
    for route in ("", "players/", "print/", "new/", "roll/"):
        assert visitor.get(route).status_code == 200
    assert visitor.score("chance", 3).status_code == 422
    assert (StoredGame.objects.count(), Session.objects.count()) == (0, 0)


def test_the_page_carries_each_boxs_legal_values(visitor):
    always = {"name": "points", "data-if": None}
    values = visitor.page.find(id="picker-box-threes").find_all("button", attrs=always)
    assert [button["value"] for button in values] == ["3", "6", "9", "12", "15", "0"]
    assert len(values[2].find_all("svg")) == 3


def test_pages_have_a_strict_policy_and_nothing_from_another_host(visitor):
    response = visitor.client.get("/")
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    addresses = [tag.get("src") or tag["href"] for tag in parse(response).select("[src], link")]
    assert addresses
    assert all(address.startswith("/static/") for address in addresses)


def test_each_visit_renews_a_long_cookie(visitor):
    visitor.score("ones", 1)
    cookie = visitor.client.get("/").cookies["scoresheet_session"]
    assert cookie["max-age"] > 365 * 24 * 60 * 60


def test_the_rules_page_draws_each_box_and_gives_the_highest_score(visitor):
    page = parse(visitor.client.get("/rules/yahtzee/"))
    assert len(page.select(".examples li .dice")) == 13
    assert "375 without extras, and 1575" in page.get_text()


@pytest.mark.parametrize("path", ["/nowhere/", "/rules/chess/", "/games/abc/"])
def test_a_wrong_address_leads_back_to_the_sheet(visitor, path):
    response = visitor.client.get(path)
    assert response.status_code == 404
    assert parse(response).select_one("a.button")["href"] == "/"


def test_a_fault_gets_a_friendly_page(visitor, monkeypatch):
    monkeypatch.setattr("scoresheet.frame.access.current_game", lambda request: 1 / 0)
    visitor.client.raise_request_exception = False
    assert parse(visitor.client.get("/")).h1.string == "Something went wrong"


def test_another_host_name_is_refused(visitor):
    assert visitor.client.get("/", headers={"Host": "example.org"}).status_code == 400
