"""Immutable values that are quick to make. A simulation makes millions of them."""

from operator import attrgetter
from typing import TYPE_CHECKING

import attrs

UNSTORED = {"stored": False}  # The metadata of a field that the ledger file does not hold.

if TYPE_CHECKING:
    from attrs import evolve as changed
    from attrs import frozen
else:
    # mypy keeps them frozen. Doing so at run time too would make each one three times as slow to build.
    frozen = attrs.define(unsafe_hash=True, on_setattr=attrs.setters.NO_OP, weakref_slot=False, getstate_setstate=False)
    _fields = {}

    def changed(old, /, **changes):
        """As `attrs.evolve`, which is several times slower."""
        kind = type(old)
        if kind not in _fields:
            getters = attrgetter(*(field.name for field in attrs.fields(kind)))
            _fields[kind] = getters if len(attrs.fields(kind)) > 1 else lambda each: (getters(each),)
        new = kind(*_fields[kind](old))
        for name, given in changes.items():
            setattr(new, name, given)
        return new


__all__ = ["UNSTORED", "changed", "frozen"]
