"""Each creature's figures, from the current timeline alone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import attrs

from ledger.base.names import key
from ledger.recap import maneuvers
from ledger.recap.grapples import Grapple
from ledger.recap.incidents import COMMON, Incident
from ledger.recap.roster import Roster

AVERAGE_D20 = 10.5


@attrs.define
class Figures:
    """One creature's totals. `d20s` counts those of its checks, attacks and saves, both of an advantage included."""

    name: str
    maneuvers_tried: int = 0
    maneuvers_won: int = 0
    escapes_tried: int = 0
    escapes_won: int = 0
    rounds_in_control: int = 0
    rounds_held: int = 0
    damage_dealt: int = 0
    damage_taken: int = 0
    healing_given: int = 0
    healing_received: int = 0
    d20s: int = 0
    d20_total: int = 0

    @property
    def d20_average(self) -> float | None:
        return round(self.d20_total / self.d20s, 1) if self.d20s else None


def figures_of(roster: Roster, incidents: Sequence[Incident], grapples: Sequence[Grapple]) -> list[Figures]:
    """A row for each name, so one who left and came back has one."""
    named = {each.name: Figures(each.name) for each in roster.sheets.values()}
    rows: dict[str | None, Figures] = defaultdict(lambda: Figures(""))
    rows.update((each.id, named[each.name]) for each in roster.sheets.values())
    for incident in incidents:
        if incident.kind == "action":
            _count_attempt(incident, rows[incident.actor], roster)
        for who, total in (pair for test in incident.tests for pair in test.rolls.items()):
            faces = (total.first or total).faces  # A second roll is counted with the reaction that made it.
            rows[who].d20s += len(faces)
            rows[who].d20_total += sum(faces)
        for blow in incident.blows:
            rows[blow.on].damage_taken += blow.lost
            rows[blow.by].damage_dealt += blow.lost * (not roster.friends(blow.by or "", blow.on, incident))
        for healing in incident.healings:
            rows[healing.on].healing_received += healing.gained
            rows[healing.by].healing_given += healing.gained * (incident.kind != "ongoing" or healing.by != healing.on)
    in_control, held = defaultdict[str, set[int]](set), defaultdict[str, set[int]](set)
    for grapple in grapples:
        (held if grapple.even else in_control)[rows[grapple.by].name].update(grapple.rounds)
        held[rows[grapple.on].name].update(grapple.rounds)
    for name, each in named.items():
        each.rounds_in_control, each.rounds_held = len(in_control[name]), len(held[name])
    return list(named.values())


def _count_attempt(incident: Incident, row: Figures, roster: Roster) -> None:
    if incident.verb in COMMON:
        for test in (each for each in incident.tests if each.role == "casting" and any(each.beaten)):
            row.maneuvers_tried += 1
            row.maneuvers_won += test.won
    elif (kind := maneuvers.wording(incident).kind) == "escape":
        row.escapes_tried += 1
        row.escapes_won += not incident.failed
    elif kind == "maneuver" and not all(roster.friends(incident.actor, each, incident) for each in incident.opponents):
        row.maneuvers_tried += 1
        row.maneuvers_won += not incident.failed


def totalled(figures: Iterable[Figures]) -> list[Figures]:
    """Summed by name, over several encounters."""
    found: dict[str, Figures] = {}
    for each in figures:
        name, *counts = attrs.astuple(found.get(key(each.name), Figures(each.name)))
        found[key(each.name)] = Figures(name, *map(sum, zip(counts, attrs.astuple(each)[1:], strict=True)))
    return list(found.values())
