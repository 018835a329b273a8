"""A creature's actions and traits as weapons, powers and stats, with a passage for whatever is left over."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from ledger.base.names import key
from ledger.base.text import listed, shortened
from ledger.bestiary import actions, markup
from ledger.bestiary.actions import ActionText, Section
from ledger.bestiary.markup import untagged
from ledger.bestiary.prose import (
    attacks,
    common,
    damage,
    guards,
    multiattack,
    passages,
    repairs,
    saves,
    sequels,
    spells,
    traits,
)
from ledger.bestiary.prose.attacks import Attack
from ledger.bestiary.prose.clauses import sentences
from ledger.bestiary.prose.hits import Case, Hit
from ledger.bestiary.values import plain
from ledger.library.powers import words_of
from ledger.model.activity import Activity
from ledger.model.creature import Pool
from ledger.model.entry import VARIANTS, Passage
from ledger.model.stats import Value
from ledger.model.words import LEGENDARY

Words = dict[str, Value]

_LONGEST = 3000
# Not its weapon's name, or `kraken bite ana` would find it.
_FOLLOW_UP = "Follow-up"
_COSTS = {"bonus action": "bonus", "reaction": "reaction", "lair action": "free", "trait": "free"}
_USUAL_LEGENDARY_ACTIONS = 3
_SMITE = sequels.pattern(
    r"(?:on a hit, )?NAME can expend a spell slot to deal (?:an extra )?\d+ \((?P<dice>[1-9]d[1-9]\d?)\) "
    r"(?P<type>TYPE) damage, plus (?:an extra )?\d+ \((?P<more>[1-9]d[1-9]\d?)\) \w+ damage for each level .*above 1st"
)
_AGAIN = sequels.pattern(
    r"(?:on a hit, )?NAME can (?:use a bonus action to )?make a second ([\w ]{1,30}?) attack(?: as a bonus action)?"
)
_OF_ITS_OWN_USE = ("cost", "kind", "versatile", "uses", "per", "recharge", "spends", "needs")
_LEGENDARY_ACTIONS = re.compile(
    r"(?i)can take (\d|two|three|four|five) legendary actions?|legendary action uses\W+(\d)"
)
_ONE_OF = re.compile(r"(?i)(?:one of the following[\w ]{0,30}|as detailed below[^.]{0,80})[:.]")
_MAGIC = re.compile(r"(?i)\bmagically\b|\bthis magic\b|\bmagical\b(?! (?:healing|darkness))")
_BURSTS = re.compile(r"(?i)when [\w' -]{1,40} dies\b")
_AURA = re.compile(r"(?i)\b(start|end)s its turn (?:within|in an? \d+-foot|in the aura)")
_ONE_TARGET = re.compile(
    r"(?i)\b(?:one|a single) (?!or more|of\b)(?:[\w-]+ ){0,4}?(?:creature|humanoid|target|beast)\b"
)
# `The dragon makes a tail attack`, and `The kraken uses Lightning Storm`.
_BORROWED = re.compile(
    r"(?i)(?:(?P<when>when [^.]{1,200}), )?"
    r"(?:(?P<before>the [^.]{1,120}?),? and (?:then )?(?:it )?|(?:(?!if |when )[\w' -]{1,40}? )??)"
    r"(?:(?:(?:(?:makes|can make) (?:one|an?) (?:melee )?attack|attacks(?: once)?) with (?:its|his|her|their)"
    r" (?P<with>[\w' -]{1,40}?)|(?:makes|can make) (?:one|an?) (?:(?P<weapon>[\w' -]{1,40}?) attack"
    r"|(?P<strike>unarmed strike)))(?P<whom> against [^.]{1,120}+)?"
    r"|uses (?:its |his |her )?(?P<power>[\w' -]{1,40}?)(?: action)?)(?:\.|$)"
)


class Arsenal(NamedTuple):
    weapons: tuple[Activity, ...]
    powers: tuple[Activity, ...]
    stats: Words
    passages: tuple[Passage, ...]
    pools: tuple[Pool, ...]


def gather(listed: Sequence[ActionText], assumed: list[str], legendary: int | None = None) -> Arsenal:
    """`legendary` is how many such actions it has in a round, if a field of the file says."""
    gatherer = _Gatherer(assumed)
    tidy = list(_under_headings(option for action in listed for option in _options(_tidied(action, assumed))))
    if said := next(filter(None, (_LEGENDARY_ACTIONS.search(f"{each.name}: {each.text}") for each in tidy)), None):
        legendary = legendary or traits.NUMBERS.get((said[1] or "").lower()) or int(said[1] or said[2])
    tidy = [each for each in tidy if not _is_a_preamble(each)]
    if any(each.section == "legendary action" for each in tidy):
        gatherer.pools[LEGENDARY] = Pool(LEGENDARY, count := legendary or _USUAL_LEGENDARY_ACTIONS, count, "turn")
        assumed += [] if legendary else [f"{count} legendary actions"]
    gatherer.names = [actions.short_name(each.name) for each in tidy]
    gatherer.magical = any(traits.has_magical_weapons(each.text) for each in tidy if each.section == "trait")
    # An action may name a weapon or a power that is printed after it.
    rest = [each for each in tidy if not gatherer.read_alone(each)]
    for action in sorted(rest, key=lambda each: (traits.is_multiattack(each.name), each.section == "legendary action")):
        gatherer.read_dependent(action)
    return gatherer.result()


def _is_a_preamble(action: ActionText) -> bool:
    """The text that opens the legendary actions."""
    found = _LEGENDARY_ACTIONS.search(f"{action.name}: {action.text}")
    return action.section == "legendary action" and bool(found and found.start() < 120)


def _under_headings(listed: Iterable[ActionText]) -> Iterator[ActionText]:
    """Running text has the choices of `Breath Weapons (Recharge 5-6)` as actions after it."""
    heading = None
    for action in listed:
        if actions.uses(action.name) and _ONE_OF.search(action.text) and not re.search(r"(?i)\bdc\b|:.", action.text):
            heading = action
        elif heading and key(action.name.split()[-1]) in key(heading.name) and "(" not in action.name:
            shared = actions.short_name(heading.name)
            yield action._replace(name=action.name + heading.name[len(shared) :], heading=shared)
        else:
            heading = None
            yield action


def _tidied(action: ActionText, assumed: list[str]) -> ActionText:
    name = markup.clean_name(markup.unmarked(untagged(action.name)))
    name = shortened(name, markup.LONGEST_NAME).strip(" .:") or action.section.title()
    lines = markup.lines(untagged(repairs.with_commas(action.text[: 4 * _LONGEST])))
    written = plain(markup.flowing("\n".join(lines)))
    if len(written) > _LONGEST:
        written = shortened(written, _LONGEST)
        assumed.append(f"{actions.short_name(name)} ends after {_LONGEST:,} characters")
    written = repairs.spelled_out(re.sub(r" (?=[,.)](?: |$))", "", written))
    text = markup.with_digits(written)
    if text != written:
        assumed.append(f"letters in the numbers of {actions.short_name(name)} are digits")
    section = "bonus action" if text.lower().startswith("as a bonus action") else action.section
    return action._replace(name=name, text=text, section=section)


def _options(action: ActionText) -> Iterator[ActionText]:
    """Each breath of a dragon's Breath Weapons is an action of its own."""
    several = not action.weapon and len(re.findall(r"(?i)saving throw", action.text)) > 1
    parts = list(passages.split(action.text)) if several and not attacks.START.search(action.text) else []
    if sum(bool(name) for name, _ in parts) < 2:
        yield action
        return
    remark = action.name[len(actions.short_name(action.name)) :]
    for name, text in parts:
        if name or len(sentences(text)) > 1:
            named = name + remark if name else action.name
            yield action._replace(name=named, text=text, heading=actions.short_name(action.name))


