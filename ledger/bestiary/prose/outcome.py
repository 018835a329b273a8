"""All that befalls a target of one hit or one failed save, gathered a sentence at a time."""

import re
from collections.abc import Mapping

import attrs

from ledger.bestiary.prose import clauses, guards
from ledger.bestiary.prose.clauses import Clause
from ledger.bestiary.prose.damage import Part
from ledger.bestiary.prose.guards import Guard
from ledger.model.stats import Value

Ending = Mapping[str, Value]

SUBJECT = (
    r"(?:(?:the|that|an?|each) (?:(?P<state>\w+ed) )?(?:target creature|target|creature)|target|(?P<it>it))\b(?!')"
)
_SUBJECT = re.compile(rf"(?i){SUBJECT} ")
_JOINER = re.compile(r"(?i)[,; ]*+(?:(?:and|but),? )?(?:then )?")
# A comma does not end a clause that is the first of some choices.
_BOUNDARY = re.compile(r"(?i) ?(?:$|;|,(?!(?: [\w ]{1,40},)* or (?!until|half|\d))|(?:and|but),? )")
_WHILE = re.compile(r"(?i) while (?:it is |so )?(\w+ed)(?: (?:in )?this way)?")
_CLAUSE = re.compile(r"(?i)(?:\([^()]*+\)|(?! and,? | but )[^,;])*+")
_LEADING_IF = re.compile(r"(?i)if ([^,]{1,200}), ")
_TRAILING_IF = re.compile(r"(?i),? (if|unless|provided|as long as) ([^,;]{1,200})")
# What may follow a clause that was read without changing its sense, though it is the GM's to apply.
_REMARK = re.compile(
    r"(?i) (?:from (?:one|two|three|both|all|its)\b[^,;]*?(?=$|[,;]| and )|due to .*|"
    r"(?:or )?until .*?(?=$| and repeats )"
    r"|for \d.*|as (?!long|if|well|an? (?:bonus |re)?action|(?:the [\w ]+ )?chooses)(?:(?! for | until | if ).)*+$"
    r"|(?:called|while in the|described in|-) [^,;]*+$|\((?:see [^();]*+|above)\)(?! if )"
    r"|(?:(?<=\) )|(?<=prone ))by (?:(?! if | unless | and |dc \d)[^,;])*+(?=$|[,;]| and ))"
)
_OF_A_TYPE = re.compile(r"(?i) of (?:the|a) type [^,;]*+")
# After one of these, the rest of the sentence may hang on something that the ledger cannot know.
_HEDGE = re.compile(
    r"(?i)\b(?:if|unless|when|whenever|while|instead|otherwise|or|each time|every|after|can|may)\b(?!')|:"
)
_NEGATION = re.compile(r"(?i)n't\b|\b(?:not|no|cannot|immun\w+|against)\b")
_NEW_SUBJECT = re.compile(r"(?i)(?:the|an?|its|each|any|this|that|all|other)\b(?! (?:target|creature)'s| speed)")
# A clause that says whom it is about.
_OWN_SUBJECT = re.compile(rf"(?i)the |target's |{clauses.MONSTER}\w+s (?:to )?the target")
_VERB = re.compile(r"(?i)(?:also )?(?:is|be|becomes?|falls?|has|have|takes?|its|the)\b")
_PREDICATE = re.compile(
    r"(?i)(?:(?:also|magically) )?(?:is|be|becomes?|has|have|takes?|loses?|drops?|gains?|suffers?|can't"
    r"|cannot|can take either|begins|unable|pushed"
    r"|pulled|even after|its|the (?:target|creature)'s)\b"
)
_HARMLESS = re.compile(
    r"(?i)\b(?:can't|can take either .*|\w++ or smaller|(?:bonus )?actions? or (?:bonus action|reaction)|even after)"
)


@attrs.define
class Outcome:
    """An action has one set of endings, so `ending` is that of the first lasting effect, and others must agree.

    The target is already `held` if this follows a grab.
    """

    damage: list[Part] = attrs.field(factory=list)
    gives: list[str] = attrs.field(factory=list)
    changes: dict[str, Value] = attrs.field(factory=dict)
    words: dict[str, Value] = attrs.field(factory=dict)
    ending: Ending | None = None
    size: str | None = None
    held: bool = False

    @property
    def lasts(self) -> bool:
        return self.ending is not None

    @property
    def touches(self) -> bool:
        """Whether it does anything besides damage."""
        return bool(self.gives or self.changes or self.words)

    def has(self, state: str) -> bool:
        if state.lower() == "affected":
            return self.lasts
        return "grab" in self.words if state.lower() == "grappled" else state.lower() in map(str.lower, self.gives)

    def accepts(self, clause: Clause, ending: Ending | None, size: str | None) -> bool:
        if clause.lasts and self.lasts and ending is not None and ending != self.ending:
            return False
        if (
            size
            and size != self.size
            and (clause.damage or "saps" in clause.words or ("grab" not in clause.words and self.touches))
        ):
            return False
        if self.size and not size and clause.gives and ending != {} and "grab" not in self.words:
            return False
        return "repeat" not in clause.words or self.lasts

    def add(self, clause: Clause, ending: Ending | None, size: str | None) -> None:
        self.damage += clause.damage
        self.gives += [name for name in clause.gives if name not in self.gives]
        barred = [str(each["cannot"]) for each in (self.changes, clause.changes) if "cannot" in each]
        self.changes |= {**clause.changes, "cannot": ",".join(barred)} if barred else clause.changes
        self.words |= clause.words
        if clause.lasts and not self.lasts:
            self.ending = ending or {}
        if not clause.damage:
            self.size = self.size or size

    def as_words(self) -> dict[str, Value]:
        words: dict[str, Value] = {name: self.words[name] for name in ("grab", "frees") if name in self.words}
        if self.size and self.touches:
            words["upto"] = self.size
        if self.gives:
            words["gives"] = ",".join(self.gives)
        return words | self.changes | dict(self.ending or {}) | self.words


