"""What a creature has to fight with, sorted by how each thing is used. It all comes from reading the activities."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.engine import casting
from ledger.engine.play import Play
from ledger.engine.verbs.attacks import UNARMED
from ledger.lab.simulation.plan import Auto
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.ids import CreatureId
from ledger.model.predicates import HAS, OF_A_ROLL, ONCE_A_ROUND, ONCE_A_TURN, WITH, facts
from ledger.model.state import State
from ledger.model.stats import CREATURE_TYPES, SIZES, Value, items
from ledger.model.values import changed
from ledger.model.words import LEGENDARY

MOST_ATTACKS = 100
_AS_A_BONUS = {"cost": "bonus"}
# What `needs=` may ask that is the same all through a fight.
_FIXED = frozenset((*OF_A_ROLL, *SIZES, *CREATURE_TYPES)) - {ONCE_A_TURN, ONCE_A_ROUND, "advantage"}


def reach(power: Activity, area: int) -> int:
    """How many it falls on. No word says that a burst is one, so that is told from its save."""
    words = power.words
    if words.get("targets"):
        return int(words["targets"] or 1)
    is_wide = power.level or any(map(words.get, ("half", "recharge", "immunizes", "offered", "only")))
    is_a_burst = power.save and is_wide and not (power.has_own_roll or words.get("grip") or power.answers)
    return area if power.area or words.get("hp-pool") or is_a_burst else 1


def lack(creature: Creature, power: Activity) -> str | None:
    """Why the default tactics cannot use it, if they cannot."""
    words = power.words
    if words.get("shape") or words.get("form"):
        return "it needs a creature to be named"
    if words.get("minutes"):
        return "it takes too long to cast"
    if _waits_for_the_gm(creature, power):
        return "it is for a moment that the tactics do not follow"
    both = [power, *filter(None, [power.on_self])]
    results = [each for one in both for each in one.results]
    effects = [each for one in both for each in one.effects]
    acts = power.attack or power.damage or power.called or power.area or power.answers or words.get("with")
    acts = acts or any(each.heal or each.temp or each.surges or each.grab or each.bond for each in results)
    bears = any(each.modifiers or each.triggers for each in effects) or (effects and power.is_harmful)
    is_weighed = (acts or bears or any(map(words.get, ("drops", "slays", "makes")))) and not words.get("lends")
    return None if is_weighed else "the tactics cannot weigh what it does"


def _waits_for_the_gm(creature: Creature, power: Activity) -> bool:
    """Some powers cost next to nothing only because the GM says when they come, as a fire elemental's touch does."""
    words, time = power.words, power.cost.time
    if not power.stands_alone or power.answers or power.is_passive or power.cost.pool == LEGENDARY:
        return False
    is_unlimited = not (power.cost.pool or any(each.startswith(HAS) for each in power.needs))
    if creature.cr and is_unlimited and power.needs_a_target:
        return time == "free" or (time == "bonus" and "with" in words)
    return time == "free" and bool(words.get("regains") or (power.is_aimed and power.name.endswith(")")))


def inventory(creature: Creature, listed: Collection[str], auto: Auto | None) -> dict[str, str | None]:
    """All that it has to choose from, each with why it never could use it, if so."""

    def why_not(power: Activity) -> str | None:
        slots = [creature.pool(name) for name, level in casting.slots_of(creature) if level >= (power.level or 99)]
        pools = list(filter(None, (creature.pool_for(power), *slots)))
        if pools and not any(each.left >= power.cost.amount or each.recharge or each.per == "turn" for each in pools):
            return "none is left"
        if power.name in listed or (power.verb == "attack" and (auto or "attack" in listed)):
            return None
        return lack(creature, power) if auto and key(power.name) not in auto.listed else "its tactics leave it out"

    own = (*creature.weapons, *creature.powers, *(auto.spells if auto else ()))
    return {each.name: why_not(each) for each in own if not (each.is_trait or each.words.get("makes"))}


