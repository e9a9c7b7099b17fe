import pytest

from scoresheet.urls import game_patterns

ROUTES = [str(pattern.pattern) for pattern in game_patterns]


@pytest.mark.parametrize("route", ROUTES)
def test_knowing_a_games_id_gives_no_access(visitor, stranger, route):
    visitor.score("ones", 3)
    stranger.score("ones", 1)
    stranger.url = visitor.url
    replies = [stranger.get(route), stranger.post(route, {"player": 1, "box": "twos", "points": 2})]
    assert {reply.status_code for reply in replies} in ({404}, {404, 405})
    assert visitor.totals == [3, 0]
