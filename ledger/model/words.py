"""The words that say what an action does. A line, a weapon, a power and a stat block all give these.

They are kept in one flat mapping, so that a line's words beat a power's as a ruling's beat the line's.
A list is joined by commas, and a word that came after `self` has that before its name.
"""

from collections.abc import Mapping

from ledger.model.creature import ABILITIES, DEFENCES, SIZES, Value
from ledger.model.vocabulary import Word

SELF = "self "
ROLLS = ("to-hit", "attacked", "saves", "checks", *(f"{a}-{what}" for what in ("saves", "checks") for a in ABILITIES))


def _words(*words: Word) -> dict[str, Word]:
    return {word.name: word for word in words}


def _flags(*names: str) -> list[Word]:
    return [Word(name, "flag") for name in names]


# What an effect changes.
CHANGES = _words(
    *(Word(name, "roll") for name in ROLLS),
    Word("armor", "bonus", least=None),
    Word("speed", "change", ("half", "0")),
    Word("grows", "bonus", least=None),
    *(Word(name, "dice") for name in ("deals", "takes", "ongoing")),
    *(Word(name, "defences", clearable=True) for name in DEFENCES),
    Word("cannot", "choice", ("stand", "heal", "react")),
    *_flags("melee", "mobile"),
)
# What ends an effect.
ENDINGS = _words(
    Word("rounds", "number", least=1, clearable=True),
    Word("until", "choice", ("start", "end", "my-start", "my-end", "down"), clearable=True),
    *_flags("once", "repeat", "concentrate"),
)
DAMAGE_TYPE = _words(Word("type", "type", clearable=True), Word("magical", "flag"))
SAVE = _words(Word("save", "choice", ABILITIES, clearable=True), Word("dc", "number"))
GIVING = _words(Word("gives", "names", clearable=True)) | CHANGES | ENDINGS
# What needs no d20, so may follow `self`, a check or a house maneuver.
UNROLLED = (
    _words(*(Word(name, "dice", clearable=True) for name in ("damage", "heal", "temp")))
    | _words(Word("for", "number", clearable=True))
    | DAMAGE_TYPE
    | GIVING
    | _words(Word("grab", "number", optional=True), Word("upto", "choice", SIZES, clearable=True))
    | _words(Word("ends", "names", clearable=True), *_flags("frees", "drain", "dashes"))
    | _words(*(Word(name, "number", least=1, clearable=True) for name in ("push", "pull")))
    | _words(Word("saps", "defences", clearable=True))
)
ATTACK_ROLL = _words(
    Word("hit", "bonus", ("spell",), least=None, clearable=True),
    Word("cover", "number"),
    *_flags("ranged", "crit", "ignores-cover"),
)
DOING = (
    UNROLLED
    | ATTACK_ROLL
    | SAVE
    | _words(Word("extra", "dice", clearable=True), Word("half", "flag"), Word("using", "names", clearable=True))
)
# These go on every action.
MANNER = _words(Word("cost", "choice", ("action", "bonus", "free"), bare=True), *_flags("interrupt", "in-place"))
FLAT = _words(Word("flat", "flag"))
# What a weapon or a power may hold.
STORED = DOING | FLAT | MANNER | _words(MANNER["cost"]._replace(choices=(*MANNER["cost"].choices, "reaction")))


def on_self(words: Mapping[str, Value]) -> dict[str, Value]:
    """Those that came after `self`."""
    return {name.removeprefix(SELF): value for name, value in words.items() if name.startswith(SELF)}
