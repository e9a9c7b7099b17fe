import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import games

pytestmark = pytest.mark.slow


@pytest.mark.both_builds
def test_a_british_browser_gets_british_dates_and_a_spreadsheet_gets_text(arrive, home):
    page = arrive(locale="en-GB").page
    page.goto(f"{home}past/")
    game = json.dumps(games.finished(14, 1, players=("May 1", "Player 2"))).encode()
    file = {"name": "game.json", "mimeType": "application/json", "buffer": game}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("14 Mar 2026")).to_be_visible()
    with page.expect_download() as download:
        page.locator("a[href$='results.csv']").dispatch_event("click")
    assert b'"\'May 1"' in Path(download.value.path()).read_bytes()
