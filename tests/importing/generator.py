"""Lays out known games as a family might, among figures under words that mean nothing."""

import csv
import io
from datetime import date, timedelta
from itertools import accumulate, groupby, zip_longest
from random import Random
from statistics import fmean

from tests.importing.files import card, workbook

DATES = ("%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d %B %Y", "%d-%b-%y", "%a, %d/%m/%Y")
OF_SEVERAL = (sum, max, min, fmean, lambda each: round(fmean(each)))


class Family:
    """`games` is the truth: each game's date, and its totals by name."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.game = random.choice(["yahtzee", "yatzy", "kniffel", "farkle"])
        self.people = [self.word().title() for _ in range(random.randint(2, 5))]
        self.is_dated = random.random() < 0.8
        self.spelling = random.choice(DATES)
        self.repeat = random.choice(["again", "again", "", '"'])
        day, self.games = date(2019, 1, 13), []
        for _ in range(random.randint(3, 25)):
            present = [name for name in self.people if random.random() < 0.9]
            present = present if len(present) > 1 else self.people
            totals = {name: self.total() for name in present}
            self.games.append((day if self.is_dated else None, totals))
            day += timedelta(random.choice([0, 0, 7, 11]))
        self.people = [name for name in self.people if any(name in g for _day, g in self.games)]

    def word(self):
        letters = (
            self.random.choice(some) for some in ("bfgkvz", "aeiou", "qxzw", "aeiou", "bklz")
        )
        return "".join(letters) + self.random.choice("aeiou")

    def total(self):
        if self.game == "farkle":
            return 50 * self.random.randint(50, 230)
        return min(360, max(95, round(self.random.gauss(215, 45))))

    def days(self):
        """Each game's date as it is written."""
        for day, games in groupby(day for day, _totals in self.games):
            for n, _game in enumerate(games):
                yield (
                    day.strftime(self.spelling) if n == 0 or self.repeat == "again" else self.repeat
                )

    def file(self):
        layout = self.random.choice(
            [self.wide, self.wide, self.across, self.long, self.pairs, None]
        )
        if layout is None and self.game != "farkle":
            return "ours.xlsx", workbook(dict(self.cards()))
        self.layout = layout = layout or self.wide
        rows = [[self.word()], []] * self.random.randint(0, 1) + layout()
        if self.random.random() < 0.15:
            return "ours.xlsx", workbook({"Tab": rows})
        text = io.StringIO()
        csv.writer(text, delimiter=self.random.choice(",;\t")).writerows(rows)
        return "ours.csv", text.getvalue().encode()

    def cards(self):
        last = self.word()
        for n, (day, totals) in enumerate(self.games[:6]):
            rows = card({name: totals.get(name) for name in self.people}, last)
            rows.append([self.word(), *range(1, len(self.people) + 1)])
            yield f"{day} ({n})" if day else self.word(), rows
        del self.games[6:]

    def labels(self):
        if self.is_dated:
            return [[self.word(), *self.days()]]
        stem = self.random.choice(["", f"{self.word()} "])
        return [[self.word(), *(f"{stem}{n}" for n in range(1, len(self.games) + 1))]]

    def beside(self, columns):
        """A column that is worked out from the players', or has nothing to do with them."""
        games = [list(totals.values()) for _day, totals in self.games]
        way = self.random.choice([*OF_SEVERAL, lambda each: max(each) - min(each)])
        return self.random.choice(
            [
                [round(way(totals), 2) for totals in games],
                list(accumulate(total or 0 for total in self.random.choice(columns)[1:])),
                [max(totals, key=totals.get) for _day, totals in self.games],
                *self.unrelated(len(games)),
            ]
        )

    def unrelated(self, count):
        return [self.random.randint(0, 4) for _ in range(count)], [
            self.word() for _ in range(count)
        ]

    def wide(self):
        random = self.random
        players = [[name, *(g.get(name) for _day, g in self.games)] for name in self.people]
        extras = [[self.word(), *self.beside(players)] for _ in range(random.randint(0, 3))]
        header, *rows = map(list, zip(*self.labels(), *players, *extras, strict=True))
        played = [[total for total in column[1:] if total] for column in players]
        figures = [
            [self.word(), *(round(way(totals), 2) for totals in played)]
            for way in random.sample([*OF_SEVERAL, len], random.randint(0, 3))
        ]
        where = random.choice(["below", "below", "first", "above", "beside"])
        if where == "first":
            return [header, *figures, *rows]
        if where == "above":
            return [*figures, [], header, *rows]
        if where == "beside" and figures:
            block = [[None, *self.people], *figures]
            pairs = zip_longest([header, *rows], block, fillvalue=[None] * len(header))
            return [[*row, None, *more] for row, more in pairs]
        return [header, *rows, *[[]] * random.randint(0, 1), *figures]

    def across(self):
        return [list(row) for row in zip_longest(*self.wide())]

    def long(self):
        rows = [["Game", self.word(), "Player", "Total"]]
        days = self.days() if self.is_dated else [""] * len(self.games)
        for n, ((_day, totals), day) in enumerate(zip(self.games, days, strict=True), 1):
            for at, (name, total) in enumerate(totals.items()):
                rows.append([*([n, day] if self.repeat or not at else ["", ""]), name, total])
        return self.shuffled(rows)

    def pairs(self):
        seats = range(1, len(self.people) + 1)
        rows = [[f"{word} {seat}" for seat in seats for word in ("Player", "Score")]]
        rows += [[cell for pair in totals.items() for cell in pair] for _day, totals in self.games]
        [labels] = self.labels()
        return self.shuffled([[label, *row] for label, row in zip(labels, rows, strict=True)])

    def shuffled(self, rows):
        columns = list(zip_longest(*rows))
        for cells in self.random.sample(self.unrelated(len(rows) - 1), self.random.randint(0, 2)):
            columns.append([self.word(), *cells])
        self.random.shuffle(columns)
        return [list(row) for row in zip(*columns, strict=True)]
