from typing import Any

from django.core.management.base import CommandParser

from memory.access import Refused
from policies.examples import examples
from policies.files import bank_folder
from policies.loading import rulebook
from remy.management.base import RemyCommand


class Command(RemyCommand):
    help = "For maintainers: makes the weights that ship with Remy again, after its example sentences have changed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--tune", action="store_true", help="first train the encoder's adapter; needs PyTorch")

    def handle(self, *args: Any, tune: bool, **options: Any) -> None:
        from memory.reading.fitting import SHIPPED, fit
        from memory.reading.model import encoders

        if any(bank_folder().rglob("*.md")):
            raise Refused("A bank's own policies must not get into the shipped weights. Use an empty REMY_HOME.")
        known = examples(rulebook())
        if tune:
            from memory.reading.tuning import Trainer

            Trainer(known, self.progress).train()
        fit(known, *encoders(self.progress), self.progress).save(SHIPPED)
