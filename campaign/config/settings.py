"""Django's settings, drawn from the environment. docs/hosting.md lists the variables."""

import secrets
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from campaign import limits

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates, the static files and the manual inside this package; a checkout keeps them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = Path(env.str("JOURNEYMAN_DATA", "") or platformdirs.user_data_dir("journeyman")).expanduser().resolve()

_url = urlsplit(env.str("JOURNEYMAN_URL", "").strip().rstrip("/").lower())
_names_a_host = _url.scheme in ("http", "https") and _url.hostname
_has_more_than_a_host = _url.path or _url.query or _url.fragment
if any(_url) and (not _names_a_host or _has_more_than_a_host):
    raise ImproperlyConfigured("Set JOURNEYMAN_URL to an address with no path, such as https://skills.example.org.")
HTTPS = _url.scheme == "https"
PUBLIC_URL = _url.geturl().removesuffix(":443" if HTTPS else ":80")
TRUSTED_PROXIES = env.str("JOURNEYMAN_PROXY", "")

DEBUG = False
# Unless one is given, a server replaces this with the secret kept in its database as it starts.
SECRET_KEY_GIVEN = bool(env.str("JOURNEYMAN_SECRET_KEY", ""))
SECRET_KEY = env.str("JOURNEYMAN_SECRET_KEY", "") or secrets.token_urlsafe(50)

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _url.hostname:
    ALLOWED_HOSTS.append(f"[{_url.hostname}]" if ":" in _url.hostname else _url.hostname)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "campaign.views.site.csrf_failure"
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = HTTPS
# Cookies ignore the port, so these names keep clear of other Django sites on the same machine.
CSRF_COOKIE_NAME = "journeyman_csrf"
SESSION_COOKIE_NAME = "journeyman_session"
SESSION_COOKIE_AGE = int(timedelta(days=400).total_seconds())
SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds()) if HTTPS else 0
SECURE_REFERRER_POLICY = "same-origin"
# Browsers complain of this header over plain HTTP, which is how a home network is served.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
# The proxy that holds the certificate redirects to HTTPS, and the rest of the domain is not ours to pin.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W008", "security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "connect-src": [SELF],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5_000
DATA_UPLOAD_MAX_NUMBER_FILES = 100

INSTALLED_APPS = [
    "campaign",
    "skills",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
    # Unless it is installed as an app, django-ninja loads its documentation page from another site.
    "ninja",
]
MIDDLEWARE = [
    "campaign.views.middleware.InternetMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "campaign.live.policy.SocketPolicyMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "campaign.views.middleware.RefusalMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "campaign.config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "campaign.templatetags.fragments",
                "campaign.templatetags.page",
                "skills.templatetags.dice",
                "skills.templatetags.help",
                "skills.templatetags.log",
                "skills.templatetags.party",
                "skills.templatetags.wording",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "campaign.views.decorators.seat_context",
            ],
        },
    }
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

BACKUP_DATABASE_URL = env.str("JOURNEYMAN_BACKUP_DATABASE_URL", "")
if BACKUP_DATABASE_URL and not BACKUP_DATABASE_URL.startswith(("postgres://", "postgresql://")):
    raise ImproperlyConfigured("Set JOURNEYMAN_BACKUP_DATABASE_URL to a postgres:// address, or leave it unset.")
WRITE_AHEAD_LOG_BYTES = 4 * 1024 * 1024
DATABASES: dict[str, dict[str, Any]] = {}
if env.str("DATABASE_URL", ""):
    DATABASES["default"] = env.db("DATABASE_URL")
else:
    DATABASES["default"] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "journeyman.sqlite3"}
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"].get("ENGINE") == "django.db.backends.sqlite3":
    # Each thread has a page cache, kept small since the system caches the file for all of them.
    # `campaign.hosting.checkpoints` does the checkpoints, and says why.
    DATABASES["default"]["OPTIONS"] = {
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-256; "
            f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={WRITE_AHEAD_LOG_BYTES}"
        ),
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
elif DATABASES["default"].get("ENGINE") == "django.db.backends.postgresql":
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            'DATABASE_URL needs the PostgreSQL driver. Install it with pip install ".[postgres]".'
        )
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    # A pooler may give each transaction another connection, which lacks the cursor that the last one left open.
    DATABASES["default"]["DISABLE_SERVER_SIDE_CURSORS"] = True
else:
    raise ImproperlyConfigured("Set DATABASE_URL to a postgres:// address, or leave it unset for SQLite.")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaign.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
# By name and address together: a whole table shares one router, and must not share one player's lock-out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_CALLABLE = "campaign.views.signing_in.locked_out"
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "next"]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

USE_I18N = False
TIME_ZONE = "UTC"

# What each serving process does in the background, and how many seconds it waits between turns.
CHORES = {
    "campaign.hosting.checkpoints.chore": 1.0,
    "campaign.hosting.daily_backups.chore": 600.0,
    "campaign.hosting.chores.sweep": 6 * 3600.0,
    "skills.services.checks.asked_checks.sweep": 6 * 3600.0,
    "skills.discord.sending.chore": 0.0,
}
CHORES_ON_STOPPING = ["campaign.hosting.daily_backups.on_stopping"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {"()": "campaign.hosting.logs.RedactingFormatter", "fmt": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
    },
}
