"""The bestiary's entries, and what a load did."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ledger.base.advice import advised
from ledger.base.names import did_you_mean, key
from ledger.base.text import counted, listed, quoted, shortened
from ledger.model.creature import FLAGS, Creature
from ledger.model.entry import DEPTH, Entry, Passage
from ledger.model.stats import ABILITIES, BONUSES, DEFENCES
from ledger.views import status
from ledger.views.dialect import for_typists
from ledger.views.fixes import replacing
from ledger.views.layout import columns, indented

# The line for each weapon and power, under `weapon` or `power` and its name.
Lines = Mapping[tuple[str, str], str]

_MOST_LINES = 12
_FIGURES = ("spell-dc", "spell-hit", "limb-ac", "limb-hp")
_FREE_FILE = "https://github.com/5e-bits/5e-database"
_WHERE = (
    f"The SRD's monsters are free at {_FREE_FILE}: save src/2014/en/5e-SRD-Monsters.json, then run:"
    " ledger bestiary load 5e-SRD-Monsters.json"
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
    characters = [entry for entry in entries if entry.sheet.has("pc")]
    monsters = [passage for entry in entries if not entry.sheet.has("pc") for passage in entry.passages]
    others = Counter(each.section for each in monsters if each.left and each.section in ("trait", "defence"))
    if others:
        told.append(f"Also not automated: {listed(counted(count, what) for what, count in others.items())}.")
    where = for_typists("bestiary show NAME", "Each creature's sheet")
    told += [f"{where} has the text."] * any(each.left for each in passages)
    named = [line for entry in characters for line in _unapplied(entry)]
    return _first(named, "more have something that is not applied.") + [" ".join(told)] * bool(told)


def _unapplied(character: Entry) -> Iterator[str]:
    """A player will count on each of these, so all are named."""
    for what, in_part in (("Not applied", False), ("Applied only in part", True)):
        names = dict.fromkeys(each.name for each in character.passages if each.left and bool(each.became) == in_part)
        if names:
            yield f"{what} for {character.sheet.name}: {listed(names)}."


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


def shown(entry: Entry, lines: Lines) -> str:
    sheet = entry.sheet
    summary, *_ = status.sheet_lines(sheet, scores=False)
    scores = ", ".join(f"{name.capitalize()} {sheet.score(name)}" for name in ABILITIES)
    body = [summary, scores, *_actions(entry, lines), f"From {entry.source}.", *assumed(entry), *outdated(entry)]
    if entry.corrections:
        changed = dict.fromkeys(
            word for each in entry.corrections for word in ([each.name] if each.name else each.words)
        )
        body.append(f"Corrected by you: {listed(changed)}.")
    return "\n".join([sheet.name, *indented(body)])


def _actions(entry: Entry, lines: Lines) -> Iterator[str]:
    """Each line with what it leaves out, and then the passages that became none, with traits and defences last."""
    passages = {(each.became, each.name): each for each in entry.passages}
    for place, line in lines.items():
        yield line
        if passage := passages.get(place):
            yield from indented([f"Use: {passage.terms}."] * bool(passage.terms), 4)
            yield from indented([f"Not automated: {passage.left}."] * bool(passage.left), 4)
    for each in _in_order(entry.passages):
        remarks = [each.section] * (each.section not in ("action", "defence"))
        if each.became == "stats" and not each.left:
            count = f" (attacks={entry.sheet.attacks})" * each.name.lower().startswith("multi")
            yield f"{each.name}{count}: {each.terms or 'automated'}."
        elif each.became in ("", "stats"):
            remarks += ["not automated" + ", but for the stats above" * bool(each.became)]
            yield f"{each.name} ({', '.join(remarks)}){': ' * bool(each.left)}{each.left}."


def _in_order(passages: Sequence[Passage]) -> list[Passage]:
    return sorted(passages, key=lambda each: (each.section == "defence", each.section == "trait"))


def corrected(entry: Entry, lines: Lines) -> str:
    last = entry.corrections[-1]
    line = next(
        (line for (verb, name), line in lines.items() if (verb, key(name)) == (last.verb, key(last.name))), None
    )
    now = line or (f"It has no {last.name} now." if last.name else status.sheet_lines(entry.sheet)[0])
    return f"{entry.sheet.name} is corrected, for fights that it joins from now on.\n  {now}"


def _word(name: str) -> str:
    return name if name.isalpha() else quoted(name)


def outdated(entry: Entry) -> list[str]:
    if entry.depth >= DEPTH:
        return []
    return [f"An earlier version read it, without grabs, powers or defences. Loading {entry.source} again adds them."]


def not_automated(entry: Entry) -> list[str]:
    """What a GM who has just added it should know that the ledger will not do."""
    names = [each.name for each in _in_order(entry.passages) if each.left and each.section != "defence"]
    where = for_typists(f"See: ledger bestiary show {_word(entry.sheet.name)}", "Its sheet has the text.")
    return outdated(entry) + [f"Not automated, or only in part: {listed(names, most=6)}. {where}"] * bool(names)


def suggested(name: str, found: Sequence[str]) -> str:
    fix = replacing("To copy one", "last", f"add {_word(name)} from={_word(min(found, key=len))}")
    return advised(f"It has no stats. The bestiary has {listed(sorted(found, key=len), most=4)}.", fix)


def namesake(name: str) -> str:
    how = for_typists(f"give from={quoted(f'{name}@bestiary')}", "pick it from the list")
    return f"For the bestiary's {name} instead, {how}."


def where_to_get_some(name: str) -> str:
    return f"{name} has no stats, and the bestiary is empty." + for_typists(f" {_WHERE}")


def table(entries: Sequence[Entry]) -> list[str]:
    rows = [("Name", "Size", "HP", "AC", "Ath", "Acr", "Speed")]
    for entry in entries:
        sheet = entry.sheet
        moves = ", ".join([str(sheet.pace), *filter(sheet.has, _MOVES)])
        skills = f"{sheet.bonus('athletics'):+}", f"{sheet.bonus('acrobatics'):+}"
        name = sheet.name + "*" * bool(entry.assumed)
        rows.append((name, sheet.size, str(sheet.hp or "-"), str(sheet.armor_class), *skills, moves))
    flagged = any(entry.assumed for entry in entries)
    return columns(rows) + ["* Something was assumed. bestiary show NAME says what."] * flagged


def missing(typed: str, shelf: Collection[str]) -> str:
    if not shelf:
        return f"The bestiary is empty. Fill it with: ledger bestiary load FILE\n{_WHERE}"
    return (
        f"The bestiary has no {shortened(typed)}.{did_you_mean(typed, shelf) or ' ledger bestiary list has them all.'}"
    )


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
