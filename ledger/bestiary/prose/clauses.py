"""An action's sentences, and their clauses: `is knocked prone`, or `has the Grappled condition (escape DC 13)`."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ledger.bestiary.prose import damage
from ledger.bestiary.prose.damage import Part
from ledger.bestiary.values import ABILITY_NAMES
from ledger.dice.notation import DAMAGE_TYPES
from ledger.model.stats import LASTING, Value

# States that the rules give no meaning. They become effects of that name, so that the table sees them.
MARKS = ("cursed", "diseased", "swallowed", "engulfed", "possessed")
ABILITY = rf"(?:{'|'.join(ABILITY_NAMES.values())}|{'|'.join(ABILITY_NAMES)})\b"
GRIP = r"(?:(?:this|the|that) )?grapple(?:d condition)?"
_STATE = rf"(?:{'|'.join([*LASTING, 'prone', 'grappled', *MARKS])})\b"
_ESCAPE = (
    r"(?: ?\( ?(?:escaped?:? )?(?:dc:? ?)?(?P<dc>\d\d?)(?: to escape)?(?P<aside>[,;]? (?!ft"
    r"|feet)[a-z][^()]{1,80})? ?\){1,2}"
    r"|,? escape dc (?P<bare>\d\d?)\b)?"
)
_BY = r"(?: (?:by|with|of) (?:(?!(?:and|as|until|for|if|unless|while|or)\b)[\w'-]++ ?){1,4}(?<! ))?"
_ITS = r"(?:its|(?:the |that )?(?:\w+ed )?(?:target|creature|victim|attacker)'?s)"
_EACH_TURN = re.compile(rf"(?i) at the (?:start|beginning) of (?:each of )?{_ITS} turns?\b")
_NEXT_TURN = re.compile(rf"(?i) at the (?:start|beginning) of {_ITS} next turn\b")
_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_DURATION = re.compile(
    r"(?i) ?(?:(?:until|before) (?:the (?P<edge>start|beginning|end) of )?"
    rf"(?:(?P<own>{_ITS}|their)|(?P<other>his|her|(?:the )?(?:(?!(?:or|and|its?|is)\b)[\w'-]++ ?){{1,5}}?(?<=s |' )))"
    r" ?next turn"
    rf"|(?:for (?:the next )?)?(?P<count>\d\d?|one|an?) (?P<unit>{'|'.join(_ROUNDS)})s?\b"
    rf"|until {GRIP} ends|while (?:it is |so )?grappled(?: (?:in )?this way)?)"
)
_ROLL = (
    rf"(?:all )?(?:(?P<ability>{ABILITY})(?P<based>-based)? )?"
    r"(?P<roll>(?:ability )?checks|saving throws|saves|attack rolls|d20 tests)"
)
_ROLLS = re.compile(rf"(?i)(?:,? and |, )?(?:on )?{_ROLL}")
_ROLL_WORDS = {"checks": ["checks"], "saves": ["saves"], "throws": ["saves"], "rolls": ["to-hit"]}
_ROLL_WORDS["tests"] = ["to-hit", "checks", "saves"]

# What the 2024 layout puts before each result of a save.
LABEL = r"(?:(?:first|second|third|subsequent) )?(?:failure or success|failures?(?: by \d+ or more)?|success)"
_SENTENCE_BREAK = re.compile(
    r"(?<=[.!])(?<![fF][tT]\.) |(?<=[a-z\d]\.)(?=[A-Z][a-z ])|(?<=ft\.) (?=[A-Z])"
    rf"|(?i:(?<!first)(?<!second)(?<!third)(?<!subsequent)(?<! or)(?<! a)(?<!\bon) (?={LABEL}:))"
)
SAVE_2024 = re.compile(rf"(?i)\b(?P<ability>{ABILITY}) sav(?:ing throws?|e) ?: ?(?:dc ?)?(?P<dc>\d\d?)\b")
SAVE_2014 = re.compile(
    r"(?i)\b(?:must (?:then |also |immediately )?(?:succeed (?:on|at)|make(?: on)?|succeed|pass)|"
    r"(?:then )?makes?|to (?:make|succeed on)"
    r"|(?P<fails>that fails))"
    rf" an? (?:successful )?(?:dc ?)?(?P<dc>\d\d?) (?P<ability>{ABILITY}) sav(?:ing throw|e)\b"
    r"(?: against (?:(?!or\b)[\w']++ ?){1,4}(?<! ))?"
)


class Clause(NamedTuple):
    """What one clause does. `changes` are an effect's words, and `words` the action's own, such as `grab`.

    `aside` is a part of the clause that is left to the GM.
    """

    end: int
    gives: tuple[str, ...] = ()
    changes: Mapping[str, Value] = {}
    words: Mapping[str, Value] = {}
    damage: tuple[Part, ...] = ()
    aside: str = ""

    @property
    def lasts(self) -> bool:
        return bool(self.changes or set(self.gives) - {"prone"})


def duration(text: str, at: int) -> tuple[dict[str, Value], int] | None:
    """The words that end an effect, and where they stop. An effect that ends with the grip needs none."""
    found = _DURATION.match(text, at)
    if not found:
        return None
    if found["own"] or found["other"]:
        edge = "end" if (found["edge"] or "").lower() == "end" else "start"
        return {"until": edge if found["own"] else f"my-{edge}"}, found.end()
    if found["unit"]:
        count = int(found["count"]) if found["count"].isdigit() else 1
        return {"rounds": max(count, 1) * _ROUNDS[found["unit"].lower()]}, found.end()
    return {}, found.end()


def _states(found: re.Match[str]) -> Clause | None:
    names = re.findall(_STATE, found["states"].lower())
    gives = tuple(name.title() if name in MARKS else name for name in names if name != "grappled")
    if "grappled" in names:
        return _grab(found)._replace(gives=gives)
    dc = found["dc"] or found["bare"]
    return Clause(found.end(), gives, aside=f"escape DC {dc}{found['aside'] or ''}" if dc else "")


def _grab(found: re.Match[str]) -> Clause:
    dc = found["dc"] or found["bare"]
    aside = f"escape DC {dc}{found['aside']}" if found["aside"] else ""
    return Clause(found.end(), words={"grab": int(dc) if dc else True}, aside=aside)


def _disadvantage(found: re.Match[str]) -> Clause | None:
    changes: dict[str, Value] = {}
    at = found.end()
    while roll := _ROLLS.match(found.string, at):
        ability = (roll["ability"] or "").lower()[:3]
        for word in _ROLL_WORDS[roll["roll"].lower().split()[-1]]:
            # The ledger has no word for a change to the attack rolls of just one ability.
            if ability and word == "to-hit":
                return None
            changes[f"{ability}-{word}" if ability else word] = "dis"
        at = roll.end()
    return Clause(at, changes=changes) if changes else None


def _kinds_of_roll(text: str) -> list[str]:
    kinds = {"attack": "to-hit", "sav": "saves", "check": "checks"}
    return [word for kind, word in kinds.items() if kind in text.lower()]


def _hindering(found: re.Match[str]) -> Clause:
    """A die off the next roll, which may be of several kinds."""
    changes = dict.fromkeys(_kinds_of_roll(found["rolls"]), f"-1{found['die']}")
    return Clause(found.end(), changes=changes, words={"once": True})


def _on_its_next(found: re.Match[str]) -> Clause:
    return Clause(found.end(), changes=dict.fromkeys(_kinds_of_roll(found["rolls"]), "dis"), words={"once": True})


def _barring(found: re.Match[str]) -> Clause:
    barred = {said: word for said, word in _BARRED.items() if said in found["what"].lower()}
    name = f"No {'s or '.join(barred)}s"
    return Clause(found.end(), (name,), {"cannot": ",".join(barred.values())})


def _marking(found: re.Match[str]) -> Clause:
    """A state that the book has made up. Its next sentences may give it a meaning, and so may another page."""
    mark = found["mark"].lower()
    return Clause(found.end(), (mark.title(),), aside=f"whatever else comes of being {mark}{found['by'] or ''}")


def _giving(*gives: str, **changes: str) -> Callable[[re.Match[str]], Clause]:
    """The values may name the pattern's groups."""
    return lambda found: Clause(found.end(), gives, {word: found.expand(value) for word, value in changes.items()})


