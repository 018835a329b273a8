"""The result of a simulation, as shares and means."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger.lab.simulation.auto.kit import inventory
from ledger.lab.simulation.intervals import Estimate, difference_of, share_of
from ledger.lab.simulation.plan import Plan, Start, Variant
from ledger.lab.simulation.scoring import ANY_DEATH, ANY_DROP, Tally, party_in, resources_of


class Fate(NamedTuple):
    """One creature's results: the share of runs in which it dropped, and the means for one run.

    Of all that it has, it `used` some so often, `never_chose` some, and `never_could` use the rest, each for a reason.
    """

    dropped: float
    damage_dealt: float
    damage_taken: float
    rounds_held: float
    used: Mapping[str, float]
    never_chose: Sequence[str]
    never_could: Mapping[str, str]


class Party(NamedTuple):
    """The shares of runs in which someone `drops` and someone `dies`, and of what it began with that it spends."""

    drops: Estimate
    dies: Estimate
    hp_spent: float
    slots_spent: float | None


class Moved(NamedTuple):
    """A chance that is another in this variant than in the first."""

    what: str
    before: float
    after: float
    change: Estimate


class Use(NamedTuple):
    """How often a verb was tried and won, as means for one run."""

    tried: float
    won: float


class Finding(NamedTuple):
    """One variant's results. `turned` counts runs that end otherwise than in the first, which has no `difference`.

    `moved` are the chances that clearly differ from the first's, the one that differs most first.
    """

    name: str
    kind: str
    draws: float
    rounds: float
    wins: Mapping[str, Estimate]
    difference: Mapping[str, Estimate] | None
    turned: int
    lengths: Mapping[int, float]
    creatures: Mapping[str, Fate]
    verbs: Mapping[str, Use]
    party: Party | None
    moved: Sequence[Moved]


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
    variants = [_finding(plan, variant, tally, tallies[0]) for variant, tally in pairs]
    return Findings(plan, tallies[0].runs, sum(tally.steps for tally in tallies), variants)


def _finding(plan: Plan, variant: Variant, tally: Tally, first: Tally) -> Finding:
    runs, start = tally.runs, variant.start
    difference = {side: difference_of(tally.gained[side], tally.lost[side], runs) for side in plan.sides}
    moved = [each for each in _moved(plan, start, tally, first, difference) if not each.change.could_be_zero]
    tried, won = Counter[str](), Counter[str]()
    used = {each: Counter[str]() for each in start.tactics}
    for deed, count in tally.tried.items():
        for name in (deed.verb, *deed.riders):
            tried[name] += count
            won[name] += tally.won[deed]
        if deed.actor in used and not deed.is_further:
            used[deed.actor].update({deed.weapon or deed.verb: count} | dict.fromkeys(deed.riders, tally.won[deed]))
            used[deed.actor].update({deed.verb: count} if deed.weapon and deed.verb != "attack" else {})
    return Finding(
        variant.name,
        variant.kind,
        tally.wins[None] / runs,
        sum(rounds * count for rounds, count in tally.lengths.items()) / runs,
        {side: share_of(tally.wins[side], runs) for side in plan.sides},
        None if variant is plan.variants[0] else difference,
        tally.gained.total(),
        {rounds: count / runs for rounds, count in sorted(tally.lengths.items())},
        {start.state.name(each): _fate(start, each, tally, used[each]) for each in start.tactics},
        {verb: Use(count / runs, won[verb] / runs) for verb, count in _commonest(tried)},
        _party(start, tally),
        sorted(moved, key=lambda each: -abs(each.change.share)),
    )


def _commonest(counts: Counter[str]) -> list[tuple[str, int]]:
    """Ties go by name, since the order of counting depends on the workers."""
    return sorted((+counts).items(), key=lambda each: (-each[1], each[0]))


def _fate(start: Start, key: str, tally: Tally, used: Counter[str]) -> Fate:
    listed = [each.name for each in start.tactics[key] if each.uses != 0]
    has = inventory(start.state.creatures[key], listed, start.auto.get(key))
    unused = {name: why for name, why in has.items() if not used[name]}
    return Fate(
        tally.dropped[key] / tally.runs,
        tally.damage_dealt[key] / tally.runs,
        tally.damage_taken[key] / tally.runs,
        tally.rounds_held[key] / tally.runs,
        {name: count / tally.runs for name, count in _commonest(used)},
        [name for name, why in unused.items() if not why],
        {name: why for name, why in unused.items() if why},
    )


def _party(start: Start, tally: Tally) -> Party | None:
    if not (members := party_in(start.state)):
        return None
    had = {name: amount * tally.runs for name, amount in resources_of(members).items()}
    spent = {name: max(1 - tally.left[name] / amount, 0) for name, amount in had.items() if amount}
    drops, dies = (share_of(tally.dropped[each], tally.runs) for each in (ANY_DROP, ANY_DEATH))
    return Party(drops, dies, spent.get("hp", 0), spent.get("slots"))


def _moved(plan: Plan, start: Start, tally: Tally, first: Tally, wins: Mapping[str, Estimate]) -> Iterator[Moved]:
    """What matters more comes first, for ties. Of two sides, one's wins tell the other's."""
    runs, known = tally.runs, plan.variants[0].start.tactics
    for side in plan.sides if len(plan.sides) > 2 else plan.sides[:1]:
        yield Moved(f"the chance of a win for {side}", first.wins[side] / runs, tally.wins[side] / runs, wins[side])
    party = [each.id for each in party_in(start.state)]
    chances = {
        each: f"{start.state.name(each)}'s chance of going down" for each in party or start.tactics if each in known
    }
    for key, what in (chances | {ANY_DEATH: "the chance that someone dies"}).items():
        change = difference_of(tally.more_dropped[key], tally.less_dropped[key], runs)
        yield Moved(what, first.dropped[key] / runs, tally.dropped[key] / runs, change)
