"""What class levels give a character. Each class has a file here, with its subclasses.

They have the form of a house-rules file's `[classes]` and `[subclasses]`, as in docs/reference/house-rules.md.
What a feature does is in `../data/features/`, and how it grows is here. `others` lists the features that need no entry:
they are stats, choices or role-play, or part of another feature.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, cast

from ledger.base.names import did_you_mean, key
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, shortened
from ledger.dice.notation import parse
from ledger.library.powers import find, read_toml, words_of
from ledger.model.activity import Activity
from ledger.model.creature import HIT_DICE, Creature, Pool
from ledger.model.edition import Edition
from ledger.model.stats import Value, items
from ledger.model.values import changed
from ledger.model.words import Recovery

Table = Mapping[str, Any]

TOP_LEVEL = 20
PACT = "pact"
BUILT_IN = (
    "barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue", "sorcerer", "warlock",
    "wizard",
)  # fmt: skip
SLOTS = {"full": 1, "half": 2, "third": 3}  # How many levels in a class make one caster level.
# For slots of each level from 1st, the caster levels at which another is gained.
_GAINED_AT = ((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,))
_SUM = re.compile(r"\{([^{}]*)\}")


class Gains(NamedTuple):
    """`saves` are those that it is proficient in, and `pools` include those of its features."""

    stats: dict[str, Value]
    saves: list[str]
    features: list[Activity]
    pools: list[Pool]


def names(edition: Edition) -> list[str]:
    return list(dict.fromkeys((*BUILT_IN, *edition.homebrew.table("classes"))))


def subclass_names(edition: Edition) -> dict[str, str]:
    """Each with its class. This reads every file."""
    return {subclass: name for name in names(edition) for subclass in _subclasses(name, edition)}


def _class(name: str, edition: Edition) -> Table:
    """It is empty for a house's class in a fight under other rules."""
    own = edition.homebrew.table("classes").get(name)
    return own or (read_toml(f"classes/{name}.toml")["classes"][name] if name in BUILT_IN else {})


def _subclasses(name: str, edition: Edition) -> dict[str, Table]:
    shared = read_toml(f"classes/{name}.toml")["subclasses"] if name in BUILT_IN else {}
    return shared | {each: own for each, own in edition.homebrew.table("subclasses").items() if own["class"] == name}


def read(typed: str, level: int | None, edition: Edition | None) -> str:
    """`wizard:5` or `fighter:3,rogue:2`, checked, with every level written out. With no edition, any name will do."""
    known, found = names(edition) if edition else [], dict[str, int]()
    for each in typed.lower().split(","):
        name, colon, number = (part.strip() for part in each.partition(":"))
        if edition and name not in known:
            cause = f"There is no class called {shortened(name)}.{did_you_mean(name, known)}"
            raise Unknown(cause, hint=f"Use {listed(known, 'or')}.")
        stated = int(number) if number.isascii() and number.isdigit() and len(number) < 4 else 0
        if name in found or not (stated or not (colon or "," in typed)):
            raise Refusal("Each class is named once, with its level.", example="class=fighter:3,rogue:2")
        found[name] = stated or level or 1
    if level not in (None, total := sum(found.values())):
        raise Refusal(f"Those classes come to level {total}, not {level}.", hint="Leave out level=.")
    if total > TOP_LEVEL:
        raise Refusal(f"That comes to level {total}. The highest is {TOP_LEVEL}.")
    return ",".join(f"{name}:{each}" for name, each in found.items())


def subclass_named(name: str, typed: str, edition: Edition) -> str | None:
    """The short name of that class's subclass, from any of its names."""
    for short, table in _subclasses(name, edition).items():
        if _spelt(typed) in map(_spelt, (short, *table.get("also", ()))):
            return short
    return None


def _spelt(name: str) -> str:
    return key(name).replace("-", "")


