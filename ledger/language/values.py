"""Reading the value of a word, and the faces of dice."""

import re
from collections.abc import Sequence

from ledger.base import limits
from ledger.base.names import did_you_mean, key
from ledger.base.refusal import Refusal
from ledger.base.text import MINUS_SIGNS, listed, shortened
from ledger.dice import notation
from ledger.model import predicates
from ledger.model.declaration import Faces
from ledger.model.limits import LISTED
from ledger.model.stats import Value
from ledger.model.words import CHOSEN, Word

NUMBER = re.compile(r"[+-]?[0-9]+")
FACES = re.compile(r"(?:[0-9]+|\?)(?:,(?:[0-9]+|\?))*")
CALLED = re.compile(r"t-?[0-9]+")
NATURAL = re.compile(r"n[0-9]+(?:,(?:n?[0-9]+|\?))*")  # Faces, where a bare number would be a total.
_CALLED_PART = re.compile(r"([0-9]+|\?)(?:\[([^][]*)\])?")
GROUPS_OF_TYPES = ("all", "physical", "nonmagical", "unsilvered", "nonadamantine", "mundane")
_FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def read(word: Word, text: str) -> Value:
    """The value that `text` gives a word of any kind but `creature`."""
    plain = text.strip().lower().translate(MINUS_SIGNS)
    if not plain:
        raise Refusal(f"{word.name} needs a value, as in {word.usage}, with no space around any = sign.")
    if word.clearable and plain == "none":
        return None
    if word.kind == "text":
        return text.strip()
    if plain in word.choices or (plain == CHOSEN and word.kind in ("type", "choice")):
        return plain
    if word.kind == "called":
        return _called(word, plain.replace(" ", ""))
    if word.optional and plain in _FLAGS:
        return _FLAGS[plain]
    if word.kind == "names":
        return _names(word, text)
    if word.kind == "several":
        return ",".join(dict.fromkeys(_choice(word, each.strip(), word.choices) for each in plain.split(",")))
    if word.kind == "pool":
        return _pool(word, text)
    if word.kind == "type":
        if plain not in notation.DAMAGE_TYPES:
            raise not_a_type(plain)
        return plain
    if word.kind in ("roll", "change"):
        return _change(word, plain)
    if word.kind == "dice":
        return str(notation.parse(plain))
    if word.kind == "flag":
        return _FLAGS[plain if plain in _FLAGS else _choice(word, plain, ("yes", "no"))]
    if word.kind == "choice":
        return _choice(word, plain, word.choices)
    if word.kind == "letters":
        letters = set() if plain == "none" else set(plain.replace(",", ""))
        if not letters <= set(word.choices):
            raise Refusal(f"{word.name}= takes the letters {listed(word.choices)}, or none; not {shortened(text)}.")
        return "".join(letter for letter in word.choices if letter in letters)
    return _number(word, plain)


def choices(word: Word) -> tuple[str, ...]:
    return notation.DAMAGE_TYPES if word.kind == "type" else word.choices


def not_a_type(typed: str, others: Sequence[str] = ()) -> Refusal:
    known = (*notation.DAMAGE_TYPES, *others)
    return Refusal(
        f"{shortened(typed)} is not a type of damage.{did_you_mean(typed, known)}", hint=f"Use {listed(known, 'or')}."
    )


def defences(word: Word, text: str, conditions: Sequence[str]) -> str | None:
    """A list of types, or of groups of them. What a creature is immune to may be a condition too."""
    found = [each for each in map(str.strip, text.lower().split(",")) if each]
    if found in ([], ["none"]):
        return None if found else str(read(word, ""))
    others = (*GROUPS_OF_TYPES, *((*conditions, "exhaustion") if word.name == "immune" else ()))
    for each in found:
        if each not in (*notation.DAMAGE_TYPES, *others, CHOSEN):
            raise not_a_type(each, others)
    return ",".join(dict.fromkeys(found))


def predicate(word: Word, text: str, conditions: Sequence[str]) -> str | None:
    tests = [each for each in "".join(text.lower().split()).split(",") if each]
    if not tests or (tests == ["none"] and word.clearable):
        return None if tests else str(read(word, ""))
    limits.check_count(sum(len(predicates.facts(each)) for each in tests), LISTED, "facts", f"{word.name}=")
    for fact in (fact for test in tests for fact in predicates.facts(test)):
        if not fact.is_known(conditions):
            known = (*predicates.OF_A_ROLL, *predicates.OF_A_PAIR, *predicates.OF_A_CREATURE, *conditions)
            close = "" if fact.name in known else did_you_mean(fact.name, known)
            raise Refusal(
                f"{word.name}= cannot ask about {shortened(text)}.{close}", hint="For what it can, see: help if"
            )
    return ",".join(dict.fromkeys(tests))


