"""A device remembers which players it stands for, and how it tells them of their turn."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scoresheet", "0014_alikes")]

    operations = [
        migrations.AddField("Device", "holds", models.TextField(default="")),
        migrations.AddField("Device", "signals", models.CharField(max_length=32, default="")),
    ]
