"""The process that runs WeasyPrint: a line of JSON in, a line of JSON out, until input ends.

It is apart from the server because WeasyPrint is slow to import, large, and can crash.
"""

import base64
import json
import logging
import os
import sys


class _MissingGlyphs(logging.Handler):
    """WeasyPrint draws an empty box for a character that no font has, and only logs it."""

    found = False

    def emit(self, record: logging.LogRecord) -> None:
        self.found |= ".notdef" in record.getMessage()


def main() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # libraries print banners
    try:
        from weasyprint import HTML
        from weasyprint.urls import URLFetcher
    except (OSError, ImportError):
        sys.stdin.readline()
        print(json.dumps({"no_pango": True}), file=replies, flush=True)
        return

    glyphs = _MissingGlyphs()
    logging.getLogger("weasyprint").addHandler(glyphs)
    for line in sys.stdin:
        glyphs.found = False
        page = HTML(string=json.loads(line), url_fetcher=URLFetcher(allowed_protocols=()))
        pdf = base64.b64encode(page.write_pdf(pdf_variant="pdf/ua-1")).decode()
        print(json.dumps({"pdf": pdf, "missing_glyphs": glyphs.found}), file=replies, flush=True)


if __name__ == "__main__":
    main()
