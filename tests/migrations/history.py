"""What people did with a released commit, before the upgrade."""

import re
import secrets
import sys
from types import SimpleNamespace
from typing import NamedTuple

from tests import games, release, server
from tests.migrations.browser import Browser

# Set up on one day, and played on another.
LAY_BLANK = games.data(games.box("ones", 2, id="late", at="2020-02-06T20:00:00+01:00")) | {
    "id": "lay-blank",
    "started": "2020-01-30T19:30:00+01:00",
}
SUNDAY = {"name": "Sunday dice", "boxes": [{"key": "sixes", "face": 6}]}
# It also damages one game, and leaves one to nobody, as a crash could before its browser held it.
WEEKS_PASS = """
import datetime, django, sys
django.setup()
from django.apps import apps
from django.db.models import DateTimeField, F
from scoresheet.models import Holding, StoredGame
for model in apps.get_app_config("scoresheet").get_models():
    times = [field.name for field in model._meta.fields if isinstance(field, DateTimeField)]
    model.objects.update(**{time: F(time) - datetime.timedelta(40) for time in times})
StoredGame.objects.filter(id=sys.argv[1]).update(text='{"moves":[]}')
Holding.objects.filter(game=sys.argv[2]).delete()
"""


class Seen(NamedTuple):
    """What a browser has, in a form that an upgrade must not change."""

    files: dict
    past: list
    deleted: list

    @classmethod
    def by(cls, me):
        return cls(me.files(), me.past(), list(me.deleted()))


