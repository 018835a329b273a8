"""Which words belong to the language, and what to say about one that does not fit."""

from collections.abc import Callable, Iterable
from functools import cached_property

from ledger.base.names import did_you_mean
from ledger.base.refusal import Refusal, Unknown
from ledger.language import values
from ledger.language.tokens import Token
from ledger.model import phrasebook
from ledger.model.vocabulary import Verb, Vocabulary

HISTORY_LINES = tuple(phrasebook.HISTORY)
QUESTIONS = tuple(phrasebook.QUESTIONS)
SKILLS = ("athletics", "acrobatics", "str", "dex")
ROLL_WORDS = ("adv", "dis", "normal", *SKILLS)
LINE_WORDS = ("vs", "force", "reaction", "because")
KEYS = ("bonus", "rolled", "outcome", "rules", "seed", "dice", "after", "combat", "if", "when")
AMOUNTS = ("for", "damage", "extra")
STAND_IN = " (stand-in)"  # After a name, it marks the creature that only lends its sheet to `into=` or `summons=`.
ARTICLES = ("the", "a", "an", "another", "his", "her", "its", "their")
LINKS = ("at", "on", "onto", "to", "against", "and", "of", "as", "but", "again", "each")
# In speech and among an action's targets, these are never short for a name: `at` is not Athos.
SMALL_WORDS = (*ARTICLES, *LINKS, "for", "with", "is", "from", "by", "or", "he", "she", "it", "who", "all", "both")
# Long forms that a spelling suggestion would not connect with the short word.
_SPELLED_OUT = {
    "advantage": "adv", "disadvantage": "dis", "strength": "str", "dexterity": "dex", "constitution": "con",
    "intelligence": "int", "wisdom": "wis", "charisma": "cha", "versus": "vs", "initiative": "init",
}  # fmt: skip
# Flags that are also common in the names of spells, weapons and deeds: `Wall of Force`, `Break Free`.
NAME_WORDS = ("force", "free", "half")
# Flags that people put before a name, and that are never part of it: `weapon ana ranged Sling`.
LEADING_FLAGS = ("bonus", "reaction", "interrupt", "ranged", "magical", "off")


class Ambiguous(Refusal):
    """A line has two meanings, so no other reading of it is tried."""


def bare_words(verb: Verb) -> list[str]:
    """The words that a verb takes without a value."""
    flags = [word.name for word in verb.every_word if word.kind == "flag" or word.optional]
    choices = [choice for word in verb.every_word if word.bare for choice in values.choices(word)]
    return [*flags, *choices, *verb.own_flags, *verb.vs_flags]


def _words_of(vocabulary: Vocabulary) -> set[str]:
    words = {*HISTORY_LINES, *QUESTIONS, *ROLL_WORDS, *LINE_WORDS, "self", "then"}
    for verb in (*vocabulary.actions.values(), *vocabulary.gm_lines.values()):
        words.update((verb.name, *verb.aliases, *bare_words(verb)))
    return words


class Lexicon:
    """The language under one ruleset. `others` gives every ruleset's, and is called only to explain a refusal."""

    def __init__(self, vocabulary: Vocabulary, others: Callable[[], Iterable[Vocabulary]]) -> None:
        self.vocabulary, self._others = vocabulary, others
        self.words = _words_of(vocabulary)

    def beats_name(self, word: str) -> bool:
        """Whether this unquoted word is the language's, even if a creature goes by it."""
        return word in self.words or any(each.fullmatch(word) for each in (values.FACES, values.CALLED, values.NATURAL))

    def needs_quotes(self, name: str) -> bool:
        """Whether a creature of this name can only be named in quotes."""
        return self.beats_name(name.lower()) or self.vocabulary.action(name.lower()) is not None

    def knows(self, word: str) -> bool:
        """Whether it is any word of this ruleset, a key or an option included."""
        return word in self._known

    def elsewhere(self, word: str) -> list[str]:
        """The rulesets in which this is a verb, an option or any other word."""
        return [each.name for each, known in self._known_to_others if word in known or each.action(word)]

    @cached_property
    def _known(self) -> set[str]:
        return _known(self.vocabulary)

    @cached_property
    def _known_to_others(self) -> list[tuple[Vocabulary, set[str]]]:
        return [(each, _known(each)) for each in self._others()]

    def refusal_for(self, token: Token, verb: Verb, fitting: Iterable[str], is_name: bool = False) -> Refusal:
        """The general refusal for a word that `verb` cannot take. `fitting` are the words to suggest instead."""
        word = token.pair[0] if token.pair else token.word
        usage = f"It reads: {verb.usage}"
        if is_name or token.quoted and not token.pair:  # noqa: RUF021
            return Refusal(f"{token} is out of place in {verb.name}. {usage}")
        if self.knows(word) or self.beats_name(word):
            return Refusal(f"{token} does not apply to {verb.name}. {usage}")
        if rulesets := self.elsewhere(word):
            return Refusal(f"{word} belongs to the {rulesets[0]} rules, not to {self.vocabulary.name}. {usage}")
        return Unknown(f"{token} is not understood.{did_you_mean(_SPELLED_OUT.get(word, word), fitting)} {usage}")


def _known(vocabulary: Vocabulary) -> set[str]:
    verbs = (*vocabulary.actions.values(), *vocabulary.gm_lines.values())
    keys = {word.name for verb in verbs for word in verb.every_word if not word.bare}
    return _words_of(vocabulary) | keys | {*KEYS, *vocabulary.options}