def read_subclasses(typed: str, creature: Creature, edition: Edition) -> str:
    """`champion` or `champion,thief`, checked against the creature's classes."""
    found: dict[str, str] = {}
    for each in typed.split(","):
        name = next((name for name in creature.class_levels if subclass_named(name, each, edition)), None)
        if name is None:
            raise _no_subclass(each.strip(), creature, edition)
        if name in found:
            raise Refusal(f"A {name} has one subclass, and that names two. Keep one.")
        found[name] = subclass_named(name, each, edition) or ""
    return ",".join(found.values())


def _no_subclass(typed: str, creature: Creature, edition: Edition) -> Refusal:
    if name := next((name for name in names(edition) if subclass_named(name, typed, edition)), None):
        return Refusal(f"{typed} is a subclass of the {name}, which {creature.name} is not.", hint=f"Add class={name}.")
    known = subclass_names(edition)
    own = [each for each, name in known.items() if name in creature.class_levels]
    return Unknown(
        f"There is no subclass called {shortened(typed)}.{did_you_mean(typed, known)}",
        hint=f"Use {listed(own or known, 'or')}. For another, give its features with power lines, or in house rules.",
    )


def proficiency_bonus(level: int) -> int:
    return (level + 7) // 4


def hit_dice(creature: Creature, edition: Edition) -> list[int]:
    """The sides of each, largest first. With no class, they go by its size."""
    by_size = {"tiny": 4, "small": 6, "medium": 8, "large": 10, "huge": 12, "gargantuan": 20}[creature.size]
    levels = creature.class_levels.items()
    own = [_class(name, edition).get("hit-die", by_size) for name, level in levels for _ in range(level)]
    return sorted(own, reverse=True) or [by_size]


