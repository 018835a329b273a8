"""One step while it is being decided: what a rule may ask of the fight, and what it may make happen."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, Literal

from ledger.base.refusal import Refusal
from ledger.dice import notation
from ledger.dice.notation import Dice
from ledger.engine.probe import Probe
from ledger.engine.tray import Tray
from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.model.declaration import PLAIN_SIDE, Declaration, Side
from ledger.model.evolve import CHANGES
from ledger.model.ids import NOBODY, CreatureId
from ledger.model.state import Grip, Offer, State
from ledger.model.stats import Value
from ledger.model.values import changed

# What dice are for. It is part of each die's address, so a stored name never changes.
Purpose = Literal[
    "d20", "bonus", "damage", "extra", "heal", "temp", "self", "ongoing", "toll", "fall", "save", "recharge", "amount",
]  # fmt: skip

# The events from which something else may follow.
_UNSETTLING = frozenset((
    e.Hurt, e.Healed, e.StatsSet, e.Fated, e.Fell, e.Joined, e.Left, e.GripSet, e.GripEnded, e.EffectGiven,
    e.EffectEnded, e.OptionsSet, e.Shifted, e.PoolChanged, e.Empowered,
))  # fmt: skip


class BasePlay:
    """Rules read `state`, which follows each event that they emit; `before` is the state as the step began.

    A `Creature` is a snapshot, so read it again with `now` after anything has happened to it.
    """

    # Past 30 attributes, Python is slower to find each unless they are slots.
    __slots__ = (
        "before", "declaration", "events", "ft", "offering", "probe", "rule", "rules", "settled", "state", "tray",
        "unsettled",
    )  # fmt: skip

    def __init__(self, state: State, declaration: Declaration, tray: Tray, probe: Probe | None) -> None:
        self.before, self.state = state, state.copy()
        self.declaration, self.tray, self.probe = declaration, tray, probe
        self.events: list[e.Event] = []
        self.rule = ""
        self.rules: dict[str, None] = {}
        self.ft: int | None = None
        self.settled, self.unsettled = state, False  # The state as it last settled, and whether it must again.
        self.offering: list[e.OfferOpened] = []

    # Asking

    def now(self, creature: Creature | str) -> Creature:
        return self.state.creatures[creature if isinstance(creature, str) else creature.id]

    def each(self, ids: Iterable[str]) -> list[Creature]:
        """Those creatures, in the order they were added."""
        wanted = set(ids)
        return [creature for creature in self.state.creatures.values() if creature.id in wanted] if wanted else []

    @property
    def subjects(self) -> list[Creature]:
        """Those in the line's list who are in the fight, in the line's order."""
        return [self.now(each) for each in self.declaration.subjects if each in self.state.creatures]

    # Whether anyone has any. Most steps can skip a good deal if not, so it is asked too often to be a Python call.
    has_effects = property(attrgetter("state.given"))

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
        return self.declaration.own if creature.id == self.declaration.actor else self.versus(creature)

    def versus(self, creature: Creature) -> Side:
        """What the line says about it after `vs`, where even the actor's own save goes."""
        return next((side for side in self.declaration.versus if side.creature == creature.id), PLAIN_SIDE)

    def require(
        self, condition: object, cause: str, rule: str | None = None, *, hint: str = "", example: str = ""
    ) -> None:
        """Refuse the step unless the condition holds, under the verb's rule or the one named."""
        if not condition:
            raise Refusal(cause, rule or self.rule or None, hint=hint, example=example)

    # Making happen

    def emit(self, event: e.Event) -> None:
        self.events.append(event)
        if change := CHANGES.get(type(event)):
            change(self.state, event)
            # Nothing can follow from a flesh wound, so nobody else need be looked at.
            if type(event) in _UNSETTLING and (
                type(event) is not e.Hurt or not event.hp or self.state.given or self.state.grips
            ):
                self.unsettled = True

    def applied(self, rule: str | None) -> str:
        """Note that a rule bore on this step. With none, it is the verb's own."""
        rule = rule or self.rule
        if rule:
            self.rules[rule] = None
        return rule

    def resolve(self, **changes: Any) -> None:
        """Fix something in the declaration that the line left to a default."""
        self.declaration = changed(self.declaration, **changes)

    def roll(
        self, dice: str | Dice, purpose: Purpose = "damage", roller: Creature | None = None, of: str = "",
        source: Creature | None = None,
    ) -> int:  # fmt: skip
        """`of` is the effect or power that the dice belong to, and `source` is whose modifiers they name.

        A step's own damage has no roller, so that it keeps its dice when `replace` changes the actor.
        """
        parsed = notation.parse(dice) if isinstance(dice, str) else dice
        parsed = (parsed.bound(source.term) if source else parsed).plain
        if not parsed.terms and not (of and parsed.flat and purpose in ("damage", "extra")):
            return parsed.flat  # What an effect or a rider adds is recorded even so, for the sum to be shown.
        if self.probe:
            from ledger.dice.spread import mean  # A step that is played starts sooner without it.

            self.probe.dice += [(of or purpose, str(parsed))] if parsed.terms else []
            return round(mean(parsed))
        # A grip's damage has its dice under its cause alone.
        owner, about = roller.id if roller else NOBODY, of if purpose == "toll" else f"{purpose} {of}".rstrip()
        faces: list[int] = []

        def what() -> str:
            named = of or ("initiative" if purpose == "d20" else purpose)
            return f"{roller.name}'s {named} ({parsed})" if roller else f"{of} ({parsed})" if of else str(parsed)

        def draw(sides: int) -> int:
            die = self.tray.draw(owner, about, sides, parsed.sides, what)
            self.events.append(die)
            faces.append(die.face)
            return die.face

        total = parsed.roll(draw)
        self.events.append(e.Totalled(owner, about, str(parsed), tuple(faces), total))
        return total

    def change(self, creature: Creature, rule: str | None = None, **stats: Value) -> None:
        self.emit(e.StatsSet(creature.id, stats, self.declaration.actor, self.applied(rule) or None))

    def knock_prone(self, creature: Creature, rule: str | None = None) -> None:
        creature = self.now(creature)
        if not creature.prone and not self.shrugs_off(creature, "prone"):
            self.change(creature, rule, prone=True)

    def shrugs_off(self, creature: Creature, condition: str) -> bool:
        """Whether it is immune to the condition, which the GM is then told."""
        if immune := condition in creature.defences("immune"):
            self.emit(e.Remarked(creature.id, "immune", condition))
        return immune

    def unseat(self, creature: Creature, rule: str | None = None) -> None:
        if self.now(creature).mount:
            self.change(creature, rule, mount=None)

    def move(self, creatures: Iterable[Creature], ft: int) -> None:
        self.ft = ft
        for creature in creatures:
            self.emit(e.Moved(creature.id, ft))

    def set_grip(self, by: Creature, on: Creature, rule: str | None = None, dc: int | None = None, **how: Any) -> None:
        """Form a grip, or change the one that is there. It keeps its DC unless it is given one."""
        old = self.grip(by, on)
        grip = changed(old or Grip(by.id, on.id), dc=old.dc if old and dc is None else dc, **how)
        if grip != old:
            self.emit(e.GripSet(grip, self.applied(rule)))

    def end_grips(self, grips: Iterable[Grip], rule: str | None = None) -> None:
        for grip in list(grips):
            self.emit(e.GripEnded(grip.by, grip.on, self.applied(rule)))
            for effect in self.now(grip.on).effects:
                if effect.gripped and effect.by == grip.by:
                    self.emit(e.EffectEnded(grip.on, effect.name, effect.by, "grip"))

    def free(self, creature: Creature, rule: str | None = None) -> None:
        """End every grip on it or by it."""
        self.end_grips((grip for grip in self.state.grips if creature.id in (grip.by, grip.on)), rule)
        self.end_bonds(lambda by, on: creature.id in (by, on))

    def separate(self, one: Creature, other: Creature, rule: str | None = None) -> None:
        self.end_grips((grip for grip in self.state.grips if {grip.by, grip.on} == {one.id, other.id}), rule)
        self.end_bonds(lambda by, on: {by, on} == {one.id, other.id})

    def end_bonds(self, test: Callable[[CreatureId, CreatureId], object]) -> None:
        """End each whose holder and victim pass the test, with the conditions that came with it."""
        for victim, bond in self.state.bonds():
            for effect in victim.effects if test(bond.by, victim.id) else ():
                if effect.by == bond.by and (effect is bond or effect.name in bond.siblings):
                    self.emit(e.EffectEnded(victim.id, effect.name, effect.by, "grip"))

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

    def count_this_turn(self, what: str, creature: Creature, total: int) -> None:
        """For `State.this_turn`."""
        more = total - self.state.this_turn(what, creature.id)
        self.spend(self.now(self.state.turn or creature), f"{what} by {creature.id}", more)

    def offer(self, to: Creature, verb: str, target: Creature, rule: str, maneuver: str | None = None) -> None:
        """Open an offer as the step ends, if taking it would then be legal."""
        if not to.has("object"):
            self.offering.append(e.OfferOpened(Offer(to.id, verb, target.id, maneuver), rule))

    def close_offers(self, offers: Iterable[Offer]) -> None:
        for offer in list(offers):
            self.emit(e.OfferClosed(offer))

    def id_in(self, word: str) -> CreatureId | None:
        """The creature that a word such as `by=` names."""
        value = self.declaration.words.get(word)
        return CreatureId(value) if isinstance(value, str) else None