class _Gatherer:
    def __init__(self, assumed: list[str]) -> None:
        self.assumed, self.magical = assumed, False
        self.weapons: dict[str, Activity] = {}
        self.powers: dict[str, Activity] = {}
        self.stats: Words = {}
        self.passages: list[Passage] = []
        self.pools: dict[str, Pool] = {}
        self.names: list[str] = []  # Of all its actions.

    def result(self) -> Arsenal:
        powers = tuple(map(self._in_brief, self.powers.values()))
        return Arsenal(tuple(self.weapons.values()), powers, self.stats, tuple(self.passages), (*self.pools.values(),))

    def _in_brief(self, power: Activity) -> Activity:
        """A spell need not repeat its caster's DC, or say that it takes no slot where there are none."""
        idle = {"dc": self.stats.get("spell-dc")} | ({} if "slot1" in self.pools else {"spends": None})
        words = {name: value for name, value in power.words.items() if (name, value) not in idle.items()}
        return Activity(power.name, power.verb, words) if power.verb == "cast" else power

    def read_alone(self, action: ActionText) -> bool:
        """Read an attack or a save. False if it is neither."""
        if traits.is_multiattack(action.name):
            return False
        name = actions.short_name(action.name)
        may_be_common = action.section != "legendary action" and "spellcasting" not in name.lower()
        if may_be_common and (trait := common.read(name, action.text, self.names)):
            self._add_power(action._replace(section="action"), trait.words, trait.terms, trait.left, action.section)
            return True
        attack = self._attack(action, name) if action.section != "trait" or action.weapon else None
        if attack:
            self._add_attack(action, name, attack)
            return True
        save = saves.read(self._without_limb(action.text), name, self.assumed, action.section in ("trait", "reaction"))
        # A trait's save alone would only be a die to roll.
        if not save or (action.section == "trait" and save.words.keys() <= {"save", "dc"}):
            return False
        words, whom = dict(save.words), " ".join(save.terms)
        words |= {"magical": True} if _MAGIC.search(action.text) else {}
        words |= {"targets": 1} if _ONE_TARGET.search(whom) and not re.search(r"(?i)\b(?:each|every)\b", whom) else {}
        if _BURSTS.search(whom):
            words["offered"] = "drops"
        elif action.section == "trait" and (aura := _AURA.search(whom)):
            words |= {"always": True, "area": f"turn-{aura[1].lower()}"}
        self._add_power(action, words, save.terms, save.left)
        return True

    def read_dependent(self, action: ActionText) -> None:
        if traits.is_multiattack(action.name):
            count = traits.attack_count(action.text, [weapon.name for weapon in self.weapons.values()])
            if count:
                self.stats.setdefault("attacks", count)
                return self._add_multiattack(action)
            self.assumed.append("one attack (its Multiattack gives no fixed number)")
        known = dict(self.stats)
        figures = traits.spellcasting(f"{action.name}. {action.text}")
        # Of several lists of spells, the one that is not innate has the most.
        self.stats = self.stats | figures if key(action.name) == "spellcasting" else figures | self.stats
        if not traits.is_multiattack(action.name) and (
            self._add_spells(action, figures) or (action.section != "trait" and self._borrow(action))
        ):
            return None
        text = self._without_limb(action.text)
        if traits.is_evasion(action.name, text):
            self.stats["evasion"], text = True, ""
        elif traits.has_magical_weapons(text) and len(sentences(text)) == 1:
            return self._add_passage(action, action.name, "stats", [text], [])
        elif (action.section not in ("trait", "action") or actions.uses(action.name)) and self.stats == known:
            return self._add_power(action, {"unapplied": "all but its cost"}, [], [text])
        return self._add_passage(action, action.name, "stats" if self.stats != known else "", [], [text])

    def _add_spells(self, action: ActionText, figures: Words) -> bool:
        """Those of a list, or those that the action casts."""
        shared = spells.components(action.text) | ({"dc": figures["spell-dc"]} if "spell-dc" in figures else {})
        listing = spells.listed(action.text, action.name == "Spells")
        self.pools |= {f"slot{at}": Pool(f"slot{at}", count, count, "long") for at, count in listing.slots.items()}
        if level := spells.caster_level(action.text):
            self.stats["level"] = level
        cast = [] if action.name == "Spells" else spells.cast(action.text)
        if listing.spells:
            at_will = [each._replace(words={"spends": None}) for each in cast if "at will" in action.text]
            for each in (*listing.spells, *at_will):
                self.powers.setdefault(
                    key(each.name), Activity(each.name, "cast", {"from": each.name} | shared | each.words)
                )
            lacking = [each.name for each in listing.spells if not each.is_known]
            left = [f"the library lacks {listed(lacking)}"] * bool(lacking)
            if lacking or action.name != "Spells":
                self._add_passage(action, action.name, "stats", [], left)
            return True
        short, left = actions.short_name(action.name), sentences(action.text)[1:]
        is_one = len(cast) == 1 and "spellcasting" not in short.lower()
        for each in cast:
            named = (
                action
                if is_one
                else action._replace(name=each.name + action.name[len(short) :], heading=short * bool(cast[1:]))
            )
            own = named._replace(section="action") if action.section in ("trait", "reaction") else named
            self._add_power(own, {"from": each.name} | shared | each.words, [], left, action.section, "cast")
        return bool(cast)

    def _add_multiattack(self, action: ActionText) -> None:
        """It may go on to say what happens if both attacks hit."""
        texts = sentences(action.text)
        at = next((at for at, text in enumerate(texts) if re.match(r"(?i)if [^,]*\bhits?\b", text)), len(texts))
        hit = Hit.of(action.name, self.assumed, texts[at:])
        self._add_passage(action, action.name, "stats", texts[:at], hit.main.unread)
        weapons, powers = list(self.weapons.values()), list(self.powers.values())
        if order := multiattack.makes(
            " ".join(f"{each}." for each in texts), weapons, powers, int(self.stats["attacks"] or 0)
        ):
            self.powers.setdefault("multiattack", Activity("Multiattack", "act", {"makes": order}))
        for case in hit.cases:
            self._add_follow_up(action, action.name, case)

    def _without_limb(self, text: str) -> str:
        stats, rest = traits.limb(text)
        self.stats = stats | self.stats
        return rest

    def _attack(self, action: ActionText, name: str) -> Attack | None:
        fields = action.weapon
        printed = attacks.read(action.text, name, [] if action.trusted else self.assumed)
        if not fields:
            if printed and printed.hit is None:
                self.assumed.append(f"{name} hits with the Str modifier (its bonus could not be read)")
            return printed
        parts = damage.parts_of(fields.dice) if fields.dice else []
        if printed and not action.trusted:
            return printed._replace(hit=fields.hit if printed.hit is None else printed.hit)
        printed = printed or Attack(None, False, False, [], rest=action.text)
        return printed._replace(
            hit=fields.hit, ranged=bool(fields.words.get("ranged")), spell=fields.kind == "spell", damage=parts
        )

    def _add_attack(self, action: ActionText, name: str, attack: Attack) -> None:
        rest = sentences(self._without_limb(attack.rest))
        hit = Hit.of(name, self.assumed, rest, guards.target_size(attack.terms))
        rider = hit.main
        # Some files count a save's damage among the hit's.
        parts = attack.damage
        if action.trusted and rider.save and (not (own := attacks.read(action.text, name, [])) or own.damage != parts):
            parts = [part for part in parts if part not in rider.outcome.damage]
        terms, left = [attack.terms], [*attack.passed, *rider.unread]
        words = hit.words(parts)
        if action.section not in ("action", "bonus action") and not action.weapon and attack.hit is not None:
            roll = {"hit": attack.hit} | ({"ranged": True} if attack.ranged else {})
            self._add_power(action, roll | words, terms, left)
            for case in hit.cases:
                self._add_follow_up(action, name, case)
            return
        if action.weapon and (action.trusted or not action.text):
            kind = action.weapon.kind
        else:
            kind = "spell" if attack.spell else actions.guessed_kind(name, attack.ranged, self.assumed)
        words, left = sequels.read({"hit": attack.hit} | words, terms, left)
        if action.weapon and (larger := action.weapon.words.get("versatile")):
            two_handed = [part for part in damage.parts_of(str(larger)) if part in parts or part not in attack.damage]
            words["versatile"] = hit.words(two_handed)["damage"]
        bare = Activity.weapon(name, kind, attack.hit, None, attack.ranged)
        weapon = self._keep(self._weapon(action, bare, words), action)
        left = [each for each in left if not self._add_other_dice(action, weapon, each)]
        left = [each for each in left if not self._add_extra(weapon, each)]
        self._add_passage(
            action, weapon.name, "weapon", terms + ["Add ranged to use it at range"] * attack.either, left
        )
        for case in hit.cases:
            if (facts := sequels.facts_of(case.terms)) and not case.rider.does_more:
                more = sequels.placed(weapon.words, "if", facts, damage.words(case.rider.outcome.damage))
                self.weapons[key(weapon.name)] = weapon = weapon.with_words(more)
                continue
            if (whole := hit.variant(case, parts)) is None:
                self._add_follow_up(action, weapon.name, case)
                continue
            variant = self._weapon(action, attrs.evolve(weapon, name=weapon.name + VARIANTS[case.kind]), whole)
            self.weapons[key(variant.name)] = variant
            if case.kind == "charge" and (rides := common.riding(case.rider)):
                self.powers.setdefault("charge", Activity("Charge", "act", rides | common.only_with(weapon.name)))
            self._add_passage(
                action._replace(name=variant.name), variant.name, "weapon", [case.terms], case.rider.unread
            )

    def _add_other_dice(self, action: ActionText, weapon: Activity, text: str) -> bool:
        """Where only the GM can tell when they count, they make a second weapon. False if the text gives none."""
        if (halved := re.fullmatch(r"(?i)or half damage ((?:if|when) .*)", text)) and (
            facts := sequels.facts_of(halved[1])
        ):
            words = {"always": True} | sequels.placed({}, "if", facts, {"enfeebled": "half"})
            self.powers.setdefault("halfdamage", Activity("Half Damage", "act", words))
            return True
        dice, condition = sequels.other_dice(text, weapon.words) or ("", "")
        name = weapon.name + VARIANTS["charge" if guards.is_a_run_up(condition) else "other"]
        if not dice or not text.endswith(condition) or key(name) in self.weapons:
            return False
        self.weapons[key(name)] = Activity(name, "attack", weapon.words | {"damage": dice})
        self._add_passage(action._replace(name=name), name, "weapon", [condition], [])
        return True

    def _add_extra(self, weapon: Activity, text: str) -> bool:
        """What it may choose to add to a hit: a slot's worth of damage, or a bonus attack."""
        if smite := _SMITE.fullmatch(text):
            dice, kind = smite["dice"].replace(" ", ""), smite["type"].lower()
            name, words = "Smite", words_of(f"free level=1 extra={dice}[{kind}] higher={smite['more']}[{kind}]")
        elif (again := _AGAIN.fullmatch(text)) and key(again[1]).rstrip("s") == key(weapon.name).rstrip("s"):
            name, words = f"Second {weapon.name}", {"cost": "bonus", "with": weapon.name}
        else:
            return False
        self._add_power(ActionText(name, ""), words, [f"when {weapon.name} hits"], [])
        return True

    def _add_follow_up(self, action: ActionText, name: str, case: Case) -> None:
        """Damage rides on the attack, so that a critical hit doubles it. Anything else comes after."""
        count = sum(each.name.startswith(_FOLLOW_UP) for each in self.powers.values())
        title, rider = f"{_FOLLOW_UP} {count + 1}" if count else _FOLLOW_UP, case.rider
        rides = not (rider.does_more or traits.is_multiattack(name))
        words, unread = sequels.read(rider.words("extra" if rides else "damage"), [], rider.unread)
        self.powers[key(title)] = Activity(title, "act", words | {"cost": "free"})
        how = f"{name} with using={key(title)}" if rides else f"after {name} hits"
        left = [f"{damage.labelled(rider.sure)} damage, whatever the save"] if rider.sure else []
        self._add_passage(
            action._replace(name=title), title, "power", [f"{how}, {case.terms}".strip(", ")], left + unread
        )

    def _weapon(self, action: ActionText, weapon: Activity, words: Words) -> Activity:
        words = dict(words)
        dice = words.pop("damage", None)
        if (self.magical and weapon.kind != "spell" and dice) or (action.weapon and action.weapon.words.get("magical")):
            words["magical"] = True
        words |= _cost(action._replace(section="action") if action.section == "trait" else action)
        ranged = bool(weapon.words.get("ranged"))
        return Activity.weapon(weapon.name, weapon.kind, weapon.hit, str(dice) if dice else None, ranged, words)

    def _keep(self, weapon: Activity, action: ActionText) -> Activity:
        """The remark in brackets, or else a number, is added only where it tells two different weapons apart."""
        if key(weapon.name) in self.weapons:
            weapon = attrs.evolve(weapon, name=action.name)
        if self.weapons.get(key(weapon.name), weapon) != weapon:
            weapon = attrs.evolve(weapon, name=f"{action.name} {len(self.weapons) + 1}")
        return self.weapons.setdefault(key(weapon.name), weapon)

    def _add_power(
        self, action: ActionText, words: Words, terms: list[str], left: list[str], section: Section | None = None,
        verb: str = "act",
    ) -> None:  # fmt: skip
        """`section` is where it is printed, if that does not give its cost."""
        short = actions.short_name(action.name)
        words, left = sequels.read(words, terms, left)
        is_passive = words.keys() & {"always", "offered"}
        power = Activity(short, verb, words | _cost(action._replace(section="action") if is_passive else action))
        action = action._replace(section=section or action.section)
        choices = [short, f"{short} ({action.section.split()[0]})", f"{short} {len(self.powers) + 1}"]
        # Under a weapon's name or a verb's, it would be used when that was meant.
        for name in choices[key(short) in (*self.weapons, "attack", "move") :]:
            power = attrs.evolve(power, name=name)
            if self.powers.setdefault(key(name), power) == power:
                break
        self._add_passage(action, power.name, "power", terms, left)

    def _borrow(self, action: ActionText) -> bool:
        found = _BORROWED.match(action.text)
        if not found:
            return False
        rest = sentences(action.text[found.end() :])
        left = [found["before"] or ""]
        if found["power"]:
            source = self.powers.get(key(found["power"])) or self.weapons.get(key(found["power"]))
        else:
            named = key(found["with"] or found["weapon"] or found["strike"])
            source = next(filter(None, map(self.weapons.get, (named, f"{named}s", named.removesuffix("s")))), None)
        if not source or (source.verb == "attack" and source.hit is None):
            return False
        words = {word: value for word, value in source.words.items() if word not in _OF_ITS_OWN_USE}
        terms, name = [found["when"] or "", f"as {source.name}{found['whom'] or ''}"], actions.short_name(action.name)
        more = rest and rest[0].lower().startswith(("if the attack hits", "on a hit")) and source.verb == "attack"
        hit = Hit.of(name, self.assumed, rest if more else [])
        if more:
            parts = [
                part._replace(type=part.type or str(words.get("type", "")) or None)
                for part in (damage.parts_of(str(words["damage"])) if "damage" in words else [])
            ]
            words = {word: words[word] for word in ("hit", "magical", "ranged") if word in words} | hit.words(parts)
        elif source.verb == "attack":
            words = {"with": source.name}
        self._add_power(action, words, terms, [*left, *(hit.main.unread if more else rest)])
        for case in hit.cases:
            self._add_follow_up(action, name, case)
        return True

    def _add_passage(self, action: ActionText, name: str, became: str, terms: list[str], left: list[str]) -> None:
        remark = "" if name == action.name else action.name[len(actions.short_name(action.name)) :].strip(" ()")
        passage = Passage(name, action.section, became, _joined([remark, *terms]), _joined(left))
        if passage not in self.passages[-20:]:
            self.passages.append(passage)


def _cost(action: ActionText) -> Words:
    """What it takes of the turn, and of any pool. It can have only one of those."""
    if action.section == "legendary action":
        return {"spends": actions.legendary_cost(action.name)}
    uses = actions.uses(action.name)
    shared: Words = {"spends": action.heading.replace(":", "")} if uses and action.heading else {}
    return ({"cost": _COSTS[action.section]} if action.section in _COSTS else {}) | uses | shared


def _joined(pieces: list[str]) -> str:
    return ". ".join(bare for piece in pieces if (bare := piece.strip(" .")))
