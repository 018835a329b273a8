"""Scripts: many lines played as one transaction, and the transcript of their answers."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger.base import limits
from ledger.base.files import read_text
from ledger.base.refusal import LedgerFault, Refusal
from ledger.language import tokens
from ledger.session import lines
from ledger.session.answer import Answer
from ledger.session.opened import IN_MEMORY
from ledger.session.session import Session
from ledger.views import status

Numbered = tuple[int, str]


class Script(NamedTuple):
    """`lines` are those that are not blank or comments, with their numbers."""

    name: str
    lines: Sequence[Numbered]
    folder: Path = Path()


class Played(NamedTuple):
    number: int
    line: str
    answer: Answer

    @property
    def kind(self) -> str:
        """The line's first word."""
        return self.line.split()[0].lower()

    def complaint(self, script: Script) -> str:
        return f"{script.name}:{self.number}: {self.answer.refusal}"


class _Abandoned(Exception):
    """Takes the whole script back."""


def parsed(text: str, name: str, folder: Path = Path()) -> Script:
    limits.check_text(text, name)
    numbered = tokens.joined(enumerate(text.split("\n"), 1))
    return Script(name, [(number, line) for number, line in numbered if not tokens.is_blank(line)], folder)


def load(path: str) -> Script:
    if path == "-":
        return parsed(read_text(path), "standard input")
    return parsed(read_text(path), path, Path(path).parent)


def found_in(paths: Iterable[str]) -> Iterator[str]:
    """Each file named, and the `.enc` files at any depth in each folder."""
    for path in paths:
        if not os.path.isdir(path):
            yield path
        elif found := sorted(str(each) for each in Path(path).rglob("*.[eE][nN][cC]") if each.is_file()):
            yield from found
        else:
            raise Refusal(f"There are no .enc scripts in {path}.")


def run(
    session: Session,
    script: Script,
    keep_going: bool = False,
    track: Callable[[Sequence[Numbered]], Iterable[Numbered]] = iter,
) -> list[Played]:
    """Play every line. Without `keep_going`, the first refusal is the last result, and nothing is kept."""
    played: list[Played] = []

    def play() -> None:
        played.clear()
        for number, line in track(script.lines):
            played.append(Played(number, line, session.attempt(line)))
            refusal = played[-1].answer.refusal
            if isinstance(refusal, LedgerFault):
                raise refusal
            if refusal and not keep_going:
                raise _Abandoned
        if not any(each.answer.refusal is None and _writes(each.line) for each in played):
            raise _Abandoned  # There is nothing to keep, so no file should be made for it.

    folder, session.folder = session.folder, script.folder
    try:
        session.writing(play) if any(_writes(line) for _, line in script.lines) else play()
    except _Abandoned:
        pass
    finally:
        session.folder = folder
    return played


def run_through(
    session: Session, script: Script, track: Callable[[Sequence[Numbered]], Iterable[Numbered]] = iter
) -> list[Played]:
    """As `run`, but a refused line is raised, with its file and its number."""
    played = run(session, script, track=track)
    if played and played[-1].answer.refusal:
        raise Refusal(played[-1].complaint(script))
    return played


def scratch() -> Session:
    """An empty ledger in memory, where a script plays the same every time."""
    session = Session(IN_MEMORY)
    session.seed = 0
    return session


def _writes(line: str) -> bool:
    try:
        return lines.writes(tokens.split(tokens.cleaned(line)))
    except Refusal:
        return False


def exchanges(played: Sequence[Played], endings: bool = True) -> Iterator[tuple[Played, str]]:
    """Each line that has something to say. With `endings`, how an encounter stands as the script leaves it.

    Checks are left out, and so are an encounter's options, so that only a change in the fight changes the text.
    """
    for each, following in zip(played, [*played[1:], None], strict=False):
        answer, standing = each.answer, each.answer.standing
        if answer.refusal:
            return
        told = "" if each.kind == "encounter" else answer.facts()
        if each.kind != "expect":
            yield each, f"> {each.line.strip()}\n{told}".rstrip()
        if endings and standing and (following is None or following.kind in ("encounter", "use")):
            yield each, f"\n{status.shown(standing)}\n"
