"""YAML as the plain values of JSON, with keys in lower case.

The values are built from the parser's events, so that nesting and aliases are measured before they cost anything,
and no tag can make an object. Scalars are those of YAML 1.2, as in Obsidian and Foundry: `No` is a name.
"""

import re
from typing import Any

import attrs

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.bestiary import json_text

_CONSTANTS: dict[str, object] = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"-?\d{1,18}(\.\d{1,18})?")
# How many characters' worth aliases may repeat, beyond the length of the text itself.
_REPEATED = 100_000


class InvalidYaml(Refusal):
    """It does not parse, as against being past a limit."""


@attrs.define
class _Node:
    """`size` and `height` are as they would be with every alias written out."""

    value: Any
    anchor: str | None = None
    size: int = 1
    height: int = 0
    key: str | None = None
    merged: list[dict[str, Any]] = attrs.field(factory=list)  # What `<<` brings in, under its own keys.

    def add(self, child: "_Node") -> None:
        self.size, self.height = self.size + child.size, max(self.height, child.height + 1)
        if isinstance(self.value, list):
            self.value.append(child.value)
        elif self.key is None:
            self.key = str(child.value).strip().lower()
        else:
            if self.key == "<<" and isinstance(child.value, dict):
                self.merged.append(child.value)
            else:
                if self.key in self.value:
                    json_text.keep_repeated(self.value, self.key, self.value[self.key], child.value)
                self.value[self.key] = child.value
            self.key = None


def parse(text: str, source: str, first_line: int = 1) -> list[object]:
    """The value of each document in the text."""
    import yaml

    check_values(text, source)
    try:
        return _built(text, source)
    except yaml.YAMLError as error:
        mark, cause = (
            getattr(error, "problem_mark", None),
            getattr(error, "problem", None) or "it has a stray character",
        )
        where = f"{source}, line {mark.line + first_line}" if mark else source
        raise InvalidYaml(f"{where}: this is not valid YAML ({cause}).") from None


def check_values(text: str, source: str) -> None:
    """Each value has one of these marks beside it, and counting them is instant."""
    limits.check_count(sum(map(text.count, (",", ":", "\n", "- ", "["))), limits.ELEMENTS, "values", source)


def _built(text: str, source: str) -> list[object]:
    import yaml

    stack = [_Node([])]
    anchors: dict[str, _Node] = {}
    spare = len(text) + _REPEATED
    for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if isinstance(event, yaml.ScalarEvent):
            node = _Node(_scalar(event.value, event.tag, bool(event.style)), event.anchor, len(event.value) + 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            stack.append(_Node({} if isinstance(event, yaml.MappingStartEvent) else [], event.anchor))
            _check_depth(len(stack) - 1, source)
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            node = stack.pop()
            if node.merged:
                node.value = {key: value for each in (*node.merged[::-1], node.value) for key, value in each.items()}
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                mark: Any = event.start_mark
                raise yaml.MarkedYAMLError(problem="a * that starts a value needs quotes", problem_mark=mark)
            node = anchors[event.anchor]
            _check_depth(len(stack) - 1 + node.height, source)
            if (spare := spare - node.size) < 0:
                raise Refusal(f"{source} repeats too much through YAML aliases. Write the values out.")
        else:
            continue
        if node.anchor:
            anchors[node.anchor] = node
        stack[-1].add(node)
    documents: list[object] = stack[0].value
    return documents


def _check_depth(depth: int, source: str) -> None:
    if depth > limits.NESTING:
        raise Refusal(f"{source} is nested too deeply: the limit is {limits.NESTING} levels.")


def _scalar(text: str, tag: str | None, quoted: bool) -> object:
    if tag.endswith(":str") if tag else quoted:
        return text
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return _CONSTANTS.get(text.lower(), text) if len(text) < 6 else text
