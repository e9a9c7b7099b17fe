from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("scoresheet", "0009_books")]
