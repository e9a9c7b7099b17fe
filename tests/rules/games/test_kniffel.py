from tests.games import FIFTY, best_boxes, box, sheet
from tests.rules.rolls import check_every_roll, offered, yahtzee_points


def kniffel(*moves, **options):
    return sheet(*moves, game="kniffel", **options)


def test_every_box_over_all_rolls():
    check_every_roll(kniffel().declaration, yahtzee_points)
    assert kniffel(*best_boxes("kniffel")).total(1) == 375


def test_the_joker_takes_any_box_at_its_top_value():
    points = offered(kniffel(box("five_of_a_kind", 0)), "22222")
    assert (len(points), points["sixes"], points["chance"], points["full_house"]) == (
        12,
        30,
        30,
        25,
    )
    assert offered(kniffel(FIFTY, joker="forced"), "22222") == {"twos": 10}


def test_an_extra_pays_what_the_table_chose():
    moves = FIFTY, box("ones", "22222")
    assert kniffel(*moves).total(1) == 105
    assert kniffel(*moves, extra_points=100).total(1) == 155
    assert kniffel(*moves, extra_bonus=False).total(1) == 55


def test_under_either_a_roll_goes_where_the_forced_joker_allows():
    for moves in ([FIFTY], [FIFTY, box("fives", 15)], [box("five_of_a_kind", 0), box("fives", 0)]):
        forced = offered(kniffel(*moves, joker="forced"), "55555")
        assert offered(kniffel(*moves, joker="either"), "55555") == forced


def test_under_either_a_roll_earns_the_extra_or_is_a_joker():
    assert kniffel(FIFTY, box("fives", "55555"), joker="either").total(1) == 125
    as_joker = FIFTY, box("fives", 15), box("large_straight", "55555")
    assert kniffel(*as_joker, joker="either").total(1) == 105
    assert kniffel(box("five_of_a_kind", 0), box("fives", "55555"), joker="either").total(1) == 25


def test_under_either_the_rules_page_counts_six_extras():
    game = kniffel(joker="either")
    told = " ".join(str(p) for s in game.game.guide(game.setup.options) for p in s.paragraphs)
    assert "As a Joker it earns no bonus" in told
    assert "375 without extras, and 675" in told
