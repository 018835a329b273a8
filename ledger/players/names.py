"""Finding a hidden creature's name in the GM's own words: a note, a reason, a tag or a title.

Every form of every name is in one tree of letters, so a text costs the same however many names there are.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cache, cached_property, lru_cache

import attrs

from ledger.base.names import key
from ledger.library import powers as library
from ledger.model.stats import LASTING

_SMALL_WORDS = {"the", "and", "von", "van", "der"}
_WORD = re.compile(r"[^\W\d_]{3,}")
_PLURAL = re.compile(r"(?:e?s)?(?![^\W\d_])", re.I)
_FIRST_UNSPACED = 0x0E00  # From Thai on, a script may have no spaces, or join its endings to a name.


@attrs.define
class _Node:
    """A run of letters, the keys of the names that it is all or part of, and the hidden names that it gives away."""

    onward: dict[str, "_Node"] = attrs.field(factory=dict)
    whole_of: set[str] = attrs.field(factory=set)
    part_of: set[str] = attrs.field(factory=set)
    as_whole: list[str] = attrs.field(factory=list)
    as_part: list[str] = attrs.field(factory=list)
    with_capital: list[str] = attrs.field(factory=list)

    def gives_away(self, known: Set[str], capital: bool) -> Iterator[str]:
        """A word that a known name has too, such as `Goblin` in `Goblin 1`, gives nothing away."""
        if known.isdisjoint(self.whole_of):
            yield from self.as_whole
            if known.isdisjoint(self.part_of):
                yield from self.as_part
                yield from self.with_capital if capital else ()


class HiddenNames:
    """Searches text for the names of hidden creatures.

    It finds a name whole, without its number, by its last word, and by any other word that keeps its capital.

    Case, accents, spacing and plurals make no difference. Each `hidden` name has the time from which it counts, which
    is "" for always. `known` are the keys of the names that the players know, which must be among these or `others`.
    """

    def __init__(self, hidden: Mapping[str, str], others: Iterable[str]) -> None:
        self.hidden, self._others = hidden, others

    def find(self, text: str, known: Set[str], written: str = "") -> str | None:
        """The first hidden name in a text that was `written` at that time. A spell's name in it is no creature's."""
        name = next(self._found(text, known, written), None) if self.hidden else None
        if name is None:
            return None
        rest = _spell_names().sub(lambda found: found[0] if key(found[0]) in self._keys else ".", text)
        return name if rest == text else next(self._found(rest, known, written), None)

    def in_label(self, label: str, known: Set[str]) -> bool:
        """A label may have no spaces to go by, so a name counts anywhere in it."""
        letters = "".join(filter(str.isalnum, label)) if self.hidden else ""
        nodes = (node for start in range(len(letters)) for _, node in self._walk(letters, start))
        return any(not self.hidden[name] for node in nodes for name in node.gives_away(known, True))

    @cached_property
    def _keys(self) -> set[str]:
        return set(map(key, self.hidden))

    @cached_property
    def _root(self) -> _Node:
        root = _Node()
        nodes = cache(lambda name: list(_nodes(root, name)))
        for name in dict.fromkeys([*self.hidden, *self._others]):
            hidden, short = [name] * (name in self.hidden), without_number(name)
            words = _WORD.findall(unicodedata.normalize("NFC", short))
            words = [word for word in words if word.lower() not in _SMALL_WORDS]
            for node in nodes(name):
                node.whole_of.add(key(name))
                node.as_whole += hidden
            for part in dict.fromkeys((short, *words)):
                for node in nodes(part):
                    node.part_of.add(key(name))
                    node.as_part += hidden * (part in (short, *words[-1:]))
                    node.with_capital += hidden * part.istitle()
        return root

    def _found(self, text: str, known: Set[str], written: str) -> Iterator[str]:
        place = 0
        while place < len(text):
            end, name = self._name_at(text, place, known, written)
            yield from [name] if name else []
            place = max(end, place + 1)

    def _walk(self, text: str, start: int) -> Iterator[tuple[int, _Node]]:
        """Each form of a name that the text spells from there on, and where it ends."""
        node, last = self._root, ""
        for place in range(start, len(text)):
            letters = _folded(text[place])
            if not letters and node is self._root:
                return
            for letter in letters if letters != " " or last != " " else "":
                if letter not in node.onward:
                    return
                node, last = node.onward[letter], letter
            if node.whole_of or node.part_of:
                yield place + 1, node

    def _name_at(self, text: str, start: int, known: Set[str], written: str) -> tuple[int, str | None]:
        """The end of the longest name there, and the hidden one that it gives away. A known name is passed whole."""
        if start and _spaced(text[start - 1]) and _spaced(text[start]):
            return start, None
        for end, node in reversed(list(self._walk(text, start))):
            if text[end - 1].isdigit():
                if text[end : end + 1].isdigit():
                    continue
            elif _spaced(text[end - 1]):
                if plural := _PLURAL.match(text, end):
                    end = plural.end()
                elif _spaced(text[end]):
                    continue
            names = node.gives_away(known, text[start].isupper())
            name = next((each for each in names if self.hidden[each] <= written), None)
            if name or not known.isdisjoint(node.whole_of):
                return end, name
        return start, None


def without_number(name: str) -> str:
    rest, _, last = name.rpartition(" ")
    return rest if rest and last.isdigit() else name


def is_the_games(name: str) -> bool:
    """Whether it is a condition, or a power that comes with the program."""
    return name.lower() in (*LASTING, "prone") or library.find(name) is not None


@cache
def _spell_names() -> re.Pattern[str]:
    names = (re.escape(each) for each in sorted(library.names(), key=len, reverse=True) if " " in each)
    return re.compile(rf"\b(?:{'|'.join(names)})(?!\w)", re.I)


def _nodes(root: _Node, name: str) -> Iterator[_Node]:
    spaced = " ".join("".join(map(_folded, name)).split())
    for spelling in {spaced, spaced.replace(" ", ""), "".join(filter(str.isalnum, spaced))} - {""}:
        node = root
        for letter in spelling:
            node = node.onward.get(letter) or node.onward.setdefault(letter, _Node())
        yield node


def _spaced(letter: str) -> bool:
    return letter.isalnum() and ord(letter) < _FIRST_UNSPACED


@lru_cache(maxsize=4096)
def _folded(letter: str) -> str:
    if letter.isspace() or letter in "_-":
        return " "
    if letter in "'’‘ʼ`´":
        return "'"
    plain = unicodedata.normalize("NFKD", letter.casefold())
    return "".join(each for each in plain if not "\u0300" <= each <= "\u036f" and unicodedata.category(each) != "Cf")
