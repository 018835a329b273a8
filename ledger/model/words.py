"""The words that say what an activity does. A line, a weapon, a power, a stat block and the library all give these.

They are kept in one flat mapping, so that a line's words beat a power's as a ruling's beat the line's. A list is joined
by commas. A word has its place in its key: `self heal`, `if melee: deals`, `when is-hit: damage`.
"""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Literal, NamedTuple, get_args

from ledger.model.stats import ABILITIES, ALL_SKILLS, CHALLENGE_RATINGS, CREATURE_TYPES, DEFENCES, LASTING, SIZES, Value

Kind = Literal[
    "flag", "number", "total", "bonus", "change", "score", "dice", "roll", "choice", "type", "letters",
    "text", "names", "defences", "creature", "predicate", "pool", "several", "called",
]  # fmt: skip
_SHOWN = {
    "dice": "DICE", "roll": "adv|dis|+DICE", "bonus": "+N", "change": "+N", "type": "TYPE", "creature": "NAME",
    "names": "NAME[,NAME]", "defences": "TYPE[,TYPE]", "predicate": "FACT[,FACT]", "pool": "POOL[:N]",
    "several": "TYPE[,TYPE]",
}  # fmt: skip


class Word(NamedTuple):
    """One of a verb's own words.

    It is written `name=value`, or as the value alone if it is `bare`. A `flag` is written as its name.
    A number may also be any of its `choices`.
    A `total` refuses a plus sign, and a `score` reads a signed number as a modifier.
    """

    name: str
    kind: Kind
    choices: tuple[str, ...] = ()
    least: int | None = 0
    bare: bool = False
    required: bool = False
    clearable: bool = False  # `name=none` is allowed.
    optional: bool = False  # Its name alone will do, and leaves the value to the rule.
    greedy: bool = False  # As text, it takes even a word of the language.
    quoted: bool = False  # As text, it must be in quotes, so that a typo cannot pass for it.

    @property
    def usage(self) -> str:
        if self.kind == "flag":
            return self.name
        value = "|".join(self.choices if self.kind == "choice" else (_SHOWN.get(self.kind, "N"), *self.choices))
        if self.kind in ("choice", "several") and len(self.choices) > 8:
            value = "SKILL" if "athletics" in self.choices else _SHOWN.get(self.kind, self.name.upper())
        elif self.kind == "several":
            value = "|".join(self.choices)
        elif self.kind == "letters":
            value = "".join(self.choices)
        elif self.kind == "text":
            value = f'"{self.name}"' if self.bare else "NAME"
        return value if self.bare else f"{self.name}[={value}]" if self.optional else f"{self.name}={value}"


Event = Literal[
    "turn-start", "turn-end", "attacks", "hits", "is-hit", "casts", "deals-damage", "takes-damage", "fails-save",
    "drops", "would-drop", "my-start", "my-end", "enters", "inside", "healed", "long-rest", "would-die", "ends",
    "misses", "initiative", "short-rest",
]  # fmt: skip
Cause = Literal["is-hit", "casts", "fails-save", "rolls", "takes-damage"]  # What a reaction answers.
Bond = Literal["swallowed", "engulfed", "attached"]  # A grip that is the same under every ruleset.
Recovery = Literal["turn", "short", "short-one", "long", "never"]  # With short-one, a short rest gives back one use.

SELF = "self "
CHOSEN = "chosen"  # In a power, it stands for what `choice=` names.
ANY_SPELL = "spell"  # In `makes=`, it stands for any.
LEGENDARY = "legendary"  # The pool of legendary actions.
ROLLS = ("to-hit", "attacked", "saves", "checks", *(f"{a}-{what}" for what in ("saves", "checks") for a in ABILITIES))


def _words(*words: Word) -> dict[str, Word]:
    return {word.name: word for word in words}


def _flags(*names: str) -> list[Word]:
    return [Word(name, "flag") for name in names]


