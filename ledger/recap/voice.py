"""How a recap names people, keeps from repeating itself, and makes sentences of clauses."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ledger.base.english import plural
from ledger.base.text import listed
from ledger.players.known import SOMETHING
from ledger.recap import english, marks
from ledger.recap.incidents import Incident
from ledger.recap.roster import Roster

_MOST_NAMED = 8
_LONG = 150  # Characters, past which a sentence takes no more clauses.


class Clause(NamedTuple):
    """A subject and what it did, with no capital and no stop. `link` joins it to the clause before."""

    who: str
    did: str
    link: str = "and"

    def __str__(self) -> str:
        return f"{self.who} {self.did}" if self.who else self.did


class Voice:
    """Chooses names and wordings, so that a recap does not repeat itself.

    It takes each set of wordings in turn. The title picks the first, so one fight always reads the same.
    """

    def __init__(self, title: str, roster: Roster) -> None:
        self.roster = roster
        self._start = zlib.crc32(title.encode(errors="replace"))
        self._turns: Counter[Sequence[str]] = Counter()
        self._weapons: dict[str, str] = {}
        self._pcs = {each.name for each in roster.sheets.values() if each.has("pc")}
        self._called: dict[str, str] = {SOMETHING: SOMETHING}

    def pick(self, *wordings: str, **blanks: object) -> str:
        self._turns[wordings] += 1
        return wordings[(self._start + self._turns[wordings]) % len(wordings)].format_map(Blanks(blanks)).strip()

    def called(self, name: str) -> str:
        """A name as a sentence has it."""
        if name not in self._called:
            self._called[name] = "the " * (name not in self._pcs and english.is_kind(name)) + marks.name(name)
        return self._called[name]

    def crowd(self, names: Iterable[str], *more: str) -> str:
        """With a numbered pack counted, as in `three Goblins`."""
        packs = english.packs(dict.fromkeys(names))
        told = (
            f"{english.number(len(pack))} {marks.typed(plural(stem))}" if pack[1:] else self.called(pack[0])
            for stem, pack in packs.items()
        )
        return listed([*told, *more], most=_MOST_NAMED)

    def name(self, incident: Incident, creature: str) -> str:
        """By the name that it had then."""
        return self.called(incident.name(creature))

    def names(self, incident: Incident, creatures: Iterable[str]) -> str:
        return self.several(map(incident.name, creatures))

    def several(self, names: Iterable[str]) -> str:
        """Two are always named, since it matters which two."""
        distinct = list(dict.fromkeys(names))
        return self.crowd(distinct) if len(distinct) > 2 else listed(map(self.called, distinct))

    def objects(self, incident: Incident, creatures: Sequence[str]) -> str:
        """The names of those whom the actor did something to, who may include the actor."""
        others = [each for each in creatures if each != incident.actor]
        if len(others) == len(creatures):
            return self.names(incident, others)
        own = "itself" if english.is_kind(incident.name(incident.actor)) else "themself"
        return listed([*(self.name(incident, each) for each in others), own], most=_MOST_NAMED)

    def final(self, creatures: Iterable[str]) -> str:
        """By the names that they ended with."""
        sheets = self.roster.sheets
        return self.crowd(sheets[each].name if each in sheets else SOMETHING for each in creatures)

    def changes_weapon(self, actor: str, weapon: str) -> bool:
        """Whether this is the first mention of the creature with that weapon."""
        last, self._weapons[actor] = self._weapons.get(actor), weapon
        return last != weapon


class Blanks(dict[str, object]):
    def __missing__(self, key: str) -> str:
        return ""


def sentence(text: object) -> str:
    """A name or a quotation starts with a mark, and so keeps the case that it was given."""
    words = str(text)
    return words[:1].upper() + words[1:] + "." * (not english.ends_a_sentence(marks.bare(words)))


def sentences(clauses: Sequence[Clause], aside: str = "") -> list[str]:
    """Clauses in their order, with a subject named once and at most two subjects to a sentence."""
    parts: list[Clause] = []
    for who, group in groupby(clauses, lambda clause: clause.who or object()):
        same = list(group)
        for start in range(0, len(same), 3):
            parts.append(
                Clause(who if isinstance(who, str) else "", _actions(same[start : start + 3]), same[start].link)
            )
    found: list[list[Clause]] = []
    for part in parts:
        last = found[-1] if found else []
        if len(last) == 1 and _joins(last[0], part):
            last.append(part)
        else:
            found.append([part])
    told = [str(first) + "".join(_onward(first, each) for each in rest) for first, *rest in found]
    return [sentence(f"{text} ({aside})" if aside and not place else text) for place, text in enumerate(told)]


def _actions(clauses: Sequence[Clause]) -> str:
    first, *rest = clauses
    if not any(_is_compound(each.did) or each.link != "and" for each in rest) and not _is_compound(first.did):
        return listed(each.did for each in clauses)
    links = ["but" if each.link == "though" else each.link for each in rest]
    links = ["then", "and"] if links == ["then", "then"] else links
    told = first.did
    for link, each in zip(links, rest, strict=True):
        told += f"{',' * (link != 'and' or _is_compound(told + each.did))} {link} {each.did}"
    return told


def _joins(first: Clause, second: Clause) -> bool:
    short = len(first.did) + len(second.did) + len(first.who) + len(second.who) < _LONG
    return short and ", and " not in marks.ours(first.did + second.did) and (first.who != second.who or not first.who)


def _onward(first: Clause, second: Clause) -> str:
    if second.who and second.link != "then" and _is_sole_object(second.who, first.did):
        return f", who {second.did}"
    return f"; {second}" if second.link == "then" else f", {second.link} {second}"


def _is_sole_object(who: str, did: str) -> bool:
    """Whether `who` straight after it can mean nobody else."""
    return did.endswith(who) and not _is_compound(marks.ours(did).rpartition(", then ")[2]) and not _is_compound(who)


def _is_compound(did: str) -> bool:
    words = marks.ours(did)
    return "," in words or " and " in words
