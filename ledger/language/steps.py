"""Reading a GM line or an action into a declaration."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import attrs

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import listed, quoted
from ledger.language import refusals, secrecy, values
from ledger.language import words as reader
from ledger.language.lexicon import SMALL_WORDS, Ambiguous, Lexicon, bare_words
from ledger.language.resolver import NameResolver
from ledger.language.tokens import Token, cleaned, plain, split, text
from ledger.model.declaration import THEN, Declaration
from ledger.model.ids import CreatureId
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.model.vocabulary import Verb
from ledger.model.words import Word

Lines = Sequence[Sequence[Token]]

_A_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)*")
_INITIATIVE = Word("initiative", "total", least=None)


def read_label(tokens: Sequence[Token]) -> tuple[str | None, Sequence[Token]]:
    """A line's `@label`, if it has one, and the rest."""
    if not tokens or not tokens[0].word.startswith("@"):
        return None, tokens
    label = tokens[0].text[1:]
    if not label or label.lower() == "last" or label[0] == "@" or values.NUMBER.fullmatch(label):
        raise Refusal(f"{tokens[0]} cannot be a label.", hint="Use a word other than last, as in @grab.")
    return label, tokens[1:]


def read_step(resolver: NameResolver, words: Sequence[Token]) -> Declaration:
    """Read a step in the plain language only. `then` has been taken off already."""
    if not words:
        raise Refusal("A step is missing here.", hint="Give a GM line or an action, as in: ana grapple bo")
    vocabulary, tokens = resolver.lexicon.vocabulary, deque(words)
    verb = vocabulary.verb(words[0].word)
    if verb and not _spelled_out(resolver, tokens):
        tokens.popleft()
        if tokens and vocabulary.action(tokens[0].word) and key(words[0].text) in map(key, resolver.ids):
            raise Ambiguous(f"{words[0]} is a word of the language. {resolver.quoting_hint(words[0])}")
        return (
            _gm_line(resolver, verb, tokens)
            if verb.name in vocabulary.gm_lines
            else _action(resolver, verb, None, tokens)
        )
    acts = words[1:] and vocabulary.action(words[1].word)
    is_power = not acts and resolver.power(resolver.state.turn, words[0])
    if resolver.starts_name(tokens):
        try:
            return _named_action(resolver, tokens)
        except Refusal:
            if not is_power:  # `shield` is the spell, unless the Shield Guardian is said to do something.
                raise
    if is_power:
        return _power(resolver, None, deque(words))
    raise refusals.bad_start(resolver, tokens)


def read_line(resolver: NameResolver, words: Sequence[Token]) -> tuple[Declaration, str | None]:
    """As `read_steps`, where there is room for only one."""
    (declared, *more), said = read_steps(resolver, words)
    if more:
        raise Refusal(f"That is several steps, and only one can stand here: {said}")
    return declared, said


def read_steps(resolver: NameResolver, words: Sequence[Token]) -> tuple[list[Declaration], str | None]:
    """Read a step, or the several that speech may come to. The second value shows how speech was read, or is None."""
    if secrecy.is_mentioned(words) and (rest := secrecy.without_prefix(words)):
        words = [*rest, *plain("(secret)")]
    if words[1:] and words[0].word == THEN and words[1].word != THEN and not _spelled_out(resolver, deque(words)):
        steps, said = read_steps(resolver, words[1:])
        if steps[0].after:
            raise Refusal("then and after= both name a cause. Keep one.")
        return [attrs.evolve(steps[0], after=THEN), *steps[1:]], said and f"then {said}"
    readings = secrecy.readings(resolver, words) if secrecy.is_mentioned(words) else []
    if len(readings) > 1:
        raise _ambiguous([each] for each in readings)
    steps, said = _plain_or_said(resolver, readings[0] if readings else words)
    if readings and not said and Counter(each.word for each in readings[0]) != Counter(each.word for each in words):
        said = _shown(readings[:1])
    return steps, said


def read_ruling(resolver: NameResolver, declared: Declaration, words: Sequence[Token]) -> Declaration:
    """The words of an `overrule`, as a declaration to merge into the step's."""
    vocabulary = resolver.lexicon.vocabulary
    verb = vocabulary.verb(declared.verb)
    if verb is None:
        raise Refusal(f"The {vocabulary.name} rules have no {declared.verb}.", hint="Use replace or void.")
    if not words:
        raise Refusal("overrule needs the words to change.", example="overrule 4 vs bonus=+2")
    if verb.name == "order":
        return _gm_line(resolver, verb, deque(words))
    return _with_text_checked(reader.read(resolver, verb, words, ruling=True))


