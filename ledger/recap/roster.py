"""Who took part, and on which side."""

from collections.abc import Iterator, Sequence

from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.players.known import SOMETHING
from ledger.players.steps import Revealed
from ledger.recap import marks
from ledger.recap.incidents import Incident

_PARTY, _FOES = "party", "foes"


class Roster:
    """The creatures that took part, and their sides.

    `sheets` has each creature as it last stood, and `strangers` the ids of those that the players never saw.

    `sides` gives a side to all but objects. Its names are for grouping, and are never printed.
    """

    def __init__(self, incidents: Sequence[Incident]) -> None:
        self.sheets: dict[str, Creature] = {}
        self.left: set[str] = set()
        for incident in incidents:
            for event in incident.events:
                self._meet(incident, event)
        if incidents:
            self.sheets |= incidents[-1].frame.after.creatures
        dealings = [each for incident in incidents for each in _dealings(incident) if each[0] != each[1]]
        met = dict.fromkeys(creature for by, on, _ in dealings for creature in (by, on))
        self.strangers = [each for each in met if each not in self.sheets]
        self.sides = {each.id: each.team for each in self.sheets.values() if each.team} | dict.fromkeys(
            self.strangers, _FOES
        )
        dealings = [each for each in dealings if each[0] in self.sides and each[1] in self.sides]
        if len(set(self.sides.values())) > 1:
            self._find_allies(dealings)
        else:
            self._divide(dealings)

    def friends(self, one: str, other: str) -> bool:
        return one in self.sides and self.sides[one] == self.sides.get(other)

    def name(self, creature: str) -> str:
        """The one that it ended with, marked."""
        return marks.name(self.sheets[creature].name) if creature in self.sheets else SOMETHING

    def is_pc(self, creature: str) -> bool:
        return creature in self.sheets and self.sheets[creature].has("pc")

    def by_side(self) -> list[list[str]]:
        """The players' side first."""
        found: dict[str, list[str]] = {}
        for creature, side in self.sides.items():
            found.setdefault(side, []).append(creature)
        return sorted(found.values(), key=lambda side: not any(map(self.is_pc, side)))

    def _meet(self, incident: Incident, event: e.Event) -> None:
        before, after = incident.frame.before.creatures, incident.frame.after.creatures
        if isinstance(event, e.Joined):
            self.sheets[event.creature.id] = event.creature
        elif isinstance(event, e.Left):
            self.left.add(event.creature)
            self.sheets[event.creature] = before[event.creature]
        elif isinstance(event, Revealed | e.Hurt | e.Healed | e.Named | e.StatsSet | e.Fated):
            self.sheets[event.creature] = after.get(event.creature) or before[event.creature]

    def _find_allies(self, dealings: Sequence[tuple[str, str, bool]]) -> None:
        """One who was given no side, who took the party's part, and who never crossed it, is with the party."""
        party = {each for each, side in self.sides.items() if side == _PARTY}
        hostile = [(by, on) for by, on, friendly in dealings if not friendly]
        crossed = {other for pair in hostile for one, other in (pair, pair[::-1]) if one in party} - party
        for by, on, friendly in dealings:
            unsided = by not in self.sheets or not (self.sheets[by].side or self.is_pc(by))
            if unsided and by not in crossed and on in (party if friendly else crossed):
                self.sides[by] = _PARTY

    def _divide(self, dealings: Sequence[tuple[str, str, bool]]) -> None:
        """The sheets put all on one side, so go by who fought whom. If that makes no two sides, each is its own."""
        links: dict[str, list[tuple[str, bool]]] = {}
        for by, on, friendly in dealings:
            links.setdefault(by, []).append((on, friendly))
            links.setdefault(on, []).append((by, friendly))
        ours: dict[str, bool] = {}
        for first in self.sides:
            waiting = [(first, True)] if first in links else []
            while waiting:
                creature, side = waiting.pop()
                if creature not in ours:
                    ours[creature] = side
                    waiting += [(other, side == friendly) for other, friendly in links[creature]]
        if any(ours[by] == ours[on] for by, on, friendly in dealings if not friendly):
            self.sides = {each: each for each in self.sides}
        elif not all(ours.values()):
            self.sides = {each: str(ours.get(each, True)) for each in self.sides if each in ours or self.is_pc(each)}


def _dealings(incident: Incident) -> Iterator[tuple[str, str, bool]]:
    """Who did something to whom, and whether it was a help."""
    own = incident.own
    if incident.kind in ("action", "line") and incident.actor:
        aimed = incident.opponents or incident.saves or ([incident.target] if incident.each(e.GripSet) else [])
        yield from ((incident.actor, each, bool(own and own.willing)) for each in aimed)
    yield from ((blow.by, blow.on, False) for blow in incident.blows if blow.by and blow.hurt.cause != "fall")
    yield from ((healing.by, healing.on, True) for healing in incident.healings if healing.by)
