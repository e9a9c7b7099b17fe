"""Adding a result, correcting it, and keeping it like any other game."""

import json
from datetime import date

import pytest
from django.utils import timezone

from rules import game_file
from rules.registry import GAMES
from rules.results import record
from scoresheet.models import StoredGame
from scoresheet.urls import game_patterns
from tests.visitor import HTMX, fields_of, parse, words

TYPED = {"date": "1965-12-24", "name_1": "Ada", "total_1": 212, "name_2": "Bo", "total_2": 240}


def form_at(visitor, address):
    return fields_of(parse(visitor.client.get(address)).select_one("main form"))


def send(visitor, **changes):
    return visitor.client.post("/past/add/", form_at(visitor, "/past/add/") | TYPED | changes)


def add(visitor, **changes):
    """Returns the result's own address."""
    return f"/games/{send(visitor, **changes).url.partition('added=')[2]}/"


def correct(visitor, url, **changes):
    return visitor.client.post(url + "result/", form_at(visitor, url + "result/") | changes)


def listed(visitor):
    return [words(game.select_one(".scores")) for game in visitor.past]


def copies(visitor):
    held = visitor.client.get("/restore/fingerprints/").json()["held"]
    found = visitor.client.get("/restore/copies/", {"id": [id for id, _mark in held]}).json()
    return [{"id": copy["id"], "document": json.loads(copy["text"])} for copy in found["copies"]]


def test_a_result_is_listed_with_its_date_winner_and_note(visitor):
    add(visitor, kind="yatzy", note="At the lake")
    (game,) = visitor.past
    assert words(game.find_previous("h2")) == "Dec. 24, 1965 Friday Yatzy"
    assert words(game).startswith("Ada 212 Bo 240 At the lake Yatzy · Bo wins!")
    assert [words(button) for button in game.select("form > .button")] == ["Correct it"]


def test_the_form_comes_back_with_the_names_for_the_next_result(visitor):
    page = parse(visitor.client.get(send(visitor, kind="farkle", total_1=-500).url))
    assert words(page.select_one("[role=status]")) == "The result is added. Bo 240 Ada -500"
    assert page.select_one("option[selected]")["value"] == "farkle"
    fields = fields_of(page.select_one("main form"))
    assert [fields[key] for key in TYPED] == ["1965-12-24", "Ada", "", "Bo", ""]


def test_two_games_with_the_same_totals_are_two_results(visitor):
    assert add(visitor) != add(visitor)
    assert len(visitor.past) == 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"total_2": 1576}, "Bo’s total is too high: in Yahtzee it can be 1575 at most."),
        ({"total_2": "9" * 400}, "Bo’s total is too high: in Yahtzee it can be 1575 at most."),
        ({"total_2": -1}, "Bo’s total is too low: in Yahtzee it cannot be below 0."),
        ({"total_2": "2.5"}, "A total is a whole number, such as 212."),
        ({"total_2": ""}, "Enter Bo’s total, or clear the name."),
        ({"total_9": 0}, "Enter a name for this total."),
        ({"name_2": "a DA"}, "a DA is in this result twice. Change one of the names."),
        (
            {"kind": "yams", "total_2": 543},
            "Bo’s total is too high: in Yams (1 column, 13 boxes) it can be 375 at most.",
        ),
        ({"name_2": "B" * 31}, "A name can have up to 30 characters."),
        ({"date": "0098-12-24"}, "That is before 1900. Check the year."),
        ({"date": "2998-12-24"}, "That date is still to come. Check the year."),
        ({"date": "1998-02-30"}, "Write the date as 2026-03-14."),
        ({"note": "x" * 501}, "A note can have up to 500 characters."),
        (dict.fromkeys(TYPED, ""), "Enter at least one name and total."),
    ],
)
def test_a_slip_is_named_and_what_was_typed_is_kept(visitor, changes, message):
    reply = send(visitor, **changes)
    page = parse(reply)
    assert reply.status_code == 422
    assert [words(error) for error in page.select(".error")] == [message]
    assert not page.select("details:not([open]) .error")
    typed = {key: str(value) for key, value in (TYPED | changes).items() if key != "note"}
    assert typed.items() <= fields_of(page.select_one("main form")).items()
    assert not StoredGame.objects.exists()


