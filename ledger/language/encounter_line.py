"""The line that starts an encounter."""

from typing import NamedTuple

from ledger.base.names import did_you_mean
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, quoted, shortened
from ledger.language import secrecy, values, writing
from ledger.language.history_lines import refuse_reason
from ledger.language.lexicon import Lexicon
from ledger.language.tokens import Words
from ledger.model.operations import Setup
from ledger.model.phrasebook import LINES
from ledger.model.stats import Value
from ledger.model.words import Word

_DICE = Word("dice", "choice", ("table", "seed"))


class EncounterLine(NamedTuple):
    """`options` are still as typed, since only the ruleset can say what they mean."""

    name: str
    rules: str | None
    seed: int | None
    table_dice: bool
    options: dict[str, str]
    secret: bool = False
    house: str | None = None


def read_encounter(words: Words) -> EncounterLine:
    refuse_reason(words)
    example = LINES["encounter"].example
    rest = secrecy.without_label(words.tokens) or words.tokens
    loose = [token for token in rest[1:] if not token.pair]
    names = [token for token in loose if token.word.removesuffix(":") not in ("secret", "secretly")]
    if not names or not names[0].text.strip():
        quoting = f" To call it {loose[0]}, put that in quotes." if loose and not names else ""
        raise Refusal("An encounter needs a name.", example=f"{example}{quoting}")
    secret = rest is not words.tokens or names != loose or secrecy.is_labelled(names[0].text)
    if len(names) > 1:
        raise Unknown(
            f"{names[1]} is not understood.", hint=f"A name of several words goes in quotes, as in: {example}"
        )
    given: dict[str, str] = {}
    for name, value in filter(None, (token.pair for token in rest[1:])):
        if name in given:
            raise Refusal(f"{name} is given twice. Keep one.")
        given[name] = value.text
    values.combat(given.pop("combat", "full"))
    rules, seed, dice, house = (given.pop(name, None) for name in ("rules", "seed", "dice", "house"))
    return EncounterLine(
        " ".join(names[0].text.split()),
        rules,
        None if seed is None else values.seed(seed),
        dice is not None and values.read(_DICE, dice) == "table",
        given,
        secret,
        house,
    )


def read_option(lexicon: Lexicon, name: str, text: str) -> Value:
    """The value of one OPTION=VALUE, outside a step."""
    vocabulary = lexicon.vocabulary
    if name == "combat":
        return values.combat(text)
    if name in vocabulary.options:
        return values.read(vocabulary.options[name].word, text)
    choices = f"Its options are {listed(vocabulary.options)}."
    if lexicon.elsewhere(name):
        raise Refusal(f"{name} is not an option of the {vocabulary.name} rules. {choices}")
    close = did_you_mean(name, [*vocabulary.options, "rules", "seed", "dice"])
    raise Unknown(f"The {vocabulary.name} rules have no option {shortened(name)}.{close} {choices}")


def written(setup: Setup, name: str) -> str:
    words = ["encounter", quoted(name), f"rules={setup.rules}", f"seed={setup.seed}"]
    return " ".join(
        [*words, *["dice=table"] * setup.table_dice, *["secret"] * setup.secret, *writing.options(setup.options)]
    )