SCHOOLS = (
    "abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion", "necromancy", "transmutation",
)  # fmt: skip
# What `cannot=` may forbid, and how that is said.
FORBIDDEN = {name: name for name in ("stand", "heal", "react", "cast", "die", "attack", "speak")} | {
    "temp": "gain temporary HP", "short-rest": "gain by a short rest", "long-rest": "gain by a long rest",
    "restore": "regain its HP maximum by resting", "act": "take an action", "bonus": "take a bonus action",
    "both-actions": "take both an action and a bonus action", "multiattack": "attack twice in a turn",
    "opportunity": "make an opportunity attack", "interact": "reach others or be reached",
    "be-drained": "have its HP maximum lowered", "be-slowed": "be slowed by magic",
}  # fmt: skip
# What an effect changes: the selectors of its modifiers.
SELECTORS = _words(
    *(Word(name, "roll", ("no-adv",) * (name == "attacked")) for name in ROLLS),
    Word("armor", "bonus", least=None),
    Word("speed", "change", ("half", "double", "0")),
    Word("grows", "bonus", least=None),
    *(Word(name, "dice") for name in ("deals", "takes", "ongoing")),
    *(Word(name, "defences", clearable=True) for name in DEFENCES),
    Word("absorbs", "defences", clearable=True),
    Word("cannot", "several", tuple(FORBIDDEN), clearable=True),
    *(Word(name, "number") for name in ("base-ac", "least-ac", "base-speed", "least-dealt", "blocks")),
    *(Word(name, "number", least=1) for name in ("images", "charges", "at-most")),
    Word("raises", "dice"),
    Word("enfeebled", "dice", ("half",)),
    Word("wields", "dice", ("magical",)),
    Word("healed", "choice", ("max", "hit-dice")),
    Word("extra-action", "choice", ("attack",)),
    Word("wards", "choice", ABILITIES),
    Word("shares", "choice", ("damage", "held")),
    Word("lessens", "dice", ("half",)),
    Word("alters", "choice", ("pass", "reroll", "one-die", "total", "counter", "twenty")),
    Word("die", "dice"),
    Word("crits", "number", least=2),
    Word("d20", "choice", ("reroll-1", "least-10", "least-15", "least-score", "by-str")),
    Word("weapon-dice", "change", ("twice",)),
    Word("save-dc", "bonus", least=None),
    Word("str-score", "number", least=1),
    Word("rest-heals", "dice"),
    Word("sustained", "names", clearable=True),
    Word("steadies", "text"),
    Word("combines", "text"),
    Word("ignores", "text"),
    Word("style", "choice", ("martial-arts", "reroll-low", "raise-low", "two-weapon", "siege", "reactive")),
)
CHANGES = SELECTORS | _words(*_flags("melee", "mobile"))
# What ends an effect.
_UNTIL = ("start", "end", "my-start", "my-end", "turn", "down", "incapacitated", "step")
ENDINGS = _words(
    Word("rounds", "number", least=1, clearable=True),
    Word("until", "choice", _UNTIL, clearable=True),
    *_flags("once", "repeat", "concentrate", "stacks", "permanent"),
    Word("worsens", "choice", LASTING, clearable=True),
    Word("resave", "choice", ABILITIES, clearable=True),
    Word("tally", "number", least=1, clearable=True),
    Word("escape", "several", (*ABILITIES, *ALL_SKILLS, *(f"{each}-save" for each in ABILITIES)), clearable=True),
)
DAMAGE_TYPE = _words(Word("type", "type", clearable=True), Word("magical", "flag"))
SAVE = _words(Word("save", "choice", ABILITIES, clearable=True), Word("dc", "number"))
GIVING = _words(Word("gives", "names", clearable=True)) | CHANGES | ENDINGS
# What needs no d20, so may follow `self`, a check or a house maneuver.
UNROLLED = (
    _words(*(Word(name, "dice", clearable=True) for name in ("damage", "heal", "temp")))
    | _words(Word("for", "called", clearable=True))
    | DAMAGE_TYPE
    | GIVING
    | _words(Word("grab", "number", optional=True), Word("upto", "choice", SIZES, clearable=True))
    | _words(Word("ends", "names", clearable=True), *_flags("frees", "drain", "as-temp", "dashes"))
    | _words(*(Word(name, "number", least=1, clearable=True) for name in ("push", "pull")))
    | _words(Word("saps", "defences", clearable=True), Word("regains", "pool", clearable=True))
    | _words(Word("adds", "dice", ("held",), clearable=True), Word("immunizes", "flag"))
    | _words(Word("drains", "defences", clearable=True), Word("exhausts", "bonus", least=None, clearable=True))
    | _words(*(Word(name, "dice", clearable=True) for name in ("withers", "saps-str")), *_flags("drops", "splits"))
    | _words(*_flags("revives", "stabilizes", "dispels", "just-one", "fleeting"))
    | _words(Word("slays", "choice", ("at-0",), optional=True), Word("up-to", "choice", ("half", "full")))
    | _words(Word("restores", "several", ("hp", "maxhp", "uses"), clearable=True))
    | _words(Word("refills", "pool", clearable=True), Word("hours", "dice", clearable=True))
    | _words(Word("grip", "choice", get_args(Bond), clearable=True))
    | _words(*(Word(name, "number") for name in ("room", "escape-dc", "regurgitates", "regurgitate-dc")))
)
TYPE_LIMITS = ("only", "spares")  # The types of creature that it can affect, and those that it cannot.
METALS = ("silvered", "adamantine")  # Each gets through some defences.
# How a weapon is wielded. `trained` adds the proficiency bonus under any rules, and `miss` is its damage on a miss.
WIELDING = _words(
    *_flags("finesse", "trained", "two-handed", "off-hand", *METALS),
    Word("magic", "number"),
    Word("modifier", "choice", ABILITIES, clearable=True),
    Word("properties", "several", ("heavy", "loading", "thrown", "monk"), clearable=True),
    Word("versatile", "dice", clearable=True),
    Word("miss", "dice", ("half",), clearable=True),
    Word("mastery", "choice", ("cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex"), optional=True),
)
ATTACK_ROLL = _words(
    Word("hit", "bonus", ("spell",), least=None, clearable=True),
    Word("cover", "number"),
    *_flags("ranged", "crit", "ignores-cover"),
)
ACTION = (
    UNROLLED
    | ATTACK_ROLL
    | SAVE
    | _words(Word("extra", "dice", clearable=True), Word("half", "flag"))
    | _words(Word("level", "number"), *(Word(name, "several", CREATURE_TYPES, clearable=True) for name in TYPE_LIMITS))
)
# These go on every action.
COST = _words(
    Word("cost", "choice", ("action", "bonus", "free"), bare=True),
    *_flags("interrupt", "in-place"),
    Word("spends", "pool", clearable=True),
    Word("using", "names", clearable=True),
)
# What a line says of a spell or a power, beyond what it does. `init` is that of the summoned.
CASTER_CHOICES = _words(
    *(Word(name, "text", clearable=True) for name in ("choice", "into", "summons", "with")),
    Word("init", "total", least=None),
    Word("first", "number", least=1),
)
FLAT = _words(Word("flat", "flag"))
PER = Word("per", "choice", get_args(Recovery))
# How the target fares in its save, and what else it is safe from by being immune to something.
_RESISTING = _words(
    Word("their-save", "choice", ("adv", "dis", "fails", "passes"), clearable=True),
    Word("counts-as", "choice", (*LASTING, "poison", "exhaustion"), clearable=True),
)
# What a weapon or a power may hold.
STORED = (
    ACTION
    | FLAT
    | COST
    | _RESISTING
    | _words(COST["cost"]._replace(choices=(*COST["cost"].choices, "reaction")))
    | _words(Word("uses", "number", least=1, clearable=True), PER, Word("needs", "predicate", clearable=True))
    | _words(Word("recharge", "number", least=1, clearable=True))
    | _words(*(Word(name, "predicate", clearable=True) for name in ("affects", "adv-if", "hits-if", "crit-if")))
    | _words(Word("or-save", "choice", ABILITIES, clearable=True), Word("scalds", "flag"))
    | _words(Word("unapplied", "text", clearable=True))  # What the GM is told that the ledger has left out.
)
# A power may also be a trait, or a spell with its level and components.
CASTING = _words(ACTION["level"], Word("components", "letters", ("v", "s", "m")))
# What a higher slot adds: `higher` dice for every so many levels, up to a `top` one, or one `more` of something.
# A cantrip gains as much at levels 5, 11 and 17. `again` is the cost of using a spell again while it lasts.
SCALING = _words(
    Word("higher", "dice", clearable=True),
    *(Word(name, "number", least=1, clearable=True) for name in ("every", "top", "targets", "strikes", "darts")),
    Word("more", "choice", ("targets", "strikes", "darts"), clearable=True),
    Word("again", "choice", ("action", "bonus", "free"), clearable=True),
    Word("upcast", "number", least=1, clearable=True),
    Word("hp-pool", "dice", clearable=True),
    Word("tiers", "several", tuple(map(str, range(2, 21))), clearable=True),
)
_AMENDS = ("twin", "duration", "no-slot", "no-price", "max-damage", "max-heal", "max-temp")
# What characters' features need. `engine.amending` has those that change another action.
FEATURE = _words(
    Word("amends", "several", _AMENDS, optional=True),
    *(Word(name, "dice") for name in ("plus-damage", "plus-heal", "shelters", "excuses")),
    *_flags("unasked", "as-attack", "refunded", "one-rest"),
    Word("one-of", "text", clearable=True),
    Word("forgoes", "number", least=1),
    *(Word(name, "pool", clearable=True) for name in ("else-spends", "also-spends")),
    Word("lacks", "several", ("flies", "swims"), clearable=True),
    WIELDING["off-hand"],
    WIELDING["modifier"],
)
POWER = (
    STORED
    | FEATURE
    | CASTING
    | SCALING
    | CASTER_CHOICES
    | _words(*_flags("always", "targeted", "by-the-point", "surges", "rides"))
    | _words(*_flags("prepares", "lends", "bursts", "instantaneous", "scaled-summons", "may-rebel"), WIELDING["miss"])
    | _words(*(Word(name, "number", least=1, clearable=True) for name in ("minutes", "leaves", "least-max")))
    | _words(Word("school", "choice", SCHOOLS, clearable=True), Word("contest", "choice", ABILITIES, clearable=True))
    | _words(
        Word("answers", "choice", get_args(Cause), clearable=True),
        Word("offered", "choice", get_args(Event), clearable=True),
        Word("area", "several", ("cast", "enters", "turn-start", "turn-end"), clearable=True, optional=True),
        Word("choices", "names", clearable=True),
        Word("makes", "text", clearable=True),
        Word("price", "text"),
        Word("shape", "choice", ("polymorph", "wild", "guise"), clearable=True),
        Word("form", "choice", CREATURE_TYPES, clearable=True),
        Word("max-cr", "choice", (*CHALLENGE_RATINGS, "target"), clearable=True),
    )
)