def test_a_correction_is_a_move_and_puts_the_result_in_its_place(visitor):
    url = add(visitor)
    add(visitor, date="1980-01-01", total_1=1)
    add(visitor, date="", total_1=2)
    assert listed(visitor) == ["Ada 1 Bo 240", "Ada 212 Bo 240", "Ada 2 Bo 240"]
    correct(visitor, url, date="1999-01-02", name_1="", total_1="", name_7="Cy", total_7=300)
    assert listed(visitor) == ["Bo 240 Cy 300", "Ada 1 Bo 240", "Ada 2 Bo 240"]
    assert "Jan. 2, 1999" in words(visitor.past[0].find_previous("h2"))
    assert "Cy wins!" in words(visitor.past[0])
    assert len(visitor.client.get(url + "game.json").json()["moves"]) == 1


def test_a_correction_is_held_to_the_limit_too(visitor):
    assert correct(visitor, add(visitor, kind="yatzy"), total_1=379).status_code == 422
    assert listed(visitor) == ["Ada 212 Bo 240"]


def test_a_correction_from_an_old_page_is_shown_the_newer_one_first(visitor):
    url = add(visitor)
    old = form_at(visitor, url + "result/")
    correct(visitor, url, total_1=221)
    page = parse(visitor.client.post(url + "result/", old | {"total_2": 204}))
    assert "corrected elsewhere" in words(page.select_one(".error"))
    assert listed(visitor) == ["Ada 221 Bo 240"]
    assert "Ada 221" in words(page.select_one(".saved-result"))
    visitor.client.post(url + "result/", fields_of(page.select_one("main form")))
    assert listed(visitor) == ["Ada 212 Bo 204"]


def test_a_sheet_has_no_result_to_correct(visitor):
    visitor.score("ones", 3)
    assert visitor.get("result/").status_code == 404


def test_a_stranger_sees_nothing_of_a_result(visitor, stranger):
    url = add(visitor)
    assert stranger.client.get(url + "result/").status_code == 404
    assert b"Ada" not in stranger.client.get(f"/past/add/?added={url.split('/')[2]}").content


def test_a_result_is_exported_and_imported_once(visitor, stranger):
    url = add(visitor)
    first = visitor.client.get(url + "game.json").json()
    correct(visitor, url, total_1=250)
    archive = ("games.zip", visitor.client.get("/past/games.zip").content)
    assert stranger.upload(first) == "1 game added."
    assert "1 brought up to date" in stranger.upload(archive)
    assert "1 was here already" in visitor.upload(archive)
    assert listed(visitor) == listed(stranger) == ["Ada 250 Bo 240"]


def test_a_corrected_result_comes_back_from_the_browsers_copy(visitor, stranger):
    correct(visitor, add(visitor), total_1=250)
    [copy] = copies(visitor)
    StoredGame.objects.all().delete()
    assert stranger.hand_in(copy)["Scoresheet-Reply"] == "sheet"
    assert copies(stranger) == [copy]
    assert listed(stranger) == ["Ada 250 Bo 240"]
    assert stranger.names == ["Player 1", "Player 2"]


def test_a_result_is_deleted_and_brought_back(visitor):
    url = add(visitor)
    visitor.client.post(url + "delete/")
    assert listed(visitor) == []
    visitor.client.post(url + "undelete/")
    assert listed(visitor) == ["Ada 212 Bo 240"]
    assert visitor.names == ["Player 1", "Player 2"]


def test_a_result_is_no_table_to_go_to(visitor):
    visitor.score("ones", 3)
    correct(visitor, add(visitor, date=timezone.now().date().isoformat()), total_1=250)
    assert not parse(visitor.get("more/")).select('[action$="sit/"]')


def test_a_result_is_never_the_game_to_go_on_from(visitor):
    visitor.change_setup(joker="off")
    visitor.look("/yatzy/")
    visitor.score("ones", 3)
    playing, today = visitor.id, timezone.now().date().isoformat()
    correct(visitor, add(visitor, date=today), total_1=250)
    visitor.upload(game_file.to_data(record(GAMES["yahtzee"], date.max, [("Cy", 1)])))
    visitor.look()
    assert visitor.id == playing
    page = visitor.new_game(game="yahtzee")
    assert visitor.document["options"]["joker"] == "off"
    assert page.select_one(".bring-back")["action"] == f"/games/{playing}/open/"


@pytest.mark.parametrize("route", [str(pattern.pattern) for pattern in game_patterns])
def test_every_route_of_a_game_answers_for_a_result(visitor, settings, route):
    settings.ON_DEVICE = route == "sheet.pdf"  # which spares the PDF's worker
    url, fields = add(visitor), {"player": 1, "box": "ones", "points": 3, "token": "t" * 32}
    for headers in ({}, HTMX):
        looked = visitor.client.get(url + route, headers=headers, follow=True)
        assert looked.status_code in (200, 405, 422)
        assert visitor.client.post(url + route, fields, headers=headers).status_code < 500
        visitor.client.post(url + "undelete/")
    assert listed(visitor) == ["Ada 212 Bo 240"]
    assert visitor.names == ["Player 1", "Player 2"]


