"""Reading the words of a step, after its verb and its creatures."""

import re
from collections import deque
from collections.abc import Sequence
from typing import Any

from ledger.base import limits
from ledger.base.names import key
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import quoted
from ledger.dice import notation
from ledger.language import refusals, sides, values
from ledger.language.lexicon import AMOUNTS, LEADING_FLAGS, LINE_WORDS, NAME_WORDS, SKILLS, SMALL_WORDS, Ambiguous
from ledger.language.resolver import NameResolver
from ledger.language.sides import Given, once
from ledger.language.tokens import Token
from ledger.model import words as w
from ledger.model.declaration import PLAIN_SIDE, Declaration
from ledger.model.ids import CreatureId
from ledger.model.stats import DEFENCES, Value
from ledger.model.vocabulary import Verb
from ledger.model.words import Word

_OUTCOME = Word("outcome", "choice", ("success", "failure", "none"))
_BONUS = Word("bonus", "dice")
_LOOKS_LIKE_DICE = re.compile(r"[+-]?[0-9]|[+-]?d[0-9%]|\(")
_RESULTS = ("passes", "pass", "succeeds", "success", "fails", "fail", "failure")
_OPERATORS = ("+", "-", "−", "*", "/")
_TEXTS = ("note", "tag", "roll", "end")  # Verbs whose text is a sentence, not a name.


def read(
    resolver: NameResolver, verb: Verb, tokens: Sequence[Token], ruling: bool = False, **creatures: Any
) -> Declaration:
    """For a `ruling`, the words go on top of a step that is already there."""
    return _Reader(resolver, verb, deque(tokens), ruling).read(creatures)


