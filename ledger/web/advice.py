"""The ledger's text as rows for the page, with each line that it advises made into a button."""

import re
from collections.abc import Collection
from typing import Any

_TITLES = {
    "void": "Take step {} out",
    "overrule": "Rule it so",
    "insert": "Insert it before step {}",
    "replace": "Replace the step",
    "rewind": "Rewind to step {}",
    "restore": "Restore it",
    "uphold": "Let step {} stand",
    "why": "Open step {}",
}
_WHOLE = {"void conflicts": "Take them all out"}
_PREVIEWED = ("void", "overrule", "insert", "replace", "rewind", "restore")
# Advice is a whole row, or ends one after a colon. An example is not advice, nor is a line that was undone,
# nor one that needs another before it.
_ADVICE = re.compile(
    rf"(?:^|(?<!as in)(?<!such as)(?<!done)(?<!, and then)(?<!until): )"
    rf"(?:((?:{'|'.join(_TITLES)}) [0-9]{{1,9}}|replace last)(?: .*)?|({'|'.join(_WHOLE)}|reveal(?: .*)?))$"
)
_BLANK = re.compile(r"\b(?:WORDS|FACES|LINE|ACTION|NAME|DICE|t?N)\b")
_SENTENCE_END = re.compile(r"(?<=[.?])\s+(?=[A-Z]|\w+ lists )")
_TYPING = re.compile(
    r"[=:]|--|^Use | as in | lists |\b(?:[Aa]dd|with) (?:force|reaction|flat|in-place|free|next|adv)\b"
)


def rows(text: str, own: Collection[str] = ()) -> list[dict[str, Any]]:
    """`own` is what a user wrote, which is never advice."""
    found = []
    for line in text.split("\n") if text else ():
        row = {"text": (told := line.strip()), "depth": min((len(line) - len(line.lstrip())) // 2, 2)}
        advised = _ADVICE.search(told)
        if advised and not any((advised[1] or advised[2]) in each for each in own):
            start = max(advised.start(1), advised.start(2))
            row |= {"text": told[:start].rstrip(), "advice": of(told[start:])}
        found.append(row)
    return found


def for_a_form(message: str) -> str:
    """A refusal's cause, and those of its other sentences that do not say what to type.

    It is sifted here, and not written twice, since a conflict's refusal is stored with its step.
    """
    cause, *rest = _SENTENCE_END.split(message)
    if "? to have it rolled" in message:
        return f"{cause} Type it in, or press Roll the blanks."
    cause, example, _ = cause.partition(", as in")
    return " ".join([cause + "." * bool(example), *(each for each in rest if not _TYPING.search(each))])


def refused(message: str) -> list[dict[str, Any]]:
    """For a form, but with a button for any line that it ends by advising."""
    return rows(for_a_form(message)) + [row for row in rows(_SENTENCE_END.split(message)[-1]) if "advice" in row]


def of(line: str, title: str = "") -> dict[str, Any]:
    """A button for a line. One with a blank to fill in opens its step."""
    verb, first, rest = [*line.split(" ", 2), "", ""][:3]
    if first.isdecimal() and (verb == "why" or _BLANK.search(rest)):
        return {"title": f"Open step {first}", "step": int(first)}
    if verb == "reveal" or rest == "secret=no":
        title = "Show it to the players"
    title = title or _WHOLE.get(line) or _TITLES[verb].format(first)
    return {"title": title, "line": line, "previewed": verb in _PREVIEWED}
