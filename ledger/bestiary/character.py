"""What a character's file has beyond a stat block: classes, pools, features, spells and items.

A reader only lists them by name. They are looked up in the library here, so that every format has the same rules.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import attrs

from ledger.base import limits
from ledger.base.names import key
from ledger.base.text import shortened
from ledger.bestiary import markup
from ledger.bestiary.prose import damage
from ledger.bestiary.values import Unreadable
from ledger.dice.notation import parse
from ledger.library import classes
from ledger.library import weapons as weapons_library
from ledger.library.editions import EDITIONS
from ledger.library.powers import find
from ledger.model import words as w
from ledger.model.activity import Activity, NewEffect
from ledger.model.creature import HIT_DICE, Creature, Pool
from ledger.model.edition import Edition
from ledger.model.entry import Entry, Passage
from ledger.model.limits import POOLS, POWERS
from ledger.model.stats import ABILITIES, Value, items
from ledger.model.values import changed

Words = dict[str, Value]

# Features that change no number, or only those that a reader has worked out.
_NOTHING_TO_APPLY = re.compile(
    r"(?i)(?:\d+: )?(?:ability score (?:improvement|increase)s?|.* ability score increase|age|alignment|creature type"
    r"|core \w+ traits|(?:superior )?darkvision|druidic|equipment|evasion|expertise|(?:two |three )?extra attacks?.*"
    r"|feat|fighting style|hit points|(?:extra )?languages?|magic initiate.*|.* lineage.*|.* ancestry|pact magic"
    r"|(?:\w+ )?proficienc(?:y|ies)|.* training|ritual \w+|scholar|size|skill(?:s|ed|ful)|skill versatility|speed"
    r"|spellcasting|.* spell(?:s| list)|.* savant|thieves. cant|unarmored defense|weapon mastery|eldritch invocations"
    r"|.* subclass|.* archetype|otherworldly patron|sacred oath|primal path|divine domain|bard college|druid circle"
    r"|(?:arcane|monastic) tradition|sorcerous origin|metamagic)"
)
_POOL_NAMES = {
    key(name): pools
    for names, pools in {
        ("Ki", "Ki Points", "Monk's Focus", "Focus Points"): ("ki", "focus points"),
        ("Font of Magic",): ("sorcery points",),
        ("Lay on Hands Pool",): ("Lay on Hands",),
    }.items()
    for name in names
}
_IN_THE_AC = (key("Unarmored Defense"), key("Draconic Resilience"))
_TOTALLED = ("to-hit", "deals", "saves", "checks", "melee")
# How many levels in a class make one caster level, for each way of gaining slots.
_DIVISORS = {"full": 1, "half": 2, "artificer": 2, "third": 3}


class Class(NamedTuple):
    """`slots` is how it gains them: `full`, `half`, `artificer` or `third`."""

    name: str
    level: int
    subclass: str = ""
    slots: str = ""


@attrs.frozen
class Option:
    """A feature (`act`), a spell (`cast`) or an `item`.

    `words` go on top of the library's. `own` is what the file's fields say that it does, for when the library lacks it.
    One that is `counted` is in the file's totals, and one that `is_read` needs nothing of the library. `ability` is the
    one that a spell is cast with, and `source` is the item that casts it, or the feature that it is a use of.
    """

    name: str
    verb: str = "act"
    words: Words = attrs.field(factory=dict)
    own: tuple[Activity, ...] = ()
    counted: bool = False
    is_read: bool = False
    ability: str = ""
    source: str = ""


@attrs.define
class Character:
    """`year` is the edition that it was built by.

    Of the pools that its classes give, `slots` has any that are of another size, and `spent` or `left` what is used.
    """

    year: int = 2014
    classes: list[Class] = attrs.field(factory=list)
    weapons: list[Activity] = attrs.field(factory=list)
    options: list[Option] = attrs.field(factory=list)
    pools: dict[str, Pool] = attrs.field(factory=dict)
    slots: dict[str, int] = attrs.field(factory=dict)
    spent: dict[str, int] = attrs.field(factory=dict)
    left: dict[str, int] = attrs.field(factory=dict)
    # What bears on a number and is not applied, under the name of what it comes from.
    unapplied: dict[str, list[str]] = attrs.field(factory=dict)

    def count(self, name: str, most: int, spent: int = 0, per: w.Recovery = "never") -> str:
        """Note a pool, and give its name. Two stacks of one potion add up."""
        name = clean(name.replace(":", ""))
        old = self.pools.get(key(name))
        left = min(max(most - spent, 0), most)
        if old and per == "never":
            most, left = most + old.max, left + old.left
        if most > 0:
            self.pools[key(name)] = Pool(name, min(most, limits.NUMBER), min(left, limits.NUMBER), per)
        return name

    def leave_out(self, name: str, what: str) -> None:
        self.unapplied.setdefault(clean(name), []).append(clean(what))

    def note_wounds(self, hp: int, most: int) -> None:
        if 0 < hp < most:
            self.leave_out("Wounds", f"it joins at full HP unless you add hp={hp} maxhp={most}")

    def complete(self, entry: Entry) -> Entry:
        if len(self.options) + len(self.weapons) > limits.ACTIONS:
            raise Unreadable(f"it has more than {limits.ACTIONS:,} features, spells and items")
        return _Builder(self, entry).entry()


def clean(name: object) -> str:
    return shortened(markup.clean_name(markup.unmarked(name)), markup.LONGEST_NAME) or "Unnamed"


def wielded(weapon: Activity, words: Words, two_handed: str | None = None) -> Activity:
    """With its damage as a line has it, and `versatile` dice if it has others for two hands."""
    found = damage.words(damage.parts_of(weapon.dice)) if weapon.dice else {}
    if two_handed and two_handed != weapon.dice:
        found["versatile"] = damage.words(damage.parts_of(two_handed))["damage"]
    known = w.WIELDING["mastery"].choices
    found |= {name: value for name, value in words.items() if name != "mastery" or value in known}
    return Activity(clean(weapon.name), "attack", weapon.words | found)


def edition_of(year: int) -> Edition:
    return next(each for each in EDITIONS if each.year == year)


def is_class(name: str) -> bool:
    return name.lower() in classes.BUILT_IN


def class_stats(listed: list[Class]) -> Words:
    """`class=`, or only `level=` if the library lacks one of them."""
    total = sum(each.level for each in listed)
    levels = {each.name.lower(): each.level for each in listed if each.level and is_class(each.name)}
    if not 0 < total == sum(levels.values()) <= classes.TOP_LEVEL:
        return {"level": min(total, classes.TOP_LEVEL) or None}
    subclass = ",".join(filter(None, map(subclass_of, listed)))
    written = ",".join(f"{name}:{level}" for name, level in levels.items())
    return {"class": written, **({"subclass": subclass} if subclass else {})}


def subclass_of(held: Class) -> str | None:
    """The library's name for its subclass, if the library has it."""
    return classes.subclass_named(held.name.lower(), held.subclass.partition(" (")[0], EDITIONS[0])


