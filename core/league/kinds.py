"""Dated entries other than events, such as a ballot's. The fold finds each by its kind."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from regimento.core.league.fold.fold import Fold
    from regimento.core.league.store.history import Item


class EntryKind(NamedTuple):
    apply: Callable[["Fold", "Item"], None]
    """Called on the item's day. To refuse it, raise a `RegimentoError` and change nothing."""
    describe: Callable[[Mapping[str, Any]], str]
    """A line for the log."""
    check: Callable[[Mapping[str, Any]], dict[str, Any]]
    """The body to store for a line of an export, without its date. It may raise `BadEvent`."""
    vet: Callable[["Fold", Mapping[str, Any]], None]
    """After the fold, raises what a command would have said against an entry that it let by."""


def entry_kinds() -> Mapping[str, EntryKind]:
    """They are imported only when a league has one, so that the others start faster."""
    kinds: Mapping[str, EntryKind] = import_module("regimento.core.league.ballots").KINDS
    return kinds
