"""Names cut to the room that they have, as a person would: Alex, Gran. Joe, Desc.

Room is counted in the widths of a digit, CSS's `ch`, so that it holds in any font.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, pairwise, product

Shorts = tuple[tuple[int, str], ...]  # under this room, this form

ROOMS = (20, 15, 12, 10, 9, 8, 7, 6, 5, 4)  # the steps in names.css
_VOWELS = frozenset("aeiouyæøœıαεηιουωаеиоуыэюяі")  # noqa: RUF001
_WORDS = re.compile(r"[^\s-]+-*|-+")
_ENDING = re.compile(r"(.+?)(\d{0,3}[↓↑]?-?)")  # what tells words apart, and is never cut
_JOINER = "\N{ZERO WIDTH JOINER}"
_VIRAMA = 9  # the combining class of the signs that join two consonants


@lru_cache(maxsize=1024)
def shortened(
    names: tuple[str, ...], room: float, *, lines: int = 1, stop: str = ""
) -> tuple[str, ...]:
    """Each name, whole if it fits. With a `stop` they are labels, which it ends if they are cut.

    A short form is one that none of the other names could have had.
    """
    forms = {name: list(_forms(name, room, stop)) for name in names}
    owners: dict[str, set[str]] = {}
    for name, its_forms in forms.items():
        for form in its_forms:
            owners.setdefault(_said(form), set()).add(name)
    chosen = {}
    for name, its_forms in forms.items():
        fitting = (form for form in its_forms if _fits(form, room, lines))
        own = (form for form in fitting if form == name or len(owners[_said(form)]) == 1)
        chosen[name] = next(own, None)
    taken = set(owners)
    for name in [name for name, form in chosen.items() if form is None]:
        numbered = (_numbered(name, number, room) for number in count(names.index(name) + 1))
        chosen[name] = form = next(form for form in numbered if _said(form) not in taken)
        taken.add(_said(form))
    return tuple(chosen[name] or "" for name in names)


@lru_cache(maxsize=256)
def by_room(names: tuple[str, ...], *, lines: int, stop: str = "") -> tuple[Shorts, ...]:
    """For each name, what the stylesheet shows as the room gets less."""
    found: list[Shorts] = [()] * len(names)
    before = names
    for under, room in pairwise(ROOMS):
        now = shortened(names, room, lines=lines, stop=stop)
        for at in range(len(names)):
            if now[at] != before[at]:
                found[at] += ((under, now[at]),)
        before = now
    return tuple(found)


def _said(form: str) -> str:
    return re.sub(r"[\s.…]", "", form).casefold() or form


def _forms(name: str, room: float, stop: str) -> Iterator[str]:
    """The best first."""
    yield name
    words = _WORDS.findall(name)
    if len(words) == 1:
        yield from _cuts(name, room, stop, is_label=bool(stop))
    elif words:
        yield _WORDS.sub(lambda word: _within(word[0], room, is_label=bool(stop)), name)
        first, *others = words
        if words[-1].strip("()").isdigit():
            yield from _pairs(first, words[-1], room)
            yield _letters(first)[0] + words[-1].strip("()")
            return
        for other in reversed(others):
            yield from _pairs(first, other.rstrip("-") or other, room)
        yield first.rstrip("-") or name
        yield from _cuts(first.rstrip("-") or name, room, stop)
        yield words[-1]


def _within(word: str, room: float, *, is_label: bool) -> str:
    forms = (word, *_cuts(word, room, ".", is_label=is_label))
    return next((form for form in forms if _width(form) <= room), word)


def _pairs(first: str, last: str, room: float) -> Iterator[str]:
    space = "" if first.endswith("-") else " "
    firsts, lasts = ([word, *_cuts(word, room, "."), _initial(word)] for word in (first, last))
    yield from (f"{a}{space}{b}" for a, b in product(firsts[:2], [*lasts[:2], lasts[-1]]))
    yield from (f"{a}{space}{last}" for a in firsts[2:])
    yield from (f"{a}{space}{b}" for a, b in product([*firsts[:2], firsts[-1]], lasts[2:]))
    yield from (f"{a}{space}{b}" for a, b in product(firsts[2:], lasts[1:2]))


def _split(word: str) -> tuple[list[str], str]:
    found = _ENDING.fullmatch(word)
    assert found
    return _letters(found[1]), found[2]


def _initial(word: str) -> str:
    letters, ending = _split(word)
    return f"{letters[0]}.{ending}" if len(letters) > 2 and word[0].isalpha() else word


def _cuts(word: str, room: float, stop: str, *, is_label: bool = False) -> Iterator[str]:
    """Alex, Alexan and Alex’a. Where vowels do not show the syllables, as much as fits."""
    letters, ending = _split(word)
    if not any(character.isalpha() for character in word) and _width(word) <= room:
        return
    ends = _syllable_ends(letters)
    # A person goes by the first syllable, while a label keeps as many as there is room for.
    for end in reversed(ends) if is_label else ends:
        yield "".join(letters[:end]) + stop + ending
    start = _start(letters[:-1], room - _width(stop + ending))
    if is_label and ends and start:
        yield start + stop + ending
    for end, kept in product([*ends[:1], 2, 1] if ends else [], (2, 3, 1)):
        if end + kept < len(letters) - 1:
            yield "".join([*letters[:end], "’", *letters[-kept:], ending])
    for kept in (0, 1, 2):
        tail = "".join(["…" if kept else stop or "…", *letters[len(letters) - kept :], ending])
        if start := _start(letters[: -kept - 1], room - _width(tail)):
            yield start + tail


def _syllable_ends(letters: list[str]) -> list[int]:
    """After each consonant that follows a vowel. A third letter takes a fourth: Wolf, not Wol."""
    vowels = [unicodedata.normalize("NFD", letter.lower())[0] in _VOWELS for letter in letters]
    ends = [end for end in range(3, len(letters) - 1) if vowels[end - 2] and not vowels[end - 1]]
    return [end + (letters[end] == "h" or (end == 3 and not vowels[end])) for end in ends]


def _numbered(name: str, number: int, room: float) -> str:
    return f"{_start(_letters(name), room - _width(f' {number}')).strip()} {number}".strip()


def _start(letters: list[str], room: float) -> str:
    starts = ("".join(letters[:end]) for end in range(len(letters), 0, -1))
    return next((start for start in starts if _width(start) <= room), "")


def _fits(text: str, room: float, lines: int) -> bool:
    """A line may end at a space or a hyphen, and after any Chinese or Japanese character."""
    line = ""
    for part in re.split(r"(?<=[\s\-\u3040-\u30ff\u4e00-\u9fff])", text):
        if _width(part.strip()) > room:
            return False
        if _width((line + part).strip()) > room:
            line, lines = "", lines - 1
        line += part
    return lines > 0


def _letters(text: str) -> list[str]:
    """What a reader takes for one character: with its accents, or a whole emoji or flag."""
    letters: list[str] = []
    for character in text:
        if letters and _continues(letters[-1], character):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _continues(letter: str, character: str) -> bool:
    is_skin_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
    is_flag = len(letter) == 1 and all("🇦" <= half <= "🇿" for half in (letter, character))
    is_joined = letter[-1] == _JOINER or unicodedata.combining(letter[-1]) == _VIRAMA
    is_attached = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
    return is_skin_tone or is_flag or is_attached or (is_joined and character != " ")


@lru_cache(maxsize=8192)
def _width(text: str) -> float:
    return sum(map(_letter_width, _letters(text)))


def _letter_width(letter: str) -> float:
    base = unicodedata.normalize("NFD", letter)[0]
    if base >= "🇦" or "\ufe0f" in letter or unicodedata.east_asian_width(base) in "WF":
        return 2 if unicodedata.category(base) == "So" else 1.75
    if base in "Iijl.,'’ ":
        return 0.52
    if base in "Jfrt-()":
        return 0.68
    if base in "MWmw…@ÆæŒœЖШЩЮМФжшщюмфы":
        return 1.52
    if base.isupper():
        return 1.15
    if base in "aceksvxyz":
        return 0.95
    spacing = sum(unicodedata.category(character) in ("Lo", "Mc") for character in letter)
    return 1.2 * spacing if base >= "\u0900" and spacing else 1.02
