"""How many ways a sum of dice can come to each total."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ledger.base.refusal import Refusal
from ledger.dice.notation import Dice, Term

Spread = Counter[int]
_MOST_WORK = 300_000


class _Budget:
    """Stops an exact count that would keep the table waiting."""

    def __init__(self, dice: Dice) -> None:
        self.dice, self.left = dice, _MOST_WORK

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise Refusal(f"{self.dice} is too many dice for exact odds. Give their faces with rolled=.")


def spread(dice: Dice, known: Sequence[int | None] = ()) -> Spread:
    """The ways to each total. `known` fixes faces, in the order rolled."""
    faces, budget = iter(known), _Budget(dice)
    totals = Counter({dice.flat: 1})
    for term in dice.terms:
        each = [choices(term.sides, next(faces, None)) for _ in range(term.number)]
        if term.keep < term.number:
            totals = _added(totals, _kept(term, each, budget), budget)
        else:
            for die in each:
                totals = _added(totals, Counter(term.sign * face for face in die), budget)
    return totals


def choices(sides: int, face: int | None) -> Sequence[int]:
    """The faces that a die may still show."""
    return range(1, sides + 1) if face is None else (face,)


def _added(left: Spread, right: Spread, budget: _Budget) -> Spread:
    budget.spend(len(left) * len(right))
    totals: Spread = Counter()
    for first, ways in left.items():
        for second, more in right.items():
            totals[first + second] += ways * more
    return totals


def _kept(term: Term, dice: Iterable[Sequence[int]], budget: _Budget) -> Spread:
    hands: Counter[tuple[int, ...]] = Counter({(): 1})
    for die in dice:
        budget.spend(len(hands) * len(die))
        before, hands = hands, Counter()
        for hand, ways in before.items():
            for face in die:
                hands[tuple(sorted((*hand, face), reverse=not term.lowest)[: term.keep])] += ways
    totals: Spread = Counter()
    for hand, ways in hands.items():
        totals[term.sign * sum(hand)] += ways
    return totals
