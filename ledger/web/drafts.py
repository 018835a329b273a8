"""A line in parts, as a form holds it, and the writing of it. The page sends drafts, and never spells a name."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import attrs
import cattrs

from ledger.base import names
from ledger.base.refusal import Refusal
from ledger.base.text import quoted
from ledger.language.lexicon import Lexicon
from ledger.language.writing import name_word
from ledger.model import words as w
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.model.vocabulary import Verb
from ledger.model.words import Word

Words = dict[str, str | bool]

YES = "yes"  # In the box of a word whose name alone will do.
_NEEDS_QUOTES = re.compile(r"[\s\"“”„‟＂#]|^because$", re.IGNORECASE)


@attrs.frozen
class Boxes:
    """What a form says of one d20 roll. A blank face is the ledger's to roll."""

    faces: tuple[str, ...] = ()
    total: str = ""
    adv: bool = False
    dis: bool = False
    normal: bool = False
    bonus: str = ""
    skill: str = ""
    flags: tuple[str, ...] = ()

    def shown(self, d20s: int) -> list[str]:
        """What is in each of that many boxes for faces."""
        return [each.strip() for each in (*self.faces, "", "")[:d20s]]

    @property
    def dice(self) -> str:
        return f"t{self.total.strip()}" if self.total.strip() else ",".join(self.faces)

    @property
    def words(self) -> list[str]:
        modes = [word for word in ("normal", "adv", "dis") if getattr(self, word)]
        return [*modes, *filter(None, [self.skill, *self.flags, self.bonus and f"bonus={_value(self.bonus)}"])]


@attrs.frozen
class Draft:
    """Creatures are ids, and values are as they were typed. `own` are the words after `self`.

    `rolls` are by `roll_key`, and `scores` are an `order`'s numbers. With `blanks`, the ledger may roll what is not
    given, even under table dice. `amounts` are the totals of damage and healing, by their boxes.

    `first` are the words whose boxes are in view at once. `was` is the name of the weapon, power or pool that it edits.
    With `party`, it is `add party`. With `every`, it makes all the strikes that its power has.
    """

    verb: str
    actor: str | None = None
    targets: tuple[str, ...] = ()
    words: Words = attrs.field(factory=dict)
    own: Words = attrs.field(factory=dict)
    options: Words = attrs.field(factory=dict)
    rolls: dict[str, Boxes] = attrs.field(factory=dict)
    scores: dict[str, str] = attrs.field(factory=dict)
    blanks: bool = False
    amounts: dict[str, str] = attrs.field(factory=dict)
    first: tuple[str, ...] = ()
    was: str = ""
    party: bool = False
    every: bool = False

    def saying(self, **words: str | bool) -> "Draft":
        """With those words, or without any that is given as blank."""
        blank = [name for name, value in words.items() if value == ""]
        return attrs.evolve(self, words={name: v for name, v in (self.words | words).items() if name not in blank})

    def json(self) -> dict[str, Any]:
        return {name: value for name, value in attrs.asdict(self).items() if value}


_converter = cattrs.Converter()
_converter.register_structure_hook(str | bool, lambda value, _: value if isinstance(value, bool) else str(value))


def read(sent: object) -> Draft:
    try:
        return _converter.structure(sent, Draft)
    except (cattrs.BaseValidationError, AttributeError, TypeError):
        raise Refusal("That form did not arrive whole. Load the page again.") from None


def roll_key(opponent: str = "", nth: int = 0) -> str:
    """The actor's rolls have no opponent. `nth` counts one creature's rolls in a step."""
    return f"{opponent}/{nth}"


def typed(word: Word | None, value: Value) -> str | bool:
    """A stored value, as its box shows it."""
    if isinstance(value, bool):
        return YES if value and word and word.optional else value
    signed = word and word.kind in ("bonus", "change") and isinstance(value, int)
    return "none" if value is None else f"{value:+}" if signed else str(value)


def as_typed(words: Mapping[str, Value], verb: Verb) -> Words:
    return {name: typed(_word(verb, name), value) for name, value in words.items()}


