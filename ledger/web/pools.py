"""A creature's pools, as pips and as a choice of slot."""

import re
from collections import Counter
from typing import Any

from ledger.library import classes
from ledger.model.creature import Creature
from ledger.web import labels
from ledger.web.drafts import Draft


def pools(found: Creature) -> list[dict[str, Any]]:
    """`taps` is the draft that a tap on a pip completes, with how many are left."""
    return [
        {
            "title": labels.of_pool(each.name),
            "left": each.left,
            "max": each.max,
            "taps": Draft("pool", targets=(found.id,), words={"name": each.name}).json(),
        }
        for each in found.pools
    ]


def slots(found: Creature) -> dict[int, int]:
    """How many slots it has left of each level that it has any of."""
    left = Counter[int]()
    for each in found.pools:
        if each.name == classes.PACT or re.match(r"slot[1-9]\b", each.name):
            left[classes.pact_level(found) if each.name == classes.PACT else int(each.name[4])] += each.left
    return dict(sorted(left.items()))
