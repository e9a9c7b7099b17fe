"""What any page must pass."""

from axe_playwright_python.sync_playwright import Axe

# What must be scrolled to be seen whole. A few pixels, as fonts differ by, hide nothing.
_SCROLLING = """(part) => [
    part.scrollHeight - part.clientHeight > 4 && "down",
    part.scrollWidth - part.clientWidth > 4 && "sideways",
].filter(Boolean)"""


def scrolling(part):
    return part.evaluate(_SCROLLING)


def expect_the_whole_sheet(me):
    assert [scrolling(me.page.locator(part)) for part in ("html", "#scroller")] == [[], []]


def check_axe(me, only=None):
    """`only` names some of axe's rules, instead of all."""
    # Its preloading would put inline styles into the page, which the page's policy forbids.
    options = {"rules": {"target-size": {"enabled": True}}, "preload": False}
    if only:
        options = {"runOnly": only, "preload": False}
    results = Axe().run(me.page, options=options)
    assert results.violations_count == 0, results.generate_report()
