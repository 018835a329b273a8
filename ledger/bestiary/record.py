"""One creature as a file gives it, and how that becomes an entry.

Each reader only finds the fields. They are read here, so that every format has the same rules.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import attrs

from ledger.base import limits
from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import listed, shortened
from ledger.bestiary import arsenal, defences, markup, misspelt, values
from ledger.bestiary.actions import ActionText
from ledger.bestiary.prose import damage
from ledger.bestiary.values import ABILITY_NAMES, Unreadable, is_empty, unreadable, whole
from ledger.model.creature import Creature, Pool, modifier
from ledger.model.entry import DEPTH, Entry
from ledger.model.stats import ABILITIES, ALL_SKILLS, CHALLENGE_RATINGS, CREATURE_TYPES, SKILLS, Value

SAVES = tuple(f"{ability}-save" for ability in ABILITIES)
_HIGHEST_SCORE = 50

Data = dict[str, Any]

_LONGEST_CHAIN = 20


@attrs.define
class Record:
    """A field that is absent is one that the file does not have; an empty one says that there is none."""

    fields: dict[str, object] = attrs.field(factory=dict)
    # What the file calls each field, for naming the one at fault.
    labels: dict[str, str] = attrs.field(factory=dict)
    actions: list[ActionText] = attrs.field(factory=list)
    assumed: list[str] = attrs.field(factory=list)
    book: str = ""
    # A spreadsheet may leave out any column. In the other formats, a missing score means a damaged file.
    scores_optional: bool = False
    # What a character's reader adds to the entry: its classes, pools, features and spells.
    finish: Callable[[Entry], Entry] = lambda entry: entry

    def put(self, field: str, value: object, label: str = "") -> None:
        self.fields[field], self.labels[field] = value, label or field

    def take(self, data: dict[str, object], **keys: str) -> None:
        """Put each field whose key the data has."""
        for field, name in keys.items():
            if name in data:
                self.put(field, data[name], name)

    def has(self, field: str) -> bool:
        return not is_empty(self.fields.get(field))

    def given(self, field: str) -> tuple[object, str]:
        """The value and its label, as the functions of `values` take them."""
        return self.fields.get(field), self.labels.get(field, field)


class Found(NamedTuple):
    """A record that has been found, and not yet read. `read` raises `Unreadable` if it is damaged.

    `misspelt` has a phrase for each of its keys that looks like a slip.
    """

    where: str
    name: object
    format: str
    read: Callable[[], Record]
    misspelt: Sequence[str] = ()


def damaged(where: str, name: object, cause: str) -> Found:
    def refuse() -> Record:
        raise Unreadable(cause)

    return Found(where, name, "", refuse)


def entry(found: Found, source: str) -> Entry:
    try:
        return _entry(found, source)
    except Unreadable as fault:
        raise Unreadable("; ".join([fault.message, *found.misspelt[:3]])) from None


def _entry(found: Found, source: str) -> Entry:
    record = found.read()
    record.assumed[:0] = found.misspelt
    if len(record.actions) > limits.ACTIONS:
        raise Unreadable(f"it has more than {limits.ACTIONS:,} traits and actions")
    name = markup.clean_name(markup.unmarked(found.name))
    if not name or len(name) > markup.LONGEST_NAME:
        raise unreadable("name", found.name, "a name") if found.name else Unreadable("the name is missing")
    scores = _scores(record)
    pb = _proficiency(record)
    stats: dict[str, Value] = {"size": _size(record), **scores, "pb": pb, "pc": record.has("pc")}
    stats |= (
        _type(record)
        | _challenge(record)
        | _bonuses(record, scores, pb)
        | _armor_and_health(record)
        | _movement(record)
    )
    defence_stats, guards, unread_defences = defences.read(
        {field: record.given(field) for field in defences.FIELDS if record.has(field)}
    )
    arms = arsenal.gather(record.actions, record.assumed, _count(record, "legendary"))
    stats |= defence_stats | _ungrappleable(record, defence_stats) | arms.stats | _figures(record)
    sheet = attrs.evolve(Creature(name).with_stats(stats), weapons=arms.weapons, powers=(*arms.powers, *guards))
    slots = {f"slot{level}": _count(record, f"slot{level}") for level in range(1, 10)}
    given = [Pool(name, count, count, "long") for name, count in slots.items() if count]
    sheet = attrs.evolve(sheet, pools=(*given, *arms.pools)).with_own_pools()
    book = shortened(markup.clean_name(record.book))
    assumed = tuple(dict.fromkeys(shortened(markup.clean_name(phrase), 200) for phrase in record.assumed))
    passages = (*arms.passages, *unread_defences)
    return record.finish(Entry(sheet, f"{source}, {book}" if book else source, assumed, passages, DEPTH))


def _type(record: Record) -> dict[str, Value]:
    """The first that the field names, as in `Medium humanoid (elf), neutral` or `swarm of Tiny beasts`."""
    named = re.search(rf"\b({'|'.join(CREATURE_TYPES)})s?\b", str(record.fields.get("type"))[:200].lower())
    return {"type": named[1]} if named else {}


def _challenge(record: Record) -> dict[str, Value]:
    rating = None if record.has("pc") else values.rating(record.fields.get("cr"))
    name = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}.get(rating or 0) or (rating is not None and f"{rating:g}")
    return {"cr": name} if name in CHALLENGE_RATINGS else {}


def _count(record: Record, field: str) -> int | None:
    """Of legendary actions, or of slots."""
    found = re.match(r"\d\d?\b", str(record.fields.get(field)))
    return int(found[0]) if found else None


def _size(record: Record) -> str:
    if record.has("size"):
        return values.size(*record.given("size"))
    kind = record.fields.get("type")
    if isinstance(kind, str) and re.match(rf"(?i)\W*({values.SIZE_WORDS})\b", values.plain(kind[:80])):
        return values.size(*record.given("type"))
    record.assumed.append("size medium")
    return "medium"


def _scores(record: Record) -> dict[str, int]:
    scores = {}
    for ability in ABILITIES:
        value, label = record.given(ability)
        if record.has(ability):
            scores[ability] = _score(value, label, record)
        elif record.has(f"{ability}-mod"):
            scores[ability] = 10 + 2 * whole(*record.given(f"{ability}-mod"), -5, 20)
            record.assumed.append("even ability scores (only modifiers are given)")
        elif not record.scores_optional:
            raise Unreadable(f"{record.labels.get(ability, ABILITY_NAMES[ability])} is missing")
    if missing := [ability.title() for ability in ABILITIES if ability not in scores]:
        record.assumed.append(f"{listed(missing)} 10")
    return dict.fromkeys(ABILITIES, 10) | scores


def _score(value: object, label: str, record: Record) -> int:
    text = values.plain(value[:200]) if isinstance(value, str) else ""
    if text.startswith(("+", "-")):
        raise unreadable(label, value, "an ability score: it reads as a modifier")
    score = whole(value, label, 0, _HIGHEST_SCORE)
    printed = re.search(r"\(([+-]\d\d?)\)", text)
    if printed and int(printed[1]) != modifier(score):
        record.assumed.append(f"{label} {score}, though its modifier is printed as {printed[1]}")
    return score


def _proficiency(record: Record) -> int:
    challenge = record.fields.get("cr")
    if record.has("pb") and re.search("[1-9]", str(record.fields["pb"])):
        return whole(*record.given("pb"), 1, 20)
    if printed := re.search(r"(?i)\bPB ?\+?([1-9])\b", str(challenge)[:200]):
        return int(printed[1])
    if (level := values.rating(challenge)) is not None:
        return values.proficiency(level)
    cause = f' (the challenge "{shortened(str(challenge), 20)}" could not be read)' if record.has("cr") else ""
    record.assumed.append(f"proficiency bonus +2{cause}")
    return 2


def _bonuses(record: Record, scores: dict[str, int], pb: int) -> dict[str, int]:
    plain = Creature("").with_stats(scores)
    found: dict[str, int] = {}
    zeros = []
    for group, names in (("skills", ALL_SKILLS), ("saves", SAVES)):
        label = record.given(group)[1]
        listing = values.bonuses(*record.given(group))
        if isinstance(written := record.fields.get(group), str):
            record.assumed += misspelt.bonuses_in(written, label)
        for name in (each for each in names if each in listing or each in record.fields):
            value, where = listing.get(name), f"{name.removesuffix('-save')} in {label}"
            if record.has(name):
                value, where = record.given(name)
            if values.truth(value):
                found[name] = plain.bonus(name) + pb
                record.assumed.append(f"{group} listed with no figure add the proficiency bonus")
            elif values.truth(value) is None:
                try:
                    found[name] = whole(value, where, -20, 100)
                except Unreadable as fault:
                    # A skill that no grapple uses is not worth the whole creature.
                    if name in (*SKILLS, *SAVES):
                        raise
                    record.assumed.append(f"{name} is untrained ({fault.message})")
                    continue
                if not found[name] and "+" not in str(value):
                    zeros.append(name)
        if not {group, *(SKILLS if group == "skills" else names)} & record.fields.keys():
            record.assumed.append(f"no trained {group}")
    # Training never lowers a bonus, so a bare zero below the modifier stands for a blank, as do the others.
    if any(plain.bonus(name) > 0 for name in zeros):
        record.assumed.append("a save or skill of 0 is untrained")
        return {name: bonus for name, bonus in found.items() if name not in zeros}
    return found


def _armor_and_health(record: Record) -> dict[str, Value]:
    stats: dict[str, Value] = {}
    if record.has("ac"):
        stats["ac"] = whole(*record.given("ac"), 0, 100)
    else:
        record.assumed.append("AC 10 + Dex")
    if (hp := _hit_points(record)) is not None:
        stats["hp"] = hp
    return stats


def _ungrappleable(record: Record, defence_stats: dict[str, Value]) -> dict[str, Value]:
    if record.has("ungrappleable"):
        return {"ungrappleable": _yes(record, "ungrappleable")}
    if not (defence_stats.get("ungrappleable") or {"immunities", "ungrappleable"} & record.fields.keys()):
        record.assumed.append("can be grappled")
    return {}


def _figures(record: Record) -> dict[str, Value]:
    """The stats that a field gives outright, which beat what the prose says."""
    stats: dict[str, Value] = {}
    for name, least in (("attacks", 0), ("spell-dc", 0), ("spell-hit", -20)):
        if record.has(name) and (figure := whole(*record.given(name), least, 100)):
            stats[name] = figure
    if found := re.match(r"[+-]\d\d?\b", values.plain(str(record.fields.get("initiative"))[:20])):
        stats["initiative"] = int(found[0])
    if record.has("evasion"):
        stats["evasion"] = True
    return stats | ({"caster": str(record.fields["caster"])} if record.fields.get("caster") in ABILITIES else {})


def _hit_points(record: Record) -> int | None:
    value, label = record.given("hp" if record.has("hp") else "hit-dice")
    if isinstance(value, str) and re.match(r"(?i)\d+d\d", value.strip()):
        try:
            mean = damage.mean(value.partition("(")[0])
        except Refusal:
            raise unreadable(label, value, "a number or dice") from None
        record.assumed.append("HP is the average of the hit dice")
        return whole(max(mean, 1), label)
    if isinstance(value, str) and (now := re.fullmatch(r"(\d{1,7}) ?/ ?(\d{1,7})", value.strip())):
        # A character's sheet has what is left, and then the maximum.
        value = now[2] if int(now[1]) <= int(now[2]) else value
    if record.has("hp") and (hp := whole(value, label, 0)):
        return hp
    # At 0 it would join the fight incapacitated.
    record.assumed.append("HP is not tracked")
    return None


def _yes(record: Record, field: str) -> bool:
    """A column of yes and no, or of speeds."""
    value, label = record.given(field)
    answer = values.truth(value)
    return values.distance(value, label) > 0 if answer is None else answer


def _movement(record: Record) -> dict[str, Value]:
    speeds = values.speeds(*record.given("speed")) if record.has("speed") else {}
    if record.has("walk"):
        speeds["walk"] = values.distance(*record.given("walk"))
    for mode in ("fly", "swim", "climb", "burrow", "hover"):
        if record.has(mode) and _yes(record, mode):
            speeds[mode] = None
    if "hover" in str(record.fields.get("fly")).lower():
        speeds["hover"] = None
    walk = speeds.get("walk")
    if walk is None:
        walk = 0 if "walk" in record.fields or any(speeds.values()) else 30
        if walk or not speeds:
            record.assumed.append(f"speed {walk}")
    # A column of bare numbers says nothing of other ways to move.
    if not re.search("[a-z]", str(record.fields.get("speed", "")).lower()):
        for mode in ("swim", "fly"):
            if mode not in record.fields:
                record.assumed.append(f"cannot {mode}")
    moves = {mode for mode, feet in speeds.items() if feet != 0}
    flies = bool(moves & {"fly", "hover"})
    return {"speed": walk, "swims": "swim" in moves, "flies": flies, "hovers": "hover" in moves}


@attrs.define
class RecordIndex:
    """The records that are loaded together, since one may build on another.

    `parts` holds what a format keeps apart from its creature, under the creature's key and a section.
    """

    records: dict[tuple[str, str, str], Data] = attrs.field(factory=dict)
    parts: dict[tuple[str, str], dict[str, Data]] = attrs.field(factory=dict)

    def keep(self, format: str, name: object, data: Data, book: object = "") -> None:
        self.records.setdefault((format, key(str(name)), key(str(book))), data)

    def base(self, format: str, name: object, depth: int, book: object = "") -> Data:
        """The record that another builds on, which is itself `depth` records up the chain."""
        found = self.records.get((format, key(str(name)), key(str(book))))
        called = shortened(f"{name} ({book})" if book else str(name))
        if found is None:
            raise Unreadable(f"it builds on {called}, which is not in the files loaded with it")
        if depth >= _LONGEST_CHAIN:
            raise Unreadable(f"it builds on {called} in a circle, or through more than {_LONGEST_CHAIN} others")
        return found
