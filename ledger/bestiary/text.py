"""Stat blocks as text or Markdown, in the 2014 and 2024 layouts, pasted from a page or a PDF."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ledger.bestiary import markup, score_table
from ledger.bestiary.actions import ActionText, Section
from ledger.bestiary.markup import untagged
from ledger.bestiary.prose import passages, repairs
from ledger.bestiary.record import Found, Record, damaged
from ledger.bestiary.values import SIZE_WORDS, Unreadable, plain

FORMAT = "text"
OTHER_GAME = re.compile(
    r"(?i)\bflat-footed \d|\btouch \d+, flat|\bfort(?:itude)?:? \+?\d+[,;]? ref(?:lex)?:? \+?\d|\bthac0\b"
    r"|\bsanity loss\b|\bSIZ \d"
)
_LABELS = {
    "ac": r"armou?r ?class|ac",
    "hp": r"hit ?points|hp",
    "speed": "speed",
    "saves": r"saving ?throws|saves",
    "skills": "skills",
    "resist": r"(?:damage ?)?resistances?",
    "vulnerable": r"(?:damage )?vulnerabilit(?:y|ies)",
    "immune": r"damage immunit(?:y|ies)",
    "immunities": r"condition ?immunit(?:y|ies)|immunities|immune(?=:)",
    "cr": r"challenge(?: ?rating)?|cr",
    "pb": r"proficiency(?: ?bonus)?(?: \(pb\))?|pb",
    "size": r"size",
    "name": r"(?:name|title)(?=:)",
    "initiative": "initiative",
    "other": r"senses|languages|gear|alignment|habitat|treasure|type(?=:)",
}
_LABEL = re.compile("(?i)(?:" + "|".join(f"(?P<{f}>{p})" for f, p in _LABELS.items()) + r")(?![^\W\d]|')[ :.=]*+")
_NEXT_LABEL = re.compile(
    r"(?i)(?<![(+])(?<!passive)(?<!fly)(?<!swim)(?<!climb)(?<!burrow)(?<!damage)(?<!condition)"
    r"(?<!throws)(?<!throws:)(?<!saves)(?<!saves:) (?="
    r"(?:armou?r class|ac|hit points|hp|speed|initiative|challenge|cr|proficiency bonus):? [+−-]?\d"
    r"|(?:str|strength):? (?:dex|\d+,? (?:[(+−-]|dex))|mod save|(?<=; )a(?:thlet|crobat)ics [+−-]"
    r"|(?-i:(?:Saving Throws|Skills|Senses|Languages"
    r"|(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities)|Actions)\b))"
)
_TYPES = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit(?:y|ie)|ooze"
    "|plant|undead|swarm"
)
_ODD_TYPE = re.compile(
    rf"(?i)(?:{SIZE_WORDS})(?:$|\b.*,)"
    rf"|\w+ (?:{_TYPES})\b.*, (?:any|unaligned|typically|lawful|neutral|chaotic)"
)
_FIGURE = re.compile(rf"(?i)$|[—–-]$|[—–-] |\+?\w{{0,2}}\d|[½¼⅛]|walk|fly|swim|climb|burrow|(?:{SIZE_WORDS})\b")
_TYPE_LINE = re.compile(
    rf"(?i)(?:{SIZE_WORDS})(?:,? (?:or|to|smaller|larger|{SIZE_WORDS})){{0,9}}+,? ?(?:{_TYPES})s?\b"
)
_TRAIT = re.compile(r"(?i:traits$)|(?:(?!ft\b)[^\W\d][\w'’-]*+ ?){1,6}(?:\([^()]{0,60}\))?\. \w")
# What may stand between a creature's name and its size.
_ASIDE = re.compile(r"[a-z]+: |(?i:source|alias(?:es)?|also known as|aka|environment|tags|page):|[\W\d]*$")
_RATED = re.compile(r"(?i)(.+?),? (?:[(\[]|[-–—] )?(?:cr|challenge):? ?(\d\d?(?:/\d)?|[½¼⅛])(?:[,;] [^()]*+)?[)\]]?")
# Headings inside a stat block or a character's sheet, which are never its name.
_SUBHEADING = re.compile(
    r"(?i)(?:(?:core|combat|basic|character) )?(?:stat(?:istic)?s|info(?:rmation)?|details)|stat ?block|description"
    r"|attributes|abilit(?:y scores|ies)|basics|overview|combat|defen[cs]es"
)
_CORE = ("type", "size", "ac", "hp", "speed", "abilities")
# How many lines a block's first fields may be spread over.
_HEAD = 36

_ACTIONS = re.compile(r"(?i)a ?ctions\b(?::|$| (?=\w++[.:] ))")
_FOOTER = re.compile(r"(?i)(?:\d{1,4} )?(?:system reference document|not for resale)")
_NOISE = re.compile(rf"(?i)\d{{1,4}}$|legacy$|learn more$|this doesn.t reflect|{_FOOTER.pattern.removeprefix('(?i)')}")
_HEADING = re.compile(r"(?i)(traits|(?:(?:bonus|legendary|lair|mythic|villain) |re)actions)(?: ?\([^()]{0,40}\))?:?$")
_END = re.compile(r"(?i)(?:description|regional effects|environment):?$|variant:")
_SECTIONS: dict[str, Section] = {"traits": "trait", "bonus": "bonus action", "reactions": "reaction"}
_SECTIONS["lair"] = "lair action"


class Line(NamedTuple):
    number: int
    text: str
    heading: int  # Its level, from 1, or 0 if it is no heading.
    field: str = ""
    value: str = ""


def find(text: str) -> Iterator[Found]:
    lines = _labelled(text)
    starts = list(_starts(lines))
    titles = [_title(lines, start, floor) for floor, start in zip([-1, *starts], starts, strict=False)]
    ends = [start if title is None else min(title, start) for title, start in zip(titles, starts, strict=True)]
    yield from _orphaned_scores(lines[: ends[0]] if ends else [])
    for start, title, end in zip(starts, titles, [*ends[1:], len(lines)], strict=False):
        block = lines[start:end]
        tables = [at for at, line in enumerate(block) if line.field == "abilities"]
        cut = next((at for at in tables[1:] if _is_table(block, at)), len(block))
        named = lines[start if title is None else title]
        name = "" if title is None else named.value.strip('"') if named.field == "name" else named.text
        name, rating = rated.groups() if (rated := _RATED.fullmatch(name[:200])) else (name, None)
        own = _own_lines(block[:cut], named.heading)
        yield Found(f"line {named.number}", name, FORMAT, partial(_read, own, rating))
        yield from _orphaned_scores(block[cut:])


def _own_lines(block: list[Line], level: int) -> list[Line]:
    """A heading as high as the creature's name starts another subject, unless the block's own are as high."""
    actions = next((at for at, line in enumerate(block) if _ACTIONS.match(line.text)), len(block))
    for at, line in enumerate(block[actions:], actions):
        if 0 < line.heading <= level and not _HEADING.match(line.text):
            return block if at == actions else block[:at]
    return block


def _is_table(lines: list[Line], at: int) -> bool:
    try:
        score_table.read([line.text for line in lines[at : at + _HEAD]], Record())
    except Unreadable:
        return False
    return True


def _orphaned_scores(lines: list[Line]) -> Iterator[Found]:
    for at, line in enumerate(lines):
        if line.field == "abilities" and _is_table(lines, at):
            yield damaged(f"line {line.number}", "", "ability scores stand here with no size, AC or HP above them")


def _labelled(text: str) -> list[Line]:
    lines: list[Line] = []
    for number, raw in enumerate(map(untagged, text.split("\n")), 1):
        mark = re.match(r"[>\s]*+(?:(#++)|<h([1-6]))", raw)
        heading = (len(mark[1]) if mark[1] else int(mark[2])) if mark else 0
        for part in (part for seen in markup.lines(raw) for part in _split_fields(repairs.with_words_joined(seen))):
            lines.append(_line(number, part, heading, lines[-1] if lines else Line(0, "", 0)))
    # A size or a type of the writer's own still opens a block, when AC or HP comes next.
    for at, line in enumerate(lines[:-1]):
        if lines[at + 1].field in ("ac", "hp") and not (line.field or line.heading) and _ODD_TYPE.match(line.text):
            lines[at] = line._replace(field="size", value=line.text)
    return lines


def _split_fields(line: str) -> list[str]:
    """A line in which several fields have run together, as a line each."""
    if not _LABEL.match(line) and not re.search(r"(?i)\b(?:armou?r class|ac):? \d.{0,80}\bspeed:? \d", line):
        return [line]
    first, *rest = _NEXT_LABEL.split(line)
    if rest and not _LABEL.match(first) and (kind := _TYPE_LINE.search(first, 1)):
        return [first[: kind.start()].strip(" ,:-–—"), first[kind.start() :], *rest]
    return [first, *rest]


def _line(number: int, text: str, heading: int, before: Line) -> Line:
    if before.field == "saves" and before.value[-1:] in ("", ",") and re.match(r"\w+ ?[+−–-]", text):
        return Line(number, text, heading)
    if score_table.START.match(text):
        return Line(number, text, heading, "abilities")
    if len(text) < 120 and _TYPE_LINE.match(text):
        return Line(number, text, heading, "type", text)
    if label := _LABEL.match(text):
        field, value = label.lastgroup or "", text[label.end() :]
        # A creature may be called Speed Demon, and a sentence may wrap at `Hit Points`.
        sure = before.field in _CORE or ":" in label[0] or _FIGURE.match(value)
        if sure or field not in ("ac", "hp", "speed", "cr", "pb", "size"):
            return Line(number, text, heading, field, value)
    return Line(number, text, heading)


def _starts(lines: list[Line]) -> Iterator[int]:
    """Where each block's fields begin: several of them close together, since prose may hold any one."""
    at = 0
    while at < len(lines):
        seen: dict[str, int] = {}
        if lines[at].field in _CORE:
            for ahead, line in enumerate(lines[at : at + _HEAD], at):
                if line.field in seen or (line.field == "type" and seen) or _ACTIONS.match(line.text):
                    break
                if line.field in _CORE:
                    seen[line.field] = ahead
        if len(seen) > 2 or (len(seen) == 2 and {"type", "size", "abilities"} & seen.keys()):
            yield at
            at = max(seen.values())
        at += 1


