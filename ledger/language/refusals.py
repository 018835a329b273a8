"""What to say about a word that does not fit its line."""

from collections import deque
from itertools import islice

from ledger.base.names import did_you_mean
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, quoted, shortened
from ledger.language import values
from ledger.language.lexicon import HISTORY_LINES, QUESTIONS, ROLL_WORDS, Ambiguous, bare_words
from ledger.language.resolver import NameResolver
from ledger.language.tokens import Token
from ledger.model.vocabulary import Verb

_EVERYONE = "everyone could mean either side. Name them, as in ana,bo or goblin*, or say: the party"


def bad_word(resolver: NameResolver, verb: Verb, token: Token, after_vs: bool, ruling: bool) -> Refusal:
    """The refusal for a word that the verb cannot take."""
    vocabulary = resolver.lexicon.vocabulary
    fitting = [*bare_words(verb), *(word.name for word in verb.every_word if not word.bare)]
    fitting += [*ROLL_WORDS, "bonus", "outcome", "vs"] if verb.rolls else []
    fitting += ["force", "reaction"] if verb.name not in vocabulary.gm_lines else []
    fitting += ["after"] if verb.inert else ["after", "rolled", *vocabulary.options]
    if hint := resolver.quoting_hint(token):
        return Refusal(f"{token} is a word of the language, and does not fit there. {hint}")
    if token.word == "everyone" and not resolver.matches(token):
        return Unknown(_EVERYONE)
    if token.word in verb.vs_flags:
        return Refusal(f"{token} is about the opponent, so it goes after vs.")
    if after_vs and not verb.opposed and values.FACES.fullmatch(token.word):
        return Refusal(f"The target does not roll against {verb.name}. Leave out vs {token}.")
    if token.word.isdigit() and not verb.rolls and verb.word("ft"):
        return Refusal(f"{token} is out of place in {verb.name}.", hint=f"For a distance, write ft={token}.")
    option = vocabulary.options.get(token.word)
    if (word := option.word if option else verb.word(token.word)) and not word.bare:
        needs = f"{token} needs a value, as in {word.usage}, with no spaces round the = sign."
        return Refusal(needs + _or_quoted(verb, token))
    is_name = bool(resolver.matches(token))
    if is_name and ruling:
        return Refusal(f"{token} is a creature. Put vs before it, or use replace to change who is in a step.")
    if is_name and verb.opposed:
        return Refusal(f"{token} is out of place.", hint=f"For that opponent's roll, write: vs {token} 12")
    if (
        token.word.isalpha()
        and (typed := verb.word("type"))
        and typed.bare
        and token.word not in resolver.lexicon.words
    ):
        return values.not_a_type(token.word)
    refusal = resolver.lexicon.refusal_for(token, verb, [*fitting, *resolver.ids], is_name)
    return type(refusal)(refusal.message + _or_quoted(verb, token))


def _or_quoted(verb: Verb, token: Token) -> str:
    text = next((word.name for word in verb.words if word.kind == "text" and word.bare), None)
    return f"\nIf it belongs in the {text}, use quotes." if text and not token.pair and not token.quoted else ""


def group_save(savers: str) -> Refusal:
    return Unknown(
        "save is for one creature, so give each a line.",
        hint="Or let whatever causes it act on them all, as in: add Trap object, and then: "
        f"trap act Darts {savers} free save=dex dc=13 damage=2d6",
    )


def bad_start(resolver: NameResolver, tokens: deque[Token]) -> Refusal:
    """The refusal for a line whose first word is neither a verb nor a creature."""
    first, vocabulary = tokens[0], resolver.lexicon.vocabulary
    if hint := resolver.quoting_hint(first):
        acts = len(tokens) > 1 and vocabulary.action(tokens[1].word)
        return (Ambiguous if acts else Refusal)(
            f"{first} is a word of the language, so a step cannot start with it. {hint}"
        )
    if resolver.starts_list(deque([first])) and any(each.word == "save" for each in islice(tokens, 1, 4)):
        return group_save(str(first))
    if len(tokens) > 1 and vocabulary.action(tokens[1].word) and not resolver.starts_name(deque([tokens[1]])):
        resolver.find(first)
    if first.word == "everyone":
        return Unknown(_EVERYONE)
    if first.word in (*HISTORY_LINES, *QUESTIONS):
        return Refusal(f"{first} is not a step, so it cannot stand here. Give a GM line or an action.")
    if resolver.lexicon.beats_name(first.word) or first.pair:
        return Refusal(f"A line cannot start with {first}.", hint="Start with a creature or a verb; help lists them.")
    return _not_a_verb(
        resolver, first, "a verb or a creature", [*vocabulary.gm_lines, *HISTORY_LINES, *QUESTIONS, *resolver.ids]
    )


def bad_verb(resolver: NameResolver, creature: str, tokens: deque[Token]) -> Refusal:
    """The refusal for a line whose actor is followed by no verb."""
    vocabulary, actor = resolver.lexicon.vocabulary, resolver.state.name(creature)
    if not tokens:
        return Refusal(f"What does {actor} do?", hint=f"Add a verb: {listed(vocabulary.actions, 'or')}.")
    word = tokens[0].word
    if word in vocabulary.gm_lines:
        return Refusal(f"{word} is a GM line, so it comes first.", example=vocabulary.gm_lines[word].example)
    if resolver.lexicon.beats_name(word) or resolver.matches(tokens[0]):
        return Refusal(f"A verb should follow {actor}, not {tokens[0]}. Try {listed(vocabulary.actions, 'or')}.")
    refusal = _not_a_verb(
        resolver, tokens[0], "a verb", [each.name for each in resolver.state.creatures[creature].powers]
    )
    if isinstance(refusal, Unknown) and word.isalpha() and "Did you mean" not in refusal.message:
        deed = quoted(" ".join(each.text for each in tokens).replace(" ,", ","))
        return Unknown(f"{refusal.message} To log it as it stands, put it after act, in quotes: act {shortened(deed)}")
    return refusal


def _not_a_verb(resolver: NameResolver, token: Token, wanted: str, others: list[str]) -> Refusal:
    vocabulary = resolver.lexicon.vocabulary
    verbs = f"The verbs are {listed(vocabulary.actions)}."
    if token.word and not resolver.lexicon.knows(token.word) and resolver.lexicon.elsewhere(token.word):
        return Refusal(f"{token} is not {wanted} under the {vocabulary.name} rules. {verbs}")
    hint = did_you_mean(token.text, [*vocabulary.actions, *others])
    return Unknown(f"{token} is not {wanted}.{hint or ' ' + verbs}")
