"""One step while it is being decided: what a rule may ask, and what it may make happen."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

import attrs

from ledger.base.refusal import Refusal
from ledger.dice import notation
from ledger.engine.tray import Tray
from ledger.model import events as e
from ledger.model.creature import Creature, Value
from ledger.model.declaration import PLAIN_SIDE, Declaration, Side
from ledger.model.evolve import evolve
from ledger.model.state import Grip, Offer, State

if TYPE_CHECKING:
    from ledger.engine.ruleset import Ruleset


class Table(NamedTuple):
    """What holds for a whole fight. `forced` options beat the encounter's, but not a ruling on one step."""

    ruleset: "Ruleset"
    seed: int
    forced: Mapping[str, Value] = {}


class Play:
    """Rules read `state`, which follows each event that they emit; `before` is the state as the step began.

    A `Creature` is a snapshot, so read it again with `now` after an effect. A rule must make all its
    refusals before its contest, because a `probing` play stops there.
    """

    def __init__(self, table: Table, state: State, declaration: Declaration, tray: Tray, probing: bool = False) -> None:
        self.table, self.ruleset = table, table.ruleset
        self.before, self.state = state, state.copy()
        self.declaration, self.tray, self.probing = declaration, tray, probing
        self.events: list[e.Event] = []
        self.rule = ""
        self.rules: dict[str, None] = {}
        self.options_read: dict[str, Value] = {}
        self.outcome = "done"
        self.margin: int | None = None
        self.ft: int | None = None
        self.weapon: str | None = None
        self.offering: list[e.OfferOpened] = []
        self.falling: list[str] = []

    # Asking

    def now(self, creature: Creature | str) -> Creature:
        return self.state.creatures[creature if isinstance(creature, str) else creature.id]

    def each(self, ids: Iterable[str]) -> list[Creature]:
        """Those creatures, in the order they were added."""
        wanted = set(ids)
        return [creature for creature in self.state.creatures.values() if creature.id in wanted]

    def has(self, creature: Creature, condition: str) -> bool:
        return condition in self.state.conditions(creature.id)

    def grip(self, by: Creature, on: Creature) -> Grip | None:
        return self.state.grip(by.id, on.id)

    def held_by(self, creature: Creature) -> list[Creature]:
        return self.each(grip.on for grip in self.state.grips_by(creature.id))

    def holders_of(self, creature: Creature) -> list[Creature]:
        return self.each(grip.by for grip in self.state.grips_on(creature.id))

    def side(self, creature: Creature) -> Side:
        """What the line says about this creature's roll."""
        if creature.id == self.declaration.actor:
            return self.declaration.own
        return next((side for side in self.declaration.versus if side.creature == creature.id), PLAIN_SIDE)

    def option(self, name: str) -> str:
        option = self.ruleset.vocabulary.options[name]
        value: Value = option.default
        # Under `regress` a stored value may be another ruleset's, which is passed over.
        for source in (self.state.options, self.table.forced, self.declaration.options):
            if name in source and option.allows(source[name]):
                value = source[name]
        self.options_read[name] = value
        return str(value)

    def number(self, name: str) -> int:
        return int(self.option(name))

    def require(self, condition: object, message: str, rule: str | None = None) -> None:
        """Refuse the step unless the condition holds, under the verb's rule or the one named."""
        if not condition:
            raise Refusal(message, rule or self.rule or None)

    # Making happen

    def emit(self, event: e.Event) -> None:
        self.events.append(event)
        evolve(self.state, event)

    def applied(self, rule: str | None) -> str:
        """Note that a rule bore on this step. With none, it is the verb's own."""
        rule = rule or self.rule
        if rule:
            self.rules[rule] = None
        return rule

    def resolve(self, **changes: object) -> None:
        """Fix something in the declaration that the line left to a default."""
        self.declaration = attrs.evolve(self.declaration, **changes)  # type: ignore[arg-type]

    def roll(self, dice: str, purpose: str = "damage", roller: Creature | None = None) -> int:
        """A step's own damage has no roller, so that it keeps its dice when `replace` changes the actor."""
        parsed = notation.parse(dice)
        if not parsed.terms:
            return parsed.flat
        what = "initiative" if purpose == "d20" else purpose
        rolled = self.tray.roll(
            roller.id if roller else "",
            purpose,
            parsed.sides,
            lambda: f"{roller.name}'s {what} ({dice})" if roller else dice,
        )
        self.events += rolled
        faces = tuple(die.face for die in rolled)
        total = parsed.total(faces)
        self.events.append(e.Totalled(rolled[0].roller, purpose, str(parsed), faces, total))
        return total

    def hurt(self, creature: Creature, amount: int, cause: str, by: str | None = None) -> None:
        amount, hp = max(amount, 0), self.now(creature).hp
        left = None if hp is None else max(hp - amount, 0)
        if left == 0:
            self.applied("core.down")
        self.emit(e.Hurt(creature.id, amount, left, cause, by))

    def change(self, creature: Creature, rule: str | None = None, **stats: Value) -> None:
        self.emit(e.StatsSet(creature.id, stats, self.declaration.actor, self.applied(rule) or None))

    def knock_prone(self, creature: Creature, rule: str | None = None) -> None:
        if not self.now(creature).prone:
            self.change(creature, rule, prone=True)

    def unseat(self, creature: Creature, rule: str | None = None) -> None:
        if self.now(creature).mount:
            self.change(creature, rule, mount=None)

    def move(self, creatures: Iterable[Creature], ft: int) -> None:
        self.ft = ft
        for creature in creatures:
            self.emit(e.Moved(creature.id, ft))

    def set_grip(self, grip: Grip, rule: str | None = None) -> None:
        if grip != self.state.grip(grip.by, grip.on):
            self.emit(e.GripSet(grip, self.applied(rule)))

    def end_grips(self, grips: Iterable[Grip], rule: str | None = None) -> None:
        for grip in list(grips):
            self.emit(e.GripEnded(grip.by, grip.on, self.applied(rule)))

    def separate(self, one: Creature, other: Creature, rule: str | None = None) -> None:
        self.end_grips((grip for grip in self.state.grips if {grip.by, grip.on} == {one.id, other.id}), rule)

    def mark(self, creature: Creature, name: str, value: int, rule: str | None = None) -> None:
        if self.state.mark(creature.id, name) != value:
            self.emit(e.Marked(creature.id, name, value, self.applied(rule)))

    def spend(self, creature: Creature, what: str, amount: int = 1) -> None:
        totals = {what: self.state.used(creature.id, what) + amount}
        last = self.events[-1] if self.events else None
        if isinstance(last, e.Spent) and last.creature == creature.id:  # One row for one payment.
            totals = last.totals | totals
            self.events.pop()
        self.emit(e.Spent(creature.id, totals))

    def offer(self, to: Creature, verb: str, target: Creature, rule: str, maneuver: str | None = None) -> None:
        """Open an offer as the step ends, if taking it would then be legal."""
        self.offering.append(e.OfferOpened(Offer(to.id, verb, target.id, maneuver), rule))

    def close_offers(self, offers: Iterable[Offer]) -> None:
        for offer in list(offers):
            self.emit(e.OfferClosed(offer))