def _called(word: Word, plain: str) -> int | str:
    """`7`, or `12[slashing]+8[radiant]`, or several of those parted by `/`. A `?` is for the ledger to roll."""
    strikes = [[_CALLED_PART.fullmatch(part) for part in strike.split("+")] for strike in plain.split("/")]
    parts = [part for strike in strikes for part in strike]
    if NUMBER.fullmatch(plain) or not all(parts):
        return _number(word, plain)
    limits.check_count(len(parts), 5 * LISTED, "numbers", f"{word.name}=")
    for amount, kind in (part.groups() for part in parts if part):
        limits.bounded(amount.replace("?", "0"))
        if kind is not None and kind not in notation.DAMAGE_TYPES:
            raise not_a_type(kind)
    return plain


def _pool(word: Word, text: str) -> str:
    name, colon, amount = (each.strip() for each in text.partition(":"))
    if not name or (colon and not (amount.isascii() and amount.isdigit())):
        raise Refusal(f"{word.name}= takes a pool and perhaps how many, as in {word.name}=ki or {word.name}=ki:2.")
    return f"{name}:{limits.bounded(amount)}" if colon else name


def _names(word: Word, text: str) -> str:
    found = {key(each): " ".join(each.split()) for each in text.split(",") if each.strip()}
    if not 0 < len(found) <= LISTED:
        raise Refusal(f"{word.name}= takes from 1 to {LISTED} names, with commas between them.")
    return ",".join(found.values())


def _change(word: Word, plain: str) -> str:
    """It must have a sign, so that it cannot be taken for a total."""
    if word.kind == "roll" and plain in ("adv", "dis"):
        return plain
    if plain[0] not in "+-" or (word.kind == "change" and not NUMBER.fullmatch(plain)):
        example = "+1d4" if word.kind == "roll" else "+10"
        raise Refusal(
            f"{word.name} cannot be {shortened(plain)}.", hint=f"It reads {word.usage}, as in {word.name}={example}."
        )
    if word.kind == "change":
        return f"{limits.bounded(plain):+}"
    dice = str(notation.parse(plain).plain)
    return dice if dice.startswith("-") else f"+{dice}"


def _choice(word: Word, plain: str, choices: tuple[str, ...]) -> str:
    if plain not in choices:
        raise Refusal(
            f"{word.name} cannot be {shortened(plain)}.{did_you_mean(plain, choices)} "
            f"The choices are {listed(choices)}."
        )
    return plain


def _number(word: Word, plain: str) -> int:
    written = f"{word.name}={shortened(plain)}"
    if not NUMBER.fullmatch(plain):
        raise Refusal(f"{written} is not a whole number.", hint=f"Write it as in {word.name}=5.")
    value = limits.bounded(plain)
    if word.kind == "total" and plain[0] == "+":
        raise Refusal(f"{written} reads as a change, but {word.name} is a total. Give the whole number, unsigned.")
    if word.kind == "score" and plain[0] in "+-":
        value = 10 + 2 * value
        if not 0 <= value <= limits.NUMBER:
            raise Refusal(f"{written} would be a score of {value}. The lowest modifier is -5.")
    if word.least is not None and value < word.least:
        raise Refusal(f"{written} is too low. The least is {word.least}.")
    return value


def faces(text: str, sides: int, what: str) -> Faces:
    """The faces in `14,9` or `4,?`."""
    if not FACES.fullmatch(text):
        raise Refusal(f"{what} takes faces with commas between them, as in 4,2 or 4,?; not {shortened(text)}.")
    found = tuple(None if each == "?" else limits.bounded(each) for each in text.split(","))
    for face in found:
        if face is not None and not 1 <= face <= sides:
            hint = f"If that is a total, write t{face}." if sides == 20 else ""
            raise Refusal(f"{what} cannot show {face}; its faces run from 1 to {sides:,}.", hint=hint)
    return found


def combat(text: str) -> str:
    """`combat=full` is legal wherever an option is, and changes nothing."""
    if text.lower() != "full":
        raise Refusal(
            f"combat={shortened(text)} is not possible: every fight follows criticals, dying and known spells.",
            hint="Take the word out. For no extra damage on a 20, write critical=none.",
        )
    return "full"


def seed(text: str) -> int:
    plain = text.translate(MINUS_SIGNS)
    bits = limits.SEED_BITS
    if not NUMBER.fullmatch(plain) or len(plain) > 21 or not -(1 << bits - 1) <= int(plain) < 1 << bits:
        raise Refusal(f"seed={shortened(text)} will not do. A seed is a whole number that fits in {bits} bits.")
    return int(plain)
