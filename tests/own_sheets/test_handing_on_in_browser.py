import json

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe
from tests.family_sheet import sheet_file

pytestmark = pytest.mark.slow


@pytest.mark.both_builds
def test_a_sheet_is_imported_played_reloaded_and_handed_on(me, home):
    page, content = me.page, json.dumps(sheet_file()).encode()
    page.goto(home + "own-sheets/")
    page.locator("#files").set_input_files(
        {"name": "theirs.json", "mimeType": "application/json", "buffer": content}
    )
    me.button("Import").click()
    expect(page.get_by_text("is now offered under New game")).to_be_visible()
    page.get_by_role("link", name="Back to the sheet").click()
    me.button("New game").click()
    page.get_by_role("radio", name="Gran’s dice").check()
    check_axe(me)
    me.choose("Start a new game")
    page.wait_for_url(home + "own/")
    me.score("Full", 30)
    page.reload()
    me.expect_totals(30, 0)
    me.button("New game").click()
    me.unfold("More games")
    page.get_by_role("link", name="Your own sheets").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a file").click()
    assert download.value.suggested_filename == "grans-dice.sheet.json"
    assert json.loads(download.value.path().read_bytes())["sheet"]["name"] == "Gran’s dice"
    check_axe(me)
