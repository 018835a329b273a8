"""Playing a batch of runs, and counting what happens in them. This is what a worker does."""

import threading
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from ledger.base import collector
from ledger.lab.simulation.moves import Repertoire
from ledger.lab.simulation.plan import Start
from ledger.lab.simulation.run import Run
from ledger.model import events as e
from ledger.model.state import State

_latest = threading.local()  # The repertoires of this thread's last job, which serve all its batches.


@attrs.define
class Tally:
    """The totals of one variant's runs. All are whole numbers, so the order of adding cannot matter.

    `wins` go by side, with None for a draw. `gained` and `lost` are the runs that a side won only in this variant, and
    only in the first. `lengths` count runs by their rounds. Creatures go by id.
    """

    wins: Counter[str | None] = attrs.field(factory=Counter)
    gained: Counter[str | None] = attrs.field(factory=Counter)
    lost: Counter[str | None] = attrs.field(factory=Counter)
    lengths: Counter[int] = attrs.field(factory=Counter)
    dropped: Counter[str] = attrs.field(factory=Counter)
    damage_dealt: Counter[str] = attrs.field(factory=Counter)
    damage_taken: Counter[str] = attrs.field(factory=Counter)
    rounds_held: Counter[str] = attrs.field(factory=Counter)
    tried: Counter[str] = attrs.field(factory=Counter)
    won: Counter[str] = attrs.field(factory=Counter)
    steps: int = 0

    @property
    def runs(self) -> int:
        return self.wins.total()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, field.name) + getattr(other, field.name) for field in attrs.fields(Tally)))


class Job(NamedTuple):
    """What every batch of one simulation shares. `name` is that simulation's alone."""

    name: str
    starts: Sequence[Start]
    seed: int
    rounds: int


@collector.paused()
def tallied(job: Job, numbers: Sequence[int]) -> list[Tally]:
    """A tally for each variant."""
    if getattr(_latest, "name", None) != job.name:
        _latest.repertoires, _latest.name = list(map(Repertoire, job.starts)), job.name
    variants = [(repertoire, Tally()) for repertoire in _latest.repertoires]
    for number in numbers:
        winners = [_scored(Run(repertoire, job.seed, number), job.rounds, tally) for repertoire, tally in variants]
        for winner, (_, tally) in zip(winners, variants, strict=True):
            tally.wins[winner] += 1
            if winner != winners[0]:
                tally.gained[winner] += 1
                tally.lost[winners[0]] += 1
    return [tally for _, tally in variants]


def _scored(run: Run, rounds: int, tally: Tally) -> str | None:
    """Play it, add its figures to the tally, and give the side that won."""
    first = now = run.state.round or 1
    last_drop = first - 1
    dropped = {each.id for each in run.state.creatures.values() if each.hp == 0}
    held: set[tuple[str, int]] = set()
    grips, in_grips = run.state.grips, _held(run.state)
    for move, (step, state, *_) in run.steps(rounds):
        if move:
            tally.tried[move.name] += 1
            tally.won[move.name] += step.result.outcome != "failure"
        for event in step.events:
            if type(event) is e.TurnStarted:
                now = min(event.round, first + rounds - 1)
            elif type(event) is e.Hurt:
                tally.damage_taken[event.creature] += event.amount
                if event.by and event.by != event.creature:
                    tally.damage_dealt[event.by] += event.amount
                if event.hp == 0:
                    dropped.add(event.creature)
                    last_drop = now
        if state.grips is not grips:
            grips, in_grips = state.grips, _held(state)
        for creature in in_grips:
            held.add((creature, now))
    end = now if len(run.standing) > 1 else last_drop
    tally.steps += run.step - run.repertoire.start.step
    tally.lengths[end - first + 1] += 1
    tally.dropped.update(dropped)
    tally.rounds_held.update(creature for creature, round_number in held if round_number <= end)
    return run.winner


def _held(state: State) -> list[str]:
    """As in a recap, two who grip each other are both held, unless one has the upper hand."""
    levels = {(grip.by, grip.on): grip.level for grip in state.grips}
    return [on for (by, on), level in levels.items() if level >= levels.get((on, by), 0)]