@attrs.define
class Sentence:
    """Reads the clauses of one sentence into an outcome. `ending` is one that the sentence began by giving."""

    text: str
    outcome: Outcome
    name: str
    assumed: list[str]
    ending: Ending | None = None
    size: str | None = None
    # Whether a clause with no subject is about the target.
    ours: bool = False
    left: list[str] = attrs.field(factory=list)
    understood: bool = False
    _gap: tuple[int, int] | None = None

    def read(self, at: int = 0) -> None:
        negated = False
        while (joiner := _JOINER.match(self.text, at)) and (start := joiner.end()) < len(self.text):
            if (leading := _LEADING_IF.match(self.text, start)) and (guard := guards.read(leading[1])):
                # Midway, it limits only what comes after it, which `affects=` cannot say.
                self._note(guard, leading[1], "the rest " * self.outcome.touches)
                self.size, self.ours, at = guard.size or self.size, True, leading.end()
            elif end := self._clause(start, negated):
                at, negated = end, False
            else:
                at = self._unknown(start)
                negated = bool(_NEGATION.search(self.text, start, at))

    def _clause(self, at: int, negated: bool) -> int | None:
        ending = self.ending
        if subject := _SUBJECT.match(self.text, at):
            # `A creature` may be a bystander, unless the sentence is about those who failed.
            anyone = subject[0][0] not in "tTiI" and not (self.ours or subject["state"])
            if anyone or (subject["state"] and not self.outcome.has(subject["state"])):
                self.ours = False
                return None
            if subject["state"]:
                ending = self.ending = self.outcome.ending
            self.ours, at = self.ours or not subject["it"], subject.end()
        if not (self.ours or (not subject and _OWN_SUBJECT.match(self.text, at))):
            return None
        if self._gap and self.text[at : at + 1].isdigit():
            return None
        # In `can't be charmed and frightened`, the second is denied too.
        if negated and not _VERB.match(self.text, at):
            return None
        clause = clauses.read(self.text, at, self.name, self.assumed)
        if not clause or (clause.damage and self.ending is not None):
            return None
        end, size, guard = clause.end, self.size, None
        timed = clauses.duration(self.text, end)
        if timed and timed[0] == {} and not (self.outcome.has("grappled") or "grab" in clause.words):
            # Only the line that grabs can tie an effect to the grip, so this ending is left to the GM.
            if not self.outcome.held:
                return None
        elif timed:
            ending, end = timed
            end += 14 * (self.text[end:].lower() == " has advantage")
        elif (during := _WHILE.match(self.text, end)) and self.outcome.has(during[1]):
            ending, end = self.outcome.ending, during.end()
        elif ending is None and clause.lasts:
            ending = self._later_duration(end, not clause.gives)
        if trailing := _TRAILING_IF.match(self.text, end):
            condition = re.split(r"(?i) and (?=(?:the target|it) (?:is|has) (?!a ))", trailing[2])[0]
            guard = None if trailing[1].lower() == "unless" else guards.read(condition)
            if not guard:
                return None
            size, end = guard.size or size, trailing.start(2) + len(condition)
        remark = (_OF_A_TYPE if clause.damage else _REMARK).match(self.text, end)
        if not (remark or _BOUNDARY.match(self.text, end)) or not self.outcome.accepts(clause, ending, size):
            return None
        self.outcome.add(clause, ending, size)
        self.understood, self.ours, self.size, self._gap = True, True, size, None
        self.left += [clause.aside] if clause.aside else []
        if guard:
            self._note(guard, condition)
        if remark:
            self._add_passage(end + 1, remark.end())
        return remark.end() if remark else end

    def _later_duration(self, at: int, is_a_change: bool) -> Ending | None:
        """In `is blinded and deafened for 1 minute`, the first shares the duration of the last.

        If a later clause names the target again, only a bonus or penalty shares it, since those never last for good.
        """
        while (joiner := _JOINER.match(self.text, at)) and joiner.end() > at:
            start = joiner.end()
            found = _CLAUSE.match(self.text, start)
            if not found or (
                not is_a_change if _SUBJECT.match(self.text, start) else _NEW_SUBJECT.match(self.text, start)
            ):
                break
            for word in re.finditer(r"(?i) (?:until|for) ", found[0]):
                if timed := clauses.duration(self.text, start + word.start()):
                    return timed[0]
            at = found.end()
        return None

    def _unknown(self, start: int) -> int:
        """Step over a clause that plainly only adds something. Any other takes the rest of the sentence with it."""
        found = _CLAUSE.match(self.text, start)
        end = max(found.end() if found else 0, start + 1)
        subject = _SUBJECT.match(self.text, start)
        another = not subject and _NEW_SUBJECT.match(self.text, start)
        adds = another or _PREDICATE.match(self.text, subject.end() if subject else start)
        if not adds or _HEDGE.search(_HARMLESS.sub("", self.text[start:end])):
            end = len(self.text)
        self.ours = self.ours and not another
        self._add_passage(start, end)
        return end

    def _note(self, guard: Guard, condition: str, scope: str = "") -> None:
        if guard.caveat:
            self.left.append(f"{scope}only if {condition}")
            self._gap = None

    def _add_passage(self, start: int, end: int) -> None:
        """Leave some text unread, as one piece with any that was left just before it."""
        if self._gap:
            start = self._gap[0]
            self.left.pop()
        self._gap = start, end
        self.left.append(self.text[start:end])
