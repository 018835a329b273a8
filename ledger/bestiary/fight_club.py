"""The compendium XML of Fight Club 5 and Game Master 5."""

import html
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.bestiary import actions, misspelt
from ledger.bestiary.actions import ActionText, Section
from ledger.bestiary.record import Found, Record
from ledger.model.activity import Activity
from ledger.model.stats import ABILITIES

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

FORMAT = "Fight Club"
START = re.compile(r"(?is)(?:\s++|<!--.{0,5000}?-->){0,50}+<(?:\?xml|!doctype (?!html)|compendium\b|monster\b)")
_SECTIONS: dict[str, Section] = {
    "trait": "trait", "action": "action", "bonus": "bonus action", "reaction": "reaction",
    "legendary": "legendary action",
}  # fmt: skip
_FIELDS = {
    name: name for name in ("size", "type", "ac", "hp", "speed", "cr", "resist", "immune", "vulnerable", *ABILITIES)
}
_FIELDS |= {"saves": "save", "skills": "skill", "immunities": "conditionimmune"}
_TAGS = frozenset({"name", "spells", "slots", *_SECTIONS, *_FIELDS.values()})
# The format has no tag for these, so its files mark them in the name.
_MARKED = re.compile(r"(?i) ?\(bonus action\)|^bonus action: ?")
_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\w{1,8});)(\w{1,30};)?")


def find(text: str, source: str) -> Iterator[Found]:
    monsters = [each for each in _parse(text, source).iter() if each.tag == "monster"]
    limits.check_count(len(monsters), limits.RECORDS, "records", source)
    for number, monster in enumerate(monsters, 1):
        tags = {child.tag: [{part.tag: part.text for part in child}] for child in monster}
        slips = list(misspelt.keys_in(tags, _TAGS))
        yield Found(f"monster {number}", _text(monster, "name"), FORMAT, partial(_read, monster), slips)


def _parse(text: str, source: str) -> "Element":
    from defusedxml import DefusedXmlException, ElementTree

    limits.check_count(text.count("<") - text.count("</"), limits.ELEMENTS, "elements", source)
    limits.check_count(text.count("=") + text.count("&"), limits.ELEMENTS, "attributes and entities", source)
    # The text is decoded already, and a hand that edits it leaves bare ampersands and HTML's entities.
    text = re.sub(r"(?i)<\?xml[^<>]{0,200}>", "", text, count=1)
    text = _AMPERSAND.sub(lambda found: html.escape(html.unescape(found[0])), text)
    depth = 0
    try:
        for event, element in ElementTree.iterparse(io.StringIO(text), ("start", "end")):
            depth += 1 if event == "start" else -1
            element.tag = element.tag.rpartition("}")[2].lower()
            if depth > limits.NESTING:
                raise Refusal(f"{source} is nested too deeply: the limit is {limits.NESTING} levels.")
    except DefusedXmlException:
        raise Refusal(f"{source} defines XML entities of its own, which the ledger does not expand.") from None
    except ElementTree.ParseError as error:
        line, cause = error.position[0], str(error).partition(":")[0]
        raise Refusal(f"{source}, line {line}: this is not valid XML ({cause}). Export it again.") from None
    root: Element = element
    return root


def _text(parent: "Element", tag: str, joiner: str = ", ") -> str:
    return joiner.join(filter(None, ("".join(child.itertext()).strip() for child in parent if child.tag == tag)))


def _read(monster: "Element") -> Record:
    record = Record()
    for field, tag in _FIELDS.items():
        record.put(field, _text(monster, tag), f"<{tag}>")
    for child in monster:
        if section := _SECTIONS.get(child.tag):
            name, marks = _MARKED.subn("", _text(child, "name"))
            text = _text(child, "text", "\n")
            weapon = None if text or section == "trait" else _weapon(name, _text(child, "attack"), record)
            record.actions.append(ActionText(name, text, weapon, "bonus action" if marks else section))
    for level, count in enumerate(_text(monster, "slots").split(",")[1:10], 1):  # The first number is of cantrips.
        record.put(f"slot{level}", count.strip())
    if spells := _text(monster, "spells"):
        record.actions.append(ActionText("Spells", spells.replace(",", ", "), section="trait"))
    return record


def _weapon(name: str, attack: str, record: Record) -> Activity | None:
    """`<attack>` is often wrong, so it counts only where there is no prose."""
    found = re.fullmatch(r"[^|]*+\|([+-]?\d\d?)\|([^|]*+)", attack)
    if not found:
        return None
    dice = actions.dice(found[2], name, record.assumed) if found[2] else None
    return Activity.weapon(name, actions.guessed_kind(name, False, record.assumed), int(found[1]), dice)
