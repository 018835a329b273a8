"""All that a hit does: what it always does, and each case that hangs on a choice or on something the GM must judge."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import attrs

from ledger.bestiary.prose import clauses, damage, guards, riders
from ledger.bestiary.prose.clauses import SAVE_2014
from ledger.bestiary.prose.damage import Part
from ledger.bestiary.prose.guards import Guard
from ledger.bestiary.prose.outcome import Outcome
from ledger.bestiary.prose.riders import Rider
from ledger.model.stats import Value

Kind = Literal["grab", "charge", "other"]

_INSTEAD = re.compile(r"(?i),? ?instead of dealing (?:(?P<type>\w++) )?damage,? ?")
_CAN = re.compile(rf"(?i)({clauses.MONSTER})(?:can|may) (?:also |choose to )?(grapple|give|push|pull|knock)(?= )")
_PLUS = re.compile(
    r"(?i)[,. -]*+plus (?:an extra )?(\d[^.]{1,60}? damage) (if .*?)(?: - |, (?=and (?:the target|it|if) )|$)"
)
_FELLED = re.compile(r"(?i)^an? (?:creature|target) (reduced to 0 (?:hit points|hp) by [\w ]{1,40}?) (?=is |has )")
_TRAILING_IF = re.compile(r"(?i)((?:the target|it) [^,;]{1,160}?),? if ([^,;]{1,160})$")
# An `if` about a save or a later turn, which is not settled as the hit lands.
_LATER = re.compile(
    r"(?i)\b(?:sav(?:e|ing)|fail\w*|succe\w+|escapes?|turns?"
    r"(?<!one turn)(?<!single turn)(?<!same turn)|dies|ends?|takes)\b"
)
_ABOUT_THE_TARGET = re.compile(
    r"(?i)(?:the |that )?(?:target|creature)\b|.*\b(?:the|one|an?|same)(?: \w+){0,3} (?:target|creature)\b"
)
_ALSO_GRAPPLED = re.compile(r"(?i)(?:if [^,]*, )?(?:the target|it) (?:is also|also has the|also is) grappled\b")
# `The eel can pull the target, and the target is grappled`, either way round: only the pull is a choice.
_AND_THEN = re.compile(r"(?i)(if [^,]*+, )?(.*\bcan (?:push|pull) [^,]*+), and (the target (?:is|has) .*)")
_OR_NOT = re.compile(rf"(?i)(.*), and ({clauses.MONSTER}can (?:push|pull) [^,]*+)$")
_CORRODES = re.compile(r"(?i)(nonmagical (?:metal )?armor)\b[^.]{1,100}? (-[1-9]) penalty to (?:the|its) ac\b")
_BYSTANDERS = re.compile(
    r"(?i)((?:each|any|all) (?:other )?creatures?,? (?:other than [\w' ]{1,30},? )?within \d+ (?:feet|ft\.) of "
    r"(?:the |that )?target(?:, including the target)?),? (must .*)"
)
_ON_FAILING = re.compile(r"(?i)\bfail(?:ure|ed)\b")
_SAVES = re.compile(r"(?i)\bsav|following effect")
_MOST_CASES = 3


class Case(NamedTuple):
    """`forgone` is the type of damage that a grab takes the place of, if that is not all of it."""

    kind: Kind
    terms: str
    rider: Rider
    forgone: str | None = None


@attrs.define
class Hit:
    main: Rider
    cases: list[Case] = attrs.field(factory=list)
    # The case that the last sentences were about.
    _latest: Case | None = None

    @classmethod
    def of(cls, name: str, assumed: list[str], texts: Sequence[str], size: str | None = None) -> "Hit":
        hit = cls(Rider(name, assumed, size))
        # A grab that is read after a save would seem to depend on that save.
        grab = [text for text in texts if _ALSO_GRAPPLED.match(text) and not _ON_FAILING.search(" ".join(texts))]
        for text in grab + [text for text in texts if text not in grab]:
            hit._read(text)
        if all(rider.is_sound for rider in (hit.main, *(case.rider for case in hit.cases))):
            return hit
        alone = Rider(name, assumed, size)
        alone.read(list(texts))
        return cls(alone if alone.is_sound else Rider(name, assumed, left=[text.lstrip(",;. ") for text in texts]))

    def words(self, parts: list[Part]) -> dict[str, Value]:
        """The words of the attack, whose printed damage is `parts`."""
        return damage.words(parts + self.main.sure) | self.main.words("extra")

    def variant(self, case: Case, parts: list[Part]) -> dict[str, Value] | None:
        """The words of a second weapon that has the case in it. None if one line cannot say both."""
        main, rider = self.main, case.rider
        if case.kind == "grab":
            kept = [part for part in parts if case.forgone and part.type != case.forgone]
            return damage.words(kept) | rider.words("extra")
        if case.kind != "charge" or (main.does_more and rider.does_more):
            return None
        if main.does_more or main.outcome.damage:
            less, more = (rider, main) if main.does_more else (main, rider)
            return damage.words(parts + less.outcome.damage + more.sure) | more.words("extra")
        return damage.words(parts + rider.sure) | rider.words("extra")

    def _read(self, text: str) -> None:
        main, latest, mode = self.main, self._latest, self.main.mode
        if plus := _PLUS.match(text):
            if not self._add("other", plus[2], f"it takes {plus[1]}"):
                main.left.append(plus[0].strip(",. -"))
            text, self._latest, main.mode = text[plus.end() :], None, mode
        elif (both := _AND_THEN.match(text)) and main.take(f"{both[1] or ''}{both[3]}"):
            text = f"{both[1] or ''}{both[2]}"
        elif (both := _OR_NOT.match(text)) and main.take(both[1]):
            condition = riders.conditional(text[riders.opening(text).end() :])[0]
            text = f"if {condition}, {both[2]}" if condition else both[2]
        elif corrodes := _CORRODES.search(text):
            # An effect replaces one of its name, so a second hit's penalty is left to the GM.
            outcome = Outcome(gives=["Corroded"], changes={"armor": int(corrodes[2])})
            rider = Rider(main.name, main.assumed, outcome=outcome)
            self.cases.append(Case("other", f"if the target wears {corrodes[1].lower()}", rider))
            return main.leave(text)
        elif latest and (riders.refers_back(text) or (latest.kind == "charge" and SAVE_2014.search(text))):
            # It may go back past the case, as to the grab that came before it.
            if not (latest.rider.take(text) or (main.outcome.touches and main.take(text))):
                latest.rider.leave(text)
            latest.rider.left += filter(None, [latest.rider.spare])
            return None
        if main.take(text):
            self._latest = None
            if main.spare and not self._branch(main.spare):
                main.leave(main.spare)
        elif main.mode == "shut" or not self._branch(text):
            main.leave(text)
        return None

    def _branch(self, text: str) -> bool:
        """Read a sentence as a case of its own."""
        text = _FELLED.sub(r"if the target is \1, it ", text[riders.opening(text).end() :])
        if near := _BYSTANDERS.fullmatch(text):
            return self._add("other", f"on {near[1].lower()}", f"it {near[2]}")
        condition, text = riders.conditional(text)
        if not condition and (trailing := _TRAILING_IF.match(text)) and not SAVE_2014.search(text):
            text, condition = trailing.groups()
        terms = f"if {condition}" if condition else ""
        known = guards.read(condition) if condition else Guard()
        if not known and (_LATER.search(condition) or (self.main.save and riders.refers_back(text))):
            return False
        instead = _INSTEAD.search(text)
        plain, optional = _CAN.subn(r"\1\2s", _INSTEAD.sub("", text), 1)
        if optional:
            terms = ", ".join(filter(None, [instead[0].strip(", ").lower() if instead else "if it chooses", terms]))
            return self._add("grab" if instead else "other", terms, plain, instead["type"] if instead else None)
        # With no `if` for the GM to judge, a sentence is a case only if it has a second save.
        if known and not (self.main.outcome.touches and not self.main.save and _SAVES.search(text)):
            return False
        if not known and text.lower().startswith("it ") and not _ABOUT_THE_TARGET.match(condition):
            return False
        return self._add("charge" if guards.is_a_run_up(condition) else "other", terms, text)

    def _add(self, kind: Kind, terms: str, text: str, forgone: str | None = None) -> bool:
        main, size = self.main, guards.target_size(terms)
        rider = Rider(main.name, main.assumed, main.size, Outcome(size=size, held=main.outcome.has("grappled")))
        if len(self.cases) >= _MOST_CASES or not rider.guarded(text, Guard(size), ours=True):
            return False
        only_frees = rider.words("extra") == {"frees": True}
        if only_frees or (kind == "grab" and not rider.outcome.has("grappled")):
            return False
        rider.left += filter(None, [rider.spare])
        if any(case.kind == kind for case in self.cases):
            kind = "other"
        self._latest = Case(kind, terms, rider, forgone and forgone.lower())
        self.cases.append(self._latest)
        if terms:
            main.close()
        return True
