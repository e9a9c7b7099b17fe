"""What only the site that runs in the browser does."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scoresheet.device import bundle, site
from tests import pdfs, release
from tests.browser.checks import check_axe
from tests.browser.player import GAME, Player
from tests.device.hosted import NOTED, python_of, stored, wait_for_snapshot, wait_until_whole
from tests.file_host import FileHost
from tests.server import ROOT
from tests.waiting import until

pytestmark = pytest.mark.slow

IS_IN_GAME = "name => caches.match(name).then(page => page?.headers.has('Scoresheet-In-Game'))"
LOSE_SNAPSHOT = "async root => (await caches.open(`scoresheet ${root}`)).delete(`${root}snapshot`)"
PUBLISH = """
import django, pathlib, sys
django.setup()
from scoresheet.device import site
site.publish(pathlib.Path(sys.argv[1]), site.collect())
"""
NO_OWN_WORKER = "delete window.Worker"
NO_MODULE_SERVICE_WORKERS = """if (navigator.serviceWorker) {
    const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
    navigator.serviceWorker.register = (url, options) =>
        options?.type === "module" ? Promise.reject(new TypeError()) : register(url);
}"""
FAULTY_DATABASE = """() => {
    const { put } = IDBObjectStore.prototype, { transaction } = IDBDatabase.prototype;
    Object.assign(self, { fault: null, closes: false });
    IDBObjectStore.prototype.put = function (...values) {
        if (fault) throw new DOMException("", fault);
        return put.apply(this, values);
    };
    IDBDatabase.prototype.transaction = function (name, mode, options) {
        self.connection = this;
        if (closes && mode === "readwrite") {
            closes = false;
            this.close();
        }
        return transaction.call(this, name, mode, options);
    };
}"""
# A score that the page has stored and cannot send.
CUT_OFF = "() => { XMLHttpRequest.prototype.send = window.fetch = () => new Promise(() => {}) }"
MIGRATION = b"""
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("scoresheet", "%s")]
    operations = [migrations.RunSQL(
        "UPDATE scoresheet_storedgame SET summary = replace(summary, 'Ada', 'Migrated')"
    )]
