"""Language and large print."""

from django.core.exceptions import BadRequest
from django.http import HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from . import dialogs, preferences
from .dialogs import Request
from .forms import PreferencesForm


@require_http_methods(["GET", "HEAD", "POST"])
def choose_preferences(request: Request) -> HttpResponse:
    if request.method != "POST":
        initial = {
            "language": preferences.chosen_language(request),
            "large": preferences.large_print(request),
            "back": request.GET.get("back", ""),
        }
        form = PreferencesForm(initial=initial)
        return dialogs.panel(request, "frame/preferences.html", {"form": form})
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    back = form.cleaned_data["back"]
    is_here = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    response = HttpResponseRedirect(back if is_here else reverse("home"))
    preferences.remember(
        request, response, form.cleaned_data["language"], form.cleaned_data["large"]
    )
    return response
