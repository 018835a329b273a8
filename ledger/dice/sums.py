"""A sum of dice, numbers and abilities, and what can be done with one."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

import attrs

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.dice.pool import Cup, Draw, Pool


class Ability(NamedTuple):
    """A modifier of whoever rolls: `str` to `cha`, `pb` or `spell`."""

    sign: int
    name: str

    def __str__(self) -> str:
        return f"{'-' if self.sign < 0 else '+'}{self.name}"


class Scaled(NamedTuple):
    """A sum, multiplied and then divided, rounding down. The sign comes after the rounding."""

    sign: int
    inner: "Dice"
    times: int
    over: int

    def of(self, total: int) -> int:
        return self.sign * (total * self.times // self.over)

    def __str__(self) -> str:
        inner = self.inner
        alone = len(inner.terms) == 1 and not inner.flat and inner.terms[0].sign > 0
        text = str(inner) if alone and not isinstance(inner.terms[0], Scaled) else f"({inner})"
        text += f"*{self.times}" if self.times != 1 else ""
        return f"{'-' if self.sign < 0 else '+'}{text}" + (f"/{self.over}" if self.over != 1 else "")


Term = Pool | Ability | Scaled
Part = tuple[str | None, "Dice"]


@attrs.frozen
class Dice:
    """`terms` and `flat` are the whole sum. `typed` is the same sum by damage type, if any of it has one."""

    terms: tuple[Term, ...] = ()
    flat: int = 0
    typed: tuple[Part, ...] = ()

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """The sides of each die in the order rolled, without rerolls and explosions."""
        sides: list[int] = []
        for term in self.terms:
            if isinstance(term, Pool):
                sides += [term.sides] * term.number
            elif isinstance(term, Scaled):
                sides += term.inner.sides
        return tuple(sides)

    @cached_property
    def abilities(self) -> frozenset[str]:
        """The names that `bound` would look up."""
        inner = (term.inner.abilities for term in self.terms if isinstance(term, Scaled))
        return frozenset(term.name for term in self.terms if isinstance(term, Ability)).union(*inner)

    @cached_property
    def depth(self) -> int:
        """How many products and quotients lie one inside another."""
        return max((term.inner.depth + 1 for term in self.terms if isinstance(term, Scaled)), default=0)

    @cached_property
    def reach(self) -> int:
        """No total is further from 0, unless a die explodes. An ability counts as 1."""
        return abs(self.flat) + sum(map(_reach, self.terms))

    @property
    def plain(self) -> "Dice":
        """The whole, with no damage types."""
        return Dice(self.terms, self.flat) if self.typed else self

    def parts(self) -> tuple[Part, ...]:
        """Each damage type with its share, in written order. The type is None where no label gives one."""
        return self.typed or ((None, self),)

    def without_flat(self) -> "Dice":
        return joined((kind, Dice(part.terms)) for kind, part in self.parts() if part.terms)

    def bound(self, lookup: Callable[[str], int]) -> "Dice":
        """With a number in place of each ability."""
        return _bound(self, *[(each, lookup(each)) for each in self.abilities]) if self.abilities else self

    def doubled(self) -> "Dice":
        """With twice the dice in each term, as on a critical hit."""

        def twice(term: Pool | Ability) -> Dice:
            return Dice(
                (term._replace(number=2 * term.number, keep=2 * term.keep) if isinstance(term, Pool) else term,)
            )

        return self._changed(twice)

    def with_each_pool(self, change: Callable[[Pool], Pool]) -> "Dice":
        return self._changed(lambda term: Dice((change(term) if isinstance(term, Pool) else term,)))

    def maxed(self) -> "Dice":
        """With the most that each term's dice can show added to them."""
        return self._changed(lambda term: Dice((term,), term.sign * term.highest if isinstance(term, Pool) else 0))

    def roll(self, draw: Draw) -> int:
        """The total. `draw` gives a face for so many sides: a term's dice first, then its rerolls and explosions."""
        return self._roll(Cup(draw))

    def _roll(self, cup: Cup) -> int:
        total = self.flat
        for term in self.terms:
            if isinstance(term, Pool):
                total += term.roll(cup)
            elif isinstance(term, Scaled):
                total += term.of(term.inner._roll(cup))
            else:
                raise unbound(term)
        return total

    def _changed(self, change: "Callable[[Pool | Ability], Dice]") -> "Dice":
        if self.typed:
            return joined((kind, part._changed(change)) for kind, part in self.typed)
        each = (
            signed(scaled(term.inner._changed(change), term.times, term.over), term.sign)
            if isinstance(term, Scaled)
            else change(term)
            for term in self.terms
        )
        return _added([*each, Dice((), self.flat)])

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        if not self.typed:
            flat = f"{self.flat:+}" if self.flat or not self.terms else ""
            return ("".join(map(str, self.terms)) + flat).removeprefix("+")
        text, after_untyped = "", False
        for kind, part in self.typed:
            written = str(part)
            # A label on a number reaches back to the last label, and one on dice does not reach back at all.
            on_a_number = part.flat or not part.terms or isinstance(part.terms[-1], Ability)
            if kind and (after_untyped if on_a_number else len(part.terms) > 1 or not part.sides):
                written = f"({written})"
            text += f"{'' if written[0] == '-' else '+'}{written}" + (f" [{kind}]" if kind else "")
            after_untyped = kind is None
        return text.removeprefix("+")


