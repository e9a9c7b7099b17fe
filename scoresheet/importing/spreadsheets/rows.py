"""Proposes which rows are games."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median_low

from rules.players import person

from . import checks, dates, words
from .checks import Figures, Statistics
from .reading import Answers, Holds, Is, Reading

_AT_AN_END = 8  # rows of statistics
_CARD = range(7, 3000)  # rows of figures, in a tab of one card or several
_ONE_CARD = 60


def card_totals(reading: Reading, body: Sequence[int]) -> dict[int, bool]:
    """If most rows are too low to be games: each card's highest, and whether it is surely that."""
    table = reading.table
    rows = [at for at in body if table.label(at) and any(c.number for c in table.rows[at])]
    if len(rows) not in _CARD or sum(any(c.has_year for c in table.rows[at]) for at in rows) > 1:
        return {}
    heading = table.rows[reading.header]
    columns = [at for at, cell in enumerate(heading) if cell.is_word and at]
    figures = {at: [table.rows[at][column].number or 0 for column in columns] for at in rows}
    low = [at for at in rows if max(figures[at], default=0) < reading.lowest]
    if 2 * len(low) <= len(rows) or len(set(map(table.label, low))) < _CARD.start - 1:
        return {}
    starts = [n for n, at in enumerate(rows) if table.label(at) == table.label(rows[0])]
    found = {}
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        card = rows[start:end]
        total = max(reversed(card), key=lambda at: sum(figures[at]))
        above = [figures[at] for at in card[: card.index(total)]]
        if max(figures[total]) >= reading.lowest and len(card) <= _ONE_CARD:
            is_named = words.meaning(table.label(total)) in words.TOTALS
            is_last = 3 * len(above) >= 2 * len(card)
            found[total] = is_last and (is_named or checks.adds_up(figures[total], above))
    return found


@dataclass(slots=True)
class Row:
    at: int
    figures: Figures
    is_regular: bool  # it has a date or a number of its own
    is_odd: bool  # it has a word where others have those
    is_apart: bool  # it is not under the games' headings
    is_marked: bool  # by a word before its figures, or a gap above
    says_total: bool