def ruling_as_meant(
    resolver: NameResolver, declared: Declaration, words: Sequence[Token]
) -> tuple[Sequence[Token], str | None]:
    """Rewrite an `overrule`'s words in the plain language. The second value shows them, if they were speech."""
    try:
        read_ruling(resolver, declared, words)
    except Ambiguous:
        raise
    except Refusal as refusal:
        from ledger.language import sayings

        verb = resolver.lexicon.vocabulary.verb(declared.verb)
        readings = sayings.of_ruling(resolver, verb, declared, words) if verb else ()

        _, reading = _only_reading(
            readings, partial(read_ruling, resolver, declared), refusal, partial(_is_speech, resolver, words)
        )
        return reading[0], _shown(reading)
    return words, None


def read_words(lexicon: Lexicon, typed: str, more: Sequence[Word] = ()) -> dict[str, Value]:
    """Read the words of a power, as a house file holds them. `more` are further words to allow."""
    power = lexicon.vocabulary.gm_lines["power"]
    line = split(cleaned(typed))
    declared = reader.read(NameResolver(State(), lexicon), power._replace(words=tuple(more)), line.tokens)
    if line.reason is not None or declared.after:
        raise Refusal(f"{'after=' if declared.after else 'because'} belongs on a line, and cannot be stored.")
    return declared.words


def _plain_or_said(resolver: NameResolver, words: Sequence[Token]) -> tuple[list[Declaration], str | None]:
    try:
        return [read_step(resolver, words)], None
    except Ambiguous:
        raise
    except Refusal as refusal:
        from ledger.language import sayings

        readings = sayings.readings(resolver, words) if words else ()

        steps, reading = _only_reading(
            readings, partial(read_step, resolver), refusal, partial(_is_speech, resolver, words)
        )
        return steps, _shown(reading)


def _is_speech(resolver: NameResolver, words: Sequence[Token]) -> bool:
    """Whether it has a word that the plain language lacks. If not, the plain parser knows best what is wrong."""
    lexicon = resolver.lexicon
    return any(
        each.word in SMALL_WORDS
        or not (lexicon.knows(each.word) or lexicon.vocabulary.action(each.word) or resolver.matches(each))
        for each in words
        if each.word.rstrip(",").replace("'", "").isalpha()
    )


def _ambiguous(readings: Iterable[Lines]) -> Refusal:
    choices = map(_shown, readings)
    return Ambiguous("\n  ".join(["That can be read in more than one way. Type the one that you mean:", *choices]))


def _only_reading(
    readings: Iterable[Lines | Refusal],
    read: Callable[[Sequence[Token]], Declaration],
    refusal: Refusal,
    is_speech: Callable[[], bool],
) -> tuple[list[Declaration], Lines]:
    """The one reading that parses. `refusal` is why the words did not as they were typed."""
    found, errors = list[tuple[list[Declaration], Lines]](), list[Refusal]()
    for reading in readings:
        if isinstance(reading, Refusal):
            errors.append(reading)
            continue
        try:
            steps = [read(line) for line in reading]
        except Refusal as error:
            # It may be about a word that was never typed.
            as_read = type(error)(f"{error.message}\nIt was read as: {_shown(reading)}", error.rule)
            errors.append(error if error.message == refusal.message else as_read)
        else:
            found += [] if any(steps == other for other, _ in found) else [(steps, reading)]
    if len(found) > 1:
        raise _ambiguous(reading for _, reading in found)
    if not found:
        raise errors[0] if errors and is_speech() else refusal
    return found[0]


def _shown(lines: Lines) -> str:
    """As they can be typed."""
    return "; ".join(
        " ".join("".join(quoted(part) if in_quotes else part for part, in_quotes in each.pieces) for each in line)
        for line in lines
    )


def _spelled_out(resolver: NameResolver, tokens: deque[Token]) -> bool:
    """Whether an actor's name of several words comes first, although it starts with a verb, as Rush Golem does."""
    length = resolver.name_length(tokens)
    return 0 < length < len(tokens) and resolver.lexicon.vocabulary.action(tokens[length].word) is not None


def _named_action(resolver: NameResolver, tokens: deque[Token]) -> Declaration:
    actor = resolver.take(tokens)
    if verb := resolver.lexicon.vocabulary.action(tokens[0].word) if tokens else None:
        tokens.popleft()
        return _action(resolver, verb, actor, tokens)
    if tokens and resolver.power(actor, tokens[0]):
        return _power(resolver, actor, tokens)
    raise refusals.bad_verb(resolver, actor, tokens)


def _power(resolver: NameResolver, actor: CreatureId | None, tokens: deque[Token]) -> Declaration:
    """A power's name stands for its verb."""
    found = resolver.power(actor or resolver.state.turn, tokens.popleft())
    assert found is not None
    name, verb = found
    if key(name) == "multiattack":
        verb = "multiattack"
    else:
        tokens.appendleft(text(name))
    return _action(resolver, resolver.lexicon.vocabulary.actions[verb], actor, tokens)