def _title(lines: list[Line], start: int, floor: int) -> int | None:
    """The line with the name: the one just above the block or, past a story, the heading above that."""
    above = [at for at in range(start - 1, max(floor, start - 40), -1) if not _NOISE.match(lines[at].text)]
    for nearness, at in enumerate(above):
        line = lines[at]
        if line.field == "name":
            return at
        if _ACTIONS.match(line.text) or line.field == "abilities":
            return None
        if _SUBHEADING.fullmatch(line.text):
            higher = (each for each in above[nearness:] if 0 < lines[each].heading < line.heading)
            if (title := next(higher, None)) is not None and not _SUBHEADING.fullmatch(lines[title].text):
                return title
            continue
        sentence = len(line.text) > 80 or (line.text.endswith(".") and line.text.count(" ") > 2)
        labelled = (line.field and (not line.value or re.search(r"[:\d]", line.text))) or _ASIDE.match(line.text)
        if line.heading or not (
            sentence
            or labelled
            or any(len(lines[n].text) > 80 or lines[n].text.endswith(".") for n in above[:nearness])
        ):
            return at
    return None


def _read(block: list[Line], rating: str | None) -> Record:
    if OTHER_GAME.search(" ".join(line.text for line in block[:_HEAD])[:5000]):
        raise Unreadable("it is from another game system; the ledger reads D&D 5e")
    record = Record()
    for field in ("saves", "skills", "immunities"):
        record.put(field, None)
    split = next((at for at, line in enumerate(block) if _ACTIONS.match(line.text)), None)
    head = block[:split]
    in_traits = False
    for at, line in enumerate(head):
        in_traits = in_traits or (not line.field and bool(_TRAIT.match(line.text)))
        if not (line.field or in_traits) and re.search(r"(?i)\ba(?:thlet|crobat)ics:? [+−–-] ?\d", line.text):
            line = line._replace(field="skills", value=line.text)
        if line.field not in ("", "other", "name", "abilities") and (not in_traits or line.text[0].isupper()):
            _put(record, line, head[at + 1 : at + 6])
    if rating and not record.has("cr"):
        record.put("cr", rating, "the CR in its name")
    table = next((at for at, line in enumerate(block) if line.field == "abilities"), None)
    if table is None:
        raise Unreadable("the ability scores (Strength to Charisma) are missing")
    score_table.read([line.text for line in block[table : table + _HEAD]], record)
    record.actions = _passages([line.text for line in block[_body(block, table, split) :]])
    return record