IF, WHEN = Word("if", "predicate"), Word("when", "choice", get_args(Event))
_UNCONDITIONAL = (
    "save-dc",
    "str-score",
    "rest-heals",
    "steadies",
    "combines",
    "speed",
    "grows",
    "ongoing",
    "cannot",
    "absorbs",
    "style",
    "base-ac",
    "least-ac",
    "base-speed",
    "raises",
)
# What may follow `if=`. Speed and size are the same for every roll, and ongoing damage has `when=turn-start`.
IN_AN_IF = {name: word for name, word in SELECTORS.items() if name not in _UNCONDITIONAL} | {
    name: ACTION[name] for name in ("damage", "extra", "type", "gives", "heal", "temp", "push", "ends", "drops")
}
IN_AN_IF |= {name: POWER[name] for name in ("slays", "stabilizes", "their-save", "higher")}
IN_AN_IF["instead"] = Word("instead", "dice")  # A weapon's dice, in the place of its `damage=`.
IN_A_TRIGGER = (
    {name: word for name, word in UNROLLED.items() if name != "for"}
    | SAVE
    | _words(ACTION["half"], IF, Word("on", "choice", ("bearer", "other")), Word("off", "flag"))
    | _words(Word("stays", "number", least=1), Word("dc-plus", "number", ("damage",)))
    | _words(Word("rolls", "dice"), Word("least", "number"), Word("fades", "flag"), POWER["higher"])
    | _RESISTING
)
# Every word that an activity may hold, in any place.
EVERY = POWER | WIELDING | IN_AN_IF | IN_A_TRIGGER | _words(WHEN, Word("self", "flag"))


