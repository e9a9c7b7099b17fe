"""What people did with the released commit, before the upgrade."""

import json
import sys
from types import SimpleNamespace

from tests import games, server
from tests.migrations.browser import Browser

FROM_A_FILE = games.data({"player": 1, "box": "ones", "points": 2}) | {
    "id": "from-a-file",
    "started": "2020-03-14T19:30:00+01:00",
}
DAYS_PASS = """
import datetime, django, sys
django.setup()
from django.db.models import F
from scoresheet.models import Holding, StoredGame
days, game = datetime.timedelta(3), sys.argv[1]
StoredGame.objects.filter(id=game).update(changed=F("changed") - days, started=F("started") - days)
Holding.objects.filter(game=game).update(opened=F("opened") - days)
"""


class History:
    """Its `browsers`, `games` and `links` go by name."""

    def __init__(self, old):
        self.server = old
        self.browsers, self.games, self.links = (SimpleNamespace() for _ in range(3))
        self.lost_copies = {}  # that the server has since refused to take back
        self._family()
        self._club()
        self._last_week()
        alone(self._browser("alone"), self.games)

    def _browser(self, name):
        setattr(self.browsers, name, Browser(self.server.url))
        return getattr(self.browsers, name)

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
        links.score_again = gran.link("score")  # the same link, under another token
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
        """A link is revoked and replaced, and the latest game is deleted."""
        games, links = self.games, self.links
        host, ousted, member = map(self._browser, ("host", "ousted", "member"))
        games.club_first = host.seat("Cy", "Di")
        links.revoked = host.link()
        ousted.join(links.revoked)
        games.club_second = host.start()
        host.score("sixes", 18)
        ousted.look()
        self.lost_copies["revoked"] = ousted.copy
        host.revoke("score")
        links.club = host.link()
        member.join(links.club)
        games.club_deleted = host.start("farkle")
        self.lost_copies["deleted"] = host.copy
        host.post("delete/")

    def _last_week(self):
        uncle, cousin = self._browser("uncle"), self._browser("cousin")
        self.games.old = uncle.seat("Ed", "Flo")
        self.links.old = uncle.link()
        cousin.join(self.links.old)
        env = self.server.env | {"DJANGO_SETTINGS_MODULE": "scoresheet.settings"}
        command = [sys.executable, "-P", "-c", DAYS_PASS]
        done = server.run(self.games.old, data=self.server.data, env=env, command=command)
        assert done.returncode == 0, done.stderr


def alone(me, games):
    """One phone that never shared: an import, a deleted game, and an evening of two games."""
    assert me.upload(json.dumps(FROM_A_FILE).encode()).status == 200
    (games.imported,) = me.copies()
    me.look("/farkle/")
    me.post("moves/", player=1, points=500)
    games.deleted = me.id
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
