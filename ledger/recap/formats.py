"""A recap as Markdown, as a note for Obsidian, as plain text, as Discord messages and as JSON."""

import json
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import attrs

from ledger.base.text import printable
from ledger.recap import escaping, marks
from ledger.recap.figures import Figures
from ledger.recap.highlights import Highlight
from ledger.recap.outline import Block, Heading, Paragraph, Table, outline, warned, without_tables
from ledger.recap.rulings import Ruling
from ledger.recap.summary import Account, Recap
from ledger.recap.voice import Sentence

Escape = Callable[[str], str]
LIMIT = 2000

# Escaping and UTF-16 can each double a character, but never both, and a piece also has marks around it.
_LONGEST_PIECE = LIMIT // 3 - 20
_SENTENCE_END = re.compile(r"(?<=[.!?]) |(?<=[。！？])")


def markdown(recap: Recap) -> str:
    return _spaced((block, _marked_up(block, escaping.markdown)) for block in warned(recap))


def obsidian(recap: Recap) -> str:
    """A name is a link the first time that a paragraph has it."""
    blocks = ((block, _marked_up(block, partial(escaping.obsidian, linked=set()))) for block in warned(recap))
    return "\n".join(["---", *_front_matter(recap), "---", "", _spaced(blocks)])


def text(recap: Recap) -> str:
    return _spaced((block, _plain(block)) for block in without_tables(warned(recap)))


def _paragraph_pieces(block: Paragraph, escaped: Callable[[str], list[str]]) -> list[str]:
    """A paragraph in Markdown, a sentence at a time, or in whatever smaller pieces `escaped` gives."""
    found = [f"**{piece}**" for piece in escaped(block.lead) if piece]
    for sentence in block.sentences:
        found += [f"*{piece}*" if sentence.note else piece for piece in escaped(sentence.text)]
    return ["- " * block.item + found[0], *found[1:]]


def _is_list(*blocks: Block | None) -> bool:
    return all(isinstance(block, Paragraph) and block.item for block in blocks)


def _front_matter(recap: Recap) -> Iterator[str]:
    accounts = recap.accounts
    names = dict.fromkeys(sheet.name for each in accounts for sheet in each.voice.roster.sheets.values() if sheet.team)
    yield f"title: {_scalar(recap.title)}"
    yield from [f"date: {day}" for day in sorted(filter(None, (each.day for each in accounts)))[:1]]
    rules = list(dict.fromkeys(each.rules for each in accounts))
    yield f"ruleset: {_scalar(rules[0]) if len(rules) == 1 else json.dumps(rules)}"
    yield "participants:" + " []" * (not names)
    yield from (f"  - {_scalar(escaping.wikilink(printable(name)))}" for name in names)
    yield f"result: {_scalar(recap.summary or marks.bare(accounts[0].result))}"


def _scalar(words: str) -> str:
    """A JSON string is a YAML one, but for the two non-characters."""
    return json.dumps(printable(words), ensure_ascii=False).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff")


def _marked_up(block: Block, escape: Escape) -> str:
    match block:
        case Heading(level, title):
            return f"{'#' * level} {escape(title)}"
        case Paragraph():
            return " ".join(_paragraph_pieces(block, lambda words: [escape(words)]))
        case Table():
            head, *rows = ([escape(name), *rest] for name, *rest in block.rows())
            rule = ["---", *["--:"] * (len(head) - 1)]
            return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows))
    return ""


def _plain(block: Heading | Paragraph) -> str:
    if isinstance(block, Heading):
        return f"{marks.plain(block.text)}\n{'=-~'[block.level - 1] * min(len(marks.bare(block.text)), 72)}"
    return "- " * block.item + " ".join(filter(None, (marks.plain(block.lead), _joined(block.sentences))))


def _spaced(blocks: Iterable[tuple[Block, str]]) -> str:
    parts, last = [], None
    for block, written in blocks:
        if written:
            parts.append(("" if last is None else "\n" if _is_list(last, block) else "\n\n") + written)
            last = block
    return "".join(parts)


