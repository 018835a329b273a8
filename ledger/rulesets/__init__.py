"""The rulesets. Each folder here is one, and exports it as `RULESET`."""

import importlib
import os
from functools import cache

from ledger.base.names import did_you_mean
from ledger.base.refusal import Unknown
from ledger.base.text import listed, shortened
from ledger.engine.ruleset import Ruleset


@cache
def names() -> tuple[str, ...]:
    found = (entry for folder in __path__ for entry in os.scandir(folder))
    return tuple(sorted(entry.name for entry in found if os.path.isfile(f"{entry.path}/__init__.py")))


def get(name: str) -> Ruleset:
    """The ruleset of that name. Only it is imported, which keeps a command's start short."""
    if name not in names():
        raise Unknown(
            f"There is no ruleset called {shortened(name)}.{did_you_mean(name, names())}",
            hint=f"Use {listed(names(), 'or')}, or a house-rules file.",
        )
    ruleset: Ruleset = importlib.import_module(f"{__name__}.{name}").RULESET
    return ruleset
