"""Django's settings. Everything an operator may change comes from the environment."""

import logging
import secrets
import tempfile
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from platformdirs import user_data_path

from quizgen.types import UserError

env = environ.Env()


def _data_folder() -> Path:
    folder = Path(env.str("QUIZGEN_HOME", "") or user_data_path("quizgen")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"The data folder {folder} cannot be made: {error.strerror}.") from None
    return folder


def _stored_secret(path: Path) -> str:
    if not path.exists():
        # Linked into place whole, so that processes which start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()


def _number(name: str, default: float) -> float:
    with suppress(ValueError):
        if 0 < (number := float(env.str(name, "") or default)) < 1e9:
            return number
    raise UserError(f"{name} must be a number above 0.")


def _time_zone() -> str:
    if not (name := env.str("QUIZGEN_TIME_ZONE", "")):
        return "UTC"
    with suppress(LookupError, OSError, ValueError):
        return ZoneInfo(name).key
    raise UserError("QUIZGEN_TIME_ZONE must name a time zone, such as Europe/Oslo.")


def _log_level() -> str:
    level = env.str("QUIZGEN_LOG_LEVEL", "").upper() or "INFO"
    if level not in logging.getLevelNamesMapping():
        raise UserError("QUIZGEN_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
    return level


def _database_settings(url: str) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": HOME / "quizgen.sqlite3",
            "OPTIONS": {
                # secure_delete: a deleted source's text must not linger in the file's free pages.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
            },
        }
    if url.startswith("sqlite:///"):
        return {**_database_settings(""), "NAME": env.db_url_config(url)["NAME"]}
    if not url.startswith(("postgres://", "postgresql://")):
        raise UserError("DATABASE_URL must look like postgres://user:password@host/name.")
    given = env.db_url_config(url)
    return {**given, "OPTIONS": {"connect_timeout": 5, **given.get("OPTIONS", {})}}


HOME = _data_folder()
_PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

SECRET_KEY = env.str("QUIZGEN_SECRET_KEY", "") or _stored_secret(HOME / "secret_key")
DEBUG = env.bool("QUIZGEN_DEBUG", False)

#: The address that people type, when it is not this machine's loopback.
PUBLIC_URL = env.str("QUIZGEN_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise UserError("QUIZGEN_URL must look like https://quiz.example.edu, with no path.")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
BEHIND_PROXY = PUBLIC_URL.startswith("https:")
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

INSTALLED_APPS = [
    "quizgen",
    "courses",
    "worker",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "courses.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "quizgen.urls"
WSGI_APPLICATION = "quizgen.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
# Served from where they lie, so that there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

_database = _database_settings(env.str("DATABASE_URL", ""))
DATABASES = {"default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

BROKER_FILE = HOME / "broker.sqlite3"
BROKER_URL = env.str("QUIZGEN_BROKER_URL", "") or f"sqla+sqlite:///{BROKER_FILE}"
#: A job whose worker has been silent for this long is given to another.
JOB_LEASE = timedelta(seconds=_number("QUIZGEN_LEASE_SECONDS", 30))
#: A long job goes to the back of the queue after this long, if another is waiting.
JOB_SLICE = timedelta(seconds=_number("QUIZGEN_SLICE_SECONDS", 5))

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "login"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# By name and address together: a school shares one address, and a pupil knows the teacher's name.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_COOLOFF_MESSAGE = "Too many wrong passwords. Try again in ten minutes."
AXES_CLIENT_IP_CALLABLE = "courses.middleware.client_address"
AXES_LOCKOUT_TEMPLATE = "registration/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["courses.api.policy.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "courses.api.policy.AnyAccept",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PAGINATION_CLASS": "courses.api.policy.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": [
        "rest_framework.throttling.UserRateThrottle",
        "courses.api.policy.JobRate",
    ],
    "DEFAULT_THROTTLE_RATES": {
        "user": f"{_number('QUIZGEN_API_RATE', 1200):.0f}/min",
        "jobs": f"{_number('QUIZGEN_API_JOB_RATE', 120):.0f}/min",
    },
    "EXCEPTION_HANDLER": "courses.api.policy.handle_error",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "quizgen API",
    "DESCRIPTION": "Send a token from your account page as `Authorization: Bearer TOKEN`.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "COMPONENT_SPLIT_PATCH": False,
    # Choices are written in place, not as components with invented names.
    "POSTPROCESSING_HOOKS": [],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "SERVE_AUTHENTICATION": [
        "courses.api.policy.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

# Pasted text and a bulk action on a whole question bank arrive as form fields.
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

TIME_ZONE = _time_zone()
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        **{name: {"level": _log_level()} for name in ("quizgen", "courses", "worker")},
    },
}
