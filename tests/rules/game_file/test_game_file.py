import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import game_file
from rules.errors import Refusal
from tests.games import FIFTY, bank, box, data, extra, setup

GAME = data(FIFTY, box("fours", 20), extra(), box("full_house", "44411", 2), players=("Zoë", "李"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_encodings_and_line_ends_read_the_same(encoding, newline):
    text = json.dumps(GAME, indent=2, ensure_ascii=False).replace("\n", newline)
    sheet = game_file.read(text.encode(encoding)).sheet
    assert [(p.name, sheet.total(p.id)) for p in sheet.players] == [("Zoë", 170), ("李", 25)]


def test_unknown_keys_are_ignored_and_missing_options_have_defaults():
    game = data(box("ones", 3.0, pen="blue"), colour="red") | {"weather": "fine"}
    sheet = game_file.read(json.dumps(game)).sheet
    assert dict(sheet.setup.options) == {"extra_bonus": True, "joker": "forced"}
    assert sheet.total(1) == 3


@pytest.mark.parametrize(
    ("content", "code", "move", "cause"),
    [
        (b"", "not_json", None, "empty"),
        (b'{"format":\n "scoresheet",}', "not_json", None, "line 2"),
        (b"[" * 100_000, "not_json", None, "nested"),
        (b"9" * 5000, "not_json", None, "too long"),
        ('{"name": "Zoë"}'.encode("cp1252"), "bad_encoding", None, "byte 13"),
        (b" " * (game_file.MAX_BYTES + 1), "too_large", None, "1 MB"),
        (b'{"game": 1, "game": 2}', "malformed", None, "twice"),
        ([], "not_a_game_file", None, "not a Scoresheet"),
        (data() | {"version": 4}, "newer_version", None, "upgrade"),
        (data() | {"version": 0}, "malformed", None, "1, 2 or 3"),
        (data(box("ones", float("nan"))), "malformed", 1, "whole number .* not NaN"),
        (data(box("ones", float("inf"))), "malformed", 1, "whole number .* not Infinity"),
        (data(joker=float("nan")), "bad_option", None, "NaN"),
        (data(game="chess"), "unknown_game", None, "chess"),
        (data(joker="wild"), "bad_option", None, "wild"),
        (data(extra_bonus=1), "bad_option", None, "true or false"),
        (data() | {"players": [{"id": 1}, {"id": 1}]}, "repeated_player", None, "same id"),
        (data(FIFTY, box("ones", True)), "malformed", 2, "whole number"),
        (data(box("ones", 1.5)), "malformed", 1, "1.5"),
        (data(box("ones", 1, dice=[1] * 5)), "malformed", 1, "exactly one"),
        (data(box("ones", 1, 7)), "unknown_player", 1, "player 7"),
        (data(box("sevens", 7)), "unknown_box", 1, "sevens"),
        (data(box("ones", 1, column=2)), "unknown_column", 1, "column 2"),
        (data(box("ones", "1111")), "illegal_dice", 1, "5 dice"),
        (data(box("ones", "11117")), "illegal_dice", 1, "1 to 6"),
        (data(FIFTY, FIFTY), "box_filled", 2, "already holds 50"),
        (data(box("ones", 9), "nonsense"), "illegal_value", 1, "not 9"),
        (data(FIFTY, extra(2)), "malformed", 2, "1 or -1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause_and_the_move(content, code, move, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        game_file.read(content if isinstance(content, bytes) else json.dumps(content))
    assert (refusal.value.code, refusal.value.move) == (code, move)


def places(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


@given(st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), st.text(), st.just([[]])))
def test_any_value_in_any_place_is_read_or_refused_but_never_a_crash(junk):
    boxes = data(FIFTY | {"id": "a"}, {"undo": "a"}, box("ones", "11234"), setup(), {"end": True})
    turns = data(bank("111,5", turn=1), bank(500, turn=1, was=350), game="farkle", opening=0)
    for game in (boxes, turns):
        check_every_place(game, junk)


def check_every_place(game, junk):
    for holder, key in list(places(game)):
        kept, holder[key] = holder[key], junk
        try:
            said = game_file.write(game_file.read(json.dumps(game)))
        except Refusal as refusal:
            said = str(refusal)
        assert said.encode()
        holder[key] = kept
