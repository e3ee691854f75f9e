"""`remy refresh` runs an advisor's refresh."""

from remy.management.run_command import RunCommand


class Command(RunCommand):
    help = "Runs an advisor's refresh now: syncs the core systems and mines what is new."