def _body(block: list[Line], table: int, actions: int | None) -> int:
    """Where the fields end and the traits begin."""
    head = enumerate(block[table:actions], table)
    first = next((at for at, line in head if not line.field and _TRAIT.match(line.text)), None)
    return first or actions or max(at for at, line in enumerate(block[:_HEAD]) if line.field)


def _put(record: Record, line: Line, following: list[Line]) -> None:
    """A field with the lines that it wraps onto. The first of its kind counts, but lists add up."""
    if record.has(line.field) and line.field not in ("immunities", "skills", "resist"):
        return
    parts = [line.value] if line.value else []
    for more in following:
        if more.field or more.heading or (score_table.PART.match(more.text) and line.field != "saves"):
            break
        if parts and (_TRAIT.match(more.text) or line.field in ("type", "size", "cr", "pb", "ac", "hp", "initiative")):
            break
        if parts and line.field == "speed" and parts[-1].endswith(".") and more.text[0] != "(":
            break
        parts.append(more.text)
    label = line.text[: len(line.text) - len(line.value)].strip(" :.=") or "size"
    written = plain(markup.flowing("\n".join(parts))).replace("--", "-")
    value = markup.with_digits(written)
    if value.partition("(")[0] != written.partition("(")[0]:
        record.assumed.append(f"letters in the numbers of {label} are digits")
    if record.has(line.field):
        value = f"{record.fields[line.field]}; {value}"
    record.put(line.field, value, label)


