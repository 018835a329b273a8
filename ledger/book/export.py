"""An encounter's current timeline as a script."""

from collections.abc import Iterator

from ledger.book.encounters import lexicon_of, table_of
from ledger.history.fight import Fight
from ledger.language import writing


def script(fight: Fight) -> Iterator[str]:
    """Lines that play to the same outcomes under any seed."""
    lexicon = lexicon_of(table_of(fight).ruleset.name)
    yield writing.encounter_line(fight.setup, fight.name)
    for frame in fight.each_frame():
        yield from writing.step_lines(frame.step, frame.before, lexicon)
