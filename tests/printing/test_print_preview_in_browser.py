import pytest
from playwright.sync_api import expect

from tests import pdfs
from tests.browser.checks import check_axe

pytestmark = pytest.mark.slow


@pytest.mark.both_builds
def test_the_preview_follows_the_choices(me):
    me.score("Chance", 27)
    me.button("Print").click()
    paper, dialog = me.page.locator(".preview .leaf"), me.page.get_by_role("dialog")
    expect(paper).to_contain_text("27")
    assert paper.bounding_box()["width"] > 280
    dialog.get_by_label("Score cards").check()
    dialog.get_by_label("With names").check()
    dialog.get_by_text("Paper, copies, large print").click()
    dialog.get_by_label("Title").fill("Cup")
    expect(paper.locator(".paper-title")).to_have_text("Cup")
    me.button("Next page").click()
    expect(paper).to_contain_text("Player 2")
    dialog.get_by_label("Copies", exact=True).fill("26")
    expect(dialog.get_by_role("alert")).to_contain_text("52 pages")
    dialog.get_by_label("Copies", exact=True).fill("25")
    expect(dialog.get_by_role("status")).to_contain_text("Page 2 of 50")
    expect(dialog.get_by_role("alert")).to_be_hidden()


def test_a_list_too_long_for_an_address_is_kept_and_not_sent(me):
    me.button("Print").click()
    me.dialog.get_by_label("Score cards").check()
    me.dialog.get_by_label("With names").check()
    names, essay = me.dialog.get_by_label("Names", exact=True), "Юля " * 2000
    names.fill(essay)
    expect(me.dialog.get_by_role("alert")).to_contain_text("too much text")
    expect(names).to_have_value(essay)
    assert not names.evaluate("field => field.form.checkValidity()")
    names.evaluate("(field, text) => field.value = text", "Ada" + "\n" * 7000 + "Bo")
    names.dispatch_event("input")
    expect(me.dialog.get_by_role("status")).to_contain_text("2 names")
    me.button("Enlarge the preview").click()
    assert me.page.locator(".preview .leaf").bounding_box()["width"] > 700
    check_axe(me)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_browsers_own_print_fills_the_page_and_is_blank_at_first(me, paper):
    content = me.page.pdf(format=paper)
    [text] = pdfs.pages(content)
    assert "Player 1 Player 2" in text
    assert not {"0", "go"} & set(text[: text.index("Total") + 8].split())
    assert 8 < pdfs.mm_left_at_the_foot(content) < 22
