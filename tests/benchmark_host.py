"""A file host behind a slow line, with gzip, caching and ETags as GitHub Pages has them."""

import gzip
import threading
import time
import zlib
from functools import cache
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

from tests.file_host import FileHost

BYTES_A_SECOND = 10_000_000 / 8
ROUND_TRIP = 0.04  # seconds
PIECE = 8192


class Line:
    """All connections share it."""

    def __init__(self):
        self.lock, self.free_at, self.sent = threading.Lock(), 0, 0

    def wait_for(self, size):
        with self.lock:
            # A sleep that overshoots must not narrow the line.
            self.free_at = max(self.free_at, time.monotonic() - 0.01) + size / BYTES_A_SECOND
            self.sent += size
            wait = self.free_at - time.monotonic()
        time.sleep(max(0, wait))


@cache
def compressed(file):
    return gzip.compress(file.read_bytes(), 6)


class SlowHost(FileHost):
    def __init__(self, root):
        super().__init__(root)
        line = self.line = Line()

        class Handler(SimpleHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def __init__(self, *arguments):
                time.sleep(2 * ROUND_TRIP)  # as to connect, and for TLS
                super().__init__(*arguments, directory=root)

            def do_GET(self):
                file = Path(self.translate_path(self.path))
                file = file / "index.html" if file.is_dir() else file
                time.sleep(ROUND_TRIP)
                if not file.exists():
                    return self.send_error(404)
                content = compressed(file)
                tag = f'"{zlib.crc32(content)}"'
                if self.headers["If-None-Match"] == tag:
                    self.send_response(304)
                    return self.end_headers()
                self.send_response(200)
                self.send_header("ETag", tag)
                self.send_header("Content-Type", self.guess_type(file))
                self.send_header("Content-Encoding", "gzip")
                self.send_header("Content-Length", len(content))
                self.send_header("Cache-Control", "max-age=600")
                self.end_headers()
                for start in range(0, len(content), PIECE):
                    piece = content[start : start + PIECE]
                    line.wait_for(len(piece))
                    self.wfile.write(piece)
                return None

            def log_message(self, *arguments):
                pass

        self.server.RequestHandlerClass = Handler

    def warm_up(self):
        for file in self.folder.resolve().rglob("*.*"):
            if file.suffix not in (".table", ".pdf"):
                compressed(self.folder / file.relative_to(self.folder.resolve()))
