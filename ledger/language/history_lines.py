"""Reading the lines that work on an encounter's history."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.base.names import did_you_mean
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed
from ledger.language import secrecy
from ledger.language.tokens import Token, Words
from ledger.model.phrasebook import LINES

PREVIEWED = ("rewind", "overrule", "replace", "insert", "void", "restore")
_REASONED = (*PREVIEWED, "dispute", "uphold")
_WITH_MORE = ("overrule", "replace", "insert")


class HistoryLine(NamedTuple):
    """`about` is its step or operation as typed, and `rest` the words of a ruling or of the new step."""

    kind: str
    about: str = ""
    rest: Sequence[Token] = ()
    reason: str | None = None
    preview: bool = False


def read_history(words: Words) -> HistoryLine:
    preview = words.tokens[0].word == "preview"
    tokens = words.tokens[preview:]
    kind = tokens[0].word if tokens else ""
    if preview and kind not in PREVIEWED:
        close = did_you_mean(kind, PREVIEWED) if kind not in LINES else ""
        message = f"preview goes before {listed(PREVIEWED, 'or')}.{close} For an action, try odds."
        raise Unknown(message) if close else Refusal(message)
    if kind not in _REASONED:
        refuse_reason(words)
        refuse_more(kind, tokens[1:])
        return HistoryLine(kind)
    if words.reason == "":
        raise Refusal("because needs a reason after it. Add one, or leave it out.")
    secrecy.require_public(words.reason or "", "a reason")
    if len(tokens) < 2 or tokens[1].pair:
        what = "an operation's number or a bookmark" if kind == "restore" else "a step: a number, a label or last"
        raise Refusal(f"{kind} needs {what}.", hint=f"For example: {LINES[kind].example}")
    while kind == "void" and len(tokens) > 2 and tokens[1].word.endswith(","):
        tokens[1:3] = [Token(tokens[1].pieces + tokens[2].pieces)]
    if kind not in _WITH_MORE:
        refuse_more(kind, tokens[2:], " A reason goes after the word because.")
    return HistoryLine(kind, tokens[1].text, tokens[2:], words.reason, preview)


def refuse_reason(words: Words) -> None:
    if words.reason is not None:
        raise Refusal(f"Only {listed(_REASONED)} take a reason. For anything else, add a note line.")


def refuse_more(kind: str, tokens: Sequence[Token], hint: str = "") -> None:
    if tokens:
        raise Refusal(f"{tokens[0]} does not apply to {kind}.{hint}", hint=f"It reads: {LINES[kind].usage}")
