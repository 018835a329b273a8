"""Immutable values that are quick to define, since every command does, and quick to make, for simulations."""

import threading
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

UNSTORED = {"stored": False}  # The metadata of a field that the ledger file does not hold.


def derived() -> Any:
    """A field that `__attrs_post_init__` works out from the others, since it is read too often to be a property."""
    return attrs.field(init=False, eq=False, repr=False, metadata=UNSTORED)


if TYPE_CHECKING:
    from attrs import evolve as changed
    from attrs import frozen
else:
    # mypy keeps them frozen. Doing so at run time too would make each one three times as slow to build.
    _LEAN = {"auto_attribs": True, "eq": False, "repr": False, "on_setattr": attrs.setters.NO_OP}
    # Slots make a class twice over, and are no quicker until it has about 30 fields.
    _define = attrs.define(slots=False, auto_detect=False, match_args=False, **_LEAN)
    _define_large = attrs.define(weakref_slot=False, getstate_setstate=False, **_LEAN)

    _MADE = ("__attrs_attrs__", "__match_args__", "__init__", "__eq__", "__hash__", "__repr__")
    _making = threading.RLock()

    def frozen(kind):
        """A command uses fewer than half of these classes, so attrs is put to work on each at its first use."""
        if len(kind.__annotations__) > 28:
            return _with_methods(_define_large(kind))
        for name in _MADE:
            setattr(kind, name, _AtFirstUse(kind, name))
        return kind

    class _AtFirstUse:
        def __init__(self, kind, name):
            self.kind, self.name = kind, name

        def __get__(self, value, owner):
            with _making:
                if vars(self.kind).get(self.name) is self:
                    _with_methods(_define(self.kind))
            return getattr(owner if value is None else value, self.name)

    def _with_methods(kind):
        """Equality, the hash and the repr are as attrs would give them, but need no compiling for each class."""
        fields = attrs.fields(kind)
        compared = _getter(each for each in fields if each.eq)
        hashed = _getter(each for each in fields if each.eq and each.hash is not False)
        kind.__eq__ = lambda self, other: compared(self) == compared(other) if type(other) is kind else NotImplemented
        kind.__hash__ = lambda self: hash(hashed(self))
        kind.__repr__ = _repr
        kind.__match_args__ = tuple(each.name for each in fields if each.init)
        return kind

    def _getter(fields):
        """It gives their values as a tuple."""
        names = [each.name for each in fields]
        return attrgetter(*names) if len(names) > 1 else lambda value: tuple(getattr(value, each) for each in names)

    def _repr(self):
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in attrs.fields(type(self)) if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"

    def changed(old, /, **changes):
        """As `attrs.evolve`, which is several times slower."""
        new = _copier(type(old))(old)
        for name, given in changes.items():
            setattr(new, name, given)
        if hasattr(new, "__attrs_post_init__"):
            new.__attrs_post_init__()
        return new

    @cache
    def _copier(kind):
        """It is written out field by field, as attrs writes `__init__`, since a loop takes four times as long."""
        body = "".join(f"    new.{each.name} = old.{each.name}\n" for each in attrs.fields(kind))
        scope = {"blank": object.__new__, "kind": kind}
        exec(f"def copy(old):\n    new = blank(kind)\n{body}    return new", scope)
        return scope["copy"]


__all__ = ["UNSTORED", "changed", "derived", "frozen"]
