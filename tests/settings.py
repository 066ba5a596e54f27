"""The real settings, in a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["QUIZGEN_HOME"] = tempfile.mkdtemp(prefix="quizgen-test-")
atexit.register(shutil.rmtree, os.environ["QUIZGEN_HOME"], ignore_errors=True)

from quizgen.settings import *  # noqa: E402, F403
from quizgen.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Looking for static files on each request is cheaper than listing them for each test client.
WHITENOISE_AUTOREFRESH = True
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads lock as they do in use; not flushed, since nothing here must last.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