"""


def visit_past_games_and_score(me, totals):
    me.page.get_by_role("button", name="More").click()
    me.page.get_by_role("link", name="Past games").click()
    expect(me.page.get_by_text("Unfinished", exact=True)).to_be_visible()
    me.page.go_back()
    me.score("Ones", 2)
    me.expect_totals(*totals)


def test_one_python_serves_every_page_and_tab_from_the_first_visit_on(arrive, shared_site):
    me = arrive(shared_site.url, NO_OWN_WORKER)
    python_of(me).evaluate("self.isTheFirst = true")
    me.score("Threes", 9)
    visit_past_games_and_score(me, (11, 0))
    me.page.reload()
    me.second_tab().score("Twos", 4)
    me.expect_totals(15, 0)
    assert python_of(me).evaluate("self.isTheFirst")


def test_a_python_that_the_browser_has_stopped_starts_again(arrive, shared_site):
    me = arrive(shared_site.url, NO_OWN_WORKER)
    me.score("Threes", 9)
    devtools = me.page.context.new_cdp_session(me.page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    me.score("Twos", 4)
    visit_past_games_and_score(me, (15, 0))


def test_without_module_service_workers_each_page_has_its_own_python(arrive, shared_site):
    me = arrive(shared_site.url, NO_MODULE_SERVICE_WORKERS)
    me.score("Threes", 9)
    visit_past_games_and_score(me, (11, 0))
    assert len(me.page.workers) == 1


def test_a_whole_game_with_the_host_gone(browser, host):
    with browser() as context:
        wait_until_whole(Player.on_new_tab(context, host.url), host)
    host.stop()
    with browser() as context:
        me = Player.on_new_tab(context, host.url)
        for box, points in GAME.items():
            me.score(box, points)
            me.score(box, 0, "Player 2")
        me.page.evaluate("localStorage.clear()")  # so that only the database can have it
        me.page.reload()
        me.expect_totals(240, 0)
    with browser() as context:
        me = Player.on_new_tab(context, host.url + "past/")
        me.open_past_game()
        expect(me.page.get_by_text("Player 1 wins!")).to_be_visible()
        me.page.get_by_role("link", name="Print").click()
        me.button("Get the sheet ready").click()
        expect(me.button("Print this sheet")).to_be_visible()
        [text] = pdfs.pages(me.page.pdf(prefer_css_page_size=True))
        assert "Total 240" in text


def test_only_the_sites_files_are_fetched_and_no_request_carries_a_game(arrive, host):
    me = arrive(host.url + "yatzy/")
    elsewhere = []
    me.page.context.on("request", lambda r: r.url.startswith(host.url) or elsewhere.append(r.url))
    me.seat("Ottoline", "Bo")
    me.score("Chance", 27, "Ottoline")
    me.page.get_by_role("button", name="More").click()
    expect(me.page.get_by_role("link", name="Past games")).to_be_visible()
    expect(me.button("Share")).to_have_count(0)
    me.page.get_by_role("link", name="Past games").click()
    expect(me.page.get_by_text("Ottoline")).to_be_visible()
    assert elsewhere == []
    assert len(host.requests) > 20
    for method, path, headers in host.requests:
        file = host.folder.parent / urlsplit(path).path[1:]
        assert (method, urlsplit(path).query, file.exists()) == ("GET", "", True), path
        assert "Cookie" not in headers
        assert not any(secret in str(headers) for secret in ("Ottoline", "/games/"))


def test_taps_made_while_python_starts_are_kept(arrive, shared_site):
    me = arrive(shared_site.url)
    me.score("Threes", 9)
    gate = me.page.context.new_page()  # holds the database's lock, as a slow start would
    gate.goto(shared_site.url + "sw.js")
    wait_for_snapshot(gate, shared_site, "Threes, Player 1, 9")
    hold = "name => new Promise(held => navigator.locks.request(name, () => new Promise(held)))"
    gate.evaluate(f"async name => {{ await ({hold})(name) }}", f"scoresheet {shared_site.url}")
    me.page.close()
    me = Player.on_new_tab(gate.context, shared_site.url)
    me.expect_totals(9, 0)
    me.tap("Ones", 2)
    me.expect_box("Ones", "2 is not saved yet")
    expect(me.notices).to_contain_text("Still starting")
    gate.close()
    me.expect_totals(11, 0)


def test_a_score_waits_for_a_database_that_is_full_broken_or_closed(arrive, shared_site):
    me = arrive(shared_site.url)
    me.score("Threes", 9)
    worker = python_of(me)
    worker.evaluate(FAULTY_DATABASE)
    worker.evaluate("fault = 'QuotaExceededError'")
    me.page.goto(shared_site.url + "past/")
    with me.page.expect_download() as download:  # the way out of a full device stays open
        me.page.get_by_role("link", name="Export all games").click()
    assert download.value.path().read_bytes().startswith(b"PK")
    me.page.goto(shared_site.url)
    me.tap("Ones", 2)
    expect(me.notices).to_contain_text("could not store that (QuotaExceededError). Free some")
    worker.evaluate("fault = 'UnknownError'")
    expect(me.notices).to_contain_text("could not store that (UnknownError). Close the browser")
    me.expect_totals(9, 0)
    worker.evaluate("fault = null")
    me.expect_totals(11, 0)
    worker.evaluate("connection.close()")  # which fires no event
    me.score("Twos", 4)
    worker.evaluate("closes = true")  # between reading and writing
    me.score("Fours", 8)
    me.page.evaluate("localStorage.clear()")  # so that only the database can have it
    me.page.goto(shared_site.url + "past/")
    expect(me.page.get_by_text("Player 1 23")).to_be_visible()


def test_game_files_move_between_a_device_and_a_server(arrive, shared_site, shared_server):
    def carry(sender, receiver, count):
        with sender.page.expect_download() as download:
            sender.page.get_by_role("link", name="Export all games").click()
        receiver.page.get_by_label("Import game files").set_input_files(download.value.path())
        receiver.button("Import").click()
        expect(receiver.page.get_by_text("1 game added")).to_be_visible()
        expect(receiver.page.get_by_text("Unfinished", exact=True)).to_have_count(count)

    device, server = arrive(shared_site.url), arrive(shared_server.url)
    for player, url, points in [(device, shared_site.url, 9), (server, shared_server.url, 6)]:
        player.score("Threes", points)
        player.page.goto(url + "past/")
    carry(device, server, 2)
    carry(server, device, 2)


def with_a_migration(files):
    index, _, content = gzip.decompress(files["device/app.pack"]).partition(b"\n")
    app, at = {}, 0
    for name, size in json.loads(index):
        app[name], at = content[at : at + size], at + size
    last = max((ROOT / "scoresheet/migrations").glob("0*.py")).stem
    app["scoresheet/migrations/9999_test.py"] = MIGRATION % last.encode()
    return files | {"device/app.pack": bundle._pack(app)}


def check_for_update(me):
    """Returns the state in which the new service worker ends."""
    me.page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.getRegistration();
        await registration.update();
        window.newWorker = registration.installing;
    }""")
    until(lambda: me.page.evaluate("newWorker?.state") != "installing", me.page)
    return me.page.evaluate("newWorker?.state")


