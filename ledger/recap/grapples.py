"""Who held whom, how hard and for how long."""

from collections.abc import Iterable, Sequence

import attrs

from ledger.model import events as e
from ledger.model.state import Grip
from ledger.model.vocabulary import Vocabulary
from ledger.recap.incidents import Incident
from ledger.views.grips import held

LOCKED = "locked together"  # Each has the other, and neither is in control.

Pair = tuple[str, str, bool]  # The holder, its victim, and whether they are even.


@attrs.define
class Stretch:
    """Part of a grapple, from one incident's place in the fight to another's. `depth` is 0 for locked together."""

    how: str
    depth: int
    start: int
    end: int


@attrs.define
class Grapple:
    """An unbroken time in which one creature held another, or the two were locked together."""

    by: str
    on: str
    stretches: list[Stretch]
    first_round: int
    last_round: int
    ended_by: Incident | None = None

    @property
    def even(self) -> bool:
        return self.stretches[0].how == LOCKED

    @property
    def rounds(self) -> range:
        """Every round that it lasted any part of."""
        return range(max(self.first_round, 1), self.last_round + 1)

    @property
    def start(self) -> int:
        return self.stretches[0].start


def depth(grip: Grip | None) -> int:
    return grip.level + len(grip.holds) if grip else 0


def standing(grips: Iterable[Grip], vocabulary: Vocabulary) -> dict[Pair, tuple[str, int]]:
    """The word for each grapple, and its depth."""
    found: dict[Pair, tuple[str, int]] = {}
    by_pair = {(grip.by, grip.on): grip for grip in grips}
    for (by, on), grip in by_pair.items():
        own, back = depth(grip), depth(by_pair.get((on, by)))
        if own == back == 1:
            first, second = sorted((by, on), key=lambda each: (len(each), each))
            found[first, second, True] = LOCKED, 0
        elif own >= back:
            found[by, on, False] = held(grip, vocabulary), own
    return found


def grapples_of(incidents: Sequence[Incident], last_round: int) -> list[Grapple]:
    found: list[Grapple] = []
    going: dict[Pair, Grapple] = {}
    grips: Sequence[Grip] = ()
    for place, incident in enumerate(incidents):
        if (after := _grips_after(incidents, place, grips)) == grips:
            continue
        grips = after
        now = standing(grips, incident.frame.after.vocabulary)
        for pair in [pair for pair in going if pair not in now]:
            grapple = going.pop(pair)
            grapple.stretches[-1].end, grapple.ended_by = place, incident
            grapple.last_round = min(incident.round, last_round)
        for pair, (how, deep) in now.items():
            if pair not in going:
                going[pair] = Grapple(pair[0], pair[1], [], incident.round, last_round)
                found.append(going[pair])
            stretches = going[pair].stretches
            if not stretches or stretches[-1].how != how:
                for last in stretches[-1:]:
                    last.end = place
                stretches.append(Stretch(how, deep, place, len(incidents)))
    return found


def _grips_after(incidents: Sequence[Incident], place: int, before: Sequence[Grip]) -> Sequence[Grip]:
    """Partway through a step, only turns have passed, which can end a grip but not make one."""
    incident = incidents[place]
    if place + 1 == len(incidents) or incidents[place + 1].frame is not incident.frame:
        return incident.frame.after.grips
    ended = {(event.by, event.on) for event in incident.each(e.GripEnded)}
    return tuple(grip for grip in before if (grip.by, grip.on) not in ended)