@lru_cache(maxsize=1024)
def _bound(dice: Dice, *numbers: tuple[str, int]) -> Dice:
    def number(term: Pool | Ability) -> Dice:
        return Dice((), term.sign * dict(numbers)[term.name]) if isinstance(term, Ability) else Dice((term,))

    return within_limits(dice._changed(number))


def joined(parts: Iterable[Part]) -> Dice:
    """The sum of some untyped dice, each given its type. Neighbours of one type become one part."""
    typed = tuple((kind, _added([dice for _, dice in run])) for kind, run in groupby(parts, lambda part: part[0]))
    whole = _added([dice for _, dice in typed])
    return Dice(whole.terms, whole.flat, typed) if any(kind for kind, _ in typed) else whole


def signed(dice: Dice, sign: int) -> Dice:
    """Untyped dice, or their negative."""
    return dice if sign > 0 else Dice(tuple(term._replace(sign=-term.sign) for term in dice.terms), -dice.flat)


def scaled(dice: Dice, times: int, over: int) -> Dice:
    """Untyped dice, multiplied and then divided."""
    if not dice.terms:
        return Dice((), dice.flat * times // over)
    only = dice.terms[0]
    if len(dice.terms) == 1 and not dice.flat and isinstance(only, Scaled) and only.sign > 0 and only.over == 1:
        dice, times = only.inner, times * only.times
    return dice if times == over == 1 else Dice((Scaled(1, dice, times, over),))


def within_limits(dice: Dice) -> Dice:
    """The same dice, unless a number or a product in them is past the limit on numbers."""
    for part in (dice, *(part for _, part in dice.typed)):
        limits.bounded(str(part.flat))
    products = [term for term in dice.terms if isinstance(term, Scaled)]
    if sum(max(term.inner.reach, 1) * max(term.times, 1) for term in products) > limits.NUMBER:
        raise Refusal(f"Those dice multiply to too much. Numbers stay within {limits.NUMBER:,} either way.")
    return dice


def _added(each: Sequence[Dice]) -> Dice:
    if len(each) == 1:
        return each[0]
    return Dice(tuple(term for dice in each for term in dice.terms), sum(dice.flat for dice in each))


def _reach(term: Term) -> int:
    if isinstance(term, Scaled):
        return term.inner.reach * max(term.times, 1)
    return term.highest if isinstance(term, Pool) else 1


def unbound(term: Ability) -> Refusal:
    return Refusal(f"Nobody is rolling these dice, so {term.name} has no value here. Write the number.")
