"""How a recap names people, keeps from repeating itself, and makes sentences of clauses."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ledger.base.english import plural
from ledger.base.text import listed
from ledger.players.known import SOMETHING
from ledger.recap import english, marks
from ledger.recap.incidents import Incident, by_key
from ledger.recap.roster import Roster

_MOST_NAMED = 8
_LONG = 150  # Characters, past which a sentence takes no more clauses.


class Clause(NamedTuple):
    """One fact: that each of `who`, by name, `did` something in those `steps`. With no `who`, `did` is all of it.

    The subject is not worded until the sentence is, since two sets of orcs may both be "three Orcs".
    `link` joins it to the clause before.
    """

    who: tuple[str, ...]
    did: str
    link: str = "and"
    steps: tuple[int, ...] = ()


class Sentence(NamedTuple):
    """A `note` is in the GM's own words. `clauses` are the facts that it was made of."""

    text: str
    note: bool = False
    clauses: Sequence[Clause] = ()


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
        self._packs = _packs(each.name for each in roster.sheets.values())
        self._called: dict[str, str] = {SOMETHING: SOMETHING}

    def pick(self, *wordings: str, **blanks: object) -> str:
        self._turns[wordings] += 1
        wording = wordings[(self._start + self._turns[wordings]) % len(wordings)]
        return wording.format_map(defaultdict(str, blanks)).strip()

    def is_beast(self, name: str) -> bool:
        """Whether it is known only by what it is, as `Ogre` and `Vrock 2` are."""
        return name not in self._pcs and (english.is_kind(name) or english.stem(name) != name)

    def whose(self, name: str) -> str:
        return "its" if self.is_beast(name) else "their"

    def called(self, name: str) -> str:
        """A name as a sentence has it."""
        if name not in self._called:
            self._called[name] = "the " * (name not in self._pcs and english.is_kind(name)) + marks.name(name)
        return self._called[name]

    def crowd(self, names: Iterable[str], *more: str, known: bool = False) -> str:
        """With a numbered pack counted, as in `three Goblins`. Of those already `known`, it says if that is all."""
        parts: list[tuple[str, int]] = []
        for stem, pack in _packs(names).items():
            whole = known and set(pack) == set(self._packs.get(stem, ()))
            if len(pack) > 2 or (pack[1:] and (whole or not known)):
                count = "both" if whole and not pack[2:] else "all " * whole + english.number(len(pack))
                parts.append((f"{count} {marks.typed(plural(stem))}", len(pack)))
            else:
                parts += [(self.called(each), 1) for each in sorted(pack, key=lambda name: (len(name), name))]
        if parts[_MOST_NAMED:]:
            parts[_MOST_NAMED - 1 :] = [(english.several(sum(n for _, n in parts[_MOST_NAMED - 1 :]), "other"), 0)]
        return listed([*(words for words, _ in parts), *more])

    def several(self, names: Iterable[str]) -> str:
        return self.called(each[0]) if len(each := tuple(names)) == 1 else self.crowd(each, known=True)

    def name(self, incident: Incident, *creatures: str) -> str:
        """By the names that they had then."""
        return self.several(incident.names(*creatures))

    def objects(self, incident: Incident, creatures: Sequence[str]) -> str:
        """The names of those whom the actor did something to, who may include the actor."""
        others = incident.names(*(each for each in creatures if each != incident.actor))
        own = "itself" if self.is_beast(incident.name(incident.actor)) else "themself"
        return self.crowd(others, *[own] * (incident.actor in creatures), known=True)

    def changes_weapon(self, actor: str, weapon: str) -> bool:
        """Whether this is the first mention of the creature with that weapon."""
        last, self._weapons[actor] = self._weapons.get(actor), weapon
        return last != weapon

    def said(self, clause: Clause) -> str:
        return f"{self.several(clause.who)} {clause.did}" if clause.who else clause.did

    def sentences(self, clauses: Sequence[Clause]) -> list[Sentence]:
        """Clauses in their order, with at most two subjects to a sentence."""
        found: list[list[list[Clause]]] = []
        for part in _by_subject(clauses):
            if found and len(found[-1]) == 1 and self._joins(_merged(found[-1][0]), _merged(part)):
                found[-1].append(part)
            else:
                found.append([part])
        return [self.sentence([clause for part in each for clause in part]) for each in found]

    def sentence(self, clauses: Sequence[Clause]) -> Sentence:
        """All in one, with each subject named once."""
        parts = list(map(_merged, _by_subject(clauses)))
        onward = (self._onward(one, other, other is parts[-1]) for one, other in pairwise(parts))
        return Sentence(sentence(self.said(parts[0]) + "".join(onward)), clauses=clauses)

    def _joins(self, first: Clause, second: Clause) -> bool:
        short = len(self.said(first)) + len(self.said(second)) < _LONG
        other = first.who != second.who or not first.who
        return short and other and ", and " not in marks.ours(first.did + second.did)

    def _onward(self, first: Clause, second: Clause, last: bool) -> str:
        if len(second.who) == 1 and second.link != "then" and _is_sole_object(self.called(second.who[0]), first.did):
            return f", who {second.did}"
        pack = self._packs.get(english.stem(second.who[0]), []) if second.who[2:] and first.who else []
        the_rest = sorted(pack) == sorted(first.who + second.who) and pack
        said = f"the other {english.number(len(second.who))} {second.did}" if the_rest else self.said(second)
        joints = {"then": "; ", ":": ": ", "and": ", and " if last else ", "}
        return joints.get(second.link, f", {second.link} ") + said


def each_of(who: tuple[str, ...], did: str, link: str = "and") -> Clause:
    return Clause(who, did + " each" * bool(who[1:]), link)


def sentence(words: str) -> str:
    """A name or a quotation starts with a mark, and so keeps the case that it was given."""
    return words[:1].upper() + words[1:] + "." * (not english.ends_a_sentence(marks.bare(words)))


def _packs(names: Iterable[str]) -> dict[str, list[str]]:
    return by_key((english.stem(name), name) for name in dict.fromkeys(names))


def _by_subject(clauses: Sequence[Clause]) -> list[list[Clause]]:
    runs = [list(group) for _, group in groupby(clauses, lambda clause: clause.who or object())]
    return [run[start : start + 3] for run in runs for start in range(0, len(run), 3)]


def _merged(clauses: Sequence[Clause]) -> Clause:
    """What one subject did, as one clause."""
    first, *rest = clauses
    if not any(_is_compound(each.did) or each.link != "and" for each in rest) and not _is_compound(first.did):
        return first._replace(did=listed(each.did for each in clauses))
    links = [{"though": "but", ":": "and"}.get(each.link, each.link) for each in rest]
    told = first.did
    for link, each in zip(["then", "and"] if links == ["then", "then"] else links, rest, strict=True):
        told += f"{',' * (link != 'and' or _is_compound(told + each.did))} {link} {each.did}"
    return first._replace(did=told)


def _is_sole_object(who: str, did: str) -> bool:
    """Whether `who` straight after it can mean nobody else."""
    return did.endswith(who) and not did.endswith(f" and {who}")


def _is_compound(did: str) -> bool:
    words = marks.ours(did)
    return "," in words or " and " in words
