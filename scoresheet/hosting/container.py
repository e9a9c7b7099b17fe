"""A container cannot know its machine's address, so it answers at any that a home network has.

Other names are refused: a web page could point its own at this machine, and read the replies.
"""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from . import View

# Nobody can register a name under these.
_HOME_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")


def at_home_only(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not _is_at_home(split_domain_port(request.get_host())[0].strip("[]")):
            raise DisallowedHost
        return get_response(request)

    return middleware


def _is_at_home(host: str) -> bool:
    if host == urlsplit(settings.NAMED_ADDRESS or "").hostname:
        return True
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_HOME_ENDINGS)
