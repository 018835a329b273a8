"""Every stored field with its type and its default, as text. Each format has a copy of it in `samples`."""

from typing import Literal, NewType, get_args, get_origin

import attrs

from ledger.model.events import TYPES
from ledger.model.operations import CAMPAIGN_TYPES
from ledger.store import codec


def described():
    kinds = {**codec.OPERATION_TYPES, **TYPES, **CAMPAIGN_TYPES}
    lines = [f"{name}: {kind.__name__}" for name, kind in sorted(kinds.items())]
    for kind in sorted(codec.stored_classes(), key=lambda each: each.__name__):
        lines += ["", attrs.resolve_types(kind).__name__]
        lines += [f"    {field.name}: {_type(field.type)}{_default(field)}" for field in codec.stored_fields(kind)]
    return "\n".join(lines) + "\n"


def _type(annotation):
    """The same in every version of Python."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, NewType):
        return _type(annotation.__supertype__)
    if origin is Literal:
        return " | ".join(sorted(map(codec.encode, inner)))
    if origin in (tuple, dict):
        return f"{origin.__name__}[{', '.join(map(_type, inner))}]"
    if origin:
        return " | ".join(sorted(map(_type, inner)))
    return {...: "...", type(None): "null"}.get(annotation) or annotation.__name__


def _default(field):
    if field.default is attrs.NOTHING:
        return ""
    value = field.default.factory() if isinstance(field.default, attrs.Factory) else field.default
    return f" = {codec.encode(value)}"
