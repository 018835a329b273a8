"""Events to JSON and back. A field that has its default is left out, so the defaults are part of the format."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.errors import CattrsError, ForbiddenExtraKeysError
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from ledger.base import limits
from ledger.base.text import shortened
from ledger.model.events import TYPES
from ledger.model.ids import CreatureId
from ledger.model.operations import CAMPAIGN_TYPES, KINDS, Operation, Version
from ledger.model.stats import Value
from ledger.model.values import UNSTORED
from ledger.store import formats, schema

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

OPERATION_TYPES: dict[str, type] = {schema.OPERATION + kind: Operation for kind in KINDS}
NAMES: dict[type, str] = {kind: name for name, kind in (*TYPES.items(), *CAMPAIGN_TYPES.items(), ("op", Operation))}
# What reading a bad payload can raise.
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError, CattrsError)

_AS_IT_IS = cattrs.override(unstruct_hook=identity)


class Invalid(ValueError):
    """A payload that is not what its type says. The message is a short cause."""


def _as_json(value: object) -> Any:
    kind: type = type(value)
    return _writer(kind)(value)


encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False, default=_as_json).encode


def decode(kind: type[T], data: str) -> T:
    """For a payload that matches its hash. It was validated on its way into the file, so its types are trusted."""
    value: T = _trusting[kind](json.loads(data), kind)
    return value


def decode_all(kinds: Iterable[type], payloads: Iterable[str]) -> list[Any]:
    """As `decode`. Parsing many payloads in one call takes half the time."""
    parsed = json.loads(f"[{','.join(payloads)}]")
    return [_trusting[kind](payload, kind) for kind, payload in zip(kinds, parsed, strict=True)]


def validated(kind: type[T], data: str) -> T:
    """The one check of a payload's fields and their types. It raises `Invalid`."""
    try:
        value: T = _strict[kind](json.loads(data), kind)
    except ForbiddenExtraKeysError as error:
        raise Invalid(f"it has the unknown field {shortened(min(error.extra_fields))}") from None
    except UNREADABLE as error:
        raise Invalid(shortened(f"{error} is missing" if isinstance(error, KeyError) else str(error), 80)) from None
    return value


def class_of(name: str, in_campaign: bool, in_step: bool) -> type | None:
    """The class for a row's `type`, or None if no such row belongs there."""
    return (CAMPAIGN_TYPES if in_campaign else TYPES if in_step else OPERATION_TYPES).get(name)


def stored_classes() -> list[type]:
    """Every class that is stored, as an event or as a part of one. Each command asks, so this builds none of them."""
    found: list[type] = [Operation, *TYPES.values(), *CAMPAIGN_TYPES.values()]
    for kind in found:
        parts = (part for annotation in kind.__annotations__.values() for part in _classes_in(annotation))
        found += dict.fromkeys(part for part in parts if part not in found)
    return found


def stored_fields(kind: type) -> list[Any]:
    """An activity is stored as its words, and the rest of it is made from them."""
    return [field for field in attrs.fields(kind) if field.init and field.metadata != UNSTORED]


def _classes_in(annotation: Any) -> Iterator[type]:
    if isinstance(annotation, type) and "__attrs_attrs__" in vars(annotation):
        yield annotation
    for inner in getattr(annotation, "__args__", ()):
        yield from _classes_in(inner)


@cache
def _writer(kind: type) -> Callable[[Any], Any]:
    """It leaves the parts as they are, for the JSON encoder to hand back one by one."""
    as_they_are: dict[str, Any] = {field.name: _AS_IT_IS for field in stored_fields(kind)}
    write: Callable[[Any], Any] = make_dict_unstructure_fn(
        kind, _trusting.converter, _cattrs_omit_if_default=True, **as_they_are | _unstored(kind)
    )
    version = formats.latest_version(NAMES.get(kind, ""))
    return write if version == 1 else lambda value: {"v": version, **write(value)}


def _unstored(kind: type) -> dict[str, Any]:
    return {field.name: cattrs.override(omit=True) for field in attrs.fields(kind) if field.metadata == UNSTORED}


class _Readers(dict[Any, Hook]):
    """The cattrs hook for each type. One takes a millisecond to build, so that waits until a value needs it."""

    def __init__(self, converter: cattrs.Converter) -> None:
        self.converter = converter
        # The hooks that cattrs has for these look up their item's hook anew for every value.
        converter.register_structure_hook_factory(lambda kind: getattr(kind, "__origin__", None) is tuple, self._tuple)
        converter.register_structure_hook_factory(lambda kind: get_args(kind)[1:] == (NoneType,), self._optional)

    def __missing__(self, kind: Any) -> Hook:
        read: Hook = self.converter.get_structure_hook(kind)
        name = NAMES.get(kind, "")
        latest = formats.latest_version(name)

        def read_any_version(payload: Any, _: Any) -> Any:
            version = payload.pop("v", 1)
            return read(payload if version == latest else formats.upgraded(name, payload, version), kind)

        return self.setdefault(kind, read if latest == 1 else read_any_version)

    def _tuple(self, kind: Any) -> Hook:
        kinds, item = get_args(kind), get_args(kind)[0]
        if self is _trusting and kinds[-1] is ... and _is_plain(item):
            return lambda value, _: tuple(value)
        if self is _trusting and kinds == (Version, ...):  # Every operation has these.
            return lambda value, _: tuple(map(tuple, value))

        def read(value: Any, _: Any) -> tuple[Any, ...]:
            if type(value) is not list:
                raise TypeError(f"{value!r} is not a list")
            if kinds[-1] is ...:
                return tuple([self[item](each, item) for each in value])
            return tuple([self[of](each, of) for each, of in zip(value, kinds, strict=True)])

        return read

    def _optional(self, kind: Any) -> Hook:
        item = get_args(kind)[0]
        return lambda value, _: None if value is None else self[item](value, item)


def _trusting_readers() -> _Readers:
    converter = cattrs.Converter(detailed_validation=False)
    readers = _Readers(converter)
    converter.register_structure_hook_func(_is_plain, lambda value, _: value)
    converter.register_structure_hook_factory(
        attrs.has, lambda kind: make_dict_structure_fn(kind, converter, **_unstored(kind))
    )
    return readers


def _is_plain(kind: Any) -> bool:
    """Whether JSON gives a value of that type as it is needed."""
    if get_origin(kind) is dict or get_args(kind)[1:] == (NoneType,):
        return all(map(_is_plain, get_args(kind)))
    return kind in (Value, CreatureId, str, int, NoneType) or get_origin(kind) is Literal


def _strict_readers() -> _Readers:
    """Left to itself, cattrs would turn 3.9 into 3 and None into "None"."""
    converter = cattrs.Converter(forbid_extra_keys=True, detailed_validation=False)
    readers = _Readers(converter)
    for plain in (bool, int, str):
        converter.register_structure_hook(plain, _only(plain))
    converter.register_structure_hook_func(lambda kind: kind == Value, _only(bool, int, str, NoneType))
    converter.register_structure_hook_factory(
        attrs.has, lambda kind: _only(dict, then=make_dict_structure_fn(kind, converter, **_unstored(kind)))
    )
    return readers


def _only(*kinds: type, then: Hook | None = None) -> Hook:
    def read(value: Any, kind: Any) -> Any:
        if type(value) not in kinds or (type(value) is int and value.bit_length() > limits.SEED_BITS):
            raise TypeError(f"{value!r} does not belong here")
        return then(value, kind) if then else value

    return read


_trusting, _strict = _trusting_readers(), _strict_readers()
