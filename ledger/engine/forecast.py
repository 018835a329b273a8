"""The odds of an action with all its stages, and its mean damage."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from ledger.base.refusal import Refusal
from ledger.dice.notation import Dice
from ledger.dice.spread import Spread, spread
from ledger.engine import blows, defences, harms
from ledger.engine.decide import probed
from ledger.engine.defences import Halving
from ledger.engine.play import Game, Play
from ledger.engine.probe import Harm, Probe
from ledger.model.chance import Odds, odds_of
from ledger.model.choice import Forecast, Stage
from ledger.model.contest import Pairing
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.state import State
from ledger.model.values import changed

_MOST_WORK = 20_000  # Past this, a mean is worked out from the means of its dice, with no rounding.
_MOST_SAVES = 4
CERTAIN = Fraction(1)


def forecast(game: Game, state: State, declaration: Declaration) -> Forecast:
    """It raises a `Refusal` if the action is illegal."""
    play = probed(game, state, declaration, deep=True)
    probe = play.probe
    assert probe is not None
    stages = [Stage(contest, odds_of(contest, known)) for contest, known in probe.rolls]
    critical = _critical_chance(play, probe, stages)
    targets = [each for each in play.declaration.targets if each in state.creatures]
    damage = {each: _mean_damage(play, probe, stages, critical, play.now(each)) for each in targets if probe.harms}
    if probe.tiers:
        damage = {each: _mean_by_margin(probe, stages[0], play.now(each)) for each in targets}
    return Forecast(play.declaration, overall(stages), stages, critical, damage)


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


def _critical_chance(play: Play, probe: Probe, stages: Sequence[Stage]) -> Fraction:
    for stage, (contest, known) in zip(stages, probe.rolls, strict=True):
        if contest.pairings[0].kind == "ac" and probe.crits_on_hit:
            return stage.success
        typed = known.get(contest.roll.roller)
        if (
            contest.pairings[0].kind == "ac"
            and probe.crits_on_20
            and (not contest.ruling or (typed and 20 in typed.faces))
        ):
            natural = changed(contest, pairings=(Pairing(contest.pairings[0].opponent, "natural"),), ruling=None)
            return min(odds_of(natural, known).outcomes.get("success", Fraction()), stage.success)
    return Fraction()


def _mean_damage(play: Play, probe: Probe, stages: Sequence[Stage], critical: Fraction, target: Creature) -> Fraction:
    reached = prod((each.success for each in stages if each.contest.role == "casting"), start=CERTAIN)
    hit = prod((each.success for each in stages if each.contest.role == "action"), start=CERTAIN)
    mean = Fraction()
    for chance, shares in _ways_to_save(play, probe, stages, target):
        through = [(each, shares.get(each.hangs_on, not each.hangs_on)) for each in probe.harms]
        for weight, rule in ((hit - critical, "none"), (critical, play.option("critical"))):
            if weight and chance:
                mean += chance * weight * _mean_blow(target, [pair for pair in through if pair[1]], rule, probe.implied)
    return reached * mean


def _mean_by_margin(probe: Probe, stage: Stage, target: Creature) -> Fraction:
    """Each tier adds, as often as it is reached, what its blow has over the one before."""
    mean, before = Fraction(), {True: Fraction(), False: Fraction()}
    for stake, found in probe.tiers:
        either = stage.success if stake.won else 1 - stage.success
        blow = _mean_blow(target, [(each, True) for each in found], "none", blows.BLUDGEONING)
        mean += (stage.odds.stakes[stake.name] if stake.by else either) * (blow - before[stake.won])
        before[stake.won] = blow
    return mean


def _ways_to_save(
    play: Play, probe: Probe, stages: Sequence[Stage], target: Creature
) -> Iterator[tuple[Fraction, dict[int, Halving | bool]]]:
    own = [each for each in stages if each.contest.role == "save" and each.contest.roll.roller == target.id]
    saves = [(place, save) for place, save in enumerate(probe.saves, 1) if save][: len(own)]
    if len(saves) > _MOST_SAVES:
        raise Refusal("That is too many saves for exact odds.")
    for passes in product((True, False), repeat=len(saves)):
        chances = (stage.success if passed else 1 - stage.success for stage, passed in zip(own, passes, strict=True))
        pairs = zip(saves, passes, strict=True)
        yield (
            prod(chances, start=CERTAIN),
            {place: harms.share(play, target, place, save, passed) for (place, save), passed in pairs},
        )


def _mean_blow(
    target: Creature, through: list[tuple[Harm, Halving | bool]], rule: str, implied: str | None
) -> Fraction:
    pools: dict[tuple[str | None, tuple[defences.Defence, ...]], dict[Halving | bool, list[tuple[Dice, int]]]] = {}
    for harm, share in through:
        pool = pools.setdefault(defences.pool_of(target, harm.type or implied, harm.magical, harm.attack), {})
        pool.setdefault(share, []).append(harms.critical_dice(harm.dice, rule if harm.doubles else "none"))
    return sum((_mean_of_pool(pool, met) for (_, met), pool in pools.items()), Fraction())


def _mean_of_pool(pool: dict[Halving | bool, list[tuple[Dice, int]]], met: Sequence[defences.Defence]) -> Fraction:
    try:
        totals = _summed(
            [
                (_summed([(spread(dice), times, 1) for dice, times in each]), 1, 1 if share is True else 2)
                for share, each in pool.items()
            ]
        )
    except Refusal:
        mean = sum(
            dice.mean() * times / (1 if share is True else 2) for share, each in pool.items() for dice, times in each
        )
        return max(Fraction(mean), Fraction()) * defences.after(met, 2) / 2
    return Fraction(sum(defences.after(met, total) * ways for total, ways in totals.items()), totals.total())


def _summed(spreads: Sequence[tuple[Spread, int, int]]) -> Spread:
    """The ways to each sum, where each part is first multiplied by one number and divided by another."""
    totals: Spread = Counter({0: 1})
    for part, times, over in spreads:
        if len(totals) * len(part) > _MOST_WORK:
            raise Refusal("That is too many dice to count.")
        before, totals = totals, Counter()
        for (total, ways), (more, count) in product(before.items(), part.items()):
            totals[total + more * times // over] += ways * count
    return totals
