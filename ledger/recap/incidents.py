"""The things that happened, as facts. A step gives one of its own, and more for any turns that pass in it."""

from bisect import insort
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import dropwhile
from typing import Any, Literal, NamedTuple, TypeVar

import attrs

from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.model.contest import Contest
from ledger.model.declaration import Declaration
from ledger.model.step import Step
from ledger.model.story import Response, Story
from ledger.players.steps import InRound, SeenContest

E = TypeVar("E", bound=e.Event)
K = TypeVar("K")
V = TypeVar("V")

POWERS = ("cast", "item", "act")
_MOVES = ("walk", "stand")
COMMON = ("attack", "save", "check", *_MOVES, *POWERS)  # Every ruleset has these verbs.
_BEFORE_A_BLOW = (e.Totalled, e.Rolled, e.Triggered, e.Shifted)
_OF_AN_ACTION = (e.Spent, e.Hurt, e.LimbHurt, e.EffectGiven, e.GripSet, e.Moved)


@attrs.frozen
class D20Test(SeenContest):
    """One creature's roll. Players may not get its `contest`. If it is `ruled`, the dice say nothing about it."""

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


class Healing(NamedTuple):
    on: str
    by: str | None
    gained: int
    revived: bool


@attrs.define(eq=False)
class Incident:
    """A step's own `action` or GM `line`, or one thing that came of turns passing in it.

    `round` is 0 before there is an order. A taken offer has the `verb` that it amounts to. `felled` and `revived`
    are those who reached 0 HP or left it. `failures` counts the same attempt's failures just before it.
    `overruled` says that a ruling which the recap lists gave it its outcome. `reactions` answered it, although they
    come before it on the timeline, and each has it as its `cause`. What is `afterwards` came once the fight was over.
    """

    frame: Frame
    kind: Literal["action", "line", "due", "ongoing", "turn"]
    round: int
    events: list[e.Event] = attrs.field(factory=list)
    verb: str = ""
    actor: str = ""
    target: str = ""
    outcome: str = "done"
    answer: Response | None = None
    tests: list[D20Test] = attrs.field(factory=list)
    blows: list[Blow] = attrs.field(factory=list)
    healings: list[Healing] = attrs.field(factory=list)
    felled: list[str] = attrs.field(factory=list)
    revived: list[str] = attrs.field(factory=list)
    failures: int = 0
    overruled: bool = False
    reactions: "list[Incident]" = attrs.field(factory=list)
    cause: "Incident | None" = None
    afterwards: bool = False

    @property
    def step(self) -> int:
        return self.frame.step.number

    @property
    def who(self) -> tuple[str, ...]:
        return self.names(self.actor)

    @property
    def declared(self) -> Declaration:
        return self.frame.step.declaration

    @property
    def story(self) -> Story:
        return self.frame.after.vocabulary.story

    @property
    def own(self) -> D20Test | None:
        """The actor's attack, maneuver, check or save."""
        return next((each for each in self.tests if each.role in ("action", "due")), None)

    @property
    def opponents(self) -> dict[str, bool]:
        """Whether the actor beat each."""
        return {each: won for each, won in self.own.beaten.items() if each} if self.own else {}

    @property
    def saves(self) -> dict[str, bool]:
        return {each.roller: each.won for each in self.tests if each.role == "save"}

    @property
    def failed(self) -> bool:
        return self.outcome == "failure"

    @property
    def critical(self) -> bool:
        return self.kind == "action" and self.frame.step.result.critical

    @property
    def margin(self) -> int | None:
        """How close it was, where two numbers were really compared."""
        contest = self.own.contest if self.own and not self.own.ruled else None
        return self.frame.step.result.margin if contest and all(each.against for each in contest.pairings) else None

    @property
    def exposed(self) -> str:
        """What a blunder left the actor, if it opened an offer."""
        answers = (self.story.answers.get(event.offer.verb) for event in self.each(e.OfferOpened))
        return next((each.exposed for each in answers if each and each.exposed), "")

    @property
    def blundered(self) -> bool:
        return self.failed and bool(self.exposed or any(each.blundered for each in self.tests))

    @cached_property
    def killed(self) -> list[str]:
        return self.became("dead")

    def became(self, fate: str) -> list[str]:
        now = dict.fromkeys(event.creature for event in self.each(e.Fated) if event.fate == fate)
        return [each for each in now if getattr(self.frame.before.creatures.get(each), "fate", None) != fate]

    def name(self, creature: str) -> str:
        frame = self.frame
        found = frame.after.creatures.get(creature) or frame.before.creatures.get(creature)
        return found.name if found else self.declared.names.get(creature) or frame.after.name(creature)

    def names(self, *creatures: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self.name, creatures)))

    def grouped(self, pairs: Iterable[tuple[str, K]]) -> list[tuple[tuple[str, ...], K]]:
        """Each thing that befell some creatures, after their names."""
        return [(self.names(*each), what) for what, each in by_key((what, who) for who, what in pairs).items()]

    def each(self, kind: type[E]) -> list[E]:
        """It is cached, so call it only once all the events are in."""
        return self._by_kind.get(kind) or []

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        return by_key((type(event), event) for event in self.events)


