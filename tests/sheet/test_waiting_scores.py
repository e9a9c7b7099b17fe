"""A score that has waited in the browser keeps the time of its tap."""

from datetime import UTC, datetime, timedelta

import pytest

from scoresheet.models import Seat, StoredGame
from tests.visitor import HTMX


def send(visitor, box, waited):
    headers = HTMX | {"Scoresheet-Offset": "0", "Scoresheet-Waited": str(waited)}
    reply = visitor.post("moves/", {"player": 1, "box": box, "points": 0}, headers)
    assert reply.status_code == 200
    visitor.look()
    return datetime.fromisoformat(visitor.document["moves"][-1]["at"])


def test_a_game_scored_offline_has_the_date_on_which_it_was_played(visitor):
    three_days = timedelta(days=3)
    first = send(visitor, "ones", three_days // timedelta(seconds=1))
    second = send(visitor, "twos", 0)
    assert three_days <= second - first < three_days + timedelta(minutes=5)
    assert StoredGame.objects.get().started == first
    assert {seat.date for seat in Seat.objects.all()} == {first.date()}


@pytest.mark.parametrize("waited", [-3600, "NaN", "", 50 * 365 * 24 * 3600, "9" * 30])
def test_a_wait_that_cannot_be_right_counts_as_none(visitor, waited):
    assert abs(send(visitor, "ones", waited) - datetime.now(UTC)) < timedelta(minutes=5)