class Games:
    """Sorts the rows that have figures into games, statistics and doubts."""

    def __init__(self, reading: Reading, answers: Answers) -> None:
        self.reading, self.table = reading, reading.table
        self.totals, self.names = reading.holding(Holds.TOTALS), reading.holding(Holds.NAMES)
        self.rows = list(self._with_figures())
        if not any(row.is_regular for row in self.rows):
            for row in self.rows:
                row.is_odd = False
        self.said = reading.said_of_rows(answers)
        self.unsure: list[Row] = []

    def _with_figures(self) -> Iterator[Row]:
        rows, reading = self.table.rows, self.reading
        ours = {person(reading.headings[at]) for at in self.totals}
        dated, numbered = reading.holding(Holds.DATES), reading.holding(Holds.NUMBERS)
        labels = dated + numbered
        is_apart = True
        for at, row in enumerate(rows):
            if reading.rows[at] is Is.HEADINGS:
                is_apart = ours.isdisjoint(person(row[column].text) for column in self.totals)
                continue
            name = row[self.names[0]].text if len(self.names) == 1 else ""
            totals = [(column, row[column]) for column in self.totals]
            figures: Figures = {(name, n): c.number for n, c in totals if c.number is not None}
            is_regular = any(row[n].days for n in dated) or any(row[n].has_digit for n in numbered)
            is_odd = not is_regular and not all(row[n].is_blank or row[n].is_ditto for n in labels)
            is_misspelt = not (figures or is_odd) and any(
                not (cell.is_blank or cell.is_word or cell.has_year) for _n, cell in totals
            )
            if figures or is_misspelt or (is_regular and name):
                before = [cell for cell in row[: self.totals[0]] if cell.is_word]
                says_total = any(cell.says_total for cell in before)
                is_marked = len(before) > bool(name) or not self.table.label(at - 1)
                yield Row(at, figures, is_regular, is_odd, is_apart, is_marked, says_total)

    def find(self) -> tuple[list[int], list[int], Statistics]:
        """The rows that are games, those of them that are in doubt, and their statistics."""
        games, others = self._without_sums()
        games = self._without_ends(self._without_ends(games)[::-1])[::-1]
        overall = Statistics(row.figures for row in games)
        self._doubt_unlikely(games)
        for row, near in others:
            likely = [n for n in row.figures.values() if n >= self.reading.lowest]
            is_summary = row.is_apart or self.names or self._starts_with_a_player(row)
            is_known = any(each.has_row(row.figures) for each in (overall, *near))
            if not (is_known or (is_summary and overall.has_all(likely))):
                games.append(row)
                self.unsure.append(row)
        unsure = {row.at for row in self.unsure if not self.said[row.at]}
        return [row.at for row in games], sorted(unsure), overall

    def _starts_with_a_player(self, row: Row) -> bool:
        return self.table.label(row.at) in (self.reading.headings[at] for at in self.totals)

    def _without_sums(self) -> tuple[list[Row], list[tuple[Row, list[Statistics]]]]:
        """The games; and the rows that are unlike them, with the statistics of those around."""
        stretches: list[list[Row]] = [[]]
        unlike = []
        so_far: Counter[Hashable] = Counter()
        lately: Counter[Hashable] = Counter()
        has_sums = False
        for row in self.rows:
            said, stretch, figures = self.said[row.at], stretches[-1], row.figures
            is_out_of_place = row.is_odd or (row.is_apart and not row.is_regular)
            if said == Is.NOTHING or (not said and self._is_no_game(row, is_out_of_place)):
                continue
            could_be_sum = not row.is_regular or row.says_total or len(figures) > 1
            sums = [lately, so_far] if could_be_sum and (len(stretch) > 1 or has_sums) else []
            is_sum = bool(figures) and any(_matches(figures, each) for each in sums)
            is_sure = row.says_total or is_out_of_place or (len(figures) > 1 and not row.is_regular)
            if not said and (is_out_of_place or row.says_total or (is_sum and is_sure)):
                has_sums |= is_sum
                if not is_sum:
                    unlike.append((row, len(stretches) - 1))
                if stretch:
                    stretches.append([])
                    lately = Counter()
                continue
            is_repeat = len(stretch) == 1 and len(figures) > 1 and figures == stretch[0].figures
            if (is_sum and len(figures) > 1) or ((is_sum or is_repeat) and not row.is_regular):
                self.unsure.append(row)
            stretch.append(row)
            for whose, total in figures.items():
                so_far[whose] += total  # type: ignore[assignment]
                lately[whose] += total  # type: ignore[assignment]
        each = [Statistics(row.figures for row in stretch) for stretch in stretches if unlike]
        games = [row for stretch in stretches for row in stretch]
        return games, [(row, each[max(0, n - 1) : n + 2]) for row, n in unlike]

    def _is_no_game(self, row: Row, is_out_of_place: bool) -> bool:
        """Zeros that wait for a game; and counts, shares and means under a word."""
        figures = row.figures.values()
        if figures and not any(figures):
            return not (self.names and row.is_regular)
        is_labelled = is_out_of_place or (row.is_marked and not row.is_regular and not self.names)
        are_totals = any(n >= self.reading.lowest and n.is_integer() for n in figures)
        is_title = row.is_apart and all(n % 50 and dates.years_in(f"{n:.0f}") for n in figures)
        return is_labelled and (is_title or not are_totals)

    def _without_ends(self, games: list[Row]) -> list[Row]:
        """Without the last rows, if they have statistics of the others."""
        for count in range(min(_AT_AN_END, len(games) - 2), 0, -1):
            end = games[-count:]
            if any(row.is_regular or self.said[row.at] or not row.figures for row in end):
                continue
            if not all(len(row.figures) > 1 or row.is_marked for row in end) and not self.names:
                continue
            if self.names and not any(row.is_marked for row in end) and count < 2:
                continue
            others = Statistics(row.figures for row in games[:-count])
            if all(others.has_row(row.figures) for row in end):
                if any(row.is_marked for row in end) and all(len(row.figures) > 1 for row in end):
                    return games[:-count]
                self.unsure += end
                break
        return games

    def _doubt_unlikely(self, games: list[Row]) -> None:
        lowest = self.reading.lowest
        typical = median_low([n for row in games for n in row.figures.values()] or [0])
        for row in games:
            figures = [number for number in row.figures.values() if number]
            if figures and (
                max(figures) < (lowest / 4 if self.names else lowest)
                or (self.reading.zero_is_absent and min(figures) < lowest / 4)
                or self.reading.highest < min(figures)
                or (not row.is_regular and len(figures) > 1 and min(figures) > 1.6 * typical)
            ):
                self.unsure.append(row)


def _matches(figures: Figures, sums: Counter[Hashable]) -> bool:
    """Whether each figure is its player's sum; or, under a name that has none, everyone's."""
    if len(figures) == 1 and not figures.keys() & sums.keys():
        return sum(figures.values()) == sums.total()
    return all(sums[whose] == figure for whose, figure in figures.items())
