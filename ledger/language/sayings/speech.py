"""A place in a spoken line, and the things that can be picked up there: names, amounts and powers."""

import re
from collections import deque
from collections.abc import Container, Sequence
from itertools import islice
from typing import NamedTuple

from ledger.base import names
from ledger.base.english import singular
from ledger.base.refusal import Refusal
from ledger.dice.notation import DAMAGE_TYPES
from ledger.language.lexicon import ARTICLES, LEADING_FLAGS, LINE_WORDS, LINKS, NAME_WORDS, SMALL_WORDS
from ledger.language.resolver import LONGEST_NAME, NameResolver
from ledger.language.tokens import Token, plain, text
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.stats import ABILITIES

SELVES = ("himself", "herself", "itself", "themselves")
SAVES = ("saving throw", "saving throws", "save", "saves")
ABILITY_NAMES = {
    "strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int", "wisdom": "wis",
    "charisma": "cha",
}  # fmt: skip
_NO_PART_OF_A_NAME = (
    *LINKS, *ABILITY_NAMES, "for", "with", "dealing", "healing", "nat", "hits", "misses", "advantage", "disadvantage",
    *SELVES, "recklessly", "heals", "doing", "does", "giving", "level", "twice", "everyone",
    "party", "he", "she", "it", "who",
)  # fmt: skip
_AMOUNT = re.compile(r"\(*[0-9]*d[0-9%]\S*|[0-9]+")
_FACE_AND_COMMA = re.compile(r"(?:rolled=)?[0-9][0-9,]*(?<=,)")
_NOUNS = {
    "hp damage": "damage", "hit points of damage": "damage", "damage": "damage", "dmg": "damage", "hp": "hp",
    "hit points": "hp", "healing": "hp", "temp hp": "temp", "temporary hp": "temp", "temp hit points": "temp",
    "temporary hit points": "temp", "thp": "temp",
}  # fmt: skip
_LEVEL = re.compile(r"(?:at )?(?:(?:level|lvl) ([1-9])|([1-9])(?:st|nd|rd|th)[ -]level)\b")


def keyed(key: str, value: Token | str) -> Token:
    """`key=value`. Text is quoted if it is more than a word."""
    pieces = value.pieces if isinstance(value, Token) else ((value, " " in value),)
    if pieces[0][1]:
        return Token(((f"{key}=", False), *pieces))
    return Token(((f"{key}={pieces[0][0]}", False), *pieces[1:]))


def as_name(name: str) -> Token:
    """A creature's, as one word."""
    return plain(key)[0] if (key := names.key(name)).isalnum() else text(name)


def name_from(words: Sequence[Token], flags: Container[str]) -> Token:
    """A new name as one word. It is quoted if it has several, or would be taken for a flag, as Drain would."""
    first = words[0].word
    needs_quotes = words[1:] or (first in flags and first not in (*LEADING_FLAGS, *LINE_WORDS))
    return text(" ".join(word.text for word in words)) if needs_quotes else words[0]


def as_list(items: Sequence[Token]) -> Token:
    """`ana,"Sister Maren",bo`, as the lexer would have cut it."""
    pieces: list[tuple[str, bool]] = []
    for piece in [piece for item in items for piece in ((",", False), *item.pieces)][1:]:
        if pieces and not pieces[-1][1] and not piece[1]:
            piece = (pieces.pop()[0] + piece[0], False)
        pieces.append(piece)
    return Token(tuple(pieces))


class Amount(NamedTuple):
    """A number or dice, with the damage type and the noun that followed it: `7 fire damage`, `5 hp`."""

    dice: str
    type: str
    noun: str


def labelled(amounts: Sequence[Amount]) -> str:
    """As one sum of dice."""
    return "+".join(f"({each.dice})[{each.type}]" if each.type else each.dice for each in amounts)


def _uninflected(name: str) -> list[str]:
    first, space, rest = name.partition(" ")
    return [name, name.removesuffix("s"), name.removesuffix("es"), first.removesuffix("s") + space + rest]


