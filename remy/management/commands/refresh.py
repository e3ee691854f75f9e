from remy.management.running import RunCommand


class Command(RunCommand):
    help = "Runs an advisor's refresh now: syncs the core systems and mines what is new."
