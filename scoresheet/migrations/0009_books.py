"""Books, in three steps: PostgreSQL cannot alter rows and their columns in one transaction."""

from django.db import migrations, models
from django.utils import timezone

ROLES = [(1, "Watch"), (2, "Score"), (3, "Own")]


class Migration(migrations.Migration):
    dependencies = [("scoresheet", "0008_own_sheets")]

    operations = [
        migrations.CreateModel(
            name="Book",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("recovery", models.CharField(db_index=True, default="", max_length=64)),
                ("reminded", models.PositiveIntegerField(default=0)),
                ("reminded_on", models.CharField(default="", max_length=32)),
                ("copied", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RenameField("table", "invited", "link_used"),
        migrations.AddField(
            "table",
            "book",
            models.ForeignKey("scoresheet.book", models.CASCADE, null=True, related_name="tables"),
        ),
        migrations.AddField("table", "number", models.PositiveIntegerField(default=1)),
        migrations.AddField("table", "closed", models.BooleanField(default=False)),
        migrations.AddField("table", "invited", models.PositiveIntegerField(default=0)),
        migrations.AddField("table", "due", models.DateTimeField(null=True)),
        migrations.AddField("table", "stamp", models.CharField(default="", max_length=32)),
        migrations.CreateModel(
            name="Device",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("former_book", models.CharField(default="", max_length=32)),
                ("removed", models.BooleanField(default=False)),
                ("name", models.TextField(default="")),
                ("added", models.DateTimeField()),
                ("scored", models.DateTimeField(null=True)),
                ("scored_in", models.CharField(default="", max_length=32)),
                ("news", models.TextField(default="")),
                (
                    "book",
                    models.ForeignKey("scoresheet.book", models.CASCADE, related_name="devices"),
                ),
                (
                    "table",
                    models.ForeignKey(
                        "scoresheet.table", models.SET_NULL, null=True, related_name="devices"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Code",
            fields=[
                ("link", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("typed", models.CharField(db_index=True, max_length=64)),
                ("ends", models.DateTimeField()),
                ("used", models.BooleanField(default=False)),
                (
                    "book",
                    models.ForeignKey("scoresheet.book", models.CASCADE, related_name="codes"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("token", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("role", models.PositiveSmallIntegerField(choices=ROLES)),
                ("number", models.PositiveIntegerField()),
                ("began", models.DateTimeField(default=timezone.now)),
                ("ends", models.DateTimeField()),
                ("until", models.DateTimeField()),
                ("ended", models.BooleanField(default=False)),
                (
                    "table",
                    models.ForeignKey(
                        "scoresheet.table", models.CASCADE, related_name="invitations"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("has_left", models.BooleanField(default=False)),
                (
                    "device",
                    models.ForeignKey(
                        "scoresheet.device", models.CASCADE, db_index=False, related_name="visits"
                    ),
                ),
                (
                    "invitation",
                    models.ForeignKey(
                        "scoresheet.invitation", models.CASCADE, related_name="guests"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("device", "invitation"), name="guest_once")
                ],
            },
        ),
        migrations.AddField(
            "storedgame",
            "book",
            models.ForeignKey(
                "scoresheet.book", models.CASCADE, db_index=False, null=True, related_name="games"
            ),
        ),
        migrations.AddField(
            "storedgame",
            "frozen_by",
            models.ForeignKey(
                "scoresheet.invitation", models.SET_NULL, null=True, related_name="copies"
            ),
        ),
        migrations.AddField("storedgame", "invited", models.PositiveIntegerField(default=0)),
        migrations.AddField("storedgame", "label", models.CharField(default="", max_length=64)),
        migrations.AlterField(
            "storedgame",
            "table",
            models.ForeignKey("scoresheet.table", models.SET_NULL, null=True, related_name="games"),
        ),
        migrations.AddField(
            "ownsheet",
            "book",
            models.ForeignKey(
                "scoresheet.book",
                models.CASCADE,
                db_index=False,
                null=True,
                related_name="own_sheets",
            ),
        ),
    ]
