"""Entering a turn by its dice."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from .. import access
from ..display import rolls
from ..forms.rolls import RollForm
from . import replies
from .replies import Request


@require_safe
def enter(request: Request, game_id: str) -> HttpResponse:
    table = access.open_game(request, game_id)
    template, context = rolls.panel(table.sheet, RollForm(request.GET).tapped(table.sheet))
    return replies.panel(request, template, {"table": table, **context})
