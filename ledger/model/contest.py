"""The terms of a d20 roll and what it is set against.

They are stored with each step, so that `why` and a recap's odds need no rules.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, NamedTuple

from ledger.model.ids import CreatureId
from ledger.model.stats import ABILITIES, ALL_SKILLS, BONUSES
from ledger.model.values import frozen

Outcome = Literal["success", "failure", "partial", "done", "conflict", "lapsed", "countered"]
Role = Literal["action", "casting", "save", "due", "blow"]
Mode = Literal["normal", "advantage", "disadvantage"]
_AMOUNT = attrgetter("amount")

# A label is stored as an id, so that its wording may change. One that is not here reads as it is spelled,
# with spaces for its hyphens. What follows a colon in it fills the braces.
_WORDED = {
    **{name: name.replace("-", " ").capitalize() for name in (*ABILITIES, *ALL_SKILLS, *BONUSES)},
    "gm-edge": "the GM",
    "gm-word": "the GM's word",
    "held-by": "held by {}",
    "limb-ac": "limb's AC",
    "object": "an object",
    "of-target": "{} target",
}


class Labelled:
    __slots__ = ()
    if TYPE_CHECKING:

        @property
        def label(self) -> str: ...

    @property
    def text(self) -> str:
        """Its label in words. That of an effect is the name that someone gave it."""
        name, colon, detail = self.label.partition(":")
        if getattr(self, "by", None) and not (colon and name in _WORDED):
            return self.label
        return _WORDED[name].format(detail) if name in _WORDED else self.label.replace("-", " ")


@frozen
class Bonus(Labelled):
    amount: int
    label: str
    rule: str = ""  # Empty for the GM's own.
    by: CreatureId | None = None  # The source, if it comes from an effect.


@frozen
class Edge(Labelled):
    """One source of advantage or disadvantage."""

    advantage: bool
    label: str
    rule: str = ""
    by: CreatureId | None = None


@frozen
class BonusDice(Labelled):
    """Dice that an effect adds to a d20 roll, or takes from it."""

    dice: str
    label: str
    by: CreatureId | None = None


@frozen
class Roll:
    """How one creature makes its number. Without `d20`, the modifiers alone are a DC or a passive score.

    `bonus_dice` are the GM's. `purpose` is that of its d20s, which sets apart two rolls by one creature in a step.
    A `single` roll has one d20 by the GM's word `flat`, whatever its edges. It is `critical` on that face or
    above. If it is `lucky`, a 1 is rolled again. Its d20 is at least `least_face`, and its total `least_total`.
    """

    roller: CreatureId
    modifiers: tuple[Bonus, ...] = ()
    edges: tuple[Edge, ...] = ()
    bonus_dice: str | None = None
    d20: bool = True
    boons: tuple[BonusDice, ...] = ()
    purpose: str = "d20"
    single: bool = False
    critical: int = 20
    lucky: bool = False
    least_face: int = 1
    least_total: int | None = None

    def reading(self, faces: Sequence[int], mode: Mode, more: int) -> tuple[int, int]:
        """The d20 that counts, and the total with that much `more`."""
        kept = max(kept_face(faces, mode), self.least_face)
        return kept, kept + more if self.least_total is None else max(kept + more, self.least_total)

    @property
    def flat(self) -> int:
        return sum(map(_AMOUNT, self.modifiers))

    @property
    def mode(self) -> Mode:
        return mode_of(self.edges) if self.edges and not self.single else "normal"

    @property
    def is_save(self) -> bool:
        return any(each.label.endswith("-save") for each in self.modifiers[:1])

    @property
    def all_bonus_dice(self) -> str:
        """Its effects' dice and then the GM's, as one sum."""
        dice = [*(each.dice for each in self.boons), self.bonus_dice or "0"]
        return "".join(each if each.startswith("-") else f"+{each}" for each in dice)


@frozen
class Pairing(Labelled):
    """The actor against one opponent, or against a plain DC.

    `against` is None where the result is `won` or `lost` outright, or hangs on a `natural` 20, or
    where the roll is `open`, and is only for the record.
    `edges` are the actor's against this opponent alone. `needs` is the least margin that wins.
    """

    opponent: CreatureId
    kind: Literal["roll", "dc", "ac", "death", "open", "natural", "won", "lost"]
    against: Roll | None = None
    edges: tuple[Edge, ...] = ()
    needs: int = 0
    label: str = ""
    rule: str = ""

    @property
    def live(self) -> bool:
        """Whether the actor's roll matters to it."""
        return self.kind not in ("won", "lost")


