"""Each seat says how often its player had five alike."""

from django.db import migrations, models

# `book.storage.fill_in_seats` derives the marked rows again. Only a card has boxes, and can tell.
MARK_OUTDATED = "UPDATE scoresheet_seat SET scale = '?' WHERE boxes IS NOT NULL"


class Migration(migrations.Migration):
    dependencies = [("scoresheet", "0013_imports")]

    operations = [
        migrations.AddField("seat", "alikes", models.PositiveSmallIntegerField(default=0)),
        migrations.RunSQL(MARK_OUTDATED, migrations.RunSQL.noop),
    ]