def discord(recap: Recap) -> str:
    """The messages, with a line between each two that says where to cut."""
    found = _short(recap) if recap.short else _messages(outline(recap))
    cuts = ["", *(f"\n\n----- message {number} of {len(found)} -----\n\n" for number in range(2, len(found) + 1))]
    return "".join(cut + message for cut, message in zip(cuts, found, strict=True))


def _short(recap: Recap) -> list[str]:
    """One message, for which it gives up highlights, and then the end of the paragraph. A long campaign takes more."""
    whole = _messages(outline(recap))
    if len(whole) == 1:
        return whole
    for highlights in (4, 3, 2, 1, 0):
        if len(fewer := _messages(outline(recap, highlights))) == 1:
            return fewer
    return whole if recap.accounts[1:] else [_messages(outline(recap, 0), LIMIT - 2)[0] + " …"]


def _messages(blocks: Iterable[Block], limit: int = LIMIT) -> list[str]:
    """They break between paragraphs, and between sentences only where a paragraph is too long for one message."""
    found, last, heading = [""], None, ""
    for block in without_tables(blocks):
        if isinstance(block, Heading):
            pieces = [f"{'#' * block.level} {piece}" for piece in _cut(block.text)]
        else:
            pieces = _paragraph_pieces(block, _cut)
        gap, last = "\n" if isinstance(last, Heading) or _is_list(last, block) else "\n\n", block
        if isinstance(block, Heading) and not pieces[1:] and _units(heading + pieces[0]) < _LONGEST_PIECE:
            heading += gap + pieces[0]  # It waits, so as not to end a message.
            continue
        whole = " ".join(pieces)
        for piece in [whole] if _units(heading + gap + whole) <= limit else pieces:
            piece, heading, gap = heading + gap + piece, "", " "
            if _units(found[-1] + piece) > limit:
                found.append("")
            found[-1] = (found[-1] + piece).lstrip()
    return found


def _units(message: str) -> int:
    """Its length in UTF-16, which is never less than any other count of its characters."""
    return len(message.encode("utf-16-le")) // 2


def _cut(words: str) -> list[str]:
    """Escaped, and in pieces if one sentence is too long for a message."""
    if _units(whole := escaping.discord(words)) < LIMIT - _LONGEST_PIECE - 20:
        return [whole]
    sentences = _SENTENCE_END.split(marks.plain(words))
    pieces = (piece for each in sentences for piece in textwrap.wrap(each, _LONGEST_PIECE, break_on_hyphens=False))
    return list(map(escaping.discord, pieces))


def as_json(recap: Recap) -> str:
    whole = {"title": recap.title, "player": recap.player, "encounters": list(map(_account, recap.accounts))}
    totals, records = list(map(_figures, recap.totals)), list(map(_highlight, recap.records))
    return json.dumps(whole | {"totals": totals, "records": records})


def _joined(*paragraphs: Iterable[Sentence]) -> str:
    return " ".join(marks.plain(each.text) for paragraph in paragraphs for each in paragraph)


def _account(account: Account) -> dict[str, Any]:
    return {
        "encounter": account.title,
        "rules": account.rules,
        "date": account.day and account.day.isoformat(),
        "rounds": account.rounds,
        "opening": _joined(account.opening),
        "result": marks.plain(account.result),
        "story": [
            {"first_round": each.first or None, "last_round": each.last or None, "text": _joined(*each.paragraphs)}
            for each in account.chapters
        ],
        "moments": [_highlight(each) for each in account.highlights],
        "rulings": [_ruling(each) for each in account.rulings],
        "figures": [_figures(each) for each in account.figures],
    }


def _highlight(each: Highlight) -> dict[str, Any]:
    return {"kind": each.kind, "step": each.step, "odds": each.odds and str(each.odds), "text": marks.plain(each.text)}


def _ruling(ruling: Ruling) -> dict[str, Any]:
    as_they_are = {name: getattr(ruling, name) for name in ("step", "objections", "decision", "reason")}
    return as_they_are | {"about": marks.plain(ruling.about), "changes": marks.plain(" ".join(ruling.changes)) or None}


def _figures(figures: Figures) -> dict[str, Any]:
    return attrs.asdict(figures, filter=attrs.filters.exclude("d20_total")) | {"d20_average": figures.d20_average}
