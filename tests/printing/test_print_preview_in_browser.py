import pytest
from playwright.sync_api import expect

from tests import pdfs

pytestmark = pytest.mark.slow


@pytest.mark.both_builds
def test_the_preview_follows_the_choices(me):
    me.score("Chance", 27)
    me.button("Print").click()
    paper, dialog = me.page.locator(".preview .leaf"), me.page.get_by_role("dialog")
    expect(paper).to_contain_text("27")
    dialog.get_by_label("A named card for each player").check()
    dialog.get_by_label("Title").fill("Cup")
    expect(paper.locator(".paper-title")).to_have_text("Cup")
    me.button("Next page").click()
    expect(paper).to_contain_text("Player 2")
    dialog.get_by_label("Copies", exact=True).fill("26")
    expect(dialog.get_by_role("alert")).to_contain_text("52 pages")
    dialog.get_by_label("Copies", exact=True).fill("25")
    expect(dialog.get_by_role("status")).to_have_text("Page 2 of 50")
    expect(dialog.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_browsers_own_print_fills_the_page(me, paper):
    content = me.page.pdf(format=paper)
    assert len(pdfs.pages(content)) == 1
    assert 8 < pdfs.mm_left_at_the_foot(content) < 22
