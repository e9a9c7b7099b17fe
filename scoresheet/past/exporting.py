"""The names of exported files, and results for a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import starmap

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from django.utils.dates import MONTHS, MONTHS_3
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from rules.options import Value

from ..book.summaries import Summary
from ..book.titles import slug
from ..frame import regions
from .listing import PastGame

# Where a spreadsheet writes decimals with a comma, it expects semicolons between cells.
_DECIMAL_COMMA = re.compile(
    "bg|ca|cs|da|de|el|es|et|fi|fr|hr|hu|id|is|it|lt|lv|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sr|sv|tr|uk|vi"
)

# What a spreadsheet converts, in our languages and in its commonest others.
_OTHER_LANGUAGES = ("fi", "it", "nl", "pl", "pt")
_FORMULA_OR_NUMBER = re.compile(r"[=+\-@]|\W*\d|#[\w/]+[!?]?$|(kr|chf|eur|usd|r\$)\W*\d")
_TRUE_OR_FALSE = re.compile(
    "true|false|wahr|falsch|vrai|faux|sand|falsk|sann|usann|sant|falskt|waar|onwaar"
    "|verdadero|verdadeiro|vero|falso|tosi|epätosi|prawda|fałsz"
)


def file_name(kind: str, summary: Summary, game_id: str) -> str:
    game = slug(summary["sheet_name"]) if "sheet_name" in summary else kind
    return f"{game}-{summary['date'] or 'undated'}-{game_id[:8]}.json"


def sheet_file_name(name: str) -> str:
    return f"{slug(name)}.sheet.json"


def results_as_csv(games: Iterable[PastGame], language: str) -> bytes:
    """A row for each player of each game. The byte order mark makes Excel read it as UTF-8."""
    games = list(games)
    has_scales = any(past.scale_options for past in games)
    content = io.StringIO()
    delimiter = _delimiter(regions.named(language))
    rows = csv.writer(content, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(
        [
            _("Number"),
            _("Date"),
            _("Game"),
            _("State"),
            _("Player"),
            _("Total"),
            _("Place"),
            _("Note"),
            *([_("Rules")] if has_scales else []),
        ]
    )
    for number, past in enumerate(games, 1):
        scale = [" ".join(starmap(spelled, past.scale_options.items()))] if has_scales else []
        summary = past.summary
        state = _("Unfinished")
        if summary["finished"]:
            state = _("Ended early") if summary["ended"] else _("Finished")
        for result in past.results:
            total = "" if summary["hidden"] else result.total
            place = result.place if summary["finished"] else ""
            game = [number, summary["date"], as_text(past.title), state]
            player = [as_text(result.name), total, place]
            rows.writerow([*game, *player, as_text(summary["note"]), *scale])
    return content.getvalue().encode("utf-8-sig")


def spelled(option: str, value: Value) -> str:
    """The same in every language, so that any Scoresheet can read it back."""
    return f"{option}={value}".lower()


def _delimiter(region: regions.Region) -> str:
    if region.language == "es" and region.writes_spanish_with_a_point:
        return ","
    return ";" if _DECIMAL_COMMA.fullmatch(region.language) else ","


def as_text(text: str) -> str:
    """The text, with an apostrophe if a spreadsheet would read it as anything but text."""
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    if _FORMULA_OR_NUMBER.match(plain) or _TRUE_OR_FALSE.fullmatch(plain) or _is_date(plain):
        return f"'{text}"
    return text


def _is_date(text: str) -> bool:
    """Whether it is a month, in full or cut short, and then only numbers: "May 1", "Okt-26"."""
    found = re.fullmatch(r"([^\W\d]{3,})\W*\d[\W\d]*([ap]m)?", text)
    return found is not None and any(month.startswith(found[1]) for month in _months())


@cache
def _months() -> set[str]:
    months = {"mrz"}  # German spreadsheets' own March
    for language in (*dict(settings.LANGUAGES), *_OTHER_LANGUAGES):
        with translation.override(language):
            months |= {str(name).lower() for name in (*MONTHS.values(), *MONTHS_3.values())}
    return months


def download(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)
