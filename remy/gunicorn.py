"""Configures gunicorn: `gunicorn -c python:remy.gunicorn`. Its own flags override these settings."""

import os
import subprocess
import sys

wsgi_app = "remy.wsgi:application"
bind = "127.0.0.1:8000"
workers = max(os.cpu_count() or 1, 2)
threads = 4
timeout = 120


def on_starting(server: object) -> None:
    """Prepare the data folder, in a process of its own so that the workers inherit no database connection."""
    status = subprocess.call([sys.executable, "-m", "remy", "prepare"])
    if status:
        sys.exit(status)


def post_worker_init(worker: object) -> None:
    """Load the models before the first request. Only now has gunicorn done its forking."""
    from remy.ops.warm_up import warm_up

    warm_up()
