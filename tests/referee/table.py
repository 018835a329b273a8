"""The referee's picture of a fight. It shares no code with the ledger, so that each checks the other."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"]
ABILITIES = ["str", "dex", "con", "int", "wis", "cha"]
SKILLS = {"athletics": "str", "acrobatics": "dex", "concentration": "con"}
SKILLS |= {f"{ability}-save": ability for ability in ABILITIES}
FLAGS = [
    "proficient", "extra-limbs", "extra-arms", "limbless", "breathless", "ungrappleable", "swims",
    "flies", "hovers", "underwater", "prone", "incapacitated", "pc", "secret", "evasion",
]  # fmt: skip
HELPLESS = ("stunned", "paralyzed", "unconscious", "petrified")
CONDITIONS = (*HELPLESS, "blinded", "invisible", "frightened", "poisoned", "restrained")


class Refused(Exception):
    pass


class Lapsed(Refused):
    """Refused when it is typed, but no conflict in a re-run."""


def need(condition, reason):
    if not condition:
        raise Refused(reason)


def modes(adv=False, dis=False):
    return {mode for mode, applies in (("adv", adv), ("dis", dis)) if applies}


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
    unarmed: str | None = None
    init: int | None = None
    altitude: int = 0
    mount: str | None = None
    flags: frozenset = frozenset()
    weapons: dict = field(default_factory=dict)
    tags: tuple = ()
    temp: int = 0
    resist: frozenset = frozenset()
    immune: frozenset = frozenset()
    vulnerable: frozenset = frozenset()
    fate: str | None = None  # dying, stable or dead
    successes: int = 0
    failures: int = 0
    asleep: bool = False  # whether it has dropped for being unconscious, after which the GM may stand it up
    focus: str | None = None  # what it concentrates on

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
    def concentration(self):
        return self.mod("concentration" if "concentration" in self.extra else "con-save")

    def has(self, *conditions):
        senseless = {"unconscious"} if self.fate in ("dying", "stable") else set()
        spared = {"poisoned"} if "petrified" in self.flags else set()
        return not ((self.flags | senseless) - spared).isdisjoint(conditions)

    @property
    def out(self):
        return self.hp == 0 or self.fate == "dead"

    @property
    def fallen(self):
        """Whether it has nothing to do in a turn, not even a death save."""
        return self.out and self.fate != "dying"

    @property
    def helpless(self):
        """Whether it fails Str and Dex saves outright."""
        return self.out or self.has(*HELPLESS)

    @property
    def incapacitated(self):
        return self.helpless or self.has("incapacitated")

    def check_modes(self):
        return modes(dis=self.has("frightened", "poisoned"))

    @property
    def prone(self):
        return "prone" in self.flags

    def knock_prone(self):
        self.flags |= {"prone"}

    def fall_off(self):
        self.mount = None
        self.knock_prone()

    def become(self, fate):
        self.fate, self.successes, self.failures = fate, 0, 0

    def die(self):
        self.fate = "dead"
        self.hp = self.hp and 0
        self.knock_prone()

    def fail(self, death_saves):
        self.failures = min(3, self.failures + death_saves)
        if self.failures >= 3:
            self.die()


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


class Due(NamedTuple):
    to: str
    about: str
    dc: int
    blow: int | None = None  # the step that called for a concentration save


class Turn(NamedTuple):
    round: int
    creature: str
    order: tuple = ()  # as it was then


def same_order(one, other):
    """Whether both have turns or neither has, and those who are in both come in the same order."""
    return bool(one) == bool(other) and [id for id in one if id in other] == [id for id in other if id in one]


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
    delayed: dict = field(default_factory=dict)  # who waits -> for whom
    dues: list = field(default_factory=list)
    spent: Counter = field(default_factory=Counter)  # (creature, what), until its turn next starts
    passing: Counter = field(default_factory=Counter)  # (creature, what), until this turn ends
    openings: dict = field(default_factory=dict)  # victim -> whether its turn has started since
    joints: set = field(default_factory=set)

    def copy(self):
        twin = Table(**{name: copy(value) for name, value in vars(self).items()})
        twin.creatures = {id: copy(creature) for id, creature in self.creatures.items()}
        return twin

    @property
    def now(self):
        return self.turn and Turn(self.round, self.turn, tuple(self.order))

    def coming(self, id):
        """That creature's turn: the present one, or else its next."""
        return Turn(self.round + (self.order.index(id) < self.order.index(self.turn)), id, tuple(self.order))

    def place(self, turn):
        """Where a turn comes. That of someone who is not in the fight gives way to the one after it."""
        if turn.creature in self.order:
            return turn.round, self.order.index(turn.creature)
        later = [id for id in turn.order[turn.order.index(turn.creature) :] if id in self.order]
        return (turn.round, self.order.index(later[0])) if later else (turn.round + 1, 0)

    def is_before(self, turn):
        return self.place(self.now) < self.place(turn)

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
        return 0 if self.level(creature) else self.normal_speed(creature)

    def normal_speed(self, creature):
        """Its speed, were it in no grip."""
        stunned = creature.has("stunned") and self.rules != "srd52"
        stuck = stunned or creature.out or creature.has("paralyzed", "unconscious", "petrified", "restrained")
        return 0 if stuck else creature.speed

    def conditions(self, creature):
        level, pinned = self.level(creature), self.under(creature, "pin")
        has = {
            "choking": self.under(creature, "choke"),
            "dominated": level >= 2,
            "grappled": level >= 1,
            "helpless": level == 3,
            "incapacitated": creature.incapacitated,
            "pinned": pinned,
            "prone": creature.prone,
            "restrained": level == 3 or pinned,
        }
        given = {*filter(creature.has, CONDITIONS), *creature.flags & {"poisoned"}, *filter(None, [creature.fate])}
        return sorted(given | {condition for condition in has if has[condition]})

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
                    "maxhp": c.maxhp,
                    "temp": c.temp,
                    "successes": c.successes,
                    "failures": c.failures,
                    "concentrating": c.focus,
                    "speed": self.speed(c),
                    "altitude": c.altitude,
                    "mount": name[c.mount],
                    "level": self.level(c),
                    "conditions": self.conditions(c),
                    "tags": sorted(c.tags),
                }
                for c in self.creatures.values()
            },
            "due": [(name[due.to], due.about.replace("mount", "falling off"), due.dc) for due in self.dues],
            "grips": sorted(
                (name[by], name[on], grip.level, sorted(grip.holds)) for (by, on), grip in self.grips.items()
            ),
            "offers": sorted({(name[offer.to], offer.verb, name[offer.target]) for offer in self.offers}),
        }
