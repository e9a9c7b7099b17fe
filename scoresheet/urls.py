from django.urls import include, path

from .views import errors, guide, moves, new_game, players, printing, restore, roll, sheet

game_patterns = [
    path("", sheet.show, name="sheet"),
    path("pick/", sheet.pick, name="pick"),
    path("moves/", moves.play, name="moves"),
    path("roll/", roll.enter, name="roll"),
    path("players/", players.edit, name="players"),
    path("new/", new_game.start, name="new"),
    path("open/", new_game.bring_back, name="open"),
    path("print/", printing.choose, name="print"),
    path("sheet.pdf", printing.download, name="pdf"),
]

urlpatterns = [
    path("", sheet.home, name="home"),
    path("games/<slug:game_id>/", include(game_patterns)),
    path("restore/", restore.take_copy, name="restore"),
    path("rules/", guide.show, name="rules"),
    path("rules/<slug:key>/", guide.show, name="rules"),
    path("<slug:key>/", sheet.home, name="game"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
