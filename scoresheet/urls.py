from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import include, path
from django.utils.module_loading import import_string

from .coach import dice_views as dice
from .coach import views as coach
from .frame import handlers
from .frame import views as frame
from .past import export_views as export
from .past import result_views as results
from .past import views as past
from .printing import views as printing
from .setup import new_game_views as new_game
from .setup import players_views as players
from .setup.names_form import NamesForm
from .setup.setup_form import SetupForm
from .sharing import book_views as book
from .sharing import copy_views as copies
from .sharing import home_screen_views as home_screen
from .sharing import table_views as tables
from .sheet import guide_views as guide
from .sheet import scoring_views as scoring
from .sheet import views as sheet
from .standings import views as standings

WHOLE_SETUP = {"form_class": SetupForm}
NAMES_ONLY = {"form_class": NamesForm}


def _later(module: str, name: str) -> Callable[..., Any]:
    """A view that is imported when first asked for, so that the static site starts without it."""

    def view(request: HttpRequest, **captured: str) -> Any:
        return import_string(f"scoresheet.{module}.{name}")(request, **captured)

    return view


importing = partial(_later, "importing.views")
own_sheets = partial(_later, "own_sheets.views")
editor = partial(_later, "own_sheets.editor_views")


game_patterns = [
    path("", sheet.show, name="sheet"),
    path("pick/", scoring.pick, name="pick"),
    path("moves/", scoring.play, name="moves"),
    path("move/", scoring.move, name="move"),
    path("roll/", scoring.roll, name="roll"),
    path("players/", players.edit, WHOLE_SETUP, name="players"),
    path("players/rearrange/", players.rearrange, WHOLE_SETUP, name="rearrange_players"),
    path("players/new/", players.for_a_new_game, WHOLE_SETUP, name="players_for_a_new_game"),
    path("names/", players.edit, NAMES_ONLY, name="names"),
    path("names/rearrange/", players.rearrange, NAMES_ONLY, name="rearrange_names"),
    path("names/waiting/", players.take_waiting_names, name="waiting_names"),
    path("names/new/", players.for_a_new_game, NAMES_ONLY, name="names_for_a_new_game"),
    path("change/", editor("change"), name="change"),
    path("change/part/", editor("change_part"), name="change_part"),
    path("change/play/", editor("save_and_play"), name="save_and_play"),
    path("change/save/", editor("save_for_later"), name="save_for_later"),
    path("new/", new_game.new, name="new"),
    path("new/name/", new_game.add_name, name="add_name"),
    path("new/separate/", new_game.at_a_separate_table, name="separate_table"),
    path("rematch/", new_game.rematch, name="rematch"),
    path("another/", new_game.another_game, name="another_game"),
    path("open/", new_game.bring_back, name="open"),
    path("print/", printing.choose, name="print"),
    path("print/preview/", printing.preview, name="preview"),
    path("sheet.pdf", printing.download, name="pdf"),
    path("evening.pdf", printing.evening, name="evening"),
    path("text/", sheet.result_as_text, name="text"),
    path("watch/", sheet.show, {"watching": True}, name="watch"),
    path("more/", tables.more, name="more"),
    path("rules/", guide.of_game, name="game_rules"),
    path("aids/", coach.choose, name="aids"),
    path("coach/", coach.report, name="coach"),
    path("dice/", dice.roll, name="dice"),
    path("draw/", dice.draw, name="draw"),
    path("computer/", dice.computer, name="computer"),
    path("computer/skip/", dice.skip_ahead, name="skip"),
    path("note/", past.note, name="note"),
    path("result/", results.correct, name="result"),
    path("game.json", export.one_game, name="file"),
    path("delete/", past.delete, name="delete"),
    path("undelete/", past.undelete, name="undelete"),
]

