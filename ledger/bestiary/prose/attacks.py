"""An attack's first sentences: its bonus, its target and the damage of every hit."""

import re
from typing import NamedTuple

from ledger.bestiary.prose import damage
from ledger.bestiary.prose.damage import AMOUNT, Part

_REACH = r"(?:melee|ranged)(?:\s(?:or|and)\s(?:melee|ranged)|/ranged)?"
START = re.compile(
    rf"(?i)\b(?P<how>{_REACH}\s(?:(?:weapon|spell|magical|or)\s){{0,3}})attack(?:\sroll)?\s?(?=[:.,]?\s?[+-]|:)"
    r"|(?<=[.:]\s)(?=[+-]\d{1,2}\sto\shit\b(?!\swith))"
)
_BONUS = re.compile(r"(?i)[:., ]*+([+-]?) ?(\d{1,3})(?![\w]| ?ft| ?\+| \d)")
_HIT = re.compile(r"(?i)\b(?:hit|damage) ?[:.] ?(?=\(?\d)|\bhit ?: ?")
# Where the hit begins in a file that has lost the word.
_UNLABELLED = re.compile(r"(?i)(?<=[.,] )(?=(?:the|if the) (?:target|creature) )")
_BOTH = re.compile(r"(?i)reach \d{1,3} ft\.?,? (?:or|and) range")
_TAKES = re.compile(r"(?i)(?:(?:the target|it) takes )?")
# The part that every attack has, and that tells a GM nothing new.
_ROUTINE = re.compile(
    r"(?i)\b(?:to hit|(?:(?:or|and) )?(?:reach|ranged?)?:? ?\d{1,4}(?: ?ft\.?)?(?: ?/ ?\d{1,4})? ?(?:ft|feet)\b\.?"
    r"|one (?:target|creature)(?=\W*$))"
)


class Attack(NamedTuple):
    """`terms` is what it says of its targets beyond reach, `rest` all after the damage, and `passed` the remainder."""

    hit: int | None
    ranged: bool
    spell: bool
    damage: list[Part]
    terms: str = ""
    rest: str = ""
    passed: tuple[str, ...] = ()
    either: bool = False  # It may be made in melee or at range.


def read(text: str, name: str, assumed: list[str]) -> Attack | None:
    """None if the text makes no attack roll."""
    start = START.search(f". {text[:200]}")
    # Farther in, it is some other creature's attack: a summoned sword's, say.
    if not start or start.start() > 120:
        return None
    how, rest = (start["how"] or "").lower(), text[max(start.end() - 2, 0) :]
    near = rest[:40].lower()
    ranged = "melee" not in how and not _BOTH.search(rest[:80]) if how else "range" in near and "reach" not in near
    bonus = _BONUS.match(rest)
    rest = rest[bonus.end() if bonus else 0 :]
    head, at, first = _hit(rest, name, assumed)
    parts, end, passed = damage.starting_with(first, name, assumed) if first else ([], at, [])
    terms = ", ".join(filter(None, [text[: max(start.start() - 2, 0)].strip(), _ROUTINE.sub("", head).strip(" ,.:;-")]))
    hit = int(bonus[1] + bonus[2]) if bonus else None
    parts = damage.checked(parts, name, assumed)
    terms, either = re.sub(r"(?: ?,){2,}", ",", terms), not ranged and bool("ranged" in how or _BOTH.search(head))
    return Attack(hit, ranged, "spell" in how, parts, terms, rest[end:], tuple(passed), either)


def _hit(text: str, name: str, assumed: list[str]) -> tuple[str, int, re.Match[str] | None]:
    """What comes before the hit, where the hit starts, and its first amount of damage."""
    if label := _HIT.search(text):
        takes = _TAKES.match(text, label.end())
        first = AMOUNT.match(text, takes.end() if takes else label.end())
        if first and text.startswith(" at the start of ", first.end()):
            return text[: label.start()], label.end(), None
        if not first and re.match(r"\S{0,20}\d", text[label.end() :]):
            assumed.append(f"{name} deals no damage (its damage could not be read)")
        return text[: label.start()], label.end(), first
    sentence = _UNLABELLED.search(text, 0, 200)
    for amount in AMOUNT.finditer(text, 0, 200):
        if (
            sentence
            and sentence.start() < amount.start()
            and not _TAKES.fullmatch(text, sentence.end(), amount.start())
        ):
            break
        if "damage" in amount["what"].lower() or "d" in (amount["dice"] or amount["bare"]).lower():
            return text[: amount.start()], amount.start(), AMOUNT.match(text, amount.start())
    at = sentence.start() if sentence else len(text)
    return text[:at], at, None
