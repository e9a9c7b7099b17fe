import io
import json
import tracemalloc
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from rules import game_file
from rules.log import MAX_MOVES
from scoresheet.book import replayed
from scoresheet.hosting import limits
from tests.games import FIFTY, box, data
from tests.visitor import fields_of, parse, words

METHODS = [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


def archive(content, method):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as packed:
        packed.writestr("game.json", content)
    return file.getvalue()


def notes(prefix, count, note=""):
    return [{"id": f"{prefix}{n}", "note": note} for n in range(count)]


def resume(visitor, game):
    visitor.upload(game)
    visitor.client.post(visitor.past[0].form["action"])
    visitor.look()


@pytest.mark.parametrize("method", METHODS)
def test_an_archive_is_read_and_its_damage_named(visitor, method):
    whole = archive(json.dumps(data(FIFTY)), method)
    assert "a.zip is a damaged" in visitor.upload(("a.zip", whole[:55] + bytes(20) + whole[75:]))
    assert visitor.upload(("a.zip", whole)) == "1 game added."


@pytest.mark.parametrize("method", METHODS)
def test_an_archive_is_not_unpacked_past_the_limit(visitor, method):
    packed = archive(bytes(16 * game_file.MAX_BYTES), method)
    tracemalloc.start()
    try:
        assert "up to 1 MB" in visitor.upload(("a.zip", packed))
        assert tracemalloc.get_traced_memory()[1] < 12 * game_file.MAX_BYTES
    finally:
        tracemalloc.stop()


def test_two_copies_that_are_too_large_together_are_named(visitor):
    first, second = (data(*notes(p, 1200, "x" * 450)) | {"id": "g"} for p in "ab")
    assert "larger than a game can be" in visitor.upload(first, second)


def test_no_log_is_replayed_inside_a_transaction(visitor, monkeypatch):
    outside, depths, read = len(connection.atomic_blocks), set(), game_file.read

    def watched(text):
        depths.add(len(connection.atomic_blocks))
        return read(text)

    monkeypatch.setattr(game_file, "read", watched)
    monkeypatch.setattr(replayed, "cache", replayed.Cache(0))
    start = data(FIFTY) | {"id": "g"}
    visitor.upload(start, start | {"moves": [FIFTY, box("ones", 3)]})
    visitor.score("threes", 9)
    visitor.link("score")
    visitor.new_game()
    assert depths == {outside}


def test_the_cache_is_bounded_by_the_size_of_its_games():
    cache = replayed.Cache(300)
    first, second, third = (json.dumps(data(*notes(prefix, 100))) for prefix in "abc")
    oldest, _, newest = map(cache.read, (first, second, third))
    assert cache.weight <= 300
    assert cache.read(third) is newest
    assert cache.read(first) is not oldest


def test_copies_of_a_stored_game_have_a_rate_limit(visitor, settings, monkeypatch):
    monkeypatch.setattr(limits, "_imports", limits.Rate("IMPORTS_PER_HOUR"))
    settings.IMPORTS_PER_HOUR = 2
    visitor.score("threes", 9)
    visitor.look()
    codes = [visitor.hand_in(visitor.copy).status_code for _ in range(3)]
    assert codes == [200, 200, 429]


def test_a_full_log_refuses_the_draw_and_can_be_ended(visitor):
    resume(visitor, data(*notes("n", MAX_MOVES)))
    refusal = visitor.post("draw/", {})
    assert (refusal.status_code, "up to 5000 moves" in refusal.text) == (400, True)
    assert visitor.end_game().status_code == 200
    assert game_file.read(visitor.get("game.json").content).sheet.ended


def test_a_full_file_keeps_room_to_be_ended(visitor, monkeypatch):
    visitor.score("threes", 9)
    monkeypatch.setattr(game_file, "MAX_BYTES", len(visitor.get("game.json").content) + 200)
    refusal = visitor.score("fours", 8)
    assert refusal.status_code == 422
    assert "kept for ending it" in refusal.text + str(refusal.headers)
    assert visitor.end_game().status_code == 200


@pytest.mark.parametrize(
    ("content", "said"), [(json.dumps(data(FIFTY)), "1 game added."), ("{", "not valid JSON")]
)
def test_the_import_form_ends_on_a_page_that_can_be_loaded_again(visitor, content, said):
    form = parse(visitor.client.get("/past/")).select_one("form.import")
    fields = fields_of(form) | {"files": SimpleUploadedFile("a.json", content.encode())}
    response = visitor.client.post(form["action"], fields, follow=True)
    assert response.request["REQUEST_METHOD"] == "GET"
    assert said in words(parse(response).main)
    assert said not in words(parse(visitor.client.get("/past/")).main)
