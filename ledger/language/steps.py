"""Reading a GM line or an action into a declaration."""

import re
from collections import deque
from collections.abc import Sequence

from ledger.base.names import did_you_mean
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed
from ledger.language import values
from ledger.language.cast import Cast
from ledger.language.lexicon import HISTORY_LINES, QUESTIONS, RESERVED
from ledger.language.tokens import Token
from ledger.language.words import WordReader
from ledger.model.declaration import Declaration
from ledger.model.vocabulary import Verb

_A_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)*")


def read_label(tokens: Sequence[Token]) -> tuple[str | None, Sequence[Token]]:
    """A line's `@label`, if it has one, and the rest."""
    if not tokens or not tokens[0].word.startswith("@"):
        return None, tokens
    label = tokens[0].text[1:]
    if not label or label.lower() == "last" or label[0] == "@" or values.NUMBER.fullmatch(label):
        raise Refusal(f"{tokens[0]} cannot be a label. Use a word other than last, as in @grab.")
    return label, tokens[1:]


def read_step(cast: Cast, words: Sequence[Token]) -> Declaration:
    if not words:
        raise Refusal("A step is missing here. Give a GM line or an action, as in: ana grapple bo")
    tokens = deque(words)
    vocabulary = cast.lexicon.vocabulary
    verb = vocabulary.gm_lines.get(tokens[0].word) or vocabulary.action(tokens[0].word)
    if verb and (verb.name in RESERVED or not cast.starts_name(tokens)) and not _spelled_out(cast, tokens):
        tokens.popleft()
        if verb.name in vocabulary.gm_lines:
            return _gm_line(cast, verb, tokens)
        return _action(cast, verb, None, tokens)
    if not cast.starts_name(tokens):
        raise _no_start(cast, tokens)
    actor = cast.take(tokens)
    verb = vocabulary.action(tokens[0].word) if tokens else None
    if verb is None:
        raise _no_verb(cast, cast.state.name(actor), tokens)
    tokens.popleft()
    return _action(cast, verb, actor, tokens)


def read_ruling(cast: Cast, declared: Declaration, words: Sequence[Token]) -> Declaration:
    """The words of an `overrule`, as a declaration to merge into the step's."""
    vocabulary = cast.lexicon.vocabulary
    verb = vocabulary.gm_lines.get(declared.verb) or vocabulary.action(declared.verb)
    if verb is None:
        raise Refusal(f"The {vocabulary.name} rules have no {declared.verb}. Use replace or void.")
    if not words:
        raise Refusal("overrule needs the words to change, as in: overrule 4 vs bonus=+2")
    return _checked(WordReader(cast, verb, deque(words), ruling=True).read())


def _spelled_out(cast: Cast, tokens: deque[Token]) -> bool:
    """Whether the line starts with a whole name whose first word is a verb, such as Rush Golem."""
    if len(tokens) < 3 or not cast.lexicon.vocabulary.action(tokens[2].word):
        return False
    return f"{tokens[0].word} {tokens[1].word}" in map(str.lower, cast.ids)


def _action(cast: Cast, verb: Verb, actor: str | None, tokens: deque[Token]) -> Declaration:
    target = None
    if verb.target != "none" and tokens:
        first = tokens[0]
        is_word = bool(first.pair) or first.word in cast.lexicon.words or cast.lexicon.beats_name(first.word)
        is_text = first.quoted and verb.offered and verb.word("text")
        if cast.starts_name(tokens) or not (is_word or is_text or first.word[:1].isdigit()):
            target = cast.take(tokens)
        elif verb.target == "needed" and not first.pair and first.word.isalpha():
            cast.find(first)
    return WordReader(cast, verb, tokens).read(actor=actor, target=target)


def _gm_line(cast: Cast, verb: Verb, tokens: deque[Token]) -> Declaration:
    def named() -> bool:
        return bool(tokens) and not tokens[0].pair

    subjects: list[str] = []
    for _ in range({"one": 1, "list": 1, "two": 2}.get(verb.subjects, 0)):
        if not named():
            raise Refusal(f"{verb.name} needs a creature's name there, as in: {verb.example}")
        if verb.subjects == "list":
            subjects = list(dict.fromkeys(cast.take_list(tokens)))
        else:
            subjects.append(cast.take(tokens))
    if verb.subjects == "optional" and named():
        subjects.append(cast.take(tokens))
    while verb.subjects == "many" and named():
        subjects += cast.take_list(tokens)
        if twice := [cast.state.name(each) for each in set(subjects) if subjects.count(each) > 1]:
            raise Refusal(f"{listed(sorted(twice))} would be in the order twice. Name each creature once.")
    return _checked(WordReader(cast, verb, tokens).read(subjects=tuple(subjects)))


def _checked(declared: Declaration) -> Declaration:
    name = declared.words.get("name")
    if declared.verb == "add" and isinstance(name, str):
        if _A_NUMBER.fullmatch("".join(name.split()).replace("−", "-")):
            raise Refusal(f"{name} is a number, and would be taken for a die. Give the creature a name.")
        declared.words["name"] = " ".join(name.split())
    return declared


def _no_start(cast: Cast, tokens: deque[Token]) -> Refusal:
    """The refusal for a line whose first word is neither a verb nor a creature."""
    first, vocabulary = tokens[0], cast.lexicon.vocabulary
    if len(tokens) > 1 and vocabulary.action(tokens[1].word) and not cast.starts_name(deque([tokens[1]])):
        cast.find(first)
    if first.word in (*HISTORY_LINES, *QUESTIONS):
        return Refusal(f"{first} is not a step, so it cannot stand here. Give a GM line or an action.")
    if cast.lexicon.beats_name(first.word) or first.pair:
        return Refusal(f"A line cannot start with {first}. Start with a creature or a verb; help lists them.")
    return _not_a_verb(
        cast, first, "a verb or a creature", [*vocabulary.gm_lines, *HISTORY_LINES, *QUESTIONS, *cast.ids]
    )


def _no_verb(cast: Cast, actor: str, tokens: deque[Token]) -> Refusal:
    vocabulary = cast.lexicon.vocabulary
    if not tokens:
        return Refusal(f"What does {actor} do? Add a verb: {listed(vocabulary.actions, 'or')}.")
    word = tokens[0].word
    if word in vocabulary.gm_lines:
        return Refusal(f"{word} is a GM line, so it comes first, as in: {vocabulary.gm_lines[word].example}")
    if word in cast.lexicon.words or cast.lexicon.beats_name(word) or cast.matches(tokens[0]):
        return Refusal(f"A verb should follow {actor}, not {tokens[0]}. Try {listed(vocabulary.actions, 'or')}.")
    return _not_a_verb(cast, tokens[0], "a verb", [])


def _not_a_verb(cast: Cast, token: Token, wanted: str, others: list[str]) -> Refusal:
    vocabulary = cast.lexicon.vocabulary
    verbs = f"The verbs are {listed(vocabulary.actions)}."
    if token.word and cast.lexicon.elsewhere(token.word):
        return Refusal(f"{token} is not {wanted} under the {vocabulary.name} rules. {verbs}")
    hint = did_you_mean(token.text, [*vocabulary.actions, *others])
    return Unknown(f"{token} is not {wanted}.{hint or ' ' + verbs}")
