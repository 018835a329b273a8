"""What completion is given, what it gives back, and the lists that several kinds of line offer."""

import re
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from ledger.base.text import quoted
from ledger.language.resolver import NameResolver
from ledger.language.tokens import Token
from ledger.model import phrasebook
from ledger.model.vocabulary import Vocabulary

Noted = Mapping[str, str]  # Each thing, with a few words about it.

KEYS = {"outcome": ("success", "failure"), "dice": ("table",)}
_ONE_WORD = re.compile(r"[^\W\d][\w'-]*(?: \d+)?")


class Scene(Protocol):
    """What completion asks about the ledger. `resolver` is None before any encounter."""

    @property
    def resolver(self) -> NameResolver | None: ...
    def rulesets(self) -> Sequence[Vocabulary]: ...
    def rules_files(self) -> Iterable[str]: ...
    def encounters(self) -> Iterable[str]: ...
    def sources(self) -> Iterable[str]: ...
    def bookmarks(self) -> Iterable[str]: ...
    def steps(self) -> Noted: ...
    def verb_of(self, step: str) -> str: ...
    def legal(self, actor: str) -> Mapping[str, Noted]:
        """Each verb and power that the creature may use now, with the ids of its possible targets."""


class Cursor(NamedTuple):
    """`typed` are the words before the fragment, and `key` is that of the value being typed, if it is one."""

    scene: Scene
    typed: deque[Token]
    key: str | None
    in_list: bool


class Suggestion(NamedTuple):
    """`text` replaces the fragment. A `name` is matched as creatures are, by any word in it.

    A `fallback` one is shown only if no other fits, so that the rare words never slow down the common ones.
    """

    text: str
    note: str = ""
    name: str = ""
    fallback: bool = False


def plain(words: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(word) for word in words]


def fallback(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    return [each._replace(fallback=True) for each in suggestions]


def described(words: Iterable[str]) -> list[Suggestion]:
    phrases = phrasebook.LINES | phrasebook.WORDS
    return [Suggestion(word, found.summary if (found := phrases.get(word.rstrip("="))) else "") for word in words]


def options(vocabulary: Vocabulary) -> list[Suggestion]:
    return [Suggestion(f"{option.name}=", option.summary) for option in vocabulary.options.values()]


def named(name: str, note: str = "") -> Suggestion:
    """As one word: `Goblin 2` is squashed, and anything else that is not a plain word is quoted."""
    return Suggestion(name.replace(" ", "") if _ONE_WORD.fullmatch(name) else quoted(name), note, name)


def creatures(resolver: NameResolver, ids: Noted | None = None) -> list[Suggestion]:
    found, lexicon = [], resolver.lexicon
    for each, note in (dict.fromkeys(resolver.state.creatures, "") if ids is None else ids).items():
        name = named(resolver.state.name(each), note)
        a_word = name.text.lower() == "none" or lexicon.needs_quotes(name.text)
        found.append(name._replace(text=quoted(name.name)) if a_word else name)
    return found


def steps(scene: Scene) -> list[Suggestion]:
    return [Suggestion(name, note) for name, note in scene.steps().items()]
