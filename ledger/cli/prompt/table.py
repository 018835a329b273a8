"""A GM at a terminal: ask for a line, answer it, and ask again."""

import os
import sys
from collections.abc import Callable

from ledger.base.refusal import Refusal
from ledger.base.text import quoted
from ledger.cli import output
from ledger.cli.progress import waiting
from ledger.cli.prompt import bar, leaves
from ledger.model import phrasebook
from ledger.session.rulebooks import vocabularies
from ledger.session.session import Session
from ledger.views import status
from ledger.views.layout import columns, indented

# It takes a question, or nothing for the usual prompt, and a notice for the status bar.
Ask = Callable[[str, str], str]


def play(session: Session) -> None:
    if not sys.stdout.isatty() or os.environ.get("TERM") in ("dumb", "unknown"):
        _converse(session, lambda question, _: _ask_plainly(session, question))
        return
    from ledger.cli.prompt.editor import Editor

    editor = Editor(session)
    # Between lines too, or the terminal would echo what is typed ahead, and swallow a Ctrl-D.
    with editor.app.input.raw_mode():
        _converse(session, editor.ask)


def _converse(session: Session, ask: Ask) -> None:
    standing = session.standing()
    output.say(status.shown(standing) if standing else _offer(session))
    output.say("\nTab completes, help explains, and Ctrl-D leaves. Every line is saved.")
    notice = ""
    while True:
        try:
            lines, notice = ask("", notice).split("\n"), ""  # Several may be pasted at once.
            for line in lines:
                if leaves(session, line):
                    return
                if not _answered(session, line, ask):
                    notice = "That line was refused, and changed nothing. Press Up to mend it."
        except KeyboardInterrupt:
            notice = "Ctrl-C clears the line. To leave, press Ctrl-D."
        except EOFError:
            return


def _answered(session: Session, line: str, ask: Ask) -> bool:
    try:
        if session.current() is None and (rules := _rules_chosen(line.strip())):
            name = ask("Name the encounter (or just press Enter)> ", "").strip().strip('"') or "Fight"
            line = f"encounter {quoted(name)} rules={rules}"
        with waiting("Working"):
            told = session.do(line).tell()
        output.say(told)
    except Refusal as refusal:
        output.complain(str(refusal))
        return False
    return True


def _offer(session: Session) -> str:
    rulesets = columns([(str(number), each.name, each.title) for number, each in enumerate(vocabularies(), 1)])
    return "\n".join(
        [
            f"There is no encounter in {session.store.path} yet. To start one, choose its rules:",
            *indented(rulesets),
            "Type a number, a name or a house-rules file. Or type the whole line, as in:",
            *indented([phrasebook.HISTORY["encounter"].example]),
        ]
    )


def _rules_chosen(answer: str) -> str | None:
    for number, each in enumerate(vocabularies(), 1):
        if answer.lower() in (str(number), each.name):
            return each.name
    path = answer.strip('"')
    return quoted(path) if path.lower().endswith(".toml") and "=" not in path else None


def _ask_plainly(session: Session, question: str) -> str:
    """For a terminal that cannot move its cursor, or when the answers go to a file."""
    standing = session.standing()
    rows = bar.rows(standing, 77) if standing and not question else []
    for row in rows:
        output.complain(f"[{row.plain}]")
    print(question or bar.prompt(standing), end="", file=sys.stderr, flush=True)
    try:
        return input()
    except (EOFError, KeyboardInterrupt):
        print(file=sys.stderr)
        raise
