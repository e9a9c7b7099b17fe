import json
from datetime import date

import pytest

from rules import game_file
from rules.errors import Refusal
from rules.moves import Correction
from rules.registry import GAMES
from rules.results import record, scale_of
from rules.scales import Scale
from tests import family_sheet, games

YAMS = GAMES["yams"]


def yams(total=200, **more):
    return record(YAMS, date(2026, 3, 14), [("Ada", total)], **more)


def test_only_boxes_columns_the_upper_bonus_and_the_target_change_the_scale():
    changing = {key: [o.key for o in game.scale_options] for key, game in GAMES.items()}
    assert {key: options for key, options in changing.items() if options} == {
        "farkle": ["target"],
        "generala": ["double"],
        "maxi_yatzy": ["bonus_points"],
        "short": ["bonus_points"],
        "yacht": ["edition"],
        "yams": ["columns", "plus_minus"],
        "yatzy": ["forced_order", "bonus_at"],
    }


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_scale_has_a_key_a_name_and_options_of_its_own(game):
    scales = game.scales or (game.scale({}), game.scale({"target": 5000}))
    assert len({scale.name_among(scales) for scale in scales}) == len(scales)
    for scale in scales:
        assert Scale.from_key(scale.key) == scale == game.scale(game.options_on(scale))


def test_stored_keys_keep_their_spelling():
    assert GAMES["farkle"].scale({}).key == "10000"
    assert YAMS.scale({"columns": 3}).key == "13_any-1-0-0.down-1-0-0.up-1-0-0_63_35_0"


@pytest.mark.parametrize(
    ("game", "options", "name"),
    [
        ("yams", {"columns": 3, "plus_minus": True}, "3 columns, 14 boxes"),
        ("yatzy", {"forced_order": True, "bonus_at": 42}, "top to bottom, bonus of 50 at 42"),
        ("farkle", {"target": 5000, "opening": 0}, "played to 5000"),
        ("yahtzee", {"joker": "off", "extra_bonus": False}, ""),
    ],
)
def test_a_scale_is_named_by_what_sets_it_apart(game, options, name):
    assert GAMES[game].scale(options).name_among([GAMES[game].scale({})]) == name


def test_editions_of_an_own_sheet_share_a_scale_until_their_shape_changes():
    def scale(**changes):
        return scale_of(games.sheet(game=family_sheet.sheet() | changes))

    assert scale() == scale(columns=[{"name": "Ours"}]) != scale(columns=[{"times": 2}])


@pytest.mark.parametrize(
    ("document", "version", "options"),
    [
        (yams(), 2, None),
        (yams(options={"columns": 3}), 3, {"columns": 3, "plus_minus": False}),
        (record(GAMES["yahtzee"], None, [("Ada", 1)], options={"joker": "off"}), 2, None),
    ],
)
def test_only_a_result_that_states_its_scale_needs_version_3(document, version, options):
    text = game_file.write(document)
    assert (json.loads(text)["version"], json.loads(text)["result"].get("options")) == (
        version,
        options,
    )
    assert game_file.read(text).sheet.result == document.sheet.result


def test_a_correction_can_state_the_scale_and_a_renaming_keeps_it():
    stating = Correction(id="c", result=yams(options={"columns": 3}).sheet.result)
    text = game_file.append(game_file.write(yams()), [stating])
    stated = game_file.read(text)
    renamed = stated.take(stated.sheet.renaming(1, "Bo", "r"))
    assert (json.loads(text)["version"], scale_of(yams().sheet)) == (3, None)
    assert scale_of(renamed.sheet) == YAMS.scale({"columns": 3})


@pytest.mark.parametrize(
    ("options", "code"), [({"columns": 1}, "impossible_total"), ({"columns": 2}, "bad_option")]
)
def test_a_result_must_fit_its_scale(options, code):
    with pytest.raises(Refusal) as refusal:
        yams(543, options=options)
    assert refusal.value.code == code
