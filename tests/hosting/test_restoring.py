"""A restore goes back in games, not in access."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from django.db import connection

from rules.game_file.sheet_format import read_sheet
from rules.registry import GAMES
from rules.results import record
from scoresheet.book import (
    codes,
    deleting,
    devices,
    intake,
    invitations,
    own_sheets,
    storage,
    tables,
)
from scoresheet.hosting import backups, data_folder, restoring
from scoresheet.models import Device, Invitation, Seat, StoredGame
from scoresheet.past import listing
from tests import family_sheet, release
from tests.hosting.households import Phone, command
from tests.remote import Remote

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup"


@pytest.fixture
def host(folder):
    return Phone()


def is_shut_out(phone):
    return Device.objects.get(id=phone.id).removed


def begin_anew(empty_database):
    connection.close()
    shutil.copyfile(empty_database, backups.live_file())
    with connection.cursor() as cursor:
        cursor.execute("UPDATE django_migrations SET applied = '2020-01-01 00:00:00'")


def zero_the_table(name):
    connection.close()
    with closing(sqlite3.connect(backups.live_file())) as live:
        [page] = live.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [name]
        ).fetchone()
    with backups.live_file().open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def test_games_go_back_while_devices_and_codes_stay(host, backup):
    first, lost = host.start(), host.add(Phone())
    old_recovery, spent = codes.for_recovery(host.book, "old"), codes.for_a_device(host.book)
    backups.write(backup)
    second, new = host.start(), host.add(Phone())
    devices.remove(lost.device)
    recovery, fresh = codes.for_recovery(host.book, "new"), codes.for_a_device(host.book)

    assert "stay as they were" in command("restore", backup)
    assert (host.games, host.current, new.current) == ({first.id}, first.id, first.id)
    assert (is_shut_out(lost), lost.opens(first)) == (True, False)
    assert (codes.find(old_recovery), codes.find(recovery).book) == (None, host.book)
    assert [codes.is_spent(codes.find(code.typed)) for code in (spent, fresh)] == [True, False]
    new.hand_in(second, is_current=True)
    assert host.current == second.id


def test_who_was_sent_away_or_left_stays_away(host, backup):
    game, ousted, leaver, other = host.start(), Phone(), Phone(), Phone()
    invitation = host.invite(ousted)
    theirs = other.start()
    other.invite(leaver)
    backups.write(backup)
    host.revoke()
    invitations.leave(leaver.device, theirs.table)
    restoring.restore(backup)
    assert (ousted.opens(game), leaver.opens(theirs)) == (False, False)
    with pytest.raises(invitations.Ended):
        invitations.accept(ousted.device, invitation)


def test_a_guest_gains_no_earlier_game_from_the_backup_or_a_copy(host, backup):
    guest, before = Phone(), host.start()
    backups.write(backup)
    private, shared = host.start(), host.start()
    host.invite(guest)
    restoring.restore(backup)
    assert (guest.current, guest.opens(before), shared.id in host.games) == (None, False, False)
    host.hand_in(private)
    guest.hand_in(shared, is_current=True)
    assert [guest.opens(game) for game in (before, private, shared)] == [False, False, True]
    assert host.current == guest.current == shared.id
    assert Seat.objects.filter(game=private.id).count() == 2


def test_a_guest_who_came_since_keeps_the_game_that_they_came_to(host, backup):
    guest, game = Phone(), host.start()
    backups.write(backup)
    host.invite(guest)
    shown = guest.hand_in(game)[0]
    restoring.restore(backup)
    assert guest.current == game.id
    assert not tables.is_unchanged(game.id, shown.fingerprint, shown.stamp)


def test_a_game_that_was_deleted_since_comes_back_to_its_book_alone(host, backup):
    guest, game = Phone(), host.start()
    host.invite(guest)
    backups.write(backup)
    host.delete(game)
    restoring.restore(backup)
    assert (host.opens(game), guest.opens(game)) == (True, False)


def test_no_copy_brings_back_a_deleted_game_that_the_backup_lacks(host, backup):
    host.start()
    backups.write(backup)
    game = host.start()
    host.delete(game)
    restoring.restore(backup)
    with pytest.raises(storage.Gone):
        host.hand_in(game)
    assert deleting.bring_back(host.book, game.id)


def test_an_erased_book_comes_back_but_not_to_a_removed_device(host, backup):
    game, lost = host.start(), host.add(Phone())
    recovery = codes.for_recovery(host.book, "seed")
    backups.write(backup)
    later = host.start()
    devices.remove(lost.device)
    deleting.erase_book(host.book)
    restoring.restore(backup)
    assert (host.games, lost.opens(game), codes.find(recovery)) == ({game.id}, False, None)
    with pytest.raises(storage.Gone):
        host.hand_in(later)


def test_a_device_that_joined_since_keeps_what_it_brought(host, backup):
    partner = Phone()
    host.start(), partner.start("Cy", "Di")
    left = partner.book
    own_sheets.keep(left, read_sheet(family_sheet.sheet()))
    backups.write(backup)
    together = host.add(partner).games
    restoring.restore(backup)
    assert (partner.book, partner.games, len(together)) == (host.book, together, 2)
    assert (storage.games_of(left).count(), len(own_sheets.listed(host.book))) == (0, 1)


def test_a_closed_table_stays_closed(host, backup):
    game = host.start()
    backups.write(backup)
    deleting.close(host.device.table)
    restoring.restore(backup)
    assert (host.games, host.current, host.device.table) == ({game.id}, None, None)


def test_a_restore_can_be_taken_back(host, backup):
    guest, _first = Phone(), host.start()
    host.invite(guest)
    backups.write(backup)
    second = host.start()
    restoring.restore(restoring.restore(backup).replaced)
    assert host.current == guest.current == second.id


def test_a_server_that_began_anew_forgets_no_join_and_no_guest(host, backup, empty_database):
    game, partner, guest = host.start(), host.add(Phone()), Phone()
    host.invite(guest)
    recovery = codes.for_recovery(host.book, "seed")
    backups.write(backup)
    begin_anew(empty_database)
    for phone in (host, partner, guest):
        phone.hand_in(game, is_current=True)
    new = host.add(Phone())
    assert "Remove or revoke again" in command("restore", backup)
    assert host.current == partner.current == new.current == game.id
    assert (partner.book, codes.find(recovery).book) == (host.book, host.book)
    assert (guest.opens(game), tables.of_book(host.book).count()) == (True, 1)


def test_a_removed_device_gains_nothing_on_a_server_that_began_anew(host, backup, empty_database):
    game, partner = host.start(), host.add(Phone())
    devices.remove(host.device)
    backups.write(backup)
    begin_anew(empty_database)
    host.start()
    friend, recovery = host.add(Phone()), codes.for_recovery(host.book, "seed")
    restoring.restore(backup)
    assert [phone.opens(game) for phone in (partner, host, friend)] == [True, False, False]
    assert codes.find(recovery) is None


def test_access_stays_though_the_games_are_damaged(host, backup):
    game, lost, guest = host.start(), host.add(Phone()), Phone()
    backups.write(backup)
    devices.remove(lost.device)
    private, _shared = host.start(), host.start()
    host.invite(guest)
    zero_the_table("scoresheet_storedgame")
    assert restoring.restore(backup).kept_access
    host.hand_in(private)
    assert (host.opens(game), is_shut_out(lost)) == (True, True)
    assert (guest.opens(game), guest.opens(private)) == (False, False)


@pytest.mark.parametrize("fault", ["damaged", "emptied", "later"])
def test_the_host_is_told_if_access_cannot_be_read(host, backup, folder, fault):
    game = host.start()
    backups.write(backup)
    if fault == "later":
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO django_migrations VALUES (99, 'scoresheet', '9999', '')")
    if fault == "damaged":
        zero_the_table("scoresheet_device")
    connection.close()
    if fault == "emptied":
        backups.live_file().write_bytes(b"")
    assert "Remove or revoke again" in command("restore", backup)
    assert (host.current, len(list(folder.glob("before-restore-*.sqlite3")))) == (game.id, 1)


def test_a_failure_changes_nothing(host, backup, folder, monkeypatch):
    host.start()
    backups.write(backup)
    game, copy_rows = host.start(), restoring._copy_rows

    def fail():
        copy_rows()
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(restoring, "_copy_rows", fail)
    with pytest.raises(SystemExit, match="disk is full"):
        command("restore", backup)
    assert (host.current, list(folder.glob(f"{backups.SCRATCH}*"))) == (game.id, [])


def test_a_secret_that_was_replaced_stays_so(host, backup):
    host.start()
    backups.write(backup)
    data_folder.replace_secret("new")
    restoring.restore(backup)
    assert data_folder.secret() == "new"


@pytest.mark.slow
@pytest.mark.parametrize("commit", release.COMMITS)
def test_a_released_backup_is_restored_over_its_upgrade(commit, folder, backup, tmp_path, run):
    backups.live_file().unlink()
    with release.server(release.check_out(tmp_path / "source", commit), folder) as old:
        browser = Remote(old.url, look=False)
        url = re.search(r'data-url="(.*?)"', browser.request("/").body.decode())[1]
        browser.request(f"{url}moves/", {"id": "m", "player": 1, "box": "ones", "points": 1})
        browser.request(f"{url}share/", {"show": "score"})
    assert run("backup", backup, command=old.command, env=old.env).returncode == 0
    assert restoring.restore(backup).kept_access  # with a database that is not upgraded yet

    [game], founder, new = StoredGame.objects.all(), Phone(), Phone()
    founder.id = Device.objects.get().id
    founder.add(new).revoke()
    devices.remove(founder.device)
    assert restoring.restore(backup).kept_access
    assert (new.current, is_shut_out(founder)) == (game.id, True)
    assert set(Invitation.objects.values_list("ended", flat=True)) == {True}


def test_one_days_results_keep_their_order(host, backup):
    totals = [105, 3, 201, 99, 150, 7]
    results = (record(GAMES["yahtzee"], date(2026, 3, 14), [("Ada", total)]) for total in totals)
    intake.store(host.book, [*map(intake.arrival_of, results)])
    backups.write(backup)
    command("restore", backup)
    games = listing.newest_first(listing.of_book(host.book)).reverse()
    assert [listing.describe(game).results[0].total for game in games] == totals
