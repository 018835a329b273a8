"""Writing words and declarations back as lines."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ledger.base.names import key
from ledger.base.text import quoted, typed
from ledger.language.lexicon import Lexicon
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import Creature, Pool
from ledger.model.declaration import Side
from ledger.model.effect import Effect
from ledger.model.state import State
from ledger.model.stats import Value, items
from ledger.model.vocabulary import Verb
from ledger.model.words import Word

Namer = Callable[[str], str]


def name_word(name: str, lexicon: Lexicon) -> str:
    """A creature's name as a line must give it."""
    plain = name.replace("'", "").replace("-", "").isalpha() and name.lower() not in ("none", "last")
    return name if plain and not lexicon.needs_quotes(name) else quoted(name)


def stats_of(sheet: Creature) -> dict[str, Value]:
    """Those of an `add` line. What a class gives is left to lines of its own, since the library may change."""
    stats = sheet.stats() | ({"pb": sheet.pb} if sheet.classes or sheet.level else {})
    return stats | ({"features": False} if sheet.classes else {})


def gear_lines(owners: Sequence[str], sheet: Creature, lexicon: Lexicon) -> Iterator[str]:
    yield from (weapon_line(owners, weapon, lexicon) for weapon in sheet.weapons)
    yield from (power_line(owners, power, lexicon) for power in sheet.powers)
    yield from (pool_line(owners, pool, lexicon) for pool in sheet.pools)


def tag_line(owner: Creature, tag: str, lexicon: Lexicon) -> str:
    return _arming("tag", [owner.name], {"text": tag, "secret": key(tag) in owner.secret_tags}, lexicon)


def effect_line(state: State, bearer: Creature, effect: Effect, lexicon: Lexicon) -> str:
    """For one that is timed in rounds, if at all."""
    condition = lexicon.vocabulary.edition_under(state.options).conditions.get(effect.name)
    given: dict[str, Value] = {"name": effect.name, "secret": effect.secret}
    for each in [each for each in effect.modifiers if not (condition and each in condition.modifiers)]:
        given[(w.Clause("if", ",".join(each.predicate)).prefix if each.predicate else "") + each.selector] = each.value
    for trigger in effect.triggers:
        prefix = w.Place().opening("when", trigger.event, given).prefix
        own = {**trigger.activity.words, **({"if": ",".join(trigger.predicate)} if trigger.predicate else {})}
        given |= {prefix + name: value for name, value in own.items()}
    given |= {"rounds": effect.timers[0].round - (state.round or 1)} if effect.timers else {}
    given |= {"repeat": True, "save": effect.repeat.ability, "dc": effect.repeat.dc} if effect.repeat else {}
    given |= {"worsens": effect.repeat.worsens} if effect.repeat and effect.repeat.worsens else {}
    given |= (
        {"until": "incapacitated"} if effect.until_incapacitated else {"until": "down"} if effect.until_down else {}
    )
    flags = {"once": effect.once, "concentrate": effect.spell, "mobile": effect.mobile}
    given |= {name: True for name, value in flags.items() if value}
    given |= {"by": state.name(effect.by)} if effect.by != bearer.id else {}
    return _arming("effect", [bearer.name], given, lexicon)


def weapon_line(owners: Iterable[str], weapon: Activity, lexicon: Lexicon) -> str:
    alone = {"from": "none"} if weapon.words.keys().isdisjoint(("hit", "damage")) else {}
    return _arming("weapon", owners, {"weapon": weapon.name, **weapon.words, **alone}, lexicon)


def power_line(owners: Iterable[str], power: Activity, lexicon: Lexicon) -> str:
    alone = {"from": "none"} if lexicon.vocabulary.power(power.name) else {}
    return _arming("power", owners, {"name": power.name, "verb": power.verb, **power.words, **alone}, lexicon)


def pool_line(owners: Iterable[str], pool: Pool, lexicon: Lexicon) -> str:
    given: dict[str, Value] = {"name": pool.name, "max": pool.max, "left": pool.left, "per": pool.per}
    return _arming("pool", owners, given | ({"recharge": pool.recharge} if pool.recharge else {}), lexicon)


def _arming(verb: str, owners: Iterable[str], given: Mapping[str, Value], lexicon: Lexicon) -> str:
    grammar = lexicon.vocabulary.gm_lines[verb]
    names = ",".join(name_word(each, lexicon) for each in owners)
    return " ".join([verb, names, *words(grammar, given, lambda name: name_word(name, lexicon)), *placed_words(given)])


def words(verb: Verb, given: Mapping[str, Value], name: Namer = str) -> list[str]:
    """In the verb's order, without those that have a place of their own."""
    return [_word(word, given[word.name], name) for word in verb.every_word if word.name in given]


def placed_words(given: Mapping[str, Value]) -> list[str]:
    """Those that go after `if=`, `when=` or `self`."""
    placed = {name: value for name, value in given.items() if w.bare(name) != name}
    return [_word(w.EVERY[name], value, str) for name, value in w.in_order(placed)]


def options(given: Mapping[str, Value]) -> list[str]:
    return [f"{name}={_one_word(str(value))}" for name, value in given.items()]


def side(given: Side, dice: str | None) -> list[str]:
    found = [dice, "adv" if given.adv else None, "dis" if given.dis else None, given.skill, *given.flags]
    if given.bonus:
        found.append(f"bonus={_one_word(_signed(given.bonus))}")
    return [word for word in found if word]


def _word(word: Word, value: Value, name: Namer) -> str:
    if isinstance(value, bool):
        return word.name if value else f"{word.name}=no"
    if value is None or value == "":
        return f"{word.name}=none"
    if word.kind == "creature":
        text = name(str(value))
    elif word.kind in ("text", "pool"):
        text = quoted(str(value))
    elif word.kind == "names":
        text = ",".join(map(typed, items(value)))
    else:
        text = f"{value:+}" if word.kind == "bonus" and isinstance(value, int) else _one_word(str(value))
    return text if word.bare else f"{word.name}={text}"


def _signed(dice: str) -> str:
    return dice if dice.startswith(("+", "-")) else f"+{dice}"


def _one_word(dice: str) -> str:
    return quoted(dice) if " " in dice or "=" in dice else dice
