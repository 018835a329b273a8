"""Obsidian's Fantasy Statblocks plugin: a note's front matter, its `statblock` code blocks, or one block's inside."""

import re
import textwrap
from collections.abc import Iterator
from functools import partial
from typing import Any

from ledger.base import limits
from ledger.base.names import key
from ledger.bestiary import markup, misspelt, srd_database, yaml_text
from ledger.bestiary.actions import ActionText, Section
from ledger.bestiary.record import Found, Record, RecordIndex, damaged
from ledger.bestiary.values import Unreadable, is_empty, unreadable
from ledger.model.stats import ABILITIES

FORMAT = "Fantasy Statblocks"
_FRONT_MATTER = re.compile(r"(?s)\s*+---[ \t]*+\n(.*?)\n[ \t]*+(?:---|\.\.\.)[ \t]*+(?:\n|$)")
_IN_FRONT = re.compile(r"""(?im)^["']?statblock["']? ?:\s["']?true\b""")
# A block may stand in a callout, with `>` before each of its lines.
_FENCE = re.compile(r"(?im)^([> \t]{0,40}+)(`{3,9}+|~{3,9}+) ?statblock[ \t]*+$")
_SECTIONS: dict[str, Section] = {
    "traits": "trait", "actions": "action", "bonus_actions": "bonus action", "reactions": "reaction",
    "legendary_actions": "legendary action", "mythic_actions": "legendary action", "lair_actions": "lair action",
}  # fmt: skip
_BASES = ("extends", "monster", "creature")
_FIGURES = {"stats", "ac", "hp", "speed", "actions", "size", "cr"}
KEYS = frozenset({
    "name", "type", "hit_dice", "saves", "skillsaves", "skills", "spells", *_FIGURES, *_BASES,
    *srd_database.DEFENCES.values(), *(section + change for section in _SECTIONS for change in ("", "+", "-")),
})  # fmt: skip
_OTHER_GAMES = {"abilitymods", "fage_stats", "thac0", "pd", "md", "attributes", "stress", "thresholds"}


def is_note(text: str) -> bool:
    front = _FRONT_MATTER.match(text)
    return bool(_FENCE.search(text) or (front and _IN_FRONT.search(front[1])))


def knows(data: dict[str, Any]) -> bool:
    """The inside of a block, or the plugin's own list of creatures."""
    return "name" in data and isinstance(data.get("stats"), list) and bool({"ac", "hp"} & data.keys())