class _Reader:
    """Reads left to right. `sides` holds the actor's roll and then each `vs`; `line` what is about the whole step."""

    def __init__(self, resolver: NameResolver, verb: Verb, tokens: deque[Token], ruling: bool) -> None:
        self.resolver, self.verb, self.tokens, self.ruling = resolver, verb, tokens, ruling
        self.vocabulary = resolver.lexicon.vocabulary
        self.is_action = verb.name not in self.vocabulary.gm_lines
        self.words: dict[str, Value] = {}
        self.options: dict[str, Value] = {}
        self.line: Given = {}
        self.sides: list[Given] = [{}]
        self.targets: list[CreatureId] = []
        self.place = w.Place()
        self.actor: CreatureId | None = None
        self.previous: Token | None = None
        self.loose_name: Token | None = None  # A name without quotes that no known power has.

    def read(self, creatures: Given) -> Declaration:
        verb, self.actor = self.verb, creatures.get("actor") or self.resolver.state.turn
        forced_amount = None
        while self.tokens:
            token = self.tokens.popleft()
            pair = token.pair
            keyed = pair and not pair[0].endswith(("<", "ro", "rr"))  # As in the dice 2d6ro<=2.
            if not (self._keyed(*pair) if pair and keyed else self._bare(token)):
                raise refusals.bad_word(self.resolver, verb, token, len(self.sides) > 1, self.ruling)
            if token.word == "force" and self.previous and (amount := self.previous.pair):
                forced_amount = self.previous if amount[0] in AMOUNTS and "[" not in amount[1].text else None
            self.previous = token
        self._require_filled()
        for word in verb.words:
            if word.required and word.name not in self.words and not self.ruling:
                raise Refusal(f"{verb.name} needs {word.usage}.", example=verb.example)
        own, *versus = self.sides
        if any(set(side) <= {"creature"} for side in versus):
            raise Refusal("A vs needs something after it, such as the opponent's d20. Or leave it out.")
        if self.line.pop("self", False) and not w.on_self(self.words):
            raise Refusal("self needs the words that fall on the actor.", example="self temp=5")
        if self.targets:
            many = verb.target == "list"
            creatures = creatures | ({"subjects": tuple(self.targets)} if many else {"target": self.targets[0]})
        if forced_amount and "force" in self.line and "type" not in self.words:
            self._require_no_defences(forced_amount, [creatures.get("target"), *self.targets])
        return Declaration(
            verb.name,
            words=self.words,
            own=sides.side_of(own, verb.own_flags) if own else PLAIN_SIDE,
            versus=tuple(sides.side_of(each, (*verb.vs_flags, "flat")) for each in versus),
            options=self.options,
            **self.line,
            **creatures,
        )

    def _require_no_defences(self, amount: Token, targets: Sequence[CreatureId | None]) -> None:
        """`for=8 force` waives the turn, but is refused where reading it as a type could change the damage."""
        here = self.resolver.state.creatures
        if any(here[each].defences(kind) for each in targets if each for kind in DEFENCES):
            raise Ambiguous(
                "force could be the damage type, or waive the turn and the cost.",
                hint=f"Write {amount} type=force, or else force {amount}.",
            )

    @property
    def _rolling(self) -> bool:
        """Whether roll words may stand here."""
        return self.verb.rolls if len(self.sides) == 1 else self.verb.opposed

    def _set(self, word: Word, value: Value) -> None:
        name = self.place.key(word.name, self.words)
        if name == word.name and self.place.on_self and name in w.ACTION and self.verb.name != "check":
            raise Refusal(f"What follows self needs no d20, so {word.name} cannot be part of it. Put it before self.")
        if name == word.name and self.place.clause and name in w.ACTION and name not in w.ENDINGS:
            clause = f"{self.place.clause.kind}="
            raise Refusal(f"{name} cannot be part of what follows {clause}. Put it before {clause}.")
        once(self.words, name, value)

    def _open(self, kind: str, value: Token) -> None:
        """Start an `if=` or a `when=`."""
        self._require_filled()
        about = str(self._value(w.WHEN if kind == "when" else w.IF, value))
        self.place = self.place.opening(kind, about, self.words)

    def _require_filled(self) -> None:
        clause = self.place.clause
        if clause and not any(name.startswith(self.place.prefix) for name in self.words):
            example = "when=turn-start heal=5" if clause.kind == "when" else "if=melee deals=+2"
            raise Refusal(f"{clause.kind}={clause.about} needs words after it.", example=example)

    def _keyed(self, name: str, value: Token) -> bool:
        word = self.place.word(name, self.words) or self.verb.word(name)
        if self.verb.has_clauses and self.place.is_opened_by(name):
            self._open(name, value)
        elif word and (not word.bare or word.kind == "type"):
            self._set(word, self._value(word, value))
        elif name == "bonus" and self._rolling:
            once(self.sides[-1], name, values.read(_BONUS, self._whole_sum(value)))
        elif name == "outcome" and self.verb.rolls:
            outcome = values.read(_OUTCOME, value.text)
            once(self.line, name, None if outcome == "none" and not self.ruling else outcome)
        elif name == "rolled" and not self.verb.inert:
            once(self.line, name, values.faces(self._whole_list(value), limits.SIDES, "rolled="))
        elif name == "after":
            if not value.text.strip():
                raise Refusal("after needs a step, as in after=7 or after=last, with no space around the = sign.")
            once(self.line, name, "none" if value.word == "none" else "@" + value.text.removeprefix("@"))
        elif name == "combat" and not self.verb.inert:
            full = values.combat(value.text)
            if self.verb.name == "houserule":  # Without it, that line would set no option and be refused.
                once(self.options, name, full)
        elif name in self.vocabulary.options and not self.verb.inert:
            once(self.options, name, self._value(self.vocabulary.options[name].word, value))
        else:
            return False
        return True

    def _value(self, word: Word, value: Token) -> Value:
        if word.kind == "creature":
            if (value.word == "none" and word.clearable) or not value.text:
                return values.read(word, value.text)
            self.tokens.appendleft(value)
            return self.resolver.take(self.tokens)
        if word.kind == "score" and self.verb.name == "set" and value.word[:1] in ("+", "-"):
            raise Refusal(f"{word.name}={value} reads as a change.", hint=f"Give the new score, as in {word.name}=14.")
        text = self._whole_sum(value) if word.kind in ("dice", "roll", "called") else value.text
        while word.kind in ("names", "defences", "predicate") and text.endswith(",") and self.tokens:
            text += self.tokens.popleft().text
        if word.kind == "defences":
            return values.defences(word, text, self.resolver.lexicon.vocabulary.condition_names)
        if word.kind == "predicate":
            return values.predicate(word, text, self.vocabulary.condition_names)
        return values.read(word, text)

    def _whole_sum(self, first: Token) -> str:
        """Dice may be typed with spaces round their signs, or before a label: `1d8 + 2 [fire]`."""
        pieces, brackets = [first.text], first.text.count("[") - first.text.count("]")
        while self.tokens and not first.quoted:
            following = self.tokens[0].word
            open_ended = pieces[-1].endswith((*_OPERATORS, "(")) or brackets > 0
            goes_on = following[:1] in ("[", ")") or (following[:1] in ("+", "-") and pieces[-1].endswith("]"))
            if not (following in _OPERATORS or goes_on or (open_ended and following)):
                break
            pieces.append(self.tokens.popleft().text)
            brackets += following.count("[") - following.count("]")
        return " ".join(pieces)

    def _whole_list(self, first: Token) -> str:
        """Faces may be typed with a space after each comma."""
        pieces = [first.text]
        while pieces[-1].endswith(",") and self.tokens:
            pieces.append(self.tokens.popleft().text)
        return "".join(pieces).replace(" ", "")

    def _bare(self, token: Token) -> bool:
        return (
            self._as_greedy_text(token)
            or self._as_target(token)
            or self._own_word(token)
            or self._roll_word(token)
            or self._as_dice(token)
            or self._as_text(token)
        )

    def _own_word(self, token: Token) -> bool:
        word, verb, after_vs = token.word, self.verb, len(self.sides) > 1
        own = self.place.word(word, self.words) or verb.word(word)
        chosen = next((each for each in verb.every_word if each.bare and word in values.choices(each)), None)
        taken = len(self.words) + len(self.line)
        if word == "vs" and (verb.opposed or verb.vs_flags):
            self._start_side()
        elif word in ("force", "reaction") and self.is_action:
            once(self.line, word, True)
        elif word == "self" and verb.word("drain"):
            once(self.line, word, True)
            self._require_filled()
            self.place = w.Place(on_self=True)
        elif word in ((*verb.vs_flags, *["flat"] * verb.opposed) if after_vs else verb.own_flags):
            once(self.sides[-1], word, True)
        elif own and (own.kind == "flag" or own.optional):
            self._set(own, True)
        elif chosen and (chosen.name not in self.words or word not in SKILLS):
            once(self.words, chosen.name, word)
        else:
            return False
        if len(self.words) + len(self.line) > taken:  # The word was a flag of the step, not of one roll.
            self._require_not_in_name(token)
        return True

    def _require_not_in_name(self, flag: Token) -> None:
        """A flag that touches a name without quotes may be part of it, as in `cast force cage`."""
        name, following = self._missing("text"), self.tokens[0] if self.tokens else None
        if name and name.required and not self.ruling and flag.word not in LEADING_FLAGS:
            is_name = following and following.word.isalpha() and not self.resolver.power(self.actor, following)
            if is_name and self.verb.name not in _TEXTS:
                raise Refusal(f"{flag} could be part of the name. Put the name in quotes, and {flag} after it if not.")
        elif flag.word in NAME_WORDS and self.loose_name and self.previous is self.loose_name:
            before_target = self.verb.target == "list" and self.resolver.starts_name(self.tokens)
            if before_target or flag.text.istitle():
                whole, start = quoted(f"{self.loose_name.text} {flag.text}"), quoted(self.loose_name.text)
                raise Ambiguous(f"{flag} could be part of the name. Write {whole}, or else {start} {flag}.")

    def _start_side(self) -> None:
        self._require_filled()
        self.place = w.Place()
        named = self.resolver.starts_name(self.tokens)
        self.sides.append({"creature": self.resolver.take(self.tokens)} if named else {})

    def _roll_word(self, token: Token) -> bool:
        if not self._rolling:
            return False
        if sides.are_dice(token.word):
            totals = self.resolver.state.options.get("numbers") == "totals"
            sides.read_dice(self.sides[-1], self._whole_list(token), totals)
            return True
        if added := sides.added_bonus(token.word):
            extra = self._whole_sum(Token(((added, False),))).replace(" ", "")
            raise Refusal(
                f"The {extra} might be counted twice, since the ledger adds the modifiers.",
                hint=f"Give the face alone (14), a total (t17), or an extra from you (bonus={extra}).",
            )
        return sides.read_word(self.sides[-1], token, self.ruling)

    def _missing(self, kind: str) -> Word | None:
        """The next dice or text that the verb still needs, if it is of that kind."""
        missing = (
            each
            for each in self.verb.every_word
            if each.bare and each.kind in ("dice", "text") and each.name not in self.words
        )
        word = next((each for each in missing if each.kind == kind or not self.ruling), None)
        return word if word and word.kind == kind else None

    def _as_dice(self, token: Token) -> bool:
        word = self._missing("dice")
        if word is None or (self.ruling and not _LOOKS_LIKE_DICE.match(token.word or token.text.lower())):
            return False
        if (
            token.word.isalpha()
            and token.word not in notation.ABILITY_TERMS
            and not self.resolver.lexicon.beats_name(token.word)
        ):
            raise Unknown(f"{token} is not a number or dice.", hint=f"Write it as in: {self.verb.example}")
        self.words[word.name] = str(notation.parse(self._whole_sum(token)))
        return True

    def _as_greedy_text(self, token: Token) -> bool:
        """A new name may be any word at all, as in `add Dex` and `effect bo prone`."""
        word = self._missing("text")
        return word is not None and word.greedy and word in self.verb.words and self._as_text(token)

    def _as_text(self, token: Token) -> bool:
        word = self._missing("text")
        if word is None:
            return False
        if word not in self.verb.words and self.verb.words[0].name in self.words:
            return False  # A shared text takes the place of the verb's first word, as in `save death`.
        if word not in self.verb.words and self._is_no_effect(token):
            return False
        # Where text is optional, a typo must not pass for it.
        if not token.quoted and (self.ruling or self.verb.offered or word.quoted):
            return False
        if not word.greedy and (token.word in LINE_WORDS or sides.are_dice(token.word)):
            return False
        if not token.quoted and self.verb.name not in _TEXTS and not self.resolver.power(self.actor, token):
            self.loose_name = token
        self.words[word.name] = values.read(word, token.text)
        return True

    def _is_no_effect(self, token: Token) -> bool:
        """Whether a word where a due save may be named is a creature, a result or a word of the language instead."""
        word, here = key(token.word), self.resolver.state.creatures.values()
        effects = (*(effect.name for each in here for effect in each.effects), *self.vocabulary.condition_names)
        is_other = token.word in (*_RESULTS, *self.resolver.lexicon.words) or word in map(key, self.resolver.ids)
        return is_other and word not in map(key, effects)

    def _as_target(self, token: Token) -> bool:
        """A list of targets follows an action's name, and a check's target its skill."""
        verb = self.verb
        if (
            not verb.has_late_target
            or len(self.sides) > 1
            or self.place.on_self
            or (self.ruling and verb.target != "list")
        ):
            return False
        if (verb.words[0].name not in self.words and not self.ruling) or (self.targets and verb.target != "list"):
            return False
        self.tokens.appendleft(token)
        is_small = token.word in SMALL_WORDS and not self.resolver.starts_whole_name(self.tokens)
        if is_small or not self.resolver.starts_list(self.tokens):
            self.tokens.popleft()
            return False
        self.targets += (
            self.resolver.take_list(self.tokens) if verb.target == "list" else [self.resolver.take(self.tokens)]
        )
        return True
