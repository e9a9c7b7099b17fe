import csv
import io

import pytest

from rules.errors import Refusal
from scoresheet.importing.spreadsheets import cells
from tests.importing.files import card
from tests.importing.generator import Family
from tests.importing.reading import opened


def games_in(content, **how):
    spreadsheet = opened(content, **how)
    if spreadsheet.questions:
        raise spreadsheet.questions[0].refusal
    if not spreadsheet.games:
        raise spreadsheet.no_results
    return spreadsheet.games


def read(content, **how):
    """Each game as "2024-05-17 Ida 250, Max 199"."""
    return [
        f"{game.day or '?'} " + ", ".join(f"{name} {total}" for name, total in game.scores)
        for game in games_in(content, **how)
    ]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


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
        "Name,Date,Game 1,Game 2\nIda,2024-05-17,250,\nMax,2024-05-17,199,\n"
        "Ida,2024-06-01,,180\nMax,2024-06-01,,301",
        "Date,Player 1,Player 2,Score 2,Score 1\n2024-05-17,Ida,Max,199,250\n"
        "2024-06-01,Ida,Max,301,180",
        "Season 2024\nDate,Ida,Max\n17-May,250,199\n01-Jun,180,301",
        "Ida,Max\n2024-05-17\n250,199\n2024-06-01\n180,301",
        "Date,Ida,Max,Both,Gap,Ida so far\n2024-05-17,250,199,449,51,250\n"
        "2024-06-01,180,301,481,121,430\n,0,0,0,0,430",
        "Date,Ida,Max,,,Ida,Max\n2024-05-17,250,199,,Top,250,301\n2024-06-01,180,301,,Won,1,1",
        ",Ida,Max\nTop,250,301\n\nDate,Ida,Max\n2024-05-17,250,199\n2024-06-01,180,301",
        "Date,Ida,Max\n2024-05-17,250,199\n2024-06-01,180,301\n\nWho,Top,Low\nIda,250,180",
        "Date,Max,Ida\n,Ida,Max\n2024-05-17,250,199\n2024-06-01,180,301",
        "Date,Name,Score,Total\n2024-05-17,Ida,250,250\n2024-05-17,Max,199,199\n"
        "2024-06-01,Ida,180,430\n2024-06-01,Max,301,500",
        "Date,Winner,Points,Loser,Points\n2024-05-17,Ida,250,Max,199\n2024-06-01,Ida,180,Max,301",
    ],
)
def test_each_shape_gives_the_same_games(text):
    assert read(text) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Ida,Max\n250,199\n180,301",
        "Game,Kniffel\nIda,Max\n250,199\n180,301",
        "Note,Ida,Max\nHigh score,250,199\nMean dice,180,301\nAll told,430,500",
        "Kin;Night 1;Night 2;Top\nIda;250;180;250\nMax;199;301;301\nTop;250;301;301",
        "Player,Pub,Sky,Score\nIda,Swan,wet,250\nMax,Swan,wet,199\n"
        "Ida,Ship,dry,180\nMax,Ship,dry,301",
        ",1,2\nIda,250,180\nMax,199,301",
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
    csv.writer(text, delimiter=separator).writerows([["Date", name, "Bo"], ["2024-05-17", 125, 99]])
    assert read(text.getvalue().encode(encoding)) == [f"2024-05-17 {name} 125, Bo 99"]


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
    assert refusal(f"Date;Ida;Max\n{cell};250;199").startswith("Cell A2: ")


def test_two_digits_are_a_year_gone_by():
    assert read("Date,Ida,Max\n19.3.71,95,99\n19 Mar 71,95,99") == ["1971-03-19 Ida 95, Max 99"] * 2


@pytest.mark.parametrize(
    ("cell", "order", "day"),
    [
        ("04/05/2024", "day-first", "2024-05-04"),
        ("04/05/2024", "month-first", "2024-04-05"),
        ("24-05-17", "year-first", "2024-05-17"),
        ("24/05/17", "day-first", "2017-05-24"),
    ],
)
def test_an_order_that_cannot_be_told_is_asked_for(cell, order, day):
    text = f"Date,Ida,Max\n{cell},250,199"
    assert refusal(text).startswith("Cell A2: ")
    assert cell in refusal(text)
    assert read(text, answers={"order": order}) == [f"{day} Ida 250, Max 199"]