sharing_patterns = []
if not settings.ON_DEVICE:  # where there is nobody to share with
    from .sharing import device_views as devices
    from .sharing import holder_views as holder
    from .sharing import invitation_views as invitations
    from .sharing import join_views as joining

    game_patterns += [
        path("share/", invitations.share, name="share"),
        path("share/link/", invitations.invite, name="link"),
        path("share/revoke/", invitations.revoke, name="revoke"),
        path("share/arrivals/", invitations.who_has_arrived, name="arrivals"),
        path("invitation/", invitations.pass_on, name="pass_on"),
        path("holder/", holder.choose, name="holder"),
    ]
    sharing_patterns += [
        path("join/", joining.join, name="join"),
        path("join/book/", joining.join_book, name="join_book"),
        path("book/add/", devices.add, name="add_device"),
        path("book/devices/<slug:device_id>/name/", devices.rename, name="rename_device"),
        path("book/devices/<slug:device_id>/remove/", devices.remove, name="remove_device"),
        path("book/recovery/", devices.new_recovery_code, name="recovery"),
        path("book/recovery/print/", devices.print_recovery_code, name="print_recovery"),
    ]

urlpatterns = [
    *sharing_patterns,
    path("", sheet.home, name="home"),
    path("games/<slug:game_id>/", include(game_patterns)),
    path("book/", book.show, name="book"),
    path("tables/<slug:table_id>/", sheet.table, name="table"),
    path("tables/<slug:table_id>/close/", tables.close, name="close"),
    path("tables/<slug:table_id>/sit/", tables.sit, name="sit"),
    path("tables/<slug:table_id>/leave/", tables.leave, name="leave"),
    path("restore/", copies.hand_in, name="hand_in"),
    path("restore/device/", copies.introduce, name="introduce"),
    path("restore/fingerprints/", copies.fingerprints, name="fingerprints"),
    path("restore/copies/", copies.copies, name="copies"),
    path("past/", past.games, name="past"),
    path("past/statistics/", standings.ranked, name="statistics"),
    path("past/statistics/standings.pdf", standings.on_paper, name="standings_pdf"),
    path("past/statistics/person/", standings.person, name="person"),
    path("past/statistics/merge/", standings.merge, name="merge"),
    path("past/statistics/separate/", standings.separate, name="separate"),
    path("past/games.zip", export.all_games, name="export"),
    path("past/copy.zip", export.all_games, {"is_copy": True}, name="save_copy"),
    path("past/games-from-<int:start>.zip", export.one_part, name="export_part"),
    path("past/results.csv", export.results, name="results"),
    path("past/add/", results.add, name="add_result"),
    path("past/import/", importing("upload"), name="import"),
    path("past/import/results/", importing("import_spreadsheet"), name="import_results"),
    path("past/imports/", importing("listed"), name="imports"),
    path("past/imports/<slug:import_id>/undo/", importing("undo"), name="undo_import"),
    path("past/erase/", book.erase, name="erase"),
    path("own-sheets/", own_sheets("show"), name="own_sheets"),
    path("own-sheets/<slug:key>/sheet.json", own_sheets("as_file"), name="sheet_file"),
    path("own-sheets/<slug:key>/sheet.pdf", own_sheets("on_paper"), name="sheet_pdf"),
    path(
        "own-sheets/<slug:key>/change/",
        editor("change_kept"),
        name="change_sheet",
    ),
    path("own-sheets/<slug:key>/remove/", own_sheets("remove"), name="remove_sheet"),
    path(
        "own-sheets/<slug:key>/bring-back/",
        own_sheets("bring_back"),
        name="bring_back_sheet",
    ),
    path("home-screen/", home_screen.steps, name="home_screen"),
    path("home-screen/file/", home_screen.file_dialog, name="file_dialog"),
    path("preferences/", frame.choose_preferences, name="preferences"),
    path("rules/", guide.show, name="rules"),
    path("rules/<slug:key>/", guide.show, name="rules"),
    path("<slug:key>/", sheet.home, name="game"),
]

if settings.ON_DEVICE:
    urlpatterns = [
        path("blank/", printing.list_pads, name="pads"),
        path("pads/<str:name>", printing.pad_in_browser),
        *urlpatterns,
    ]

handler400 = handlers.bad_request
handler403 = handlers.forbidden
handler404 = handlers.not_found
handler500 = handlers.server_error
