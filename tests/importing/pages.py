"""Importing a spreadsheet without JavaScript."""

from django.core.files.uploadedfile import SimpleUploadedFile

from scoresheet.models import StoredGame
from scoresheet.past import listing
from tests.visitor import fields_of, parse, words

TWO = "Date,Ida,Max\n2024-05-17,250,199\n2024-06-01,180,301\n"


def look_at(visitor, content, name="ours.csv"):
    file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
    return parse(visitor.client.post("/past/import/", {"files": file}, follow=True))


def send(visitor, page, button=None, changes=None):
    """`changes` has new values by a control's selector. None unticks it."""
    form = page.select_one("form.spreadsheet")
    fields = fields_of(form)
    fields |= {form.select_one(control)["name"]: new for control, new in (changes or {}).items()}
    if button:
        fields[form.select_one(button)["name"]] = form.select_one(button)["value"]
    sent = {name: value for name, value in fields.items() if value is not None}
    return parse(visitor.client.post(form["action"], sent, follow=True))


def news(page):
    said = page.select_one(".question legend, .error, p.cheer:not([hidden])")
    return words(said)


def shown(page):
    return [words(game) for game in page.select(".read-games li")]


def take(visitor, content, changes=None):
    return news(send(visitor, look_at(visitor, content), "#import-results", changes))


def stored():
    rows = StoredGame.objects.filter(deleted=None).order_by("started", "summary__date")
    games = (listing.describe((row.id, row.kind, row.summary, None)) for row in rows)
    return [(str(g.date), g.kind, [(r.name, r.total) for r in g.results]) for g in games]
