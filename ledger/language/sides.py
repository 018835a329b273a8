"""Reading the words about one creature's d20 roll."""

import re
from typing import Any

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.base.text import MINUS_SIGNS, shortened
from ledger.language import values
from ledger.language.lexicon import SKILLS
from ledger.language.tokens import Token
from ledger.model.declaration import RESULTS, Side, Typed

Given = dict[str, Any]

_FACE_AND_BONUS = re.compile(r"[0-9,]*([+-][0-9d]*)")
_GROUP = rf"(?:{values.CALLED.pattern}|{values.NATURAL.pattern}|{values.FACES.pattern})"
_GROUPS = re.compile(rf"{_GROUP}(?:/{_GROUP})*")
_MOST_GROUPS = 30


def once(given: Given, name: str, value: object) -> None:
    if name == "cost" and name in given:
        raise Refusal(f"It cannot be both {given[name]} and {value}. Keep one.")
    if name in given:
        what = {"dice": "Dice are", "skill": "A skill is"}.get(name, f"{name} is")
        hint = " Join two faces with a comma, and put vs before the opponent's." if name == "dice" else ""
        raise Refusal(f"{what} given twice.{hint or ' Keep one.'}")
    given[name] = value


def are_dice(word: str) -> bool:
    """Whether it gives faces or called totals, or starts to."""
    return bool(_GROUPS.fullmatch(word.removesuffix(",")))


def read_dice(side: Given, text: str, totals: bool = False) -> None:
    """`14`, `14,9`, `t17`, `n14`, or several of those parted by `/`. With `totals`, a bare number is one."""
    groups = text.lower().translate(MINUS_SIGNS).split("/")
    if len(groups) > _MOST_GROUPS:
        raise Refusal(f"That is faces for {len(groups):,} rolls. One creature makes {_MOST_GROUPS} at most in a step.")
    once(side, "dice", [_typed(each, totals) for each in groups])


def _typed(text: str, totals: bool) -> Typed:
    if values.CALLED.fullmatch(text):
        return Typed(total=limits.bounded(text[1:]))
    if text.isdecimal() and (totals or limits.bounded(text) > 20):  # No d20 shows it.
        return Typed(total=limits.bounded(text))
    if totals and text[:1] != "n" and text.strip("?,"):
        hint = f"Give the total that counts, or write n{shortened(text)} for faces."
        raise Refusal(f"This table calls totals, and {shortened(text)} is several.", hint=hint)
    faces = values.faces(text.replace("n", ""), 20, "A d20")
    if len(faces) > 2:
        raise Refusal(f"{shortened(text)} is {len(faces)} faces, and a roll has two d20s at most.", "core.advantage")
    return Typed(faces)


def read_word(side: Given, token: Token, ruling: bool) -> bool:
    """A skill, `adv` and the like. It answers False for any other word."""
    word = token.word
    if word in SKILLS:
        once(side, "skill", word)
    elif word in ("adv", "dis") or (word == "normal" and ruling):
        once(side, word, True)
    else:
        return False
    return True


def added_bonus(word: str) -> str | None:
    """The `+5` of `14+5`."""
    found = _FACE_AND_BONUS.fullmatch(word)
    return found[1] if found else None


def side_of(given: Given, flags: tuple[str, ...]) -> Side:
    if len(given.keys() & RESULTS) > 1:
        raise Refusal("A save either passes or fails. Keep one.")
    first, *later = given.get("dice", [Typed()])
    return Side(
        given.get("creature"),
        "adv" in given,
        "dis" in given,
        given.get("bonus"),
        given.get("skill"),
        tuple(flag for flag in dict.fromkeys(flags) if flag in given),
        Typed(first.faces, first.total, "normal" in given, tuple(later)),
    )
