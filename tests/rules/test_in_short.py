"""The rules as sentences: all of them for paper, and the unusual ones for the side panel."""

from dataclasses import replace

import pytest

from rules.box.declaration import Column
from rules.games.own import game_of
from rules.registry import GAMES


def told(sentences):
    return " ".join(map(str, sentences))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_usual_rules_are_not_listed_and_each_other_choice_is_told(game):
    assert game.house_rules({}) == ()
    for option in game.options:
        for value in set(option.alternatives) - {option.default}:
            options = {option.key: value}
            if options == {"three_ones": 0}:
                continue  # as single dice they score the usual 300
            on_paper = told(game.in_short(options))
            assert on_paper != told(game.in_short({})), options
            assert not {":", "%"} & set(on_paper)
            assert game.house_rules(options) or game.reference(options) != game.reference({})


@pytest.mark.parametrize(
    ("game", "options", "said"),
    [
        ("yahtzee", {"joker": "off"}, "Five alike never counts as a full house or a straight."),
        (
            "kniffel",
            {"extra_bonus": False, "extra_points": 100},
            "Rolling five alike again earns no bonus.",
        ),
        (
            "yatzy",
            {"forced_order": True, "bonus_at": 42},
            "Fill the boxes from top to bottom. You need only 42 for the bonus.",
        ),
        ("farkle", {"target": 5000, "ending": "at_once"}, "The first to reach 5000 wins."),
    ],
)
def test_only_what_differs_is_listed(game, options, said):
    assert told(GAMES[game].house_rules(options)) == said


def test_an_own_sheet_lists_what_sets_it_apart_from_yahtzee():
    ours = replace(GAMES["yahtzee"].declaration({}), name="Ours")
    assert game_of(ours).house_rules({}) == ()
    changed = game_of(replace(ours, rolls=1, columns=(Column(order="up"),)))
    assert told(changed.house_rules({})) == (
        "Roll 5 dice once, then fill one box. Fill the boxes from bottom to top."
    )
