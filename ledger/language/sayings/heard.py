"""A line's words as speech: punctuation set apart, numbers in figures, and verbs in any tense."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.base.text import quoted
from ledger.language.tokens import Token, plain

_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth"
SAME = {
    **{word: str(number) for number, word in enumerate(_COUNTING.split())},
    **{word: f"{number}0" for number, word in enumerate(("thirty", "forty", "fifty", "sixty"), 3)},
    "strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int", "wisdom": "wis",
    "charisma": "cha", "advantage": "adv", "disadvantage": "dis", "disadv": "dis", "versus": "vs", "initiative": "init",
    "dmg": "damage", "feet": "ft", "foot": "ft", "natural": "nat", "lvl": "level", "armour": "armor", "&": "and",
    "temporary": "temp", "hitpoints": "hp", "w/": "with", "paralysed": "paralyzed", "offhand": "off-hand",
    "n't": "not", "'ll": "will", "everybody": "everyone", "asleep": "unconscious",
}  # fmt: skip
ORDINALS = {
    word: number for number, spelled in enumerate(_ORDINALS.split(), 1) for word in (spelled, f"{number}{spelled[-2:]}")
}
_PAST = {
    "bit": "bite", "bitten": "bite", "blew": "blow", "broke": "break", "came": "come", "caught": "catch",
    "dealt": "deal", "did": "do", "drank": "drink", "drew": "draw", "fed": "feed", "fell": "fall", "fled": "flee",
    "flew": "fly", "flung": "fling", "gave": "give", "got": "get", "had": "have", "has": "have", "held": "hold",
    "hid": "hide", "kept": "keep", "laid": "lay", "left": "leave", "lost": "lose", "made": "make", "ran": "run",
    "said": "say", "shook": "shake", "shot": "shoot", "smote": "smite", "spat": "spit", "spent": "spend",
    "stood": "stand", "struck": "strike", "stung": "sting", "swam": "swim", "swept": "sweep", "swung": "swing",
    "threw": "throw", "took": "take", "went": "go", "woke": "wake", "became": "become", "began": "begin",
    "dying": "die",
}  # fmt: skip
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
# What is written as one word and said as two: `dc14`, `15ft`, `4th-level`, `#2`.
_JOINED = re.compile(
    r"(?i)(dc|ac|hp|nat)([0-9]+)|([0-9]+)-?(ft|feet|foot|'|hp|dmg)|([0-9][a-z]{2})-(level)|#([0-9]+)"
    r"|(.+)(['’](?:s|re|ll))|(.+s)(['’])|(.+)(n['’]t)"
)
_IDLE = ("ok", "okay", "alright", "just", "actually", "also", "too", "finally", "quickly", "immediately", "please")
_PAUSE = re.compile(r"([,;—]|[.!]+$|(?<=[a-z])\?$|^--$|^–$)")


class Heard(NamedTuple):
    """`word` is what patterns see, and is empty for anything in quotes. Every pause is a comma.

    It came from the token at that `place`, and is `joined` if it was not the first part of that.
    """

    token: Token
    word: str
    place: int
    joined: bool


def hear(tokens: Sequence[Token]) -> list[Heard]:
    words: list[Heard] = []
    parts = ((place, *part) for place, each in enumerate(tokens) for part in enumerate(_parts(each)))
    for place, nth, token in parts:
        word = "," if _PAUSE.fullmatch(token.word) else token.word.replace("’", "'")
        if word == "-" and not (words and re.search("d[0-9]", words[-1].word)):
            word = ","
        if word in _IDLE and (token.text.islower() or not words):
            continue
        if word != "," or (words and words[-1].word != ","):
            words.append(Heard(token, SAME.get(word, word), place, nth > 0))
    return words[:-1] if words and words[-1].word == "," else words


def _parts(token: Token) -> Iterator[Token]:
    if token.pair:
        *start, (last, in_quotes) = token.pieces
        bare = last if in_quotes else last.rstrip(",;.")
        yield Token((*start, *[(bare, in_quotes)] * bool(bare or in_quotes)))
        yield from plain(",") * (bare != last)
    elif token.quoted and any(not in_quotes and run.strip(",.:;") for run, in_quotes in token.pieces):
        for place, item in enumerate(token.items()):
            yield from (*plain(",") * bool(place), item)
    else:
        for run, in_quotes in token.pieces:
            yield from [Token(((run, True),))] if in_quotes else plain(*_cut(run))


def _cut(run: str) -> Iterator[str]:
    for part in _PAUSE.split(run):
        is_sum = re.search(r"\(.*\).|.\(.*\)", part)
        bare = (part if is_sum else part.strip("()")).removesuffix(":")
        joined = _JOINED.fullmatch(bare)
        yield from filter(None, joined.groups() if joined else [bare])


@lru_cache(maxsize=1024)
def stems(word: str) -> tuple[str, ...]:
    """The word, and whatever it could be a form of. Most are no words at all, and so match nothing."""
    found = [word.removesuffix(ending) + stem for ending, stem in _ENDINGS if word.endswith(ending)]
    found += [each[:-1] for each in found if each[-2:] == each[-1:] * 2 and not word.endswith("s")]
    return (word, *filter(None, [_PAST.get(word)]), *(each for each in found if each[1:]))


def spelled(words: Iterable[Heard]) -> str:
    """As they were typed, without any quotes."""
    return re.sub(r" (?=,|(?:['’](?:s|re|ll)?|n['’]t)(?: |$))", "", " ".join(each.token.text for each in words))


def written(token: Token) -> str:
    """As it can be typed again."""
    return "".join(quoted(run) if in_quotes else run for run, in_quotes in token.pieces)
