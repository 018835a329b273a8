"""Who is standing on each side. It follows the events, so that a step in a crowd looks at nobody else."""

from bisect import insort
from collections.abc import Iterable
from itertools import chain
from typing import Any

from ledger.model import events as e
from ledger.model.ids import CreatureId
from ledger.model.state import State

Rank = tuple[int, int, CreatureId]  # Its HP, and then its place among those who were added.
# Most of a step's events are of these kinds, which move nobody's HP.
_IDLE = frozenset((e.Declared, e.Resolved, e.Rolled, e.Totalled, e.Contested, e.Spent, e.TurnStarted, e.PoolChanged))


class Roster:
    """`sides` has those that are standing, each with its weakest first. `known` lasts until anyone drops or rises.

    `failing` are those whose next failed death save is their last.
    """

    def __init__(self, state: State) -> None:
        self.sides: dict[str, list[Rank]] = {}
        self.known: dict[Any, Any] = {}
        self.failing: dict[CreatureId, None] = {}
        self._places: dict[str, int] = {}
        self._ranks: dict[str, tuple[str, Rank]] = {}
        for each in state.creatures.values():
            self._rank(state, each.id)

    def against(self, side: str | None) -> list[Rank]:
        others = [ranks for name, ranks in self.sides.items() if name != side]
        return others[0] if len(others) == 1 else sorted(chain.from_iterable(others))

    def follow(self, state: State, events: Iterable[e.Event]) -> None:
        for event in events:
            if type(event) not in _IDLE and (creature := getattr(event, "creature", None)):
                self._rank(state, creature.id if type(event) is e.Joined else creature)

    def _rank(self, state: State, key: CreatureId) -> None:
        creature, old = state.creatures.get(key), self._ranks.pop(key, None)
        if old:
            self.sides[old[0]].remove(old[1])
        if creature and creature.fate == "dying" and creature.failures == 2:
            self.failing[key] = None
        elif self.failing:
            self.failing.pop(key, None)
        place = self._places.setdefault(key, len(self._places))
        if creature and creature.hp and (side := creature.team):
            self._ranks[key] = side, (rank := (creature.hp, place, key))
            insort(self.sides.setdefault(side, []), rank)
        if bool(old) != (key in self._ranks):
            self.known = {}
        if old and not self.sides[old[0]]:
            del self.sides[old[0]]
