"""Reading the words of a step, after its verb and its creatures."""

import re
from collections import deque
from typing import Any

from ledger.base import limits
from ledger.base.refusal import Refusal, Unknown
from ledger.dice import notation
from ledger.language import values
from ledger.language.cast import Cast
from ledger.language.lexicon import ROLL_WORDS, SKILLS, bare_words
from ledger.language.tokens import Token
from ledger.model.creature import Value
from ledger.model.declaration import PLAIN_SIDE, Declaration, Side, Typed
from ledger.model.vocabulary import Verb, Word

_OUTCOME = Word("outcome", "choice", ("success", "failure"))
_BONUS = Word("bonus", "dice")
_FACE_AND_BONUS = re.compile(r"[0-9,]*([+-][0-9d]*)")
_LOOKS_LIKE_DICE = re.compile(r"[+-]?[0-9]|[+-]?d[0-9%]|\(")


class WordReader:
    """Gathers one step's words. For a `ruling`, they go on top of a step that is already there."""

    def __init__(self, cast: Cast, verb: Verb, tokens: deque[Token], ruling: bool = False) -> None:
        self.cast, self.verb, self.tokens, self.ruling = cast, verb, tokens, ruling
        self.vocabulary = cast.lexicon.vocabulary
        self.is_action = verb.name not in self.vocabulary.gm_lines
        self.words: dict[str, Value] = {}
        self.options: dict[str, Value] = {}
        self.line: dict[str, Any] = {}
        self.sides: list[dict[str, Any]] = [{}]

    def read(self, **creatures: Any) -> Declaration:
        while self.tokens:
            token = self.tokens.popleft()
            pair = token.pair
            if not (self._keyed(*pair) if pair else self._lone(token)):
                raise self._misfit(token)
        for word in self.verb.words:
            if word.required and word.name not in self.words and not self.ruling:
                raise Refusal(f"{self.verb.name} needs {word.usage}, as in: {self.verb.example}")
        own, *versus = self.sides
        if any(set(side) <= {"creature"} for side in versus):
            raise Refusal("A vs needs something after it, such as the opponent's d20. Or leave it out.")
        return Declaration(
            self.verb.name,
            words=self.words,
            own=self._side(own) if own else PLAIN_SIDE,
            versus=tuple(map(self._side, versus)),
            options=self.options,
            **self.line,
            **creatures,
        )

    def _side(self, given: dict[str, Any]) -> Side:
        flags = (*self.verb.own_flags, *self.verb.vs_flags)
        dice = given.get("dice", ())
        normal = "normal" in given
        typed = Typed(dice, None, normal) if isinstance(dice, tuple) else Typed((), dice, normal)
        return Side(
            given.get("creature"),
            "adv" in given,
            "dis" in given,
            given.get("bonus"),
            given.get("skill"),
            tuple(flag for flag in dict.fromkeys(flags) if flag in given),
            typed,
        )

    @property
    def _rolling(self) -> bool:
        """Whether roll words may stand here."""
        return self.verb.rolls if len(self.sides) == 1 else self.verb.opposed

    def _keyed(self, name: str, value: Token) -> bool:
        word = self.verb.word(name)
        if word and not word.bare:
            _once(self.words, name, self._value(word, value))
        elif name == "bonus" and self._rolling:
            _once(self.sides[-1], name, values.read(_BONUS, self._whole_sum(value)))
        elif name == "outcome" and self.verb.rolls:
            _once(self.line, name, values.read(_OUTCOME, value.text))
        elif name == "rolled" and not self.verb.inert:
            _once(self.line, name, values.faces(self._whole_list(value), limits.SIDES, "rolled="))
        elif name in self.vocabulary.options and not self.verb.inert:
            _once(self.options, name, self._value(self.vocabulary.options[name].word, value))
        else:
            return False
        return True

    def _value(self, word: Word, value: Token) -> Value:
        if word.kind == "creature":
            if value.word == "none" or not value.text:
                return values.read(word, value.text)
            self.tokens.appendleft(value)
            return self.cast.take(self.tokens)
        if word.kind == "score" and self.verb.name == "set" and value.word[:1] in ("+", "-"):
            raise Refusal(f"{word.name}={value} reads as a change. Give the new score, as in {word.name}=14.")
        return values.read(word, self._whole_sum(value) if word.kind == "dice" else value.text)

    def _whole_sum(self, first: Token) -> str:
        """Dice may be typed with spaces round their signs, or before a label: `1d8 + 2 [fire]`."""
        text = first.text
        while self.tokens and not first.quoted:
            following = self.tokens[0].word
            open_ended = text.endswith(("+", "-", "−")) or text.count("[") > text.count("]")
            if not (following in ("+", "-") or following[:1] == "[" or (open_ended and following)):
                break
            text += " " + self.tokens.popleft().text
        return text

    def _whole_list(self, first: Token) -> str:
        """Faces may be typed with a space after each comma."""
        text = first.text
        while text.endswith(",") and self.tokens:
            text += self.tokens.popleft().text
        return text.replace(" ", "")

    def _lone(self, token: Token) -> bool:
        word, verb, side = token.word, self.verb, self.sides[-1]
        own = verb.word(word)
        chosen = next((each for each in verb.words if each.bare and word in each.choices), None)
        if word == "vs" and (verb.opposed or verb.vs_flags):
            named = self.cast.starts_name(self.tokens)
            self.sides.append({"creature": self.cast.take(self.tokens)} if named else {})
        elif word in ("force", "reaction") and self.is_action:
            _once(self.line, word, True)
        elif own and own.kind == "flag" and not self._needs_name():
            _once(self.words, word, True)
        elif chosen and (chosen.name not in self.words or word not in SKILLS):
            _once(self.words, chosen.name, word)
        elif word in (verb.own_flags if len(self.sides) == 1 else verb.vs_flags):
            _once(side, word, True)
        else:
            return (self._rolling and self._roll_word(token)) or self._bare_value(token)
        return True

    def _roll_word(self, token: Token) -> bool:
        word, side = token.word, self.sides[-1]
        if word in SKILLS:
            _once(side, "skill", word)
        elif word in ("adv", "dis") or (word == "normal" and self.ruling):
            _once(side, word, True)
        elif values.CALLED.fullmatch(word):
            _once(side, "dice", limits.bounded(word[1:]))
        elif values.FACES.fullmatch(word.removesuffix(",")):
            faces = values.faces(self._whole_list(token), 20, "A d20")
            if len(faces) > 2:
                raise Refusal(f"{token} is {len(faces)} faces, and a roll has two d20s at most.", "core.advantage")
            _once(side, "dice", faces)
        elif found := _FACE_AND_BONUS.fullmatch(word):
            extra = self._whole_sum(Token(((found[1], False),))).replace(" ", "")
            raise Refusal(
                f"The {extra} might be counted twice, since the ledger adds the modifiers. Give the face alone (14), "
                f"a total (t17), or an extra from you (bonus={extra})."
            )
        else:
            return False
        return True

    def _needs_name(self) -> bool:
        """Whether an `add` still lacks its name, for which even a word of the language will do."""
        return self.verb.name == "add" and not self.ruling and "name" not in self.words

    def _bare_value(self, token: Token) -> bool:
        for word in self.verb.words:
            if not word.bare or word.name in self.words or word.kind == "choice":
                continue
            if word.kind == "dice":
                if self.ruling and not _LOOKS_LIKE_DICE.match(token.word or token.text.lower()):
                    continue
                if token.word.isalpha() and not self.cast.lexicon.beats_name(token.word):
                    raise Unknown(f"{token} is not a number or dice. Write it as in: {self.verb.example}")
                self.words[word.name] = str(notation.parse(self._whole_sum(token)))
                return True
            # Where text is optional, a typo must not pass for it.
            if token.quoted or not (self.ruling or self.verb.offered):
                if self.cast.lexicon.beats_name(token.word) and not self._needs_name():
                    return False
                self.words[word.name] = values.read(word, token.text)
                return True
        return False

    def _misfit(self, token: Token) -> Refusal:
        verb = self.verb
        fitting = [*bare_words(verb), *(word.name for word in verb.words if not word.bare)]
        fitting += [*ROLL_WORDS, "bonus", "outcome", "vs"] if verb.rolls else []
        fitting += ["force", "reaction"] if self.is_action else []
        fitting += [] if verb.inert else ["rolled", *self.vocabulary.options]
        if token.word in verb.vs_flags:
            return Refusal(f"{token} is about the opponent, so it goes after vs.")
        if len(self.sides) > 1 and not verb.opposed and values.FACES.fullmatch(token.word):
            return Refusal(f"The target does not roll against {verb.name}. Leave out vs {token}.")
        if token.word.isdigit() and not verb.rolls and verb.word("ft"):
            return Refusal(f"{token} is out of place in {verb.name}. For a distance, write ft={token}.")
        option = self.vocabulary.options.get(token.word)
        if (word := option.word if option else verb.word(token.word)) and not word.bare:
            return Refusal(f"{token} needs a value, as in {word.usage}, with no spaces round the = sign.")
        is_name = bool(self.cast.matches(token))
        if is_name and self.ruling:
            return Refusal(f"{token} is a creature. Put vs before it, or use replace to change who is in a step.")
        if is_name and verb.opposed:
            return Refusal(f"{token} is out of place. For that opponent's roll, write: vs {token} 12")
        refusal = self.cast.lexicon.misfit(token, verb, [*fitting, *self.cast.ids], is_name)
        text = next((word.name for word in verb.words if word.kind == "text" and word.bare), None)
        if text and not token.pair and not token.quoted:
            return type(refusal)(f"{refusal.message}\nIf it belongs in the {text}, use quotes.")
        return refusal


def _once(given: dict[str, Any], name: str, value: object) -> None:
    if name in given:
        what = {"dice": "Dice are", "skill": "A skill is"}.get(name, f"{name} is")
        hint = " Join two faces with a comma, and put vs before the opponent's." if name == "dice" else ""
        raise Refusal(f"{what} given twice.{hint or ' Keep one.'}")
    given[name] = value
