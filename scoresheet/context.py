from django.conf import settings
from django.http import HttpRequest


def where_it_runs(request: HttpRequest) -> dict[str, bool]:
    return {"on_device": settings.ON_DEVICE}
