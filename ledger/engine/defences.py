"""What is left of a blow after a save and the target's defences."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, Self, TypeVar

from ledger.dice.notation import PHYSICAL, Dice
from ledger.model.events import Part

Defence = Literal["resist", "immune", "vulnerable"]
Defences = Mapping[Defence, Sequence[str]]  # The types, or groups of them, that a creature has for each.
Halving = tuple[int, Literal["saved", "evasion", "lessened"]]  # Which of the action's saves halves it, and why.


_REDUCED: tuple[Literal["reduced"], ...] = ("reduced",)


class Portion(NamedTuple):
    """Some of a blow, all of one type. It was `rolled` on those dice, times that number, which the odds go by."""

    amount: int
    type: str | None = None
    magical: bool = False
    halved: Halving | None = None
    attack: bool = True  # It comes of an attack or a maneuver, and not of a fall, a trap or the like.
    rolled: tuple[Dice, int] | None = None
    implied: str | None = None  # Its type for defences, if it names none.
    metals: tuple[str, ...] = ()
    less: int = 0  # What comes off it before any defence.
    hangs_on_a_save: bool = False
    best_of: int = 1  # How many times its dice are rolled, for the highest.


class _Amount(Protocol):
    """A number or, for the odds, all the numbers that some dice can give."""

    def __add__(self, other: Any, /) -> Self: ...
    def __mul__(self, times: int, /) -> Self: ...
    def __floordiv__(self, over: int, /) -> Self: ...


N = TypeVar("N", bound=_Amount)


def covers(listing: Iterable[str], portion: Portion) -> bool:
    """`nonmagical` is a stat block's defence against nonmagical attacks. `mundane` also covers what is no attack.

    `unsilvered` is `nonmagical`, but lets silver through, and `nonadamantine` adamantine.
    """
    kind = portion.type or portion.implied
    groups = ["all", kind]
    if kind in PHYSICAL:
        groups += ["physical"] if portion.magical else ["physical", "mundane", *["nonmagical"] * portion.attack]
        groups += ["unsilvered"] * ("nonmagical" in groups and "silvered" not in portion.metals)
        groups += ["nonadamantine"] * ("nonmagical" in groups and "adamantine" not in portion.metals)
    return any(each in groups for each in listing)


def pooled(defences: Defences, portions: Sequence[Portion]) -> list[tuple[tuple[Defence, ...], list[Portion]]]:
    """Each type that meets a defence is worked out alone. The rest go together, by what halves them."""
    pools: dict[tuple[object, tuple[Defence, ...]], list[Portion]] = {}
    for portion in portions:
        met = tuple(each for each, listing in defences.items() if covers(listing, portion))
        pools.setdefault(((portion.type or portion.implied) if met else portion.halved, met), []).append(portion)
    return [(met, pool) for (_, met), pool in pools.items()]


def dealt(met: Sequence[Defence], pool: Sequence[tuple[N, Halving | None]], at_least_0: Callable[[N], N]) -> N:
    """A save halves first, then resistance, and then vulnerability doubles."""
    by_save: dict[Halving | None, N] = {}
    for amount, halved in pool:
        by_save[halved] = by_save[halved] + amount if halved in by_save else amount
    total, *rest = (amount // 2 if halved else amount for halved, amount in by_save.items())
    for amount in rest:
        total += amount
    return (
        at_least_0(total) // (2 if "resist" in met else 1) * (0 if "immune" in met else 2 if "vulnerable" in met else 1)
    )


def reckoned(defences: Defences, portions: Sequence[Portion]) -> list[Part]:
    return [
        Part(
            tuple(dict.fromkeys(each.type for each in pool if each.type)),
            sum(each.amount for each in pool),
            dealt(met, [(each.amount - each.less, each.halved) for each in pool], lambda total: max(total, 0)),
            (
                *_REDUCED * any(each.less for each in pool),
                *dict.fromkeys(each.halved[1] for each in pool if each.halved),
                *met,
            ),
        )
        for met, pool in pooled(defences, portions)
    ]