def speller(state: State, lexicon: Lexicon, former: Mapping[str, str] = {}) -> Callable[[str], str]:
    """Writes a creature's name so that no word after it can join it, as the 2 of `Goblin 2` would."""
    starts = {names.key(each.name.split()[0]) for each in state.creatures.values() if " " in each.name}

    def word(creature: str) -> str:
        if creature not in state.creatures:
            raise Refusal(f"{former.get(creature) or state.name(creature).capitalize()} is not in the fight.")
        name = state.name(creature)
        return quoted(name) if names.key(name) in starts else name_word(name, lexicon)

    return word


def wields(verb: Verb) -> bool:
    """Whether it is an attack with a weapon."""
    return any(word.name == "with" for word in verb.words)


def is_named_first(verb: Verb) -> bool:
    """A list of targets follows the action's name, and a check's target its skill."""
    return verb.target in ("list", "optional") and any(word.bare for word in verb.words)


def line(draft: Draft, verb: Verb, name: Callable[[str], str]) -> str:
    if draft.party:
        return "add party"
    if draft.actor and "count" in draft.words:  # That of summons goes after their name.
        summons = draft.words.get("summons")
        draft = draft.saying(count="", summons=f"{summons}:{draft.words['count']}" if summons else "")
    bare = [word.name for word in verb.every_word if word.bare and word.name in draft.words]
    between = "," if "list" in (verb.subjects, verb.target) else " "
    targets = [between.join(map(name, draft.targets))]
    leading = list(_words({each: draft.words[each] for each in bare}, verb, name))
    rest = draft.saying(then="", **dict.fromkeys(bare, ""))
    parts = ["then" * bool(draft.words.get("then")), name(draft.actor) if draft.actor else "", verb.name]
    parts += [*leading[:1], *targets, *leading[1:]] if is_named_first(verb) else [*targets, *leading]
    parts += [f"{name(creature)}={_value(score)}" for creature, score in draft.scores.items() if score.strip()]
    return " ".join(filter(None, [*parts, *tail(rest, verb, name)]))


def tail(draft: Draft, verb: Verb, name: Callable[[str], str]) -> Iterator[str]:
    """All that follows the creatures, which is also what an `overrule` takes."""
    sides: dict[str, list[Boxes]] = {}
    for key in sorted(draft.rolls, key=lambda each: (len(each), each)):
        sides.setdefault(key.rpartition("/")[0], []).append(draft.rolls[key])
    yield from _side(sides.pop("", []))
    # After an amount, `force` could be taken for the damage type.
    given: dict[str, Value] = {"force": "", **draft.words, **draft.options}
    given |= {w.SELF + key: value for key, value in draft.own.items()}
    # A blank box says nothing, unless it clears its word. A clause whose boxes are all blank goes.
    said = {key: value for key, value in given.items() if value != "" or _word(verb, key).clearable}
    for key, value in w.in_order(said):
        yield from _words({key: value if isinstance(value, bool) else str(value)}, verb, name)
    for opponent, rolls in sides.items():
        if words := _side(rolls):
            yield from ("vs", name(opponent), *words)


def _side(rolls: list[Boxes]) -> list[str]:
    dice = [roll.dice for roll in rolls]
    while dice and not dice[-1]:
        dice.pop()
    given = ["/".join(each or "?" for each in dice)] if dice else []
    return [*map(_value, given), *dict.fromkeys(word for roll in rolls for word in roll.words)]


def _word(verb: Verb, key: str) -> Word:
    return verb.word(key) or w.EVERY.get(w.bare(key)) or Word(key, "dice")


def _words(given: Words, verb: Verb, name: Callable[[str], str]) -> Iterator[str]:
    for key, value in given.items():
        word = _word(verb, key)
        if isinstance(value, bool):
            yield key if value else f"{key}=no"
        elif not value.strip():
            yield from [f"{key}=none"] * word.clearable
        elif word.optional and value.strip().lower() == YES:
            yield key
        else:
            text = name(value) if word.kind == "creature" and value != "none" else _written(word, value.strip())
            yield text if word.bare else f"{key}={text}"


def _written(word: Word, value: str) -> str:
    if word.kind in ("names", "defences"):
        return ",".join(_value(each) for each in value.split(",") if each.strip())
    return quoted(value) if word.kind == "text" else _value(value)


def _value(text: str) -> str:
    """In quotes if need be, so that whatever is typed in a box stays one value."""
    text = text.strip()
    return quoted(text) if _NEEDS_QUOTES.search(text) or "=" in text else text
