from django.conf import settings
from django.http import HttpRequest

from . import preferences


def every_page(request: HttpRequest) -> dict[str, bool]:
    return {"on_device": settings.ON_DEVICE, "large_print": preferences.large_print(request)}
