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
    _define = attrs.define(repr=False, on_setattr=attrs.setters.NO_OP, weakref_slot=False, getstate_setstate=False)
    _fields = {}

    def frozen(kind):
        """All share one `__repr__` and one `__hash__`, since compiling their own would delay every command."""
        kind = _define(kind)
        kind.__repr__, kind.__hash__ = _repr, _hash
        return kind

    def _repr(self):
        shown = (f"{field.name}={getattr(self, field.name)!r}" for field in attrs.fields(type(self)) if field.repr)
        return f"{type(self).__name__}({', '.join(shown)})"

    def _hash(self):
        return hash(
            tuple([getattr(self, each.name) for each in self.__attrs_attrs__ if each.eq and each.hash is not False])
        )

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
