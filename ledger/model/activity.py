"""The one model of what a creature can do: a weapon, a spell, a feature, a house maneuver, or a line's own words.

An activity is made from its words, and is stored as them. The engine plays the tree, and all else only reads it:

    Activity ─ cost, uses, needs
             ─ attack roll, save
             ─ area ─ effect
             ─ branches ─ results ─ damage, healing, grips
                                  ─ effect ─ modifiers
                                           ─ triggers ─ Activity
"""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, cast

import attrs

from ledger.base.names import key
from ledger.model import words as w
from ledger.model.contest import Stake
from ledger.model.predicates import FELLS, ONCE_A_TURN, SAVED, Predicate, predicate_of
from ledger.model.stats import LASTING, Ability, Size, Value, items
from ledger.model.values import derived, frozen

Time = Literal["action", "bonus", "free", "reaction"]
Words = Mapping[str, Any]

_EFFECT_WORDS = frozenset(w.GIVING)
_RESULT_WORDS = frozenset(
    ("heal", "temp", "ends", "frees", "grab", "drain", "dashes", "push", "pull", "saps", "upto", "surges", "regains",
     "adds", "grip", "shape", "drains", "drops", "exhausts", "withers", "saps-str", "splits", "slays", "revives",
     "stabilizes", "restores", "dispels", "refills")
)  # fmt: skip
_ENDING_WORDS = (*w.ENDINGS, "secret", "mobile")
# Those of an area's words that are played again for each creature that it catches.
_CATCHING = frozenset((*w.IN_A_TRIGGER, *w.TYPE_LIMITS, "ignores-cover"))
_CALLED = re.compile(r"([0-9]+|\?)(?:\[([a-z]+)\])?")
_HARMFUL = {"prone", *LASTING} - {"invisible"}
_AIMED_AT_THE_OTHER = ("attacks", "hits", "is-hit", "misses")


@frozen
class Modifier:
    """`selector` is what it changes, such as `to-hit` or `resist`. It counts only while its `predicate` holds."""

    selector: str
    value: str
    predicate: Predicate = ()


@frozen
class Trigger:
    """When the `event` befalls its bearer and the `predicate` holds, the `activity` happens."""

    event: w.Event
    activity: "Activity"
    predicate: Predicate = ()

    @property
    def on_other(self) -> bool:
        """Whether it falls on the other creature in the event, and not on its bearer."""
        return self.activity.words.get("on", "other" if self.event in _AIMED_AT_THE_OTHER else "bearer") == "other"

    @property
    def ends_effect(self) -> bool:
        return bool(self.activity.words.get("off"))


