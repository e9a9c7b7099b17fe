"""The server's clock, which a test can put forward."""

from datetime import datetime, timedelta

from django.utils import timezone

from scoresheet.frame import clock


def take_over(monkeypatch):
    """Returns a function that lets time pass. It takes the arguments of `timedelta`."""

    class Clock(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + cls.ahead

    def wait(**span):
        Clock.ahead += timedelta(**span)

    monkeypatch.setattr(timezone, "datetime", Clock)
    monkeypatch.setattr(clock, "datetime", Clock)
    return wait
