"""A book remembers its imports, so that each can be undone."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scoresheet", "0012_scales")]

    operations = [
        migrations.CreateModel(
            "Import",
            [
                ("id", models.CharField(primary_key=True, max_length=32, serialize=False)),
                ("book", models.ForeignKey("Book", models.CASCADE, related_name="imports")),
                ("name", models.TextField()),
                ("made", models.DateTimeField()),
                ("is_spreadsheet", models.BooleanField(default=False)),
                ("undone", models.BooleanField(default=False)),
                ("replaced_by", models.CharField(max_length=32, default="")),
                ("games", models.JSONField(default=list)),
                ("displaced", models.JSONField(default=list)),
            ],
        ),
    ]
