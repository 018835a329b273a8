"""Prose put back into the rules' own wording, where Open5e has abridged it or a PDF has split its words."""

import re

from ledger.bestiary.prose.clauses import ABILITY
from ledger.bestiary.values import ABILITY_NAMES
from ledger.dice.notation import DAMAGE_TYPES
from ledger.model.stats import ALL_SKILLS, LASTING, SIZES

_SAVE = rf"DC \d\d? (?i:{ABILITY})"
_RESULT = rf"(?<!Hit): ((?:[^:.()]|\([\dd +-]{{1,20}}\)|(?<=ft)\.){{1,200}}?) \(({_SAVE})"
_SHORT = {
    r"(?<=\d) min\b": " minute",
    r"(?<=\d) hrs?\b": " hour",
    r"(?<=\d)'(?!\w)": " feet",
    r" Med(?= or )": " Medium",
    r"n'st\b": "n't",
    r" vs\.? ": " against ",
    r" re-saves? ": " repeat the save ",
    r" success ends (?:the )?effect\b(?: on itself)?": ", ending the effect on a success",
    r"(?<= )(until|before|at) (?=(?:start|end) of )": r"\1 the ",
    r"(?<= )(make|succeed on) (?=DC )": r"\1 a ",
    # `Each creature in the line: 9 (2d8) cold (DC 12 Dex half)`.
    rf"{_RESULT} negates\)": r" must make a \2 save or \1",
    rf"{_RESULT} half(?: damage)?(?:,? (?:and )?(?:is ?)?n[o']t [^()]{{1,60}})?\)": (
        r" must make a \2 save or \1, or half as much on a success"
    ),
    rf"\b([Ii]f [^:.,]{{1,80}}): (?={_SAVE} save)": r"\1, it must make a ",
    rf" takes? (\d[^.]{{1,80}}? damage),? or half (?:\w+ ){{0,2}}?damage with a successful ({_SAVE}) saving throw": (
        r" must make a \2 save or take \1, or half as much on a success"
    ),
    rf"(?<!Hit): (?={_SAVE} save)": " must make a ",
    r"\b([Ii]f (?:the )?(?:target|it) is [\w ]{1,40}?(?:smaller|creature)) (?=(?:it|the target"
    r"|target) (?:is|must|has) )": (r"\1, "),
}
_PATTERNS = [(re.compile(short), full) for short, full in _SHORT.items()]
_GAP = re.compile(r"(?<=[\w)])  (?=[a-z\d])")

# Only those that a reader looks for, since any two words might make a third.
_COMMON = """
ability action actions adamantine against and attack attacks become challenge checks condition creature damage
disadvantage each effect end ending ends escape failed failure grapple grappled half hit immunities itself knocked
legendary make makes melee minute multiattack much must next nonmagical one plus prone ranged reactions repeat repeats
resistances save saving silvered smaller spell spellcasting start succeed success successful take takes taking target
the this three throw throws turn turns two until vulnerabilities weapon weapons while with
"""
_WORDS = {*_COMMON.split(), *DAMAGE_TYPES, *LASTING, *ALL_SKILLS, *SIZES, *ABILITY_NAMES.values()}
_PAIR = re.compile(r"(?<![\w'’])([A-Za-z]{1,14}+) (?=([a-z]{1,14}+)\b)")


def with_commas(text: str) -> str:
    """Some of Open5e's books have a second space in place of each comma."""
    return _GAP.sub(", ", text) if "  " in text and "," not in text.rpartition("Hit:")[2] else text


def spelled_out(text: str) -> str:
    for pattern, full in _PATTERNS:
        text = pattern.sub(full, text)
    return text


def with_words_joined(line: str) -> str:
    """`poiso ned` as `poisoned`."""
    return _PAIR.sub(lambda found: found[1] if (found[1] + found[2]).lower() in _WORDS else found[0], line)