def _saying(changes: Mapping[str, Value], **words: Value) -> Callable[[re.Match[str]], Clause]:
    return lambda found: Clause(found.end(), changes=changes, words=words)


def _moving(found: re.Match[str]) -> Clause:
    return Clause(found.end(), words={found["how"].lower(): int(found["ft"])})


def _sapping(found: re.Match[str]) -> Clause:
    return Clause(found.end(), words={"saps": (found["type"] or "all").lower()})


def _lowering(word: str) -> Callable[[re.Match[str]], Clause]:
    return lambda found: Clause(found.end(), words={word: (found["dice"] or found["bare"]).replace(" ", "")})


_DICE = r"(?:\d\d? \((?P<dice>[1-9]d[1-9]\d?(?: ?\+ ?\d\d?)?)\)|(?P<bare>[1-9](?:d[1-9]\d?)?)\b)"
MONSTER = (
    r"(?:the (?!target|creature)|(?-i:(?=[A-Z])(?!The |It |If |A |Target )))(?:(?!can\b|and\b|may\b)[\w'-]++ ){1,4}?"
)
_WHOM = r"(?:(?!(?:and|if|unless|or|as|in|on|provided|until|to)\b)[\w'-]++ ?){1,4}(?<! )"
_HOW_FAR = (
    r"(?: back| horizontally| away)?(?: up to)? (?P<ft>[1-9]\d{0,2}) (?:feet|ft\b\.?)"
    r"(?: (?:straight|directly|horizontally|in a (?:straight line|horizontal direction)(?! of)"
    r"|away|back(?:ward)?|closer"
    rf"|(?:from|towards?|(?<=closer )to|to(?= (?!an? |the (?:ground|side)))) {_WHOM}"
    r"|in (?:a|any) direction(?: of [\w' ]{1,30} (?:choice|choosing))?"
    rf")\b){{0,4}}+"
)
_NEXT_ROLL = r"(?:attack(?: roll)?|saving throw|save|ability check)"
_NEXT_ROLLS = rf"(?:the|its) next (?P<rolls>{_NEXT_ROLL}(?:,? (?:or )?{_NEXT_ROLL}){{0,2}})(?: it makes)?"
_BARRED = {"bonus action": "bonus", "reaction": "react", "opportunity attack": "opportunity", "spell": "cast"}
_DEED = rf"(?:(?:take|use|make|cast) )?(?:a |any )?(?:{'|'.join(_BARRED)})s?"
_TIMED = r"(?= until | for (?:\d|one ))"
_CANNOT = r"(?:can'?s?t|cannot|(?:is|be) unable to|loses? the ability to)"
_SPEED = rf"{_ITS} (?:walking )?speed"
_PATTERNS: dict[str, Callable[[re.Match[str]], Clause | None]] = {
    rf"(?:(?:has|have|having|gains?) |(?<=\) and ))the "
    rf"(?P<states>{_STATE}(?:,? (?:and )?{_STATE}){{0,4}}) conditions?{_ESCAPE}": _states,
    r"(?:(?:is|are|be|being|becom(?:es?|ing)|fall(?:s|ing)?) )?(?:(?:also|\w+ly|then|knocked) ){0,3}"
    rf"(?P<states>{_STATE}){_BY}{_ESCAPE}": _states,
    rf"{MONSTER}(?:grapples|gives(?= .{{2,10}} the grappled)) (?:it|the target)"
    rf"(?: the grappled condition)?{_ESCAPE}": _grab,
    rf"{MONSTER}knocks (?:it|the target) prone": _giving("prone"),
    r"(?:has|have|suffers?) disadvantage (?=on )": _disadvantage,
    rf"(?:has|have|suffers?) disadvantage on {_NEXT_ROLLS}": _on_its_next,
    rf"(?:(?:has|have|gains?) vulnerability|(?:is|be|becomes?) vulnerable) to ({'|'.join(DAMAGE_TYPES)}) damage": (
        _giving(vulnerable=r"\1")
    ),
    r"(?:(?:must )?subtracts? (?:1|a )|must roll a 1?)(?P<die>d\d\d?)"
    rf"(?: and subtract the number rolled)? from {_NEXT_ROLLS}": _hindering,
    r"attack(?: roll)?s (?:made )?against (?:it|the target) have advantage": _giving(attacked="adv"),
    r"the next attack roll (?:made )?against (?:it|the target)(?= before .{1,60} turn has advantage)": _saying(
        {"attacked": "adv"}, once=True
    ),
    rf"(?:ha(?:s|ve) )?{_SPEED} (?:decreases|(?:is )?reduced) by ([1-9]\d?) (?:feet|ft\.?)": _giving(speed=r"-\1"),
    rf"(?:ha(?:s|ve) )?{_SPEED} (?:is )?(?:halved|reduced by half)": _giving(speed="half"),
    rf"(?:ha(?:s|ve) )?{_SPEED} (?:(?:is )?reduced to|is|becomes|drops to) 0(?: feet| ft\.?)?": _giving(speed="0"),
    r"takes? a -([1-9]) penalty to (?:its )?ac\b": lambda found: Clause(found.end(), changes={"armor": -int(found[1])}),
    r"(?:gains?|suffers?|takes?) (?:one|1|a) (?:level of (?:exhaustion|fatigue)|exhaustion level)": _saying(
        {}, exhausts=1
    ),
    r"(?<=or )die(?=$|,)|^die(?=$|,)": _saying({}, slays=True),
    r"(?:drops?|(?:is|be) reduced) to 0 (?:hit points|hp)(?=$|,)": _saying({}, drops=True),
    rf"(?:have )?{_ITS} str(?:ength)?(?: score)? (?:(?:is )?reduced|decreases) by {_DICE}": _lowering("saps-str"),
    rf"(?:have )?{_ITS} (?:hit point|hp) maximum (?:(?:is )?reduced|decreases) by {_DICE}(?=$|,| and)": (
        _lowering("withers")
    ),
    rf"(?:{_CANNOT} breathe|begins? (?:to suffocate|suffocating))(?=$|, (?!speak)| and)": _giving("Suffocating"),
    rf"{_CANNOT} breathe(?:, speak, or cast spells with verbal components| or speak)": (
        _giving("Suffocating", cannot="speak")
    ),
    rf"{_CANNOT} speak(?: or cast spells with verbal components)?{_TIMED}": _giving("No speech", cannot="speak"),
    r"(?:falls?|is knocked) asleep": _giving("unconscious"),
    rf"{MONSTER}lodges in the target": _giving("Lodged"),
    r"starts burning": _giving("Burning", ongoing="1d4 [fire]"),  # The 2024 rules define burning.
    r"ignites?\b|catch(?:es)? (?:on )?fire": _giving("Burning"),
    r"(?:receives?|suffers?) an? (?:\w+ )?wound": _giving("Wounded"),
    rf"{_CANNOT} (?P<what>{_DEED}(?: (?:or|and) {_DEED})?){_TIMED}": _barring,
    rf"{_CANNOT} (?:regain (?:hit points|hp)|be healed){_TIMED}": _giving("No healing", cannot="heal"),
    r"(?:contracts?|(?:is|be|becomes?) infected with) (?:a|the(?: [\w'-]++){0,3}?) disease"
    r"|contracts?(?: [\w'-]++){1,4}(?=$|,| \((?:see|above))": _giving("Diseased"),
    rf"{MONSTER}swallows the target": _giving("Swallowed"),
    rf"{MONSTER}attaches (?:itself )?to (?:it|the target)": _giving("Attached"),
    rf"(?:(?:is|be|being) )?(?:also )?(?P<how>push|pull)ed{_HOW_FAR}": _moving,
    rf"{MONSTER}(?P<how>push|pull)e?s (?:it|the target){_HOW_FAR}": _moving,
    rf"(?:have )?{_ITS} (?:hit point|hp) max(?:imum)? (?:(?:is )?reduced|decreases) by "
    r"(?:(?:an |the )?amount equal to |the amount of )?(?:the )?"
    rf"(?:(?P<type>{'|'.join(DAMAGE_TYPES)}) )?damage (?:taken|dealt|it takes)": _sapping,
    r"the grapple(?:d conditions?)? ends?|(?:which )?(?:is )?no longer grappled|isn't grappled": _saying(
        {}, frees=True
    ),
    r"(?:(?:can|must) (?:also )?repeat|repeats) (?:the|this|its) sav(?:e|ing throw) (?:at the end of|on) "
    rf"(?:(?:each of )?{_ITS} turns?|its next turn)(?: if it(?: is|'s) still \w+)?"
    r"(?:,? ending [\w ]{1,70} (?:on|with) a success(?:ful save)?)?"
    r"|(?:at which point|when) it repeats the save": _saying({}, repeat=True),
    # Last, so that any state with a meaning has been tried.
    r"(?:is|be|becom(?:es?|ing)) (?P<mark>(?:coated|covered|infected|infested|afflicted|entangled|impaled|marked)\b"
    rf"|(?!{_STATE}|reduced|halved|affected|transformed|polymorphed)[a-z]{{3,20}}ed{_TIMED})"
    r"(?P<by> (?:in|with|by)(?: (?!(?:and|as|until|for|if|unless|while|or|that|which)\b)[\w'-]++){1,5})?": _marking,
}
_CLAUSES = [(re.compile(rf"(?i)(?:also )?(?:{pattern})"), read) for pattern, read in _PATTERNS.items()]
_TAKES = re.compile(
    r"(?i)(?:also )?(?:(?:takes?|taking|suffers?|(loses?)|(?:they|the attack) deals?(?= an )) "
    r"(?:(?:an )?(?:extra|additional) )?)?"
    r"(?=\(?\d)"
)
_POINTS = re.compile(r"(?i) (?:hit points|hp)\b")
_KIND = re.compile(rf"(?i) ?(?:points of )?(?:(?:{'|'.join(DAMAGE_TYPES)})(?: or \w++)?(?: damage)?|damage)")


def read(text: str, at: int, name: str, assumed: list[str]) -> Clause | None:
    """The clause that starts here, after its subject."""
    for pattern, reader in _CLAUSES:
        if (found := pattern.match(text, at)) and (clause := reader(found)):
            return clause
    takes = _TAKES.match(text, at)
    first = damage.AMOUNT.match(text, takes.end()) if takes else None
    if not takes or not first:
        return None
    parts, end, passed = damage.starting_with(first, name, assumed)
    if takes[1] and (points := _POINTS.match(text, end)):
        end = points.end()
    elif takes[1] or passed or not _KIND.fullmatch(first["what"]):
        return None
    if not (parts := damage.checked(parts, name, assumed)):
        return None
    if each_turn := _EACH_TURN.match(text, end):
        return Clause(each_turn.end(), changes={"ongoing": damage.labelled(parts)})
    if once := _NEXT_TURN.match(text, end):
        return Clause(once.end(), changes={"ongoing": damage.labelled(parts)}, words={"once": True})
    return Clause(end, damage=tuple(parts))


def sentences(text: str) -> list[str]:
    return [part for each in _SENTENCE_BREAK.split(text) if (part := each.strip(" ,;").removesuffix(".").rstrip())]