def test_the_address_of_its_sheet_leads_to_the_result(visitor):
    url = add(visitor)
    assert visitor.client.get(url + "watch/").url == url + "result/"
    refused = visitor.client.post(url + "moves/", {"end": "true"}, headers=HTMX)
    assert refused.text == "This is a result without a sheet. It can only be corrected."


def test_a_result_prints_with_its_date(visitor):
    page = words(parse(visitor.client.get(add(visitor) + "print/preview/")))
    assert all(part in page for part in ("Dec. 24, 1965", "Ada", "212", "240"))


def test_score_reads_a_result(run, tmp_path):
    file = tmp_path / "result.json"
    file.write_text(game_file.write(record(GAMES["yatzy"], None, [("Ada", 212), ("Bo", 240)])))
    assert json.loads(run("score", "--json", file).stdout) == {
        "ok": True,
        "finished": True,
        "winners": [2],
        "players": [{"id": 1, "name": "Ada", "total": 212}, {"id": 2, "name": "Bo", "total": 240}],
    }
    assert " ".join(run("score", file).stdout.split()[1:]) == (
        "Ada Bo Total 212 240 Game over: Bo wins!"
    )


def test_the_form_starts_with_todays_date(visitor):
    send(visitor, date=form_at(visitor, "/past/add/")["date"])
    assert "Ada" in words(parse(visitor.client.get("/past/statistics/?period=today")))


def scale_fields(visitor, address):
    page = parse(visitor.client.get(address))
    return [field["name"] for field in page.select(".result-scale:not([hidden]) [name]")]


def test_a_result_states_its_scale_where_its_game_has_several(visitor):
    def stated(url):
        return visitor.client.get(url + "game.json").json()["result"].get("options")

    plain = add(visitor, scale_farkle="1")
    assert (stated(plain), scale_fields(visitor, plain + "result/")) == (None, [])
    assert scale_fields(visitor, "/past/add/") == []
    short = add(visitor, kind="farkle", scale_farkle="5000")
    assert stated(short) == {"target": 5000}
    assert scale_fields(visitor, short + "result/") == ["scale_farkle"]
    assert "Farkle (played to 5000)" in words(visitor.past[0])
    assert form_at(visitor, "/past/add/")["scale_farkle"] == "5000"
    assert stated(add(visitor, kind="farkle", scale_farkle="")) is None
    assert send(visitor, kind="farkle", scale_farkle="1").status_code == 422


def test_a_correction_changes_the_scale_only_if_asked(visitor):
    url, three = add(visitor, kind="yams", scale_yams=""), GAMES["yams"].scale({"columns": 3}).key
    correct(visitor, url, total_1=543)
    assert form_at(visitor, url + "result/")["scale_yams"] == ""
    correct(visitor, url, scale_yams=three)
    correct(visitor, url, total_1=544)
    assert form_at(visitor, url + "result/")["scale_yams"] == three


@pytest.mark.parametrize(
    ("changes", "answer", "kept"),
    [
        ({"name_1": "Ida"}, None, ["Ida 212 Bo 240"]),
        ({"kind": "yatzy", "name_1": "Ida"}, None, ["Ida 212 Bo 240"]),
        ({"total_1": 1, "total_2": 2}, None, ["Ada 1 Bo 2", "Ada 212 Bo 240"]),
        ({"total_1": 221}, "same", ["Ada 221 Bo 240"]),
        ({"total_1": 221}, "another", ["Ada 221 Bo 240", "Ada 212 Bo 240"]),
    ],
)
def test_saving_again_after_back_corrects_adds_or_asks(visitor, changes, answer, kept):
    fields = form_at(visitor, "/past/add/") | TYPED
    visitor.client.post("/past/add/", fields)
    fields |= changes
    if answer:
        page = parse(visitor.client.post("/past/add/", fields))
        assert "Bo 240 Ada 212" in words(page.select_one(".result-question"))
        assert listed(visitor) == ["Ada 212 Bo 240"]
        fields = fields_of(page.select_one("main form")) | {"it_is": answer}
    for _twice in range(2):
        assert visitor.client.post("/past/add/", fields).status_code == 302
    assert listed(visitor) == kept
