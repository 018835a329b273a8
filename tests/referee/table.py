"""The referee's picture of a fight. It shares no code with the ledger, so that each checks the other."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field, replace

SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"]
ABILITIES = ["str", "dex", "con", "int", "wis", "cha"]
SKILLS = {"athletics": "str", "acrobatics": "dex", "concentration": "con"}
SKILLS |= {f"{ability}-save": ability for ability in ABILITIES}
FLAGS = [
    "proficient", "extra-limbs", "extra-arms", "limbless", "breathless", "ungrappleable", "swims",
    "flies", "hovers", "underwater", "prone", "incapacitated", "pc", "secret",
]  # fmt: skip


class Refused(Exception):
    pass


def need(condition, reason):
    if not condition:
        raise Refused(reason)


@dataclass(eq=False)
class Creature:
    """The containers in it are replaced and never changed, so that a shallow copy is enough."""

    id: str
    name: str
    size: int = 2
    scores: dict = field(default_factory=lambda: dict.fromkeys(ABILITIES, 10))
    extra: dict = field(default_factory=dict)
    hp: int | None = None
    maxhp: int | None = None
    ac: int | None = None
    speed: int = 30
    hands: int = 2
    carrying: int = 0
    attacks: int = 1
    pb: int = 2
    unarmed: str = "1"
    init: int | None = None
    altitude: int = 0
    mount: str | None = None
    flags: frozenset = frozenset()
    weapons: dict = field(default_factory=dict)
    tags: tuple = ()

    def mod(self, name):
        return (self.scores[SKILLS.get(name, name)] - 10) // 2 + self.extra.get(name, 0)

    @property
    def word(self):
        """Its name as one word of a line."""
        return self.name.replace(" ", "")

    @property
    def armor(self):
        return 10 + self.mod("dex") if self.ac is None else self.ac

    @property
    def down(self):
        return self.hp == 0 or "incapacitated" in self.flags

    @property
    def prone(self):
        return "prone" in self.flags

    def knock_prone(self):
        self.flags |= {"prone"}

    def hurt(self, amount):
        if self.hp is not None:
            self.hp = max(0, self.hp - max(0, amount))


@dataclass(frozen=True)
class Grip:
    level: int = 1
    holds: frozenset = frozenset()
    dc: int | None = None


@dataclass(frozen=True)
class Offer:
    to: str
    verb: str
    target: str
    maneuver: str = ""


@dataclass
class Table:
    rules: str
    options: dict
    creatures: dict = field(default_factory=dict)
    grips: dict = field(default_factory=dict)  # (by, on) -> Grip
    offers: list = field(default_factory=list)
    order: list = field(default_factory=list)
    round: int | None = None
    turn: str | None = None
    delayed: set = field(default_factory=set)
    spent: Counter = field(default_factory=Counter)  # (creature, what), until its turn next starts
    passing: Counter = field(default_factory=Counter)  # (creature, what), until this turn ends
    openings: dict = field(default_factory=dict)  # victim -> whether its turn has started since
    joints: set = field(default_factory=set)

    def copy(self):
        twin = Table(**{name: copy(value) for name, value in vars(self).items()})
        twin.creatures = {id: copy(creature) for id, creature in self.creatures.items()}
        return twin

    def find(self, name):
        plain = name.lower().replace(" ", "")
        return next((c for c in self.creatures.values() if c.name.lower().replace(" ", "") == plain), None)

    def grip(self, by, on):
        return self.grips.get((by.id, on.id))

    def grip_level(self, by, on):
        return grip.level if (grip := self.grip(by, on)) else 0

    def set_grip(self, by, on, **changes):
        self.grips[by.id, on.id] = replace(self.grip(by, on) or Grip(), **changes)

    def holders(self, on):
        return [c for c in self.creatures.values() if (c.id, on.id) in self.grips]

    def held(self, by):
        return [c for c in self.creatures.values() if (by.id, c.id) in self.grips]

    def level(self, on):
        return max((grip.level for (_, id), grip in self.grips.items() if id == on.id), default=0)

    def under(self, on, hold):
        return any(hold in grip.holds for (_, id), grip in self.grips.items() if id == on.id)

    def separate(self, one, other):
        self.grips.pop((one.id, other.id), None)
        self.grips.pop((other.id, one.id), None)

    def let_go(self, by):
        self.grips = {ends: grip for ends, grip in self.grips.items() if ends[0] != by.id}

    def cut_loose(self, creature, but=None):
        """End the grips on and by a creature, except those that it shares with `but`."""
        self.grips = {
            ends: grip for ends, grip in self.grips.items() if creature.id not in ends or (but and but.id in ends)
        }

    def speed(self, creature):
        return 0 if creature.down or self.level(creature) else creature.speed

    def conditions(self, creature):
        level, pinned = self.level(creature), self.under(creature, "pin")
        has = {
            "choking": self.under(creature, "choke"),
            "dominated": level >= 2,
            "grappled": level >= 1,
            "helpless": level == 3,
            "incapacitated": creature.down,
            "pinned": pinned,
            "prone": creature.prone,
            "restrained": level == 3 or pinned,
        }
        return [condition for condition in has if has[condition]]

    def json(self):
        name = {None: None} | {id: creature.name for id, creature in self.creatures.items()}
        return {
            "rules": self.rules,
            "round": self.round,
            "turn": name[self.turn],
            "creatures": {
                c.name: {
                    "size": SIZES[c.size],
                    "str": c.scores["str"],
                    "dex": c.scores["dex"],
                    "athletics": c.mod("athletics"),
                    "acrobatics": c.mod("acrobatics"),
                    "ac": c.armor,
                    "hp": c.hp,
                    "speed": self.speed(c),
                    "altitude": c.altitude,
                    "mount": name[c.mount],
                    "level": self.level(c),
                    "conditions": self.conditions(c),
                    "tags": sorted(c.tags),
                }
                for c in self.creatures.values()
            },
            "grips": sorted(
                (name[by], name[on], grip.level, sorted(grip.holds)) for (by, on), grip in self.grips.items()
            ),
            "offers": sorted({(name[offer.to], offer.verb, name[offer.target]) for offer in self.offers}),
        }
