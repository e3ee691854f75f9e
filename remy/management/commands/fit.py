from typing import Any

from django.core.management.base import CommandParser

from remy.management.base import RemyCommand


class Command(RemyCommand):
    help = "For maintainers: makes the weights that ship with Remy again, after its example sentences have changed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--adapter", action="store_true", help="first train the encoder's adapter; needs PyTorch")
        parser.add_argument("--comparer", action="store_true", help="also train the comparer; needs PyTorch")

    def handle(self, *args: Any, adapter: bool, comparer: bool, **options: Any) -> None:
        from memory.reading.heads import SHIPPED
        from memory.reading.model import encoders
        from memory.reading.training.examples import examples
        from memory.reading.training.fitting import fit, fit_rarity

        known = examples()
        if adapter:
            from memory.reading.training.adapter import Trainer

            Trainer(known, self.progress).train()
        tuned, plain = encoders(self.progress)
        fit(known, tuned, plain, self.progress).save(SHIPPED)
        fit_rarity(known, tuned, plain).save()
        if comparer:
            from memory.reading.training.comparer import train_comparer

            train_comparer(known, plain, self.progress)
