"""`do`, and the lines that are commands too."""

import re
from collections.abc import Sequence

import click

from ledger.base.refusal import Refusal
from ledger.base.text import quoted
from ledger.cli import ending, output
from ledger.cli.context import json_option, opened
from ledger.cli.progress import waiting
from ledger.model.operations import RULINGS
from ledger.model.phrasebook import LINES, WORDS
from ledger.session.answer import Answer

# So that `-2`, and the flags of `show`, reach the line.
_SETTINGS = {"ignore_unknown_options": True}
_WHOLE = ("odds", "preview", "expect", "dispute", "uphold", "rewind", *RULINGS)
_ONE_WORD = re.compile(r'(?:[^\s"“”]|["“][^"“”]*["”])+')


def joined(arguments: Sequence[str]) -> str:
    """One line from the shell's words, with the quotes that the shell took off put back."""
    lead = arguments[0].lower()
    # One argument may hold all that follows: `odds "ana grapple bo"`, `dispute "4 because of the grease"`.
    if len(arguments) == 1 or (len(arguments) == 2 and lead in _WHOLE):
        return " ".join(arguments)
    reason = next((at for at, word in enumerate(arguments) if word.lower().split()[:1] == ["because"]), len(arguments))
    raw = 2 if lead in RULINGS and reason == 3 and _is_words(arguments[2]) else None
    return " ".join(word if at >= reason or at == raw else _requoted(word) for at, word in enumerate(arguments))


def _is_words(argument: str) -> bool:
    """Whether it is several words of a ruling, and not one `key=value` with spaces in the value."""
    first, *rest = argument.split() or [""]
    return "=" not in first or any("=" in word or word.lower() in WORDS for word in rest)


def _requoted(word: str) -> str:
    if word != "#" and _ONE_WORD.fullmatch(word):
        return word
    key, sign, value = word.partition("=")
    return f"{key}={quoted(value)}" if sign and re.fullmatch(r"[\w-]+", key) else quoted(word)


def _play(line: str, as_json: bool) -> None:
    session = None
    with waiting("Working"):
        try:
            session = opened()
            answer = session.attempt(line)
        except Refusal as refusal:
            answer = Answer(str, refusal=refusal)
        told = "" if as_json or answer.refusal else answer.tell()
    if as_json:
        output.say_json(answer.json())
        if session and session.store.upgraded_from:  # It is in the text, which JSON leaves out.
            session.take_notices()
            output.complain(session.upgrade_notice)
    output.say(told)
    if answer.refusal:
        raise answer.refusal


@click.command(context_settings=_SETTINGS)
@click.argument("line", nargs=-1, required=True, metavar="LINE")
@json_option
def do(line: tuple[str, ...], as_json: bool) -> None:
    """Play one line.

    \b
    ledger do encounter "The bridge" rules=holds
    ledger do add Ana str=16 hp=24
    ledger do ana grapple bo 14 vs 9
    ledger do help
    """
    ending.note_nothing_is_left_open()
    _play(joined(line), as_json)


def _shortcut(name: str, short_help: str) -> click.Command:
    phrase = LINES[name]
    usage = phrase.usage.removeprefix(name).strip()

    @click.command(
        name,
        context_settings=_SETTINGS,
        short_help=short_help,
        help=f"{phrase.summary}\n\n\b\nledger {phrase.example}",
    )
    @click.argument("words", nargs=-1, metavar=usage, required=bool(usage) and name != "why")
    @json_option
    def shortcut(words: tuple[str, ...], as_json: bool) -> None:
        _play(joined([name, *words]), as_json)

    return shortcut


undo = _shortcut("undo", "Take back the latest line.")
redo = _shortcut("redo", "Bring it back, with its dice.")
rewind = _shortcut("rewind", "Go back to just before a step.")
overrule = _shortcut("overrule", "Change a step, and re-run the rest on the same dice.")
dispute = _shortcut("dispute", "Record an objection, and play on.")
uphold = _shortcut("uphold", "Let a step stand: close its dispute, or what is left to settle.")
why = _shortcut("why", "Explain a step: dice, modifiers, rules and options.")
odds = _shortcut("odds", "The exact chances of an action.")