def test_an_update_comes_whole_between_games_and_migrates_them(browser, host, site_files):
    def build_in_use(me):
        return me.page.evaluate(NOTED, host.url + "in-use")

    with browser() as context:
        me = Player.on_new_tab(context, host.url)
        me.seat("Ada", "Bo")
        wait_until_whole(me, host)
        first = build_in_use(me)
        site.publish(host.folder, with_a_migration(site_files))
        [pack] = host.folder.glob("device/*/app.pack")
        whole = pack.read_bytes()
        pack.write_bytes(whole[:-1])
        assert check_for_update(me) == "redundant"
        assert me.page.evaluate(NOTED, host.url + "newest") == first
        pack.write_bytes(whole)
        assert check_for_update(me) != "redundant"
        assert me.page.evaluate(NOTED, host.url + "newest") != first
        me.score("Threes", 9, "Ada")
        wait_for_snapshot(me.page, host, "Threes, Ada, 9")
        # As happens if the browser is closed while it replaces the snapshot.
        assert me.page.evaluate(LOSE_SNAPSHOT, host.url)
    host.stop()
    with browser() as context:
        me = Player.on_new_tab(context, host.url)
        me.score("Ones", 1, "Bo")
        assert build_in_use(me) == first
        me.button("New game").click()
        me.choose("Start a new game")
        me.expect_totals(0, 0)
        me.seat("Cy", "Di")  # names alone are no game under way
        wait_for_snapshot(me.page, host, "Threes, Cy")
    with browser() as context:
        me = Player.on_new_tab(context, host.url + "past/")
        expect(me.page.get_by_text("Migrated 9")).to_be_visible()
        assert build_in_use(me) != first


def publish_released(folder, scratch):
    release.check_out(scratch)
    env = {
        "DJANGO_SETTINGS_MODULE": "scoresheet.settings",
        "SCORESHEET_DATA": str(scratch / "data"),
    }
    command = [sys.executable, "-c", PUBLISH, folder]
    subprocess.run(command, cwd=scratch, env=os.environ | env, check=True)


