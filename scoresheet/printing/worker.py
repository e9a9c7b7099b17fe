"""The process that runs WeasyPrint: a line of JSON in, a line of JSON out, until input ends.

It is apart from the server because WeasyPrint is slow to import, large, and can crash.
"""

import base64
import gc
import json
import logging
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any


class _MissingGlyphs(logging.Handler):
    """Collects the characters that no font has.

    WeasyPrint draws an empty box for each, and only logs it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.letters: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.letters.add(str(record.args[0]))


def lay_under(under: list[int], document: Any, pdf: Any) -> None:
    """Finishes a PDF whose last pages are bare headings: `under` has the body for each of them.

    The bodies are the pages before those. Each is stored once, however many pages show it.
    """
    import pydyf

    save = pydyf.Stream([b"q"])
    restore = pydyf.Stream([b"Q"])
    pdf.add_object(save)
    pdf.add_object(restore)
    pages = [pdf.objects[number] for number in pdf.pages["Kids"][::3]]
    headings = pages[-len(under) :]
    for page, index in zip(headings, under, strict=True):
        body = [save.reference, pages[index]["Contents"], restore.reference]
        page["Contents"] = pydyf.Array([save.reference, page["Contents"], restore.reference, *body])
    pdf.pages["Kids"] = pydyf.Array(page.reference for page in headings)
    pdf.pages["Count"] = len(headings)


def main() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # libraries print banners
    try:
        from weasyprint import CSS, HTML
        from weasyprint.text.fonts import FontConfiguration
        from weasyprint.urls import URLFetcher
    except (OSError, ImportError):
        sys.stdin.readline()
        print(json.dumps({"no_pango": True}), file=replies, flush=True)
        return

    glyphs = _MissingGlyphs()
    logging.getLogger("weasyprint").addHandler(glyphs)
    fetcher = URLFetcher(allowed_protocols=())
    fonts = FontConfiguration()
    styles = "".join(Path(name).read_text(encoding="utf-8") for name in sys.argv[1:])
    css = CSS(string=styles, url_fetcher=fetcher)
    gc.disable()  # collected between PDFs instead, when nobody is waiting
    gc.freeze()

    def render(html: str, under: list[int]) -> bytes:
        page = HTML(string=html, url_fetcher=fetcher)
        # A tag belongs to one page, so pages that share their content can have none.
        options = {"finisher": partial(lay_under, under)} if under else {"pdf_variant": "pdf/ua-1"}
        return bytes(page.write_pdf(stylesheets=[css], font_config=fonts, **options))

    for line in sys.stdin:
        glyphs.letters.clear()
        job = json.loads(line)
        html, under = job["html"], job["under"]
        pdf = render(html, under)
        if glyphs.letters:  # the empty boxes also spoil the font's text for copying and reading out
            pdf = render(html.translate(dict.fromkeys(map(ord, glyphs.letters), "?")), under)
        reply = {"pdf": base64.b64encode(pdf).decode(), "missing_glyphs": sorted(glyphs.letters)}
        print(json.dumps(reply), file=replies, flush=True)
        gc.collect()


if __name__ == "__main__":
    main()
