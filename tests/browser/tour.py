"""Visits every page and dialog of a game, in any language."""

import random

from playwright.sync_api import expect


def tour(me, home, game, *, pages=True):
    """Yields the name of each stop, while it is showing."""
    page, dialog = me.page, me.page.locator("dialog[open]")

    def settled(selector):
        expect(page.locator(selector).first).to_be_visible(timeout=90_000)
        busy = ".htmx-request, [inert]:not(.preview-paper, .undecided .next-turn), [data-waiting]"
        expect(page.locator(busy)).to_have_count(0)

    def open(route, selector="dialog[open] .dialog-head"):
        if dialog.count() and not dialog.locator(f'[action$="/{route}/"]:not(.keypad)').count():
            page.keyboard.press("Escape")
        with page.expect_response(f"**/{route}/**"):
            page.locator(f'[action$="/{route}/"] button:visible').last.press("Enter")
        settled(selector)
        return route

    def press(selector):
        page.locator(selector).first.press("Enter")

    page.goto(f"{home}{game}/")
    settled("td button")
    yield "new sheet"
    for value in ('[name=points][value="0"]', ".values button" if game != "farkle" else None):
        press('td button[data-was=""]:visible')
        yield "picker"
        press(f"#picker {value}") if value else page.keyboard.type("500\n")
        settled("td button")
    if page.locator(".tally button").count():
        press(".tally button")
        yield "tally"
        page.keyboard.press("Escape")
    press('td button[data-was="0"]')
    press("#picker [name=move]")
    settled(".moved")
    yield "move"
    yield open("players")
    for fold in dialog.locator("summary").all():
        fold.press("Enter")
    dialog.evaluate("dialog => dialog.scrollTo(0, 0)")  # or its heading covers half a button
    yield "players, unfolded"
    yield open("print")
    open("roll", ".faces")
    page.keyboard.type("11155" if game != "maxi_yatzy" else "111555")
    settled(".choices button, .this-roll b")
    yield "dice entered"
    yield open("more")
    if page.locator('[action$="/share/"]').count():
        open("share", "#share-score")
        press("#share-score")
        settled(".qr")
        yield "share"
        open("more")
    yield open("preferences", "[name=language]")
    open("more")
    yield open("aids", "[name=screen_dice]")
    for switch in dialog.locator("[name=coach], [name=screen_dice]").all():
        switch.check()
    press("dialog .primary")
    settled("#pick-up")
    yield "sheet with aids"
    if page.locator("#ask-coach").count():
        yield open("coach", ".report")
    yield open("dice", ".hand label")
    yield open("new", ".games")
    press("#instead summary")
    press("[name=end]")
    settled(".notice.asking")
    yield "question"
    press(".notice.asking .button")
    settled(".end-card")
    yield "standings"
    yield open("text", ".result-text")
    if page.locator("#ask-coach").count():
        yield open("coach", ".report li")
    url = page.locator("#game").get_attribute("data-url")
    if game != "farkle":
        page.keyboard.press("Escape")
        press(".standings button")
        settled(".bring-back button")
        yield "rematch"
        yield open("draw", ".report")
    paths = [f"rules/{game}/", f"{url}watch/"]
    if pages:
        paths += ["past/erase/", "nowhere/", "join/", f"{url}note/", "own-sheets/", "book/"]
    for path in paths:
        page.goto(home + path.lstrip("/"))
        settled("main")
        yield path
    if pages:
        yield from history(page, home)
        yield from score_book(page, home)
    if pages and game != "farkle":
        yield from editor(page, home + url.lstrip("/"))


def history(page, home):
    """Imports three years of results, and visits the pages that then have figures in them."""

    def press(selector, leads_to):
        page.locator(selector).first.press("Enter")
        expect(page.locator(leads_to).first).to_be_visible()

    sample = random.Random(1).sample
    rows = [
        f"{n % 5 + 1}/{n % 12 + 1}/{2023 + n % 3}," + ",".join(map(str, sample(range(150, 300), 3)))
        for n in range(30)
    ]
    content = "\n".join(["Date,Ida,Maximiliane,Bo", *rows]).encode()
    page.goto(home + "past/")
    page.locator("#files").set_input_files(
        {"name": "ours.csv", "mimeType": "text/csv", "buffer": content}
    )
    press(".import button", ".question")
    yield "which date"
    press(".question button", ".read-games")
    yield "results read"
    press("main .primary", ".past-evening")
    press(".past-evening summary", ".past-evening [open]")
    yield "past games"
    page.goto(home + "past/statistics/")
    press(".scope summary", "a[href*='period=2024']")
    expect(page.locator("main .chart").first).to_be_visible()
    yield "standings of three years"
    for path in ("statistics/person/?person=ida", "statistics/merge/?person=ida", "add/"):
        page.goto(f"{home}past/{path}")
        expect(page.locator("main")).to_contain_text("Maximiliane")
        yield path


def score_book(page, home):
    """The stops that "Your score book" leads to."""
    page.goto(home + "book/")
    page.locator('[action$="/recovery/"] button').press("Enter")
    expect(page.locator(".recovery-code")).to_be_visible()
    yield "recovery code"
    page.goto(home + "book/")
    page.locator('[action$="/add/"] button').press("Enter")
    expect(page.locator(".qr")).to_be_visible()
    yield "add a device"


def editor(page, game_address):
    """The stops of the editor."""

    def press(selector, leads_to):
        page.locator(selector).first.press("Enter")
        expect(page.locator(leads_to).first).to_be_visible()

    page.goto(game_address + "change/")
    yield "editor"
    for part in ("name", "order", "bonus", "extras", "spread", "dice"):
        press(f"#line-{part}", "#done")
        yield f"editor, {part}"
        press("#done", "#line-name")
    press("#line-columns", "#done")
    press("[value=add]", "#column-1")
    yield "editor, columns"
    press("#done", "#line-name")
    press("#line-box-chance", "#done")
    press("[value=add]", "#way-1")
    for fold in page.locator("summary").all():
        fold.press("Enter")
    page.evaluate("scrollTo(0, 0)")  # or the example covers half a field
    yield "editor, a box unfolded"
    page.locator("#id_0-points").fill("1001")
    press("#done", "#preview .error")
    yield "editor, a fault"
    press(".masthead a", "#line-name")
    press("#save-for-later", ".problem")
    yield "editor, saved"
