"""Who plays, in which seat, and what they are called."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from .errors import Illegal, Malformed
from .options import Value
from .text import _

MAX_PLAYERS = 12
MAX_NAME = 30
LEVELS = {"gentle": _("Computer, gentle"), "best": _("Computer, best play")}
NEXT_STARTERS = {
    "": _("Each in turn"),
    "same": _("The same player"),
    "winner": _("The winner"),
    "last": _("Whoever came last"),
}
_MAX_CODE_POINTS = 5 * MAX_NAME  # room for accents, vowel signs and joiners
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in several scripts


@dataclass(frozen=True)
class Player:
    id: int
    name: str = ""
    out: bool = False  # sitting out: keeps their scores, gets no turns
    computer: str = ""  # one of LEVELS, or a person
    finishes_last: bool = False  # if late: keeps pace with the others, and catches up at the end
    advice_afterwards: bool = False  # the coach says nothing to them until its review

    @property
    def called(self) -> str:
        if self.computer and not self.name:
            return str(_("Computer"))
        return self.name or str(_("Player %(number)s", number=self.id))


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    options: Mapping[str, Value]
    starter: int | None = None  # None is the first seat
    hide_totals: bool = False  # until the game ends
    coach: bool = False
    screen_dice: bool = False
    next_starter: str = ""  # one of NEXT_STARTERS: who starts the game after this

    def __post_init__(self) -> None:
        ids = [player.id for player in self.players]
        if not 1 <= len(ids) <= MAX_PLAYERS:
            text = _(
                "A game has 1 to %(most)s players; not %(count)s.", most=MAX_PLAYERS, count=len(ids)
            )
            raise Illegal("player_count", text)
        if len(set(ids)) < len(ids):
            raise Malformed("repeated_player", _("Two players have the same id."))
        if self.starter is not None and self.starter not in ids:
            raise Illegal("unknown_player", _("The player who starts is not in the game."))
        if all(player.out for player in self.players):
            raise Illegal("everyone_out", _("Everyone is sitting out. Someone has to play."))

    @cached_property
    def order_of_play(self) -> tuple[Player, ...]:
        first = next((i for i, p in enumerate(self.players) if p.id == self.starter), 0)
        seats = self.players[first:] + self.players[:first]
        return tuple(player for player in seats if not player.out)

    @property
    def has_computer(self) -> bool:
        return any(player.computer for player in self.players)

    @property
    def needs_coach(self) -> bool:
        return self.coach or self.has_computer

    def advises(self, player: int) -> bool:
        """Whether the coach speaks to this player during the game."""
        return self.coach and not any(p.advice_afterwards for p in self.players if p.id == player)

    def without_coach(self) -> "Setup":
        """This set-up for a game that has no coach, and so no computer player either."""
        people = tuple(p for p in self.players if not p.computer) or (Player(1),)
        starter = next((p.id for p in people if p.id == self.starter), None)
        return replace(self, players=people, starter=starter, coach=False)

    def with_everyone_in(self) -> "Setup":
        players = (replace(player, out=False, finishes_last=False) for player in self.players)
        return replace(self, players=tuple(players))


@lru_cache(maxsize=1024)
def clean_name(raw: str) -> str:
    """One line of visible text, so that a name cannot disturb a page, a terminal or a file."""
    if len(raw) <= 10 * _MAX_CODE_POINTS:
        line = " ".join(unicodedata.normalize("NFC", raw).split())
        name = " ".join("".join(filter(_belongs_in_a_name, line)).split())
        letters = sum(not _is_attached(letter) for letter in name)
        if letters <= MAX_NAME and len(name) <= _MAX_CODE_POINTS:
            return name if letters else ""
    raise Illegal("long_name", _("A name can have up to %(most)s characters.", most=MAX_NAME))


def _belongs_in_a_name(letter: str) -> bool:
    return letter in _JOINERS or unicodedata.category(letter) not in {"Cc", "Cf", "Cs"}


def _is_attached(letter: str) -> bool:
    return letter in _JOINERS or unicodedata.category(letter).startswith("M")


def person(name: str) -> str:
    """Who a name stands for: the same person, whatever its case or spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def isolated(name: str) -> str:
    """The name, marked so that right-to-left letters cannot reorder the sentence around it."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def distinct_names(players: Iterable[Player]) -> dict[int, str]:
    """Names by id. A second Ada is "Ada (2)", and stays so when the seats are reordered."""
    names = {player.id: player.called for player in sorted(players, key=lambda p: p.id)}
    given = {name.casefold() for name in names.values()}
    taken: set[str] = set()
    for player, name in names.items():
        number = 1
        candidate = name
        while candidate.casefold() in taken or (number > 1 and candidate.casefold() in given):
            number += 1
            candidate = f"{name} ({number})"
        taken.add(candidate.casefold())
        names[player] = candidate
    return names
