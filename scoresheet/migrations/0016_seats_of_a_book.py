"""Each seat names its book and when it was written, so that the standings read one index."""

import django.utils.timezone
from django.db import migrations, models

NAME_THE_BOOKS = """
UPDATE scoresheet_seat
SET book = (SELECT book_id FROM scoresheet_storedgame WHERE id = scoresheet_seat.game_id)
"""


class Migration(migrations.Migration):
    dependencies = [
        ("scoresheet", "0015_holders"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="book",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.AddField(
            model_name="seat",
            name="written",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.RunSQL(NAME_THE_BOOKS, migrations.RunSQL.noop),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=[
                    "book",
                    "person",
                    "name",
                    "date",
                    "started",
                    "game",
                    "formerly",
                    "kind",
                    "scale",
                    "counts",
                    "total",
                    "place",
                    "contested",
                    "won",
                    "alikes",
                    "written",
                ],
                name="seats_of_a_book",
            ),
        ),
    ]
