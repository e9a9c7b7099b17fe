import pytest
from django.contrib.staticfiles import finders
from django.template.loader import get_template

from rules.registry import GAMES
from scoresheet.coach import coaches
from scoresheet.sheet import displays
from tests import games


@pytest.mark.parametrize("key", GAMES)
def test_every_game_has_a_display_with_all_its_files(key):
    sheet = games.sheet(game=key)
    display, pickers = displays.of(sheet), displays.pickers_for(sheet)
    named = [display.roll_template, coaches.of(sheet).hand_template, display.paper_rules_template]
    assert all(map(get_template, named + [picker.template for picker in pickers.values()]))
    assert all(map(finders.find, display.stylesheets + display.scripts))
    cells = [cell for row in displays.grid_for(sheet).rows for cell in row.cells if cell.address]
    assert {cell.picker for cell in cells} == set(pickers)


def test_an_unknown_display_is_named_instead_of_passing_for_another(monkeypatch):
    sheet = games.sheet()
    monkeypatch.delitem(displays.DISPLAYS, type(sheet))
    with pytest.raises(TypeError, match="BoxSheet has no entry"):
        displays.pickers_for(sheet)