class Clause(NamedTuple):
    """Words that hang on something. The `kind` is `if` or `when`, or a maneuver's `win` or `lose`.

    `about` is the predicate, the event or the margin. `number` tells apart two with the same.
    """

    kind: str
    about: str
    number: int = 1

    @property
    def prefix(self) -> str:
        return f"{self.kind} {self.about}{f' {self.number}' * (self.number > 1)}: "

    @property
    def words(self) -> Mapping[str, Word]:
        """Those that it may have."""
        return {"if": IN_AN_IF, "when": IN_A_TRIGGER}.get(self.kind, UNROLLED)


class Place(NamedTuple):
    """Where a reader stands among the words: after `self` or not, and in which clause. Each runs to the next."""

    on_self: bool = False
    clause: Clause | None = None

    def is_opened_by(self, name: str) -> bool:
        """Whether the word starts a clause. In a trigger, `if=` is the trigger's own."""
        return name == "when" or (name == "if" and not (self.clause and self.clause.kind == "when"))

    def opening(self, kind: str, about: str, taken: Collection[str]) -> "Place":
        """In a new clause, which adds to none of the keys that are `taken`."""
        places = (Place(self.on_self, Clause(kind, about, number)) for number in count(1))
        return next(each for each in places if not any(name.startswith(each.prefix) for name in taken))

    @property
    def prefix(self) -> str:
        return SELF * self.on_self + (self.clause.prefix if self.clause else "")

    def word(self, name: str, taken: Collection[str] = ()) -> Word | None:
        """The clause's own word of that name. Once a `gives=` of its own is `taken`, it has all of an effect's."""
        if self.clause is None:
            return None
        return self.clause.words.get(name) or (GIVING.get(name) if self.prefix + "gives" in taken else None)

    def key(self, name: str, taken: Collection[str] = ()) -> str:
        """A word that has no meaning here belongs to the whole."""
        if self.word(name, taken):
            return self.prefix + name
        return SELF + name if self.on_self and name in UNROLLED else name