def pact_level(creature: Creature) -> int:
    """That of its pact slots."""
    return min((creature.class_levels.get("warlock", creature.character_level) + 1) // 2, 5)


def slot_pools(counts: list[int]) -> list[Pool]:
    return [Pool(f"slot{level}", count, count, "long") for level, count in enumerate(counts, 1) if count]


def others(creature: Creature, edition: Edition) -> set[str]:
    """The keys of its classes' features that need no entry."""
    tables = [read_toml("classes/any.toml"), *(table for table, _ in _tables(creature, edition))]
    return {key(name) for table in tables for name in table.get("others", ())}


def gains(creature: Creature, edition: Edition) -> Gains:
    """All that its classes give it, and the powers that its player chose, as they are at its level."""
    found, tables = Gains({}, [], [], []), list(_tables(creature, edition))
    if levels := creature.class_levels:
        found.saves.extend(_class(next(iter(levels)), edition).get("saves", ()))
        found.pools.extend(slot_pools(_slots(tables, edition.year)))
        found.pools.append(Pool(HIT_DICE, creature.character_level, creature.character_level, "long"))
    if casting := [table["caster"] for table, _ in tables if "caster" in table]:
        found.stats["caster"] = max(casting, key=creature.bonus)
    pools: dict[str, Pool] = {}
    for table, level in tables:
        found.saves.extend(ability for _, more in _reached(table.get("more-saves", {}), level) for ability in more)
        for name, value in _latest(table.get("stats", {}), level, creature):
            # Extra Attack from two classes does not add up.
            value = int(value) if isinstance(value, str) and value.isdigit() and name != "unarmed" else value
            found.stats[name] = max(value, cast(Any, found.stats.get(name, value)))
        for name, size in _latest(table.get("pools", {}), level, creature):
            most, per = size.split()
            if name not in pools or pools[name].max < int(most):
                pools[name] = Pool(name, int(most), int(most), cast(Recovery, per))
    found.features.extend(_features(tables, creature, edition))
    found.pools.extend(pools.values())
    found.pools.extend(Pool(each.name, each.uses.max, *each.uses) for each in found.features if each.uses)
    return found


def ability_for(power: str, creature: Creature, edition: Edition) -> str | None:
    """The best among its casting classes that have that spell or feature. None if it was given another `caster=`."""
    entry, found = find(power, edition.year), dict[str, bool]()
    for name, level in creature.class_levels.items():
        own = gains(changed(creature, classes=f"{name}:{level}"), edition)
        if ability := str(own.stats.get("caster") or ""):
            has_it = bool(entry and name in entry.classes) or any(each.name == power for each in own.features)
            found[ability] = has_it or found.get(ability, False)
    is_usual = creature.caster == max(found, key=creature.bonus, default=None)
    return max(filter(found.get, found), key=creature.bonus, default=None) if is_usual else None


def fitted(power: Activity, creature: Creature, edition: Edition) -> Activity:
    """An entry as that creature would have it, with the uses and dice of its level."""
    grown = gains(creature.with_power(power), edition).features
    return next((each for each in grown if key(each.name) == key(power.name)), power)


def _tables(creature: Creature, edition: Edition) -> Iterator[tuple[Table, int]]:
    """Every table that bears on it, with the level that it is read at."""

    def parts(table: Table, level: int) -> Iterator[tuple[Table, int]]:
        for part in (table, table.get(str(edition.year), {})):
            yield part, level
            yield from ((each, level) for name, each in part.get("with", {}).items() if creature.power(name))

    for name, level in creature.class_levels.items():
        yield from parts(_class(name, edition), level)
        for subclass, table in _subclasses(name, edition).items():
            if subclass in items(creature.subclass):
                yield from parts(table, level)
    if creature.powers and (creature.classes or creature.level):
        yield from parts(read_toml("classes/any.toml"), creature.character_level)


def _reached(by_level: Table | int, level: int) -> list[tuple[int, Any]]:
    """Its rows up to that level, in order. A bare number is the level of a feature that does not grow."""
    rows = {by_level: ""} if isinstance(by_level, int) else {int(at): value for at, value in by_level.items()}
    return [(at, rows[at]) for at in sorted(rows) if at <= level]


def _latest(section: Table, level: int, creature: Creature) -> Iterator[tuple[str, Any]]:
    for name, by_level in section.items():
        for _, value in _reached(by_level, level)[-1:]:
            yield name, filled(value, level, creature) if isinstance(value, str) else value


def filled(text: str, level: int, creature: Creature) -> str:
    """With each sum in braces worked out, to at least 1."""

    def total(found: re.Match[str]) -> str:
        dice = parse(found[1].replace("level", str(level))).bound(creature.term)
        if dice.terms:
            raise Refusal(f"{shortened(found[0])} has dice in it. Put them outside the braces.")
        return str(max(dice.flat, 1))

    return _SUM.sub(total, text)


def _features(tables: list[tuple[Table, int]], creature: Creature, edition: Edition) -> Iterator[Activity]:
    """The words of each level go on top of the earlier levels', and all of them on top of the entry's."""
    rows = [
        (at, name, filled(text, level, creature))
        for table, level in tables
        for section in ("features", "options")
        for name, by_level in table.get(section, {}).items()
        if section == "features" or creature.power(name)
        for at, text in _reached(by_level, level)
    ]
    home, grown = edition.homebrew, dict[str, tuple[Activity, dict[str, Value]]]()
    for _, name, text in sorted(rows, key=lambda row: row[0]):
        if key(name) not in grown:
            grown[key(name)] = home.powers.get(key(name)) or edition.library.get(key(name)) or Activity(name), {}
        grown[key(name)][1].update((home.read or words_of)(text) if text else {})
    for entry, more in grown.values():
        words = entry.words | more
        if words.get("uses", 1) is None:  # It has become unlimited.
            words = {name: value for name, value in words.items() if name not in ("uses", "per")}
        yield Activity(entry.name, entry.verb, words) if more else entry


def _slots(tables: list[tuple[Table, int]], year: int) -> list[int]:
    """A lone casting class rounds its caster level up, and in 2024 so does any half caster, from level 1."""
    kinds = [(SLOTS[table["slots"]], level) for table, level in tables if "slots" in table]
    casting = [(over, level) for over, level in kinds if level >= over or (over == 2 and year > 2014)]
    caster_level = 0
    for over in SLOTS.values():
        rounds_up = len(casting) == 1 or (over == 2 and year > 2014)
        caster_level += (sum(level for each, level in casting if each == over) + (over - 1) * rounds_up) // over
    return [sum(caster_level >= each for each in gained) for gained in _GAINED_AT]
