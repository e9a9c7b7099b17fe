"""The editor makes no value of an empty field, and gives no two boxes one name."""

from dataclasses import replace

import pytest

from rules.box import editing
from rules.box.declaration import CHANCE
from tests import games
from tests.own_sheets.editor import Editor


def with_second_chance(name):
    sheet = games.sheet().declaration.in_plain_words()
    return editing.with_box(sheet, replace(CHANCE, key="again", name=name))


def new_box(visitor):
    editor = Editor(visitor)
    return editor.go(visitor.url + "change/part/", {"part": "box", "sheet": editor.fields["sheet"]})


@pytest.mark.parametrize(
    ("line", "field", "label"),
    [
        ("bonus", "at", "Sum that earns it"),
        ("bonus", "points", "Bonus points"),
        ("extras", "extra_points", "Points for each extra"),
        ("dice", "dice", "Number of dice"),
        ("dice", "rolls", "Rolls a turn"),
        ("columns", "0-times", "Times it counts"),
        ("box-full_house", "0-points", "Points"),
    ],
)
def test_an_emptied_number_is_asked_for(visitor, line, field, label):
    editor = Editor(visitor).open(line).done({field: ""})
    assert editor.reply.status_code == 422
    assert f"“{label}” takes a whole number" in editor.said


def test_a_further_way_needs_its_points_too(visitor):
    editor = Editor(visitor).open("box-full_house").press("add").done({"1-points": ""})
    assert "“Points” takes a whole number" in editor.said


def test_an_emptied_name_is_not_made_up(visitor):
    editor = Editor(visitor, with_second_chance("Luck")).open("box-again").done({"name": ""})
    assert editor.said == "Luck: It needs a name."


def test_a_new_box_says_what_it_is_called_without_a_name(visitor):
    assert "Without a name, it is called “Three alike”." in new_box(visitor).page.get_text()


@pytest.mark.parametrize("name", ["chance", " CHAN ce", "Fullhouse"])
def test_a_name_that_another_box_has_is_refused(visitor, name):
    for editor in (new_box(visitor), Editor(visitor).open("box-ones")):
        assert "Another box is called" in editor.done({"name": name}).said


def test_so_is_a_standard_name_in_any_readers_language(visitor):
    said = new_box(visitor).done({"name": "einser"}).said
    assert said == "einser: In Deutsch, “Ones” has the same name. Choose another."


def test_a_second_upper_box_of_one_face_needs_a_name(visitor):
    assert "Another box is called “Sixes”" in new_box(visitor).done({"0-pattern": "face 6"}).said


def test_a_sheet_that_already_has_two_alike_can_be_changed_and_played(visitor):
    editor = Editor(visitor, with_second_chance("chance")).open("box-again").done({"0-points": 5})
    assert editor.box("again").ways[0].points == 5
    editor.save()
    assert len(visitor.look().select('button[aria-label^="chance, Player 1" i]')) == 2
