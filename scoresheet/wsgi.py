import contextlib
import os

from django.conf import settings
from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scoresheet.settings")

application = get_wsgi_application()


def _before_request(**kwargs: object) -> None:
    from .hosting.damage import Damaged
    from .hosting.data_folder import Unusable, replaced_secret
    from .hosting.database import follow_the_file

    # No page can be made here. The request meets the same fault, and names it.
    with contextlib.suppress(Damaged, Unusable, DatabaseError, OSError):
        if secret := replaced_secret():
            settings.SECRET_KEY = secret
        follow_the_file()


request_started.connect(_before_request)
