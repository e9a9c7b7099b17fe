"""Scores through killed servers, restores and a faulty network.

    python -m tests.faults [MOVES KILLS SEED]

Two server processes share one data folder. Four phones each bank Farkle turns, and take some back
without having seen what the others did meanwhile. They are the page's own scripts, under Node.
"""

import json
import os
import random
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rules import game_file
from tests import games, server
from tests.remote import Remote
from tests.server import ROOT, Server

PLAYERS = "ABCD"
FAULTS = ["none"] * 12 + ["request dropped", "reply dropped", "repeated", "delayed"]
CAN_RESTORE = not os.environ.get("SCORESHEET_TEST_DATABASE")  # PostgreSQL has its own tools


class Phones:
    """Gives orders to tests/client/phones.mjs."""

    def __enter__(self):
        command = ["node", ROOT / "tests" / "client" / "phones.mjs"]
        self.node = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        return self

    def __exit__(self, *exception):
        self.node.kill()
        self.node.communicate()

    def start(self, *order):
        print(json.dumps(order), file=self.node.stdin, flush=True)

    def wait(self):
        """Returns each phone's state, and the faults that they have met."""
        line = self.node.stdout.readline()
        assert line, "A phone has failed: see what Node has printed."
        report = json.loads(line)
        for phone in report["phones"]:
            check(phone, phone["copy"])
        return report["phones"], report["met"]


def check(phone, document):
    """Everything confirmed is there, once and in order, and nothing withdrawn counts."""
    confirmed = phone["confirmed"]
    assert [move["id"] for move in document["moves"] if move["id"] in confirmed] == confirmed
    assert game_file.from_data(document).sheet.total(phone["player"]) == phone["total"]


def join(player, url, link):
    """What a guest's page gives its scripts."""
    guest = Remote(url)
    guest.join(link)
    headers = guest.headers | {"Scoresheet-Pickers": guest.pickers}
    secret = headers.pop("Scoresheet-Device")
    return {
        "player": player,
        "secret": secret,
        "id": guest.id,
        "url": guest.url,
        "headers": headers,
    }


def disrupt(spell, servers, rng):
    """Kill a server or both. The last two spells of every four go back to the backup."""
    folder = servers[0].data
    is_restored = CAN_RESTORE and spell % 4 >= 2
    time.sleep(rng.uniform(0.01, 0.2))
    victims = servers if is_restored else rng.choice([servers[:1], servers[1:], servers])
    for victim in victims:
        victim.kill()
    if is_restored:
        command("restore", folder)
    for victim in victims:
        victim.start()


def command(name, folder):
    done = server.run(name, folder.with_name("backup.sqlite3"), data=folder)
    assert done.returncode == 0, done.stderr


def run(folder, moves, kills, seed):
    rng = random.Random(seed)
    with Server(folder) as first, Server(folder) as second, Phones() as phones:
        host = Remote(first.url)
        start = games.data(game="farkle", players=PLAYERS, opening=0, target=1_000_000)
        assert host.hand_in(secrets.token_hex(8), start | {"id": "faults"}).status == 200
        host.look()
        link = host.link()
        network = {"servers": [first.url, second.url], "faults": FAULTS, "seed": seed}
        phones.start("look", network, [join(n + 1, first.url, link) for n in range(len(PLAYERS))])
        phones.wait()
        each = -(-moves // (len(PLAYERS) * kills))
        for spell in range(kills):  # each kill falls among moves that are under way
            if CAN_RESTORE and spell % 4 == 0:
                command("backup", folder)
            phones.start("play", spell * each, (spell + 1) * each)
            disrupt(spell, [first, second], rng)
            phones.wait()
        phones.start("finish")
        states, met = phones.wait()
        first.kill()
        second.kill()
        first.start()
        document = host.look()
    for phone in states:
        check(phone, document)
    undos = sum(number % 5 == 2 for number in range(kills * each)) * len(PLAYERS)
    met["undo overtaken"] = undos - sum("undo" in move for move in document["moves"])
    return len(document["moves"]), met


if __name__ == "__main__":
    moves, kills, seed = map(int, sys.argv[1:] or (1200, 60, 1))
    with tempfile.TemporaryDirectory() as scratch:
        count, met = run(Path(scratch, "data"), moves, kills, seed)
    print(f"{count} moves and {kills} kills: none lost, none counted twice. Met: {dict(met)}")
