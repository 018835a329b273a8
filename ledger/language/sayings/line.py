"""A plain line in the making, and the phrases that any verb may take."""

from ledger.language.lexicon import bare_words
from ledger.language.sayings.heard import written
from ledger.language.sayings.patterns import Said
from ledger.language.sayings.speech import Phrases, Speech
from ledger.model.vocabulary import Verb


class Line:
    """`words` are the plain words so far."""

    verb: Verb

    def __init__(self, speech: Speech) -> None:
        self.speech = speech
        self.words: list[str] = []
        self.tail: list[str] = []  # From `self`, `if=` or `when=` on, where the order of words matters.

    def begin(self, verb: str) -> bool:
        """False if the ruleset has no such verb."""
        found = self.speech.vocabulary.verb(verb)
        if found:
            self.verb = self.speech.verb = found
        return found is not None

    def said(self, key: str) -> str:
        """The value that the line so far gives that word. A flag's is its name."""
        return next((each.split("=", 1)[-1] for each in self.words if each.partition("=")[0] == key), "")

    def add(self, template: str, said: Said) -> bool:
        """Add a word, if the verb takes it."""
        word = self.speech.filled(template, said)
        fits = bool(self.verb.word(word.partition("=")[0])) or word in bare_words(self.verb)
        self.words += [word] * (fits and word not in self.words)
        return fits


PLAIN = Phrases[Line]()
PLAIN.table(
    Line.add,
    {
        "[for] {rounds}": "rounds={rounds}",
        "[for] {n} ft|'": "ft={n}",
        "until [the] {start_or_end} of (!my {article} | the target 's) [next] turn": "until={start_or_end}",
        "until [the] {start_or_end} of my [next] turn": "until=my-{start_or_end}",
    },
)


@PLAIN.on("until [the] {start_or_end} of {one} 's [next] turn")
def _until_its_turn(line: Line, said: Said) -> bool:
    """The turn must be its source's."""
    is_source = line.add("by={one}", said) if line.verb.name == "effect" else said["one"] == [line.speech.actor]
    return is_source and line.add("until=my-{start_or_end}", said)


@PLAIN.on("{pair}")
def _pair(line: Line, said: Said) -> None:
    line.words.append(said["pair"])


@PLAIN.on("{clause}")
def _tail(line: Line, said: Said) -> None:
    line.speech.at = line.speech.start
    line.tail = rest_as_typed(line.speech, until="vs")


@PLAIN.on("{word}")
def _flag(line: Line, said: Said) -> bool:
    return said["word"] in bare_words(line.verb) and line.add("{word}", said)


def rest_as_typed(speech: Speech, until: str = "") -> list[str]:
    """The words from here on, untouched, for the plain parser to judge."""
    found: list[str] = []
    while speech and not (until and speech.word(speech.at) == until):
        heard = speech.words[speech.at]
        speech.at += 1
        if found and heard.joined:
            found[-1] += written(heard.token)
        else:
            found.append(written(heard.token))
    return [each.removesuffix(",") if each[0].isalpha() and "=" not in each else each for each in found]
