"""Running an action's real rule with no dice, to learn whether it is legal, what it rolls and what it would deal."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from ledger.engine.defences import Defences, Portion
from ledger.model.contest import Contest, Known, Sum, Verdict
from ledger.model.ids import CreatureId


class Case(NamedTuple):
    """One way that a roll can go: won or lost by `margin` or more, and short of any wider stake."""

    won: bool
    margin: int = 0
    natural_20: bool = False


class Probed(NamedTuple):
    """A roll that the probe met. Rolls with one `key` are all taken to go the same way."""

    contest: Contest
    known: Mapping[str, Known]
    key: Hashable


class Blow(NamedTuple):
    target: CreatureId
    portions: Sequence[Portion]
    defences: Defences


class Stopped(Exception):
    """The probe has gone as far as it needs to, so the action is legal."""


class Probe:
    """A shallow probe stops at the first roll, so a rule must make all its refusals before that.

    A `deep` one plays the whole step on average dice. Each roll goes as `cases` says, or else the actor's way.
    """

    def __init__(self, deep: bool = False, cases: Mapping[Hashable, int] = {}) -> None:
        self.deep, self.cases = deep, cases
        self.rolls: list[Probed] = []
        self.dice: list[tuple[str, str]] = []  # Those besides d20s, in the order of `rolled=`, and what each is for.
        self.blows: list[Blow] = []
        self.critical = False

    def verdict(self, contest: Contest, known: Mapping[str, Known]) -> Verdict:
        # What one target takes hangs on no other's save, so all their first saves can be tried as one.
        roller, role = contest.roll.roller, contest.role
        nth = sum((each.contest.roll.roller, each.contest.role) == (roller, role) for each in self.rolls)
        key = role, nth, role == "save" or roller
        self.rolls.append(Probed(contest, known, key))
        if not self.deep:
            raise Stopped
        case = cases_of(contest)[self.cases.get(key, 0)]
        return Verdict(case.won, case.margin if case.won else -case.margin, Sum(0, kept=20 if case.natural_20 else 10))


def cases_of(contest: Contest) -> list[Case]:
    """The first is the one in the actor's favour."""
    if contest.role == "save":
        return [Case(False), Case(True)]
    if contest.pairings[0].kind == "ac":
        return [Case(True), Case(True, natural_20=True), Case(False)]
    wider = (Case(each.won, each.by) for each in contest.stakes)
    return list(dict.fromkeys((Case(True), Case(False), *wider)))
