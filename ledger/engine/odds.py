"""The odds of an action, and its mean damage. They come from playing its real rule for each way that it can go."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod

import attrs

from ledger.base.refusal import Refusal
from ledger.dice.spread import Spread, mean, spread
from ledger.engine import defences
from ledger.engine.decide import probed
from ledger.engine.defences import Portion
from ledger.engine.play import NEW, Game, Past, Play
from ledger.engine.probe import Blow, Case, Probe, Probed, cases_of
from ledger.model.chance import Odds, odds_of
from ledger.model.choice import Forecast, Stage
from ledger.model.contest import Pairing
from ledger.model.declaration import Declaration
from ledger.model.ids import CreatureId
from ledger.model.state import State
from ledger.model.values import changed

_MOST_WORK = 20_000  # Past this, a mean is worked out from the means of its dice, with no rounding.
_MOST_COURSES = 100
CERTAIN = Fraction(1)


def forecast(game: Game, state: State, declaration: Declaration, past: Past = NEW) -> Forecast:
    """It raises a `Refusal` if the action is illegal."""
    plays = list(courses(game, state, declaration, past))
    probes, chances = [play.probe for play in plays if play.probe], Chances()
    stages = [Stage(each.contest, chances.odds(each)) for each in probes[0].rolls]
    # As with a save's, the chance of a critical is the one that it has if it comes to be rolled.
    critical = sum((chances.of(probe, only="action") for probe in probes if _is_first_critical(probe)), Fraction())
    damage = dict.fromkeys(plays[0].declaration.targets, Fraction()) if any(each.blows for each in probes) else {}
    for probe in probes:
        for blow in probe.blows:
            if chance := chances.of(probe, blow.target):
                damage[blow.target] = damage.get(blow.target, Fraction()) + chance * _mean(blow)
    damage = {each: mean for each, mean in damage.items() if each in state.creatures}
    return Forecast(plays[0].declaration, overall(stages), stages, critical, damage)


def overall(stages: Sequence[Stage]) -> Odds:
    """The chance of each outcome of the step: the attack roll's, or else the saves', behind any check to cast."""
    gate = prod((each.success for each in stages if each.contest.role == "casting"), start=CERTAIN)
    own = next((each for each in stages if each.contest.role in ("action", "due")), None)
    failing = [1 - each.success for each in stages if each.contest.role == "save"]
    if own and own.contest.pairings[0].kind == "open":
        return Odds({"done": CERTAIN}, {})
    if own:
        found = dict(own.odds.outcomes)
    elif failing:
        found = {
            "success": prod(failing, start=CERTAIN),
            "failure": prod((1 - each for each in failing), start=CERTAIN),
        }
        found["partial"] = CERTAIN - sum(found.values())
    else:
        return Odds({"done": CERTAIN}, {})
    found = {
        name: gate * found.get(name, 0) + (1 - gate) * (name == "failure") for name in ("success", "partial", "failure")
    }
    return Odds({name: chance for name, chance in found.items() if chance}, own.odds.stakes if own else {})


def courses(game: Game, state: State, declaration: Declaration, past: Past = NEW) -> Iterator[Play]:
    """The step played once for each way that its rolls can go together, first with all in the actor's favour."""
    waiting: list[dict[Hashable, int]] = [{}]
    for played, cases in enumerate(waiting):
        if played == _MOST_COURSES:
            raise Refusal("That is too many saves for exact odds.")
        play = probed(game, state, declaration, Probe(True, dict(cases)), past)
        assert play.probe
        for roll in play.probe.rolls:
            if roll.key not in cases:
                waiting += [cases | {roll.key: other} for other in range(1, len(cases_of(roll.contest)))]
                cases[roll.key] = 0
        yield play


def _is_first_critical(probe: Probe) -> bool:
    """Whether it is critical, in the one course of those with this attack roll where all else goes the actor's way."""
    attack = {each.key for each in probe.rolls if each.contest.role == "action"}
    return probe.critical and not any(case for key, case in probe.cases.items() if key not in attack)