@pytest.mark.parametrize(
    "total", ["10250", "10,250", "10.250", "10 250", "10’250", "10.250,00", "1.025E+04"]
)
def test_thousands_can_be_grouped(total):
    assert read(f"Farkle nights\nIda;Max\n{total};1900") == ["? Ida 10250, Max 1900"]


def test_a_title_names_the_game_unless_a_column_does():
    text = "Maxi Yatzy at Gran’s\nGame,Ida,Max\n,250,199\nKniffel,180,301"
    assert [game.game.key for game in games_in(text)] == ["maxi_yatzy", "kniffel"]


def test_players_can_be_called_like_headings():
    assert read("Dato,Dag,Jan,Won,N\n2024-05-17,250,199,203,170") == [
        "2024-05-17 Dag 250, Jan 199, Won 203, N 170"
    ]


@pytest.mark.parametrize("again", ["", '""""', "〃", "do."])
def test_a_date_is_written_once_an_evening(again):
    text = f"Date,Ida,Max\n2024-05-17,250,199\n{again},222,111\n2024-06-01,180,301"
    assert read(text) == [BOTH[0], "2024-05-17 Ida 222, Max 111", BOTH[1]]


def test_a_date_spans_its_columns():
    text = "Who,17/05/2024,,01/06/2024\nIda,250,222,180\nMax,199,111,301"
    assert read(text) == [BOTH[0], "2024-05-17 Ida 222, Max 111", BOTH[1]]


def test_subtotals_are_no_games():
    two = "2024-05-17,250,199\n2024-06-01,180,301\n,430,500\n"
    assert read(f"Date,Ida,Max\n{two}{two},860,1000") == BOTH * 2


def test_a_year_is_asked_for_where_the_months_start_again():
    text = "Winter 2023\nDate,Ida,Max\n28 Dec,250,199\n3 Jan,180,301"
    [question] = opened(text).questions
    assert str(question.refusal) == 'Cell A4: The file does not say in which year "3 Jan" was.'
    days = [game[:10] for game in read(text, answers={question.about: "2024"})]
    assert days == ["2023-12-28", "2024-01-03"]


def test_a_card_gives_its_total_without_those_who_left_their_column_empty():
    first, second = card({"Ida": 250, "Cy": None, "Max": 199}), card({"Ida": 180, "Max": 301})
    assert read(as_csv(first)) == UNDATED[:1]
    assert read(as_csv([*first, [], *second])) == UNDATED
    assert read(as_csv([["Played", "2024-05-17"], *first, ["Rank", 1, 3, 2]])) == BOTH[:1]
    first[0][0], second[0][0] = "2024-05-17", "2024-06-01"
    assert read(as_csv([*first, *second])) == BOTH


def test_who_the_players_are_is_asked_where_words_stand_on_both_sides():
    text = "Kin,Swan,Ship\nIda,250,180\nMax,199,301"
    [question] = opened(text).questions
    assert list(question.answers.values()) == ["Swan, Ship", "Ida, Max"]
    assert read(text, answers={question.about: list(question.answers)[1]}) == UNDATED


def test_files_that_nobody_has_seen_are_read_rightly_or_asked_about():
    asked = []
    for seed in range(200):
        family = Family(seed)
        name, content = family.file()
        spreadsheet = opened(content, name, family.game)
        if spreadsheet.questions:
            asked.append(seed)
        else:
            assert [(g.day, dict(g.scores)) for g in spreadsheet.games] == family.games, seed
    assert len(asked) <= 20, asked


