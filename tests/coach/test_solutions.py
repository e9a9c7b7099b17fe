import os
from contextlib import contextmanager
from functools import partial

import filelock
import pytest

from scoresheet.coach import building, solutions
from scoresheet.coach.solutions import NotReady, RuleSet
from tests import games
from tests.coach.own import own_sheet
from tests.waiting import until

RULES = RuleSet.of(games.sheet())
OTHER = RuleSet.of(games.sheet(joker="off"))


@pytest.fixture
def whole(monkeypatch, tmp_path):
    """A good table's bytes, and then an empty data folder."""
    building.build(RULES)
    content = RULES.file.read_bytes()
    monkeypatch.setenv("SCORESHEET_DATA", str(tmp_path))
    for name, value in [("_builder", None), ("_retry_at", 0.0)]:
        monkeypatch.setattr(building, name, value)
    solutions.folder().mkdir()
    yield content
    if building._builder:
        building._builder.communicate(timeout=60)


def wait_for(rules):
    """Returns what the coach said until the table came, or failed to."""
    seen = []

    def has_ended():
        try:
            solutions.get(rules)
        except NotReady as waiting:
            seen.append(waiting)
            return bool(waiting.fault)
        return True

    until(has_ended, seconds=120)
    return seen


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-4], lambda b: b + b"1234", lambda b: b[:-1] + b"x"]
)
def test_a_damaged_table_is_not_used(whole, damage):
    RULES.file.write_bytes(damage(whole))
    assert solutions.read(RULES) is None


def test_a_table_of_other_rules_is_not_used(whole):
    OTHER.file.write_bytes(whole)
    assert solutions.read(OTHER) is None


@pytest.mark.slow
def test_it_is_rebuilt_off_the_request_with_progress_and_outdated_ones_go(whole):
    RULES.file.write_bytes(b"damaged")
    (solutions.folder() / "outdated.table").write_bytes(whole)
    assert any(0 < waiting.percent < 100 for waiting in wait_for(RULES))
    building._builder.wait(timeout=60)
    assert RULES.file.read_bytes() == whole
    assert [file.name for file in solutions.folder().glob("*.*")] == [RULES.file.name]


def test_a_server_starts_one_build_at_a_time(whole):
    with building._turn_to_build():
        building.order(RULES)
        first = building._builder
        building.order(OTHER)
        assert building._builder is first
        RULES.file.write_bytes(whole)  # as the other process would
        written = RULES.file.stat().st_mtime_ns
    assert first.wait(timeout=60) == 0
    assert RULES.file.stat().st_mtime_ns == written


def test_a_build_waits_for_the_one_under_way(whole, monkeypatch):
    with building._turn_to_build():
        monkeypatch.setattr(building, "FileLock", partial(filelock.FileLock, timeout=0))
        with pytest.raises(filelock.Timeout):
            building.build(RULES)
    assert not list(solutions.folder().glob("*.*"))


def test_a_table_that_came_during_the_wait_is_not_built_again(whole, monkeypatch):
    @contextmanager
    def after_another_build():
        RULES.file.write_bytes(whole)
        yield

    monkeypatch.setattr(building, "_turn_to_build", after_another_build)
    progress = []
    building.build(RULES, progress.append)
    assert progress == []


@pytest.mark.slow
def test_a_failed_build_names_its_cause(whole):
    RULES.file.mkdir()
    assert "Is a directory" in wait_for(RULES)[-1].fault


def small(points):
    boxes = [{"key": "any", "name": "Any", "ways": [{"points": points}]}]
    return RuleSet.of(own_sheet(boxes))


def test_an_own_sheets_table_is_built_off_the_request(whole):
    assert not wait_for(small(7))[-1].fault
    assert list(solutions.get(small(7))) == [0, 7]


@pytest.mark.parametrize(("limit", "most"), [("MOST_SOLUTIONS", 2), ("MOST_BYTES", 24)])
def test_the_folder_keeps_only_the_newest_tables(whole, monkeypatch, limit, most):
    monkeypatch.setattr(building, limit, most)
    for points in (1, 2, 3):
        building.build(small(points))
        os.utime(small(points).file, (points, points))
    assert set(solutions.folder().glob("*.*")) == {small(2).file, small(3).file}


def test_a_build_that_takes_too_long_is_given_up(whole, monkeypatch):
    monkeypatch.setattr(building, "MOST_SECONDS", -1)
    with pytest.raises(TimeoutError):
        building.build(small(1))
    assert not list(solutions.folder().glob("*.*"))