class Chances:
    """It counts the faces of each roll once, however many courses have it."""

    def __init__(self) -> None:
        self._counted: dict[Hashable, Odds] = {}

    def odds(self, roll: Probed) -> Odds:
        if roll.contest not in self._counted:
            self._counted[roll.contest] = odds_of(roll.contest, roll.known)
        return self._counted[roll.contest]

    def of(self, probe: Probe, creature: CreatureId | None = None, only: str | None = None) -> Fraction:
        """The chance of a course. Of saves that are tried as one, it goes by that creature's."""
        own = {each.key: each for each in reversed(probe.rolls) if only in (None, each.contest.role)}
        own |= {each.key: each for each in probe.rolls if each.contest.roll.roller == creature}
        cases = ((roll, cases_of(roll.contest)[probe.cases.get(key, 0)]) for key, roll in own.items())
        return prod((self._of_case(*each) for each in cases), start=CERTAIN)

    def _of_case(self, roll: Probed, case: Case) -> Fraction:
        contest, odds = roll.contest, self.odds(roll)
        won = odds.outcomes.get("success", Fraction())
        if contest.pairings[0].kind == "ac" and case.won:
            natural = changed(contest, pairings=(Pairing(contest.pairings[0].opponent, "natural"),), ruling=None)
            on_20 = min(self.odds(roll._replace(contest=natural)).outcomes.get("success", Fraction()), won)
            return on_20 if case.natural_20 else won - on_20
        at_least = {0: won if case.won else 1 - won}
        at_least |= {each.by: odds.stakes[each.name] for each in contest.stakes if each.won == case.won and each.by}
        wider = min((margin for margin in at_least if margin > case.margin), default=None)
        return at_least[case.margin] - (0 if wider is None else at_least[wider])


@attrs.frozen
class _Totals:
    """The ways to each total. With no `ways`, there were too many to count, and only the `mean` is followed."""

    ways: Spread | None
    mean: Fraction

    def __add__(self, other: "_Totals") -> "_Totals":
        if not (self.ways and other.ways) or len(self.ways) * len(other.ways) > _MOST_WORK:
            return _Totals(None, self.mean + other.mean)
        ways: Spread = Counter()
        for (total, count), (more, times) in product(self.ways.items(), other.ways.items()):
            ways[total + more] += count * times
        return _Totals(ways, self.mean + other.mean)

    def __mul__(self, times: int) -> "_Totals":
        return self._each(lambda total: total * times, self.mean * times)

    def __floordiv__(self, over: int) -> "_Totals":
        return self._each(lambda total: total // over, self.mean / over)

    def at_least_0(self) -> "_Totals":
        return self._each(lambda total: max(total, 0), max(self.mean, Fraction()))

    def _each(self, change: Callable[[int], int], rough_mean: Fraction) -> "_Totals":
        if self.ways is None:
            return _Totals(None, rough_mean)
        ways: Spread = Counter()
        for total, count in self.ways.items():
            ways[change(total)] += count
        return _Totals(ways, Fraction(sum(total * count for total, count in ways.items()), ways.total()))


def _mean(blow: Blow) -> Fraction:
    pools = defences.pooled(blow.defences, blow.portions)
    each = (
        defences.dealt(met, [(_totals(one), one.halved) for one in pool], _Totals.at_least_0) for met, pool in pools
    )
    return sum((totals.mean for totals in each), Fraction())


def _best_of(ways: Spread, rolls: int) -> Spread:
    best: Spread = Counter()
    below = 0
    for total in sorted(ways):
        best[total], below = (below + ways[total]) ** rolls - below**rolls, below + ways[total]
    return best


def _totals(portion: Portion) -> _Totals:
    if portion.rolled is None:
        return _Totals(Counter({portion.amount - portion.less: 1}), Fraction(portion.amount - portion.less))
    dice, times = portion.rolled
    try:
        return _Totals(_best_of(spread(dice), portion.best_of), Fraction()) * times + _totals(Portion(-portion.less))
    except Refusal:
        return _Totals(None, mean(dice) * times - portion.less)