def find(text: str, source: str, index: RecordIndex) -> Iterator[Found]:
    """A note may have its creature both in the front matter and in a block. A block that only shows one is no more."""
    seen = set()
    title = re.sub(r"(?i)\.(?:md|markdown)$", "", re.split(r"[/\\]", source)[-1])
    blocks = list(_blocks(text))
    limits.check_count(len(blocks), limits.RECORDS, "records", source)
    yaml_text.check_values(text, source)
    for line, written in blocks:
        where = f"line {line}"
        try:
            documents = yaml_text.parse(as_the_plugin_reads(written), source, line)
        except yaml_text.InvalidYaml as fault:
            named = re.search(r"""(?m)^"?name"?: ["']?([^"'\n]{1,120})""", written)
            yield damaged("", named[1] if named else title, fault.message[len(source) :].strip(":, ."))
            continue
        data = documents[0] if documents and isinstance(documents[0], dict) else {}
        shown = next((data[each] for each in _BASES if data.get(each)), None)
        name = markup.unmarked(data.get("name") or shown or title)
        is_another = bool(shown) and key(str(name)) != key(str(shown))
        mark = (key(str(name)), repr([data.get(field) for field in ("stats", "ac", "hp")]))
        if (is_another or _FIGURES & data.keys() or not shown) and mark not in seen:
            seen.add(mark)
            if is_another or not shown:
                index.keep(FORMAT, name, data)
            yield Found(where, name, FORMAT, partial(read, data, index), list(misspelt.keys_in(data, KEYS)))


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each piece of YAML that describes a creature, with the number of its first line."""
    if (front := _FRONT_MATTER.match(text)) and _IN_FRONT.search(front[1]):
        yield text.count("\n", 0, front.start(1)) + 1, front[1]
    at, line = 0, 1
    while fence := _FENCE.search(text, at):
        closing = re.compile(rf"(?m)^[> \t]{{0,40}}+{fence[2]}").search(text, fence.end())
        line += text.count("\n", at, fence.end())
        at = closing.start() if closing else len(text)
        body = text[fence.end() + 1 : at]
        yield line + 1, re.sub(rf"(?m)^(?: ?>){{{fence[1].count('>')}}}", "", body)
        line += text.count("\n", fence.end(), at)
        at = closing.end() if closing else at


def as_the_plugin_reads(block: str) -> str:
    """It takes out the links before it parses. Tabs are what a hand indents with."""
    return textwrap.dedent(markup.unlinked(markup.without_controls(block)).expandtabs(1 if "-\t" in block else 2))


def read(data: dict[str, Any], index: RecordIndex) -> Record:
    data = _resolved(data, index, 0)
    if _OTHER_GAMES & data.keys() and not isinstance(data.get("stats"), list):
        raise Unreadable("it is from another game system; the ledger reads D&D 5e")
    record = Record(scores_optional=is_empty(data.get("stats")) and bool({"ac", "hp"} & data.keys()))
    record.take(data, size="size", type="type", ac="ac", hp="hp", speed="speed", cr="cr", **srd_database.DEFENCES)
    record.take(data, **{"hit-dice": "hit_dice"})
    record.fields.setdefault("immunities")
    if said := re.search(r"(?i)(?:can take|uses:) (\d)\b", str(data.get("legendary_description"))):
        record.put("legendary", said[1])
    if not is_empty(scores := data.get("stats")):
        if not isinstance(scores, list) or len(scores) != len(ABILITIES):
            raise unreadable("stats", scores, "the six ability scores of D&D 5e")
        for ability, score in zip(ABILITIES, scores, strict=True):
            record.put(ability, score, f"{ability.title()} in stats")
    record.put("saves", _bonuses(data.get("saves")), "saves")
    record.put("skills", _bonuses(data.get("skillsaves") or data.get("skills")), "skillsaves")
    for name, section in _SECTIONS.items():
        record.actions += [_action(item, section, record) for item in _items(data.get(name))]
    if spells := _items(data.get("spells")):
        record.actions.append(ActionText("Spells", "\n".join(map(_piece, spells)), section="trait"))
    return record


def _resolved(data: dict[str, Any], index: RecordIndex, depth: int) -> dict[str, Any]:
    """`actions+` adds to the list that it inherits, and `actions-` takes from it."""
    names = [name for field in _BASES for name in _items(data.get(field))]
    if not names or (knows(data) and "extends" not in data):
        return data
    if len(names) > 1:
        raise Unreadable("it builds on several creatures at once, which the ledger does not apply")
    merged = _resolved(index.base(FORMAT, names[0], depth), index, depth + 1) | data
    for field in _SECTIONS:
        gone = {_name(item) for item in _items(data.get(f"{field}-"))}
        inherited = [item for item in _items(merged.get(field)) if _name(item) not in gone]
        merged[field] = inherited + _items(data.get(f"{field}+"))
    return merged


def _items(value: object) -> list[Any]:
    return [item for item in value if not is_empty(item)] if isinstance(value, list) else [value] if value else []


def _name(item: object) -> str:
    return str(item.get("name") if isinstance(item, dict) else item[0] if isinstance(item, list) else item)


def _bonuses(value: object) -> object:
    """A map, a list of one-key maps, or a list of names and descriptions."""
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in _items(value)):
        return value
    pairs = [{str(item["name"]): item.get("desc")} if "name" in item else item for item in _items(value)]
    return {name: bonus for pair in pairs for name, bonus in pair.items()}


def _action(item: object, section: Section, record: Record) -> ActionText:
    if isinstance(item, list):
        item = {"name": item[0], "desc": ", ".join(map(_piece, item[1:]))}
    if not isinstance(item, dict):
        item = {"desc": item}
    return srd_database.action(item, record)._replace(section=section)


def _piece(item: object) -> str:
    """Text with a colon and no quotes is a map to YAML."""
    if not isinstance(item, dict):
        return str(item)
    return ", ".join(f"{before}: {'' if after is None else after}" for before, after in item.items())
