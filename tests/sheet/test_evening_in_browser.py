import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_axe

pytestmark = pytest.mark.slow


def end(me):
    me.button("New game").click()
    me.unfold("More choices")
    me.choose("End this game now")
    me.button("Yes, go ahead").click()


@pytest.mark.both_builds
def test_the_second_game_keeps_its_number_and_ends_with_so_far(arrive):
    me = arrive(viewport={"width": 360, "height": 640})
    me.score("Ones", 3)
    end(me)
    me.button("Rematch").click()
    expect(me.page.locator(".turn")).to_contain_text("Player 2’s turn")
    me.score("Twos", 4, "Player 2")
    expect(me.page.locator("#game-number")).to_have_text("Game 2")
    end(me)
    expect(me.page.get_by_role("region", name="So far")).to_contain_text("Player 2 leads")
    expect(me.button("Rematch")).to_be_in_viewport(ratio=1)
    check_axe(me)
    me.button("Copy or share the result").click()
    me.choose("Copy")
    expect(me.button("Copied")).to_be_visible()


def test_five_alike_is_cheered_once_on_every_screen(me, arrive):
    def cheer(player):
        return player.page.locator(".app > .hurrah")

    tv = arrive(reduced_motion="reduce")
    tv.page.goto(me.share("For watching"))
    tv.expect_totals(0, 0)
    me.score("5 of a kind", 50)
    expect(cheer(me)).to_have_css("pointer-events", "none")
    expect(cheer(tv)).to_contain_text("Five alike! Player 1")
    expect(cheer(tv)).to_have_css("animation-name", "none")
    me.page.reload()
    expect(cheer(tv)).to_have_count(0)
    me.score("Ones", 3, "Player 2")
    tv.expect_totals(50, 3)
    assert (cheer(me).count(), cheer(tv).count()) == (0, 0)
