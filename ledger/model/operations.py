"""The events of history: one for each line that writes, and those of the campaign as a whole."""

from typing import Literal, NamedTuple

from ledger.model.entry import Entry
from ledger.model.house import HouseText
from ledger.model.ids import CreatureId
from ledger.model.state import Offer, State
from ledger.model.stats import Value
from ledger.model.values import frozen
from ledger.model.vocabulary import Vocabulary

KINDS = (
    "encounter", "step", "undo", "redo", "rewind", "overrule", "replace", "insert", "void", "dispute",
    "uphold", "restore", "interrupt",
)  # fmt: skip
ADDING = ("step", "insert", "interrupt")
RULINGS = ("overrule", "replace", "insert", "void")

Version = tuple[int, int]  # A step's number, and the operation that wrote this version of it.


@frozen
class Setup:
    """What an encounter starts with. Every option is here, so that a new default changes no history."""

    name: str
    rules: str
    seed: int
    algorithm: str
    options: dict[str, Value]
    table_dice: bool = False
    house: str | None = None
    house_rules: HouseText | None = None
    secret: bool = False

    def start(self, vocabulary: Vocabulary) -> State:
        return State(self.options, secret=self.secret, vocabulary=vocabulary)


# Among what a called number counts: the faces are needed now, or the damage of each type.
DICE, SPLIT = "*dice", "*split"


@frozen
class LooseEnd:
    """Something that a ruling leaves to the table.

    It is settled at `step`: by a ruling on that step, by an insert before it, or by letting it stand.

    - `turn`: the creature does nothing in its turn of that `round`, although it now could. It must be `forced`
      if a `delay` passes it.
    - `due`, `save`: the ledger rolled its save `about` something, as a turn ended or within the step. It is `which`
      one of those like it, and came to `total` against the `dc`.
    - `recharge`: the same, for the d6 of the power that it is `about`.
    - `number`: it called a `total`, for a d20 or for damage. That counted what `was`, and should count what is `now`.
    - `offer`: nobody took the `offer` that the step `cause` now opens.
    - `up`, `down`, `cured`: the step has lost its point. The creature is no longer down, is down already, or has
      nothing for it to end. It is `about` a weapon, a power or a verb, and is `shared` if it names others too.
    - `follows`: a GM line may rest on the step `cause`, or on a grip, which `was` otherwise than it is `now`.

    `by` is the step's actor, and `key` tells it from others of its kind in any re-run.
    """

    step: int
    kind: Literal["turn", "due", "save", "recharge", "number", "offer", "up", "down", "cured", "follows"]
    creature: CreatureId
    by: CreatureId | None = None
    about: str = ""
    key: tuple[int, ...] = ()
    round: int = 0
    cause: int = 0
    which: int = 1
    total: int = 0
    dc: int = 0
    passed: bool = False
    forced: bool = False
    shared: bool = False
    was: tuple[str, ...] = ()
    now: tuple[str, ...] = ()
    offer: Offer | None = None

    @property
    def identity(self) -> object:
        called = self.total if self.kind == "number" else None
        return self.kind, self.creature, self.about, self.key, self.round, self.offer, called


@frozen
class Operation:
    """One line that wrote. It carries its results, so the latest alone tells where history stands.

    Its timeline is the first `keep` steps of its `parent`'s, and then `tail`. `head` is the operation in
    force afterwards: itself, except for `undo` and `redo`, which only move the head. `redo` is the `undo`
    that a `redo` would now reverse, `steps` the highest step number so far, and `disputes` the open ones.
    `about` is the step ruled on, or the operation undone, redone or restored. `drift` lists the steps that
    a ruling found to differ under newer code, before its own effect. `voided` are the further steps of a
    `void` or an `uphold` of several. What is left to settle is the `loose_ends` of the operation `loose_ends_in`,
    so that a step need not repeat them. `turned` are the steps that a ruling gave another `gist`, or None if that was
    not noted. `by` is the character whose player proposed the line, or made the dispute.
    """

    kind: str
    line: str
    head: int
    steps: int = 0
    parent: int = 0
    keep: int = 0
    tail: tuple[Version, ...] = ()
    redo: int = 0
    disputes: tuple[int, ...] = ()
    about: int | None = None
    reason: str | None = None
    drift: tuple[int, ...] = ()
    setup: Setup | None = None
    voided: tuple[int, ...] = ()
    loose_ends: tuple[LooseEnd, ...] = ()
    loose_ends_in: int = 0
    turned: tuple[int, ...] | None = None
    by: str | None = None
    more: int = 0  # The steps that it added besides the first, as for a line of several strikes.

    @property
    def added(self) -> range:
        """The numbers of its new steps."""
        return range(self.steps - self.more, self.steps + 1) if self.kind in ADDING else range(0)

    @property
    def length(self) -> int:
        return self.keep + len(self.tail)


class Logged(NamedTuple):
    """A stored operation, with its number, its time (UTC, ISO 8601) and the hash of its row."""

    number: int
    operation: Operation
    at: str
    hash: str


@frozen
class Used:
    """An encounter became the current one."""

    encounter: int


@frozen
class Renamed:
    """An encounter goes by another name here: by the GM's word, or because an import found its own taken."""

    encounter: int
    name: str


@frozen
class Shelved:
    """A stat block joined the bestiary, superseding any earlier one of its name."""

    entry: Entry


@frozen
class Bookmarked:
    """A name for how an encounter stood after one of its operations."""

    encounter: int
    name: str
    op: int


CampaignEvent = Used | Renamed | Shelved | Bookmarked
CAMPAIGN_TYPES: dict[str, type[CampaignEvent]] = {
    "used": Used,
    "renamed": Renamed,
    "shelved": Shelved,
    "bookmarked": Bookmarked,
}
