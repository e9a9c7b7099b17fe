"""A first name for a device, from what its browser says of itself."""

from django.http import HttpRequest

from ..frame import browsers
from ..models import Device

# Many name others too, as Android does Linux. So the first that is found counts.
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac",
    "Windows": "Windows",
    "Linux": "Linux",
}


def guess(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    return next((name for mark, name in _SYSTEMS.items() if mark in agent), "")


def give_one(request: HttpRequest) -> None:
    """To the device that asks, unless it has one. A second iPhone is "iPhone 2"."""
    device = browsers.device(request)
    if not (first := device.name or guess(request)):
        return
    others = Device.objects.filter(book=device.book_id).exclude(id=device.id)
    taken = set(others.values_list("name", flat=True))
    names = [first, *(f"{first} {number}" for number in range(2, len(taken) + 2))]
    Device.objects.filter(id=device.id).update(name=next(n for n in names if n not in taken))
