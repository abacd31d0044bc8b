"""Nothing here needs changing. `docs/hosting.md` lists the environment variables."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac

from characters.services.heavy_work import MOST_JOBS
from fatigue_site import environment, network, static_files
from fatigue_site.data_folder import open_data_folder, secret_key
from fatigue_site.database import engines

environment.refuse_misspelt_names()
environment.warn_of_misspelt_database_url()

PACKAGE_DIR = Path(__file__).resolve().parent
BASE_DIR = PACKAGE_DIR.parent
# A wheel carries the templates and static files inside the package.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else BASE_DIR
DATA_DIR = open_data_folder()

SECRET_KEY = environment.secret("FATIGUE_SECRET_KEY") or secret_key(DATA_DIR)
DEBUG = environment.switch("FATIGUE_DEBUG", default=False)
SIGN_UP = environment.switch("FATIGUE_SIGN_UP", default=True)

PUBLIC_URL = environment.site_url("FATIGUE_PUBLIC_URL")
LAN_ADDRESSES = environment.names("FATIGUE_ADDRESSES")
LISTENER = network.Listener()
ALLOWED_HOSTS = network.AllowedHosts(["localhost", "127.0.0.1", "[::1]", *LAN_ADDRESSES], LISTENER)
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^static/"]  # the page about a bad tunnel needs styles
    if urlsplit(PUBLIC_URL).hostname != "localhost":  # HSTS holds for all of a host's ports
        SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
        SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # on plain HTTP a browser only complains of it

# Those whose X-Forwarded headers uvicorn believes. HTTPS always comes through a proxy, which writes
# them. Plain HTTP may come through `ssh -R`, which passes on whatever a visitor has written.
if "FORWARDED_ALLOW_IPS" in os.environ:
    PROXIES = environment.text("FORWARDED_ALLOW_IPS")
elif PUBLIC_URL.startswith("https:"):
    PROXIES = "127.0.0.1,::1"
else:
    PROXIES = ""
    # A proxy may still add HTTPS, which the CSRF check must know of. A lie gains nothing here.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # the preview of a full gear list

INSTALLED_APPS = [
    "fatigue_site",
    "characters",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]

MIDDLEWARE = [
    "fatigue_site.site_header.SiteHeaderMiddleware",
    "fatigue_site.tunnels.TunnelMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "fatigue_site.static_files.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "fatigue_site.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "characters.middleware.ReplyMiddleware",
    "characters.middleware.ClearingMiddleware",
    "characters.web.large_requests.LargeRequestMiddleware",
    "characters.web.idempotency.IdempotencyMiddleware",
    "characters.middleware.SignInMiddleware",
]

ROOT_URLCONF = "fatigue_site.urls"
WSGI_APPLICATION = "fatigue_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "environment": "characters.templating.environment.Environment",
            "context_processors": [
                "django.template.context_processors.csrf",  # one token for all of a page's forms
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "characters.forms.rendering.Renderer"

# Django's ASGI handler gives every request a new thread and a new database connection.
# The views are synchronous, so a small pool of threads that keeps both does less work.
THREADS = 4
DATABASES = {
    # A connection for each view thread and large job, one for the WebSockets and one for start-up.
    "default": engines.postgresql(url, connections=THREADS + MOST_JOBS + 2)
    if (url := environment.text("DATABASE_URL"))
    else engines.sqlite(DATA_DIR / "fatigue.sqlite3")
}
SERVER_LOCK = DATA_DIR / "server.lock"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "characters.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# The cookie is a guest's only way back to their characters.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_ENGINE = "fatigue_site.sessions"
# Named after the secret key, since sessions last exactly as long as that key does.
_installation = salted_hmac("cookie name", "", SECRET_KEY, algorithm="sha256").hexdigest()[:8]
SESSION_COOKIE_NAME = f"fatigue_{_installation}_sessionid"
MESSAGE_STORAGE = "characters.web.repeats.MessageStorage"
CSRF_FAILURE_VIEW = "characters.web.errors.stale_form"

# Keeps invitation links out of Referer headers. `no-referrer` would break the CSRF check.
SECURE_REFERRER_POLICY = "strict-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("sv", "Svenska"), ("da", "Dansk")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LOCALE_PATHS = [BASE_DIR / "characters" / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Serves the files from where they lie, so there is no `collectstatic` step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_ADD_HEADERS_FUNCTION = static_files.add_cache_headers

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "fatigue_site.logs.WithoutInvitations"}},
    "filters": {"lost_file": {"()": "fatigue_site.logs.WithoutLostFileTracebacks"}},
    # With debug off, Django's own settings would send errors to e-mail alone.
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "loggers": {
        "django": {"handlers": ["console"], "level": "ERROR"},
        "django.request": {"filters": ["lost_file"]},
        "uvicorn.error": {"filters": ["lost_file"]},  # the sockets' errors
        "django.server": {"handlers": ["console"], "level": "INFO", "propagate": False},
        "characters": {"handlers": ["console"], "level": "WARNING"},
        "fatigue_site": {"handlers": ["console"], "level": "INFO"},
    },
}