@frozen
class Stake:
    """Something more that hangs on the margin: a win by `by` or more, or a loss by as much."""

    name: str
    won: bool
    by: int

    def met(self, won: bool, margin: int) -> bool:
        return won == self.won and (margin if won else -margin) >= self.by


@frozen
class Contest:
    """One creature's roll against all who oppose it. A step may have several, and `role` says what each is.

    The `action` is the actor's own attack, maneuver, check or save. `casting` is a check that must be passed first.
    A `save` is made by a target, with the ability that it is `about`. A `due` save is `about` what its `Due` was.
    One that decides what a `blow` does is `about` the trait that allows it.
    """

    roll: Roll
    pairings: tuple[Pairing, ...]
    all_needed: bool = False
    stakes: tuple[Stake, ...] = ()
    ruling: str | None = None
    role: Role = "action"
    about: str = ""

    def mode(self, pairing: Pairing) -> Mode:
        edges = self.roll.edges + pairing.edges
        return mode_of(edges) if edges and not self.roll.single else "normal"

    @property
    def d20s(self) -> int:
        """How many d20s the actor rolls, once, for all its opponents."""
        modes = [self.mode(pairing) for pairing in self.pairings if pairing.live]
        return max(map(d20s_for, modes), default=0) if self.roll.d20 else 0

    def outcome(self, wins: Sequence[bool]) -> Outcome:
        if all(wins):
            return "success"
        return "partial" if any(wins) and not self.all_needed else "failure"


@frozen
class Sum:
    """One side's number. `kept` is the d20 that counted: None without one, or for a called total.

    `bonus` is what the GM's dice came to, and `boons` what each effect's did.
    If it was rolled again, `first` is what it replaced.
    """

    total: int
    faces: tuple[int, ...] = ()
    kept: int | None = None
    bonus: int = 0
    called: bool = False
    boons: tuple[int, ...] = ()
    first: "Sum | None" = None


@frozen
class Verdict:
    """How one pairing went. `ruled` says that the GM's `outcome=` turned it over, or stood in for dice.

    `resisted` says that a failed save was made to pass, as by Legendary Resistance.
    """

    won: bool
    margin: int
    own: Sum | None = None
    against: Sum | None = None
    ruled: bool = False
    resisted: bool = False


class Known(NamedTuple):
    """What a line has already fixed of one creature's roll, for odds."""

    faces: tuple[int | None, ...] = ()
    total: int | None = None
    bonus_faces: tuple[int | None, ...] = ()


def mode_of(edges: Iterable[Edge]) -> Mode:
    """Sources do not stack, and any of one kind cancels all of the other."""
    kinds = {edge.advantage for edge in edges}
    return "normal" if len(kinds) != 1 else "advantage" if True in kinds else "disadvantage"


def d20s_for(mode: Mode) -> int:
    return 1 if mode == "normal" else 2


def kept_face(faces: Sequence[int], mode: Mode) -> int:
    return faces[0] if mode == "normal" else max(faces) if mode == "advantage" else min(faces)


def judge(
    pairing: Pairing, kept: int | None, margin: int, ruling: str | None, critical: int = 20
) -> tuple[bool, int, bool]:
    """Whether the actor wins a pairing, its margin, and whether a ruling flipped it.

    Both play and odds come through here, so they cannot disagree.
    """
    if pairing.against is None:
        won = pairing.kind in ("won", "open") or (pairing.kind == "natural" and (kept or 0) >= critical)
        margin = 0 if won else -1
    elif pairing.kind in ("ac", "death") and kept and not 1 < kept < critical:
        won = kept != 1
    else:
        won = margin >= pairing.needs
    if ruling is not None and won != (ruling == "success"):
        return not won, -1 if won else 0, True
    return won, margin, False
