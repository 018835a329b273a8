"""The state of a fight at one moment."""

import attrs

from ledger.model.creature import Creature, Value

CONDITIONS = (
    "choking",
    "dominated",
    "grappled",
    "helpless",
    "incapacitated",
    "pinned",
    "prone",
    "restrained",
)


@attrs.frozen
class Grip:
    """One creature's hold on another. `conditions` are what the rules said it confers when it was set."""

    by: str
    on: str
    level: int = 1
    holds: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ("grappled",)
    dc: int | None = None


@attrs.frozen
class Offer:
    """`to` may use `verb` on `target`. A counter names the `maneuver` that it would be."""

    to: str
    verb: str
    target: str
    maneuver: str | None = None


@attrs.define
class State:
    """Only `evolve` changes it, and only by replacing values, so a shallow copy is a whole one.

    Creatures are in the order added. `spent` is what each has used since its turn last started.
    `marks` are a ruleset's own facts about a creature; the GM is not shown those that start with `_`.
    """

    options: dict[str, Value] = attrs.field(factory=dict)
    creatures: dict[str, Creature] = attrs.field(factory=dict)
    gone: dict[str, Creature] = attrs.field(factory=dict)
    grips: tuple[Grip, ...] = ()
    offers: tuple[Offer, ...] = ()
    order: tuple[str, ...] = ()
    round: int | None = None
    turn: str | None = None
    delayed: tuple[str, ...] = ()
    spent: dict[str, dict[str, int]] = attrs.field(factory=dict)
    marks: dict[str, dict[str, int]] = attrs.field(factory=dict)
    conflicts: tuple[int, ...] = ()

    def copy(self) -> "State":
        return State(
            self.options, dict(self.creatures), self.gone, self.grips, self.offers, self.order,
            self.round, self.turn, self.delayed, dict(self.spent), dict(self.marks), self.conflicts,
        )  # fmt: skip

    def name(self, creature: str) -> str:
        found = self.creatures.get(creature) or self.gone.get(creature)
        return found.name if found else "someone"

    def grip(self, by: str, on: str) -> Grip | None:
        return next((grip for grip in self.grips if grip.by == by and grip.on == on), None)

    def grips_on(self, creature: str) -> list[Grip]:
        return [grip for grip in self.grips if grip.on == creature]

    def grips_by(self, creature: str) -> list[Grip]:
        return [grip for grip in self.grips if grip.by == creature]

    def level(self, creature: str) -> int:
        return max((grip.level for grip in self.grips if grip.on == creature), default=0)

    def conditions(self, creature: str) -> list[str]:
        sheet = self.creatures[creature]
        found = {name for grip in self.grips if grip.on == creature for name in grip.conditions}
        if sheet.prone:
            found.add("prone")
        if sheet.incapacitated:
            found.add("incapacitated")
        return sorted(found)

    def speed(self, creature: str) -> int:
        stopped = {"grappled", "incapacitated"}.intersection(self.conditions(creature))
        return 0 if stopped else self.creatures[creature].speed

    def used(self, creature: str, what: str) -> int:
        return self.spent.get(creature, {}).get(what, 0)

    def mark(self, creature: str, name: str) -> int:
        return self.marks.get(creature, {}).get(name, 0)
