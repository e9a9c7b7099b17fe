"""The roll that shows what a declared box needs."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from ..dice import Roll, distinct_rolls
from .declaration import DeclaredBox, Way
from .ways import counted

ANY_FACE = 0  # in a pattern

# For the usual patterns, rolls that are easier to take in than a computed one.
_CHOSEN: dict[Way, tuple[str, ...]] = {
    Way(sum="all"): ("13566", "134566"),
    Way(alike=(3,), sum="all"): ("55524",),
    Way(alike=(4,), sum="all"): ("22225",),
    Way(alike=(3, 2)): ("33355",),
    Way(alike=(5,)): ("44444",),
    Way(alike=(6,)): ("333333",),
    Way(run=4): ("34561",),
    Way(run=5): ("23456",),
    Way(faces=(1, 2, 3, 4, 5)): ("123453",),
    Way(faces=(2, 3, 4, 5, 6)): ("234564",),
    Way(alike=(2,), sum="matching"): ("55136", "551362"),
    Way(alike=(3,), sum="matching"): ("33345", "333451"),
    Way(alike=(4,), sum="matching"): ("22225", "222256"),
    Way(alike=(5,), sum="matching"): ("444441",),
    Way(alike=(2, 2), sum="matching"): ("33661", "336614"),
    Way(alike=(2, 2, 2), sum="matching"): ("114455",),
    Way(alike=(3, 2), sum="matching"): ("66622", "666221"),
    Way(alike=(3, 3), sum="matching"): ("222555",),
    Way(alike=(4, 2), sum="matching"): ("666633",),
}


@lru_cache(maxsize=512)
def of_box(box: DeclaredBox, dice: int) -> Roll:
    """A roll for its face, or for the first way that can score. It is empty if there is none."""
    if box.face:
        return _of_face(box.face, dice)
    way = _first_way(box, dice)
    return _of_way(way, dice) if way else ()


@lru_cache(maxsize=512)
def pattern(box: DeclaredBox, dice: int) -> tuple[Roll, ...]:
    """Just the dice that a lower box asks for, in their groups: 3 3 3 and 5 5."""
    way = None if box.face else _first_way(box, dice)
    if way is None:
        return ()
    if not (way.alike or way.run or way.faces or way.total):
        return ((ANY_FACE,),)
    needed = counted(replace(way, sum=""), _of_way(way, dice))
    if way.run or way.faces or not way.alike:
        return (tuple(sorted(needed)),)
    groups = ((face,) * count for face, count in Counter(needed).most_common())
    return tuple(groups)


def _first_way(box: DeclaredBox, dice: int) -> Way | None:
    return next((way for way in box.ways if (way.points or way.sum) and _of_way(way, dice)), None)


def _of_face(face: int, dice: int) -> Roll:
    showing = max(dice - 2, (dice + 1) // 2)
    return ((face,) * showing + ((face + 1) % 6 + 1, (face + 3) % 6 + 1))[:dice]


@lru_cache(maxsize=512)
def _of_way(way: Way, dice: int) -> Roll:
    for digits in _CHOSEN.get(replace(way, points=0, first_roll=0, wins=False), ()):
        if len(digits) == dice:
            return tuple(map(int, digits))
    # The more faces it shows, the less it seems to need a pattern that it does not.
    fitting = (roll for roll in distinct_rolls(dice) if counted(way, roll))
    return max(fitting, key=lambda roll: (len(set(roll)), sum(roll)), default=())
