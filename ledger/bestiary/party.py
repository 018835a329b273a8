"""The columns of a party's sheet: whether a row is a player's character, and its class and level."""

import re
from functools import partial

import attrs

from ledger.base.text import shortened
from ledger.bestiary import character, values
from ledger.bestiary.character import Class
from ledger.bestiary.record import SAVES, Record
from ledger.library import classes
from ledger.model.creature import Creature
from ledger.model.entry import Entry, Passage
from ledger.model.values import changed

_ANSWERS = dict.fromkeys(("1", "pc", "player"), True) | dict.fromkeys(("0", "dm", "gm", "npc", "monster"), False)
_ORDINAL = re.compile(r"(?i)\b(?:level|lvl?)\b|(?<=\d)(?:st|nd|rd|th)\b")
_LACKED = "the library lacks it"
_SLOTS = re.compile(r"\d(?: ?[/,] ?\d){0,8}")


def answer(cell: object) -> bool | None:
    """Whether a cell says that the row is a player's. None if it holds a name."""
    return _ANSWERS.get(values.plain(str(cell)[:80]).lower(), values.truth(cell))


def read(record: Record, names_characters: bool) -> None:
    """`names_characters` is whether the header over its name is such as `Character`."""
    listed, left = _classes(record)
    level = sum(each.level for each in listed)
    if record.has("pc"):
        record.put("pc", answer(record.fields["pc"]) is not False or None)
    elif "pc" not in record.fields and not record.has("cr") and (names_characters or any(each.name for each in listed)):
        record.put("pc", True)
        record.assumed.append("a player's character (a PC column of yes and no would say)")
    if not (record.has("pb") or record.has("cr")):
        record.put("cr", level or record.fields.get("level"))
    slots = values.plain(str(record.fields.get("slots") or "")[:80])
    if record.has("slots") and not _SLOTS.fullmatch(slots):
        left.append(Passage("Slots", "trait", left=f'"{shortened(slots)}" is not such as 4/3/2'))
    counts = list(map(int, re.findall(r"\d", slots))) if _SLOTS.fullmatch(slots) else []
    stats = character.class_stats(listed)
    trains = stats.get("class") and not any(map(record.has, ("saves", *SAVES)))
    if trains:
        record.put("saves", None)
    unstated = not (record.has("speed") or record.has("walk"))
    record.finish = partial(_finished, stats, counts, left, bool(trains), unstated)


def _classes(record: Record) -> tuple[list[Class], list[Passage]]:
    """From `Wizard` and `5`, `Fighter 3 / Rogue 2`, `Fighter/Rogue` and `3/2`, or `Level 5 Wizard (Evoker)`."""
    cell, level = (values.plain(str(record.fields.get(each) or "")[:200]) for each in ("class", "level"))
    pieces = [each.strip() for each in re.split(r"[/,+&;](?![^()]*\))", cell) if not values.is_empty(each)]
    levels = [int(each) for part in level.lower().split("/") if (each := values.rating(_ORDINAL.sub("", part)))]
    found, left = list[Class](), list[Passage]()
    for at, piece in enumerate(pieces):
        name = next(filter(character.is_class, re.findall(r"[A-Za-z]+", piece)), "")
        own = re.search(r"(?<!\d)\d\d?(?!\d)", piece)
        count = int(own[0]) if own else levels[at] if len(levels) == len(pieces) else 0
        subclass = re.sub(rf"\b{name}\b|[\d():.-]", " ", _ORDINAL.sub("", piece))
        found.append(Class(name, count, " ".join(subclass.split()) or str(record.fields.get("subclass") or "")))
    if found and all(each.name and each.level for each in found):
        lacked = [each.subclass for each in found if each.subclass and not character.subclass_of(each)]
        return found, [Passage(character.clean(each), "trait", left=_LACKED) for each in lacked]
    if found:
        cause = "each class needs its level" if all(each.name for each in found) else _LACKED
        left.append(Passage(character.clean(cell), "trait", left=cause))
    total = sum(each.level for each in found) or (levels[0] if len(levels) == 1 else 0)
    return [Class("", total)] * bool(total), left


def _finished(
    stats: character.Words, slots: list[int], left: list[Passage], trains: bool, adds_speed: bool, entry: Entry
) -> Entry:
    """A sheet does not say which edition it is for, so its features wait for the fight that it joins."""
    sheet = changed(entry.sheet.with_stats(stats), pools=(*entry.sheet.pools, *classes.slot_pools(slots)))
    gains = classes.gains(sheet, character.edition_of(2014))
    if trains:
        sheet = sheet.with_stats({f"{each}-save": sheet.bonus(each) + sheet.pb for each in gains.saves})
    if adds_speed:
        sheet = changed(sheet, speed=Creature("", speed=sheet.speed, powers=tuple(gains.features)).pace)
    return attrs.evolve(entry, sheet=sheet, passages=(*entry.passages, *left))
