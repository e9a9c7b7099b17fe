import csv
import io

import pytest

from rules.errors import Refusal
from scoresheet.importing.spreadsheets import cells, dates, layout, reading


def games_in(content, order=None):
    sheet = layout.find(cells.decode(content if isinstance(content, bytes) else content.encode()))
    choices = reading.Choices(layout.guess(sheet), layout.game_of(sheet, "a.csv"), order)
    return reading.read(sheet, choices).games


def read(content, order=None):
    """Each game as "2024-05-17 Ida 250, Max 199"."""
    return [
        f"{game[0].day or '?'} " + ", ".join(f"{score.name} {score.total}" for score in game)
        for game in games_in(content, order)
    ]


def refusal(content):
    with pytest.raises(Refusal) as refused:
        read(content)
    return str(refused.value)


BOTH = ["2024-05-17 Ida 250, Max 199", "2024-06-01 Ida 180, Max 301"]
UNDATED = ["? Ida 250, Max 199", "? Ida 180, Max 301"]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Ida,Max\n2024-05-17,250,199\n2024-06-01,180,301",
        "Ida,Max,When\n250,199,17/5/24\n180,301,1/6/24\n430,500,",
        "Our games,2024\n\nDate,Ida,Max\n\n5/17/2024,250,199\n,,\n6/1/2024,180,301\nTotal,430,500",
        "sep=;\nDato;Ida;Max\n17.05.2024;250,0;199,0\n01.06.2024;180,0;301,0\nSnitt;215,0;250,5",
        ",Date,Ida,Max,Winner,Sum\n0,2024-05-17,250,199,Ida,449\n1,2024-06-01,180,301,Max,481",
        "No.,Date,Pub,Ida,Max,Cy\n1,2024-05-17,Swan,250,199,-\n2,2024-06-01,Ship,180,301,",
        "Date,Ida,Max\n2024-05-17,250,199\nDate,Ida,Max\n2024-06-01,180,301\n2024-06-08,,\nBy Ida",
        "Date,Name,Score\n2024-05-17,Ida,250\n2024-05-17,Max,199\n"
        "2024-06-01,Ida,180\n2024-06-01,Max,301",
        "Date,Name,Score\n2024-05-17,Ida,250\n2024-06-01,Ida,180\n"
        "2024-05-17,Max,199\n2024-06-01,Max,301\n,Total,930",
        "Spiel;Datum;Spieler;Punkte\n1;17. Mai 2024;Ida;250\n;;Max;199\n"
        "2;1. Juni 2024;Ida;180\n;;Max;301",
        "Date,Player 1,Score 1,Player 2,Score 2\n2024-05-17,Ida,250,Max,199\n"
        "2024-06-01,Ida,180,Max,301",
        "Name,2024-05-17,2024-06-01,Total\nIda,250,180,430\nMax,199,301,500",
        ",17.5.2024,1.6.2024\nIda,250,180\nMax,199,301",
    ],
)
def test_each_shape_gives_the_same_games(text):
    assert read(text) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Ida,Max\n250,199\n180,301",
        "Game,Kniffel\nIda,Max\n250,199\n180,301",
        "Pub,Ida,Max\nSwan,250,199\nShip,180,301\nAll told,430,500",
        "No.,Name,Score\n1,Ida,250\n1.0,Max,199\n2,Ida,180\n2,Max,301",
        "Player,Total\nIda,250\nMax,199\nIda,180\nMax,301",
        "Player,Game 1,Game 2,Total\nIda,250,180,430\nMax,199,301,500",
        "Match,Player,Result,Ones,3 of a kind,UpperTotal,Grand total\n"
        "7,Ida,1,3,20,70,250\n7,Max,0,2,0,50,199\n9,Ida,0,1,9,40,180\n9,Max,1,4,25,80,301",
        "game,player,category,score,total\n1,Ida,ones,3,250\n1,Ida,twos,4,250\n1,Max,ones,1,199\n"
        "2,Ida,ones,2,180\n2,Max,ones,2,301\n2,Max,twos,8,301",
    ],
)
def test_games_need_no_date(text):
    assert read(text) == UNDATED


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Jörg", "Zoé", "Åse", "Søren", "Chloë’s", "Weiß", "Æ; Ø, Å"])
def test_any_usual_separator_and_encoding(separator, encoding, name):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["Date", name, "Bo"], ["2024-05-17", 25, 99]])
    assert read(text.getvalue().encode(encoding)) == [f"2024-05-17 {name} 25, Bo 99"]


@pytest.mark.parametrize("name", ["Иван", "À", "李", "🎲"])
def test_a_short_file_in_utf_8_is_not_taken_for_another_encoding(name):
    assert read(f"Name,Total\r\n{name},363") == [f"? {name} 363"]


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-19", "2024/3/19", "20240319", "45370", "19.3.24", "19. 3. 2024", "3/19/2024"),
        *("2024-03-19T23:30:00-08:00", "3/19/24 7:30 PM", "19.03.2024 kl. 19.30", "Di, 19.03.2024"),
        *("19 March 2024", "March 19th, 2024", "19-Mar-24", "Tuesday, March 19, 2024"),
        *("19. März 2024", "19. Mrz 24", "mar. 19 mars 2024", "den 19. marts 2024"),
        "martes, 19 de marzo de 2024",
    ],
)
def test_any_usual_spelling_of_a_date(cell):
    assert read(f"Date;Ida;Max\n{cell};250;199") == ["2024-03-19 Ida 250, Max 199"]


