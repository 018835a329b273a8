"""The bestiary's entries, and what a load did."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ledger.base.advice import advised
from ledger.base.names import did_you_mean, key
from ledger.base.text import counted, listed, quoted, shortened, typed
from ledger.library import powers as library
from ledger.model.activity import Activity
from ledger.model.creature import FLAGS, Creature
from ledger.model.entry import DEPTH, Entry, Passage
from ledger.model.stats import ABILITIES, BONUSES, DEFENCES, LASTING
from ledger.views import status
from ledger.views.dialect import for_typists
from ledger.views.fixes import replacing
from ledger.views.layout import columns, indented
from ledger.views.words import pool_name

# The line for each weapon and power, under `weapon` or `power` and its name.
Lines = Mapping[tuple[str, str], str]

_MOST_LINES = 12
_FIGURES = ("spell-dc", "spell-hit", "limb-ac", "limb-hp")
_NUMERICAL = (
    r"(?i)\dd\d|\bdc\b|damage|advantage|hit point|\bhp\b|\bac\b|\bsav|immun|resist|penalty|bonus to|library|"
    rf"\b(?:{'|'.join(LASTING)}|prone|speed)\b"
)
_MOVES = ("swims", "flies", "ungrappleable")


class Loaded(NamedTuple):
    """What became of one file's entries. `passed_over` are those whose names a later file had too."""

    source: str
    format: str
    notes: list[str]
    new: list[Entry]
    changed: list[tuple[Entry, Entry]]
    unchanged: list[Entry]
    passed_over: list[Entry]


def loaded(file: Loaded) -> str:
    fresh = [*file.new, *(new for _, new in file.changed)]
    if len(file.new) == 1:
        summary, *weapons = status.sheet_lines(file.new[0].sheet)
        lines = [f"New: {file.new[0].sheet.name}. {summary}", *weapons]
    else:
        lines = [f"New: {_names(file.new)}."] if file.new else []
    lines += _first([_superseded(*pair) for pair in file.changed], "more were superseded.")
    if file.passed_over:
        lines.append(f"Passed over, since a later file has the same name: {_names(file.passed_over)}.")
    lines += [*_automation(fresh), *_assumptions(fresh), *file.notes]
    return "\n".join([f"{file.source} ({file.format}): {_tally(file)}.", *indented(lines)])


def _tally(file: Loaded) -> str:
    counts = {"new": len(file.new), "changed": len(file.changed), "unchanged": len(file.unchanged)}
    counts["passed over"] = len(file.passed_over)
    total = sum(counts.values())
    parts = (what if count == total else f"{count:,} {what}" for what, count in counts.items() if count)
    return f"{counted(total, 'creature')}, {listed(parts)}"


def _names(entries: Sequence[Entry], most: int = 8) -> str:
    return listed((entry.sheet.name for entry in entries), most=most)


def _first(lines: list[str], rest: str) -> list[str]:
    return lines if len(lines) <= _MOST_LINES + 1 else [*lines[:_MOST_LINES], f"{len(lines) - _MOST_LINES:,} {rest}"]


def _automation(entries: Sequence[Entry]) -> list[str]:
    """How much of the actions the ledger will do, and how much is left to the GM."""
    passages = [passage for entry in entries for passage in entry.passages]
    deeds = [each for each in passages if each.section not in ("trait", "defence")]
    counts = {
        "automated": sum(bool(each.became) and not each.left for each in deeds),
        "automated in part": sum(bool(each.became and each.left) for each in deeds),
        "not automated": sum(not each.became for each in deeds),
    }
    told = [f"Actions: {', '.join(f'{count:,} {what}' for what, count in counts.items() if count)}."] if deeds else []
    monsters = [passage for entry in entries if not entry.sheet.has("pc") for passage in entry.passages]
    others = Counter(each.section for each in monsters if each.left and each.section in ("trait", "defence"))
    if others:
        told.append(f"Also not automated: {listed(counted(count, what) for what, count in others.items())}.")
    where = for_typists("bestiary show NAME", "Each creature's sheet")
    told += [f"{where} has the text."] * any(each.left for each in passages)
    characters_first = sorted(entries, key=lambda entry: not entry.sheet.has("pc"))
    named = [line for entry in characters_first for line in _unapplied(entry)]
    return _first(named, "more have something that is not applied.") + [" ".join(told)] * bool(told)


def _unapplied(entry: Entry) -> Iterator[str]:
    """A player will count on each of a character's, so all are named. Of a monster's, those with a number are."""
    is_pc = entry.sheet.has("pc")
    lacking = [each for each in entry.passages if each.left and (is_pc or re.search(_NUMERICAL, each.left))]
    for what, in_part in (("Not applied", False), ("Applied only in part", True)):
        names = dict.fromkeys(each.name for each in lacking if bool(each.became) == in_part)
        if names:
            yield f"{what} for {entry.sheet.name}: {listed(names)}."


