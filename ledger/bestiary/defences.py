"""Resistances, immunities and vulnerabilities, from a stat block's lists."""

import re
from collections.abc import Mapping

from ledger.base.text import shortened
from ledger.bestiary import markup, values
from ledger.dice.notation import DAMAGE_TYPES
from ledger.model.activity import Activity
from ledger.model.entry import Passage
from ledger.model.stats import LASTING, Value
from ledger.model.words import METALS

# The stat that each field feeds. The 2024 layout has conditions and damage types in one list.
FIELDS = {"resist": "resist", "vulnerable": "vulnerable", "immune": "immune", "immunities": "immune"}
_TITLES = {"resist": "Resistance", "vulnerable": "Vulnerability", "immune": "Immunity"}
_CONDITIONS = (*LASTING, "prone", "grappled", "exhaustion")
_ORDER = (*DAMAGE_TYPES, "nonmagical", "unsilvered", "nonadamantine", "all", *_CONDITIONS)
_PHYSICAL = "(?:bludgeoning|piercing|slashing)"
_NONMAGICAL = r"non-? ?magic(?:al)?"
_ALL_THREE = rf"(?:{_PHYSICAL}(?:[,/]? ?(?:and |or |& )?{_PHYSICAL}){{2}}|b/p/s)(?: damage| attacks| weapons)?"
_FROM_PLAIN_WEAPONS = re.compile(
    rf"(?:{_ALL_THREE}|damage|physical)? ?\(?(?:from|by|that is) (?:all )?{_NONMAGICAL}"
    r"(?: (?:attacks?|weapons?|sources?))*+\)?"
    rf"|{_NONMAGICAL} (?:{_ALL_THREE}|attacks|weapons|physical)"
)
_BUT_FOR = re.compile(r" ?(?:that (?:are|is)(?:n't| not)|not made with|/ ?non-?) ?(?:silver|adamant)[a-z ]{0,30}+")
_SOME_FROM_PLAIN_WEAPONS = re.compile(
    rf"{_PHYSICAL}(?:(?:,| and) {_PHYSICAL})?(?: damage)? from {_NONMAGICAL} (?:attacks|weapons)(?:{_BUT_FOR.pattern})?"
)
# Physical types share any words that stand before or after them, as far as the next semicolon.
_QUALIFIED = re.compile(
    rf"(?:{_NONMAGICAL}|{_PHYSICAL}(?=[^;]{{0,80}}?\b(?:from|that|while|when|except|against|made)\b))[^;]*+"
    rf"|{_PHYSICAL}(?:,? (?:and |or )?{_PHYSICAL}){{1,2}}+ (?!and |or )[^;]++"
)
_ITEM = re.compile(r"(?:\([^()]*+\)|(?! and )[^,;])*+")
_GAP = re.compile(r"[,;. ]*+(?:and )?")


def read(fields: Mapping[str, tuple[object, str]]) -> tuple[dict[str, Value], list[Activity], list[Passage]]:
    """Its stats, a trait for each defence that holds only sometimes, and what is left."""
    found: dict[str, set[str]] = {stat: set() for stat in _TITLES}
    left: dict[str, list[str]] = {stat: [] for stat in _TITLES}
    stats: dict[str, Value] = {}
    for field, (value, label) in fields.items():
        items = value if isinstance(value, list) else [value]
        # Some files cut "bludgeoning, piercing, and slashing from ..." at its commas.
        text = ", ".join(markup.lines(", ".join(values.prose(item, label) for item in items)[:2000]))
        _read_list(text, found[FIELDS[field]], left[FIELDS[field]])
        if FIELDS[field] == "immune" and re.search(r"\bgrappl|\ball conditions", text):
            stats["ungrappleable"] = True
    for stat, names in found.items():
        conditions = names.intersection(_CONDITIONS)
        left[stat] += sorted(conditions) if stat != "immune" else []
        usable = names - ({"grappled"} if stat == "immune" else conditions)
        stats[stat] = ",".join(name for name in _ORDER if name in usable) or None
    traits = []
    for stat, texts in left.items():
        for text in list(texts):
            if clause := _as_a_clause(stat, text):
                texts.remove(text)
                traits.append(Activity(f"{_TITLES[stat]} to {_what(text)}", "act", {"always": True} | clause))
    unread = {stat: shortened("; ".join(texts), 400) for stat, texts in left.items() if texts}
    return stats, traits, [Passage(_TITLES[stat], "defence", left=text) for stat, text in unread.items()]


def _what(text: str) -> str:
    return " and ".join(re.findall(_PHYSICAL, text)) or "spells"


def _as_a_clause(stat: str, text: str) -> dict[str, Value]:
    if text in ("damage from spells", "spells", "spell damage"):
        return {f"if spell: {stat}": "all"}
    some = _SOME_FROM_PLAIN_WEAPONS.fullmatch(text)
    if not some:
        return {}
    facts = ["not-magical", *(f"not-{metal}" for metal in METALS if metal[:6] in text)]
    return {f"if {','.join(facts)}: {stat}": ",".join(re.findall(_PHYSICAL, text))}


def _read_list(text: str, found: set[str], left: list[str]) -> None:
    at = 0
    while (gap := _GAP.match(text, at)) and (start := gap.end()) < len(text):
        if plain := _FROM_PLAIN_WEAPONS.match(text, start):
            but = _BUT_FOR.match(text, plain.end())
            at = but.end() if but else plain.end()
            if text[at : at + 1] in ("", ",", ";", "."):
                metal = but[0] if but else ""
                found.add("unsilvered" if "silver" in metal else "nonadamantine" if metal else "nonmagical")
                left += ["adamantine weapons get through too (call them silvered)"] * (
                    "silver" in metal and "adamant" in metal
                )
                continue
        item = _QUALIFIED.match(text, start) or _ITEM.match(text, start)
        at = max(item.end() if item else 0, start + 1)
        names = re.split(r",? (?:and |or )?|/", text[start:at].strip(" .").removesuffix(" damage"))
        if all(name in _ORDER for name in names):
            found.update(names)
        elif names == ["all", "conditions"]:
            found.update(_CONDITIONS)
        else:
            left.append(text[start:at].strip())
