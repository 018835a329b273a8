"""A creature: its sheet, and what has befallen it.

What is worked out here from stored values, such as a modifier or an AC, is part of the format. A test pins it.
"""

from collections.abc import Mapping, Sequence, Set
from operator import attrgetter
from typing import Any, Literal, TypeVar

import attrs

from ledger.base.names import key
from ledger.model.activity import Activity, NewEffect, replacing
from ledger.model.effect import Effect
from ledger.model.ids import NOBODY, CreatureId
from ledger.model.stats import ABILITIES, BONUSES, DEFENCES, SIZES, Size, Value, items
from ledger.model.values import changed, derived, frozen
from ledger.model.words import Recovery

Fate = Literal["dying", "stable", "dead"]

FLAGS = (
    "proficient", "extra-limbs", "extra-arms", "limbless", "breathless", "ungrappleable", "swims",
    "flies", "hovers", "underwater", "prone", "incapacitated", "pc", "secret", "evasion", "object", "surprised",
    "lair",
)  # fmt: skip
_FLAG_DEFENCES = {("underwater", "resist"): ("fire",), ("object", "immune"): ("poison", "psychic")}
EXHAUSTION = "Exhaustion"  # The trait that holds what its level of exhaustion does.
HIT_DICE = "hit-dice"
CREATED = " (created)"  # After the name of a pool of slots that a long rest takes away.
SUMMONED = "Summoned"  # The effect that keeps a summoned creature here.
_IS_TRAIT, _IS_PASSIVE = attrgetter("is_trait"), attrgetter("is_passive")
_SELECTOR, _EVENT = attrgetter("selector"), attrgetter("event")
_PLAIN_STATS = (
    "hp", "maxhp", "temp", "ac", "speed", "hands", "carrying", "attacks", "pb", "unarmed", "init", "altitude", "mount",
    *DEFENCES, "caster", "spell-dc", "spell-hit", "grapple-dc", "limb-ac", "limb-hp", "side", "class", "subclass",
    "level", "type", "exhaustion", "drained", "halved", "weakened", "raised", "cr",
)  # fmt: skip
# What another shape may take the place of.
BODY = (
    "size", "scores", "training", "ac", "speed", "hands", "attacks", "pb", "unarmed", "weapons", "powers", *DEFENCES,
    "grapple_dc", "limb_ac", "limb_hp", "type",
)  # fmt: skip
BODY_FLAGS = ("extra-limbs", "extra-arms", "limbless", "breathless", "ungrappleable", "swims", "flies", "hovers")


def _field(stat: str) -> str:
    return "classes" if stat == "class" else stat.replace("-", "_")


def modifier(score: int) -> int:
    return (score - 10) // 2


@frozen
class Pool:
    """Something that is spent, such as a power's uses. `per` is when it fills again."""

    name: str
    max: int
    left: int
    per: Recovery = "never"
    recharge: int = 0  # The least face of a d6 that fills it, if one is rolled.


_Named = TypeVar("_Named", Activity, Pool)


def _named(among: Sequence[_Named], wanted: str) -> _Named | None:
    for each in among:
        if key(each.name) == wanted:
            return each
    return None


def _concerns(effects: Sequence[Effect], powers: Sequence[Activity]) -> Set[str]:
    found, lasting = set[str](), list[Effect | NewEffect](effects)
    for power in filter(_IS_PASSIVE, powers):
        lasting += [power.area.inside] if power.area else power.effects[:1]
        found.add(str(power.words.get("offered")))
    for each in lasting:
        found.update(map(_SELECTOR, each.modifiers), map(_EVENT, each.triggers))
    return found


class _Bearing:
    """What a creature's `effects` and `powers` come to, as far as that has been asked.

    Nothing is kept if it has an aura, since that hangs on more.
    """

    def __init__(self, effects: tuple[Effect, ...], powers: tuple[Activity, ...], owner: CreatureId) -> None:
        self.effects, self.powers, self.owner = effects, powers, owner
        self.in_force: list[Effect] | None = None
        self.changes: dict[str, list[str]] = {}