def _assumptions(entries: Sequence[Entry]) -> list[str]:
    """A line for each group of entries that share assumptions, the largest group first."""
    sharers: dict[str, list[str]] = {}
    for entry in entries:
        for phrase in entry.assumed:
            sharers.setdefault(phrase, []).append(entry.sheet.name)
    groups: dict[tuple[str, ...], list[str]] = {}
    for phrase, names in sorted(sharers.items(), key=lambda item: -len(item[1])):
        groups.setdefault(tuple(names), []).append(phrase)
    lines = [f"Assumed for {listed(names, most=4)}: {'; '.join(phrases)}." for names, phrases in groups.items()]
    return _first(lines, "more were assumed. bestiary list marks those entries with a *.")


def _superseded(old: Entry, new: Entry) -> str:
    was, now = _facts(old.sheet), _facts(new.sheet)
    changes = [f"{label} {was[label]} to {now[label]}" for label in now if was[label] != now[label]]
    changes += [what for what in ("weapons", "powers") if getattr(old.sheet, what) != getattr(new.sheet, what)]
    what = listed(changes, most=6) or "only its notes"
    kept = " Your corrections still stand." * bool(new.corrections)
    return f"{new.sheet.name} supersedes the one from {old.source}. Changed: {what}.{kept}"


def _facts(sheet: Creature) -> dict[str, object]:
    facts: dict[str, object] = {"name": sheet.name, "size": sheet.size, "HP": sheet.hp or "none"}
    facts |= {"AC": sheet.armor_class, **{name.capitalize(): sheet.score(name) for name in ABILITIES}}
    facts |= {"speed": sheet.pace, "attacks": sheet.attacks, "pb": sheet.pb}
    facts |= {name: getattr(sheet, name.replace("-", "_")) or "none" for name in (*DEFENCES, *_FIGURES)}
    facts |= {flag: "yes" if sheet.has(flag) else "no" for flag in FLAGS}
    return facts | {name: f"{sheet.bonus(name):+}" for name in BONUSES if name != "concentration"}


def assumed(entry: Entry) -> list[str]:
    return [f"Assumed: {'; '.join(entry.assumed)}."] if entry.assumed else []


def shown(entry: Entry, lines: Lines | None) -> str:
    """With no `lines`, its weapons and powers are told in plain words."""
    sheet = entry.sheet
    summary, *_ = status.sheet_lines(sheet, scores=False)
    scores = ", ".join(f"{name.capitalize()} {sheet.score(name)}" for name in ABILITIES)
    pools = [f"{each.max} {pool_name(each.name)}" for each in sheet.pools if pool_name(each.name) != each.name]
    body = [
        summary,
        scores,
        *_actions(entry, lines),
        *[f"It has {listed(pools)}."] * bool(pools),
        f"From {entry.source}.",
        *assumed(entry),
        *outdated(entry),
    ]
    if entry.corrections:
        changed = dict.fromkeys(
            word for each in entry.corrections for word in ([each.name] if each.name else each.words)
        )
        body.append(f"Corrected by you: {listed(changed)}.")
    return "\n".join([sheet.name, *indented(body)])


def _actions(entry: Entry, lines: Lines | None) -> Iterator[str]:
    """Each weapon and power with what it leaves out, and then the other passages, with traits and defences last."""
    from ledger.views.powers import described  # A line that adds a creature needs none of it.

    passages = {(each.became, each.name): each for each in entry.passages}
    spells = [each for each in entry.sheet.powers if each.verb == "cast" and ("power", each.name) not in passages]
    spells = [each for each in spells if library.find(each.name)]
    for held in (each for each in (*entry.sheet.weapons, *entry.sheet.powers) if each not in spells):
        place = "weapon" if held.verb == "attack" else "power", held.name
        yield lines[place] if lines else f"{held.name}. {' '.join(described(held))}".rstrip()
        if passage := passages.get(place):
            yield from indented([f"Use: {passage.terms}."] * bool(passage.terms), 4)
            yield from indented([f"Not automated: {passage.left}."] * bool(passage.left), 4)
    if spells:
        yield f"Spells: {', '.join(map(_spell, spells))}."
    if named := [each.name for each in entry.passages if not (each.became or each.terms or each.left)]:
        yield f"Yours to judge: {listed(named)}."
    for each in _in_order(entry.passages):
        remarks = [each.section] * (each.section not in ("action", "defence"))
        if each.became == "stats" and not each.left:
            count = f" (attacks={entry.sheet.attacks})" * each.name.lower().startswith("multi")
            yield f"{each.name}{count}: {each.terms or 'automated'}."
        elif not (each.became or each.left):
            yield from [f"{each.name}: {each.terms}."] * bool(each.terms)
        elif each.became in ("", "stats"):
            remarks += ["not automated" + ", but for the stats above" * bool(each.became)]
            yield f"{each.name} ({', '.join(remarks)}){': ' * bool(each.left)}{each.left}."


