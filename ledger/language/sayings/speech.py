"""A place in a spoken line, and reading on from it by a table of phrases."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import islice, takewhile
from typing import Any, Generic, TypeVar

from ledger.base.refusal import Refusal
from ledger.base.text import quoted
from ledger.language.lexicon import SMALL_WORDS
from ledger.language.resolver import NameResolver
from ledger.language.sayings.heard import Heard
from ledger.language.sayings.patterns import Ends, Matcher, Said
from ledger.language.tokens import plain
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.vocabulary import Verb

T = TypeVar("T")
_RECENT = 10  # Steps. A pronoun reaches no further back.


class Speech(Matcher):
    """The slots depend on who is acting and on the verb, so those are kept here as they become known.

    `mentioned` are the creatures of the sentence before, which a pronoun may stand for.
    """

    catch_alls = ("word", "prose", "new_name", "short_name", "name_word", "source", "a_thing", "a_power", "a_beast")

    def __init__(
        self,
        resolver: NameResolver,
        words: Sequence[Heard],
        slots: Mapping[str, str | Callable[[Any, int], Ends]],
        choices: Sequence[int] = (),
    ) -> None:
        super().__init__(words, slots)
        self.resolver, self.state, self.vocabulary = resolver, resolver.state, resolver.lexicon.vocabulary
        self.at = self.start = 0  # `start` is where the phrase that has just been read began.
        self.actor: Creature | None = self.state.creatures.get(self.state.turn or "")
        self.verb: Verb | None = None
        self.rested = False  # The sentence before was a short rest.
        self.mentioned: list[Creature] = []
        self.doubts: dict[int, Refusal] = {}  # Why the name at a place is nobody's for certain.
        self.forks: list[int] = []  # How many ways there were at each `choose`.
        self._choices = choices

    def __bool__(self) -> bool:
        return self.at < len(self.words)

    @property
    def phrase(self) -> list[str]:
        """The words that have just been matched."""
        return [each.word for each in self.words[self.start : self.at]]

    @property
    def calls_totals(self) -> bool:
        return self.state.options.get("numbers") == "totals"

    def after(self, *words: str) -> bool:
        """Whether that phrase came straight after one of these."""
        return self.word(self.start - 1) in words

    def context(self) -> Hashable:
        return self.actor and self.actor.id, self.verb and self.verb.name

    def sees(self, pattern: str) -> bool:
        return self.longest(f"&({pattern})", self.at) is not None

    def take(self, pattern: str) -> Said | None:
        found = self.longest(pattern, self.at)
        if found is None:
            return None
        start, (self.at, said) = self.at, found
        return said | {"start": start}  # Never empty, so a match is always true.

    def choose(self, *ways: T) -> T:
        """One of the things that the words could mean. The line is read again for each of the others."""
        self.forks.append(len(ways))
        return ways[self._choices[len(self.forks) - 1] if len(self.forks) <= len(self._choices) else 0]

    def last_action(self, verb: str = "") -> Declaration | None:
        """Anyone's; or with a `verb`, the actor's last of that kind in this turn."""
        recent = (each.declaration for each in islice(self.resolver.past(), _RECENT))
        if not verb:
            return next((each for each in recent if each.actor), None)
        this_turn = takewhile(lambda each: each.verb != "next", recent)
        return next(
            (each for each in this_turn if self.actor and (each.actor, each.verb) == (self.actor.id, verb)), None
        )

    def involved(self) -> list[Creature]:
        """Whom a pronoun could stand for: those of the sentence before, or else of the last action."""
        last = None if self.mentioned else self.last_action()
        ids = (*last.targets, last.actor) if last else ()
        return self.mentioned or [
            self.state.creatures[each] for each in dict.fromkeys(ids) if each in self.state.creatures
        ]

    def whom(self, said: Said, hostile: bool) -> list[Creature]:
        """Those named, or who `him` or `them` is. An attack is likelier to be on a foe, and help to be for a friend."""
        if "him" not in said:
            return list(said.get("who") or filter(None, ["himself" in said and self.actor]))
        others = [each for each in self.involved() if each is not self.actor]
        likely = [each for each in others if self.actor and (each.team != self.actor.team) == hostile] or others
        return likely if said["him"] == "them" or not likely else [self.choose(*likely)]

    def turns(self) -> list[Creature]:
        """Whose turn it is, and then all that have one to come."""
        order, turn = self.state.order, self.state.turn
        place = order.index(turn) if turn in order else 0
        coming = (self.state.creatures[each] for each in (*order[place:], *order[:place]))
        return [each for each in coming if each.id == turn or not each.has_fallen]

    def power(self, name: str) -> Activity | None:
        """The actor's own, or else the library's."""
        return (self.actor and self.actor.power(name)) or self.vocabulary.power(name)

    def named_since(self, start: int) -> list[Creature]:
        """Everyone but the actor who has been named from that place to this."""
        ends = (self.longest("{one}", at) for at in range(start, self.at))
        found = {each[1]["one"][0].id: each[1]["one"][0] for each in ends if each and each[0] <= self.at}
        return [each for each in found.values() if each is not self.actor]

    def listed(self, creatures: Iterable[Creature]) -> str:
        """As one word of a plain line."""
        return ",".join(self._name(each.name) for each in creatures)

    def _name(self, name: str) -> str:
        """`goblin2` or `dragon`, if that can be nobody else."""
        *_, last = re.sub(r" (?=[0-9]+$)", "", name.lower()).split()
        is_word = last.isalnum() and last[0].isalpha() and last not in ("none", "last", *SMALL_WORDS)
        is_short = is_word and not self.resolver.lexicon.needs_quotes(last)
        return last if is_short and self.resolver.matches(*plain(last)) == [name] else quoted(name)

    def filled(self, template: str, said: Said) -> str:
        """With what was said in place of each `{slot}`. A word whose slot was not filled is left out."""
        words = (each for each in template.split() if set(re.findall(r"{(\w+)}", each)) <= said.keys())
        listed = {key: self.listed(it) for key, it in said.items() if isinstance(it, Who)}
        return " ".join(words).format_map(said | listed)


class Who(list[Creature]):
    """The value of a slot that names creatures."""


class Phrases(Generic[T]):
    """A table of patterns, each with a function that notes what it means in a `T`.

    The longest phrase wins, and of two as long, the one that was put in first. A function may pass by returning False.
    """

    def __init__(self, *parts: "Phrases[Any]") -> None:
        self._rows: list[tuple[str, Callable[[T, Said], object]]] = [row for each in parts for row in each._rows]

    def on(self, *patterns: str) -> Callable[[Callable[[T, Said], Any]], Callable[[T, Said], Any]]:
        def add(meaning: Callable[[T, Said], Any]) -> Callable[[T, Said], Any]:
            self._rows += [(pattern, meaning) for pattern in patterns]
            return meaning

        return add

    def table(self, meaning: Callable[[T, str, Said], object], rows: Mapping[str, str]) -> None:
        """Add phrases that differ only in a word or a template, which `meaning` is given."""
        for pattern, template in rows.items():
            self.on(pattern)(lambda draft, said, template=template: meaning(draft, template, said))  # type: ignore[misc]

    def follow(self, speech: Speech, draft: T) -> bool:
        """Read one phrase, if any fits."""
        start = speech.at
        found = [(*match, meaning) for pattern, meaning in self._rows if (match := speech.longest(pattern, start))]
        reached = speech.reached
        for end, said, meaning in sorted(found, key=lambda each: -each[0]):
            speech.start, speech.at = start, end
            if end > start and meaning(draft, said) is not False:
                return True
        speech.at, speech.reached = start, reached
        return False