@frozen
class Creature:
    """A bestiary entry has no `id`. `size`, `ac` and `speed` are as on the sheet, without effects."""

    name: str
    id: CreatureId = NOBODY
    size: Size = "medium"
    scores: dict[str, int] = attrs.field(factory=dict)
    # What each bonus has on top of its ability's modifier, so that it moves with the score.
    training: dict[str, int] = attrs.field(factory=dict)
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
    mount: CreatureId | None = None
    flags: tuple[str, ...] = ()
    weapons: tuple[Activity, ...] = ()
    tags: tuple[str, ...] = ()
    secret_tags: tuple[str, ...] = ()  # The keys of those that the players do not see.
    powers: tuple[Activity, ...] = ()
    resist: str | None = None
    immune: str | None = None
    vulnerable: str | None = None
    caster: str | None = None
    spell_dc: int | None = None
    spell_hit: int | None = None
    grapple_dc: int | None = None
    limb_ac: int | None = None
    limb_hp: int | None = None
    side: str | None = None
    temp: int = 0
    effects: tuple[Effect, ...] = ()  # Oldest first.
    fate: Fate | None = None
    successes: int = 0
    failures: int = 0
    pools: tuple[Pool, ...] = ()
    classes: str | None = None  # As in `fighter:3,rogue:2`.
    subclass: str | None = None  # As in `champion,thief`.
    level: int | None = None  # For one with no class.
    type: str | None = None
    exhaustion: int = 0
    # What its HP maximum has lost: to drains, which a long rest ends, and to exhaustion.
    drained: int = 0
    halved: int = 0
    weakened: int = 0  # What its Strength has lost until it rests.
    raised: int = 0  # What effects have added to its HP maximum.
    cr: str | None = None
    shape: str | None = None  # The name of the one that it has taken.
    true_form: "Creature | None" = None  # What it was. It has HP only if the shape has its own.
    shape_is_temporary: bool = False  # It lasts only as long as the temporary HP that came with it.
    bearing: _Bearing = derived()  # `changed` hands it on, for as long as its effects and powers are the same.
    is_affected: bool = derived()  # Whether it has any effect or trait. Most rolls can skip a good deal if not.
    # Every selector and event that those may have something to say about, so that the rest need not be looked for.
    concerns: Set[str] = derived()
    incapacitated: bool = derived()
    prone: bool = derived()
    takes_turns: bool = derived()
    team: str | None = derived()  # The side that it fights on. An object has none.

    def __attrs_post_init__(self: Any) -> None:
        flags, effects, powers, old = self.flags, self.effects, self.powers, getattr(self, "bearing", None)
        if not (old and old.effects is effects and old.powers is powers and old.owner == self.id):
            self.bearing, self.concerns = _Bearing(effects, powers, self.id), _concerns(effects, powers)
            self.is_affected = bool(effects) or any(map(_IS_PASSIVE, powers))
        self.incapacitated = self.hp == 0 or self.fate is not None or "incapacitated" in flags
        for each in effects:
            self.incapacitated |= "incapacitated" in each.conditions
        self.prone = "prone" in flags
        self.takes_turns = "object" not in flags or "lair" in flags
        self.team = None if "object" in flags else self.side or ("party" if "pc" in flags else "foes")

    @property
    def class_levels(self) -> dict[str, int]:
        return {name: int(level) for name, _, level in (each.partition(":") for each in items(self.classes))}

    @property
    def character_level(self) -> int:
        """With none stated, it is the lowest that has its proficiency bonus."""
        return sum(self.class_levels.values()) or self.level or max(4 * self.pb - 7, 1)

    @property
    def creature_type(self) -> str | None:
        return self.type or ("humanoid" if "pc" in self.flags else None)

    def score(self, ability: str) -> int:
        own = self.scores.get(ability, 10)
        if ability == "str" and self.effects:
            return max([own, *(int(value) for each in self.effects for value in each.values("str-score"))])
        return own

    def bonus(self, name: str) -> int:
        """What it adds for an ability (`str`), a skill (`athletics`) or a save (`dex-save`)."""
        ability = BONUSES.get(name, name)
        return modifier(self.score(ability) if self.effects else self.scores.get(ability, 10)) + self.training.get(
            name, 0
        )

    def term(self, name: str) -> int:
        """What `str` to `cha`, `pb` or `spell` stands for in its dice."""
        if name == "spell":
            return self.bonus(self.caster) if self.caster else max(map(self.bonus, ("int", "wis", "cha")))
        return self.pb if name == "pb" else self.bonus(name)

    @property
    def spell_save_dc(self) -> int:
        own = 8 + self.pb + self.term("spell") if self.spell_dc is None else self.spell_dc
        return own + sum(map(int, self.changes("save-dc")))

    @property
    def spell_attack_bonus(self) -> int:
        return self.pb + self.term("spell") if self.spell_hit is None else self.spell_hit

    def has(self, flag: str) -> bool:
        return flag in self.flags

    @property
    def is_down(self) -> bool:
        return self.hp == 0 or self.fate is not None

    @property
    def has_fallen(self) -> bool:
        """Whether it is out of the fight, with not even a death save to make."""
        return self.fate == "dead" or (self.hp == 0 and self.fate != "dying" and not self.may_rise)

    @property
    def is_out(self) -> bool:
        """Whether it is past making saves or taking ongoing damage: dead, or at 0 HP and no pc."""
        return self.fate == "dead" or (self.hp == 0 and "pc" not in self.flags and not self.may_rise)

    @property
    def may_rise(self) -> bool:
        """Whether it keeps its turn at 0 HP, as a troll does."""
        return self.fate is None and "die" in self.changes("cannot")

    @property
    def summoner(self) -> CreatureId | None:
        return next((each.by for each in self.effects if each.role == "summoned"), None)

    def in_force(self) -> Sequence[Effect]:
        """The effects that count, and then its traits. Of two with one name, the older counts."""
        if self.bearing.in_force is not None:
            return self.bearing.in_force
        counted: dict[str, Effect] = {}
        for each in self.effects:
            counted.setdefault(key(each.name), each)
        for power in filter(_IS_TRAIT, self.powers):
            for new in [power.area.inside] * self._is_in(power) if power.area else power.effects[:1]:
                trait = Effect(power.name, self.id, new.modifiers, new.triggers, magical=power.magical)
                counted.setdefault(key(power.name), trait)
        found = [each for each in counted.values() if not each.dormant]
        if not any(each.area for each in filter(_IS_TRAIT, self.powers)):
            self.bearing.in_force = found
        return found

    def _is_in(self, aura: Activity) -> bool:
        """The owner of an aura is in it, unless it does harm."""
        return not aura.is_harmful and self.keeps_up(aura)

    def keeps_up(self, aura: Activity) -> bool:
        """One that helps is still while its owner is incapacitated or, with `until=down`, only while unconscious."""
        if aura.words.get("until") == "down":
            return not (self.is_down or any("unconscious" in each.conditions for each in self.effects))
        return not self.incapacitated

    def changes(self, selector: str) -> Sequence[str]:
        """The value of each such modifier that always counts."""
        if selector not in self.concerns:
            return ()
        bearing = self.bearing
        if bearing.in_force is None or selector not in bearing.changes:
            bearing.changes[selector] = [value for each in self.in_force() for value in each.values(selector)]
        return bearing.changes[selector]

    def power(self, name: str) -> Activity | None:
        return _named(self.powers, key(name))

    def pool(self, name: str) -> Pool | None:
        return _named(self.pools, key(name))

    def pool_for(self, activity: Activity) -> Pool | None:
        """The pool that it would spend from. One that comes with the activity is full until it is first used."""
        name, uses = activity.cost.pool, activity.uses
        if name is None:
            return None
        return self.pool(name) or (Pool(name, uses.max, uses.max, uses.per, uses.recharge) if uses else None)

    @property
    def may_have_defences(self) -> bool:
        flagged = "underwater" in self.flags or "object" in self.flags
        return bool(self.resist or self.immune or self.vulnerable or flagged or self.is_affected)

    def defences(self, kind: str) -> list[str]:
        """What it has for `resist`, `immune` or `vulnerable`, from its sheet and its effects."""
        found = items(getattr(self, kind))
        for listing in self.changes(kind):
            found += items(listing)
        for flag in self.flags:
            found += _FLAG_DEFENCES.get((flag, kind), ())
        return found

    @property
    def bare_armor(self) -> int:
        own = 10 + self.bonus("dex") if self.ac is None else self.ac
        return (
            max(own, *(int(each) + self.bonus("dex") for each in bases)) if (bases := self.changes("base-ac")) else own
        )

    @property
    def armor_class(self) -> int:
        return max([self.bare_armor + sum(map(int, self.changes("armor"))), *map(int, self.changes("least-ac"))])

    @property
    def current_size(self) -> Size:
        if growth := self.changes("grows"):
            return SIZES[min(max(SIZES.index(self.size) + sum(map(int, growth)), 0), len(SIZES) - 1)]
        return self.size

    @property
    def pace(self) -> int:
        """Its speed when nothing holds it: additions first, then `double` and `half`, then 0."""
        if not self.is_affected:
            return self.speed
        changes, base = self.changes("speed"), [self.speed, *map(int, self.changes("base-speed"))][-1]
        if "be-slowed" in self.changes("cannot"):
            magic = [value for each in self.in_force() if each.is_magic for value in each.values("speed")]
            changes = [each for each in changes if each not in magic or each == "double" or each[0] == "+"]
        speed = max(base + sum(int(each) for each in changes if each[0] in "+-"), 0) * (1 + ("double" in changes))
        return 0 if "0" in changes else speed // 2 if "half" in changes else speed

    def sizes_above(self, other: "Creature") -> int:
        """How many sizes larger it is; negative when it is smaller."""
        return SIZES.index(self.current_size) - SIZES.index(other.current_size)

    def with_stats(self, stats: Mapping[str, Value]) -> "Creature":
        """The sheet after these STATS, named as in a line. Abilities are scores, and bonuses are whole."""
        scores, training, flags = dict(self.scores), dict(self.training), set(self.flags)
        plain: dict[str, Any] = {}
        for name, value in stats.items():
            if name in ABILITIES:
                scores[name] = int(value or 0)
            elif name in FLAGS:
                (flags.add if value else flags.discard)(name)
            elif name not in BONUSES:
                plain[_field(name)] = value
        for name, value in stats.items():
            if name in BONUSES:
                training[name] = int(value or 0) - modifier(scores.get(BONUSES[name], 10))
        if self.hp is None:  # Whichever of the two comes first starts the other.
            plain.setdefault("hp", plain.get("maxhp"))
            plain.setdefault("maxhp", plain["hp"])
        # A concentration bonus takes the place of the Con save, so even one that adds nothing is kept.
        trained = [name for name in filter(training.__contains__, BONUSES) if training[name] or name == "concentration"]
        return changed(
            self,
            scores={name: scores[name] for name in ABILITIES if scores.get(name, 10) != 10},
            training={name: training[name] for name in trained},
            flags=tuple(filter(flags.__contains__, FLAGS)),
            **plain,
        )

    def stats(self) -> dict[str, Value]:
        """The STATS that make this sheet from a blank one: size, scores, and whatever is not a default."""
        if self.score("str") != self.scores.get("str", 10):
            return changed(self, effects=()).stats()
        blank = attrs.fields_dict(Creature)
        stats: dict[str, Value] = {"size": self.size}
        stats |= {name: self.score(name) for name in ABILITIES}
        stats |= {name: self.bonus(name) for name in self.training}
        for name in _PLAIN_STATS:
            field = _field(name)
            if getattr(self, field) != blank[field].default:
                stats[name] = getattr(self, field)
        if self.maxhp == self.hp:
            stats.pop("maxhp", None)
        return stats | dict.fromkeys(self.flags, True)

    def with_weapon(self, weapon: Activity) -> "Creature":
        return changed(self, weapons=replacing(self.weapons, weapon))

    def with_power(self, power: Activity) -> "Creature":
        return changed(self, powers=replacing(self.powers, power))

    def with_own_pools(self) -> "Creature":
        """With a full pool for each weapon or power that has uses, and has none yet."""
        pools = (self.pool_for(each) for each in (*self.weapons, *self.powers) if each.uses)
        return changed(
            self, pools=tuple({key(each.name): each for each in (*self.pools, *filter(None, pools))}.values())
        )

    def in_true_form(self) -> "Creature":
        true = self.true_form
        if true is None:
            return self
        body = {name: getattr(true, name) for name in (*BODY, *(() if true.hp is None else ("hp", "maxhp")))}
        own = (*BODY_FLAGS, "evasion")
        return changed(
            self,
            flags=tuple(flag for flag in FLAGS if flag in (true if flag in own else self).flags),
            pools=tuple(each for each in self.pools if true.pool(each.name)),
            effects=tuple(each for each in self.effects if each.role != "shape"),
            shape=None,
            true_form=None,
            shape_is_temporary=False,
            **body,
        )

    def rested(self) -> "Creature":
        """The sheet as `from=` copies it: rested, dismounted, with no conditions and with initiative to roll."""
        if self.true_form:
            return self.in_true_form().rested()
        flags = tuple(flag for flag in self.flags if flag not in ("prone", "incapacitated", "surprised"))
        most = self.maxhp and self.maxhp + self.drained + self.halved - self.raised
        fresh = changed(self, hp=most, maxhp=most, drained=0, halved=0, raised=0, exhaustion=0)
        if self.weakened:
            fresh = fresh.with_stats({"str": self.score("str") + self.weakened, "weakened": 0})
        powers = tuple(each for each in self.powers if not (self.exhaustion and each.name == EXHAUSTION))
        whole = changed(fresh, powers=powers, temp=0, effects=(), fate=None, successes=0, failures=0)
        pools = tuple(each if each.per == "never" else changed(each, left=each.max) for each in self.pools)
        return changed(whole, pools=pools, id=NOBODY, init=None, mount=None, flags=flags, tags=(), secret_tags=())
