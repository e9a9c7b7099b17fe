from django.conf import settings
from django.http import HttpRequest

from . import preferences


def every_page(request: HttpRequest) -> dict[str, object]:
    return {
        "on_device": settings.ON_DEVICE,
        "page_version": settings.PAGE_VERSION,
        "large_print": preferences.large_print(request),
    }