def with_class(sheet: Creature, edition: Edition) -> Creature:
    """With all that its classes give. What the sheet has already stands, and so do its speed and its AC."""
    gains = classes.gains(sheet, edition)
    stats = {name: value for name, value in gains.stats.items() if not sheet.stats().get(name)}
    features = [each for each in gains.features if not sheet.power(each.name)]
    kept = {key(each.name) for each in sheet.powers}
    pools = [each for each in gains.pools if not sheet.pool(each.name) and key(each.name) not in kept]
    new = changed(sheet.with_stats(stats), powers=(*sheet.powers, *features), pools=(*sheet.pools, *pools))
    return _with_totals_of(sheet, new)


def _with_totals_of(old: Creature, new: Creature) -> Creature:
    """A file's speed and AC have such features as Fast Movement in them, which would else count twice."""
    ac = None if old.ac is None else new.bare_armor - (new.armor_class - old.armor_class)
    return changed(new, speed=max(new.speed - (new.pace - old.pace), 0), ac=ac)


def _spellings(name: str) -> Iterator[str]:
    """`Fighting Style: Archery`, `Potion of Healing (Greater)` and `Bigby's Hand` as the SRD may have them."""
    yield name
    if potion := re.fullmatch(r"(Potion of) (Healing) \((\w+)\)", name):
        yield potion.expand(r"\1 \3 \2")
    yield (short := re.split(r": | - ", name.partition(" (")[0])[-1])
    if wizards := re.fullmatch(r"\w+['’]s (.+)", short):
        yield from (wizards[1], f"Arcane {wizards[1]}")


