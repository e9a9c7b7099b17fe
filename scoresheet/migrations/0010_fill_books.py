"""Makes a book of each browser. The steps are in `books/`."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from .books import old, owning, seating, writing


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    before = old.read(apps)
    books = owning.share_out(apps, before)
    seating.seat(before, books)
    writing.Writer(apps, schema_editor.connection, before).write(books)


class Migration(migrations.Migration):
    dependencies = [("scoresheet", "0009_books")]

    operations = [migrations.RunPython(fill)]
