"""Reading the lines that start an encounter, or that work on its history."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.base import limits
from ledger.base.names import did_you_mean
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed
from ledger.language import values
from ledger.language.lexicon import Lexicon
from ledger.language.tokens import Token, Words
from ledger.model.creature import Value
from ledger.model.phrasebook import LINES
from ledger.model.vocabulary import Word

PREVIEWED = ("rewind", "overrule", "replace", "insert", "void", "restore")
_REASONED = (*PREVIEWED, "dispute", "uphold")
_WITH_MORE = ("overrule", "replace", "insert")
_DICE = Word("dice", "choice", ("table", "seed"))


class HistoryLine(NamedTuple):
    """`about` is its step or operation as typed, and `rest` the words of a ruling or of the new step."""

    kind: str
    about: str = ""
    rest: Sequence[Token] = ()
    reason: str | None = None
    preview: bool = False


class EncounterLine(NamedTuple):
    """`options` are still as typed, since only the ruleset can say what they mean."""

    name: str
    rules: str | None
    seed: int | None
    table_dice: bool
    options: dict[str, str]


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
    if len(tokens) < 2 or tokens[1].pair:
        what = "an operation's number" if kind == "restore" else "a step: a number, a label or last"
        raise Refusal(f"{kind} needs {what}. For example: {LINES[kind].example}")
    if kind not in _WITH_MORE:
        refuse_more(kind, tokens[2:], " A reason goes after the word because.")
    if kind == "restore" and not values.NUMBER.fullmatch(tokens[1].text):
        raise Refusal(f"restore takes an operation's number from history, not {tokens[1]}.")
    about = str(limits.bounded(tokens[1].text)) if kind == "restore" else tokens[1].text
    return HistoryLine(kind, about, tokens[2:], words.reason, preview)


def refuse_reason(words: Words) -> None:
    if words.reason is not None:
        raise Refusal(f"Only {listed(_REASONED)} take a reason. For anything else, add a note line.")


def refuse_more(kind: str, tokens: Sequence[Token], hint: str = "") -> None:
    if tokens:
        raise Refusal(f"{tokens[0]} does not apply to {kind}.{hint} It reads: {LINES[kind].usage}")


def read_encounter(words: Words) -> EncounterLine:
    refuse_reason(words)
    example = LINES["encounter"].example
    names = [token for token in words.tokens[1:] if not token.pair]
    if not names or not names[0].text.strip():
        raise Refusal(f"An encounter needs a name, as in: {example}")
    if len(names) > 1:
        raise Unknown(f"{names[1]} is not understood. A name of several words goes in quotes, as in: {example}")
    given: dict[str, str] = {}
    for name, value in filter(None, (token.pair for token in words.tokens[1:])):
        if name in given:
            raise Refusal(f"{name} is given twice. Keep one.")
        given[name] = value.text
    rules, seed, dice = (given.pop(name, None) for name in ("rules", "seed", "dice"))
    return EncounterLine(
        " ".join(names[0].text.split()),
        rules,
        None if seed is None else values.seed(seed),
        dice is not None and values.read(_DICE, dice) == "table",
        given,
    )


def read_option(lexicon: Lexicon, name: str, text: str) -> Value:
    """The value of one OPTION=VALUE, outside a step."""
    vocabulary = lexicon.vocabulary
    if name in vocabulary.options:
        return values.read(vocabulary.options[name].word, text)
    choices = f"Its options are {listed(vocabulary.options)}."
    if lexicon.elsewhere(name):
        raise Refusal(f"{name} is not an option of the {vocabulary.name} rules. {choices}")
    close = did_you_mean(name, [*vocabulary.options, "rules", "seed", "dice"])
    raise Unknown(f"The {vocabulary.name} rules have no option {Token(((name, False),))}.{close} {choices}")
