"""Does nothing. Seats follow from the rules, so `book.storage.fill_in_seats` adds them later."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("scoresheet", "0003_seats")]