def on_self(words: Mapping[str, Value]) -> dict[str, Value]:
    """Those that came after `self`."""
    return {name.removeprefix(SELF): value for name, value in words.items() if name.startswith(SELF)}


def clauses(words: Mapping[str, Value]) -> dict[Clause, dict[str, Value]]:
    """Each clause with its words, but for those that came after `self`."""
    found: dict[Clause, dict[str, Value]] = {}
    for name, value in words.items():
        if ": " in name and not name.startswith(SELF):
            head, _, word = name.partition(": ")
            kind, about, *number = head.split()
            found.setdefault(Clause(kind, about, *map(int, number)), {})[word] = value
    return found


def bare(name: str) -> str:
    """A key without its place."""
    return name.removeprefix(SELF).rpartition(": ")[2]


def in_order(words: Mapping[str, Value]) -> list[tuple[str, Value]]:
    """As a line gives them, with `if`, `when` and `self` where each part starts, and no place in any key."""
    found = [(name, value) for name, value in words.items() if bare(name) == name]
    for clause, own in sorted(clauses(words).items(), key=lambda each: each[0].kind == "when"):
        found += [(clause.kind, clause.about), *sorted(own.items(), key=lambda each: each[0] not in ("if", "gives"))]
    own = on_self(words)
    return [*found, ("self", True), *in_order(own)] if own else found
