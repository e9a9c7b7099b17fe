"""What an import did, in words, for the list of past games to show."""

from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..book.intake import Report
from ..models import Import

# A message has to fit a cookie, in any script.
_LONGEST_REFUSAL = 400  # characters
_SHEETS_NAMED = 5


def done(request: HttpRequest, report: Report, made: Import | None) -> HttpResponse:
    """The list offers to undo the import whose id a message has as its tag."""
    text = " ".join([*_of_games(report), *_of_sheets(report)])
    messages.success(request, text, extra_tags=made.id if made else "")
    return redirect("past")


def refused(request: HttpRequest, why: str) -> HttpResponse:
    why = Truncator(why).chars(_LONGEST_REFUSAL)
    messages.error(request, f"{why} {_('Nothing was imported.')}")
    return redirect("past")


def _of_games(report: Report) -> Iterator[str]:
    if report.has_games:
        yield ngettext("%(n)s game added.", "%(n)s games added.", report.added) % {
            "n": report.added
        }
    if n := report.updated:
        yield ngettext("%(n)s brought up to date.", "%(n)s brought up to date.", n) % {"n": n}
    if n := report.replaced:
        text = ngettext(
            "%(n)s result was replaced by its full sheet.",
            "%(n)s results were replaced by their full sheets.",
            n,
        )
        yield text % {"n": n}
    if n := report.removed:
        text = ngettext(
            "%(n)s game from the earlier import was deleted.",
            "%(n)s games from the earlier import were deleted.",
            n,
        )
        yield text % {"n": n}
    if n := report.known:
        yield ngettext("%(n)s was here already.", "%(n)s were here already.", n) % {"n": n}
    if n := report.clashing:
        text = ngettext(
            "In %(n)s game, entries that clash with those saved here were left out.",
            "In %(n)s games, entries that clash with those saved here were left out.",
            n,
        )
        yield text % {"n": n}
    if n := report.overfull:
        text = ngettext(
            "In %(n)s game, entries were left out because it would grow larger than a game can be.",
            "In %(n)s games, entries were left out because they would grow larger than a game "
            "can be.",
            n,
        )
        yield text % {"n": n}


def _of_sheets(report: Report) -> Iterator[str]:
    for name in report.new_sheets[:_SHEETS_NAMED]:
        yield _("The sheet “%(name)s” is now offered under New game.") % {"name": name}
    if n := len(report.new_sheets[_SHEETS_NAMED:]):
        yield ngettext("%(n)s more sheet added.", "%(n)s more sheets added.", n) % {"n": n}
    if (n := report.known_sheets) and not report.has_games:
        text = ngettext("%(n)s sheet was here already.", "%(n)s sheets were here already.", n)
        yield text % {"n": n}