@pytest.mark.parametrize(
    "cell", ["March 2024", "19 March", "Mar-24", "19/3", "2024", "Tuesday", "31.02.2024", "soon"]
)
def test_no_part_of_a_date_is_made_up(cell):
    assert refusal(f"Date;Ida;Max\n{cell};250;199").startswith(f'Row 2: "{cell}" is not a date')


def test_two_digits_are_a_year_gone_by():
    assert read("Date,Ida,Max\n19.3.71,25,99\n19 Mar 71,25,99") == ["1971-03-19 Ida 25, Max 99"] * 2


@pytest.mark.parametrize(
    ("cell", "order", "day"),
    [
        ("04/05/2024", "day-first", "2024-05-04"),
        ("04/05/2024", "month-first", "2024-04-05"),
        ("24-05-17", "year-first", "2024-05-17"),
    ],
)
def test_an_order_that_cannot_be_told_is_asked_for(cell, order, day):
    text = f"Date,Ida,Max\n{cell},250,199"
    assert refusal(text) == f'Row 2: Day and month cannot be told apart in "{cell}".'
    assert read(text, dates.Order(order)) == [f"{day} Ida 250, Max 199"]


@pytest.mark.parametrize("total", ["10250", "10,250", "10.250", "10 250", "10’250", "10.250,00"])
def test_thousands_can_be_grouped(total):
    assert read(f"Farkle nights\nIda;Max\n{total};900") == ["? Ida 10250, Max 900"]


def test_a_title_names_the_game_unless_a_column_does():
    text = "Maxi Yatzy at Gran’s\nGame,Ida,Max\n,250,199\nKniffel,180,301"
    assert [game[0].game.key for game in games_in(text)] == ["maxi_yatzy", "kniffel"]


def test_players_can_be_called_like_headings():
    assert read("Dato,Dag,Jan,May\n2024-05-17,250,199,200") == [
        "2024-05-17 Dag 250, Jan 199, May 200"
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Ida,Max\n\n250,199\n18O,301", 'Row 4: The total of "Ida" is "18O"'),
        ("Ida;Max\n250,5;199", 'Row 2: The total of "Ida" is "250,5"'),
        ("Date,Name,Score\n2024-05-17,Ida,250\n2024-05-17,Max,", 'Row 3: The total of "Max" is ""'),
        ("Date,Name,Score\n2024-05-17,Ida,250\n2024-05-17,,99", 'Row 3: The total "99" has no'),
        ("Ida,Max\n250,199\n25000,301", 'Row 3: "25000" cannot be imported. Ida’s total is too'),
        ("Ida,Max\n250,199\n1,200,301", 'Row 3: "301" is beyond the last heading'),
        ('Ida,Max\n"250,199\n180,301', "Row 2: A cell has a quotation mark out of place"),
        ("Date,Ida,Max\n17/5/24,250,199\n5/18/24,180,301", 'Row 3: "5/18/24" has its day and'),
        ("Ida,IDA\n250,199", 'Row 2: "IDA" has two totals'),
        ("Name,Score\nIda,250\nIda,180\nMax,199\nMax,301", "Rows 2 and 3 both have a total"),
        ("Game,Player,Box,Score\n1,Ida,ones,3\n1,Ida,twos,4", "Rows 2 and 3 both have a total"),
        ("Box,Ida,Max\nOnes,3,2\nTwos,4,6\nChance,22,25", "boxes of one sheet"),
        ("Casilla,Ida,Max\nUnos,3,2\nDoses,4,6\nPóker,22,25", "boxes of one sheet"),
        ("Game,Ida,Max\nChess,250,199", 'Row 2: "Chess" is not a game'),
        ("Date,Ida,Max,Yahtzees\n2024-05-17,250,199,2", 'column 4, "Yahtzees"'),
        ("Round,Ida,Max\n1,350,500\n2,50,300", 'column 1, "Round"'),
        ("Name,Score,Total\nIda,250,250\nMax,199,199", 'column 2, "Score"'),
        ("No.,Name,Score\n1,Ida,250\n2,Max,199", 'column 1, "No."'),
        ("No.,Name,Score\n#REF!,Ida,250\n1,Max,199\n1,Cy,99", 'Row 2: "#REF!" is not a game’s'),
        ("Date,Ida,Max\n-,pts,pts\n2024-05-17,250,199", 'Row 2: "-" is not a date'),
        ("J,N,K\n250,199,200\n180,301,200", 'column 2, "N"'),
        ("Kin,Got\nIda,250\nMax,199", 'column 1, "Kin"'),
        ("Ida,Max\n250,199\nIda,Max,Cy\n180,301,200", 'Row 3: "Cy" is beyond'),
        ("2024-05-17,250,199\n2024-06-01,180,301", "needs a row of headings"),
        ("", "needs a row of headings"),
        (bytes(range(256)), "cannot be read as text"),
        ("Ida,Max" + ",x" * 99, "100 columns"),
        (b"1" * (cells.MAX_BYTES + 1), "up to 5 MB"),
    ],
    ids=lambda value: str(value[:40]),
)
def test_what_could_be_misread_is_refused_with_its_cause(text, fault):
    assert fault in refusal(text)
