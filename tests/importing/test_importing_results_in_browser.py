import pytest
from playwright.sync_api import expect


@pytest.mark.both_builds
def test_a_spreadsheet_is_shown_put_right_and_imported(me, home):
    text = "Fecha;Iñigo;Zoë\n19 de enero de 2024;250;199\n04/05/2024;180;301"
    file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    me.page.goto(home + "past/")
    me.page.get_by_label("Import game files").set_input_files(file)
    me.button("Import").click()
    me.button("4 May 2024").click()
    expect(me.page.get_by_role("listitem").first).to_contain_text("Zoë 199")
    me.page.get_by_label("Game", exact=True).select_option("Kniffel")
    me.button("Read again").click()
    expect(me.page.get_by_role("listitem").first).to_contain_text("Kniffel")
    me.button("Import").click()
    expect(me.page.get_by_text("2 games added")).to_be_visible()
    expect(me.page.get_by_text("Iñigo 250")).to_be_visible()
