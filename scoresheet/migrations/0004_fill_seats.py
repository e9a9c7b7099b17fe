"""Does nothing. Seats follow from the rules, so `book.seats.fill_in` adds them after migrating."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("scoresheet", "0003_seats")]
