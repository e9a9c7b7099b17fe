"""The server's settings, less what a browser cannot do or has no use for."""

import os

from ..settings import *  # noqa: F403
from ..settings import INSTALLED_APPS, MIDDLEWARE, TEMPLATES

_ROOT, _BUILD = os.environ["SCORESHEET_ROOT"], os.environ["SCORESHEET_BUILD"]

ON_DEVICE = True
SOLUTION_SUPPLIER = "scoresheet.device.bridge.fetch_solution"
ALLOWED_HOSTS = ["*"]  # requests come only from the site's own service worker
STATIC_URL = f"{_ROOT}static/{_BUILD}/"
PAGE_VERSION = _BUILD
DEVICE_URL = f"{_ROOT}device/{_BUILD}/"
# The session lives in the bridge's cookie jar, which never leaves the device.
SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
SESSION_COOKIE_AGE = 1000 * 365 * 24 * 60 * 60
SECRET_KEY = "on this device"

INSTALLED_APPS = [app for app in INSTALLED_APPS if not app.endswith("staticfiles")]
# A service worker cannot set the CSRF cookie; it turns away other sites' requests itself.
_UNUSED = (
    "GZipMiddleware",
    "StaticFiles",
    "answer_health_checks",
    "answer_idle_polls",
    "CsrfUnlessNamed",
)
MIDDLEWARE = [name for name in MIDDLEWARE if not name.endswith(_UNUSED)]
MIDDLEWARE.append("scoresheet.device.bridge.with_device_script")
TEMPLATES[0]["OPTIONS"]["context_processors"].append("scoresheet.device.bridge.no_csrf_token")

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": "/games.sqlite3",
        "CONN_MAX_AGE": None,
        # The file is in memory; `scripts/disk.js` stores it after each request.
        "OPTIONS": {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA secure_delete=ON"},
    }
}
