"""What class levels give a character, from `classes.toml`."""

from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from ledger.base.names import did_you_mean, key
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, shortened
from ledger.library.powers import read_toml, words_of
from ledger.model.activity import Activity
from ledger.model.creature import Creature, Pool
from ledger.model.edition import Edition
from ledger.model.stats import Value
from ledger.model.words import Recovery

TOP_LEVEL = 20
HIT_DICE, PACT = "hit-dice", "pact"
# For slots of each level from 1st, the caster levels at which another is gained.
_GAINED_AT = ((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,))


class Gains(NamedTuple):
    """`saves` are those that it is proficient in."""

    stats: dict[str, Value]
    saves: list[str]
    features: list[Activity]
    pools: list[Pool]


def names(edition: Edition) -> list[str]:
    return list(read_toml("classes.toml"))


def read(typed: str, level: int | None) -> str:
    """`wizard:5` or `fighter:3,rogue:2`, checked and with every level written out."""
    known, found = read_toml("classes.toml"), dict[str, int]()
    for each in typed.lower().split(","):
        name, colon, number = (part.strip() for part in each.partition(":"))
        if name not in known:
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


def proficiency_bonus(level: int) -> int:
    return (level + 7) // 4


def hit_dice(creature: Creature) -> list[int]:
    """The sides of each, largest first. With no class, they go by its size."""
    known = read_toml("classes.toml")
    own = [known[name]["hit-die"] for name, level in creature.class_levels.items() for _ in range(level)]
    by_size = {"tiny": 4, "small": 6, "medium": 8, "large": 10, "huge": 12, "gargantuan": 20}[creature.size]
    return sorted(own, reverse=True) or [by_size]


def pact_level(creature: Creature) -> int:
    """That of its pact slots."""
    return min((creature.class_levels.get("warlock", creature.character_level) + 1) // 2, 5)


def slot_pools(counts: list[int]) -> list[Pool]:
    return [Pool(f"slot{level}", count, count, "long") for level, count in enumerate(counts, 1) if count]


def gains(creature: Creature, edition: Edition) -> Gains:
    found, levels = Gains({}, [], [], []), creature.class_levels
    if not levels:
        return found
    known = read_toml("classes.toml")
    found.saves.extend(known[next(iter(levels))]["saves"])
    found.pools.extend(slot_pools(_slots(levels, edition.year)))
    found.pools.append(Pool(HIT_DICE, creature.character_level, creature.character_level, "long"))
    if casting := [known[name]["caster"] for name in levels if "caster" in known[name]]:
        found.stats["caster"] = max(casting, key=creature.bonus)
    for name, level in levels.items():
        numbers = {
            "level": level, "half": (level + 1) // 2, "five_a_level": 5 * level, "cha": max(creature.bonus("cha"), 1),
        }  # fmt: skip
        _add_class(found, known[name], edition, numbers)
    return found


def _add_class(found: Gains, entry: Mapping[str, Any], edition: Edition, numbers: Mapping[str, int]) -> None:
    own = entry.get(str(edition.year), {})

    def reached(table: Mapping[str, Any]) -> Any:
        return next((table[str(each)] for each in range(numbers["level"], 0, -1) if str(each) in table), None)

    def section(title: str) -> list[tuple[str, Any]]:
        tables = {**entry.get(title, {}), **own.get(title, {})}
        return [(name, value) for name, table in tables.items() if (value := reached(table)) is not None]

    found.saves.extend(reached(own.get("more-saves", entry.get("more-saves", {}))) or ())
    for name, value in section("stats"):  # Extra Attack from two classes does not add up.
        found.stats[name] = max(value, cast(Any, found.stats.get(name, value)))
    for name, words in section("features"):
        shared = edition.library.get(key(name)) or Activity(name)
        found.features.append(shared.with_words(words_of(words.format(**numbers))))
    for name, words in section("pools"):
        most, per = words.format(**numbers).split()
        if all(each.name != name or each.max < int(most) for each in found.pools):
            found.pools[:] = [each for each in found.pools if each.name != name]
            found.pools.append(Pool(name, int(most), int(most), cast(Recovery, per)))


def _slots(levels: Mapping[str, int], year: int) -> list[int]:
    """In 2014 a half caster has none at level 1, and its levels are rounded down if it has another casting class."""
    kinds = [(read_toml("classes.toml")[name].get("slots"), level) for name, level in levels.items()]
    full = [level for kind, level in kinds if kind == "full"]
    half = [level for kind, level in kinds if kind == "half" and (year > 2014 or level > 1)]
    rounds_up = year > 2014 or len(full + half) == 1
    caster_level = sum(full) + (sum(half) + rounds_up) // 2
    return [sum(caster_level >= each for each in gained) for gained in _GAINED_AT]
