"""The notation that the tables of phrases are written in, and matching it against a sentence.

    up|out          either word              take~           any form of the word: takes, took, taking
    (a b | c)       either run of words      [a b | c]       the same, or nothing
    {who}           a slot, kept as `who`    {by:who}        the same, kept as `by`
    !up, !(a b)     that does not come next  &up, &(a b)     it does, and is left for the next phrase

A slot is a function, or else another pattern, whose value is the words that it matched.
"""

import re
from collections import deque
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from ledger.language.sayings.heard import Heard, stems

Said = dict[str, Any]
Ends = Iterator[tuple[int, Any]]  # Each place where a slot could end, with its value. The better come first.

_PIECE = re.compile(r"[()\[\]!&]|[^\s()\[\]]+")


class _Node(NamedTuple):
    """`kind` is `word`, `slot`, or the sign that opens it. A slot's `words` are its label and its name."""

    kind: str
    words: tuple[str, ...] = ()
    runs: "tuple[tuple[_Node, ...], ...]" = ()


@cache
def _compiled(pattern: str) -> _Node:
    return _node(deque(["(", *_PIECE.findall(pattern), ")"]))


def _node(pieces: deque[str]) -> _Node:
    piece = pieces.popleft()
    if piece in ("!", "&"):
        return _Node(piece, runs=((_node(pieces),),))
    if "{" in piece and "|" in piece:
        return _Node("(", runs=tuple((_node(deque([each])),) for each in piece.split("|")))
    if piece.startswith("{"):
        label, _, name = piece.strip("{}").partition(":")
        return _Node("slot", (label, name or label))
    if piece not in ("(", "["):
        return _Node("word", tuple(piece.split("|")))
    runs: list[list[_Node]] = [[]]
    while pieces[0] not in (")", "]"):
        if pieces[0] == "|":
            pieces.popleft()
            runs.append([])
        else:
            runs[-1].append(_node(pieces))
    pieces.popleft()
    return _Node(piece, runs=tuple(map(tuple, runs)))


class Matcher:
    """Matches patterns against some words. `reached` is the furthest place that any pattern has got to."""

    catch_alls: Container[str] = ()  # Slots that take any word, and so get nowhere.

    def __init__(self, words: Sequence[Heard], slots: Mapping[str, str | Callable[[Any, int], Ends]]) -> None:
        self.words, self._slots, self.reached = words, slots, 0
        self._forms = [{each.word, *(f"{stem}~" for stem in stems(each.word))} for each in words]
        self._filled: dict[Hashable, list[tuple[int, Any]]] = {}

    def context(self) -> Hashable:
        """Whatever a slot depends on besides the words."""
        return None

    def slot(self, name: str, at: int) -> list[tuple[int, Any]]:
        """Each way to fill it there. Many phrases ask for the same slot at the same place."""
        wanted = (name, at, self.context())
        if wanted not in self._filled:
            fill, reached = self._slots[name], self.reached
            self._filled[wanted] = list(self.matches(fill, at) if isinstance(fill, str) else fill(self, at))
            self.reached = reached
        return self._filled[wanted]

    def word(self, at: int) -> str:
        return self.words[at].word if 0 <= at < len(self.words) else ""

    def longest(self, pattern: str, at: int) -> tuple[int, Said] | None:
        """Where its longest match ends, and what filled the slots."""
        return max(self.matches(pattern, at), key=lambda each: each[0], default=None)

    def matches(self, pattern: str, at: int) -> Iterator[tuple[int, Said]]:
        return self._ends(_compiled(pattern), at, {})

    def _ends(self, node: _Node, at: int, said: Said) -> Iterator[tuple[int, Said]]:
        if node.kind == "word":
            if at < len(self.words) and not self._forms[at].isdisjoint(node.words):
                self.reached = max(self.reached, at + 1)
                yield at + 1, said
        elif node.kind == "slot":
            label, name = node.words
            for end, value in self.slot(name, at):
                if end > at and name not in self.catch_alls:
                    self.reached = max(self.reached, end)
                if isinstance(self._slots[name], str):
                    yield end, said | value | {label: " ".join(map(self.word, range(at, end)))}
                else:
                    yield end, said | {label: value}
        elif node.kind in ("!", "&"):
            reached, found = self.reached, next(self._run(node.runs[0], at, said), None)
            self.reached = reached
            if (found is None) == (node.kind == "!"):
                yield at, said
        else:
            for run in node.runs:
                yield from self._run(run, at, said)
            if node.kind == "[":
                yield at, said

    def _run(self, nodes: tuple[_Node, ...], at: int, said: Said) -> Iterator[tuple[int, Said]]:
        for end, more in self._ends(nodes[0], at, said):
            yield from self._run(nodes[1:], end, more) if nodes[1:] else [(end, more)]
