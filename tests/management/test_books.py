"""`books` and `games`: how a host lets a family back in."""

import re

import pytest
from django.utils import timezone

from scoresheet.book import codes
from scoresheet.hosting import network
from tests.hosting.households import Phone, command

ADDRESS = "http://192.168.1.20:7776/"


@pytest.fixture(autouse=True)
def prepared(db, monkeypatch, tmp_path):
    monkeypatch.setattr("scoresheet.hosting.database.prepare", lambda: None)
    monkeypatch.setenv("SCORESHEET_DATA", str(tmp_path))


def test_a_book_is_listed_with_its_people_and_games():
    assert command("books") == "No games are stored yet.\n"
    family, tv = Phone(), Phone()
    family.delete(family.start("Gone"))
    family.start("Ada", "Bo"), family.start("Cy", "Ada")
    family.add(Phone()).invite(tv)
    day = timezone.now().date()
    assert command("books") == f"{family.book[:12]}  {day}  2 games  2 devices  Cy, Ada, Bo\n"


def test_a_link_adds_one_device(visitor):
    family = Phone()
    game = family.start()
    network.note_address(ADDRESS)
    said = command("books", "--link", command("books").split()[0])
    [link] = re.findall(rf"{ADDRESS}join/#\S+", said)
    [typed] = re.findall(r"type (\S+)", said)
    assert ("█" in said, "--lan" in said) == (True, False)
    visitor.join_book(link)
    assert (visitor.id, codes.is_spent(codes.find(typed))) == (game.id, True)


def test_a_link_that_phones_cannot_open_says_so():
    assert "serve --lan" in command("books", "--link", Phone().book)


@pytest.mark.parametrize("book", ["", "nobody", "%", "\0", "\udcff"])
def test_a_link_needs_one_book(book):
    Phone().start()
    with pytest.raises(SystemExit, match="does not name one score book"):
        command("books", "--link", book)


def test_a_link_from_games_gives_only_a_copy(visitor):
    family = Phone()
    game = family.start()
    [line] = command("games", "--address", ADDRESS).splitlines()
    assert f"Yahtzee  Ada, Bo  Unfinished  {ADDRESS}join/#copy-" in line
    visitor.join(line.split()[-1])
    assert (visitor.names, visitor.id != game.id) == (["Ada", "Bo"], True)
    assert visitor.client.get(f"/games/{game.id}/").status_code >= 400


def test_an_address_has_changed_only_among_those_of_its_sort():
    local, other = "http://127.0.0.1:7776/", "http://192.168.1.21:7776/"
    served = [local, ADDRESS, local, ADDRESS, local, other, other]
    assert [*map(network.note_address, served)] == [None] * 5 + [ADDRESS, None]
    assert network.last_address() == other
