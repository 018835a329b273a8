"""How many ways a sum of dice can come to each total, and its mean."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from ledger.base.refusal import Refusal
from ledger.base.text import shortened
from ledger.dice.counting import Count, Spread, Uncountable
from ledger.dice.pool import Pool
from ledger.dice.sums import Dice, Scaled, unbound

__all__ = ["Spread", "choices", "mean", "spread"]

# More would keep the table waiting.
_MOST_WORK = 310_000
_WORK_FOR_A_MEAN = 20_000


def spread(dice: Dice, known: Sequence[int | None] = ()) -> Spread:
    """The ways to each total. `known` fixes faces, in the order rolled."""
    try:
        return _ways(dice, Count(_MOST_WORK, known))
    except Uncountable as why:
        raise Refusal(f"{shortened(str(dice))} {why}") from None


def choices(sides: int, face: int | None) -> Sequence[int]:
    """The faces that a die may still show."""
    return range(1, sides + 1) if face is None else (face,)


@lru_cache(maxsize=256)
def mean(dice: Dice) -> Fraction:
    """The average total: exact where that is quick, and otherwise close. An ability counts as 0."""
    return _mean(dice.bound(lambda _: 0), Count(_WORK_FOR_A_MEAN))


def _ways(dice: Dice, count: Count) -> Spread:
    totals = Counter({dice.flat: 1})
    for term in dice.terms:
        if isinstance(term, Pool):
            totals = count.plus(totals, term)
        elif isinstance(term, Scaled):
            scaled: Spread = Counter()
            for total, ways in _ways(term.inner, count).items():
                scaled[term.of(total)] += ways
            totals = count.added(totals, scaled)
        else:
            raise unbound(term)
    return totals


def _mean(dice: Dice, count: Count) -> Fraction:
    found = Fraction(dice.flat)
    for term in dice.terms:
        if isinstance(term, Pool):
            found += count.mean(term)
        elif isinstance(term, Scaled):
            found += _mean_of_scaled(term, count)
    return found


def _mean_of_scaled(term: Scaled, count: Count) -> Fraction:
    if term.over > 1:
        try:
            totals = _ways(term.inner, count)
            return Fraction(sum(term.of(total) * ways for total, ways in totals.items()), totals.total())
        except Uncountable:
            pass
    lost_in_rounding = Fraction(term.over - 1, 2 * term.over) if term.times % term.over else 0
    return term.sign * (_mean(term.inner, count) * term.times / term.over - lost_in_rounding)
