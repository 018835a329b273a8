"""A creature's actions and traits as weapons, powers and stats, with a passage for whatever is left over."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs

from ledger.base.names import key
from ledger.base.text import shortened
from ledger.bestiary import actions, markup
from ledger.bestiary.actions import ActionText
from ledger.bestiary.markup import untagged
from ledger.bestiary.prose import attacks, damage, guards, passages, repairs, saves, traits
from ledger.bestiary.prose.attacks import Attack
from ledger.bestiary.prose.clauses import sentences
from ledger.bestiary.prose.hits import Case, Hit
from ledger.bestiary.values import plain
from ledger.model.activity import Activity
from ledger.model.entry import VARIANTS, Passage
from ledger.model.stats import Value

Words = dict[str, Value]

_LONGEST = 3000
# Not its weapon's name, or `kraken bite ana` would find it.
_FOLLOW_UP = "Follow-up"
_COSTS = {"bonus action": "bonus", "reaction": "reaction", "legendary action": "free", "lair action": "free"}
_COSTS["trait"] = "free"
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


def gather(listed: Sequence[ActionText], assumed: list[str]) -> Arsenal:
    gatherer = _Gatherer(assumed)
    tidy = [option for action in listed for option in _options(_tidied(action, assumed))]
    gatherer.magical = any(traits.has_magical_weapons(each.text) for each in tidy if each.section == "trait")
    # An action may name a weapon or a power that is printed after it.
    for action in [each for each in tidy if not gatherer.read_alone(each)]:
        gatherer.read_dependent(action)
    return gatherer.result()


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
            yield action._replace(name=name + remark if name else action.name, text=text)


class _Gatherer:
    def __init__(self, assumed: list[str]) -> None:
        self.assumed, self.magical = assumed, False
        self.weapons: dict[str, Activity] = {}
        self.powers: dict[str, Activity] = {}
        self.stats: Words = {}
        self.passages: list[Passage] = []

    def result(self) -> Arsenal:
        return Arsenal(tuple(self.weapons.values()), tuple(self.powers.values()), self.stats, tuple(self.passages))

    def read_alone(self, action: ActionText) -> bool:
        """Read an attack or a save. False if it is neither."""
        if traits.is_multiattack(action.name):
            return False
        name = actions.short_name(action.name)
        attack = self._attack(action, name) if action.section != "trait" or action.weapon else None
        if attack:
            self._add_attack(action, name, attack)
            return True
        save = saves.read(self._without_limb(action.text), name, self.assumed, action.section in ("trait", "reaction"))
        # A trait's save alone would only be a die to roll.
        if not save or (action.section == "trait" and save.words.keys() <= {"save", "dc"}):
            return False
        self._add_power(action, save.words, save.terms, save.left)
        return True

    def read_dependent(self, action: ActionText) -> None:
        if traits.is_multiattack(action.name):
            count = traits.attack_count(action.text, [weapon.name for weapon in self.weapons.values()])
            if count:
                self.stats.setdefault("attacks", count)
                return self._add_multiattack(action)
            self.assumed.append("one attack (its Multiattack gives no fixed number)")
        elif action.section != "trait" and self._borrow(action):
            return None
        known = dict(self.stats)
        spells = traits.spellcasting(f"{action.name}. {action.text}")
        # Of several lists of spells, the one that is not innate has the most.
        self.stats = self.stats | spells if key(action.name) == "spellcasting" else spells | self.stats
        text = self._without_limb(action.text)
        if traits.is_evasion(action.name, text):
            self.stats["evasion"], text = True, ""
        elif traits.has_magical_weapons(text) and len(sentences(text)) == 1:
            return self._add_passage(action, action.name, "stats", [text], [])
        return self._add_passage(action, action.name, "stats" if self.stats != known else "", [], [text])

    def _add_multiattack(self, action: ActionText) -> None:
        """It may go on to say what happens if both attacks hit."""
        texts = sentences(action.text)
        at = next((at for at, text in enumerate(texts) if re.match(r"(?i)if [^,]*\bhits?\b", text)), len(texts))
        hit = Hit.of(action.name, self.assumed, texts[at:])
        self._add_passage(action, action.name, "stats", texts[:at], hit.main.unread)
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
        weapon = self._keep(
            self._weapon(action, Activity.weapon(name, kind, attack.hit, None, attack.ranged), words), action
        )
        self._add_passage(action, weapon.name, "weapon", terms, left)
        for case in hit.cases:
            if (whole := hit.variant(case, parts)) is None:
                self._add_follow_up(action, weapon.name, case)
                continue
            variant = self._weapon(action, attrs.evolve(weapon, name=weapon.name + VARIANTS[case.kind]), whole)
            self.weapons[key(variant.name)] = variant
            self._add_passage(
                action._replace(name=variant.name), variant.name, "weapon", [case.terms], case.rider.unread
            )

    def _add_follow_up(self, action: ActionText, name: str, case: Case) -> None:
        """Damage rides on the attack, so that a critical hit doubles it. Anything else comes after."""
        count = sum(each.name.startswith(_FOLLOW_UP) for each in self.powers.values())
        title, rider = f"{_FOLLOW_UP} {count + 1}" if count else _FOLLOW_UP, case.rider
        rides = not (rider.does_more or traits.is_multiattack(name))
        self.powers[key(title)] = Activity(title, "act", rider.words("extra" if rides else "damage") | {"cost": "free"})
        how = f"{name} with using={key(title)}" if rides else f"after {name} hits"
        left = [f"{damage.labelled(rider.sure)} damage, whatever the save"] if rider.sure else []
        self._add_passage(
            action._replace(name=title), title, "power", [f"{how}, {case.terms}".strip(", ")], left + rider.unread
        )

    def _weapon(self, action: ActionText, weapon: Activity, words: Words) -> Activity:
        words = dict(words)
        dice = words.pop("damage", None)
        if (self.magical and weapon.kind != "spell" and dice) or (action.weapon and action.weapon.words.get("magical")):
            words["magical"] = True
        if action.section in _COSTS and action.section != "trait":
            words["cost"] = _COSTS[action.section]
        ranged = bool(weapon.words.get("ranged"))
        return Activity.weapon(weapon.name, weapon.kind, weapon.hit, str(dice) if dice else None, ranged, words)

    def _keep(self, weapon: Activity, action: ActionText) -> Activity:
        """The remark in brackets, or else a number, is added only where it tells two different weapons apart."""
        if key(weapon.name) in self.weapons:
            weapon = attrs.evolve(weapon, name=action.name)
        if self.weapons.get(key(weapon.name), weapon) != weapon:
            weapon = attrs.evolve(weapon, name=f"{action.name} {len(self.weapons) + 1}")
        return self.weapons.setdefault(key(weapon.name), weapon)

    def _add_power(self, action: ActionText, words: Words, terms: list[str], left: list[str]) -> None:
        short = actions.short_name(action.name)
        cost: Words = {"cost": _COSTS[action.section]} if action.section in _COSTS else {}
        power = Activity(short, "act", words | cost)
        for name in (short, f"{short} ({action.section.split()[0]})", f"{short} {len(self.powers) + 1}"):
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
        words = {word: value for word, value in source.words.items() if word not in ("cost", "kind")}
        terms, name = [found["when"] or "", f"as {source.name}{found['whom'] or ''}"], actions.short_name(action.name)
        more = rest and rest[0].lower().startswith(("if the attack hits", "on a hit")) and source.verb == "attack"
        hit = Hit.of(name, self.assumed, rest if more else [])
        if more:
            parts = [
                part._replace(type=part.type or str(words.get("type", "")) or None)
                for part in (damage.parts_of(str(words["damage"])) if "damage" in words else [])
            ]
            words = {word: words[word] for word in ("hit", "magical", "ranged") if word in words} | hit.words(parts)
        self._add_power(action, words, terms, [*left, *(hit.main.unread if more else rest)])
        for case in hit.cases:
            self._add_follow_up(action, name, case)
        return True

    def _add_passage(self, action: ActionText, name: str, became: str, terms: list[str], left: list[str]) -> None:
        remark = "" if name == action.name else action.name[len(actions.short_name(action.name)) :].strip(" ()")
        passage = Passage(name, action.section, became, _joined([remark, *terms]), _joined(left))
        if passage not in self.passages[-20:]:
            self.passages.append(passage)


def _joined(pieces: list[str]) -> str:
    return ". ".join(bare for piece in pieces if (bare := piece.strip(" .")))
