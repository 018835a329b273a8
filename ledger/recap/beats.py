"""A beat: one thing that happened, as facts, whichever side of the screen it is from."""

from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

import attrs

from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.model.contest import Contest
from ledger.model.declaration import Declaration
from ledger.model.story import Response, Story
from ledger.players.steps import SeenContest

E = TypeVar("E", bound=e.Event)

POWERS = ("cast", "item", "act")
COMMON = ("attack", "save", "check", "walk", "stand", *POWERS)  # Every ruleset has these verbs.


@attrs.frozen
class Trial(SeenContest):
    """One creature's roll. Players may not get its `contest`."""

    contest: Contest | None = None
    blundered: bool = False

    @property
    def won(self) -> bool:
        return all(self.beaten.values())

    @property
    def natural(self) -> int | None:
        """The d20 that the roller kept, if it may be told."""
        return self.rolls[self.roller].kept if self.roller in self.rolls else None


class Blow(NamedTuple):
    """`lost` is the damage less any overkill. Where HP are not known, it is all of it."""

    on: str
    by: str | None
    lost: int
    hurt: e.Hurt
    felled: bool
    was_down: bool


class Cure(NamedTuple):
    on: str
    by: str | None
    gained: int
    revived: bool


@attrs.define(eq=False)
class Beat:
    """A step's own `deed` or GM `line`, or one thing that came of turns passing in it.

    `round` is 0 before there is an order. A taken offer has the `verb` that it amounts to. `felled` and `revived`
    are those who reached 0 HP or left it. `failures` counts the same attempt's failures just before it.
    `overruled` says that a ruling which the recap lists gave it its outcome.
    """

    frame: Frame
    kind: Literal["deed", "line", "due", "toll", "turn"]
    round: int
    events: list[e.Event] = attrs.field(factory=list)
    verb: str = ""
    actor: str = ""
    target: str = ""
    outcome: str = "done"
    answer: Response | None = None
    trials: list[Trial] = attrs.field(factory=list)
    blows: list[Blow] = attrs.field(factory=list)
    cures: list[Cure] = attrs.field(factory=list)
    felled: list[str] = attrs.field(factory=list)
    revived: list[str] = attrs.field(factory=list)
    failures: int = 0
    overruled: bool = False

    @property
    def step(self) -> int:
        return self.frame.step.number

    @property
    def declared(self) -> Declaration:
        return self.frame.step.declaration

    @property
    def story(self) -> Story:
        return self.frame.after.vocabulary.story

    @property
    def own(self) -> Trial | None:
        """The actor's attack, maneuver, check or save."""
        return next((each for each in self.trials if each.role in ("action", "due")), None)

    @property
    def opponents(self) -> dict[str, bool]:
        """Whether the actor beat each."""
        return {each: won for each, won in self.own.beaten.items() if each} if self.own else {}

    @property
    def saves(self) -> dict[str, bool]:
        return {each.roller: each.won for each in self.trials if each.role == "save"}

    @property
    def attempt(self) -> tuple[str, str, str]:
        return self.actor, self.verb, self.target

    @property
    def failed(self) -> bool:
        return self.outcome == "failure"

    @property
    def decreed(self) -> bool:
        """Whether `outcome=` went against the dice, which then say nothing about it."""
        return any(each.ruled for each in self.trials)

    @property
    def critical(self) -> bool:
        return self.kind == "deed" and self.frame.step.result.critical

    @property
    def margin(self) -> int | None:
        """How close it was, where two numbers were really compared."""
        contest = self.own.contest if self.own and not self.decreed else None
        return self.frame.step.result.margin if contest and all(each.against for each in contest.pairings) else None

    @property
    def exposed(self) -> str:
        """What a blunder left the actor, if it opened an offer."""
        answers = (self.story.answers.get(event.offer.verb) for event in self.each(e.OfferOpened))
        return next((each.exposed for each in answers if each and each.exposed), "")

    @property
    def blundered(self) -> bool:
        return self.failed and bool(self.exposed or any(each.blundered for each in self.trials))

    @cached_property
    def killed(self) -> list[str]:
        before = self.frame.before.creatures
        dead = (event.creature for event in self.each(e.Fated) if event.fate == "dead")
        return [each for each in dict.fromkeys(dead) if each not in before or before[each].fate != "dead"]

    def name(self, creature: str) -> str:
        return name_in(self.frame, creature)

    def each(self, kind: type[E]) -> list[E]:
        """Not to be asked until the beat is whole."""
        return self._by_kind.get(kind) or []

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        found: dict[type, list[Any]] = {}
        for event in self.events:
            found.setdefault(type(event), []).append(event)
        return found


def name_in(frame: Frame, creature: str) -> str:
    found = frame.after.creatures.get(creature) or frame.before.creatures.get(creature)
    return found.name if found else frame.step.declaration.names.get(creature) or frame.after.name(creature)
