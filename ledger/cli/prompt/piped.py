"""Lines that arrive through a pipe, each played and saved before the next is read."""

import sys

from ledger.base import files
from ledger.base.refusal import LedgerFault, Refusal
from ledger.cli import ending, output
from ledger.cli.prompt import leaves
from ledger.session.session import Session


def play(session: Session) -> None:
    name = files.name_of("-")
    for number, line in enumerate(files.arriving_lines(sys.stdin.buffer, name) if sys.stdin else (), 1):
        if leaves(session, line):
            break
        try:
            output.say(session.do(line).tell())
        except LedgerFault:
            raise
        except Refusal as refusal:
            ending.note_refusal()
            output.complain(f"{name}:{number}: {refusal}")
    if not ending.status():
        try:
            session.fight()
        except Refusal as how_to_start:
            output.say(str(how_to_start))
