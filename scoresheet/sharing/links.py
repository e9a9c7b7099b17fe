"""A secret as a link that another device can open, and as its QR code."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import mark_safe

from ..hosting import network


def address(request: HttpRequest) -> str:
    return network.address_for_others(request) or request.build_absolute_uri("/")


def context(request: HttpRequest, token: str) -> dict[str, str]:
    url = network.link(address(request), token)
    code = segno.make(url, micro=False)
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return {"url": url, "qr_code": mark_safe(svg)}


def remedy(request: HttpRequest) -> dict[str, str]:
    """What the host must run or set before a link can work elsewhere. Empty if it already can."""
    if network.address_for_others(request):
        return {"command": "", "setting": ""}
    if settings.IN_CONTAINER:
        return {"command": "", "setting": "SCORESHEET_ADDRESS"}
    program = "python3 manage.py" if settings.IN_CHECKOUT else "scoresheet"
    return {"command": f"{program} serve --lan", "setting": ""}
