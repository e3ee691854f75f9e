"""These are the earlier names, which the removal and restore modules still import."""

from collections.abc import Callable

from memory.service.transaction import (
    REMY,
    Actor,
    T,
    catch_up,
    each_locked,
    require_no_hold,
    write_as_system,
    write_in_transaction,
)
from memory.service.transaction import write_as_user as write_as
from memory.store.draft import Draft

__all__ = ["REMY", "catch_up", "each_locked", "require_no_hold", "write", "write_alone", "write_as"]


def write(client_id: str, actor: str, change: Callable[[Draft], T], *, needs_a_model: bool = True) -> T:
    return write_as_system(client_id, change, name=actor, needs_a_model=needs_a_model)


def write_alone(client_id: str, actor: str, change: Callable[[Draft], T]) -> T:
    return write_in_transaction(Actor.system(actor), client_id, change)
