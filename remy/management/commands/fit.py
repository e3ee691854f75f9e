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
        parser.add_argument("--adapter", action="store_true", help="first train the encoder's adapter; needs PyTorch")
        parser.add_argument("--comparer", action="store_true", help="also train the comparer; needs PyTorch")

    def handle(self, *args: Any, adapter: bool, comparer: bool, **options: Any) -> None:
        from memory.reading.fitting import SHIPPED, fit
        from memory.reading.model import encoders

        if any(bank_folder().rglob("*.md")):
            raise Refused("A bank's own policies must not get into the shipped weights. Use an empty REMY_HOME.")
        known = examples(rulebook())
        if adapter:
            from memory.reading.training.adapter import Trainer

            Trainer(known, self.progress).train()
        tuned, plain = encoders(self.progress)
        fit(known, tuned, plain, self.progress).save(SHIPPED)
        if comparer:
            from memory.reading.training.comparer import train_comparer

            train_comparer(known, plain, self.progress)
