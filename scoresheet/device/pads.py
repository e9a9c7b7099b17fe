"""Makes the site's ready-made PDFs, and the plain pages that list them."""

import os
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from ..printing import pads, paper_size, pdf

_MOST_RENDERERS = 8  # each is a process of some 100 MB
_STYLES = ("base.css", "pages.css", "pads.css")


def make(report: Callable[[int, int], None]) -> dict[str, bytes]:
    """The files of the site's `pads` folder, made on every core. Raises `pdf.Unavailable`."""
    wanted = pads.every()
    renderers = [
        pdf.Renderer(pdf.COMMAND) for _ in range(min(_MOST_RENDERERS, os.cpu_count() or 1))
    ]
    idle: SimpleQueue[pdf.Renderer] = SimpleQueue()
    for renderer in renderers:
        idle.put(renderer)

    def render(pad: pads.Pad) -> pdf.Pdf:
        renderer = idle.get()
        try:
            with translation.override(pad.language):
                return pdf.render(pad.lay_out(), renderer)
        finally:
            idle.put(renderer)

    files = {}
    pool = ThreadPoolExecutor(len(renderers))
    try:
        for pad, made in zip(wanted, pool.map(render, wanted), strict=True):
            if made.missing_glyphs:
                raise made.lack
            files[pad.file_name] = made.content
            report(len(files), len(wanted))
    finally:
        pool.shutdown(cancel_futures=True)
        for renderer in renderers:
            renderer.stop()
    return files | pages()


def pages() -> dict[str, bytes]:
    """With styles of their own, as a build's files are gone once the next is published."""
    static = Path(settings.ASSETS, "static")
    files = {
        "pads.css": b"".join((static / "css" / name).read_bytes() for name in _STYLES),
        "icon.svg": (static / "icon.svg").read_bytes(),
    }
    for language, _name in settings.LANGUAGES:
        for paper in paper_size.MILLIMETRES:
            files[f"{language}-{paper}.html"] = _page(language, paper)
    return files | {"index.html": files[f"{settings.LANGUAGE_CODE}-a4.html"]}


def _page(language: str, paper: str) -> bytes:
    papers = [(name, f"{language}-{size}.html", size == paper) for size, name in paper_size.SIZES]
    context = {"papers": papers, "paper": paper, "languages": settings.LANGUAGES}
    with translation.override(language):
        return render_to_string("device/pads.html", context | pads.listing(paper, "")).encode()


def publish(site: Path, files: dict[str, bytes]) -> None:
    folder = site / pads.FOLDER
    if folder.exists():
        shutil.rmtree(folder)
    for name, content in files.items():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