class Option:
    """One way to use a weapon or a power: at one level, or `again` while it lasts.

    Any one of its `pools` pays for it. `price` is the damage that it must add to be worth spending.
    """

    def __init__(self, sheet: Creature, power: Activity, area: int, words: Mapping[str, Value] = {}) -> None:
        self.power, self.name, self.words = power, power.name, words
        cost, own = power.cost, sheet.pool_for(power)
        self.time: str = cost.time or ("reaction" if cost.interrupt else "action")
        self.time = "action" if power.words.get("prepares") and power.words.get("again") == "action" else self.time
        self.time = LEGENDARY if cost.pool == LEGENDARY else self.time
        self.pools: tuple[str, ...] = (own.name,) if own else ()
        self.amount = cost.amount
        self.price = float(bool(own and own.per != "turn" and not own.recharge))
        self.reach, self.strikes = reach(power, area), int(power.words.get("strikes") or 1)
        self.needs = tuple(filter(_may_change, power.needs))
        self.is_slotted = self.again = False
        self.is_attack = power.verb == "attack" or bool(power.words.get("with"))
        self.library = () if power.verb == "attack" or sheet.power(power.name) else (power,)
        both = [each for one in (power, power.on_self) if one for each in one.effects]
        self.concentrates = any(each.concentrate for each in both)
        self.gives = {name for each in power.effects[:1] for name in each.names}
        self.only_gives = not (power.damage or power.called or self.is_attack)
        self.gives_temp = self.only_gives and any(each.temp for each in power.results)
        self.aim = _aim(power)
        self.names = (power.name, *power.using)  # With those that it brings in.

    def is_paid_by(self, left: Mapping[str, int]) -> bool:
        """`left` lacks a pool that has yet to be made, which is full."""
        for name in self.pools:
            if left.get(name, self.amount) >= self.amount:
                return True
        return not self.pools

    def is_in_hand(self, state: State, actor: str) -> bool:
        """The rules do not follow what is in whose hands, but nobody swings a greatsword while holding someone."""
        return not (state.grips and self.power.words.get("two-handed") and state.grips_by(actor))

    def declared(self, actor: CreatureId, targets: Sequence[CreatureId], **more: Value) -> Declaration:
        if self.power.verb == "attack":
            return Declaration("attack", actor, targets[0], words={"with": self.name, **self.words, **more})
        words = {"name": self.name, **self.words, **more}
        return Declaration(self.power.verb, actor, None, tuple(targets), words, library=self.library)


def _aim(power: Activity) -> Literal["foes", "friends", "others", "itself"]:
    """A feature is its owner's alone, unless it says that it is for someone else."""
    words = power.words
    if power.is_harmful or power.adds_to_a_hit:
        return "foes"
    if words.get("targeted") and power.verb == "act":
        return "others"
    heals_others = is_healing(power) and (power.verb != "act" or words.get("by-the-point"))
    return "friends" if heals_others or words.get("targeted") or words.get("targets") or power.area else "itself"


def is_healing(power: Activity) -> bool:
    return not power.is_harmful and any(each.heal for each in power.results)


def _may_change(test: str) -> bool:
    return any(each.name not in _FIXED and not each.name.startswith(WITH) for each in facts(test))


def _always_ready(power: Activity) -> Activity:
    """Without the needs that come and go, so that it can be weighed for when they are met."""
    fixed = [each for each in power.needs if not _may_change(each)]
    return power if power.is_trait or len(fixed) == len(power.needs) else power.with_words({"needs": ",".join(fixed)})


