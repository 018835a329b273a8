"""What a spell summons when its stat block hangs on the slot and on the caster, from `spirits.toml`."""

import re
from typing import Any

from ledger.base import names
from ledger.base.refusal import Unknown
from ledger.base.text import listed, shortened
from ledger.dice.notation import parse
from ledger.library import monsters
from ledger.library.powers import read_toml
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.edition import Edition


def sheet(name: str, spell: Activity, caster: Creature, edition: Edition) -> Creature:
    tables = read_toml("spirits.toml")
    known = tables["2024"] | tables[str(edition.year)]
    if len(found := names.matches(name, known)) != 1:
        raise Unknown(f"{spell.name} cannot summon {shortened(name)}.", hint=f"Use {listed(known, 'or')}.")
    level, hit = spell.level or 1, caster.spell_attack_bonus

    def filled(text: str) -> str:
        """`{5+10*level}` is worked out as dice are, with the caster's modifiers."""
        text = text.replace("{hit}", f"{hit:+}").replace("{dc}", str(caster.spell_save_dc))
        text = text.replace("chosen", str(spell.words.get("choice")))
        return re.sub(r"\{(.+?)\}", lambda each: str(_worked_out(each[1], level, caster)), text)

    entry: dict[str, Any] = {
        title: filled(part) if isinstance(part, str) else {each: filled(words) for each, words in part.items()}
        for title, part in known[found[0]].items()
    }
    return monsters.sheet(found[0], entry, edition)


def _worked_out(formula: str, level: int, caster: Creature) -> int:
    return parse(formula.replace("level", str(level))).bound(caster.term).plain.flat
