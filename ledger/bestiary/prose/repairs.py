"""Prose put back into the rules' own wording, where Open5e has abridged it or a PDF has split its words."""

import re

from ledger.bestiary.prose.clauses import ABILITY
from ledger.bestiary.values import ABILITY_NAMES
from ledger.dice.notation import DAMAGE_TYPES
from ledger.model.stats import ALL_SKILLS, LASTING, SIZES

_SAVE = rf"DC \d\d? (?i:{ABILITY})"
_RESULT = rf"(?<!Hit): ((?:[^:.()]|\([\dd +-]{{1,20}}\)|(?<=ft)\.){{1,200}}?) \(({_SAVE})"
_STRUCK = r" (?:hit|struck|bitten) by (?:this|the|an?)(?: [\w'-]+){0,3}? (?=takes|must|makes a|is )"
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
    rf" (?:plus|and) (\d[^.]{{1,40}}? damage),? or (?:one-)?half (?:\w+ ){{0,3}}?damage (?:with|on) a "
    rf"successful ({_SAVE}) sav(?:e|ing throw)": (
        r", and the target must make a \2 save or take \1, or half as much on a success"
    ),
    rf", and (?:the )?[\w' -]{{1,30}} can (?:choose to )?(push|pull) the target ([^.,]{{1,40}}) "
    rf"if it fails a ({_SAVE})": (r", and the target is \1ed \2 if it fails a \3"),
    r"\band (push|pull)(?:e?s)? (?:the target|it) (?=up to \d|\d)": r"and the target is \1ed ",
    r"\band grapples(?: the target)? (?=\(escape)": "and the target is grappled ",
    r"\ba (?:target|creature) that(?:'s| is) (\w+ or smaller) is\b": r"if the target is \1, it is",
    r"\bAn? ([a-z]+) (?:creature )?(?:who|that) takes damage from this attack must": r"If the target is a \1, it must",
    r"\bif the target (?:creature )?is (?:a )?(humanoid) it must": r"if the target is a \1, it must",
    r"\b([Ii]f (?:the )?target is [\w ]{1,60}?)(?: it)?(?<! and)(?<! or) (must make|makes a|is cursed|ignites)\b": (
        r"\1, it \2"
    ),
    r"\b([Ii]f (?:the )?target is [\w ]{1,40}): grappled": r"\1, it is grappled",
    rf"(?:(?<=\. )|(?<=and )|(?<=, ))(?:[Tt]arget(?: is)?|it is) ([a-z][^.()]{{1,90}}?) "
    rf"\(({_SAVE}) (?:negates|not)[^()]*+\)": (r"the target must make a \2 save or be \1"),
    rf"(?<=and )((?:{'|'.join(LASTING)})[^.()]{{0,50}}) \(({_SAVE}) (?:negates|not)[^()]*+\)": (
        r"the target must make a \2 save or be \1"
    ),
    rf"\b[Tt]arget's ((?:hp max|speed)[^.()]{{1,90}}?) \(({_SAVE}) (?:negates|not)[^()]*+\)": (
        r"The target must make a \2 save or its \1"
    ),
    r"\b(equal to \w+)(?<! damage) taken": r"\1 damage taken",
    r",? (?:and|plus) (?:the target (?:suffers|takes) )?(\d+ \([^()]{1,20}\)) ongoing ([a-z ]{1,30}? damage|damage)": (
        r", and the target takes \1 \2 at the start of each of its turns"
    ),
    r"\band (?:it |[a-z]+ )?attaches to (?:the )?target(?:'s \w+)?": "and the attacker attaches to the target",
    r"\b(reduced by [1-9]\d) (?=until|for )": r"\1 feet ",
    r"\bAn? (surprised|prone|frightened|grappled) (?:target|creature) takes(?= an )": r"If the target is \1, it takes",
    rf"\b(?:Any?|A|Each) (?:creature|target){_STRUCK}": "The target ",
    rf"\b(?:Any?|A) ((?:(?!creature |target )[\w-]+ ){{0,3}}[\w-]+){_STRUCK}": r"If the target is a \1, it ",
    r"\bA Large,? Medium, or Small target is\b": "If the target is Large or smaller, it is",
    r"\ban up to (Small|Medium|Large|Huge) creature": r"a \1 or smaller creature",
    r"\b(grappled) (if [\w ]{1,40}) (\(escape DC \d\d?\))": r"\1 \3 \2",
    r"\b(If (?:the )?target is \w+ or smaller) (?=grappled)": r"\1, it is ",
    r"\b(If [^.,]{1,90} before (?:the|this) attack), it deals an": r"\1, the attack deals an",
    r"\btakes (?=extra \d)": "takes an ",
    r"\bof is next turn": "of its next turn",
    rf"(?<=disadvantage on )((?i:{ABILITY})) and ((?i:{ABILITY})) (checks|saving throws)": r"\1 \3 and \2 \3",
    r"\bFail: ": "On a failure, ",
    r"\buntil (?=grapple ends)": "until the ",
    r"\b(The t|T|the t)arget and (each creature within \d+ (?:feet|ft\.) of (?:it|the target)) (must [^.]{1,200})": (
        r"\1arget \3. So must \2"
    ),
    r"\b(If [\w ]{1,30} has advantage on the attack roll), it deals an (?:extra|additional)": (
        r"\1, the target takes an extra"
    ),
    r"(?<=\) )(\w+) damage,? or (\w+ damage \([^()]{1,30} choice\))": r"\1 or \2",
    r" \([\w' ]{1,30} choice\)(?=,? and (?:the target|it) )": "",
    r"\bplus an additional ": "plus ",
    r"\b(?:Strength|Dexterity|Constitution|Wisdom)(?=saving)|(?<= )\d\d?(?=minute|hour)": r"\g<0> ",
    r"\b((?:Until (?:this |the )?grapple ends|While grappled),?) (target|creature) (?:is )?restrained": (
        r"\1, the target is restrained"
    ),
    r"(?<=restrained)(?<![Tt]he restrained)(?<![Aa] restrained) (?=[a-z]+ can(?:'t)? )": ", the ",
    rf"(?:(?<=\. )|(?<=and ))[Tt]arget ((?:{'|'.join(LASTING)})[^.()]{{0,50}}) \(({_SAVE})\)": (
        r"the target must make a \2 save or be \1"
    ),
    r" or [a-z]+ \([\w' ]{1,30} choice\)(?= and )": "",
    r"\b(equal to (?:the )?\w+)(?<! damage) dealt": r"\1 damage dealt",
    r"\bif its (?=\w+ or smaller)": "if it is ",
    r"\b(If [\w ]{1,30} scores a critical hit) (?:the )?target ": r"\1, the target ",
    rf"\b(If (?:the )?target is [\w ]{{1,40}}) (?={_SAVE} save or)": r"\1, it must make a ",
    r" takes a wound that deals (\d+ \([^()]{1,20}\)) ongoing ([a-z]+ damage)": (
        r" takes \1 \2 at the start of each of its turns"
    ),
    r"\band (?:an? |the )?([a-z]+) (sticks|lodges) (?:in|into|to) (?:the )?target": r"and the \1 lodges in the target",
    r"\bWhile (?:the )?[a-z]+ is stuck,? (?:the )?target": "While lodged, the target",
    r"(?<=[.,] )and target's ": "and the target's ",
    r"\bswallowed (?:whole|instead)\b": "swallowed",
    r"\bOn a critical hit,": "If the hit is critical,",
    r"\bOn a successful hit,": "On a hit,",
    r"\bDC(?=\d)": "DC ",
    r" hit points? (?:from|due to) (?:bleeding|blood loss) (?=at the)": " hit points ",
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
