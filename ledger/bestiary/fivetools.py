"""5etools' bestiary files and homebrew."""

import re
from collections.abc import Iterator
from typing import Any

from ledger.base.text import listed, shortened
from ledger.bestiary import values
from ledger.bestiary.actions import ActionText, Section
from ledger.bestiary.markup import untagged
from ledger.bestiary.record import Record, RecordIndex
from ledger.bestiary.values import Unreadable, mapping, mappings
from ledger.dice.notation import PHYSICAL
from ledger.model.creature import modifier
from ledger.model.stats import ABILITIES

FORMAT = "5etools"
_SECTIONS: dict[str, Section] = {
    "trait": "trait", "action": "action", "bonus": "bonus action", "reaction": "reaction",
    "legendary": "legendary action", "mythic": "legendary action",
}  # fmt: skip
_DEFENCES = {"resist": "resist", "immune": "immune", "vulnerable": "vulnerable", "immunities": "conditionimmune"}
KEYS = frozenset({
    "name", "size", "ac", "hp", "cr", "speed", "skill", "save", "spellcasting", "_copy", "variant", *ABILITIES,
    *_SECTIONS, *_DEFENCES.values(),
})  # fmt: skip


def knows(data: dict[str, Any]) -> bool:
    if "_copy" in data:
        return "name" in data and "source" in data and not data.keys() & {"entries", "images", "level", "rarity"}
    boxed = isinstance(data.get("hp"), dict) and bool({"average", "special", "formula"} & data["hp"].keys())
    return "str" in data and (boxed or isinstance(data.get("ac"), list))


def text_of(entry: object) -> str:
    """Entries are strings, or lists and named items of further entries."""
    if isinstance(entry, list):
        return "\n".join(map(text_of, entry))
    if not isinstance(entry, dict):
        return "" if entry is None else untagged(str(entry))
    name = untagged(str(entry.get("name") or "")).rstrip(".")
    body = [entry[part] for part in ("entry", "entries", "items", "rows") if part in entry]
    return f"{name}. {text_of(body)}" if name else text_of(body)


def read(data: dict[str, Any], index: RecordIndex) -> Record:
    data = _resolved(data, index, 0)
    record = Record(book=str(data.get("source") or ""))
    record.take(data, skills="skill", saves="save", **{ability: ability for ability in ABILITIES})
    record.fields.setdefault("skills")
    record.fields.setdefault("saves")
    # "Medium or Small" is listed from the smallest up.
    record.take(data, type="type", legendary="legendaryactions")
    record.fields.setdefault("legendary", 3)  # The format's own default.
    sizes = data.get("size")
    record.put("size", ("M" if "M" in sizes else sizes[0]) if isinstance(sizes, list) and sizes else sizes)
    record.put("ac", _first(data.get("ac"), "ac") or _special(data.get("ac"), "AC", record))
    record.put("hp", _first(data.get("hp"), "average", "formula") or _special(data.get("hp"), "HP", record))
    record.put("cr", _first(data.get("cr"), "cr"))
    if (times := _first(data.get("initiative"), "proficiency")) in (1, 2) and isinstance(data.get("dex"), int):
        pb = values.proficiency(values.rating(record.fields["cr"]) or 0)
        record.put("initiative", f"{modifier(data['dex']) + pb * (1 + (times == 2)):+}")
    record.put("speed", _speeds(data.get("speed")))
    for field, key in _DEFENCES.items():
        record.put(field, "; ".join(_defences(data.get(key), key)), key)
    for key, section in _SECTIONS.items():
        for item in mappings(data.get(key), key):
            record.actions.append(ActionText(text_of(item.get("name")), text_of(item.get("entries")), section=section))
    record.actions += map(_spellcasting, mappings(data.get("spellcasting"), "spellcasting"))
    return record


def _first(value: object, *keys: str) -> object:
    value = value[0] if isinstance(value, list) and value else value
    return next((value[key] for key in keys if key in value), None) if isinstance(value, dict) else value


def _special(value: object, label: str, record: Record) -> str | None:
    """A summoned creature's figure is words, which start with the least that it can be."""
    text = text_of(_first(value, "special"))
    least = re.match(r"\d{1,4}\b", text)
    if least and not text.isdigit():
        record.assumed.append(f"{label} {least[0]}, from: {shortened(text)}")
    return least[0] if least else None


