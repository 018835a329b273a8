"""Making each re-run `next` reach the same creature's turn as before, unless the initiative order has changed."""

from itertools import takewhile

from ledger.model import events as e
from ledger.model.declaration import Declaration, Turn
from ledger.model.ids import CreatureId
from ledger.model.state import State
from ledger.model.step import Step
from ledger.model.values import changed

_ALREADY_COME = Turn(0)


class Places:
    """It follows the old steps, to know which turn each reached and whether the order is still as it was.

    Once the turns run differently, it is `reordered`, and later steps no longer aim for their old turns.
    """

    def __init__(self, start: State) -> None:
        self.reordered = False
        self._order = start.order
        self._compared = start.order, start.order

    def declaration(self, old: Step) -> Declaration:
        """The old step's declaration, with the turn that it is to reach. Ask it of every old step, in order."""
        declared, goal = old.declaration, None
        for event in old.events:
            if isinstance(event, e.OrderSet):
                self._order = event.order
            elif isinstance(event, e.Left):
                self._order = tuple(each for each in self._order if each != event.creature)
            elif isinstance(event, e.TurnStarted):
                goal = Turn(event.round, event.creature, self._ahead_of(event.creature, declared.verb == "order"))
        if self.reordered or not (declared.verb in ("next", "remove", "delay", "order") or declared.borrows):
            return changed(declared, reaches=None) if declared.reaches else declared
        if goal is None and declared.verb == "remove":
            goal = _ALREADY_COME
        return declared if declared.reaches or goal is None else changed(declared, reaches=goal)

    def _ahead_of(self, creature: CreatureId, first: bool) -> tuple[CreatureId, ...]:
        """If it has left, those who have since come back are ahead of it too, up to the first who followed it."""
        place, now = self._order.index(creature), self._compared[1]
        if first or creature in now:
            return self._order[:place]
        behind = set(self._order[place:])
        return tuple(takewhile(lambda each: each not in behind, now))

    def compare(self, new: State) -> None:
        """After each step, see whether anyone has changed places."""
        was, now = self._order, new.order
        if not self.reordered and (was is not self._compared[0] or now is not self._compared[1]):
            self._compared = was, now
            self.reordered = bool(was) != bool(now) or _among(was, now) != _among(now, was)


def _among(order: tuple[CreatureId, ...], other: tuple[CreatureId, ...]) -> list[CreatureId]:
    both = set(other)
    return [each for each in order if each in both]


def turn_line(declared: Declaration | None) -> object:
    """What a `next` or a `delay` asks for, or None for any other step."""
    return (
        (declared.verb, declared.subjects, declared.words) if declared and declared.verb in ("next", "delay") else None
    )