def _spell(spell: Activity) -> str:
    uses, pool = spell.uses, spell.cost.pool
    often = uses and (f"recharge {uses.recharge}" if uses.recharge else f"{uses.max} per {uses.per} rest")
    remarks = [
        often,
        pool != spell.name and pool and f"as {pool}",
        spell.words.get("upcast") and f"level {spell.words['upcast']}",
    ]
    return spell.name + (f" ({', '.join(map(str, filter(None, remarks)))})" if any(remarks) else "")


def _in_order(passages: Sequence[Passage]) -> list[Passage]:
    return sorted(passages, key=lambda each: (each.section == "defence", each.section == "trait"))


def corrected(entry: Entry, lines: Lines) -> str:
    last = entry.corrections[-1]
    line = next(
        (line for (verb, name), line in lines.items() if (verb, key(name)) == (last.verb, key(last.name))), None
    )
    now = line or (f"It has no {last.name} now." if last.name else status.sheet_lines(entry.sheet)[0])
    return f"{entry.sheet.name} is corrected, for fights that it joins from now on.\n  {now}"


def outdated(entry: Entry) -> list[str]:
    if entry.depth >= DEPTH:
        return []
    lacks = "grabs, powers or defences" if entry.depth == 1 else "uses, spells or traits"
    return (
        []
        if entry.sheet.has("pc") and entry.depth > 1
        else [f"An earlier version read it, without {lacks}. Loading {entry.source} again adds them."]
    )


def not_automated(entry: Entry) -> list[str]:
    """What a GM who has just added it should know that the ledger will not do."""
    names = [each.name for each in _in_order(entry.passages) if each.left and each.section != "defence"]
    marked = (each.name for each in (*entry.sheet.weapons, *entry.sheet.powers) if each.words.get("unapplied"))
    names += [each for each in marked if each not in names]
    where = for_typists(f"See: ledger bestiary show {typed(entry.sheet.name)}", "Its sheet has the text.")
    return outdated(entry) + [f"Not automated, or only in part: {listed(names, most=6)}. {where}"] * bool(names)


def suggested(name: str, found: Sequence[str]) -> str:
    fix = replacing("To copy one", "last", f"add {typed(name)} from={typed(min(found, key=len))}")
    return advised(f"It has no stats. There are entries for {listed(sorted(found, key=len), most=4)}.", fix)


def namesake(name: str) -> str:
    how = for_typists(f"give from={quoted(f'{name}@bestiary')}", "pick it from the list")
    return f"For the bestiary's {name} instead, {how}."


def table(entries: Sequence[Entry]) -> list[str]:
    rows = [("Name", "CR", "Size", "Type", "HP", "AC", "Ath", "Acr", "Speed")]
    for entry in entries:
        sheet = entry.sheet
        moves = ", ".join([str(sheet.pace), *filter(sheet.has, _MOVES)])
        skills = f"{sheet.bonus('athletics'):+}", f"{sheet.bonus('acrobatics'):+}"
        name = sheet.name + "*" * bool(entry.assumed)
        kind = sheet.cr or "-", sheet.size, sheet.type or "-"
        rows.append((name, *kind, str(sheet.hp or "-"), str(sheet.armor_class), *skills, moves))
    flagged = any(entry.assumed for entry in entries)
    return columns(rows) + ["* Something was assumed. bestiary show NAME says what."] * flagged


def missing(typed: str, known: Collection[str], other_year: int | None = None) -> str:
    """`other_year` is the edition that has it, if one does."""
    other = other_year and f" The {other_year} library has: add --edition {other_year}."
    hint = other or did_you_mean(typed, known) or " ledger bestiary list has them all."
    return f"Neither the bestiary nor the library has {shortened(typed)}.{hint}"


def json(entry: Entry) -> dict[str, Any]:
    sheet = entry.sheet
    return {
        "name": sheet.name,
        "size": sheet.size,
        "str": sheet.score("str"),
        "dex": sheet.score("dex"),
        "athletics": sheet.bonus("athletics"),
        "acrobatics": sheet.bonus("acrobatics"),
        "hp": sheet.hp,
        "ac": sheet.armor_class,
        "speed": sheet.pace,
        **{flag: sheet.has(flag) for flag in _MOVES},
    }
