"""Which one are you?"""

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from ..book import holders
from ..frame import access
from ..frame.dialogs import Request
from ..models import Device
from ..sheet import replies
from .forms import HolderForm


@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: Request, game_id: str) -> HttpResponse:
    """The question on the sheet names one player. Its panel takes several, and the signals."""
    opened = access.open_game(request, game_id)
    if request.method != "POST":
        context = {"people": holders.names(opened.sheet), "signals": opened.signals.split()}
        return replies.panel(request, opened, "sharing/holder.html", context)
    form = HolderForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    if form.cleaned_data["with_signals"]:
        Device.objects.filter(id=opened.device).update(signals=form.cleaned_data["signal"])
    players = [] if form.cleaned_data["everyone"] else form.cleaned_data["player"]
    # A player who has just been removed is no answer, so the question stays.
    if opened.is_at_hand and set(players) <= holders.names(opened.sheet).keys():
        holders.choose(opened, players)
    return replies.back_to_sheet(request, opened)
