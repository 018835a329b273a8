"""The exact odds of a contest.

Counting every die is exponential in the opponents. Once the actor's roll is fixed the pairings are
independent, so we condition on it and multiply.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.dice import notation
from ledger.dice.spread import Spread, choices, spread
from ledger.model.contest import Contest, Known, Mode, Pairing, Roll, d20s_for, judge, kept_face

_MOST_WORK = 2_000_000
_Reading = tuple[int | None, int]  # The kept d20, and the total.


class Odds(NamedTuple):
    """The chance of each outcome that can happen, and of each stake."""

    outcomes: dict[str, Fraction]
    stakes: dict[str, Fraction]


def odds_of(contest: Contest, known: Mapping[str, Known] | None = None) -> Odds:
    """The odds before any die falls, or with the faces in `known`, by roller, held fixed."""
    known = known or {}
    pairings = contest.pairings
    against = [_totals(pairing.against, known) for pairing in pairings]
    own = _readings(contest.roll, [contest.mode(pairing) for pairing in pairings], contest.d20s, known)
    if len(own) * len(pairings) + len(own) * max(map(len, against)) > _MOST_WORK:
        raise Refusal("That is too many dice for exact odds. Give some of their faces.")
    ways = prod(totals.total() for totals in against)
    tallies: dict[tuple[int, _Reading], list[int]] = {}
    counts: Counter[str] = Counter()
    for readings, weight in own.items():
        for place, reading in enumerate(readings):
            if (place, reading) not in tallies:
                tallies[place, reading] = _tally(contest, pairings[place], reading, against[place])
        wins, losses, *missed = zip(*(tallies[pair] for pair in enumerate(readings)), strict=True)
        counts["success"] += weight * prod(wins)
        counts["failure"] += weight * prod(losses)
        counts[contest.outcome([True, False])] += weight * (ways - prod(wins) - prod(losses))
        for stake, misses in zip(contest.stakes, missed, strict=True):
            counts[stake.name] += weight * (ways - prod(misses))
    whole = ways * own.total()
    return Odds(
        {name: Fraction(counts[name], whole) for name in ("success", "partial", "failure") if counts[name]},
        {stake.name: Fraction(counts[stake.name], whole) for stake in contest.stakes},
    )


def _tally(contest: Contest, pairing: Pairing, reading: _Reading, against: Spread) -> list[int]:
    """The opponent's ways to be beaten, to win, and then to miss each stake."""
    tally = [0] * (2 + len(contest.stakes))
    for total, ways in against.items():
        won, margin, _ = judge(pairing, reading[0], reading[1] - total, contest.ruling, contest.roll.critical)
        tally[not won] += ways
        for place, stake in enumerate(contest.stakes, 2):
            tally[place] += 0 if stake.met(won, margin) else ways
    return tally


def _totals(roll: Roll | None, known: Mapping[str, Known]) -> Spread:
    if roll is None:
        return Counter({0: 1})
    mode = roll.mode
    totals: Spread = Counter()
    for ((_, total),), ways in _readings(roll, [mode], d20s_for(mode) if roll.d20 else 0, known).items():
        totals[total] += ways
    return totals


def _throws(faces: Sequence[int | None], lucky: bool) -> Iterator[tuple[int, ...]]:
    """Each way that the d20s can fall, all alike in their chance."""
    for dice in product(*(choices(20, face) for face in faces)):
        for again in range(1, 21) if lucky else (1,):
            at = dice.index(1) if 1 in dice else None
            yield dice if at is None else (*dice[:at], again, *dice[at + 1 :])


def _readings(
    roll: Roll, modes: Sequence[Mode], d20s: int, known: Mapping[str, Known]
) -> Counter[tuple[_Reading, ...]]:
    """The ways that one roll can read, under each of several modes at once."""
    given = known.get(roll.roller, Known())
    if not d20s or given.total is not None:
        total = given.total if d20s and given.total is not None else roll.flat
        return Counter({((None, total),) * len(modes): 1})
    faces = (*given.faces, None, None)[:d20s]
    kept = Counter(tuple(kept_face(dice, mode) for mode in modes) for dice in _throws(faces, roll.lucky))
    bonuses = spread(notation.parse(roll.all_bonus_dice), given.bonus_faces)
    flat = roll.flat
    readings: Counter[tuple[_Reading, ...]] = Counter()
    for (each, ways), (bonus, more) in product(kept.items(), bonuses.items()):
        readings[tuple(roll.reading((face,), "normal", flat + bonus) for face in each)] += ways * more
    return readings
