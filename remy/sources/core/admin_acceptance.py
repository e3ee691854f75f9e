"""Keeps what a sync doubts in the exports, so that an admin can accept it without seeing a client."""

from collections.abc import Collection

from django.contrib.auth.models import User

from memory.text.digests_and_ids import digest
from remy.models import ExportDoubt

SANCTIONS_LISTS = "sanctions lists"  # A screening's doubts are kept as those of an export with this name.
IF_INTENDED = "If that is intended, an admin can accept it under Exports."


class Doubts:
    """Collects the doubts of one run for an advisor.

    With `accept`, a person has said that everything is right. A spot check leaves each doubt to the next refresh.
    """

    def __init__(self, advisor: User, *, accept: bool, is_spot_check: bool = False) -> None:
        self._advisor = advisor
        self._accept = accept
        self._is_spot_check = is_spot_check
        self._on_file = ExportDoubt.objects.filter(advisor=advisor)
        self._open: list[ExportDoubt] = []

    def must_wait(self, export: str, counts: str, details: object = "") -> bool:
        """Note a doubt and return True, unless an admin has accepted this very one.

        The admin is shown `counts`. The `details` may name clients, and only tell this doubt from a later one.
        """
        if self._accept:
            return False
        if self._is_spot_check:
            return True
        key = digest(self._advisor.pk, export, counts, details)
        if self._on_file.filter(pk=key, is_accepted=True).exists():
            return False
        self._open.append(ExportDoubt(key, advisor=self._advisor, export=export, counts=counts))
        return True

    def save(self, exports: Collection[str]) -> None:
        """Replace the doubts of these exports by the open ones. One that was accepted during the sync stays so."""
        open_keys = [doubt.pk for doubt in self._open]
        self._on_file.filter(export__in=exports).exclude(pk__in=open_keys).delete()
        ExportDoubt.objects.bulk_create(self._open, ignore_conflicts=True)
