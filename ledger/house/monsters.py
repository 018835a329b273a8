"""Checking a house's monsters, which the library's own code then reads."""

import re
from typing import Any

from ledger.base.names import did_you_mean, key
from ledger.base.refusal import Refusal
from ledger.base.text import listed, shortened
from ledger.engine.activities import require_sense
from ledger.engine.ruleset import Ruleset
from ledger.house.tables import under
from ledger.language import steps, tokens
from ledger.language.lexicon import Lexicon
from ledger.language.resolver import NameResolver
from ledger.library import monsters, powers
from ledger.model import limits
from ledger.model import words as w
from ledger.model.creature import FLAGS, Creature
from ledger.model.state import State
from ledger.model.stats import ABILITIES, BONUSES, DEFENCES, Value

_TABLES = ("weapons", "powers", "library", "pools", "notes")
_LISTS = ("spells", "others")
_TEXTS = ("stats", "components")
_KEYS = (*_TEXTS, *_TABLES, *_LISTS)
_STATS = (
    "size", "type", "cr", "hp", "ac", "speed", "pb", "level", "slots", "attacks", "hands", "unarmed", "caster",
    "spell-dc", "spell-hit", "grapple-dc", "limb-ac", "limb-hp", *ABILITIES, *BONUSES, *DEFENCES,
    *(each for each in FLAGS if each not in ("prone", "incapacitated", "surprised", "pc")),
)  # fmt: skip
_NAME = re.compile(r"[^\W\d_][^,:|@]{0,79}")
_POOL = re.compile(rf"[0-9]{{1,6}} (?:{'|'.join(w.PER.choices)})")


def stats(lexicon: Lexicon, typed: str) -> dict[str, Value]:
    line = tokens.split(tokens.cleaned(f"add Sample {typed}")).tokens
    words = dict(steps.read_step(NameResolver(State(vocabulary=lexicon.vocabulary), lexicon), line).words)
    wrong = [*str(words.pop("name")).split()[1:], *(each for each in words if each not in _STATS)]
    if wrong:
        raise Refusal(f"{shortened(wrong[0])} is not among a monster's stats.{did_you_mean(wrong[0], _STATS)}")
    if not re.fullmatch("[0-9]{1,2}(/[0-9]{1,2}){0,8}", str(words.get("slots", 0))):
        raise Refusal("slots= has how many there are of each level, as in slots=4/3/2.")
    return words


def require_sound(ruleset: Ruleset) -> None:
    for name, table in ruleset.edition.homebrew.table("monsters").items():
        with under("monsters", name):
            _require_its_shape(name, table)
        for title in ("stats", *_TABLES[:3]):
            # Each is read alone, so that a refusal can say where it is.
            for each, words in {"": table[title]}.items() if title == "stats" else table.get(title, {}).items():
                with under("monsters", name, title, *filter(None, [each])):
                    alone = {"stats": words} if title == "stats" else {"stats": "", title: {each: words}}
                    _require_sense(ruleset, name, alone)
        with under("monsters", name):
            _require_sense(ruleset, name, table)
            _require_its_attacks(monsters.find(name, ruleset.edition) or Creature(name))


def _require_its_shape(name: str, table: dict[str, Any]) -> None:
    for title, value in {"stats": None, **table}.items():
        if title not in _KEYS:
            raise Refusal(
                f"{shortened(title)} is not a key here.{did_you_mean(title, _KEYS)} They are {listed(_KEYS)}."
            )
        kind = str if title in _TEXTS else list if title in _LISTS else dict
        texts: Any = value.values() if isinstance(value, dict) else value
        if not (isinstance(value, kind) and all(isinstance(each, str) for each in texts)):
            form = {str: '"words"', list: '["A", "B"]', dict: '{ Name = "words" }'}[kind]
            raise Refusal(f"it needs {title} in the form {title} = {form}.")
    named = [each for title in (*_TABLES, *_LISTS) for each in table.get(title, ())]
    if len(named) > limits.POWERS or not all(map(_NAME.fullmatch, (name, *named))):
        raise Refusal(
            f"it has up to {limits.POWERS} names. Each is short, starts with a letter, and has no , : | or @."
        )
    if not all(map(_POOL.fullmatch, table.get("pools", {}).values())):
        raise Refusal('a pool has its size and when it fills, as in legendary = "3 turn".')


def _require_sense(ruleset: Ruleset, name: str, table: dict[str, Any]) -> None:
    edition = ruleset.edition
    sheet = monsters.entry_from(name, table, monsters.HOUSE, edition.homebrew).sheet
    for source in (str(each.words["from"]) for each in sheet.powers if "from" in each.words):
        if key(source) not in edition.homebrew.powers and key(source) not in edition.library:
            raise Refusal(f"no power is called {shortened(source)}.{did_you_mean(source, powers.names())}")
    sheet = monsters.in_edition(sheet, edition)
    for each in (*sheet.weapons, *sheet.powers):
        if not each.name.endswith(")") or each.verb == "attack":  # A choice's words make sense only on top of others.
            require_sense(ruleset, each)


def _require_its_attacks(sheet: Creature) -> None:
    held = [each.name for each in (*sheet.weapons, *sheet.powers)]
    for power in sheet.powers:
        for part in re.split(
            "[,|]", ",".join(str(power.words[each]) for each in ("makes", "with") if each in power.words)
        ):
            if part and key(part) not in (*map(key, held), w.ANY_SPELL, "unarmed"):
                raise Refusal(f"{power.name} names {shortened(part)}, which it lacks.{did_you_mean(part, held)}")
