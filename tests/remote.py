"""A client of the real server, with its own cookies."""

import http.client
import json
import re
import secrets
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


def document_in(body):
    return json.loads(re.search(rb'<script id="document"[^>]*>(.*?)</script>', body, re.S)[1])


def page_headers(body):
    """What the page has htmx send with every request."""
    found = re.search(rb"hx-headers='(.*?)'", body)
    return json.loads(found[1]) if found else {}


class Remote:
    def __init__(self, url, keep_alive=False, look=True):
        self.address, self.cookies, self.headers = urlsplit(url).netloc, {}, {}
        self.kept = http.client.HTTPConnection(self.address) if keep_alive else None
        if look:
            self.look()

    def request(self, path, fields=None, headers=None):
        sent = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies.get("scoresheet_csrf", ""),
            "Content-Type": "application/x-www-form-urlencoded",
            **self.headers,
            **(headers or {}),
        }
        connection = self.kept or http.client.HTTPConnection(self.address, timeout=60)
        try:
            body = urlencode(fields) if isinstance(fields, dict) else fields
            connection.request("GET" if fields is None else "POST", path, body, sent)
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        finally:
            if not self.kept:
                connection.close()
        for line in reply.headers.get_all("Set-Cookie", []):
            self.cookies = self.cookies | {k: v.value for k, v in SimpleCookie(line).items()}
        return reply

    def look(self, path="/"):
        body = self.request(path).body
        found = dict(re.findall(r'data-([a-z]+)="(.*?)"', body.decode())[::-1])
        self.id, self.url, self.pickers = found["id"], found["url"], found["version"]
        # The benchmarks and the upgrade's tests look at the pages of released builds too.
        self.table, self.shown, self.token = map(found.get, ("table", "shown", "token"))
        if found.get("device"):
            self.headers["Scoresheet-Device"] = found["device"]
        self.headers |= page_headers(body)
        return document_in(body)

    def play(self, fields, headers=None):
        sent = {"HX-Request": "true", "Scoresheet-Pickers": self.pickers, **(headers or {})}
        return self.request(self.url + "moves/", {"id": secrets.token_hex(6)} | fields, sent)

    def hand_in(self, game_id, document, table=""):
        fields = {"id": game_id, "table": table, "document": json.dumps(document)}
        return self.request("/restore/", fields)

    def upload(self, content, name="f"):
        part = f'Content-Disposition: form-data; name="files"; filename="{name}"'
        head = f"--edge-of-file\r\n{part}\r\n\r\n".encode()
        kind = {"Content-Type": "multipart/form-data; boundary=edge-of-file"}
        return self.request("/past/import/", head + content + b"\r\n--edge-of-file--\r\n", kind)

    def link(self):
        page = self.request(self.url + "share/link/", {"role": "score"}).body.decode()
        return re.search(r'value="(http.*?)"', page)[1]

    def join(self, link):
        return self.look(self.request("/join/", {"token": link}).headers["Location"])
