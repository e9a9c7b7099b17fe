"""The home-screen app, and Safari's wake lock. What iOS does is simulated, by the scripts below."""

import io
import zipfile
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe

pytestmark = pytest.mark.slow

IN_SAFARI = "navigator.standalone = false;"
INSTALLED = "navigator.standalone = true;"
ON_ANDROID = """const matching = matchMedia;
    window.matchMedia = (query) => matching(query.includes("standalone") ? "all" : query);"""
NO_CLIPBOARD = "delete Navigator.prototype.clipboard;"
NO_SHARING = "delete Navigator.prototype.share; delete Navigator.prototype.canShare;"
CLIPBOARD = ["clipboard-read", "clipboard-write"]
# `refusals` are the errors with which the next calls fail.
SHARING = """
    window.refusals = [];
    window.shared = [];
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
        if (refusals.length) throw new DOMException("", refusals.shift());
        shared.push([file.name, file.type, await file.slice(0, 2).text()]);
    };"""
WAKE_LOCK = """
    window.asked = 0;
    addEventListener("click", () => { window.tapped = true }, true);
    if (navigator.wakeLock) navigator.wakeLock.request = async () => {
        asked += 1;
        if (!(%s)) throw new DOMException("", "NotAllowedError");
        window.awake = true;
        return { release() {} };
    };"""


def link(me, name):
    return me.page.get_by_role("link", name=name, exact=True)


def wait_for(me, condition):
    me.page.wait_for_function(f"() => {condition}")


def wait_for_share_sheet(me):
    """Its script loads after the page, and then fetches its dialog."""
    wait_for(me, "performance.getEntries().some(({ name }) => name.endsWith('home-screen/file/'))")


@pytest.fixture
def in_past_games(arrive, home):
    def in_past_games(script):
        me = arrive(script=script)
        me.score("Threes", 9)
        me.expect_totals(9, 0)
        me.page.goto(home + "past/")
        if INSTALLED in script:
            wait_for_share_sheet(me)
        return me

    return in_past_games


@pytest.mark.both_builds
def test_games_are_carried_into_the_empty_app(arrive, home, in_past_games):
    me = in_past_games(IN_SAFARI)
    me.page.context.grant_permissions(CLIPBOARD)
    link(me, "Add to the home screen").click()
    me.button("Copy my games").click()
    expect(me.page.get_by_text("Copied. Go on")).to_be_visible()
    check_axe(me)
    copied = me.page.evaluate("navigator.clipboard.readText()")

    app = arrive(script=INSTALLED, permissions=CLIPBOARD)
    app.page.goto(home + "past/")
    link(app, "Bring my games").click()
    for wrong in ("Milk, eggs", copied[:-20]):
        app.page.evaluate("text => navigator.clipboard.writeText(text)", wrong)
        app.button("Paste my games").click()
        expect(app.page.get_by_role("alert")).to_contain_text("not your games")
    check_axe(app)
    app.page.evaluate("text => navigator.clipboard.writeText(text)", copied)
    app.button("Paste my games").click()
    expect(app.page.get_by_text("1 game added.")).to_be_visible()
    app.open_past_game()
    app.button("Resume").click()
    app.expect_totals(9, 0)


def test_an_app_on_android_downloads_its_exports(in_past_games):
    me = in_past_games(ON_ANDROID + SHARING)
    expect(link(me, "Bring my games")).to_be_visible()
    me.page.wait_for_load_state("networkidle")
    with me.page.expect_download() as download:
        link(me, "Export all games").click()
    assert zipfile.is_zipfile(download.value.path())
    assert me.page.evaluate("shared") == []


def test_games_are_carried_without_the_clipboard_api_as_over_plain_http(
    arrive, home, in_past_games
):
    me = in_past_games(IN_SAFARI + NO_CLIPBOARD)
    link(me, "Add to the home screen").click()
    me.button("Copy my games").click()
    expect(me.page.get_by_text("Copied. Go on")).to_be_visible()
    app = arrive(home + "home-screen/", script=INSTALLED + NO_CLIPBOARD)
    app.button("Paste my games").click()
    app.page.get_by_label("Touch and hold").press("ControlOrMeta+v")
    expect(app.page.get_by_text("1 game added.")).to_be_visible()


@pytest.mark.both_builds
def test_every_export_goes_to_the_share_sheet(in_past_games, home):
    me = in_past_games(INSTALLED + SHARING)
    me.open_past_game()
    for count, name in enumerate(("Export all games", "Results as CSV", "Export"), 1):
        link(me, name).click()
        wait_for(me, f"shared.length === {count}")
        expect(me.dialog).to_have_count(0)
    archive, results, game = me.page.evaluate("shared")
    assert archive == ["scoresheet-games.zip", "application/zip", "PK"]
    assert results[:2] == ["scoresheet-results.csv", "text/csv"]
    assert game[0].startswith("yahtzee-")
    assert me.page.url == home + "past/"


