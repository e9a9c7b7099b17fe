"""Which one are you? A device that knows whose it is, and its Undo."""

import pytest

from tests.visitor import HTMX, Visitor, fields_of, parse, row, words


def choose(device, *players, **more):
    assert device.post("holder/", {"player": players} | more).status_code == 204


def asked(device):
    return [words(button) for button in device.look().select("#which-one button")]


def heading(device):
    return words(device.look().select_one(".turn strong"))


def own(device):
    return [words(head.button) for head in device.look().select("th[data-own]")]


def press(device, form):
    """As without JavaScript."""
    return device.post("moves/", fields_of(device.look().select_one(form)), {})


def tap(device, box, points, player):
    page = parse(device.get("pick/", cell=f"player={player}&box={box}&column=1"))
    device.post("moves/", fields_of(page.select_one("form.picker")) | {"points": points}, {})
    return " ".join(map(words, page.select(".whose-turn")))


@pytest.fixture
def ada(host, guest):
    choose(host, 1)
    return host


@pytest.fixture
def bo(ada, guest):
    choose(guest, 2)
    return guest


def test_each_is_asked_once_as_soon_as_another_can_score(host):
    link, watcher, guest = host.link("score"), Visitor(), Visitor()
    watcher.join(host.link("watch"))
    assert asked(host) == []
    guest.join(link)
    assert parse(host.poll()).select("#which-one button")
    assert [asked(one) for one in (host, guest)] == [["Ada", "Bo", "Everyone"]] * 2
    assert asked(watcher) == []
    for _repeat in range(2):
        choose(host, everyone="on")
        choose(guest, 2)
    assert asked(host) == asked(guest) == []
    assert [heading(one) for one in (host, guest, watcher)] == [
        "Bo’s turn",
        "Your turn",
        "Bo’s turn",
    ]
    assert guest.page.title.string.startswith("Your turn")


def test_a_households_devices_are_asked_too(host, companion):
    assert asked(host) == asked(companion) == ["Ada", "Bo", "Everyone"]


def test_updates_are_each_devices_own(ada, bo):
    pages = [parse(one.client.get(one.url, headers=HTMX)) for one in (ada, bo)]
    assert [words(page.select_one(".turn strong")) for page in pages] == ["Bo’s turn", "Your turn"]


def test_a_device_for_several_names_whose_turn_it_is(ada):
    choose(ada, 1, 2, signal="sound", with_signals="on")
    assert (heading(ada), own(ada)) == ("Your turn, Bo", ["Ada", "Bo"])
    assert ada.page.select_one("#game")["data-signals"] == "sound"


def test_the_answer_outlives_a_new_name_and_the_game(ada, bo):
    ada.change_setup(name_2="Robert")
    ada.end_game()
    ada.rematch()
    assert (own(ada), own(bo), asked(bo)) == (["Ada"], ["Robert"], [])


def test_names_that_change_seats_take_their_devices_along(ada, bo):
    ada.new_game()
    ada.change_setup(name_1="BO", name_2="Ada")
    assert (own(ada), own(bo)) == (["Ada"], ["BO"])


def test_an_unnamed_player_is_followed_to_their_name(visitor, stranger):
    stranger.join(visitor.link("score"))
    choose(stranger, 2)
    visitor.change_setup(name_2="Bo")
    assert own(stranger) == ["Bo"]


def test_a_device_whose_player_is_not_in_the_game_is_asked_again(ada, bo):
    ada.end_game()
    ada.post("players/new/", ada.setup_form() | {"name_2": "Cy", "token": "t" * 32})
    assert (asked(ada), asked(bo)) == ([], ["Ada", "Cy", "Everyone"])


def test_a_device_that_is_left_alone_scores_for_everyone(ada, bo):
    bo.press("#leave")
    assert (own(ada), asked(ada)) == ([], [])


def test_enter_dice_starts_on_ones_own_column(ada):
    page = parse(ada.get("roll/"))
    assert words(page.select_one("option[selected]")) == "Ada"
    assert words(page.select_one("#writing-for")) == "It is Bo’s turn."


