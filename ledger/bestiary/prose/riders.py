"""The sentences after a hit's damage, or those of an action with a save, as the ledger's words."""

import re
from typing import Literal

import attrs

from ledger.bestiary.prose import clauses, damage, guards
from ledger.bestiary.prose.clauses import LABEL, SAVE_2014, SAVE_2024
from ledger.bestiary.prose.damage import Part
from ledger.bestiary.prose.guards import Guard
from ledger.bestiary.prose.outcome import SUBJECT, Outcome, Sentence
from ledger.model.stats import Value

# After one of these that is not understood, there is no telling when the next sentences hold.
_UNSURE = re.compile(r"(?i)\bsav(?:e|ing throw)s?\b|\bfollowing\b|\bcan choose (?:to|one)\b")
_ANOTHER_SAVE = re.compile(r"(?i)\b(?:repeats?|another|second|dc \d)")
_OR = re.compile(r"(?i),? or (?:else )?")
_TAKING = re.compile(r"(?i),? (?:and (?=takes? \(?\d)|(?=[a-z]+ing ))")
_ON_FAILING = re.compile(r"(?i),? on (?:a )?fail(?:ed sav(?:e|ing throw)|ure|ed one)")
_OR_HALF = re.compile(
    r"(?i),? (?:or|and) (?:taking )?half(?: as much| that| the| as)?(?: \w++)??(?: damage)?(?: much)?"
    r" (?:on a success(?:ful \w++(?: throw)?)?|if made)$"
)
_HALVES = re.compile(
    r"(?i)\b(?<!equal to )half (?:as much|(?:of )?(?:the |that |this )?(?:\w++ )?damage|on a|if |with )"
)
_FAILED = re.compile(
    r"(?i)first failure:? ?|failure ?: ?|on (?:a )?fail(?:ed sav(?:e|ing throw)|ure)[,:]? |unless the save succeeds, "
    r"|if (?:it|the sav(?:e|ing throw)) fails, "
    r"|(?:otherwise, )?(?:an?|each) (?:creature|target) (?:that|who) fails (?:the|this|its) sav(?:e|ing throw) (?!by )"
)
_PASSED = re.compile(
    r"(?i)(?P<label>success ?: ?)|on (?:a )?success(?:ful (?:sav(?:e|ing throw)|one))?[,:]? "
    r"|if the sav(?:e|ing throw) (?:is successful|succeeds), "
)
_HALF = re.compile(
    rf"(?i)(?:{SUBJECT} takes )?(?:only )?half (?:as much |the |that )?(?:\w+ )?damage(?: only)?"
    r"(?:,? (?:and |but )?(?:isn't|is not) [^,]*+)?(?:$|,? (?:and )?)|the effect ends(?: on \w+(?: \w+)?)?$"
)
_OTHER_CASE = re.compile(rf"(?i){LABEL}\b|(?:hit or )?miss ?:")
_LEAD_IN = re.compile(
    r"(?i)(?:is (?:also )?subjected to the following effect|(?:must make the following|makes a) saving throw)$"
)
_START = re.compile(
    r"(?i)[,;. -]*+(?P<joined>and,? )?(?P<also>(?:in addition|additionally),? )?(?:(?:if the attack hits|on a hit),? )?"
)
_IF = re.compile(r"(?i)if ((?:[^,]|, (?=an? |or |\w+,)){1,200}), (?:then )?")
_SIZED = re.compile(r"(?i)^an? (\w++ or smaller) target ")
_TIE = re.compile(
    rf"(?i)(?:until (?:(?P<grip>{clauses.GRIP})|(?:this|the|that) (?P<noun>poison|curse|disease)) (?:ends|is cured)"
    r"|while (?:(?:it|the target) (?:is|has the) )?(?P<state>\w+ed)(?: condition| (?:in )?this way| by [\w ]{1,30})?"
    r"|(?P<fire>until [\w ,]{1,80} (?:douses?|extinguish(?:es)?) the (?:fire|flames))),? "
    r"|(?:an?|the) (?:creature|target) (?P<held>\w+ed) (?:in )?this way "
)
_NOUNS = {"poison": "poisoned", "curse": "cursed", "disease": "diseased"}
_TIED_SUBJECT = re.compile(
    r"(?i)(?:the|an?) \w+ed (?:target|creature) |(?:\w+ ){1,3}(?:can |must )?(?:also )?repeats? "
)
_AGAIN = re.compile(r"(?i)can (?:make|attempt) (?:an?|another) dc \d\d? \w+ sav(?:ing throw|e)(?=.* on a success)")
_LASTS = re.compile(r"(?i)(?:this effect lasts|these effects last)(?= )|after (1 minute), it succeeds automatically$")
_TIME_FIRST = re.compile(
    r"(?i)(at the (?:start|end) of each of (?:its|the (?:\w+ed )?target's) turns), (.*?)(, ending .*)?$"
)
# With an `and` before it, there is no telling how much hangs on the save.
_SAVE_LAST = re.compile(
    r"(?i)^(the target|it) ((?:(?!\band\b)[^,;]){1,120}?),? (?:if it fails|unless it (?:succeeds on|makes|passes)) "
    rf"(an? (?:successful )?dc \d\d? {clauses.ABILITY} sav(?:ing throw|e))$"
)
_BEFORE_A_SAVE = re.compile(
    rf"(?i)(?:(?P<earlier>.+?)(?:,? and,?|;) )??(?:if (?P<if>[^,]{{1,200}}), )?"
    rf"(?:{SUBJECT} (?:(?:hit|damaged) by [\w' ]{{1,40}}? )?)?(?:also )?"
)


