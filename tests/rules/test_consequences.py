import pytest

from rules.consequences import applies_from_now, upsets
from tests.games import (
    FIFTY,
    bank,
    best_boxes,
    box,
    clear,
    document,
    extra,
    move,
    scratched_boxes,
    setup,
)

FINISHED = [*best_boxes()[:-1], box("chance", 6), *best_boxes(player=2)[:-1]]
FINISHED.append(box("chance", 7, 2, id="last"))
FARKLE = {"game": "farkle", "opening": 0}
FARKLE_OVER = [bank(10_000), bank(500, 2)]
ADA, BO, CY = (1, "Ada"), (2, "Bo"), (3, "Cy")


def said(earlier, change, **start):
    game = document(*earlier, **start)
    after = game.take(move(change, game.sheet))
    return " ".join(map(str, upsets(game.sheet, after.sheet)))


REOPENED = "This opens the game again, so {}’s win no longer stands."


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        (box("chance", 29, was=6), "This moves the win from Bo to Ada."),
        (box("chance", 7, was=6), "This moves the win from Bo to Ada and Bo."),
        (extra(), "This moves the win from Bo to Ada."),
        (setup(ADA, (2, "Eve")), "This moves the win from Bo to Eve."),
        (
            setup(ADA),
            "With one player left, Bo’s win no longer stands. "
            "Bo leaves the sheet, with 352 points.",
        ),
        (setup(ADA, BO, CY), REOPENED.format("Bo")),
        (clear("ones", 5), REOPENED.format("Bo")),
        ({"undo": "last"}, REOPENED.format("Bo")),
        (box("chance", 29, 2, was=7), ""),
        (setup((1, "Eve"), (2, "BO")), ""),
        ({"note": "Close!"}, ""),
    ],
)
def test_a_change_to_a_finished_game(change, sentence):
    assert said(FINISHED, change) == sentence


def test_a_higher_target_reopens_farkle():
    assert said(FARKLE_OVER, setup(opening=0, target=20_000), **FARKLE) == REOPENED.format("Ada")


def test_a_slip_in_a_correction_would_void_turns_and_end_the_game():
    turns = [bank(1000, player) for _round in range(4) for player in (1, 2)]
    assert said(turns, bank(10_000, turn=1, was=1000), **FARKLE) == (
        "This ends the game, and the win goes to Ada. "
        + " ".join(
            f"{name}’s 1000 in turn {turn} stops counting."
            for name in ("Ada", "Bo")
            for turn in (2, 3, 4)
        )
    )


@pytest.mark.parametrize("change", [{"end": True}, setup(ADA, (*BO, "out"))])
def test_any_end_but_the_last_turn_is_asked_about(change):
    assert said(best_boxes(), change) == "This ends the game, and the win goes to Ada."


def test_hidden_totals_are_not_given_away():
    hiding = {"setup": setup()["setup"] | {"hide_totals": True}}
    assert said([hiding, box("ones", 3)], {"end": True}) == "This ends the game."


def test_losing_the_fifty_voids_its_extras():
    sentence = said([FIFTY, extra()], box("five_of_a_kind", 0, was=50))
    assert sentence == "Without the 50 in 5 of a kind, Ada also loses the bonus of 100."


@pytest.mark.parametrize(
    ("moves", "start"),
    [
        (FINISHED, {}),
        ([*best_boxes("yatzy"), *scratched_boxes("yatzy", 2)], {"game": "yatzy"}),
        ([bank(0), bank(300, 2), *FARKLE_OVER], FARKLE),
    ],
)
def test_no_ordinary_turn_is_asked_about(moves, start):
    game = document(*moves, **start)
    sheets = [game.start, *(step.sheet for step in game.standing)]
    assert game.sheet.finished
    assert not any(map(upsets, sheets, sheets[1:]))


def test_only_rules_changed_under_earlier_turns_apply_from_now():
    def applies(earlier, change):
        return applies_from_now(document(*earlier).sheet, document(*earlier, change).sheet)

    assert applies([FIFTY], setup(joker="off"))
    assert applies([setup(extra_bonus=False), FIFTY], setup())
    assert not applies([FIFTY, extra()], setup(extra_bonus=False))
    assert not applies([], setup(joker="off"))
    assert not applies([FIFTY], setup(ADA, BO, CY))
