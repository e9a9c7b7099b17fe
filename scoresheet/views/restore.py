"""Taking back a browser's copy of a game, when the cookie or the server's data is gone."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods

from rules import game_file
from rules.errors import Refusal

from .. import access, storage
from ..forms.new_game import TokenForm
from . import errors, replies
from .replies import Request


@require_http_methods(["GET", "POST"])
@ensure_csrf_cookie
def take_copy(request: Request) -> HttpResponse:
    if request.method == "GET":  # for the CSRF cookie, which may be gone as well
        return HttpResponse(status=204)
    form = TokenForm(request.POST)
    if not form.is_valid():
        return errors.copy_refused(request, _("Its key is damaged."))
    try:
        copy = game_file.read(request.POST.get("document", ""))
        table, refusals = storage.restore(form.cleaned_data["token"], copy)
    except Refusal as refusal:
        return errors.copy_refused(request, str(refusal))
    access.hold(request, table, current=access.current_game(request) is None)
    if not refusals:
        return replies.sheet(request, table)
    lead = _("Some entries in this browser’s copy clash with the saved game, and were left out.")
    return replies.sheet(request, table, {"text": " ".join([lead, *map(str, refusals[:10])])})
