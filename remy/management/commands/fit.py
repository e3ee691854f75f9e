from typing import Any

from django.core.management.base import CommandParser

from remy.management.base import RemyCommand


class Command(RemyCommand):
    help = "For maintainers: makes the weights that ship with Remy again, after its examples have changed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--adapter", action="store_true", help="first train the tagger's adapter; needs PyTorch")
        parser.add_argument("--comparer", action="store_true", help="also train the comparer; needs PyTorch")

    def handle(self, *args: Any, adapter: bool, comparer: bool, **options: Any) -> None:
        from memory.reading.models.heads import SHIPPED
        from memory.reading.models.model import encoders
        from memory.reading.training.couples import Material
        from memory.reading.training.examples import examples
        from memory.reading.training.fitting import fit_heads, fit_views
        from memory.reading.training.items import labelled_clients

        known, clients = examples(), labelled_clients()
        if adapter:
            from memory.reading.training.recipe import train_adapter

            train_adapter(known, clients, self.progress)
        tagger, encoder = encoders(self.progress)
        fit_heads(known, [item for items in clients for item in items], encoder, self.progress).save(SHIPPED)
        fit_views(known, tagger, encoder)
        if comparer:
            from memory.reading.training.comparer import train_comparer

            train_comparer(Material(known, clients), tagger, encoder, self.progress)