class NewEffect(NamedTuple):
    """Effects to be given together. The first that is no condition carries the modifiers and the triggers."""

    names: tuple[str, ...]
    modifiers: tuple[Modifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    rounds: int | None = None
    until: str | None = None
    once: bool = False
    repeat: bool = False
    concentrate: bool = False
    secret: bool = False
    mobile: bool = False
    worsens: str | None = None  # The condition that it becomes, if the repeated save fails.
    stacks: bool = False  # Given again, it adds to what it was.
    permanent: bool = False  # If it lasts out its rounds, it has no end.
    resave: Ability | None = None  # That of the repeated save, if the activity has none or another.
    tally: int | None = None  # So many repeated saves must go one way.
    escape: str | None = None  # What its bearer may roll, as an action, to be rid of it.

    @property
    def has_ending(self) -> bool:
        return bool(self.rounds or self.until or self.once or self.repeat or self.concentrate)


class Damage(NamedTuple):
    """`type` is that of any dice with no label. `extra` damage has dice of its own in a re-run."""

    dice: str
    type: str | None = None
    extra: bool = False


class Grab(NamedTuple):
    """`dc` is what an escape must meet."""

    dc: int | None = None


class Results(NamedTuple):
    """What befalls a creature besides damage, in the order that it does.

    `upto` is the largest size that the grab can hold or, with no grab, that can be moved or given the effect.
    `saps` are the types of damage that also come off the HP maximum, and `drains` those that heal the actor.
    `withers` are dice that come off the HP maximum, and `saps_str` off the Strength score.
    """

    saps: tuple[str, ...] = ()
    heal: str | None = None
    temp: str | None = None
    ends: tuple[str, ...] = ()
    frees: bool = False
    dashes: bool = False
    push: int | None = None
    pull: int | None = None
    grab: Grab | None = None
    effect: NewEffect | None = None
    upto: Size | None = None
    drain: bool = False
    surges: bool = False
    regains: str | None = None
    adds: str | None = None
    bond: w.Bond | None = None
    shape: str | None = None
    drains: tuple[str, ...] = ()
    drops: bool = False
    exhausts: int | None = None
    withers: str | None = None
    saps_str: str | None = None
    splits: bool = False
    refills: str | None = None
    slays: bool | str = False
    revives: bool = False
    stabilizes: bool = False
    restores: tuple[str, ...] = ()
    dispels: bool = False


class Branch(NamedTuple):
    """Damage and results, and what they hang on: a failed save, a predicate, or a maneuver's margin."""

    damage: tuple[Damage, ...] = ()
    results: Results | None = None
    on_failed_save: bool = False
    predicate: Predicate = ()
    stake: Stake | None = None


class AttackRoll(NamedTuple):
    """With no `bonus`, it is the weapon's usual one. `critical` is the GM's word on that, if there is one."""

    bonus: int | Literal["spell"] | None
    ranged: bool = False
    cover: int = 0
    critical: bool | None = None


class Save(NamedTuple):
    """With no `dc`, it is the actor's spell DC. `half` lets half of the damage through on a pass."""

    ability: Ability
    dc: int | None = None
    half: bool = False
    cover: int = 0
    other: Ability | None = None  # The target may use this ability instead.


class Cost(NamedTuple):
    """With no `time`, it takes what its verb usually does. It spends that `amount` of its `pool`, if it has one."""

    time: Time | None = None
    interrupt: bool = False
    pool: str | None = None
    amount: int = 1


class Uses(NamedTuple):
    """The pool of its own name that comes with it."""

    max: int
    per: w.Recovery = "never"
    recharge: int = 0  # The least face of a d6 that fills it.


class Area(NamedTuple):
    """The `moments` at which its save and damage land, and the effect that those `inside` have."""

    moments: tuple[str, ...]
    inside: NewEffect


class CalledPart(NamedTuple):
    """One number of a `for=`. With no `amount` it is a `?`, and is rolled."""

    amount: int | None
    type: str | None


_MOST_VARIANTS = 16


@frozen
class Activity:
    """`verb` is `attack` for a weapon; `cast`, `item` or `act` for a power; or else the verb of a line.

    `on_self` is what it does to the actor. `called` is the damage as a player called it, in place of the dice.
    """

    name: str
    verb: str = "act"
    words: dict[str, Value] = attrs.field(factory=dict, hash=False)
    level: int | None = derived()  # That of a spell, or of the slot that a feature takes. It is 0 for a cantrip.
    answers: w.Cause | None = derived()  # What it is a reaction to, if it changes that step.
    clauses: Mapping[w.Clause, Words] = derived()
    damage: tuple[Damage, ...] = derived()  # All that it can deal.
    cost: Cost = derived()
    uses: Uses | None = derived()
    needs: Predicate = derived()
    attack: AttackRoll | None = derived()
    save: Save | None = derived()
    branches: tuple[Branch, ...] = derived()
    on_self: "Activity | None" = derived()
    using: tuple[str, ...] = derived()
    called: tuple[CalledPart, ...] | None = derived()
    area: Area | None = derived()
    is_spell: bool = derived()
    magical: bool = derived()
    is_trait: bool = derived()
    amends: bool = derived()
    is_passive: bool = derived()  # It is a trait, or waits for an event to be offered.
    variants: "dict[str, Activity]" = derived()  # Those that have lately been made from it, since that is slow.

    def __attrs_post_init__(self) -> None:
        words: Words = self.words
        get, this = words.get, cast(Any, self)
        this.variants, this.level, this.answers = {}, get("level"), get("answers")
        this.is_spell = self.verb == "cast" or get("kind") == "spell"
        this.magical = self.is_spell or bool(get("magical"))
        this.is_trait = bool(get("always"))
        this.is_passive = this.is_trait or bool(get("offered"))
        this.uses = _uses(words)
        this.cost = _cost(self.name, words)
        this.needs, this.using = predicate_of(get("needs")), tuple(items(get("using")))
        this.amends = bool(get("amends"))
        if this.amends:  # The rest of its words are for the action that it amends.
            words = {name: value for name, value in words.items() if w.bare(name) in w.SELECTORS}
            get, this.cost = words.get, this.cost._replace(time="free")
        this.attack, this.save, this.called = _attack_roll(self.verb, words), _save(words), _called(get("for"))
        placed = any(" " in each for each in words)
        this.clauses = clauses = w.clauses(words) if placed else {}
        this.area = _area(self.name, words, clauses) if get("area") else None
        if this.area:  # Its triggers are for those inside.
            clauses = {clause: own for clause, own in clauses.items() if clause.kind != "when"}
        this.branches = _branches(self.name, words, clauses, bool(self.attack))
        this.damage = tuple([each for branch in self.branches for each in branch.damage])
        own = w.on_self(words) if placed else None
        this.on_self = Activity(self.name, "act", {"magical": self.magical} | own) if own else None

    @classmethod
    def weapon(
        cls, name: str, kind: str = "other", hit: int | None = None, damage: str | None = None, ranged: bool = False,
        words: Mapping[str, Value] = {},
    ) -> "Activity":  # fmt: skip
        given: dict[str, Value] = {"hit": hit, "damage": damage or None, "ranged": ranged or None}
        return cls(name, "attack", {"kind": kind, **{k: v for k, v in given.items() if v is not None}, **words})

    def with_words(self, words: Mapping[str, Value], verb: str | None = None) -> "Activity":
        """With these on top of its own."""
        if not words and verb in (None, self.verb):
            return self
        asked = f"{verb} {dict(words)}"
        return self.variants.get(asked) or self._keep(asked, verb or self.verb, {**self.words, **words})

    def _keep(self, asked: str, verb: str, words: dict[str, Value]) -> "Activity":
        if len(self.variants) >= _MOST_VARIANTS:
            self.variants.clear()
        self.variants[asked] = new = Activity(self.name, verb, words)
        return new

    def chosen(self, choice: str, variant: Mapping[str, Value]) -> "Activity":
        """With the words of that choice on top, and the choice in the place of `chosen`."""

        def filled(text: str) -> str:
            return re.sub(rf"\b{w.CHOSEN}\b", lambda _: choice, text)

        if known := self.variants.get(asked := repr((choice, variant))):
            return known
        words = {**self.words, **variant}
        words = {filled(name): filled(value) if isinstance(value, str) else value for name, value in words.items()}
        return self._keep(asked, self.verb, words | {"choice": choice})

    @property
    def kind(self) -> str:
        """Which of `WEAPON_KINDS` it is, as a weapon."""
        return str(self.words.get("kind", "other"))

    @property
    def hit(self) -> int | None:
        """Its bonus to hit, if that is a number of its own."""
        return self.attack.bonus if self.attack and isinstance(self.attack.bonus, int) else None

    @property
    def dice(self) -> str | None:
        """Those of its `damage=`."""
        return cast("str | None", self.words.get("damage"))

    @property
    def other_words(self) -> dict[str, Value]:
        """All but those that every weapon is listed with: its kind, its bonus, its dice and its range."""
        listed = ("kind", "damage", "ranged", *["hit"] * (self.hit is not None)) if self.verb == "attack" else ()
        return {name: value for name, value in self.words.items() if name not in listed}

    @property
    def results(self) -> list[Results]:
        return [each.results for each in self.branches if each.results]

    @property
    def effects(self) -> list[NewEffect]:
        """All that it can give its targets."""
        return [each.effect for each in self.results if each.effect]

    @property
    def adds_to_a_hit(self) -> bool:
        """Whether `using=` brings it in with the hit. If not, it is used on the actor before the roll."""
        return bool(self.words.get("extra") or self.words.get("rides")) and not self.words.get("bursts")

    @property
    def has_own_roll(self) -> bool:
        """Whether the actor rolls a d20 for it: to hit, in a contest, to undo a spell, or in place of another."""
        alters = self.words.get("alters")
        checks = any(map(self.words.get, ("with", "contest", "dispels"))) or (alters == "counter" and not self.save)
        return bool(self.attack or checks or alters == "reroll")

    @property
    def is_situational(self) -> bool:
        """Whether it is a trait that counts only when a line has it in `using=`, as Pack Tactics does."""
        return (self.words.get("until") == "step" and not self.answers) or (self.amends and not self.is_trait)

    @property
    def stands_alone(self) -> bool:
        """Whether it can be a step of its own, which neither a trait nor a mere addition to a hit can."""
        if self.is_trait or self.is_situational or self.words.get("rides") or self.words.get("makes"):
            return False
        return bool(not self.adds_to_a_hit or self.attack or self.dice)

    @property
    def is_aimed(self) -> bool:
        """Whether it attacks, hurts or calls for a save, so does not fall on the actor for want of a target."""
        return bool(
            self.attack or self.save or self.called or self.damage or any(map(self.words.get, ("with", "contest")))
        )

    @property
    def needs_a_target(self) -> bool:
        aimed = self.is_aimed or self.words.get("targeted") or self.words.get("grip")
        return bool(aimed and not (self.area or self.answers))

    @property
    def is_harmful(self) -> bool:
        cursed = (
            not _HARMFUL.isdisjoint(each.names) or any(one.selector in ("takes", "ongoing") for one in each.modifiers)
            for each in self.effects
        )
        if self.area and (self.area.inside.triggers or not _HARMFUL.isdisjoint(self.area.inside.names)):
            return any(each.activity.is_harmful for each in self.area.inside.triggers) or bool(
                self.area.inside.names[1:]
            )
        return self.is_aimed or any(each.grab or each.bond or each.slays for each in self.results) or any(cursed)


def replacing(held: tuple[Activity, ...], new: Activity, on: bool = True) -> tuple[Activity, ...]:
    """One of the same name is replaced where it stands, since the first weapon is the default."""
    by_name = {key(each.name): each for each in held} | {key(new.name): new}
    return tuple(each for each in by_name.values() if on or each is not new)


def _uses(words: Words) -> Uses | None:
    if recharge := words.get("recharge"):
        return Uses(words.get("uses") or 1, words.get("per") or "short", recharge)
    return Uses(words["uses"], words.get("per") or "never") if words.get("uses") else None


def _called(given: Value) -> tuple[CalledPart, ...] | None:
    if given is None:
        return None
    found = _CALLED.findall(str(given))
    return tuple([CalledPart(None if amount == "?" else int(amount), kind or None) for amount, kind in found])


def _area(name: str, words: Words, clauses: Mapping[w.Clause, Words]) -> Area:
    moments = () if words["area"] is True else tuple(items(words["area"]))
    within = {word: value for clause, own in clauses.items() if clause.about == "inside" for word, value in own.items()}
    catches = {word: value for word, value in words.items() if word in _CATCHING or word.startswith("if ")}
    triggers = [
        Trigger(cast(w.Event, each), Activity(name, "act", catches), (ONCE_A_TURN,))
        for each in moments
        if each != "cast"
    ]
    triggers += _triggers(name, {clause: own for clause, own in clauses.items() if clause.about != "inside"})
    modifiers = _modifiers(within, predicate_of(within.get("if")))
    return Area(moments, NewEffect((name, *items(within.get("gives"))), tuple(modifiers), tuple(triggers)))


def _cost(name: str, words: Words) -> Cost:
    pool, amount = name if words.get("uses") or words.get("recharge") else None, 1
    if "spends" in words:
        pool, _, count = (words["spends"] or "").partition(":")
        amount = int(count or 1)
    if words.get("by-the-point") and (words.get("heal") or "").isdecimal():
        amount = int(words["heal"])
    is_free = pool == w.LEGENDARY or words.get("rides") or words.get("offered")
    is_free = is_free or (words.get("until") == "step" and not words.get("answers"))
    time: Any = words.get("cost") or ("free" if is_free else None)
    return Cost(time, bool(words.get("interrupt")), pool or None, amount)


def _attack_roll(verb: str, words: Words) -> AttackRoll | None:
    bonus = words.get("hit", "spell" if verb == "cast" and words.get("ranged") else None)
    if bonus is None and verb != "attack":
        return None
    return AttackRoll(bonus, bool(words.get("ranged")), _cover(words), words.get("crit"))


def _save(words: Words) -> Save | None:
    if not (ability := words.get("save")):
        return None
    cover = _cover(words) if ability == "dex" else 0
    return Save(ability, words.get("dc"), bool(words.get("half")), cover, words.get("or-save"))


def _cover(words: Words) -> int:
    return 0 if words.get("ignores-cover") else words.get("cover") or 0


def _branches(name: str, words: Words, clauses: Mapping[w.Clause, Words], attack: bool) -> tuple[Branch, ...]:
    saved = bool(words.get("save"))
    found = _split(_damage(words), _results(name, words, clauses), saved, attack)
    for clause, own in clauses.items():
        if clause.kind == "if":
            predicate, timed = predicate_of(clause.about), words if own.keys().isdisjoint(_ENDING_WORDS) else own
            endings = {word: timed[word] for word in _ENDING_WORDS if word in timed}
            rest = {**endings, **own} if own.get("gives") else {each: own[each] for each in own.keys() & _RESULT_WORDS}
            damage, results = _damage({"type": words.get("type"), **own}), _results(name, rest, {})
            more = _split(damage, results, saved and SAVED not in predicate and FELLS not in predicate, attack)
            found += [each._replace(predicate=predicate) for each in more]
        elif clause.kind != "when":
            by = int(clause.about)
            stake = Stake(f"{clause.kind}_by_{by}" if by else clause.kind, clause.kind == "win", by)
            found.append(Branch(_damage(own), _results(name, own, {}), stake=stake))
    return tuple(found)


def _split(damage: tuple[Damage, ...], results: Results | None, saved: bool, attack: bool) -> list[Branch]:
    """A hit always deals its `damage=`. All else hangs on the save, if there is one."""
    if not (saved and attack):
        return [Branch(damage, results, saved)] if damage or results else []
    sure, stopped = (tuple(each for each in damage if each.extra == extra) for extra in (False, True))
    return [Branch(sure), Branch(stopped, results, True)]


def _damage(words: Words) -> tuple[Damage, ...]:
    kind = words.get("type")
    return tuple([Damage(words[word], kind, word == "extra") for word in ("damage", "extra") if words.get(word)])


def _results(name: str, words: Words, clauses: Mapping[w.Clause, Words]) -> Results | None:
    effect = _new_effect(name, words, clauses) if clauses or not _EFFECT_WORDS.isdisjoint(words) else None
    if effect is None and _RESULT_WORDS.isdisjoint(words):
        return None
    get, grab = words.get, words.get("grab", False)
    return Results(
        saps=tuple(items(get("saps"))),
        heal=get("heal"),
        temp=get("temp"),
        ends=tuple(items(get("ends"))),
        frees=bool(get("frees")),
        dashes=bool(get("dashes")),
        push=get("push"),
        pull=get("pull"),
        grab=None if grab is False else Grab(None if grab is True else grab),
        effect=effect,
        upto=get("upto"),
        drain=bool(get("drain")),
        surges=bool(get("surges")),
        regains=get("regains"),
        adds=get("adds"),
        bond=get("grip"),
        shape=get("shape"),
        drains=tuple(items(get("drains"))),
        drops=bool(get("drops")),
        exhausts=get("exhausts"),
        withers=get("withers"),
        saps_str=get("saps-str"),
        splits=bool(get("splits")),
        refills=get("refills"),
        slays=get("slays") or False,
        revives=bool(get("revives")),
        stabilizes=bool(get("stabilizes")),
        restores=tuple(items(get("restores"))),
        dispels=bool(get("dispels")),
    )


def _new_effect(name: str, words: Words, clauses: Mapping[w.Clause, Words]) -> NewEffect | None:
    """Effect words with no `gives=` make an effect with the activity's name."""
    modifiers, triggers = _modifiers(words), _triggers(name, clauses)
    for clause, own in clauses.items():
        if clause.kind == "if" and not own.get("gives"):
            modifiers += _modifiers(own, predicate_of(clause.about))
    names = tuple(key(each) if key(each) in (*LASTING, "prone") else each for each in items(words.get("gives")))
    endings = {word: words[word] for word in _ENDING_WORDS if word in words}
    effect = NewEffect(names or (name,), tuple(modifiers), tuple(triggers), **endings)
    return effect if names or modifiers or triggers or effect.has_ending else None


def _triggers(name: str, clauses: Mapping[w.Clause, Words]) -> list[Trigger]:
    return [
        Trigger(
            cast(w.Event, clause.about),
            Activity(name, "act", {word: value for word, value in own.items() if word != "if"}),
            predicate_of(own.get("if")),
        )
        for clause, own in clauses.items()
        if clause.kind == "when"
    ]


def _modifiers(words: Words, predicate: Predicate = ()) -> list[Modifier]:
    def limited(selector: str) -> Predicate:
        return ("melee", "weapon") if selector == "deals" and words.get("melee") else ()

    return [
        Modifier(word, f"{each:+}" if w.SELECTORS[word].kind == "bonus" else str(each), (*predicate, *limited(word)))
        for word, value in words.items()
        if word in w.SELECTORS and value is not None
        for each in (items(value) if word == "cannot" else [value])
    ]
