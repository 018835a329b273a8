"""A recap as headings, paragraphs, lists and tables, which each format then marks up in its own way."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from ledger.base import dates
from ledger.base.english import plural
from ledger.base.text import counted, listed
from ledger.recap import english, marks
from ledger.recap.figures import AVERAGE_D20, Figures, totalled
from ledger.recap.highlights import Highlight
from ledger.recap.incidents import by_key
from ledger.recap.rulings import Ruling
from ledger.recap.story import Chapter
from ledger.recap.summary import Account, Recap
from ledger.recap.voice import Sentence, sentence

GM_ONLY = "This is the GM's copy. It holds secrets, so do not share it."

_SHORT_IN_CAMPAIGN = 2  # Highlights for each fight.
_MOST_OF_A_PACK = 3
_DECIDED = {
    "overruled": "the GM overruled it", "replaced": "the GM replaced it", "inserted": "the GM added it after the fact",
    "voided": "the GM struck it from the record", "upheld": "the GM let it stand",
    "rewound": "the GM rewound the fight", "restored": "the GM restored an earlier version of the fight",
    "open": "the GM has yet to rule",
}  # fmt: skip
_COLUMNS = (
    "Who", "Damage dealt", "Damage taken", "Healing given", "Maneuvers won", "Escapes", "Rounds in control",
    "Rounds held", "Average d20",
)  # fmt: skip
_NOTHING = {"0", "–"}


class Heading(NamedTuple):
    """One with an `anchor` is in a campaign's contents, with its `summary`."""

    level: int
    text: str
    anchor: str = ""
    summary: str = ""


class Paragraph(NamedTuple):
    """`lead` is a few words to set in bold before it. An `item` is one of a list."""

    sentences: Sequence[Sentence]
    lead: str = ""
    item: bool = False


class Table(NamedTuple):
    figures: Sequence[Figures]

    def rows(self) -> list[list[str]]:
        """The headings first. A column with nothing in it is left out."""
        columns = zip(_COLUMNS, *([marks.name(each.name), *_cells(each)] for each in self.figures), strict=True)
        return list(map(list, zip(*(each for each in columns if not _NOTHING.issuperset(each[1:])), strict=True)))


# An account stands for its charts and its replay, in a format that can show them.
Block = Heading | Paragraph | Table | Account


def outline(recap: Recap, highlights: int | None = None) -> Iterator[Block]:
    """`highlights` is the most that a short recap gives of each fight."""
    if not recap.summary:
        yield Heading(1, marks.typed(recap.title))
        yield Paragraph(recap.accounts[0].opening)
        yield from _brief(recap.accounts[0], highlights) if recap.short else _whole(recap.accounts[0], 1)
        return
    yield from (Heading(1, recap.title), Paragraph([Sentence(recap.summary)]))
    most = _SHORT_IN_CAMPAIGN if highlights is None else min(highlights, _SHORT_IN_CAMPAIGN)
    for place, account in enumerate(recap.accounts, 1):
        day = f"{dates.written(account.day)}." if account.day else ""
        yield Heading(2, marks.typed(account.title), f"fight-{place}", f"{day} {account.result}")
        yield Paragraph(account.opening, day)
        yield from _brief(account, most) if recap.short else _whole(account, 2)
    if not recap.short:
        yield from _section(2, "Records", [_highlight(each) for each in recap.records], "records")
        yield from _section(2, "Totals", _table(recap.totals), "totals")


def warned(recap: Recap) -> Iterator[Block]:
    """With a warning under the title, if it is the GM's copy."""
    blocks = outline(recap)
    yield next(blocks)
    if not recap.player:
        yield Paragraph([], GM_ONLY)
    yield from blocks


def without_tables(blocks: Iterable[Block]) -> Iterator[Heading | Paragraph]:
    """With each table as a list, a creature to an item, and with nothing that needs a screen."""
    for block in blocks:
        if isinstance(block, Table):
            yield from (Paragraph(_in_words(each), f"{marks.name(each.name)}:", item=True) for each in block.figures)
        elif isinstance(block, Heading | Paragraph):
            yield block


