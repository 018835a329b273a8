"""Turning the names in a line into creatures."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice

from ledger.base import names
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, quoted
from ledger.language import values
from ledger.language.lexicon import Lexicon
from ledger.language.tokens import Token
from ledger.model.ids import CreatureId
from ledger.model.state import State
from ledger.model.step import Step

LONGEST_NAME = 6  # In words, for a name that is typed without its quotes.
# These spells need `cast` before them, since `ana harms bo` or `troll regenerates` seldom means the spell.
EVERYDAY = frozenset((
    "aid", "alarm", "awaken", "blink", "clone", "commune", "dream", "gate", "harm", "heal", "identify", "jump", "knock",
    "light", "mending", "message", "mislead", "regenerate", "seeming", "sending", "symbol", "teleport", "weird", "wish",
))  # fmt: skip
EVERYDAY_VERBS = ("heal", "jump", "fly", "light")  # Spells too, but `ana heals bo` casts none.


class NameResolver:
    """Finds the creatures and powers that a line names, in the fight as it stands at one moment."""

    def __init__(self, state: State, lexicon: Lexicon, past: Callable[[], Iterable[Step]] = tuple) -> None:
        """`past` gives the steps that led here, the latest first. Speech needs it for `him` and `again`."""
        self.state, self.lexicon, self.past = state, lexicon, past

    @cached_property
    def ids(self) -> dict[str, CreatureId]:
        return {creature.name: creature.id for creature in self.state.creatures.values()}

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {names.key(name): name for name in self.ids}

    def matches(self, token: Token) -> list[str]:
        """The names that a token could mean."""
        if token.pair or self.lexicon.beats_name(token.word):
            return []
        exact = self._by_key.get(names.key(token.text))
        return [exact] if exact else names.matches(token.text, self.ids)

    def quoting_hint(self, token: Token) -> str:
        """How to name the creature that a word of the language has beaten, if there is one."""
        beaten = token.word.isalpha() and self.lexicon.needs_quotes(token.word)
        found = names.matches(token.text, self.ids) if beaten else []
        return f"For the creature, write {quoted(found[0])} in quotes." if found else ""

    def starts_name(self, tokens: deque[Token]) -> bool:
        return bool(tokens) and bool(self._name_in_words(tokens) or self.matches(tokens[0]))

    def starts_whole_name(self, tokens: deque[Token]) -> bool:
        return bool(self._name_in_words(tokens)) or names.key(tokens[0].text) in self._by_key

    def starts_list(self, tokens: deque[Token]) -> bool:
        """Whether a name comes next, or a list such as `ana,bo` or `goblin*`. `14,9` is dice."""
        first = tokens[0]
        is_list = not first.pair and first.text[:1] not in "0123456789?" and not values.CALLED.match(first.word)
        return self.starts_name(tokens) or (
            is_list and any(not quoted and ("," in text or text.endswith("*")) for text, quoted in first.pieces)
        )

    def name_length(self, tokens: deque[Token]) -> int:
        """How many words spell out a name at the front, or 0 if it does not take several."""
        found = self._name_in_words(tokens)
        return found[1] if found else 0

    def spells_name(self, tokens: Sequence[Token]) -> bool:
        """Whether these words together are one whole name."""
        return 0 < self.name_length(deque(tokens)) == len(tokens)

    def power(self, creature: str | None, token: Token) -> tuple[str, str] | None:
        """The name and the verb of the power that a word stands for: its own, the house's, or the library's."""
        if token.pair or not token.text.strip() or token.word in (f"{each}s" for each in EVERYDAY_VERBS):
            return None
        own = {each.name: each for each in self.state.creatures[creature].powers} if creature else {}
        known = {**self.lexicon.vocabulary.powers, **{names.key(name): each for name, each in own.items()}}
        word = token.text.lower()
        forms: tuple[str, ...] = (word, word.removesuffix("s"), word.removesuffix("es"))
        if self.state.turn not in (None, creature) and names.key(word) in known:
            forms = (f"{word} (legendary)", *forms)
        for form in forms:
            is_speech = form in EVERYDAY and not token.quoted
            if found := known.get(names.key(form)) or (None if is_speech else self.lexicon.vocabulary.power(form)):
                return found.name, found.verb
        weapons = {names.key(each.name) for each in self.state.creatures[creature].weapons} if creature else ()
        is_taken = token.word in self.lexicon.words or any(names.key(form) in weapons for form in forms)
        for form in () if is_taken else forms[:2]:
            if len(close := names.matches(form, own)) == 1:
                return close[0], own[close[0]].verb
        return None

    def take(self, tokens: deque[Token]) -> CreatureId:
        """Take one creature's name from the front."""
        if found := self._name_in_words(tokens):
            name, length = found
            *stem, last = (tokens.popleft().text for _ in range(length))
            shorter = self.matches(Token((("".join(stem), False),))) if last.isdigit() else []
            if len(shorter) == 1:
                raise Refusal(
                    f"{' '.join(stem)} {last} could be {name}, or {shorter[0]} and the number {last}. "
                    f"Write {names.key(name)}, or put the name in quotes."
                )
            return self.ids[name]
        return self.find(tokens.popleft())

    def take_list(self, tokens: deque[Token]) -> list[CreatureId]:
        """Take a name, a list such as `ana,bo`, or a prefix such as `goblin*`."""
        found: list[CreatureId] = []
        more = True
        while more and tokens:
            token = tokens.popleft()
            more = token.pieces[-1][0].endswith(",") and not token.pieces[-1][1]
            *items, last = token.items() or [token]
            for item in items:
                found += self._with_prefix(item) or [self.find(item)]
            if several := self._with_prefix(last):
                found += several
            else:
                # `goblin 1,goblin 2`: the name ends inside the next token.
                if not more and tokens and tokens[0].word[:1].isdigit() and "," in tokens[0].word:
                    number, *rest = tokens[0].items()
                    if self._name_in_words(deque([last, number])):
                        tail = tokens.popleft().text.partition(",")[2]
                        tokens.extendleft([Token(((tail, False),))] * bool(rest) + [number])
                        more = True
                tokens.appendleft(last)
                found.append(self.take(tokens))
        return found

    def find(self, token: Token) -> CreatureId:
        found = self.matches(token)
        if len(found) == 1:
            return self.ids[found[0]]
        if found:
            raise Refusal(f"{token} could be {listed(found, 'or', most=12)}. Type more of the name.")
        if self.lexicon.beats_name(token.word) or token.pair:
            hint = self.quoting_hint(token) or self._who_is_here()
            raise Refusal(f"A creature's name should stand where {token} does. {hint}")
        if len(each := token.items()) > 1 and all(map(self.matches, each)):
            raise Unknown(f"Only one creature can stand where {token} does. Give each a line.")
        raise Unknown(f"Nobody here is called {token}.{names.did_you_mean(token.text, self.ids)} {self._who_is_here()}")

    def _who_is_here(self) -> str:
        return f"In the fight: {listed(self.ids, most=12)}." if self.ids else "Add a creature first, as in: add Ana"

    def _with_prefix(self, token: Token) -> list[CreatureId]:
        if not token.pieces[-1][0].endswith("*") or token.pieces[-1][1]:
            return []
        prefix = names.key(token.text[:-1])
        found = [self.ids[name] for key, name in self._by_key.items() if key.startswith(prefix)]
        if not found:
            raise Unknown(f"No name starts with {token.text[:-1]}. {self._who_is_here()}")
        return found

    def _name_in_words(self, tokens: deque[Token]) -> tuple[str, int] | None:
        """The longest name that is spelled out over several unquoted words, and how many they are."""
        run = list(islice(tokens, LONGEST_NAME))
        for length in range(len(run), 1, -1):
            words = run[:length]
            name = self._by_key.get(names.key("".join(token.text for token in words)))
            # `al ex` must not find Alex, but `goblin 2` may find a creature that was added as Goblin2.
            whole = name and len(name.split()) >= length - words[-1].word.isdigit()
            # `goblin1 2` is Goblin 1 and a die, although there is a Goblin 12.
            stem = names.key("".join(token.text for token in words[:-1]))
            whole = whole and not (stem[-1:].isdigit() and words[-1].word.isdigit() and stem in self._by_key)
            if name and whole and not any(token.quoted for token in words):
                return name, length
        # `fire giant` is the Young Fire Giant, although `fire` alone is a word of the language.
        if run[1:] and run[0].word in self.lexicon.words and run[1].word.isalpha() and self.matches(run[1]):
            found = [name for name in self.ids if f" {run[0].word} {run[1].word}" in f" {name.lower()}"]
            if len(found) == 1:
                return found[0], 2
        return None