DATED = "Date,Ida,Max\n2024-05-17,250,199\n2024-06-01,180,301\n"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Ida,Max\n\n250,199\n18O,301", 'Cell A4: The total of "Ida" is "18O"'),
        ("Ida;Max\n250,5;199", "Cell A"),
        ("Date,Name,Score\n2024-05-17,Ida,250\n2024-05-17,Max,", 'C3: The total of "Max" is ""'),
        ("Date,Name,Score\n2024-05-17,Ida,250\n2024-05-17,,99", 'C3: The total "99" has no'),
        (DATED + "2024-06-02,25000,301", "Cell B4: Ida’s total is too high"),
        (DATED + "2024-06-02,2,301", "Cell A4: It is not clear whether"),
        (DATED + "2024-06-02,ill,301", 'Cell B4: The total of "Ida" is "ill"'),
        (DATED + "Christmas,222,111", "Cell A4: It is not clear whether"),
        (DATED + ",431,500", "Cell B4: It is not clear whether"),
        (DATED + "2024-06-02,ill,away\n2024-06-03,222,111", "Cell A4: It is not clear what"),
        ("Date,Ida,Max\n2024-05-17,250 pts,199\n2024-06-01,180 pts,301", "Cell B"),
        (DATED + "2062-06-02,222,111", '"2062-06-02" is in the future'),
        ("Ida,Max\n250,199\n1,200,301", "Cell C1: These cells have no heading"),
        ('Ida,Max\n"250,199\n180,301', "a quotation mark out of place"),
        ("Date,Ida,Max\n17/5/24,250,199\n5/18/24,180,301", 'A3: "5/18/24" has its day and'),
        ("Ida,IDA\n250,199", 'Cell B1: It is not clear what the cells of "IDA"'),
        ("Name,Score\nIda,250\nIda,180\nMax,199\nMax,301", '"Ida" has two totals'),
        ("Game,Player,Box,Score\n1,Ida,ones,3\n1,Ida,twos,4", "No totals of Yahtzee"),
        ("Box,Ida,Max\nOnes,3,2\nTwos,4,6\nChance,12,15", "No totals of Yahtzee"),
        ("Player,Rummy,Farkle,Total\nIda,2,5,7\nMax,4,3,7", "No totals of Yahtzee"),
        ("Game,Ida,Max\nChess,250,199", 'Cell A2: "Chess" is not a game'),
        ("Date,Ida,Max,Minutes\n2024-05-17,250,199,45", "D1: It is not clear what the cells of"),
        ("Round,Ida,Max\n1,350,500\n2,150,300", "Cell A1: It is not clear what the cells of"),
        ("Name,Monday,Friday,Total\nIda,250,180,430\nMax,199,301,500", "Cell B1"),
        ("Player,Games,Total\nIda,4,930\nMax,4,811", "Cell A2: It is not clear whether"),
        ("Date,Winner,Score\n2024-05-17,Ida,250\n2024-06-01,Max,301", "Cell B1"),
        ("Ida,Max,Ida upper\n250,199,98\n180,301,77", "Cell C1"),
        ("Ida,Max,Aim\n250,199,200\n180,301,200\n222,111,200", "Cell C1"),
        ("Ida,Max,Elo\n250,199,1016\n180,301,999\n222,111,1012", "Cell C1"),
        ("Name,Games,Best\nIda,12,250\nMax,12,301", "Cell C1"),
        ("No.,Name,Score\n1,Ida,250\n2,Max,199", "Cell A1"),
        ("No.,Name,Score\n#REF!,Ida,250\n1,Max,199\n1,Cy,99", "Cell A"),
        ("Game,Name,Score\nn/a,Ida,250\n1,Max,199\n1,Cy,99", 'A2: "n/a" is not a game’s number'),
        ("Kin,Got\nIda,250\nMax,199", "Cell A1"),
        ("2024-05-17,250,199\n2024-06-01,180,301", "needs the players’ names"),
        ("", "needs the players’ names"),
        (bytes(range(256)), "cannot be read as text"),
        (("Ida,Max" + ",x" * 99 + "\n") * 101, "100 columns"),
        (DATED + "2024-06-02,222,111\n" * 20_000, "up to 10,000 games"),
        (b"1" * (cells.MAX_BYTES + 1), "up to 5 MB"),
    ],
    ids=lambda value: str(value[:40]),
)
def test_what_could_be_misread_is_asked_about_or_refused_with_its_cause(text, fault):
    assert fault in refusal(text)