def _brief(account: Account, most: int | None) -> Iterator[Block]:
    best = sorted(account.highlights, key=lambda each: -each.weight)[:most]
    yield from (_highlight(each) for each in account.highlights if each in best)


def _whole(account: Account, level: int) -> Iterator[Block]:
    for chapter in account.chapters:
        for place, sentences in enumerate(chapter.paragraphs):
            yield Paragraph(sentences, "" if place else _lead(chapter))
    yield from _section(level + 1, "Highlights", [_highlight(each) for each in account.highlights])
    yield from [account] if account.figures else []
    for title, waiting in (("Rulings", False), ("For next time", True)):
        cases = [each for each in account.rulings if (each.decision == "open") == waiting]
        yield from _section(level + 1, title, list(map(_ruling, cases)))
    yield from _section(level + 1, "Figures", _table(account.figures))


def _section(level: int, title: str, blocks: Sequence[Block], anchor: str = "") -> list[Block]:
    return [Heading(level, title, anchor), *blocks] if blocks else []


def _table(figures: Sequence[Figures]) -> list[Block]:
    """With one row for a large pack, and none for the bystanders, who have nothing but a name."""
    rows: list[Figures] = []
    for stem, pack in by_key((english.stem(each.name), each) for each in figures).items():
        merged = (attrs.evolve(each, name=f"{plural(stem)} ({len(pack)})") for each in pack)
        rows += totalled(merged) if pack[_MOST_OF_A_PACK:] else pack
    busy = [each for each in rows if not _NOTHING.issuperset(_cells(each))]
    return [Table(busy)] if busy else []


def _lead(chapter: Chapter) -> str:
    if chapter.afterwards:
        return "Afterwards."
    if chapter.first == chapter.last:
        return f"Round {chapter.first}." if chapter.first else ""
    return f"Rounds {chapter.first} {'and' if chapter.last == chapter.first + 1 else 'to'} {chapter.last}."


def _highlight(highlight: Highlight) -> Paragraph:
    return Paragraph([Sentence(highlight.text)], sentence(highlight.kind), item=True)


def _ruling(ruling: Ruling) -> Paragraph:
    told = ["it was disputed"] if ruling.disputed else []
    if ruling.objections:
        were = "objections were" if ruling.objections[1:] else "objection was"
        told = [f"the {were} {listed(map(marks.quoted, ruling.objections))}"]
    terms = ruling.terms and f"{',' * (ruling.decision == 'overruled')} {ruling.terms}"
    told.append(_DECIDED[ruling.decision] + terms + (f": {marks.quoted(ruling.reason)}" if ruling.reason else ""))
    return Paragraph([*map(Sentence, (*map(sentence, told), *ruling.changes))], sentence(ruling.about), item=True)


def _cells(each: Figures) -> list[str]:
    tries = ((each.maneuvers_won, each.maneuvers_tried), (each.escapes_won, each.escapes_tried))
    return [
        *(f"{count:,}" for count in (each.damage_dealt, each.damage_taken, each.healing_given)),
        *(f"{won} of {tried}" if tried else "–" for won, tried in tries),
        *(f"{count:,}" for count in (each.rounds_in_control, each.rounds_held)),
        "–" if each.d20_average is None else f"{each.d20_average} ({each.d20_average - AVERAGE_D20:+.1f})",
    ]


def _in_words(each: Figures) -> list[Sentence]:
    parts = [
        each.damage_dealt and f"dealt {each.damage_dealt:,} damage",
        each.damage_taken and f"took {each.damage_taken:,}{' damage' * (not each.damage_dealt)}",
        each.healing_given and f"healed {each.healing_given:,} HP",
        each.maneuvers_tried and f"won {each.maneuvers_won} of {counted(each.maneuvers_tried, 'maneuver')}",
        each.escapes_tried and f"made {each.escapes_won} of {counted(each.escapes_tried, 'escape')}",
        each.rounds_in_control and f"{counted(each.rounds_in_control, 'round')} in control",
        each.rounds_held and f"{counted(each.rounds_held, 'round')} held",
        each.d20s and f"averaged {each.d20_average} on {counted(each.d20s, 'd20')}",
    ]
    return [Sentence("; ".join(part for part in parts if part) + ".")]
