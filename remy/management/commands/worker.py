"""`remy worker` runs the scheduler and the jobs."""

from threading import Event
from typing import Any

from remy.management.base import RemyCommand
from remy.ops.worker_supervisor import exit_on_signals, supervise


class Command(RemyCommand):
    help = "Runs the scheduler and the jobs, without the web server."

    def handle(self, *args: Any, **options: Any) -> None:
        exit_on_signals()
        self.stdout.write("The worker is running (Ctrl-C stops it)")
        supervise(Event())
