import zlib
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.utils.functional import SimpleLazyObject

from . import VERSION
from .hosting import data_folder, environment

_PACKAGE = Path(__file__).resolve().parent
# A wheel has templates/ and static/ inside the package, a checkout beside it.
IN_CHECKOUT = not (_PACKAGE / "templates").is_dir()
ASSETS = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE

DEBUG = False
# Lazy, so that commands that only read a file need no data folder.
SECRET_KEY = environment.secret("SCORESHEET_SECRET") or SimpleLazyObject(data_folder.secret)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
LAN_ADDRESS: str | None = None  # set by `serve --lan`
NAMED_ADDRESS = environment.http_address("SCORESHEET_ADDRESS")  # for it, in place of a guess
IN_CONTAINER = environment.one_of("SCORESHEET_CONTAINER", ["0", "1"]) == "1"
ON_DEVICE = False  # true in the site that runs wholly in a browser
COACH = "scoresheet.coach.on_sheet"  # what plugs into scoresheet.sheet.aids
SOLUTION_SUPPLIER = "scoresheet.coach.building.order"  # where a missing solution comes from

# The address of an https proxy in front of the server, such as https://dice.example.org.
CSRF_TRUSTED_ORIGINS = environment.origins("SCORESHEET_ORIGIN")
ALLOWED_HOSTS += [urlsplit(origin).hostname or "" for origin in CSRF_TRUSTED_ORIGINS]
if CSRF_TRUSTED_ORIGINS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(CSRF_TRUSTED_ORIGINS[0]).netloc
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60  # too short for browsers' permanent preload list
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

GAMES_PER_BROWSER = environment.count("SCORESHEET_GAMES_PER_BROWSER", 10_000)
GAMES_PER_HOUR = environment.count("SCORESHEET_GAMES_PER_HOUR", 300)
IMPORTS_PER_HOUR = environment.count("SCORESHEET_IMPORTS_PER_HOUR", 20_000)
PDFS_PER_HOUR = environment.count("SCORESHEET_PDFS_PER_HOUR", 200)
SOLUTIONS_PER_HOUR = environment.count("SCORESHEET_TABLES_PER_HOUR", 30)

INSTALLED_APPS = [
    "scoresheet",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "scoresheet.hosting.static_files.StaticFiles",  # early, to skip a page's headers
    "scoresheet.hosting.health.answer_health_checks",
    "scoresheet.sheet.polls.answer_idle_polls",
    "django.middleware.security.SecurityMiddleware",
    "scoresheet.frame.middleware.private_pages",
    "scoresheet.frame.language.in_their_language",
    "scoresheet.frame.middleware.within_limits",
    "scoresheet.frame.outdated.reload_outdated_pages",
    "scoresheet.frame.middleware.Sessions",
    "django.middleware.common.CommonMiddleware",
    "scoresheet.frame.browsers.keep_cookies",
    "scoresheet.frame.browsers.CsrfUnlessNamed",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "scoresheet.frame.middleware.NamedFaults",
]
if IN_CONTAINER and not CSRF_TRUSTED_ORIGINS:
    ALLOWED_HOSTS = ["*"]  # which this narrows
    MIDDLEWARE.insert(
        MIDDLEWARE.index("django.middleware.common.CommonMiddleware"),
        "scoresheet.hosting.container.at_home_only",
    )
SILENCED_SYSTEM_CHECKS = ["security.W003"]  # it does not recognise a subclass of the CSRF check
ROOT_URLCONF = "scoresheet.urls"
WSGI_APPLICATION = "scoresheet.wsgi.application"
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "scoresheet.frame.context.every_page",
                "scoresheet.frame.context.this_device",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "scoresheet.frame.tags",
            ],
        },
    }
]

DATABASES = {
    "default": environment.postgresql("DATABASE_URL")
    or {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.path() / "games.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL: a score is on the disk before the reply says that it is saved.
            # secure_delete: what "Delete my data" removes does not linger in the file.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": 5,
        "OPTIONS": {"MAX_ENTRIES": 60},
    }
}

# Cookies ignore the port, so Django's default names would clash with other apps on localhost.
SESSION_COOKIE_NAME = "scoresheet_session"
CSRF_COOKIE_NAME = "scoresheet_csrf"
MESSAGE_STORAGE = "scoresheet.frame.middleware.Messages"
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = 400 * 24 * 60 * 60  # the most that browsers allow
CSRF_FAILURE_VIEW = "scoresheet.frame.handlers.csrf_failure"
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers log an error for it over plain http
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 1024 * 1024  # a game file of 1 MB, percent-encoded
DATA_UPLOAD_MAX_NUMBER_FILES = 1000


def _fingerprint(folder: Path) -> str:
    """Part of every static address, so that browsers may keep the files for good."""
    checksum = 0
    for file in sorted(folder.rglob("*.*")):
        checksum = zlib.crc32(file.read_bytes(), checksum)
    return f"{checksum:08x}"


_STATIC_FINGERPRINT = _fingerprint(ASSETS / "static")
PAGE_VERSION = f"{VERSION}-{_STATIC_FINGERPRINT}"  # an open page that names another reloads
STATIC_URL = f"/static/{_STATIC_FINGERPRINT}/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic, and nothing to write
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

# Each under its own name, so that its speakers find it.
LANGUAGES = [
    ("en", "English"),
    ("da", "Dansk"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("nb", "Norsk"),
    ("sv", "Svenska"),
]
LOCALE_PATHS = [_PACKAGE / "locale"]
FORMAT_MODULE_PATH = "scoresheet.locale"
LANGUAGE_CODE = environment.one_of("SCORESHEET_LANGUAGE", dict(LANGUAGES))
# Read now: Django is about to set the process's zone to UTC.
MACHINE_ZONE = datetime.now().astimezone().tzinfo
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"value_free": {"()": "scoresheet.hosting.logs.ValueFreeFormatter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "value_free"}
    },
    "root": {"handlers": ["stderr"]},
    "loggers": {"django.security.DisallowedHost": {"level": "CRITICAL"}},
}
