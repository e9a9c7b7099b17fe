"""The same games of four players in each layout, for the benchmark."""

from datetime import date, timedelta
from random import Random

from tests.importing.files import workbook

NAMES = ("Ada", "Bo", "Cy", "Di")


def files(count):
    random = Random(1)
    days = [date(2005, 1, 1) + timedelta(n // 2) for n in range(count)]
    totals = [[random.randint(120, 330) for _name in NAMES] for _day in days]
    games = list(zip(days, totals, strict=True))
    seats = [list(zip(NAMES, each, strict=True)) for each in totals]
    wide = [["Date", *NAMES], *([day, *each] for day, each in games)]
    layouts = {
        "a-column-a-game": zip(*wide, strict=True),
        "pairs": [
            ["Date", *(f"{word} {n}" for n in (1, 2, 3, 4) for word in ("Player", "Score"))],
            *([day, *sum(seats[n], ())] for n, day in enumerate(days)),
        ],
        "a-row-a-player": [
            ["Game", "Date", "Player", "Total"],
            *([n + 1, day, *seat] for n, day in enumerate(days) for seat in seats[n]),
        ],
        "games-of-a-day": [
            ["Name", "Date", "Game 1", "Game 2"],
            *(
                [name, days[n], totals[n][seat], totals[n + 1][seat]]
                for n in range(0, count, 2)
                for seat, name in enumerate(NAMES)
            ),
        ],
        "a-column-a-player": wide,
    }
    for name, rows in layouts.items():
        yield f"{name}.csv", "\n".join(",".join(map(str, row)) for row in rows).encode()
    yield "workbook.xlsx", workbook({"Ours": wide})