def test_undo_goes_back_through_ones_own_entries_and_each_can_be_put_back(ada, bo):
    bo.score("ones", 1, player=2)
    ada.score("twos", 4)
    bo.score("twos", 8, player=2)
    seen = []
    for form in ["#undo-form"] * 2 + ["#redo-form"] * 2:
        press(ada, form)
        seen.append(ada.totals)
    assert seen == [[3, 9], [0, 9], [3, 9], [7, 9]]
    assert ada.page.select_one("#redo-form").has_attr("hidden")


def test_what_one_wrote_for_another_says_so_and_is_ones_own_to_undo(ada, bo):
    assert tap(bo, "twos", 4, player=1) == "You are writing for Ada. It is your turn."
    ada.score("threes", 9)
    press(bo, "#undo-form")
    assert bo.totals == [12, 0]
    assert words(bo.page.select_one(".latest")) == "Took back “Ada: 4 in Twos”"


def test_undo_in_farkle_leaves_the_others_turns(ada, bo):
    ada.new_game(game="farkle")
    for player, points in [(1, 500), (2, 600), (1, 700), (2, 800)]:
        ada.play(player=player, points=points)
    for _tap in range(2):
        press(ada, "#undo-form")
    assert ada.totals == [0, 1400]


@pytest.mark.parametrize("way_back", ["#redo-form", "#undo-form"])
def test_undo_is_no_free_roll(ada, bo, way_back):
    ada.post("aids/", {"screen_dice": "on"})
    bo.post("dice/", {"player": 2, "was": 0})
    bo.look()
    thrown = bo.document["moves"][-1]["thrown"]
    bo.play(player=2, box="chance", dice="".join(map(str, thrown)))
    ada.score("twos", 4)
    press(bo, "#undo-form")
    assert row(bo.look(), "Chance") == ["", ""]
    assert bo.document["moves"][-1]["thrown"] == thrown
    assert words(ada.look().select_one("#pick-up button")) == "Roll for Bo"
    choose(bo, everyone="on")
    press(bo, way_back)
    assert bo.totals == [7, sum(thrown)]
    assert words(bo.page.select_one("#pick-up button")) == "Roll"  # the dice are used up


def test_two_undos_on_a_device_alone_are_both_put_back(host):
    for form in ["#undo-form"] * 2 + ["#redo-form"] * 2:
        press(host, form)
    assert (host.names, host.totals) == (["Ada", "Bo"], [3, 0])


def test_the_host_sees_who_has_arrived(ada, guest):
    def arrived():
        return [words(name) for name in parse(ada.get("share/arrivals/")).select("li")]

    assert arrived() == ["Ada has joined", "Bo has not joined"]
    ada.look()
    choose(guest, 2)
    assert ada.poll()["Scoresheet-Reply"] == "sheet"
    assert arrived() == ["Ada has joined", "Bo has joined"]


def test_a_guest_shows_only_the_link_that_they_came_by_and_only_while_it_lasts(host, guest):
    def shown(device):
        return [field["value"] for field in parse(device.get("invitation/")).select(".link input")]

    watcher, link = Visitor(), host.link("watch")
    watcher.join(link)
    assert (shown(guest), shown(watcher)) == ([guest.invitation], [link])
    host.post("share/revoke/", {"role": "score"})
    assert shown(guest) == []


@pytest.mark.parametrize(("fields", "code"), [({"player": "x"}, 400), ({"player": 9}, 204)])
def test_what_names_no_player_is_no_answer(guest, fields, code):
    assert guest.post("holder/", fields).status_code == code
    assert asked(guest)


@pytest.mark.parametrize(
    ("other", "said"),
    [("Ada", "Bartholomew’s turn"), ("Bartholomew Jones", "Bart. Smythe’s turn")],
)
def test_the_heading_shortens_a_long_name_as_far_as_it_stays_clear(host, other, said):
    host.change_setup(name_1=other, name_2="Bartholomew Fitzgerald-Smythe")
    assert heading(host) == said
