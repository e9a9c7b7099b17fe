"""Each seat says which scale its total is on."""

from django.db import migrations, models

# `book.storage.fill_in_seats` derives the marked rows again. The games left out have only one
# scale, and so need not be replayed, unless a name was merged in them: such a seat now has the
# name before the last merge, and not the first.
MARK_OUTDATED = """
    UPDATE scoresheet_seat SET scale = '?'
    WHERE formerly IS NOT NULL OR kind NOT IN ('yahtzee', 'kniffel', 'triple_yahtzee', 'yamb')
"""
STANDINGS = "game person name formerly kind scale date started counts total place contested won"


class Migration(migrations.Migration):
    dependencies = [("scoresheet", "0011_drop_keys")]

    operations = [
        migrations.RemoveIndex("seat", "standings"),
        migrations.AddField("seat", "scale", models.TextField(default="")),
        migrations.AddIndex("seat", models.Index(fields=STANDINGS.split(), name="standings")),
        migrations.RunSQL(MARK_OUTDATED),
    ]
