"""Proposes what each column holds."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from statistics import median

from rules.players import person

from . import checks, dates, words
from .own_games import Games
from .reading import Holds, Reading
from .tables import Cell

_BY_HEADING = {"player": Holds.NAMES, "note": Holds.NOTES, "state": Holds.STATES}
_BOXES = 5  # so many columns of small figures are the boxes of a card


class Column:
    """Its cells in the rows that may be games."""

    def __init__(self, at: int, heading: str, cells: Sequence[Cell]) -> None:
        self.at, self.heading, self.cells = at, heading, cells
        self.meaning = words.meaning(heading)
        self.figures = [cell.number for cell in cells]
        self.numbers = [number for number in self.figures if number]
        self.filled = [cell for cell in cells if not (cell.is_blank or cell.is_ditto)]
        self.words = [cell.text for cell in self.filled if cell.is_word]

    @cached_property
    def typical(self) -> float:
        return median(self.numbers or [0])

    @property
    def is_text(self) -> bool:
        return 2 * len(self.words) > len(self.filled)

    @property
    def are_years(self) -> bool:
        this_year = dates.last_day().year
        years = all(dates.FIRST_YEAR < number <= this_year for number in self.numbers)
        return years and any(number % 50 for number in self.numbers)  # unlike Farkle's totals


def label(column: Column, headings: Sequence[str], games: Games, *, is_first: bool) -> Holds:
    """What a column says about the games, if it is not one of totals."""
    filled, meaning = column.filled, column.meaning
    if not filled:
        return Holds.NOTHING
    days = [cell for cell in filled if cell.days]
    whole = sum(cell.has_year for cell in days)
    is_named_so = meaning == "date" and (days or not column.numbers or column.are_years)
    are_days = 2 * len(days) > len(filled) - len(column.words)
    are_days &= 3 * len(days) >= len(filled) or (is_first and whole > 0)
    are_day_numbers = any(number % 10 for number in column.numbers)  # unlike Farkle's totals
    is_spelled_out = any(re.search(r"[^\W\d]", cell.text) for cell in days)
    if meaning == "note":
        return Holds.NOTES
    if is_named_so or (are_days and (whole or are_day_numbers or is_spelled_out)):
        return Holds.DATES
    if are_days and is_first and not column.numbers:
        return Holds.DATES
    different = set(column.words)
    if column.is_text and {*map(person, different)} <= {*map(person, headings)}:
        return Holds.NOTHING  # who won, or who began
    if column.is_text and meaning in _BY_HEADING:
        return _BY_HEADING[meaning]
    stems = Counter(words.stem(text) for text in different)
    is_series = column.is_text and 2 * stems[None] <= len(different) and len(stems) < 5
    named = sum(games.named(text) is not None for text in column.words[:200])
    if 2 * named > len(column.words[:200]) and column.is_text:
        return Holds.GAMES
    if meaning == "game" and column.is_text and not (is_series or column.numbers):
        return Holds.GAMES
    if is_series and max(count for stem, count in stems.items() if stem is not None) > 1:
        return Holds.NUMBERS
    if meaning in ("game", "number") and (is_series or _numbers_games(column)):
        return Holds.NUMBERS
    return Holds.NUMBERS if checks.counts(column.numbers) and is_first else Holds.NOTHING


def _numbers_games(column: Column) -> bool:
    """Whether it is not the totals of "Game 1", or of somebody with the initials N or ID."""
    numbers = column.numbers
    if words.stem(column.heading) is not None:
        return False
    if checks.counts(numbers) or min(numbers, default=1) <= 1:
        return True
    is_initials = column.heading.isalpha() and len(column.heading) <= 2
    is_in_order = sorted(numbers) in (numbers, numbers[::-1])
    repeats = sum(one == other for one, other in pairwise(numbers))
    return 3 * repeats >= len(numbers) or (is_in_order and not is_initials)


class Totals:
    """Chooses the columns of totals, among those that are neither labels nor decided already."""

    def __init__(
        self,
        reading: Reading,
        columns: list[Column],
        free: list[Column],
        boxes: Sequence[Column] = (),
    ) -> None:
        """On a card, `columns` have only its total, and `boxes` all its rows."""
        self.reading, self.columns, self.free, self.boxes = reading, columns, free, boxes
        self.lowest = reading.lowest
        self.figures = [
            column
            for column in free
            if max(column.numbers, default=0) > self.lowest / 4
            and not (column.are_years or checks.counts(column.numbers))
        ]
        self.likely = [column for column in self.figures if column.typical >= self.lowest]
        self.said = [columns[at] for at in reading.holding(Holds.TOTALS)]
        self.text = [column for column in free if column.is_text]

    def choose(self) -> list[Column]:
        """Returns the columns that stand apart, and so may be statistics of the games."""
        self._find_names()
        if names := self.reading.holding(Holds.NAMES):
            self._beside_names(names)
            return []
        return self._under_names()

    def _take(self, columns: Sequence[Column], held: Holds = Holds.TOTALS) -> None:
        for column in columns:
            self.reading.columns[column.at] = held

    def _find_names(self) -> None:
        if self.reading.holding(Holds.NAMES) or self.reading.is_card or not self.text:
            return
        totals = self.said or self.likely
        named = [column for column in totals if column.meaning in words.TOTALS]
        has_boxes = sum(bool(column.numbers) for column in self.free) - len(totals) >= _BOXES
        is_everyones = named == totals or (named and has_boxes)
        days = [self.columns[at].cells for at in self.reading.holding(Holds.DATES)]
        # With one row a day, they may be only the winners.
        is_one_a_day = any(len({c.text for c in each if c.days}) == len(each) > 1 for each in days)
        if is_one_a_day and len(totals) == 1:
            self.reading.ask_column(self.text[0].at, could_be=Holds.NAMES)
        elif totals and is_everyones and len(self.text) in (1, len(totals)):
            self._take(self.text, Holds.NAMES)
        elif len(totals) == 1 or (totals and is_everyones):
            self.reading.ask_column(self.text[0].at, could_be=Holds.NAMES)

    def _beside_names(self, names: list[int]) -> None:
        figures = [column for column in self.free if column.numbers]
        stems = Counter(words.stem(column.heading) for column in self.likely + self.said)
        series = [
            column
            for column in self.likely
            if (stem := words.stem(column.heading)) is not None
            and (stems[stem] > 1 or column.meaning == "game")
        ]
        ranked = ([c for c in self.likely if c.meaning == meaning] for meaning in words.TOTALS)
        named = next(filter(None, ranked), [])
        chosen = series or ([] if self.said and len(names) == 1 else named)
        if len(names) == 1 and len(self.likely) > 1 and not series:
            running = [c for c in self.likely if self._is_running(c, self.columns[names[0]])]
            self.likely = [column for column in self.likely if column not in running]
            chosen = [column for column in chosen if column not in running] or [
                column for column in self.likely if column.meaning in words.TOTALS
            ]
            chosen = [column for column in chosen if self._is_made_of(column, chosen)] or chosen
        if len(chosen) > len(names) and not series:
            chosen = []
        self._take(chosen)
        if chosen and len(figures) - len(self.likely) >= _BOXES:
            return  # the others are a card's subtotals
        for column in self.likely:
            if column not in chosen and self._is_made_of(column, chosen + self.said) < 2:
                self.reading.ask_column(column.at)

    def _is_running(self, column: Column, names: Column) -> bool:
        rows = sorted(range(len(names.cells[:200])), key=lambda at: names.cells[at].text)
        usual = Counter(names.cells[at].text for at in rows).most_common(1)[0][0]
        rows = [at for at in rows if names.cells[at].text == usual]
        return any(
            checks.runs_on([column.figures[at] for at in rows], [other.figures[at] for at in rows])
            for other in self.likely
            if other is not column
        )

    def _is_made_of(self, column: Column, others: Sequence[Column], **ways: bool) -> int:
        figures = [other.figures for other in others if other is not column]
        return checks.worked_out_from(column.figures, figures, **ways)

    def _under_names(self) -> list[Column]:
        players = list(self.said)
        unsure = []
        for column in self.figures:
            near = [other for other in self.likely + self.said if other is not column][:30]
            if any(checks.runs_on(column.figures, other.figures) for other in near):
                continue
            # Figures that were worked out may also stand first.
            before = sorted(players, key=lambda other: other.at)
            rows = max(self._is_made_of(column, before[first:]) for first in range(3))
            if rows == 1 and self._has_boxes_of_its_own(column, before):
                rows = 0
            if rows > 1 or (rows and (column.meaning or column not in self.likely)):
                continue
            if column in self.likely:
                players.append(column)
            if rows or column not in self.likely:
                unsure.append(column)
        for column in [column for column in players[:-2] if column not in self.said][:3]:
            after = players[players.index(column) + 1 :]
            if self._is_made_of(column, after, differences=False) > 1:
                if column.meaning or len(after) > 2:
                    players.remove(column)
                else:  # or it is the first of two players, and the last is their lead
                    unsure.append(column)
        players = [column for column in players if column not in self.said]
        apart = self._apart(players + [column for column in unsure if column not in players])
        self._take([column for column in players if column not in apart])
        for column in self.free:
            is_doubted = column in unsure or (column in players and self.is_odd(column))
            if (is_doubted and column not in apart) or self._is_misspelt(column):
                self.reading.ask_column(column.at)
        return apart

    def _has_boxes_of_its_own(self, column: Column, others: list[Column]) -> bool:
        """On a card, whether its total only happens to follow from the others."""
        if not self.boxes or len(self.boxes[column.at].numbers) < _BOXES:
            return False
        return not self._is_made_of(self.boxes[column.at], [self.boxes[o.at] for o in others])

    def is_odd(self, column: Column) -> bool:
        """Whether it has figures like totals, but is unlike a person's column."""
        others = [other for other in self.likely if other is not column]
        numbers, stem = column.numbers, words.stem(column.heading)
        is_series = stem is not None and any(words.stem(c.heading) == stem for c in others)
        is_someones = any(
            c.heading in column.heading.split()[:2] for c in others if c.heading != column.heading
        )
        usual = median([other.typical for other in others] or [column.typical])
        return (
            (is_series and column.meaning != "player")
            or is_someones  # "Ida upper"
            or (column.meaning not in ("", "player") and len(column.heading) > 2)
            or column.is_text
            or (len(numbers) > 2 and len(set(numbers)) == 1)
            or (len(numbers) > 2 and column.typical > 3 * usual)
            or (len(numbers) > 7 and numbers == sorted(set(numbers)))
            or 2 * sum(number.is_integer() for number in numbers) < len(numbers)
        )

    def _is_misspelt(self, column: Column) -> bool:
        """Whether it has no numbers, but cells such as "212*"."""
        short = [cell.text for cell in column.filled[:50] if len(cell.text) < 12 and not cell.days]
        found = [re.search(r"(?<![\d:/.,-])\d{2,5}(?![\d:/%-])", text) for text in short]
        totals = sum(int(figure[0]) >= self.lowest for figure in found if figure)
        return not column.numbers and 2 * totals > len(column.filled[:50])

    def _apart(self, players: list[Column]) -> list[Column]:
        """Those beyond a gap or a column of words, and those without a heading of their own."""
        groups: list[list[Column]] = [[]]
        for column in self.columns:
            if column in players or column in self.said:
                groups[-1].append(column)
            elif column.is_text or not (column.heading or column.filled):
                groups.append([])
        sizes = [sum(len(column.numbers) for column in group) for group in groups]
        main = next(g for g, size in zip(groups, sizes, strict=True) if 3 * size >= 2 * max(sizes))
        first = {person(column.heading): column for column in reversed(main) if column.heading}
        return [column for column in players if column not in first.values()]
