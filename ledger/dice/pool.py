"""Some dice of one kind, such as `4d6kh3` or `2d6ro<=2`, and how they are rolled."""

from collections.abc import Callable
from typing import NamedTuple

from ledger.base.refusal import Refusal

Draw = Callable[[int], int]

MOST_EXTRA_DICE = 5_000  # For the rerolls and explosions of one roll. Each die is stored.


class Cup:
    """The source of one roll's dice."""

    __slots__ = ("draw", "extra")

    def __init__(self, draw: Draw) -> None:
        self.draw, self.extra = draw, 0

    def another(self, pool: "Pool") -> int:
        """One more die, for a reroll or an explosion."""
        self.extra += 1
        if self.extra > MOST_EXTRA_DICE:
            raise pool.too_long()
        return self.draw(pool.sides)


class Pool(NamedTuple):
    """`number` dice, of which the `keep` highest or lowest count.

    A face in `rerolled` is rolled again: once, or with `persists` until it is another. Then the highest face
    `explodes` into one more die, and any face under `least` counts as that. Keeping comes last.
    """

    sign: int
    number: int
    sides: int
    keep: int
    lowest: bool = False
    least: int = 1
    rerolled: range = range(0)
    persists: bool = False
    explodes: bool = False

    @property
    def highest(self) -> int:
        """The most that it shows without exploding."""
        return self.keep * max(self.rerolled.start - 1 if self._never_highest else self.sides, self.least)

    @property
    def _never_highest(self) -> bool:
        return self.persists and self.sides in self.rerolled

    def too_long(self) -> Refusal:
        return Refusal(
            f"{str(self).lstrip('+-')} goes on too long. One roll may take {MOST_EXTRA_DICE:,} more dice for rerolls "
            "and explosions. Use fewer dice, or let more of their faces stand.",
        )

    def roll(self, cup: Cup) -> int:
        faces = list(map(cup.draw, [self.sides] * self.number))
        if self.rerolled:
            faces = [self._settled(face, cup) for face in faces]
        if self.explodes:
            owed = faces.count(self.sides)
            while owed:
                faces.append(cup.another(self))
                owed -= faces[-1] != self.sides
        if self.least > 1:
            faces = [max(face, self.least) for face in faces]
        if self.keep < self.number:
            faces = sorted(faces, reverse=not self.lowest)[: self.keep]
        return self.sign * sum(faces)

    def _settled(self, face: int, cup: Cup) -> int:
        while face in self.rerolled:
            face = cup.another(self)
            if not self.persists:
                break
        return face

    def __str__(self) -> str:
        text = f"{'-' if self.sign < 0 else '+'}{self.number}d{self.sides}"
        if self.rerolled:
            text += f"{'rr' if self.persists else 'ro'}{'<=' * (len(self.rerolled) > 1)}{self.rerolled[-1]}"
        text += "!" * self.explodes
        text += f"min{self.least}" if self.least > 1 else ""
        return text + (f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.number else "")