def _action(resolver: NameResolver, verb: Verb, actor: CreatureId | None, tokens: deque[Token]) -> Declaration:
    target = None
    if verb.target == "list" and not verb.has_late_target:
        subjects = resolver.take_list(tokens) if tokens and resolver.starts_list(tokens) else []
        return reader.read(resolver, verb, tokens, actor=actor, subjects=tuple(subjects))
    if verb.target != "none" and tokens and not verb.has_late_target:
        first = tokens[0]
        is_word = bool(first.pair) or resolver.lexicon.beats_name(first.word)
        is_text = first.quoted and verb.offered and verb.word("text")
        if resolver.starts_name(tokens) or not (is_word or is_text or first.word[:1].isdigit()):
            target = resolver.take(tokens)
        elif verb.target == "needed" and not first.pair and first.word.isalpha():
            resolver.find(first)
    return reader.read(resolver, verb, tokens, actor=actor, target=target)


def _gm_line(resolver: NameResolver, verb: Verb, tokens: deque[Token]) -> Declaration:
    def named() -> bool:
        return bool(tokens) and not tokens[0].pair

    initiatives = _initiatives(resolver, tokens) if verb.name == "order" else {}
    subjects: list[CreatureId] = []
    for _ in range({"one": 1, "list": 1, "two": 2}.get(verb.subjects, 0)):
        if not named():
            raise Refusal(f"{verb.name} needs a creature's name there.", example=verb.example)
        if verb.subjects == "list":
            subjects = list(dict.fromkeys(resolver.take_list(tokens)))
        else:
            subjects.append(resolver.take(tokens))
    if verb.subjects == "optional" and named():
        subjects.append(resolver.take(tokens))
    own: list[Token] = []  # As in `rest short ana`, its own word may come before the names or after them.
    while verb.subjects == "many" and named():
        if tokens[0].word in bare_words(verb):
            own.append(tokens.popleft())
        else:
            subjects += resolver.take_list(tokens)
    tokens.extendleft(reversed(own))
    if verb.subjects == "many" and len(set(subjects)) < len(subjects):
        where = "in the order" if verb.name == "order" else "named"
        twice = sorted(resolver.state.name(each) for each in set(subjects) if subjects.count(each) > 1)
        raise Refusal(f"{listed(twice)} would be {where} twice. Name each creature once.")
    if subjects and initiatives:
        raise Refusal("order takes names alone, or a number for each.", example="order ana=18 bo=12")
    return _with_text_checked(reader.read(resolver, verb, tokens, subjects=tuple(subjects), initiatives=initiatives))


def _initiatives(resolver: NameResolver, tokens: deque[Token]) -> dict[str, int]:
    """Take each `NAME=NUMBER` out of the line. The name may be a list, or in several words."""
    found: dict[str, int] = {}
    others: list[Token] = []
    for token in tokens:
        *start, (last, in_quotes) = token.pieces
        name, sign, number = last.rpartition("=")
        named = deque([Token((*start, *[(name, False)] * bool(name)))])
        if in_quotes or not sign or not (start or name) or _is_key(resolver, name.lower()):
            others.append(token)
            continue
        while (
            others
            and not others[-1].pair
            and (name.isdigit() or not resolver.starts_list(named) or resolver.spells_name([others[-1], *named]))
        ):
            named.appendleft(others.pop())
            name = ""
        for creature in resolver.take_list(named):
            if creature in found or named:
                raise Refusal(f"{resolver.state.name(creature)} needs one initiative.", example="order ana=18 bo=12")
            found[creature] = int(values.read(_INITIATIVE, number.removesuffix(",")) or 0)
    tokens.clear()
    tokens.extend(others)
    return found


def _is_key(resolver: NameResolver, word: str) -> bool:
    """Whether what is before an `=` in an `order` line is a word of the language, and not a name."""
    if word in ("rolled", "after", "combat", "next", "round", *resolver.lexicon.vocabulary.options):
        return True
    return resolver.lexicon.knows(word) and not any(word in each.lower() for each in resolver.ids)


def _with_text_checked(declared: Declaration) -> Declaration:
    """Tidy a new name, refuse one that is a number, and make text that calls itself secret so."""
    name = declared.words.get("name")
    own_text = declared.words.get("text") or declared.words.get("label") or name
    if declared.verb in secrecy.VERBS and secrecy.is_labelled(str(own_text)) and "off" not in declared.words:
        declared.words.setdefault("secret", True)
    if declared.verb in ("add", "rename", "effect", "power") and isinstance(name, str):
        if declared.verb in ("add", "rename") and _A_NUMBER.fullmatch("".join(name.split()).replace("−", "-")):
            raise Refusal(f"{name} is a number, and would be taken for a die. Give the creature a name.")
        declared.words["name"] = " ".join(name.split())
    return declared
