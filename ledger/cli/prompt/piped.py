"""Lines that arrive through a pipe, each played and saved before the next is read."""

from ledger.base import files
from ledger.book.session import Session
from ledger.cli import output


def play(session: Session) -> bool:
    """Whether every line was accepted."""
    accepted = True
    for number, line in enumerate(files.read_text("-").split("\n"), 1):
        answer = session.attempt(line)
        if answer.refusal:
            accepted = False
            output.complain(f"line {number}: {answer.refusal}")
        else:
            output.say(answer.tell())
    return accepted