@attrs.define
class Rider:
    """What one hit or one save does. `sure` is damage that is dealt whatever the save.

    `mode` says which of the next sentences may add to the outcome: any (`open`), only one that refers back to an
    effect (`tied`), or none, since the text has moved on to something else, such as a second failure (`shut`).
    """

    name: str
    assumed: list[str]
    size: str | None = None
    outcome: Outcome = attrs.field(factory=Outcome)
    sure: list[Part] = attrs.field(factory=list)
    save: dict[str, Value] = attrs.field(factory=dict)
    left: list[str] = attrs.field(factory=list)
    mode: Literal["open", "tied", "shut"] = "open"
    # A second save that ended the last sentence. One line has only one save, so it becomes a follow-up.
    spare: str = ""
    # Whether the word "it" now means the target, and not the monster.
    ours: bool = False
    _awaits_failure: bool = False
    _saves_again: bool = False
    _save_size: str | None = None

    def words(self, damage_word: str) -> dict[str, Value]:
        words, outcome = dict(self.save), self.outcome
        if outcome.damage:
            words |= (
                {"extra": damage.labelled(outcome.damage)} if damage_word == "extra" else damage.words(outcome.damage)
            )
        else:
            words.pop("half", None)
        if "grab" in outcome.words:
            outcome.size = outcome.size or self.size
        if outcome.touches:
            outcome.size = outcome.size or self._save_size
        return words | outcome.as_words()

    @property
    def does_more(self) -> bool:
        """Whether it does more than deal damage."""
        return bool(self.save or self.outcome.touches)

    @property
    def unread(self) -> list[str]:
        # `upto` limits effects, but neither a save nor its damage.
        if self._save_size and self.save and (self.outcome.damage or not self.outcome.touches):
            return [f"the save is only for a target that is {self._save_size.title()} or smaller", *self.left]
        return self.left

    @property
    def is_sound(self) -> bool:
        """False if the text halves a save's damage in some way that was not read, so the words would deal none."""
        missed = self.save and self.outcome.damage and "half" not in self.save
        return not (missed and any(map(_HALVES.search, self.left)))

    def read(self, texts: list[str]) -> None:
        for text in texts:
            if not self.take(text):
                self.leave(text)
            elif self.spare:
                self.leave(self.spare)

    def take(self, text: str) -> bool:
        """Read one sentence. False if none of it is understood."""
        start, self.spare = opening(text), ""
        ours, self.ours = self.ours or bool(start["joined"]), False
        understood = start.end() == len(text) or self._sentence(text[start.end() :], bool(start["also"]), ours)
        self._saves_again |= bool(self.save and _ANOTHER_SAVE.search(text) and not self._is_its_save(text))
        return understood

    def _is_its_save(self, text: str) -> bool:
        return f"{self.save['dc']} {self.save['save']}" in text.lower() or bool(SAVE_2024.match(text))

    def leave(self, text: str) -> None:
        self.left.append(text.lstrip(",;. -"))
        if _UNSURE.search(text) and not self.save:
            self.mode = "shut"
        elif re.match(r"(?i)(?:if|when|whenever|while|otherwise)\b", text[opening(text).end() :]):
            self.close()

    def close(self) -> None:
        """What comes next may hang on an `if` that is not this rider's."""
        self.mode = "shut" if self.mode == "shut" else "tied"

    def _sentence(self, text: str, also: bool, ours: bool) -> bool:
        if failed := _FAILED.match(text):
            opens = self._awaits_failure or (self.save and self.mode != "shut" and not self._saves_again)
            self.mode, self._awaits_failure = "open" if opens else "shut", False
            return self.mode == "open" and self._statement(text[failed.end() :], also, ours=True)
        if self._awaits_failure and (failing := _ON_FAILING.search(text)) and re.match(f"(?i){SUBJECT} ", text):
            self.mode, self._awaits_failure = "tied", False
            return self._failure(text[: failing.start()], text[failing.end() :])
        if passed := _PASSED.match(text):
            return self._success(text[passed.end() :], bool(passed["label"]))
        if _OTHER_CASE.match(text):
            self.mode = "shut"
        return self.mode != "shut" and self._statement(text, also, ours)

    def _success(self, text: str, labelled: bool) -> bool:
        self.mode = "shut" if labelled or self.mode == "shut" else "tied"
        half = _HALF.match(text) if self.save else None
        if not half:
            return False
        if "half" in half[0].lower():
            self.save["half"] = True
        if rest := text[half.end() :]:
            self.left.append(f"on a success, {rest}")
        return True

    def _statement(self, text: str, also: bool, ours: bool) -> bool:
        if lasts := _LASTS.match(text):
            timed = ({"rounds": 10}, len(text)) if lasts[1] else clauses.duration(text, lasts.end())
            if not timed or timed[1] < len(text) or self.outcome.ending != {}:
                return False
            self.outcome.ending = timed[0]
            return True
        if self.save and (again := _AGAIN.search(text)) and self._is_its_save(again[0]):
            text = f"{text[: again.start()]}can repeat the save{text[again.end() :]}"
        if moved := _TIME_FIRST.match(text):
            if SAVE_2014.search(text):
                return False
            text = f"{moved[2]} {moved[1].replace('At', 'at')}{moved[3] or ''}"
        if tie := _TIE.match(text):
            return self._during(tie)
        if _TIED_SUBJECT.match(text) or (moved and also and self.outcome.lasts):
            return self._tied(text, grip=False)
        text = _SIZED.sub(r"if it is \1, it ", text)
        condition, text = conditional(text)
        text = _SAVE_LAST.sub(r"\1 must make \3 or \2", text)
        if not condition:
            return self.guarded(text, Guard(), ours, bare=True)
        guard, kept = guards.read(condition), len(self.left)
        if not guard or not self.guarded(text, guard, ours=True):
            return False
        if guard.caveat:
            self.left.insert(kept, f"only if {condition}")
        return True

    def _during(self, tie: re.Match[str]) -> bool:
        state = (tie["state"] or tie["held"] or "grappled").lower()
        state = "burning" if tie["fire"] else _NOUNS[tie["noun"].lower()] if tie["noun"] else state
        understood = self.outcome.has(state) and self._tied(tie.string[tie.end() :], grip=state == "grappled")
        self.left += [tie["fire"]] if understood and tie["fire"] else []
        return understood

    def _tied(self, text: str, grip: bool) -> bool:
        outcome = self.outcome
        ending = {} if grip else outcome.ending
        return self._clauses(Sentence(text, outcome, self.name, self.assumed, ending, outcome.size, ours=True))

    def guarded(self, text: str, guard: Guard, ours: bool, bare: bool = False) -> bool:
        """What a sentence says after any `if`. One that is `bare` has none."""
        if not self.save and (found := SAVE_2014.search(text) or _LEAD_IN.search(text)):
            return self._hits_save(text, found, guard, ours)
        if found := SAVE_2024.match(text):
            return self.mode == "open" and not self.outcome.touches and self.begin(found)
        if self.mode != "open" and (bare or self.save):
            return False
        ending = None
        if (timed := clauses.duration(text, 0)) and timed[0] and text[timed[1] : timed[1] + 1] == ",":
            ending, text = timed[0], text[timed[1] :]
        # After a grab, `it` is the one held, and so is no larger than the grab allows.
        size = guard.size or (self.outcome.size if bare and ours else None)
        return self._clauses(Sentence(text, self.outcome, self.name, self.assumed, ending, size, ours))

    def _hits_save(self, text: str, found: re.Match[str], guard: Guard, ours: bool) -> bool:
        """A save on a hit. Whatever else the hit gives would hang on it, so it is read only if that is nothing."""
        before = _BEFORE_A_SAVE.fullmatch(text, 0, found.start())
        if not before or before["state"] or (before["it"] and not (ours or before["earlier"] or before["if"])):
            return False
        if not (inner := guards.read(before["if"]) if before["if"] else guard):
            return False
        if before["earlier"]:
            earlier = Sentence(before["earlier"], self.outcome, self.name, self.assumed, None, guard.size, ours)
            if not self._clauses(earlier):
                return False
        if self.outcome.touches:
            if before["earlier"]:
                self.spare = text[before.end("earlier") :].lstrip(",; ")
            return bool(self.spare)
        self.sure, self.outcome = self.outcome.damage, Outcome(held=self.outcome.held)
        self._save_size, self.mode = inner.size or guard.size, "open"
        if found.re is _LEAD_IN or self.begin(found):
            self.left += [f"only if {before['if']}"] if before["if"] and inner.caveat else []
            return True
        self.outcome, self.sure = Outcome(self.sure), []
        if before["earlier"]:
            self.leave(text[before.end("earlier") :])
        return bool(before["earlier"])

    def begin(self, found: re.Match[str]) -> bool:
        """Take up a save, and read the rest of its sentence. False if that is in a form which is not known."""
        if self.save:
            self.mode = "shut"
            return False
        text, at, effect, after = found.string, found.end(), "", ""
        if found.re is SAVE_2024 or at == len(text):
            self._awaits_failure = True
        elif found["fails"]:
            effect = text[at:]
        elif joined := _OR.match(text, at):
            end = half.start() if (half := _OR_HALF.search(text, at)) else len(text)
            effect, after = text[joined.end() : end], text[end:]
        elif (joined := _TAKING.match(text, at)) and (failing := _ON_FAILING.search(text, at)):
            effect, after = text[joined.end() : failing.start()], text[failing.end() :]
        else:
            return False
        self.save, self.mode = {"save": found["ability"].lower()[:3], "dc": int(found["dc"])}, "tied"
        if effect and not self._failure(effect, after):
            self.left.append(f"on a failure, {effect.strip()}{after}")
        return True

    def _failure(self, effect: str, after: str) -> bool:
        """What a failed save does, and what its sentence goes on to say."""
        if not self._clauses(Sentence(effect, self.outcome, self.name, self.assumed, ours=True)):
            return False
        if _OR_HALF.match(after):
            self.save["half"] = True
        elif after:
            self.left.append(after.lstrip(", "))
        return True

    def _clauses(self, sentence: Sentence) -> bool:
        sentence.read()
        if not self.save:
            sentence.outcome.words.pop("repeat", None)
        if sentence.understood:
            self.left += sentence.left
            self.ours = sentence.ours
        return sentence.understood


def opening(text: str) -> re.Match[str]:
    """The words that only join a sentence to the one before."""
    start = _START.match(text)
    assert start
    return start


def conditional(text: str) -> tuple[str, str]:
    """A sentence's leading `if`, without that word, and the rest of it."""
    found = _IF.match(text)
    return (found[1], text[found.end() :]) if found else ("", text)


def refers_back(text: str) -> bool:
    """Whether a sentence goes on about a save or an effect of an earlier one."""
    patterns = (_TIE, _TIED_SUBJECT, _FAILED, _PASSED, _LASTS, _TIME_FIRST, SAVE_2024)
    return any(pattern.match(text, opening(text).end()) for pattern in patterns)
