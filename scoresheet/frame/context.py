from functools import cache

from django.conf import settings
from django.http import HttpRequest

from ..book import devices
from . import browsers, preferences


def every_page(request: HttpRequest) -> dict[str, object]:
    return {
        "on_device": settings.ON_DEVICE,
        "page_version": settings.PAGE_VERSION,
        "large_print": preferences.large_print(request),
        "opened_from": request.GET.get("place", ""),  # in the list of past games
    }


def this_device(request: HttpRequest) -> dict[str, object]:
    """For a whole page's script. These are called only where a template names them."""
    device = cache(lambda: browsers.device(request))
    return {
        "device_secret": lambda: browsers.secret(request) if devices.is_stored(device()) else "",
        "has_companions": lambda: devices.has_companions(device()),
    }
