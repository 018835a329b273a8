"""Counting the ways in which dice can fall, within a fixed amount of work."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb

from ledger.dice.pool import Pool

Spread = Counter[int]


class Uncountable(Exception):
    """There is no exact count, or none soon. The message says why, and follows the dice in a sentence."""


class Count:
    """One exact count. It gives up after `work` steps. `known` fixes faces, in the order rolled."""

    def __init__(self, work: int, known: Iterable[int | None] = ()) -> None:
        self._work = work
        self._known = deque(known)
        while self._known and self._known[-1] is None:
            self._known.pop()

    def spend(self, work: int) -> None:
        self._work -= work
        if self._work < 0:
            raise Uncountable("is too many dice for exact odds. Give their faces with rolled=.")

    def plus(self, totals: Spread, pool: Pool) -> Spread:
        """The ways to each total, once the pool is added."""
        first = [self._face() for _ in range(pool.number)]
        if pool.explodes:
            first += self._explosions(pool, first)
            pool = pool._replace(rerolled=range(0))
        dice = (self._die(pool, face) for face in first)
        if pool.keep < pool.number:
            return self.added(totals, self._kept(pool, dice))
        for die in dice:
            totals = self.added(totals, Counter({pool.sign * value: ways for value, ways in die.items()}))
        return totals

    def added(self, left: Spread, right: Spread) -> Spread:
        self.spend(len(left) * len(right))
        totals: dict[int, int] = {}
        for second, more in right.items():
            for first, ways in left.items():
                totals[first + second] = totals.get(first + second, 0) + ways * more
        return Counter(totals)

    def mean(self, pool: Pool) -> Fraction:
        """Exact, but for a great many kept dice, or kept dice that explode."""
        if pool.keep == pool.number:
            return pool.sign * _mean_of_all(pool)
        try:
            return pool.sign * self._mean_of_kept(pool)
        except Uncountable:
            # Sorted, the dice lie about evenly from the lowest face to the highest.
            shift = Fraction((pool.sides - pool.least) * (pool.number - pool.keep), 2 * (pool.number + 1))
            each = _mean_of_all(pool._replace(number=1, explodes=False)) + (-shift if pool.lowest else shift)
            return pool.sign * pool.keep * min(max(each, Fraction(pool.least)), Fraction(pool.sides))

    def _face(self) -> int | None:
        return self._known.popleft() if self._known else None

    def _explosions(self, pool: Pool, first: Sequence[int | None]) -> list[int | None]:
        """The faces of the dice that explosions add. They can be counted only if every one is known."""
        faces, owed = [], first.count(pool.sides)
        while owed:
            faces.append(self._face())
            owed -= faces[-1] != pool.sides
        if None in first or None in faces or pool.rerolled:
            raise Uncountable("explodes, so it has no exact odds.")
        return faces

    def _die(self, pool: Pool, face: int | None) -> Spread:
        """The ways to each value of one die, which first showed `face`."""
        again = pool.rerolled
        while face is not None and face in again:
            face = self._face()
            again = again if pool.persists else range(0)
        if face is not None:
            return Counter({max(face, pool.least): 1})
        if again and self._known:
            raise Uncountable("may be rolled again, so the faces after a ? have no sure place. Give all, or none.")
        self.spend(pool.sides)
        values: Spread = Counter()
        for each in range(1, pool.sides + 1):
            stands = each not in again
            ways = pool.sides * stands + len(again) if again and not pool.persists else int(stands)
            if ways:
                values[max(each, pool.least)] += ways
        return values

    def _kept(self, pool: Pool, dice: Iterable[Spread]) -> Spread:
        hands: Counter[tuple[int, ...]] = Counter({(): 1})
        for rolled, die in enumerate(dice):
            self.spend(len(hands) * len(die) * (2 + min(rolled, pool.keep) // 8))
            before, hands = hands, Counter()
            for hand, ways in before.items():
                for value, more in die.items():
                    hands[tuple(sorted((*hand, value), reverse=not pool.lowest)[: pool.keep])] += ways * more
        totals: Spread = Counter()
        for hand, ways in hands.items():
            totals[pool.sign * sum(hand)] += ways
        return totals

    def _mean_of_kept(self, pool: Pool) -> Fraction:
        """Add up, for each value, how many of the kept dice reach it."""
        number = pool.number
        self.spend(pool.sides * number * (2 + number // 8))
        die = self._die(pool, None)
        whole = reaching = die.total()
        total = 0
        for value in range(1, pool.sides + 1):
            for many in range(1, number + 1):
                kept = max(many - (number - pool.keep), 0) if pool.lowest else min(many, pool.keep)
                total += kept * comb(number, many) * reaching**many * (whole - reaching) ** (number - many)
            reaching -= die[value]
        return Fraction(total, whole**number)


def _mean_of_all(pool: Pool) -> Fraction:
    sides, again = pool.sides, len(pool.rerolled)
    every = _sum_of(range(1, sides + 1), pool.least)
    standing = every - _sum_of(pool.rerolled, pool.least)
    top = sides not in pool.rerolled
    if pool.persists:
        each, highest = Fraction(standing, sides - again), Fraction(top, sides - again)
    else:
        each, highest = Fraction(standing * sides + again * every, sides**2), Fraction(top * sides + again, sides**2)
    if not pool.explodes:
        return pool.number * each
    if sides == 1:
        raise pool.too_long()
    return pool.number * (each + highest * Fraction(every, sides - 1))


def _sum_of(faces: range, least: int) -> int:
    """What these faces add up to, if none counts as less than `least`."""
    higher = range(max(faces.start, least), faces.stop)
    return (len(faces) - len(higher)) * least + len(higher) * (higher.start + higher.stop - 1) // 2