def test_a_pdf_that_outlasts_the_tap_is_shared_by_another(arrive):
    me = arrive(script=INSTALLED + SHARING + "refusals.push('NotAllowedError')")
    wait_for_share_sheet(me)
    me.button("Print").click()
    me.button("Make the PDF").click()
    expect(me.button("Save, print or send it")).to_be_visible()
    check_axe(me)
    me.button("Save, print or send it").click()
    wait_for(me, "shared.length")
    assert me.page.evaluate("shared")[0][1:] == ["application/pdf", "%P"]
    assert me.page.context.pages == [me.page]


@pytest.mark.parametrize("is_absent", [True, False])
def test_a_file_that_cannot_be_shared_is_offered_as_a_download(in_past_games, is_absent):
    refusing = SHARING + "refusals.push('NotAllowedError', 'NotAllowedError')"
    me = in_past_games(INSTALLED + (NO_SHARING if is_absent else refusing))
    link(me, "Export all games").click()
    if not is_absent:
        me.button("Save, print or send it").click()
    with me.page.expect_download() as download:
        link(me, "Download").click()
    assert download.value.suggested_filename == "scoresheet-games.zip"
    assert len(zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())).namelist()) == 1


def test_a_closed_share_sheet_is_no_failure_but_a_lost_connection_is(in_past_games):
    me = in_past_games(INSTALLED + SHARING + "refusals.push('AbortError')")
    link(me, "Export all games").click()
    wait_for(me, "!refusals.length && !document.querySelector('dialog')")
    me.page.context.set_offline(True)
    link(me, "Export all games").click()
    expect(me.page.get_by_text("could not be fetched")).to_be_visible()


def test_a_browser_tab_downloads_as_ever(in_past_games):
    me = in_past_games(IN_SAFARI + SHARING)
    with me.page.expect_download():
        link(me, "Export all games").click()
    loaded = me.page.evaluate("performance.getEntriesByType('resource').map(file => file.name)")
    assert not any("file-dialog" in name for name in loaded)


@pytest.mark.parametrize(
    ("grants", "asks", "ends_awake"),
    [("true", False, True), ("window.tapped", True, True), ("false", True, False)],
)
def test_the_watching_view_asks_for_a_tap_only_if_refused(arrive, grants, asks, ends_awake):
    me = arrive(script=WAKE_LOCK % grants)
    wait_for(me, "asked")
    expect(me.notices).to_be_empty()  # whoever scores taps anyway
    me.score("Ones", 1)
    me.expect_totals(1, 0)
    me.page.goto(
        urljoin(me.page.url, me.page.locator("#game").get_attribute("data-url") + "watch/")
    )
    wait_for(me, "asked")
    expect(me.notices).to_have_text("Tap anywhere to keep the screen on." if asks else "")
    me.page.get_by_role("rowheader", name="Chance").click()
    expect(me.notices).to_be_empty()
    assert me.page.evaluate("Boolean(window.awake)") == ends_awake


def test_on_ios_the_site_advises_installing_first_and_gives_way_to_play(arrive, shared_site):
    me = arrive(shared_site.url, script=IN_SAFARI)
    expect(me.notices).to_contain_text("before you play")
    me.button("Show me how").click()
    expect(me.page.get_by_role("heading", level=1)).to_contain_text("home screen")
    link(me, "Back to the sheet").click()
    expect(me.notices).to_contain_text("before you play")
    me.score("Ones", 1)
    expect(me.notices).to_be_empty()


def test_the_sites_empty_app_offers_to_bring_games_and_prints_in_place(arrive, shared_site):
    me = arrive(shared_site.url, script=INSTALLED + SHARING)
    me.button("Bring my games").click()
    expect(me.button("Paste my games")).to_be_visible()
    link(me, "Back to the sheet").click()
    wait_for_share_sheet(me)
    me.button("Print").click()
    me.button("Get the sheet ready").click()
    expect(me.button("Print this sheet")).to_be_visible()


def test_the_eviction_warning_needs_no_storage_manager_and_leaves_by_itself(arrive, shared_site):
    me = arrive(shared_site.url, script="delete Navigator.prototype.storage")
    me.page.evaluate("localStorage.removeItem('scoresheet/dice/:told-of-eviction')")
    me.score("Ones", 1)
    expect(me.notices).to_contain_text("may clear your games")
    for box in ("Twos", "Threes", "Fours"):
        me.score(box, 0)
    expect(me.notices).not_to_contain_text("may clear your games")
