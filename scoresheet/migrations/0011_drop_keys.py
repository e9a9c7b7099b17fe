from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scoresheet", "0010_fill_books")]

    operations = [
        migrations.DeleteModel("Holding"),
        migrations.DeleteModel("Key"),
        migrations.DeleteModel("Member"),
        migrations.DeleteModel("Link"),
        migrations.RemoveField("table", "label"),
        migrations.RemoveField("table", "shared"),
        migrations.RemoveField("table", "link_used"),
        migrations.RemoveField("table", "lone_guest"),
        migrations.AlterField(
            "table",
            "book",
            models.ForeignKey("scoresheet.book", models.CASCADE, related_name="tables"),
        ),
        migrations.RemoveConstraint("ownsheet", "one_sheet_a_name"),
        migrations.RemoveField("ownsheet", "browser"),
        migrations.AlterField(
            "ownsheet",
            "book",
            models.ForeignKey(
                "scoresheet.book", models.CASCADE, db_index=False, related_name="own_sheets"
            ),
        ),
        migrations.AddConstraint(
            "ownsheet", models.UniqueConstraint(fields=("book", "kind"), name="one_sheet_of_a_name")
        ),
        migrations.AlterField(
            "storedgame",
            "book",
            models.ForeignKey(
                "scoresheet.book", models.CASCADE, db_index=False, related_name="games"
            ),
        ),
        # SQLite rebuilds the table for the constraint below, with the text as its last column.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveField("storedgame", "text"),
                migrations.AddField("storedgame", "text", models.TextField()),
            ]
        ),
        migrations.AddConstraint(
            "storedgame", models.UniqueConstraint(fields=("book", "origin"), name="once_in_a_book")
        ),
        migrations.AddIndex(
            "storedgame",
            models.Index(fields=["book", "deleted", "started", "id"], name="games_of_a_book"),
        ),
        migrations.AddIndex(
            "storedgame", models.Index(fields=["book", "label", "started"], name="evenings")
        ),
    ]
