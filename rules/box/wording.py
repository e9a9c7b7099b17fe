"""What a box needs and pays, in the reader's language."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from ..text import Text, _, joined, ngettext
from .declaration import DeclaredBox, Name, Way

_FACE_NEEDS = (
    _("Add up the ones"),
    _("Add up the twos"),
    _("Add up the threes"),
    _("Add up the fours"),
    _("Add up the fives"),
    _("Add up the sixes"),
)

_ALIKE = {
    (2,): _("Two alike"),
    (3,): _("Three alike"),
    (4,): _("Four alike"),
    (5,): _("Five alike"),
    (6,): _("Six alike"),
    (2, 2): _("Two different pairs"),
    (2, 2, 2): _("Three different pairs"),
    (3, 2): _("Three alike and a pair"),
    (3, 3): _("Two different triples"),
    (4, 2): _("Four alike and a pair"),
}
_RUNS = {4: _("Four in a row"), 5: _("Five in a row")}


def _adding(*sizes: int) -> Way:
    return Way(alike=sizes, sum="matching")


# The usual boxes have a sentence of their own, which reads better than one put together.
_SENTENCES: dict[tuple[Way, ...], Text] = {
    (Way(sum="all"),): _("Any roll: add up all the dice"),
    (Way(alike=(3,), sum="all"),): _("Three alike: add up all the dice"),
    (Way(alike=(4,), sum="all"),): _("Four alike: add up all the dice"),
    (_adding(2),): _("Two alike: add up those two"),
    (_adding(3),): _("Three alike: add up those three"),
    (_adding(4),): _("Four alike: add up those four"),
    (_adding(5),): _("Five alike: add up those five"),
    (_adding(2, 2),): _("Two different pairs: add them up"),
    (_adding(2, 2, 2),): _("Three different pairs: add them up"),
    (_adding(3, 2),): _("Three alike and a pair: add them up"),
    (_adding(3, 3),): _("Two different triples: add them up"),
    (_adding(4, 2),): _("Four alike and a pair: add them up"),
    (_adding(2, 2), _adding(4)): _("Two pairs or four alike: add them up"),
    (_adding(3, 2), _adding(5)): _("3 + 2 or five alike: add them up"),
}


@lru_cache(maxsize=512)
def how_to_score(box: DeclaredBox) -> Text:
    usual = needs_of(box)
    if box.fixed:
        usual = ngettext(
            "%(needs)s: %(points)s point",
            "%(needs)s: %(points)s points",
            box.fixed,
            needs=usual,
            points=box.fixed,
        )
    first_roll = list(_on_the_first_roll(box.ways))
    return joined("; ", [usual, *first_roll]) if first_roll else usual


def needs_of(box: DeclaredBox) -> Text:
    """What a roll must show, and also what it pays unless that is a fixed number."""
    if box.face:
        return _FACE_NEEDS[box.face - 1]
    return needs(box.ways) if box.fixed else _needs_and_pays(box.ways)


def shape(box: DeclaredBox, dice: int) -> str:
    """Such as "3+2", for games of six dice, which disagree on the names of 3+2, 3+3 and 4+2."""
    sizes = box.ways[0].alike if len(box.ways) == 1 else ()
    return "+".join(map(str, sizes)) if dice > 5 and len(sizes) > 1 and max(sizes) > 2 else ""


def needs(ways: Sequence[Way]) -> Text:
    """What a roll must show, whatever it pays."""
    return joined(" / ", dict.fromkeys(joined(", ", _conditions(way)) for way in ways))


def _needs_and_pays(ways: Sequence[Way]) -> Text:
    """What a roll must show and what it then pays, on any roll of a turn."""
    ordinary = tuple(replace(way, first_roll=0, wins=False) for way in ways)
    if ordinary in _SENTENCES:
        return _SENTENCES[ordinary]
    by_pay: dict[Text, list[Way]] = {}
    for way in ordinary:
        by_pay.setdefault(_pays(way), []).append(way)
    return joined(
        "; ",
        (_("%(needs)s: %(pays)s", needs=needs(same), pays=pays) for pays, same in by_pay.items()),
    )


def _on_the_first_roll(ways: Sequence[Way]) -> Iterator[Text]:
    """What a first roll adds. Where only some of the ways add it, they are named."""
    by_effect: dict[Text, list[Way]] = {}
    for way in ways:
        if way.first_roll:
            more = _("%(points)s more on the first roll", points=way.first_roll)
            by_effect.setdefault(more, []).append(way)
        if way.wins:
            by_effect.setdefault(_("on the first roll it wins the game"), []).append(way)
    for effect, same in by_effect.items():
        if len(same) == len(ways):
            yield effect
        else:
            yield _("%(needs)s: %(pays)s", needs=needs(same), pays=effect)


def _conditions(way: Way) -> list[Name]:
    parts: list[Name] = []
    if sizes := tuple(sorted(way.alike, reverse=True)):
        in_figures = _("Groups of %(sizes)s alike", sizes=" + ".join(map(str, sizes)))
        parts.append(_ALIKE.get(sizes, in_figures))
    if way.run:
        parts.append(_RUNS.get(way.run, _("%(count)s in a row", count=way.run)))
    if way.faces:
        parts.append("-".join(map(str, way.faces)))
    if way.total:
        parts.append(_("A sum of exactly %(total)s", total=way.total))
    return parts or [_("Any roll")]


def _pays(way: Way) -> Text:
    if way.sum == "all" and way.points:
        return _("all the dice + %(points)s", points=way.points)
    if way.sum == "all":
        return _("add up all the dice")
    if way.sum and way.points:
        return _("those dice + %(points)s", points=way.points)
    if way.sum:
        return _("add up those dice")
    return ngettext("%(points)s point", "%(points)s points", way.points, points=way.points)