def _is_a(verb: str, found: Activity) -> bool:
    """A shield, or a species' darkvision, is not the spell of that name."""
    return found.verb == verb or (verb == "cast" and found.level is not None)


class _Builder:
    def __init__(self, character: Character, entry: Entry) -> None:
        self.character, self.printed, self.edition = character, entry, edition_of(character.year)
        self.passages = list(entry.passages)
        self.unused: dict[str, Pool] = {}  # The file's pools, until a power draws on them.
        self.renamed: dict[str, str] = {}
        self.covered: set[str] = set()
        self.left_out: dict[str, list[str]] = {}
        self.sheet = self._classed(entry.sheet)
        self.others = classes.others(self.sheet, self.edition)
        self.powers = {key(each.name): each for each in self.sheet.powers}
        self.pools = {key(each.name): each for each in self.sheet.pools}

    def entry(self) -> Entry:
        self._count_slots()
        for pool in self.character.pools.values():
            self._take_pool(pool)
        # What it has by itself comes first, so that an item's spell does not take its name.
        for option in sorted(self.character.options, key=lambda each: bool(each.source)):
            self._add(option)
        for name, causes in self.character.unapplied.items():
            if key(name) not in self.covered:
                self.left_out.setdefault(name, []).extend(causes)
        self._add_what_follows()
        powers, pools = list(self.powers.values()), list(self.pools.values())
        for name in [each.name for each in powers[POWERS:]] + [each.name for each in pools[POOLS:]]:
            self._leave_out(name, f"a creature has at most {POWERS} powers, and {POOLS} pools")
        new = changed(self.sheet, weapons=self._weapons(), powers=tuple(powers[:POWERS]), pools=tuple(pools[:POOLS]))
        for name, causes in self.left_out.items():
            self.passages.append(Passage(name, "trait", left="; ".join(dict.fromkeys(causes))))
        return attrs.evolve(self.printed, sheet=_with_totals_of(self.printed.sheet, new), passages=tuple(self.passages))

    def _add_what_follows(self) -> None:
        """From the powers that its player chose, as a second attack does from Thirsting Blade."""
        plain = classes.gains(changed(self.sheet, powers=()), self.edition)
        gains = classes.gains(changed(self.sheet, powers=tuple(self.powers.values())), self.edition)
        more = {name: value for name, value in gains.stats.items() if name not in plain.stats}
        self.sheet = self.sheet.with_stats(more)
        for each in gains.features:
            if each not in plain.features and key(each.name) not in self.powers:
                self._keep(each, Option(each.name), each.name)

    def _leave_out(self, name: str, what: str) -> None:
        self.left_out.setdefault(name, []).append(what)

    def _classed(self, sheet: Creature) -> Creature:
        """With a class that the library lacks, it keeps what its other classes give, and only a level."""
        listed = self.character.classes
        stats = class_stats(listed)
        for each in listed if "class" not in stats else ():
            if not is_class(each.name):
                self._leave_out(clean(each.name), "the library lacks this class")
        known = class_stats([each for each in listed if is_class(each.name)])
        return with_class(sheet.with_stats(known), self.edition).with_stats(dict.fromkeys(known) | stats)

    def _weapons(self) -> tuple[Activity, ...]:
        weapons = {key(each.name): each for each in self.sheet.weapons}
        for weapon in self.character.weapons:
            if properties := (weapons_library.words_for(weapon.name, self.edition) or {}).get("properties"):
                weapon = weapon.with_words({"properties": properties})
            if weapons.get(key(weapon.name), weapon) != weapon:
                weapon = attrs.evolve(weapon, name=f"{weapon.name} {len(weapons) + 1}")
            if key(weapon.name) not in weapons:
                weapons[key(weapon.name)] = weapon
                self.passages.append(Passage(weapon.name, became="weapon"))
        return tuple(weapons.values())

    def _count_slots(self) -> None:
        character = self.character
        casting = [each for each in character.classes if each.slots in _DIVISORS]
        if any(each.slots in ("artificer", "third") or not is_class(each.name) for each in casting):
            level = sum(self._caster_level(each, len(casting) == 1) for each in casting)
            full = Creature("", classes=f"wizard:{min(level, classes.TOP_LEVEL)}")
            slots = [each for each in classes.gains(full, self.edition).pools if each.name.startswith("slot")]
            self.pools = {each.name: each for each in slots} | {
                name: each for name, each in self.pools.items() if not name.startswith("slot")
            }
        counts = {HIT_DICE: self.sheet.level or 0} | character.slots
        for name, most in counts.items():
            if most:
                self.pools[name] = Pool(name, most, most, "short" if name == classes.PACT else "long")
        for name, pool in self.pools.items():
            left = character.left.get(name, pool.left - character.spent.get(name, 0))
            self.pools[name] = changed(pool, left=min(max(left, 0), pool.max))

    def _caster_level(self, held: Class, alone: bool) -> int:
        divisor = _DIVISORS[held.slots]
        early = held.slots == "artificer" or (held.slots == "half" and self.edition.year > 2014)
        rounds_up = early or (alone and held.level >= divisor)
        return (held.level + (divisor - 1) * rounds_up) // divisor

    def _take_pool(self, pool: Pool) -> None:
        """The file's count beats the class's, and keeps the library's name and its rests."""
        names = [each for name in _spellings(pool.name) for each in _POOL_NAMES.get(key(name), (name,))]
        if held := next(filter(None, (self.pools.get(key(each)) for each in names)), None):
            self.renamed[key(pool.name)] = held.name
            power = self.powers.get(key(held.name))
            if power and power.words.get("price"):  # The file counts its one use, and the library the slots' levels.
                self.pools[key(held.name)] = changed(held, left=held.max if pool.left else 0)
                return
            self.pools[key(held.name)] = changed(held, max=pool.max, left=pool.left)
            if power and power.uses:
                self.powers[key(held.name)] = power.with_words({"uses": pool.max})
        else:
            self.unused[key(pool.name)] = pool

    def _known(self, option: Option) -> Activity | None:
        """The class's or the library's. A character may have a spell from the other edition."""
        others = [each.library for each in EDITIONS if option.verb == "cast"]
        own = {} if option.source else self.powers
        places: list[Mapping[str, Activity]] = [own, self.edition.library, *others]
        found = (place.get(key(name)) for name in _spellings(option.name) for place in places)
        return next((own.get(key(each.name), each) for each in found if each and _is_a(option.verb, each)), None)

    def _add(self, option: Option) -> None:
        is_a_use = option.source and option.verb != "cast"
        if option.verb == "act" and self._is_covered(option.source or option.name):
            self.covered.add(key(option.name))
            return None
        if known := self._as_its_own(self._known(attrs.evolve(option, source="") if is_a_use else option), option):
            self.covered.add(key(option.name))
            if option.counted and known.area:
                self.sheet = _without_aura(self.sheet, known.area.inside)
            elif option.counted and known.is_trait and known.effects and not (known := _without_totals(known)).effects:
                self.powers.pop(key(known.name), None)
                return None
            return self._keep(known, option, option.name)
        if is_a_use and (feature := self._known(Option(option.source))):
            return self._keep(feature, option, option.name)
        if key(option.name) in self.renamed:  # It is only a class's pool, such as ki.
            return None
        for power in option.own:
            if not power.is_trait:
                left = f"all but {'its rolls and conditions' if power.is_aimed or _heals(power) else 'what it costs'}"
                self.passages.append(Passage(self._title(power, option), "trait", "power", left=left))
            self._keep(power, option, power.name)
        is_idle = _NOTHING_TO_APPLY.fullmatch(option.name) or self.others.intersection(
            map(key, _spellings(option.name))
        )
        if not (option.own or option.is_read or is_a_use or is_idle):
            is_open = (entry := self._known(option)) and entry.words.get("choices")
            lack = "the file does not say which kind it is" if is_open else "the library lacks it"
            self._leave_out(option.name, lack)
        return None

    def _is_covered(self, name: str) -> bool:
        """Whether the sheet has the feature already: in its AC, as a flag, or in forms such as `NAME (Trip)`."""
        if key(name) in _IN_THE_AC or (key(name) == "evasion" and self.sheet.has("evasion")):
            return True
        return key(name) not in self.powers and any(each.startswith(key(f"{name} (")) for each in self.powers)

    def _as_its_own(self, known: Activity | None, option: Option) -> Activity | None:
        """At its level, and with its choice made. It is None if that was for life, and the file does not say."""
        if known is None or known.is_spell or self.powers.get(key(known.name)) is known:
            return known
        if known.verb == "act" and (entry := find(known.name)) and self.edition.year not in entry.years:
            return None  # The other edition's feature of that name is not the same.
        known = classes.fitted(known, self.sheet, self.edition)
        choices = items(known.words.get("choices"))
        if not (choices and (known.is_trait or known.save)):
            return known
        said = " ".join([option.name.lower(), *(str(each.words.get("type")) for each in option.own)])
        choice = next((each for each in choices if each in said), None)
        variant = self.edition.library.get(key(f"{known.name} ({choice})"))
        return known.chosen(choice, variant.words if variant else {}) if choice else None

    def _title(self, power: Activity, option: Option) -> str:
        """An item's spell has the item's name too, if the character could cast it otherwise."""
        held = self.powers.get(key(power.name))
        is_anothers = held and held.words.get("spends") != option.words.get("spends")
        if option.verb == "cast" and option.source and (is_anothers or self.sheet.caster):
            return clean(f"{power.name} ({option.source})")
        return power.name

    def _keep(self, power: Activity, option: Option, counted_as: str) -> None:
        words = self._figures(option) | option.words
        words = {name: value for name, value in words.items() if {"dc": power.save, "hit": power.attack}.get(name, 1)}
        pool_name, colon, amount = str(words.get("spends") or power.words.get("spends") or "").partition(":")
        if key(pool_name) == key(power.name) and not (colon or power.is_spell) and key(pool_name) in self.unused:
            power = Activity(power.name, power.verb, {k: v for k, v in power.words.items() if k != "spends"})
            pool_name, counted_as = "", pool_name
        if pool_name:
            words["spends"] = self.renamed.get(key(pool_name), pool_name) + colon + amount
            if pool := self.unused.get(key(pool_name)):
                self.pools.setdefault(key(pool_name), pool)
        elif not (power.is_trait or power.amends) and (pool := self.unused.get(key(counted_as.replace(":", "")))):
            per = power.uses.per if power.uses else pool.per
            words |= {"uses": pool.max} | ({"per": per} if per != "never" else {})
            self.pools[key(power.name)] = Pool(power.name, pool.max, pool.left, per)
        elif power.uses:
            self.pools.setdefault(key(power.name), Pool(power.name, power.uses.max, power.uses.max, power.uses.per))
        title = self._title(power, option)
        self.powers[key(title)] = Activity(title, power.verb, power.words | words)

    def _figures(self, option: Option) -> Words:
        """The DC and the attack bonus of a spell that is cast with another ability than the rest."""
        more = self.sheet.bonus(option.ability) - self.sheet.term("spell") if option.ability in ABILITIES else 0
        hit = self.sheet.pb + self.sheet.term("spell") if self.sheet.spell_hit is None else self.sheet.spell_hit
        return {"dc": self.sheet.spell_save_dc + more, "hit": hit + more} if more else {}


def _heals(power: Activity) -> bool:
    return any(each.heal or each.temp for each in power.results)


def _without_aura(sheet: Creature, aura: NewEffect) -> Creature:
    """The file's saves have its own aura in them. It keeps the aura, since its allies may enter that."""
    bonuses = [each.value for each in aura.modifiers if each.selector == "saves" and each.value not in ("adv", "dis")]
    less = sum(parse(each).bound(sheet.term).flat for each in bonuses)
    return sheet.with_stats({f"{each}-save": sheet.bonus(f"{each}-save") - less for each in ABILITIES})


def _without_totals(power: Activity) -> Activity:
    """A trait without the bonuses that the file has added to its weapons, saves and skills."""
    words = {k: v for k, v in power.words.items() if w.bare(k) not in _TOTALLED or v in ("adv", "dis")}
    return Activity(power.name, power.verb, words)
