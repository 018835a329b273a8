"""Playing a batch of runs, and counting what happens in them. This is what a worker does."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

from ledger.base import collector
from ledger.engine.casting import slots_of
from ledger.lab.simulation.moves import Repertoire
from ledger.lab.simulation.plan import PARTY, Start
from ledger.lab.simulation.run import Run
from ledger.lab.simulation.table import Deed
from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.model.state import State

ANY_DROP, ANY_DEATH = "someone drops", "someone dies"

_latest = threading.local()  # The repertoires of this thread's last job, which serve all its batches.


@attrs.define
class Tally:
    """The totals of one variant's runs. All are whole numbers, so the order of adding cannot matter.

    `wins` go by side, with None for a draw. `gained` and `lost` are the runs that a side won only in this variant, and
    only in the first. `dropped` counts runs by the id of who dropped, and for the party also under `ANY_DROP` and
    `ANY_DEATH`. `more_dropped` and `less_dropped` compare that with the first. `lengths` count runs by their rounds.
    `left` is what the party ends with.
    """

    wins: Counter[str | None] = attrs.field(factory=Counter)
    gained: Counter[str | None] = attrs.field(factory=Counter)
    lost: Counter[str | None] = attrs.field(factory=Counter)
    lengths: Counter[int] = attrs.field(factory=Counter)
    dropped: Counter[str] = attrs.field(factory=Counter)
    more_dropped: Counter[str] = attrs.field(factory=Counter)
    less_dropped: Counter[str] = attrs.field(factory=Counter)
    left: Counter[str] = attrs.field(factory=Counter)
    damage_dealt: Counter[str] = attrs.field(factory=Counter)
    damage_taken: Counter[str] = attrs.field(factory=Counter)
    rounds_held: Counter[str] = attrs.field(factory=Counter)
    tried: Counter[Deed] = attrs.field(factory=Counter)
    won: Counter[Deed] = attrs.field(factory=Counter)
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
        repertoires: list[Repertoire] = []
        for start in job.starts:
            repertoires.append(Repertoire(start, repertoires))
        _latest.repertoires, _latest.name = repertoires, job.name
    variants = [(repertoire, Tally()) for repertoire in _latest.repertoires]
    for number in numbers:
        ends = [_scored(Run(repertoire, job.seed, number), job.rounds, tally) for repertoire, tally in variants]
        for (winner, dropped), (_, tally) in zip(ends, variants, strict=True):
            tally.wins[winner] += 1
            tally.dropped.update(dropped)
            if winner != ends[0][0]:
                tally.gained[winner] += 1
                tally.lost[ends[0][0]] += 1
            if dropped != ends[0][1]:
                tally.more_dropped.update(dropped - ends[0][1])
                tally.less_dropped.update(ends[0][1] - dropped)
    return [tally for _, tally in variants]


def _scored(run: Run, rounds: int, tally: Tally) -> tuple[str | None, set[str]]:
    """Play it, and add its figures to the tally. It gives the side that won, and who dropped."""
    first = now = run.state.round or 1
    last_drop, party = first - 1, [each.id for each in party_in(run.state)]
    dropped: set[str] = {each.id for each in run.state.creatures.values() if each.hp == 0}
    held: set[tuple[str, int]] = set()
    # A Counter is slow to add to one by one.
    tried, won, taken, dealt = list[Deed](), list[Deed](), defaultdict[str, int](int), defaultdict[str, int](int)
    grips, in_grips = run.state.grips, _held(run.state)
    for deed, decision in run.steps(rounds):
        events = decision.step.events
        if deed:
            tried.append(deed)
            if decision.step.result.outcome != "failure":
                won.append(deed)
        for event in events:
            if type(event) is e.TurnStarted:
                now = min(event.round, first + rounds - 1)
            elif type(event) is e.Hurt:
                taken[event.creature] += event.amount
                if event.by and event.by != event.creature:
                    dealt[event.by] += event.amount
                if event.hp == 0:
                    dropped.add(event.creature)
                    last_drop = now
        if decision.state.grips is not grips:
            grips, in_grips = decision.state.grips, _held(decision.state)
        for creature in in_grips:
            held.add((creature, now))
    end = now if len(run.roster.sides) > 1 else last_drop
    tally.steps += run.step - run.repertoire.start.step
    tally.tried.update(tried)
    tally.won.update(won)
    tally.damage_taken.update(taken)
    tally.damage_dealt.update(dealt)
    tally.lengths[end - first + 1] += 1
    tally.rounds_held.update(creature for creature, round_number in held if round_number <= end)
    dropped.update(each.id for each in run.state.creatures.values() if each.hp == 0)
    members = [run.state.creatures[each] for each in party if each in run.state.creatures]
    tally.left.update(resources_of(members))
    if not dropped.isdisjoint(party):
        dropped.add(ANY_DROP)
        if PARTY not in run.roster.sides or any(each.is_out for each in members):  # Nobody saves a beaten party.
            dropped.add(ANY_DEATH)
    return run.winner, dropped


def party_in(state: State) -> list[Creature]:
    """The player characters on its side, or with none, all who are on it. The dead are past counting."""
    side = [each for each in state.creatures.values() if each.team == PARTY and not each.is_out]
    return [each for each in side if each.has("pc")] or side


def resources_of(party: Iterable[Creature]) -> dict[str, int]:
    found = {"hp": 0, "slots": 0}
    for each in party:
        found["hp"] += each.in_true_form().hp or 0
        found["slots"] += sum(pool.left for name, _ in slots_of(each) if (pool := each.pool(name))) if each.pools else 0
    return found


def _held(state: State) -> list[str]:
    """As in a recap, two who grip each other are both held, unless one has the upper hand."""
    levels = {(grip.by, grip.on): grip.level for grip in state.grips}
    return [on for (by, on), level in levels.items() if level >= levels.get((on, by), 0)]
