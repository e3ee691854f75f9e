"""Settings for gunicorn: `gunicorn -c python:remy.gunicorn`. Its own flags override them."""

import gc
import os
import subprocess
import sys

wsgi_app = "remy.wsgi:application"
bind = "127.0.0.1:8000"
workers, threads = max(os.cpu_count() or 1, 2), 4
timeout = 120


def on_starting(server: object) -> None:
    """In a process of its own, so that the workers inherit no database connection."""
    if status := subprocess.call([sys.executable, "-m", "remy", "prepare"]):
        sys.exit(status)


def post_worker_init(worker: object) -> None:
    """Loads the views before the first request. The collector need never look at them again."""
    from django.urls import reverse

    reverse("today")
    gc.freeze()
