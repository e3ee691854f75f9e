import os
import tempfile

os.environ["REMY_HOME"] = tempfile.mkdtemp(prefix="remy-tests-")
# A purge waits for every older transaction at its server, so each of pytest's workers needs its own.
os.environ["DATABASE_URL"] = os.environ.get("SUITE_DATABASE_URL", "").replace(
    "WORKER", os.environ.get("PYTEST_XDIST_WORKER", "gw0")
)

from remy.settings import *  # noqa: F403
from remy.settings import DATABASES, REMY_HOME

SUITE_DATABASE_URL = os.environ["DATABASE_URL"]
REMY_BACKOFF = 0.001
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not SUITE_DATABASE_URL:
    DATABASES["default"]["TEST"] = {"NAME": REMY_HOME / "test.sqlite3"}
del os.environ["DATABASE_URL"]  # or whatever the tests start would share one database
