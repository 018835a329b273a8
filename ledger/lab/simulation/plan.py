"""What a simulation is asked, and the plan that it comes to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.model.activity import Activity
from ledger.model.operations import Setup
from ledger.model.state import State
from ledger.model.step import Step

RUNS = 2_000
ROUNDS = 20
AREA = 3
AS_PLAYED = "as played"
PARTY = "party"
AUTO, BRAWL = "auto", ("stand", "attack", "escape")


class Question(NamedTuple):
    """The flags of `simulate`, as typed."""

    at: str | None = None
    runs: int = RUNS
    rounds: int = ROUNDS
    seed: int = 0
    tactics: Sequence[str] = ()
    rules: str | None = None
    settings: Sequence[str] = ()
    sweep: str | None = None
    ruling: str | None = None
    area: int = AREA


class Tactic(NamedTuple):
    """A verb or a power on a creature's list, and how often a run may use it."""

    name: str
    uses: int | None = None
    power: Activity | None = None


class Auto(NamedTuple):
    """The default tactics of one creature. They leave alone the keys that are `listed`, and have these `spells` too."""

    listed: frozenset[str] = frozenset()
    spells: tuple[Activity, ...] = ()


class Start(NamedTuple):
    """All that a worker needs to play one variant. `step` is the number that its first step takes."""

    setup: Setup
    state: State
    step: int
    tactics: Mapping[str, Sequence[Tactic]]
    auto: Mapping[str, Auto]
    area: int


class Variant(NamedTuple):
    """One of the alternatives that a simulation compares.

    `prelude` are the steps that lead to its start. Its `kind` is `sweep`, `ruling` or nothing.
    """

    name: str
    start: Start
    prelude: Sequence[Step]
    kind: str = ""


class Plan(NamedTuple):
    """A simulation that has been checked and is ready to run.

    `where` is the start in words, `tactics` each creature's as typed, and `notes` what the reader should know.
    It `is_prep` if the fight has not begun.
    """

    title: str
    where: str
    question: Question
    variants: Sequence[Variant]
    sides: Sequence[str]
    tactics: Mapping[str, str]
    notes: Sequence[str]
    is_prep: bool
