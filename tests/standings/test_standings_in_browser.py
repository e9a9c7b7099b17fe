import json

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe
from tests.games import finished

pytestmark = pytest.mark.slow


def bring(page, home, years, winner):
    page.goto(home + "past/")
    games = (
        finished(1, winner) | {"id": str(year), "started": f"{year}-05-17T20:00:00+00:00"}
        for year in years
    )
    files = [
        {"name": f"{n}.json", "mimeType": "application/json", "buffer": json.dumps(game).encode()}
        for n, game in enumerate(games)
    ]
    page.locator("#files").set_input_files(files)
    with page.expect_navigation():
        page.get_by_role("button", name="Import", exact=True).click()


def test_on_a_tv_the_standings_fill_the_screen_and_keep_up(me, shared_server):
    tv, home = me.page, shared_server.url
    bring(tv, home, range(2013, 2025), winner=1)
    tv.set_viewport_size({"width": 1920, "height": 1080})
    tv.clock.install()
    tv.goto(home + "past/statistics/")
    assert tv.evaluate("document.documentElement.scrollHeight") == 1080
    assert tv.locator("main").bounding_box()["width"] == 1920
    check_axe(me)
    year = tv.get_by_role("link", name="2020", exact=True)
    year.focus()
    bring(tv.context.new_page(), home, [2025], winner=2)
    tv.clock.run_for(5000)
    expect(tv.locator(".headline")).to_have_text("Ada leads Bo 12 to 1")
    expect(year).to_be_focused()
