"""The real server, in a process of its own."""

import hashlib
import os
import re
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]
MOST_SECONDS = 600  # a command may install packages, or build every table of the coach


def environment(data):
    """With SCORESHEET_TEST_DATABASE, each data folder gets a database on that PostgreSQL server."""
    url = os.environ.get("SCORESHEET_TEST_DATABASE", "")
    return {
        "SCORESHEET_DATA": str(data),
        "DATABASE_URL": url and _database(url, data),
        "SCORESHEET_GAMES_PER_HOUR": "100000",
        "SCORESHEET_PDFS_PER_HOUR": "100000",
        "PYTHONDONTWRITEBYTECODE": "",  # or each of many processes compiles the app anew
        **dict.fromkeys(["SCORESHEET_ADDRESS", "SCORESHEET_CONTAINER"], ""),
        **dict.fromkeys(["SCORESHEET_ORIGIN", "SCORESHEET_LANGUAGE", "SCORESHEET_SECRET"], ""),
    }


def _database(url, data):
    import psycopg

    name = "scoresheet_" + hashlib.sha256(str(data).encode()).hexdigest()[:12]
    with psycopg.connect(url, autocommit=True) as server:
        if not server.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount:
            server.execute(f"CREATE DATABASE {name}")
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}"


def run(*arguments, data, env=None, command=MANAGE):
    return subprocess.run(
        [*command, *map(str, arguments)],
        env={**os.environ, **environment(data), **(env or {})},
        capture_output=True,
        text=True,
        timeout=MOST_SECONDS,
    )


class Server:
    def __init__(self, data, *arguments, command=MANAGE, env=None):
        self.data, self.arguments, self.command, self.env = Path(data), arguments, command, env
        self.log = self.data.with_name(self.data.name + ".log")
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def start(self):
        """After a kill, it comes back on the same port."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--no-browser", "--port", str(self.port), *self.arguments],
                env={**os.environ, **environment(self.data), **(self.env or {})},
                cwd=self.data.parent,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.banner = self._read_banner()
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.banner)[1])
        return self

    def _read_banner(self):
        deadline = threading.Timer(MOST_SECONDS, self.process.kill)
        deadline.start()
        banner = ""
        try:
            for line in self.process.stdout:
                banner += line
                if "Ctrl+C" in line:
                    return banner
        finally:
            deadline.cancel()
        raise AssertionError(f"The server did not start: {self.log.read_text()}")

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    __enter__ = start

    def __exit__(self, *exception):
        self.kill()
