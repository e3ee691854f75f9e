"""`remy fit` makes the shipped weights again. It needs a checkout and the `training` extra."""

from importlib.util import find_spec
from typing import Any

from django.core.management.base import CommandError, CommandParser

from remy.management.base import RemyCommand


class Command(RemyCommand):
    help = "For maintainers: makes the weights that ship with Remy again, after its examples have changed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--adapter", action="store_true", help="first train the tagger's adapter; needs PyTorch")
        parser.add_argument("--comparer", action="store_true", help="also train the comparer; needs PyTorch")

    def handle(self, *args: Any, adapter: bool, comparer: bool, **options: Any) -> None:
        _require_training_tools(with_pytorch=adapter or comparer)

        from memory.reading.training.weights import make_weights

        make_weights(self.progress, with_adapter=adapter, with_comparer=comparer)


def _require_training_tools(*, with_pytorch: bool) -> None:
    """Stop with the command to run, unless the training code, its corpus and its libraries are installed."""
    extra = "training"
    modules = ["memory.reading.training", "sklearn", "scipy"]
    if with_pytorch:
        extra = "tuning"
        modules.append("torch")
    if not all(find_spec(module) for module in modules):
        raise CommandError(
            f"Training is not part of a plain install. In a checkout of Remy, run: pip install -e '.[{extra}]'"
        )