def _passages(lines: list[str]) -> list[ActionText]:
    """With no heading for the actions, they cannot be told from the traits, so all count as actions."""
    section: Section = "trait" if any(map(_ACTIONS.match, lines)) else "action"
    parts: list[tuple[Section, list[str]]] = [(section, [])]
    for line in _without_page_marks(lines):
        if start := _ACTIONS.match(line):
            if parts[-1][0] == "trait" or line[0].isupper():
                parts.append(("action", []))
                line = line[start.end() :].strip()
        elif (heading := _HEADING.match(line)) and (line[0].isupper() or _has_ended(parts[-1][1])):
            named = _SECTIONS.get(heading[1].lower().split()[0], "legendary action")
            parts.append((section if named == "trait" else named, []))
            continue
        elif _END.match(line) and parts[-1][0] != "trait":
            break
        parts[-1][1].append(line)
    # The heading of the next group of monsters, or the next one's name printed twice.
    last = parts[-1][1]
    while (
        len(last) > 1 and re.fullmatch(r"[A-Z][^.:\d]{0,40}", last[-1]) and any("." in each[-2:] for each in last[-4:])
    ):
        last.pop()
    return [
        ActionText(name, text, section=section)
        for section, body in parts
        for name, text in passages.split("\n".join(filter(None, body)))
        # Text with no name introduces its section, or is the last of the fields.
        if name or (section != "trait" and len(parts) > 1 and (section != "legendary action" or "can take" in text))
    ]


def _has_ended(body: list[str]) -> bool:
    return not body or body[-1].endswith(".")


def _without_page_marks(lines: list[str]) -> list[str]:
    """A number alone on its line is a page's only if it is beside a footer or between sentences."""
    kept: list[str] = []
    for at, line in enumerate(lines):
        beside = any(map(_FOOTER.match, lines[max(at - 1, 0) : at + 2]))
        if not _NOISE.match(line) or (line.isdigit() and not beside and not _has_ended(kept)):
            kept.append(line)
    return kept