def test_released_sites_upgrade_each_with_its_games_and_keys(browser, site_files, tmp_path):
    def leave_a_score_waiting(me):
        me.button("New game").click()
        me.choose("Start a new game")
        me.expect_totals(0, 0)
        until(lambda: me.page.evaluate(IS_IN_GAME, host.url + "snapshot") is False, me.page)
        me.page.evaluate(CUT_OFF)
        me.tap("Twos", 4)
        me.expect_box("Twos", "saving 4")

    with FileHost(tmp_path / "host") as host:
        publish_released(host.folder, tmp_path / "released")
        other = host.url.replace("/dice/", "/other/")
        with browser() as context:
            me = Player.on_new_tab(context, host.url)
            released = me.page.evaluate(NOTED, host.url + "in-use")
            me.score("Threes", 9)
            site.publish(host.folder, site_files)
            assert check_for_update(me) != "redundant"
            wait_for_snapshot(me.page, host, "Threes, Player 1, 9")
        with browser() as context:
            me = Player.on_new_tab(context, host.url)
            assert me.page.evaluate(NOTED, host.url + "in-use") == released  # until the game ends
            me.score("Ones", 2)  # the released page, through the new service worker
            leave_a_score_waiting(me)
            before = stored(me)
        shutil.copytree(tmp_path / "profile", tmp_path / "alone")
        with browser() as context:
            me = Player.on_new_tab(context, host.url + "rules/")
            assert me.page.evaluate(NOTED, host.url + "in-use") != released
            after = stored(me)
            moved = {key.replace(":", "/dice/:", 1) for key in before}
            assert after.keys() == moved | {"scoresheet/dice/:device"}
            me.page.goto(host.url)
            me.expect_totals(4, 0)
            assert me.page.workers == []

        # The same device, if it also has a site that stays on the released build.
        shutil.rmtree(tmp_path / "profile")
        (tmp_path / "alone").rename(tmp_path / "profile")
        move = {"url": "/other/games/theirs/moves/", "game": "theirs", "fields": {"id": "a"}}
        theirs = {"scoresheet:game:theirs": "{}", "scoresheet:move:1:a": json.dumps(move)}
        with browser() as context:
            page = context.new_page()
            page.goto(host.url.removesuffix("dice/"))
            page.evaluate("name => caches.open(name)", f"scoresheet {other}")
            page.evaluate("keys => { Object.assign(localStorage, keys) }", theirs)
            me = Player.on_new_tab(context, host.url)
            me.expect_totals(4, 0)
            after = stored(me)
            assert {key for key in after if key.startswith("scoresheet:game")} < theirs.keys()
            assert {key: after[key] for key in after if "theirs" in key + after[key]} == theirs
            me.page.evaluate("localStorage.clear()")  # so that only the database can have it
            me.page.goto(host.url + "past/")
            expect(me.page.get_by_text("Player 1 11")).to_be_visible()


@pytest.mark.parametrize(
    ("options", "script", "message"),
    [
        ({}, "delete window.WebAssembly", "This browser cannot run Scoresheet"),
        ({"java_script_enabled": False}, "", "needs JavaScript"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told(chromium, shared_site, options, script, message):
    with chromium.new_context(**options) as context:
        context.add_init_script(script)
        page = context.new_page()
        page.goto(shared_site.url)
        assert message in page.inner_text("main")
        if script:
            check_axe(Player(page))


@pytest.mark.both_builds
def test_it_can_be_installed(browser, home):
    with browser(whole=True) as context:
        page = Player.on_new_tab(context, home).page
        devtools = context.new_cdp_session(page)
        manifest = devtools.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], home)
        assert json.loads(manifest["data"])["display"] == "standalone"
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


def test_the_server_imports_none_of_the_glue(tmp_path):
    probe = "import sys, scoresheet.wsgi, scoresheet.urls; print(*sys.modules)"
    env = {"SCORESHEET_DATA": str(tmp_path)}
    loaded = subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, env=env, text=True)
    assert "scoresheet.sheet.views" in loaded
    assert "scoresheet.device" not in loaded
