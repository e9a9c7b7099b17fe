"""What the server needs of its machine: settings, data, backups, network, limits and logs."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]