def by_key(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    found: dict[K, list[V]] = {}
    for key, value in pairs:
        found.setdefault(key, []).append(value)
    return found


def incidents_of(frames: Iterable[Frame], whole: Mapping[int, Step], interrupts: Container[int]) -> list[Incident]:
    """A step that lapsed or is in conflict has no incident of its own, though it may still have ended a turn.

    For the players' frames, `whole` has the GM's version of each step. `interrupts` answer the next, without naming it.
    """
    found: list[Incident] = []
    for frame in (each for each in frames if not each.step.is_idle or each.step.first(e.TurnStarted)):
        pools: dict[str, int | None] = {}
        found += (_counted(each, pools) for each in _split(frame, whole.get(frame.step.number, frame.step)))
    failures: Counter[tuple[str, str, str]] = Counter()
    for incident in found:
        if incident.kind == "action":
            incident.failures = failures[attempt := (incident.actor, incident.verb, incident.target)]
            failures[attempt] = incident.failures + 1 if incident.failed else 0
        for ended in incident.each(e.GripEnded):  # A new grip is a new struggle.
            for attempt in [each for each in failures if each[0] == ended.on and each[2] in ("", ended.by)]:
                del failures[attempt]
    deeds: dict[int | None, Incident] = {each.step: each for each in found if each.kind in ("action", "due")}
    for later, earlier in zip(found[::-1], found[-2::-1], strict=False):
        earlier.round = min(earlier.round, later.round)  # The players' turn can run ahead of a secret creature's.
        cause = (later.cause or later) if earlier.step in interrupts else deeds.get(earlier.declared.reacts_to)
        if cause and earlier.kind == "action" and cause is deeds.get(cause.step) and cause.verb not in _MOVES:
            earlier.cause = cause
            insort(cause.reactions, earlier, key=lambda each: each.step)
    fought = max((place for place, each in enumerate(found) if each.blows or each.opponents), default=len(found))
    for incident in dropwhile(lambda each: each.verb not in ("end", "rest", "wait"), found[fought:]):
        incident.afterwards = True
    return found


def _split(frame: Frame, whole: Step) -> Iterator[Incident]:
    """The step's own part, and each turn's start, due save and ongoing damage, in the round that it fell in."""
    declared, marker = frame.step.declaration, frame.step.first(InRound)
    number = marker.round if marker else frame.before.round or 0
    turns = len(frame.step.each(e.TurnStarted))
    # An action that was inserted on a turn of its own comes after the turns that lead there.
    waiting = bool(declared.actor and turns)
    incident = Incident(frame, "turn", number) if waiting else _own(frame, number)
    for event in frame.step.events[1:-1]:
        if isinstance(event, e.EffectGiven) and event.effect.step:  # It only changes another step.
            continue
        test, following = d20_test(event), None
        if isinstance(event, e.TurnStarted):
            number, turns = event.round, turns - 1
            following = Incident(frame, "turn", number)
        elif test and test.role == "due" and (incident.kind != "due" or incident.tests):
            following = Incident(frame, "due", number)
        elif isinstance(event, e.Hurt | e.Healed) and (cause := _lasting_cause(event, frame)):
            following = Incident(frame, "ongoing", number, [], cause, event.by or "", event.creature)
            while incident.events and isinstance(incident.events[-1], _BEFORE_A_BLOW):
                following.events.insert(0, incident.events.pop())
        elif waiting and not turns and (test or isinstance(event, _OF_AN_ACTION)):
            following, waiting = _own(frame, number), False
        if following:
            yield from [incident] if incident.kind == "line" or incident.actor or incident.events else []
            incident = following
        incident.events.append(event)
        if test:
            test = _as_rolled(test, whole)
            if test.role == "action" and incident.verb in POWERS and not (test.attack or declared.reacts_to):
                test = attrs.evolve(test, role="casting")  # A power's own d20, if no attack.
            incident.tests.append(test)
            if incident.kind == "due":
                incident.actor, incident.outcome = test.roller, "success" if test.won else "failure"
    yield incident
    if waiting:
        yield _own(frame, number)


def _own(frame: Frame, number: int) -> Incident:
    step, declared = frame.step, frame.step.declaration
    if step.is_idle or declared.verb in ("next", "recharge"):
        return Incident(frame, "turn", number)
    if declared.actor is None:
        by, on = declared.subjects if declared.verb == "impose" else ("", "")
        return Incident(frame, "line", number, verb=declared.verb, actor=by, target=on)
    if declared.verb == "save" and any(test.role == "due" for test in filter(None, map(d20_test, step.events))):
        return Incident(frame, "due", number)
    target = declared.targets[0] if len(set(declared.targets)) == 1 else ""
    incident = Incident(frame, "action", number, [], declared.verb, declared.actor, target, step.result.outcome)
    if answer := incident.story.answers.get(declared.verb):
        taken = [event.offer for event in step.each(e.OfferClosed) if event.taken]
        incident.answer, incident.verb = answer, (taken and taken[0].maneuver) or answer.verb or declared.verb
    return incident


def _lasting_cause(event: e.Hurt | e.Healed, frame: Frame) -> str:
    """Nothing, if it is the step's own doing."""
    if isinstance(event, e.Healed):
        return "healing" * bool(event.effect)
    vocabulary = frame.after.vocabulary
    declared = (each.damage.cause for each in vocabulary.conditions.values() if each.damage)
    return event.cause * (event.cause in ("ongoing", "trigger", *vocabulary.story.ongoing, *declared))


def d20_test(event: e.Event) -> D20Test | None:
    if isinstance(event, SeenContest):
        return D20Test(*attrs.astuple(event, recurse=False))
    if not isinstance(event, e.Contested):
        return None
    contest, verdicts = event.contest, event.verdicts
    sums = [(each.opponent, went.against) for each, went in zip(contest.pairings, verdicts, strict=True)]
    sums += [(contest.roll.roller, went.own) for went in verdicts[::-1]]
    test = D20Test.of(event, contest.about, ((who, total) for who, total in sums if who and total))
    blundered = any(not stake.won and stake.met(went.won, went.margin) for stake in contest.stakes for went in verdicts)
    return attrs.evolve(test, contest=contest, blundered=blundered)


def _as_rolled(test: D20Test, step: Step) -> D20Test:
    """Without the dice that the ledger threw for a result which the GM gave. They decided nothing."""
    contests = (each.contest for each in step.contests)
    if not any(each.ruling and (each.roll.roller, each.role) == (test.roller, test.role) for each in contests):
        return test
    real = {die.roller for die in step.each(e.Rolled) if die.is_d20 and die.source == "table"}
    rolls = {who: total for who, total in test.rolls.items() if who in real or total.called}
    return attrs.evolve(test, rolls=rolls, ruled=test.ruled or rolls != test.rolls or not rolls)


def _counted(incident: Incident, pools: dict[str, int | None]) -> Incident:
    """With its blows and healings. `pools` has the HP of those whom the step has already hurt or healed."""
    before, after = incident.frame.before.creatures, incident.frame.after.creatures
    for event in (each for each in incident.events if isinstance(each, e.Hurt | e.Healed | e.StatsSet | e.Shifted)):
        sheet = before.get(creature := event.creature) or after[creature]
        was = pools.get(creature, sheet.hp)
        if isinstance(event, e.StatsSet):
            now = after.get(creature, sheet).hp if incident.kind == "line" or "hp" in event.stats else was
        elif isinstance(event, e.Shifted):
            now = event.sheet.hp
        elif isinstance(event, e.Hurt):
            now = event.hp
            lost = event.amount if was is None else min(event.amount, was + event.absorbed + event.shed - (now or 0))
            incident.blows.append(Blow(creature, event.by, lost, event, now == 0 and was != 0, was == 0))
        else:
            now = event.hp if event.amount else was
            gained = event.amount if was is None or now is None else now - was
            incident.healings.append(Healing(creature, event.by, gained, was == 0 and now != 0))
        pools[creature] = now
        if (was == 0) != (now == 0):
            (incident.felled if now == 0 else incident.revived).append(creature)
    return incident
