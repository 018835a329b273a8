"""The spells that a stat block lists or names. Each is the library's, with the stat block's words on top."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.base.names import key
from ledger.bestiary.prose.sequels import Words
from ledger.library import powers as library

_HEADING = re.compile(
    r"(?i)(?:(?P<free>cantrips?(?: ?\([^()]{0,20}\))?|at[ -]will|constant)"
    r"|(?P<uses>\d\d?) ?/ ?(?P<per>day|(?:short |long )?rest)"
    r"(?: each)?|recharge (?P<recharge>\d)(?:-6)?|(?:\dst-)?(?P<level>[1-9])(?:st|nd|rd|th)[ -]level"
    r"(?: ?\((?P<slots>\d\d?) (?:\w+-level )?slots?\)| ?\([^()]{0,20}\))?) ?:"
)
_CASTS = re.compile(
    r"(?i)\bcasts? (?:the )?(?P<names>[^.:]{1,200}?)(?: spell)?"
    r"(?=,? (?:requiring|using|without|in response|on itself|on that|twice|at will|and (?:it|has))\b|\.|$)"
)
_ITEM = re.compile(r"(?:\([^()]*+\)|[^,;()])++")
_UPCAST = re.compile(r"(?i)\((?:level (\d) version|(?:at |as an? )?(\d)\w\w[ -]level)")
_DAILY = re.compile(r"(?i)\((\d\d?)/day\)")
_MOST = 80


class Spell(NamedTuple):
    name: str
    words: Words

    @property
    def is_known(self) -> bool:
        return _known(self.name) is not None


class SpellList(NamedTuple):
    """`slots` has how many there are of each level."""

    spells: list[Spell]
    slots: dict[int, int]


def listed(text: str, is_a_list: bool = False) -> SpellList:
    """Under headings such as `3/day each:`. Text that `is_a_list` needs none."""
    headings = list(_HEADING.finditer(text))
    spells, slots = [] if headings or not is_a_list else list(_named(text)), {}
    for heading, end in zip(headings, [*(each.start() for each in headings[1:]), len(text)], strict=False):
        words: Words = {}
        if heading["uses"]:
            words = {"uses": max(int(heading["uses"]), 1), "per": "long" if heading["per"][0] in "dDlL" else "short"}
        elif heading["recharge"]:
            words = {"recharge": min(max(int(heading["recharge"]), 1), 6)}
        elif heading["slots"]:
            slots[int(heading["level"])] = int(heading["slots"])
        elif heading["free"] and heading["free"][:2].lower() != "ca":
            words = {"spends": None}
        for spell in _named(text[heading.end() : end]):
            level: Words = {"level": int(heading["level"])} if heading["level"] and not spell.is_known else {}
            spells.append(Spell(spell.name, level | words | spell.words))
    return SpellList(spells[:_MOST], slots)


def cast(text: str) -> list[Spell]:
    """Those of the library's that a sentence has it cast, as in `casts Bless or Sanctuary`."""
    found = _CASTS.search(text)
    spells = (
        list(_named(re.sub(r",? (?:or|and) (?![^()]*\))(?!good|water|plants)", ", ", found["names"], flags=re.I)))
        if found
        else []
    )
    return spells if all(each.is_known for each in spells) else []


def components(text: str) -> Words:
    """Those that it still needs, of any that a spell has."""
    found = re.search(r"(?i)(?:requir\w+|without) (?:no |any )?(material|spell|only verbal|verbal)? ?components", text)
    if not found:
        return {}
    return {"components": {"material": "vs", "only verbal": "v", "verbal": "sm"}.get((found[1] or "").lower(), "none")}


def caster_level(text: str) -> int | None:
    found = re.search(r"(?i)\b([1-9]|1\d|20)(?:st|nd|rd|th)[ -]?level spellcaster", text)
    return int(found[1]) if found else None


def _named(text: str) -> Iterator[Spell]:
    """A list has no full stop, so its last name may run on into the next sentence."""
    for item in _ITEM.findall(re.split(r"\.(?![^()]*\))|\* ?(?=The|This|These)", text)[0]):
        parts = re.sub(r"^\W*(?:(?:and|or) )?|[*†]", "", item).partition("(")[0].rstrip(" -•").split()[:8]
        starts = (" ".join(parts[:count]) for count in range(len(parts), 0, -1))
        whole = " ".join(parts)
        name = _known(whole) or next(
            (_known(e) for e in starts if _known(e) and whole[len(e) + 1].isupper() and e.islower()), None
        )
        words: Words = {}
        if upcast := _UPCAST.search(item):
            words["upcast"] = max(int(upcast[1] or upcast[2]), 1)
        if daily := _DAILY.search(item):
            words |= {"uses": max(int(daily[1]), 1), "per": "long"}
        if name or 0 < len(parts) < 6:
            yield Spell(name or " ".join(each[0].upper() + each[1:] for each in parts), words)


def _known(name: str) -> str | None:
    """Some books put a wizard's name before a spell's."""
    for each in (name, re.sub(r"^\w+'s ", "", name)):
        if key(each) and (found := library.find(each)) and found.verb == "cast":
            return found.name
    return None
