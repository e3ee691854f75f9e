import os
import tempfile

os.environ["REMY_HOME"] = tempfile.mkdtemp(prefix="remy-tests-")

from remy.settings import *  # noqa: F403
from remy.settings import DATABASES, REMY_HOME

REMY_BACKOFF = 0.001
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": REMY_HOME / "test.sqlite3"}
