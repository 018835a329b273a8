"""How two runs of a fight differ."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ledger.model import events as e
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.model.step import Step
from ledger.model.values import changed

if TYPE_CHECKING:  # A plain step starts sooner without it.
    from ledger.history.rerun import Playthrough


class Change(NamedTuple):
    """One step before and after, each with the state that it began in. A side is None if it lacks the step.

    `seeded` are the dice that had to be rolled anew, and `options` those that the new version read.
    """

    old: Step | None
    new: Step | None
    old_state: State | None
    new_state: State | None
    seeded: Sequence[e.Rolled] = ()
    options: Mapping[str, Value] = {}

    @property
    def step(self) -> Step:
        step = self.new or self.old
        assert step is not None
        return step

    @property
    def flipped(self) -> bool:
        """Whether it is on both timelines, with another outcome."""
        return bool(self.old and self.new and self.old.result.outcome != self.new.result.outcome)


class Difference(NamedTuple):
    """The steps that changed between two runs."""

    changes: Sequence[Change]
    old: "Playthrough"
    new: "Playthrough"

    @property
    def old_end(self) -> State:
        return self.old.end

    @property
    def new_end(self) -> State:
        return self.new.end

    def name(self, creature: str) -> str:
        """Of a creature that is in either run."""
        new = self.new_end
        return (new if creature in new.creatures or creature in new.gone else self.old_end).name(creature)

    @property
    def changed(self) -> list[int]:
        return sorted(change.step.number for change in self.changes if change.flipped)


def differs(old: Step, new: Step, margins: bool = True) -> bool:
    """Whether a GM would see a difference. Bookkeeping, and the HP that earlier steps left, do not count."""
    return old.events[1:] != new.events[1:] and _seen(old, margins) != _seen(new, margins)


def _seen(step: Step, margins: bool) -> list[object]:
    result = step.result
    seen: list[object] = [result.outcome, margins and result.margin, result.ft, result.weapon, result.critical]
    for event in step.events:
        match event:
            case e.Hurt(creature, amount, hp):
                seen.append((creature, amount, hp == 0))
            case e.Healed(creature, amount):
                seen.append((creature, -amount))
            case e.GripSet(grip):
                seen.append((grip.by, grip.on, grip.level, grip.holds, grip.conditions, grip.dc))
            case e.GripEnded(by, on):
                seen.append((by, on))
            case e.StatsSet(creature, stats):
                seen.append((creature, {name: value for name, value in stats.items() if name != "drained"}))
            case e.OfferOpened(offer):
                seen.append(offer)
            case e.Contested(_, verdicts) if len(verdicts) > 1:
                seen.append([verdict.won for verdict in verdicts])
            case e.Contested(contest, verdicts) if contest.role != "action":
                seen.append((contest.roll.roller, contest.about, verdicts[0].won))
            case e.EffectGiven(creature, effect):
                seen.append((creature, effect.name, frozenset(effect.modifiers), effect.triggers))
            case e.PoolChanged(creature, pool, spent) if spent:
                seen.append((creature, pool.name, spent))
            case e.DueOpened(due):
                seen.append((due.to, due.about, due.dc))
            case e.LimbHurt(creature, on, amount):
                seen.append((creature, on, amount))
            case e.EffectEnded() | e.Fated() | e.Named() | e.Empowered() | e.Lapsed() | e.Triggered():
                seen.append(event)
            case e.Joined(creature) if creature.training.get("concentration") == 0:  # It changes no roll.
                training = {name: more for name, more in creature.training.items() if more}
                seen.append(changed(event, creature=changed(creature, training=training)))
            case e.Joined() | e.Left() | e.Armed() | e.Fell() | e.Moved() | e.OrderSet() | e.Remarked():
                seen.append(event)
    return seen
