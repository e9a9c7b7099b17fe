"""Runs waitress, and stops it cleanly. Left to itself, it drops the requests under way."""

import signal
import socket
import threading
import time
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

GRACE_SECONDS = 8  # Docker and Supervisor kill after ten


def stop_on_sigterm() -> threading.Event:
    """The event that the first SIGTERM sets. A second one ends the process at once."""
    stopping = threading.Event()

    def stop(*arguments: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        stopping.set()

    signal.signal(signal.SIGTERM, stop)
    return stopping


def serve(
    application: Any, listener: socket.socket, stopping: threading.Event, **options: Any
) -> float:
    """Serve until told to stop, then answer what has been asked. Returns the grace that is left."""
    sockets: dict[int, Any] = {}
    server: Any = create_server(application, map=sockets, sockets=[listener], **options)

    def poll(seconds: float) -> None:
        wasyncore.loop(seconds, use_poll=True, map=sockets, count=1)  # Windows falls back to select

    try:
        while not stopping.is_set():
            poll(1)
    except KeyboardInterrupt:
        stopping.set()
    deadline = time.monotonic() + GRACE_SECONDS
    server.del_channel()
    listener.close()
    while server.active_channels and time.monotonic() < deadline:
        poll(0.05)
        for channel in list(server.active_channels.values()):
            if not (channel.request or channel.requests or channel.total_outbufs_len):
                channel.will_close = True
    # A request whose browser has left is still at work.
    server.task_dispatcher.shutdown(timeout=deadline - time.monotonic())
    return max(0, deadline - time.monotonic())
