import pytest

from scoresheet.sheet.short_names import ROOMS, by_room, shortened

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ("Alexandria, Christopher, Bo", "Alex, Chris, Bo"),
        ("Alexandria, Alexander, Alex", "Alex’ia, Alex’er, Alex"),
        ("Alexandria, Alexandria (2)", "Alex, Alex. (2)"),
        ("Grandpa Joe, Grandpa Bill", "Gran. Joe, Gran. Bill"),
        ("Grandpa Joe, Grandma Joe", "Gr’pa Joe, Gr’ma Joe"),
        ("Giocatore 1, Giocatore 10, Player 10", "Gioc. 1, Gioc. 10, Player 10"),
        ("Jean-François, Mary Elizabeth van der Berg", "Jean-Fran., Mary Berg"),
        ("Александра, 山田太郎山田太郎", "Алек, 山田…"),
        (f"{FAMILY}🇩🇪🇫🇷👍🏽", f"{FAMILY}🇩🇪…"),
        ("Ade\u0301\u0323waleola", "Ade\u0301\u0323w"),
    ],
)
def test_a_name_is_shortened_as_a_person_would(names, shown):
    assert ", ".join(shortened(tuple(names.split(", ")), 6, lines=2)) == shown


def test_a_word_keeps_its_arrow_and_a_player_their_number():
    assert shortened(("Descendante↓", "Libre"), 6, stop=".") == ("Desc.↓", "Libre")
    assert shortened(("Descendante↓",), 5, stop=".") == ("Des.↓",)
    assert shortened(("Player 1", "Player 10"), 4) == ("P. 1", "P10")


@pytest.mark.parametrize("lines", [1, 2])
def test_no_two_players_share_a_short_name(lines):
    names = ("W" * 30, "W" * 29, "WW 1", "W 2", "-", "- -", "…", ".", "1" * 20, "1" * 21)
    names += ("Annabella", "Annabel la", "Ann", "Anna", "लक्ष्मीनारायण", "लक्ष्मीनाथ", FAMILY * 9)
    for room in ROOMS:
        assert len(set(shortened(names, room, lines=lines)) - {""}) == len(names)


def test_a_name_is_whole_wherever_it_fits():
    assert by_room(("Alexandria", "Bo"), lines=2) == (((9, "Alex"),), ())