class Kit:
    """All that one kind of creature has. Creatures with the same sheet share one.

    Its attacks are made of `parts`, each with the weapons and powers that may fill it.
    """

    def __init__(self, play: Play, sheet: Creature, auto: Auto | None, area: int) -> None:
        self.id, self.hp, self.area, self._play, self._own = sheet.id, sheet.maxhp or 1, area, play, sheet
        listed, spells = auto or Auto()
        powers = (*sheet.powers, *spells)
        # The one that stands for them all when things are tried out.
        self.sheet = changed(
            sheet, weapons=tuple(map(_always_ready, sheet.weapons)), powers=tuple(map(_always_ready, powers))
        )
        self.listed = listed
        usable = [each for each in powers if key(each.name) not in listed and not lack(sheet, each)]
        self.auras = [each for each in usable if each.area and each.is_trait]
        usable = [each for each in usable if not (each.is_trait or each.words.get("makes"))]
        options = [option for each in (*sheet.weapons, UNARMED, *usable) for option in self._options(each)]
        if "martial-arts" in sheet.changes("style") and "attack" not in listed:
            options.append(Option(sheet, UNARMED.with_words(_AS_A_BONUS), area, _AS_A_BONUS))
        self.offered, options = _split(options, lambda each: each.power.is_passive)
        self.reactions, options = _split(options, lambda each: each.power.answers)
        self.riders, options = _split(options, lambda each: each.power.verb != "attack" and not each.power.stands_alone)
        self.ripostes, options = _split(options, lambda each: each.time == "reaction")
        self.surges, options = _split(options, lambda each: each.power.words.get("surges"))
        self.heals, options = _split(options, lambda each: is_healing(each.power))
        self.parts = [] if "attack" in listed or not sheet.team else self._parts(options)
        self.has_a_multiattack = bool(sheet.power("multiattack"))
        self.takes_an_attack = [is_an_attack(part) for part in self.parts]
        in_parts = {each for part in self.parts for each in part}
        self.options = [each for each in options if each not in in_parts and each.power is not UNARMED]
        self.times = {each.time for each in (*self.options, *self.heals)}
        self.weapons = [each for each in options if is_a_plain_weapon(each)]
        self.at_will = [
            each
            for each in self.options
            if (each.time, each.aim) == ("action", "foes") and not (each.pools or each.needs or each.again)
        ]
        self.has_choices = bool(
            self.options or self.riders or self.surges or self.heals or self.auras or in_parts != set(self.weapons)
        ) or any(len(part) < len(self.weapons) for part in self.parts)

    def _parts(self, options: Sequence[Option]) -> list[list[Option]]:
        sheet, multiattack = self._own, self._own.power("multiattack")
        weapons = [each for each in options if each.power.verb == "attack" and each.time == "action"]
        names = [
            set(map(key, each.split("|"))) for each in items(multiattack.words.get("makes") if multiattack else None)
        ]
        parts = [part for each in names if (part := [one for one in options if key(one.name) in each])]
        attacks = [part for part in parts if is_an_attack(part)]
        return parts + (attacks[-1:] or [weapons]) * (min(sheet.attacks, MOST_ATTACKS) - len(attacks))

    def _options(self, power: Activity) -> Iterator[Option]:
        """A spell that grows with its slot has one for each level."""
        sheet, words = self._own, power.words
        slots = (
            [] if "spends" in words else [each for each in casting.slots_of(sheet) if each[1] >= (power.level or 99)]
        )
        own, usual = sheet.pool_for(power), int(words.get("upcast") or power.level or 0)
        grows = (words.get("higher") or words.get("more")) and slots
        for level in sorted({at for _, at in slots} | ({usual} if own else set())) if grows else [usual]:
            with suppress(Refusal):
                option = self._at(power, {"level": level} if level != usual else {})
                if slots:
                    option.pools = tuple(name for name, at in slots if at == level or not grows)
                    option.pools += (own.name,) if own and level == usual else ()
                    option.is_slotted, option.price = power.is_spell, level
                yield option
        if words.get("again") in ("action", "bonus"):
            option = self._at(power, {})
            option.time, option.again, option.concentrates = str(words["again"]), True, False
            option.pools, option.price = (), 0
            yield option

    def _at(self, power: Activity, words: dict[str, Value]) -> Option:
        option = Option(self._own, power, self.area, words)
        if power.level is not None and power.verb != "attack":
            cast = casting.at_its_level(self._play, self._own, power, words)
            option.reach, option.strikes = reach(cast, self.area), int(cast.words.get("strikes") or 1)
        return option


def is_a_plain_weapon(option: Option) -> bool:
    return option.power.verb == "attack" and option.time == "action" and not (option.pools or option.needs)


def is_an_attack(part: Sequence[Option]) -> bool:
    """Whether the part takes one of the creature's attacks, and does not merely come with them."""
    return any(each.power.verb == "attack" for each in part)


def _split(options: Sequence[Option], test: Callable[[Option], object]) -> tuple[list[Option], list[Option]]:
    return [each for each in options if test(each)], [each for each in options if not test(each)]