def _speeds(speed: object) -> object:
    if not isinstance(speed, dict):
        return speed
    # `true` is a speed that equals the walking one.
    walk = _first(speed.get("walk"), "number") or 0
    modes = {mode: _first(speed.get(mode), "number") for mode in ("fly", "swim", "climb", "burrow")}
    modes = {mode: walk if feet is True else feet for mode, feet in modes.items()}
    return modes | {"walk": walk, "hover": bool(speed.get("canhover")) or "hover" in str(speed.get("fly"))}


def _defences(listing: object, key: str) -> Iterator[str]:
    for item in listing if isinstance(listing, list) else [listing] if listing else []:
        if not isinstance(item, dict):
            yield values.prose(item, key)
            continue
        names = list(_defences(item.get(key), key)) or [str(item.get("special") or "")]
        before, after = (untagged(str(item.get(part) or "")) for part in ("prenote", "note"))
        physical = set(names) <= set(PHYSICAL)
        for name in [", ".join(names)] if physical else names:
            yield f"{before} {name} {after}".strip()


def _spellcasting(data: dict[str, Any]) -> ActionText:
    lines = [text_of(data.get("headerentries"))]
    lines += [f"At will: {_spells(data['will'])}."] if data.get("will") else []
    for group, label in (("daily", "{}/day"), ("rest", "{}/rest"), ("restlong", "{}/day"), ("recharge", "Recharge {}")):
        for count, spells in mapping(data.get(group), "spellcasting").items():
            lines.append(f"{label.format(count.removesuffix('e'))}: {_spells(spells)}.")
    for level, spells in mapping(data.get("spells"), "spellcasting").items():
        slots = f" ({spells['slots']} slots)" if isinstance(spells, dict) and spells.get("slots") else ""
        ordinal = level + {"1": "st", "2": "nd", "3": "rd"}.get(level, "th")
        lines.append(f"{'Cantrips' if level == '0' else f'{ordinal} level{slots}'}: {_spells(spells)}.")
    section = _SECTIONS.get(str(data.get("displayas")), "trait")
    return ActionText(
        text_of(data.get("name")), "\n".join([*lines, text_of(data.get("footerentries"))]), section=section
    )


def _spells(spells: object) -> str:
    return text_of(spells.get("spells") if isinstance(spells, dict) else spells).replace("\n", ", ")


def _resolved(data: dict[str, Any], index: RecordIndex, depth: int) -> dict[str, Any]:
    copy = mapping(data.get("_copy"), "_copy")
    if not copy:
        return data
    if unknown := [key for key in ("_templates", "_trait") if copy.get(key)]:
        raise Unreadable(f"it is a copy that a template changes ({listed(unknown)}), which the ledger does not apply")
    base = _resolved(index.base(FORMAT, copy.get("name"), depth, copy.get("source")), index, depth + 1)
    data = base | {key: value for key, value in data.items() if key != "_copy"}
    for key, changes in mapping(copy.get("_mod"), "_mod").items():
        for change in changes if isinstance(changes, list) else [changes]:
            data = _changed(data, key, {"mode": change} if isinstance(change, str) else mapping(change, "_mod"))
    return data


def _changed(data: dict[str, Any], key: str, change: dict[str, Any]) -> dict[str, Any]:
    mode = str(change.get("mode"))
    # Most copies only put a name in place of "the knight". A pattern from a file is never run.
    if mode == "replaceTxt" and not re.search(r"\d|\{@", f"{change.get('replace')}{change.get('with')}"):
        return data
    if mode == "remove":
        return data | {key: None}
    old, items = data.get(key) or [], change.get("items")
    items = items if isinstance(items, list) else [items] if items else []
    if isinstance(old, list) and key not in ("*", "_"):
        names = [each.get("name") if isinstance(each, dict) else each for each in old]
        if mode in ("appendArr", "appendIfNotExistsArr", "prependArr", "insertArr"):
            return data | {key: [*items, *old] if mode == "prependArr" else [*old, *items]}
        if mode == "removeArr":
            gone = change.get("names") or items
            gone = gone if isinstance(gone, list) else [gone]
            return data | {key: [each for each, name in zip(old, names, strict=True) if name not in gone]}
        if mode in ("replaceArr", "replaceOrAppendArr") and change.get("replace") in names:
            at = names.index(change["replace"])
            return data | {key: [*old[:at], *items, *old[at + 1 :]]}
    raise Unreadable(f"it is a copy with a change ({mode[:40]} on {key[:40]}) that the ledger does not apply")
