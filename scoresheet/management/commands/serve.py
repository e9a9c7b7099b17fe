import contextlib
import errno
import gc
import os
import socket
import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError
from django.utils.translation import gettext as _

from ...book import deleting
from ...hosting import data_folder, database, kept_backups, limits, network, serving
from ...models import StoredGame
from .. import base

THREADS = 8
_WRONG_HOST = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT, socket.EAI_NONAME, socket.EAI_AGAIN)
_BEHIND_A_PROXY: dict[str, Any] = {
    "trusted_proxy": "*",  # only the proxy may be able to reach the port
    "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
}


class Command(base.Command):
    help = "Creates or upgrades the data, serves the sheet and opens a browser."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=network.DEFAULT_PORT, metavar="N")
        parser.add_argument("--lan", action="store_true", help="serve the local network too")
        parser.add_argument("--host", metavar="ADDRESS", help="for a proxy on another machine")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *args: Any, **options: Any) -> None:
        host = (options["host"] or "").strip("[]") or ("0.0.0.0" if options["lan"] else "127.0.0.1")
        listener = _listen(host, options["port"])
        port = listener.getsockname()[1]
        stopping = serving.stop_on_sigterm()  # already, so that it lets an upgrade finish
        database.prepare()
        with contextlib.suppress(DatabaseError):  # the next start will do
            deleting.erase_expired()

        from ...wsgi import application

        address = f"http://{_in_an_address(host)}:{port}/"
        if options["host"]:
            settings.ALLOWED_HOSTS += [_in_an_address(host)]
        self.stdout.write(_("Scoresheet is at %(address)s") % {"address": address})
        if public := network.public_address():
            self.stdout.write(_("Through the proxy, it is at %(address)s") % {"address": public})
        elif options["lan"]:
            self._open_to_phones(port)
        self._note_address(public or settings.LAN_ADDRESS or address)
        words = {"folder": data_folder.path() if database.is_sqlite() else "PostgreSQL"}
        self.stdout.write(_("Games are kept in %(folder)s. Stop with Ctrl+C.") % words)
        self.stdout.flush()
        if not options["no_browser"] and _has_a_screen():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        backups = threading.Thread(target=kept_backups.keep_up_until, args=[stopping], daemon=True)
        if database.is_sqlite():
            backups.start()
        gc.freeze()  # a collection that searched all of Django would hold up every table
        seconds_left = serving.serve(
            application,
            listener,
            stopping,
            threads=THREADS,
            ident="",
            max_request_body_size=3 * limits.IMPORT_BYTES,  # so that a larger import is told why
            connection_limit=500 if os.name == "nt" else 900,  # each phone keeps one or two open
            **(_BEHIND_A_PROXY if public else {}),
        )
        if backups.is_alive():
            backups.join(seconds_left)
        database.leave_in_one_file()

    def _note_address(self, address: str) -> None:
        before = network.note_address(address)
        if before and StoredGame.objects.filter(deleted=None).exists():
            text = _(
                "The address has changed from %(before)s, so browsers will not find their games. "
                "To let them back in, run: %(command)s"
            )
            program = "python3 manage.py" if settings.IN_CHECKOUT else "scoresheet"
            self.stdout.write(text % {"before": before, "command": f"{program} books"})

    def _open_to_phones(self, port: int) -> None:
        addresses = [] if settings.IN_CONTAINER else network.lan_addresses()
        name = socket.gethostname().lower()
        settings.ALLOWED_HOSTS += [*addresses, name, f"{name.split('.')[0]}.local"]
        if first := settings.NAMED_ADDRESS:
            settings.ALLOWED_HOSTS += [urlsplit(first).hostname]
            others = []
        elif addresses:
            first, *others = (f"http://{address}:{port}/" for address in addresses)
        elif settings.IN_CONTAINER:
            text = _(
                "On a phone, open this machine’s address on your network, such as %(url)s. "
                "To see its QR code here, put it in SCORESHEET_ADDRESS."
            )
            self.stdout.write(text % {"url": f"http://192.168.1.20:{port}"})
            return
        else:
            self.stdout.write(_("This machine is on no network. Join one, and start again."))
            return
        settings.LAN_ADDRESS = first
        self.stdout.write(_("On a phone on the same Wi-Fi, scan or open %(url)s") % {"url": first})
        self.stdout.write(base.qr_code(first))
        for other in others:
            self.stdout.write(_("If that does not answer, try %(url)s") % {"url": other})


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(_("A port is a number up to 65535; not %(port)s.") % {"port": port})
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except TypeError:  # for a name that cannot be encoded
        raise CommandError(_no_such_host(host)) from None
    except OSError as error:
        code = error.errno or 0
        if code <= 0 or code in _WRONG_HOST:  # below 0 for a name that is not found
            raise CommandError(_no_such_host(host)) from None
        if code == errno.EADDRINUSE:
            text = _("Port %(port)s is in use. Is Scoresheet running already? If not, use --port.")
        else:
            text = _("Cannot listen on port %(port)s: %(cause)s. Choose another with --port.")
        raise CommandError(text % {"port": port, "cause": os.strerror(code)}) from None


def _no_such_host(host: str) -> str:
    text = _("%(host)s is not an address of this machine. Choose another with --host.")
    return text % {"host": host}


def _in_an_address(host: str) -> str:
    """The host as a browser on this machine writes it."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"[{host}]" if ":" in host else host


def _has_a_screen() -> bool:
    """Whether there is a desktop.

    Without one, `webbrowser` would start a text browser on top of the server's output.
    """
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    return named or os.name == "nt" or os.uname().sysname == "Darwin"
