"""An action that forces a save and makes no attack roll: a breath, a gaze, a squeeze."""

import re
from typing import NamedTuple

from ledger.bestiary.prose import guards
from ledger.bestiary.prose.clauses import SAVE_2014, SAVE_2024, sentences
from ledger.bestiary.prose.outcome import Outcome
from ledger.bestiary.prose.riders import Rider
from ledger.model.stats import Value

_CONDITION = re.compile(r"(?i)(?P<word>\w+) (?P<what>.{1,300}), (?=[^,]*+$)")
_SENSES = re.compile(r"(?i)(?:the|that) (?:target|creature) can (?:see|hear) [\w' ]{1,40}")
# Whoever saves must be some other creature, and not the monster itself.
_OTHERS = re.compile(
    r"(?i)(?:each|every|any|all|one|an?|up to|those|creatures|enemies|targets?"
    r"|(?:the|that) (?:\w+(?:ed|ing) )?(?:target|creature|attacker))\b"
    r"|.*\bforc(?:es?|ing) (?:it|(?:the|that|each|one|a) (?:target|creature|attacker)\b.*) $"
)
# The 2024 frog and toad need no roll for it.
_SWALLOWS = re.compile(r"(?i)the [\w' -]{1,30} swallows an? \w++ or smaller (?:target|creature) it is grappling")
_TAIL = re.compile(r"(?i) if .*")
# An earlier sentence with one of these does something, where the others only set the scene.
_DOES = re.compile(r"(?i)\d\)? (?:\w+ )?damage|\bprone\b|\bcondition\b(?<!incapacitated condition)|\bregains\b")


class Save(NamedTuple):
    """`terms` says when it happens and to whom, and `left` is what was not understood."""

    words: dict[str, Value]
    terms: list[str]
    left: list[str]


def read(text: str, name: str, assumed: list[str], triggered: bool) -> Save | None:
    """Only a trait or a reaction, which is `triggered`, may have any `if` before its save."""
    if "sav" not in text.lower() and "swallows" not in text.lower():
        return None
    texts = sentences(text)
    if _SWALLOWS.fullmatch(texts[0]):
        rider = Rider(name, assumed, outcome=Outcome(gives=["Swallowed"], ending={}), mode="tied")
        rider.read(texts[1:])
        return Save(rider.words("damage"), texts[:1], rider.unread)
    for at, sentence in enumerate(texts):
        if found := SAVE_2024.search(sentence) or SAVE_2014.search(sentence):
            return _from(found, texts[:at], texts[at + 1 :], Rider(name, assumed), triggered)
    return None


def _from(found: re.Match[str], before: list[str], after: list[str], rider: Rider, triggered: bool) -> Save | None:
    sentence = found.string
    whom = sentence[: found.start()]
    if found.re is SAVE_2024:
        whom = f"{whom.removesuffix('Response - ')} {sentence[found.end() :].lstrip(' ,')}"
    elif not _is_anothers(whom, triggered):
        return None
    elif triggered and (tail := _TAIL.match(sentence, found.end())):
        whom = f"{whom}save{tail[0]}" if whom.endswith("to ") else f"{whom.rstrip()},{tail[0]}"
        found = SAVE_2014.search(sentence[: found.end()]) or found
    rider.size = guards.target_size(whom) or guards.target_size(" ".join(before))
    if not rider.begin(found):
        return None
    rider.read(after)
    if not rider.is_sound:
        return None
    terms = [*(each for each in before if not _DOES.search(each)), whom.strip(" ,")]
    left = [*filter(_DOES.search, before), *rider.unread]
    return Save(rider.words("damage"), list(filter(None, terms)), left)


def _is_anothers(whom: str, triggered: bool) -> bool:
    if re.search(r"(?i)\b(?:and|but) (?:it )?$", whom):
        return False
    condition = _CONDITION.match(whom)
    if not condition or (_OTHERS.match(whom) and condition["word"].lower() != "if"):
        return bool(_OTHERS.match(whom))
    what, subject = condition["what"], whom[condition.end() :].removeprefix("and ")
    if condition["word"].lower() == "if" and not (triggered or _SENSES.fullmatch(what) or guards.read(what)):
        return False
    return bool(_OTHERS.match(what if subject.lower() == "it " else subject))
