"""Settings come from the environment; docs/running.md lists the variables."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url

from remy.ops.data_folder import secret_key


def env_list(name: str, default: str = "") -> list[str]:
    """Return the parts of a variable whose value is a list separated by commas."""
    return [part.strip() for part in os.environ.get(name, default).split(",") if part.strip()]


# Remy's matrices are small. On a busy machine NumPy's threads wait for each other, and take ten times as long as one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent  # installed, or in a checkout

REMY_HOME = Path(os.environ.get("REMY_HOME") or "~/.remy").expanduser().resolve()
USERS_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
REMY_CACHE = Path(os.environ.get("REMY_CACHE") or USERS_CACHE / "remy").expanduser()
REMY_MODEL_DIR = os.environ.get("REMY_MODEL_DIR", "")
REMY_LLM_URL = os.environ.get("REMY_LLM_URL", "")
REMY_LLM_MODEL = os.environ.get("REMY_LLM_MODEL", "")
REMY_LLM_API_VERSION = os.environ.get("REMY_LLM_API_VERSION", "")
REMY_LLM_TIMEOUT = float(os.environ.get("REMY_LLM_TIMEOUT") or 120)
REMY_LLM_USES = os.environ.get("REMY_LLM_USES", "")
REMY_LLM_CALLS = max(int(os.environ.get("REMY_LLM_CALLS") or 8), 1)
REMY_LIST_URLS = os.environ.get("REMY_LIST_URLS", "").split()
REMY_SEARCH_URL = os.environ.get("REMY_SEARCH_URL", "")
REMY_YENTE_URL = os.environ.get("REMY_YENTE_URL", "")
REMY_YENTE_DATASET = os.environ.get("REMY_YENTE_DATASET") or "default"
REMY_TIMEOUT = float(os.environ.get("REMY_TIMEOUT") or 120)
REMY_FILE_READER = "remy.sources.files.accepted_formats.read_file"  # by which a removal looks into the uploads
REMY_BACKOFF = 1.0  # seconds before a first retry
REMY_FIRST_DAYS = int(os.environ.get("REMY_FIRST_DAYS") or 3650)
REMY_STEP_SECONDS = float(os.environ.get("REMY_STEP_SECONDS") or 120)

REMY_OIDC_ISSUER = os.environ.get("REMY_OIDC_ISSUER", "")
REMY_OIDC_CLIENT_ID = os.environ.get("REMY_OIDC_CLIENT_ID", "")
REMY_OIDC_GROUPS = env_list("REMY_OIDC_GROUPS")
REMY_OIDC_GROUPS_CLAIM = os.environ.get("REMY_OIDC_GROUPS_CLAIM") or "groups"
REMY_OIDC_USERNAME_CLAIM = os.environ.get("REMY_OIDC_USERNAME_CLAIM", "")
REMY_OIDC_MAILBOX_CLAIM = os.environ.get("REMY_OIDC_MAILBOX_CLAIM", "")
REMY_OIDC_SCOPES = os.environ.get("REMY_OIDC_SCOPES") or "openid profile email"
REMY_PASSWORDS = (os.environ.get("REMY_PASSWORDS") or "on").lower() in ("on", "1", "true", "yes")

SECRET_KEY = os.environ.get("REMY_SECRET_KEY") or secret_key(REMY_HOME)
DEBUG = False
ALLOWED_HOSTS = env_list("REMY_HOSTS", "localhost,127.0.0.1,[::1]")

# The address of the proxy that ends TLS in front of Remy.
REMY_URL = os.environ.get("REMY_URL", "").rstrip("/")
if REMY_URL:
    ALLOWED_HOSTS.append(urlsplit(REMY_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [REMY_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = REMY_URL.startswith("https://")
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "remy",  # first, so that its `changepassword` is the one that runs
    "django.contrib.auth",
    "django_q",
    "remy.api",
    "remy.accounts.oidc",
    "cards",
    "memory",
    "policies",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "ninja",  # or the API's reference page would load its files from a CDN
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "remy.middleware.private_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "remy.middleware.SignInRequired",
    "remy.middleware.RecordPolicyVersions",
    "remy.middleware.counting_model_calls",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # an access request has a tick for each fact
ROOT_URLCONF = "remy.urls"
AUTHENTICATION_BACKENDS = ["remy.accounts.oidc.passwords.Backend"]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "remy.accounts.stale_pages.csrf_failure"
SESSION_COOKIE_AGE = 12 * 60 * 60
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "remy.accounts.users.context",
                "remy.accounts.oidc.passwords.context",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

if os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dict(dj_database_url.config())}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": REMY_HOME / "remy.sqlite3",
            "OPTIONS": {
                # A deferred transaction that starts to write fails at once if another process wrote meanwhile.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
            },
        }
    }
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = os.environ.get("REMY_TIME_ZONE") or "Europe/Zurich"

# django-q2 retries for ever and replays missed runs by default. Remy claims each run in its own table instead.
Q_CLUSTER = {
    "name": "remy",
    "orm": "default",
    "workers": int(os.environ.get("REMY_WORKERS") or 2),
    "timeout": 3 * 60 * 60,
    "retry": 12 * 60 * 60,
    "queue_limit": 1,
    "max_attempts": 1,
    "ack_failures": True,
    "catch_up": False,
    "poll": 1,
    "save_limit": -1,
    "log_level": "WARNING",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "private": {"()": "remy.ops.log_formatter.WithoutMessages", "format": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},  # it warns whenever a page loads its styles
        # These quote the text that they handle.
        "httpcore2": {"level": "WARNING"},
        "httpx2": {"level": "WARNING"},
        "imapclient": {"level": "WARNING"},
        "openai": {"level": "WARNING"},
        "pypdf": {"level": "CRITICAL"},
        "icalendar": {"level": "CRITICAL"},
    },
}