class Speech:
    """The words that are still to be read. A method that finds nothing takes nothing."""

    def __init__(self, resolver: NameResolver, tokens: Sequence[Token] | deque[Token]) -> None:
        self.resolver, self.vocabulary, self.left = resolver, resolver.lexicon.vocabulary, deque(tokens)

    @classmethod
    def unpunctuated(cls, resolver: NameResolver, tokens: Sequence[Token]) -> "Speech":
        """Without a sentence's full stop and colons, or a comma that joins no list."""
        kept: list[Token] = []
        for place, token in enumerate(tokens, 1):
            *start, (last, quoted) = token.pieces
            number, noun = (*(each.word.rstrip(".,") for each in tokens[place : place + 2]), "", "")[:2]
            faces = _FACE_AND_COMMA.fullmatch(last) and number.isdigit() and noun not in (*DAMAGE_TYPES, *_NOUNS)
            bare = last if quoted or faces else last.rstrip(".,:;")
            if bare or start or quoted:
                kept.append(Token((*start, (bare, quoted)) if bare or quoted else tuple(start)))
            kept += plain("and") if last.endswith(",") and bare != last else []
        return cls(resolver, kept)

    def __bool__(self) -> bool:
        return bool(self.left)

    def copy(self) -> "Speech":
        return Speech(self.resolver, self.left)

    def peek(self, ahead: int = 0) -> str:
        return self.left[ahead].word if ahead < len(self.left) else ""

    def pop(self) -> Token:
        return self.left.popleft()

    def drop(self, number: int) -> None:
        for _ in range(number):
            self.left.popleft()

    def take(self, *phrases: str) -> str:
        """The first of these that comes next. A phrase may be several words."""
        for phrase in phrases:
            words = phrase.split()
            if all(self.peek(at) == word for at, word in enumerate(words)):
                self.drop(len(words))
                return phrase
        return ""

    def skip(self, *words: str) -> None:
        while self.peek() in words:
            self.pop()

    def ability(self) -> str:
        said = self.take(*ABILITIES, *ABILITY_NAMES)
        return ABILITY_NAMES.get(said, said)

    def level(self) -> str:
        """The 3 of `at level 3` or `3rd level`."""
        found = _LEVEL.match(" ".join(map(self.peek, range(3))))
        self.drop(len(found[0].split()) if found else 0)
        return (found[1] or found[2]) if found else ""

    def creature(self) -> tuple[Token, Creature] | None:
        """One name as one word, after any `the`."""
        ahead = self.copy()
        if ahead.peek() in ARTICLES and len(ahead.left) > 1 and not self._is_whole_name(2):
            ahead.pop()
            if not ahead._at_name():
                ahead = self.copy()
        if not ahead._at_name():
            return None
        before = list(ahead.left)
        try:
            creature = self.resolver.state.creatures[self.resolver.take(ahead.left)]
        except Refusal:
            return None
        *stem, last = before[: len(before) - len(ahead.left)]
        self.left = ahead.left
        if stem:
            last = plain(stem[0].word + last.word)[0] if len(stem) == 1 and last.word.isdigit() else text(creature.name)
        return plain(last.word)[0] if last.word else last, creature

    def creatures(self) -> Token | None:
        """A list such as `ana, bo and the ogre` or `goblins 1 and 2`, as one word."""
        found: list[Token] = []
        while True:
            ahead = self.copy()
            if found and not ahead.take("and and", "and"):
                break
            if ahead._at_list():
                found.append(ahead.pop())
            elif not ahead.copy()._group()[1:] and (named := ahead.creature()):
                if named[1] in self.members(as_list(found) if found else None):  # A new clause is about that one.
                    break
                found.append(named[0])
            elif group := ahead._group():
                found += map(as_name, group)
            else:
                break
            self.left = ahead.left
        return as_list(found) if found else None

    def members(self, named: Token | None) -> list[Creature]:
        """Those that `creatures` found, or none if the parser will refuse that word."""
        try:
            return [
                self.resolver.state.creatures[each] for each in self.resolver.take_list(deque([named] if named else []))
            ]
        except Refusal:
            return []

    def _group(self) -> list[str]:
        """The names of `the party`, of `goblins 1, 2 and 4`, or of all `the goblins` that have not fallen."""
        ahead, here = self.copy(), self.resolver.state.creatures.values()
        ahead.skip("all", "both", "the")
        found = [each.name for each in here if each.team == "party"] if ahead.take("party") else []
        for length, run in ahead._runs() if not found else ():
            one = names.key(singular(run))
            kind = {names.key(each.name).removeprefix(one): each for each in here if each.name[-1].isdigit()}
            kind = {number: each for number, each in kind.items() if number.isdigit()}
            if kind:
                ahead.drop(length)
                found = [kind[each].name for each in ahead._numbers(kind)]
                if one != names.key(run):
                    found = found or [each.name for each in kind.values() if not each.has_fallen]
                break
        self.left = ahead.left if found else self.left
        return found

    def _numbers(self, among: Container[str]) -> list[str]:
        """With neither a comma nor an `and` before it, a later number is a d20."""
        found: list[str] = []
        ahead = self.copy()
        while True:
            listed, amount = ahead.peek().rstrip(",").split(","), ahead.copy().amount()
            if not all(each in among for each in listed) or (amount and (amount.type or amount.noun)):
                return found
            comma = ahead.pop().word.endswith(",")
            found, self.left = found + listed, ahead.left.copy()
            if not (ahead.take("and and", "and") or comma):
                return found

    def amount(self) -> Amount | None:
        if not _AMOUNT.fullmatch(self.peek()):
            return None
        dice = self.pop().word
        while self.peek() in ("+", "-") and _AMOUNT.fullmatch(self.peek(1)):
            dice += self.pop().word + self.pop().word
        self.take("points of", "points")
        kind = self.take(*DAMAGE_TYPES)
        return Amount(dice, kind, _NOUNS.get(self.take(*_NOUNS), ""))

    def amounts(self) -> list[Amount]:
        """`7 slashing and 3 fire`. Only an amount with a type can follow another, since a bare number may be a d20."""
        found = [first] if (first := self.amount()) else []
        while found and (ahead := self.copy()).take("and", "plus", "+") and (more := ahead.amount()) and more.type:
            found.append(more)
            self.left = ahead.left
        return found

    def power(self, actor: Creature | None) -> Activity | None:
        """The longest run of words that is a power's whole name, even as a verb: `misty steps`, `lays on hands`."""
        for length, name in ((length, form) for length, run in self._runs() for form in _uninflected(run)):
            if found := (actor and actor.power(name)) or self.vocabulary.power(name):
                self.drop(length)
                return found
        return None

    def weapon(self, actor: Creature | None) -> str:
        """The longest run of words that is the whole name of one of its weapons, with or without an s."""
        held = {names.key(weapon.name): weapon.name for weapon in (actor.weapons if actor else ())}
        for length, name in self._runs():
            wanted = names.key(name)
            if found := held.get(wanted) or held.get(wanted.removesuffix("s")):
                self.drop(length)
                return found
        return ""

    def unknown_name(self) -> Token:
        """The name of a power or a weapon that nobody has. It runs up to a word that means something."""
        words = [self.pop()]
        while words[0].word and (length := self._more_of_a_name()):
            words += [self.pop() for _ in range(length)]
        return name_from(words, self.resolver.lexicon.words)

    def _more_of_a_name(self) -> int:
        """How many words go on with it: one, or more if `of` or `the` lead up to that. A mistyped target is none."""
        ahead = self.copy()
        ahead.skip("of", "the")
        word, length = ahead.peek(), len(self.left) - len(ahead.left) + 1
        if not word.replace("'", "").isalpha() or word in _NO_PART_OF_A_NAME or ahead.creature():
            return 0
        if self.peek() == "of" and not ahead.copy()._group():  # As in `wall of force`.
            return length
        meaningful = word in self.resolver.lexicon.words or self.vocabulary.actions["act"].word(word)
        if ahead.peek(1) in ("at", "on") or (word in DAMAGE_TYPES and ahead.peek(2) in ("at", "on")):
            return length
        if word in NAME_WORDS and ahead.left[0].text.istitle():  # As in `Repelling Force`.
            return length
        return 0 if meaningful or names.slip_for(word, self.resolver.ids) or ahead._group() else length

    def _runs(self) -> list[tuple[int, str]]:
        run = [token.text for token in islice(self.left, LONGEST_NAME)]
        return [(length, " ".join(run[:length])) for length in range(len(run), 0, -1)]

    def _is_whole_name(self, length: int) -> bool:
        wanted = names.key("".join(token.text for token in islice(self.left, length)))
        return any(names.key(name) == wanted for name in self.resolver.ids)

    def _at_list(self) -> bool:
        """Whether the next word is several names already, as `ana,bo` and `goblin*` are."""
        if not self or self.left[0].pair or not self.left[0].text[:1].isalpha():
            return False
        return len(self.left[0].items()) > 1 or self.peek().endswith("*")

    def _at_name(self) -> bool:
        """A small word is a name only if it is all of one, so that `for` never means the Forest Troll."""
        if self.peek() in SMALL_WORDS and not self.resolver.starts_whole_name(self.left):
            return False
        return self.resolver.starts_name(self.left)
