"""The result of a simulation, as shares and means."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.lab.simulation.intervals import Estimate, difference_of, share_of
from ledger.lab.simulation.plan import Plan, Variant
from ledger.lab.simulation.scoring import Tally


class Fate(NamedTuple):
    """One creature's results: the share of runs in which it dropped, and the means for one run."""

    dropped: float
    damage_dealt: float
    damage_taken: float
    rounds_held: float


class Use(NamedTuple):
    """How often a verb was tried and won, as means for one run."""

    tried: float
    won: float


class Finding(NamedTuple):
    """One variant's results. `turned` counts runs that end otherwise than in the first, which has no `difference`."""

    name: str
    swept: bool
    draws: float
    rounds: float
    wins: Mapping[str, Estimate]
    difference: Mapping[str, Estimate] | None
    turned: int
    lengths: Mapping[int, float]
    creatures: Mapping[str, Fate]
    verbs: Mapping[str, Use]


class Findings(NamedTuple):
    """The results of a simulation, for every variant.

    `runs` are those that were played, and `steps` all of theirs in every variant.
    """

    plan: Plan
    runs: int
    steps: int
    variants: Sequence[Finding]

    @property
    def stopped(self) -> bool:
        return self.runs < self.plan.question.runs


def found(plan: Plan, tallies: Sequence[Tally]) -> Findings:
    pairs = zip(plan.variants, tallies, strict=True)
    variants = [_finding(plan, variant, tally) for variant, tally in pairs]
    return Findings(plan, tallies[0].runs, sum(tally.steps for tally in tallies), variants)


def _finding(plan: Plan, variant: Variant, tally: Tally) -> Finding:
    runs, start = tally.runs, variant.start
    difference = {side: difference_of(tally.gained[side], tally.lost[side], runs) for side in plan.sides}
    figures = (tally.dropped, tally.damage_dealt, tally.damage_taken, tally.rounds_held)
    verbs = sorted(tally.tried, key=lambda verb: (-tally.tried[verb], verb))
    return Finding(
        variant.name,
        variant.swept,
        tally.wins[None] / runs,
        sum(rounds * count for rounds, count in tally.lengths.items()) / runs,
        {side: share_of(tally.wins[side], runs) for side in plan.sides},
        None if variant is plan.variants[0] else difference,
        tally.gained.total(),
        {rounds: count / runs for rounds, count in sorted(tally.lengths.items())},
        {start.state.name(each): Fate(*(figure[each] / runs for figure in figures)) for each in start.tactics},
        {verb: Use(tally.tried[verb] / runs, tally.won[verb] / runs) for verb in verbs},
    )
