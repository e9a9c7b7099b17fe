import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe
from tests.importing.files import workbook

pytestmark = pytest.mark.slow


@pytest.mark.both_builds
def test_a_workbook_is_shown_put_right_imported_and_undone(me, home):
    rows = [
        ["Fecha", "Iñigo", "Zoë", '"Cy"\nB'],
        ["04/05/2024", 180, 301, 144],
        [None, 250, 199, 133],
    ]
    content = workbook({"Ours": rows, "Notes": [["Fun"]]})
    file = {"name": "ours.xlsx", "mimeType": "application/octet-stream", "buffer": content}
    games = me.page.locator(".read-games li")
    me.page.goto(home + "past/")
    me.page.get_by_label("Import game files").set_input_files(file)
    me.button("Import").click()
    me.button("May 4, 2024").click()
    expect(games).to_have_count(2)
    me.page.wait_for_load_state()
    check_axe(me)
    me.page.get_by_label("Column D").select_option("Left out")
    expect(games.first).not_to_contain_text("Cy")
    me.page.wait_for_load_state()  # a tap before the script is there does not keep the focus
    me.button("Row 2: A game").click()
    expect(games).to_have_count(1)
    expect(me.button("Row 2: Left out")).to_be_focused()
    me.page.get_by_label("Name for Zoë").fill("Zoe")
    me.button("Import").click()
    expect(me.page.get_by_text("Zoe 199")).to_be_visible()
    me.button("Undo this import").click()
    expect(me.page.get_by_text("No games yet")).to_be_visible()
