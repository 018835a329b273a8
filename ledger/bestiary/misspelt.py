"""Keys that a reader passes over, and that were meant to be read. Formats have many others, which do no harm."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice

from ledger.base.names import slip_for
from ledger.base.text import shortened
from ledger.bestiary.json_text import REPEATED
from ledger.bestiary.values import ABILITY_NAMES, bonus_named
from ledger.model.stats import ALL_SKILLS

# The keys of an action, a speed, a skill and the like, in any format.
_INNER = frozenset({
    "name", "desc", "entries", "content", "text", "value", "modifier", "average", "walk", "fly", "swim", "climb",
    "burrow", "hover", *ABILITY_NAMES.values(), *(skill.replace("-", " ") for skill in ALL_SKILLS),
})  # fmt: skip
_ATTACK = re.compile(r"(?i)\d to hit|attack roll:|\{@hit ")
_MOST_KEYS = 200


def keys_in(data: Mapping[str, object], known: frozenset[str]) -> Iterator[str]:
    """A phrase for each, as an entry lists what was assumed. `known` are the keys that the format's reader takes."""
    for name, value in islice(data.items(), _MOST_KEYS):
        if REPEATED in name:
            yield f"{shortened(name.partition(REPEATED)[0], 30)} is given twice, and only the last is read"
        elif name in known:
            for item in value[:_MOST_KEYS] if isinstance(value, list) else [value]:
                if isinstance(item, dict):
                    yield from _slips(item, _INNER, f" in {name}")
        elif value and (phrase := next(_slips([name], known, present=data), None)):
            yield phrase
        elif isinstance(value, list | dict) and _ATTACK.search(str(value)):
            yield f"{shortened(name, 30)} is not read, though it holds an attack"


def bonuses_in(text: str, label: str) -> Iterator[str]:
    """The same for a line of skills or saves."""
    for name in re.findall(r"([a-z]{4,30}):? ?[+-]\d", text[:2000].lower()):
        if not bonus_named(name) and name not in ("handling", "hand"):
            yield f"{name} in {label} is not read"


def _slips(names: Iterable[str], known: frozenset[str], place: str = "", present: Iterable[str] = ()) -> Iterator[str]:
    for name in islice(names, _MOST_KEYS):
        if name not in known and (meant := _meant(name[:40], known)) and meant not in present and meant not in names:
            yield f"{shortened(name, 30)}{place} is not read (did you mean {meant}?)"


@lru_cache(maxsize=4096)
def _meant(name: str, known: frozenset[str]) -> str | None:
    """Only a near slip counts: `factions` and `senses` are not `actions` and `saves`."""
    spaced = re.sub("[_-]", " ", name)
    return None if spaced in known else slip_for(name, (each for each in known if each[:1] == name[:1]), 0.8)
