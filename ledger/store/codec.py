"""Events to JSON and back. A field that has its default is left out, so the defaults are part of the format."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import cattrs

from ledger.model.creature import Value
from ledger.model.events import TYPES
from ledger.model.operations import CAMPAIGN_TYPES

T = TypeVar("T")

NAMES: dict[type, str] = {kind: name for name, kind in (*TYPES.items(), *CAMPAIGN_TYPES.items())}
# What reading a damaged payload can raise.
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)

_dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


@cache
def _converter() -> cattrs.Converter:
    converter = cattrs.Converter(omit_if_default=True, detailed_validation=False)
    converter.register_structure_hook_func(lambda kind: kind == Value, lambda value, _: value)
    converter.register_unstructure_hook_func(lambda kind: kind == Value, lambda value: value)
    return converter


# Hooks are built on first use, since one command meets only a few kinds of event.
@cache
def _writer(kind: type) -> Callable[[Any], Any]:
    return _converter().get_unstructure_hook(kind)


@cache
def _reader(kind: type) -> Callable[[Any, Any], Any]:
    return _converter().get_structure_hook(kind)


def encode(value: object) -> str:
    kind: type = type(value)
    return _dumps(_writer(kind)(value))


def decode(kind: type[T], data: str) -> T:
    key: type = kind
    value: T = _reader(key)(json.loads(data), kind)
    return value