class History:
    """Its `browsers`, `games` and `links` go by name. It outlives the server that wrote it."""

    def __init__(self, old, commit):
        self.server = old
        self.has_tables = commit != release.VERSION_1  # and results, own sheets and merging
        self.browsers, self.games, self.links, self.stale = (SimpleNamespace() for _ in range(4))
        self._weeks_ago()
        self._family()
        self._club()
        self._two_tables()
        self._twice()
        self._second_owners()
        alone(self._browser("alone"), self.games, self.has_tables)
        everyone = vars(self.browsers).items()
        self.seen = {name: Seen.by(me) for name, me in everyone}
        self.copies = {name: me.copies() for name, me in everyone}

    def at(self, url):
        """The browsers, with the cookies that they had, at today's server."""
        everyone = vars(self.browsers).items()
        return SimpleNamespace(**{name: me.upgraded(url) for name, me in everyone})

    def run(self, *arguments, command=release.COMMAND):
        env = self.server.env | {"DJANGO_SETTINGS_MODULE": "scoresheet.settings"}
        done = server.run(*arguments, data=self.server.data, env=env, command=command)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def _browser(self, name=None):
        me = Browser(self.server.url, is_released=True)
        if name:
            setattr(self.browsers, name, me)
        return me

    def _weeks_ago(self):
        """A table long out of use, a game erased since, and two that no browser holds."""
        games, links = self.games, self.links
        uncle, cousin, old_tv = map(self._browser, ("uncle", "cousin", "old_tv"))
        games.erased = uncle.seat("Rubbed", "Out")
        self.stale.erased = uncle.copy
        uncle.post("delete/")
        games.old = uncle.resume(uncle.take_in(LAY_BLANK))
        links.old = uncle.link()
        cousin.join(links.old)
        old_tv.join(uncle.link("watch"))
        games.lost_phones = self._browser().seat("Lost", "Phone")
        games.nobodys = self._browser().seat("No", "Body")
        damaged = self._browser().seat("Torn", "Page")
        self.run(damaged, games.nobodys, command=[sys.executable, "-P", "-c", WEEKS_PASS])
        if self.has_tables:  # which changes the game today, but is no use of its table
            uncle.send("/past/statistics/merge/", person="bo", into="Bob")

    def _family(self):
        """Three games, one started by a guest; then a mistaken fourth, and back to the third."""
        games, links = self.games, self.links
        gran, kid, tv, sleeper, late = map(self._browser, ("gran", "kid", "tv", "sleeper", "late"))
        games.kids_own = kid.seat("Kid", "Teddy")
        gran.seat("Ada", "Bo")
        links.score, links.watch = gran.link("score"), gran.link("watch")
        for guest, link in ((kid, links.score), (sleeper, links.score), (tv, links.watch)):
            guest.join(link)
        games.first = gran.play_out(20, 10)
        gran.start()
        links.score_again = gran.link("score")  # version 1 showed it under another token
        late.join(links.score_again)
        kid.look()
        games.second = kid.play_out(8, 25)
        kid.start()
        gran.look()
        games.third = gran.play_out(30, 12)
        games.mistake = gran.start("yatzy")
        gran.resume(games.third)
        late.post("delete/", games.second)

    def _club(self):
        """A private game, a link that is revoked and replaced, and a deleted latest game."""
        games, links = self.games, self.links
        host, ousted, member = map(self._browser, ("host", "ousted", "member"))
        games.private = host.seat("Cy", "Di")
        games.club_first = host.start()
        links.revoked = host.link()
        ousted.join(links.revoked)
        host.score("fives", 15)
        games.club_second = host.start()
        host.score("sixes", 18)
        ousted.look()
        self.stale.revoked = ousted.copy
        host.revoke("score")
        links.club = host.link()
        member.join(links.club)
        games.club_deleted = host.start("farkle")
        self.stale.deleted = host.copy
        host.post("delete/")

    def _two_tables(self):
        """A guest plays on at one table, and its owner at another. A third was erased."""
        games = self.games
        organiser, player, leaver = map(self._browser, ("organiser", "player", None))
        leaver.seat("All", "Gone")
        self.links.erased = leaver.link()
        player.join(self.links.erased)
        leaver.send("/past/erase/")
        games.left_running = organiser.seat("Kai", "Lou")
        player.join(organiser.link())
        games.organisers = organiser.look("/farkle/")
        organiser.post("moves/", player=1, points=1000)

    def _twice(self):
        """Two guests also import the game's file. One's copy falls behind, the other's goes on."""
        sister, behind, apart = map(self._browser, ("sister", "behind", "apart"))
        self.games.twice = sister.seat("Eve", "Fay")
        link = sister.link()
        sister.score("ones", 1)
        sister.look()
        imported = {guest: guest.take_in(sister.copy.document) for guest in (behind, apart)}
        apart.post("moves/", imported[apart], id="apart", player=2, box="twos", points=4)
        if self.has_tables:
            behind.send("/past/statistics/merge/", person="fay", into="Faye")
        for guest in (behind, apart):
            guest.join(link)
        for box, points in (("threes", 9), ("fours", 8)):
            sister.score(box, points)

    def _second_owners(self):
        """One lost its cookie and handed in its copies. One came by a link from `games`."""
        games = self.games
        before, healed, wife, husband = map(self._browser, (None, "healed", "wife", "husband"))
        before.seat("Ivy", "Jon")
        games.healed_first = before.play_out(11, 7)
        before.start()
        games.healed_second = before.play_out(9, 6)
        for kept in before.copies():
            healed.hand_in(kept)
        healed.resume(games.healed_second)
        games.couples = wife.seat("Her", "Him")
        self.links.owners = re.search(r"Her, Him .*(http\S+)", self.run("games"))[1]
        husband.join(self.links.owners)
        husband.score("sixes", 12, player=2)
        wife.link("watch")


def alone(me, games, has_tables):
    """One phone that never shared: an import, a deleted game, and an evening of two games."""
    games.imported = me.take_in(LAY_BLANK)
    if has_tables:
        _own_sheets_and_results(me)
    me.look("/farkle/")
    me.post("moves/", player=1, points=500)
    me.post("delete/")
    me.look("/kniffel/")
    me.post("moves/", id="slip", player=1, box="ones", points=1)
    me.post("moves/", undo="slip")
    me.post("note/", note="Åsa’s birthday 🎲")
    games.unfinished = me.id
    me.start("yahtzee")
    me.seat("Gus", "Hal")
    games.alone_first = me.play_out(21, 9)
    me.start()
    games.alone_second = me.play_out(15, 14)


def _own_sheets_and_results(me):
    """A sheet with no game, a removed one with a game, and one day's results in their order."""
    me.take_in(SUNDAY)
    played = games.data(games.box("sixes", 6, id="six"), game=SUNDAY | {"name": "Removed"})
    me.take_in(played | {"id": "own-sheet", "started": "2020-01-01T12:00:00+01:00"})
    sheets = me.page("/own-sheets/").select(".past-games li")
    me.send(next(sheet.form["action"] for sheet in sheets if "Removed" in sheet.h2.text))
    for total in (200, 100, 300):
        result = {"kind": "yatzy", "date": "2019-12-24", "name_1": "Gus", "total_1": total}
        me.send("/past/add/", token=secrets.token_hex(16), **result)
