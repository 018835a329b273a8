"""What a stat block goes on to say of a hit or a save whose main words have been read.

Each rule takes one phrase off the front of a sentence that was left over, and only if it fits the words so far.
"""

import re
from collections.abc import Callable, Iterable

from ledger.bestiary.prose import damage
from ledger.bestiary.prose.clauses import sentences
from ledger.dice.notation import DAMAGE_TYPES
from ledger.model import words as w
from ledger.model.stats import CREATURE_TYPES, LASTING, Value, items

Words = dict[str, Value]
Rule = Callable[[re.Match[str], Words], Words | None]

_BONDS = {"Swallowed": "swallowed", "Engulfed": "engulfed", "Attached": "attached"}
_COUNTS = {word: number for number, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_PARTS = {
    "WHO": r"(?:(?:the|that|an?|each) (?:\w+ed )?(?:target|creature)|it|target)",
    "NAME": r"(?:the |this |an? )?(?:[\w'-]++ ?){1,4}?",
    "HP": r"(?:hit points?|hp)",
    "DICE": r"\d+ ?(?:\([^()]{1,30}\))?",
    "STATE": rf"(?:{'|'.join(LASTING)})",
    "SAVE": r"sav(?:e|ing throw)",
    "TYPE": rf"(?:{'|'.join(DAMAGE_TYPES)})",
}
# What leads from one phrase to the next, or ties it to an effect that has been given.
_LEAD = re.compile(
    r"(?i)(?:[ ,;-]|(?:and|but|in addition|instead|failure or success:|success:)(?= |,)"
    r"|(?:while (?:it is )?(?P<state>\w+ed)(?: (?:in )?this way)?|until (?:this|the) (?:poison|curse|grapple) ends),)*+"
)
_FACTS = {
    r"(?:if|while|when) (?:bloodied|NAME (?:is bloodied|has half (?:of )?its HP or (?:fewer|less)|"
    r"has half or fewer HP))"
    r"(?<!target is bloodied)": "bloodied",
    r"if the target is bloodied": "other-bloodied",
    r"if (?:NAME ha[ds] advantage on the attack roll|the attack (?:roll had|is made with) advantage)": "advantage",
    r"if the target is surprised": "other-surprised",
    r"if the target is grappled by NAME$": "grip",
    r"if the target (?:doesn't have all|is missing any of) its HP": "other-hurt",
    r"if the target is frightened": "other-frightened",
    r"(?:if|when) the target is prone|against a prone (?:target|creature)": "other-prone",
    r"at range|if thrown|(?:if|when) used (?:to make|as) a ranged attack": "ranged",
    r"(?:while|if) enlarged": "has-enlarge",
}


def pattern(text: str) -> re.Pattern[str]:
    """With each part that is named in capitals written out."""
    return re.compile(re.sub(rf"\b({'|'.join(_PARTS)})\b", lambda found: _PARTS[found[1]], text), re.I)


def facts_of(text: str) -> str | None:
    """Those of an `if` that the ledger can answer."""
    return next((facts for known, facts in _FACTS.items() if pattern(known).fullmatch(text.strip())), None)


def amounts(text: str) -> Words:
    """The `damage=` of some text that starts with an amount."""
    first = damage.AMOUNT.match(text)
    return damage.words(damage.checked(damage.starting_with(first, "", []).parts, "", [])) if first else {}


def placed(words: Words, kind: str, about: str, more: Words) -> Words:
    """`more` in a clause of its own."""
    prefix = w.Place().opening(kind, about, words).prefix
    return {prefix + name: value for name, value in more.items()}


def _lasts(words: Words) -> bool:
    return bool(set(items(words.get("gives"))) - {"prone"} or words.keys() & {"speed", "ongoing"})


def other_dice(text: str, words: Words) -> tuple[str, str] | None:
    """From `or 5 (2d4) damage if ...`: all that the hit then deals, and that `if`.

    One amount takes the place of the first, and any other that the hit deals stays.
    """
    start = re.match(r"(?i)(?:in melee )?(?:or )?(?=\d)", text)
    first = start and damage.AMOUNT.match(re.sub(r"(?<=damage) \+ ", " plus ", text), start.end())
    condition = re.search(r"(?i) (?:if|when|while|with|in an?|against|at range)\b[^,]*+", text)
    if not (start and first and condition and words.get("damage") and "hit" in words):
        return None
    said = damage.AMOUNT.match(first.string.partition(condition[0])[0], start.end())
    new = damage.checked(damage.starting_with(said, "", []).parts, "", []) if said else []
    old = damage.parts_of(str(words["damage"]))
    if not new:
        return None
    if new[1:] and not all(each.type for each in new):
        return None
    is_whole = len(new) > 1 or "plus" in text.partition(condition[0])[0]
    return damage.labelled(new if is_whole else [old[0]._replace(dice=new[0].dice), *old[1:]]), condition[0].strip()


def _instead(found: re.Match[str], words: Words) -> Words | None:
    dice, condition = other_dice(found[0], words) or ("", "")
    if facts := facts_of(condition):
        return placed(words, "if", facts, {"instead": dice})
    return {"versatile": dice} if re.search("(?:two|2|both)[ -]hand", condition) else None


def _cannot(what: str) -> Rule:
    def rule(_: re.Match[str], words: Words) -> Words | None:
        is_timed = _lasts(words) or words.keys() & {"until", "rounds", "grab"}
        return {"cannot": ",".join(dict.fromkeys([*items(words.get("cannot")), what]))} if is_timed else None

    return rule


def _given(*needed: str, **more: Value) -> Rule:
    """It adds these words, if there is already one of those that are `needed`."""
    named = {name.replace("_", "-"): value for name, value in more.items()}
    return lambda _, words: named if not needed or words.keys() & set(needed) else None


def _each_turn(found: re.Match[str], words: Words) -> Words | None:
    dice, own = amounts(found["amount"].replace("hit points", "damage")), "its" in found["whose"].lower().split()
    edge = found["edge"].lower()
    if not dice or not (_lasts(words) or "grip" in words or ("grab" in words and not own)):
        return None
    return placed(words, "when", f"turn-{edge}" if own or "target" in found["whose"] else f"my-{edge}", dice)


def _feeds(found: re.Match[str], words: Words) -> Words | None:
    # `drain` is half of all the damage, so it serves for one type only if there is no other.
    is_all = str(words.get("type")) == (found["type"] or "").strip().lower() and "extra" not in words
    if "damage" not in words or (found["half"] and found["type"] and not is_all):
        return None
    if found["half"] and {"hit", "save"} <= words.keys():  # It would hang on the save.
        return None
    fed: Words = {"drain": True} if found["half"] else {"drains": (found["type"] or "all").strip().lower()}
    return fed | {"as-temp": True} if found["temp"] else fed


def _feeds_on_that(_: re.Match[str], words: Words) -> Words | None:
    """`drains=` does not wait for a hit's save, as what is sapped does."""
    if "saps" in words:
        return None if {"hit", "save"} <= words.keys() else {"drains": words["saps"]}
    return {"drains": "all"} if "type" in words and words.keys().isdisjoint(("save", "extra")) else None


def _fortifies(found: re.Match[str], words: Words) -> Words | None:
    dice = amounts(f"{found['amount']} damage").get("damage")
    return {f"{w.SELF}temp": dice} if dice and "hit" in words and "save" not in words else None


def _breaks_free(found: re.Match[str], words: Words) -> Words | None:
    """From a net or a web. `escape-dc=` would be taken for the grip's, if there were one."""
    if "restrained" not in items(words.get("gives")) or words.keys() & {"grab", "grip", "repeat"}:
        return None
    return {"escape": (found["skill"] or found["ability"][:3]).lower(), "escape-dc": int(found["dc"])}


def _failed_badly(found: re.Match[str], words: Words) -> Words | None:
    if "save" not in words:
        return None
    return placed(words, "if", f"failed-by>={found['by']}", {"gives": found["state"].lower()})


def _wakes(_: re.Match[str], words: Words) -> Words | None:
    if "unconscious" in (words.get("gives"), words.get("worsens")):
        return placed(words, "when", "takes-damage", {"off": True})
    worse = next((name for name, value in words.items() if name.startswith("if ") and value == "unconscious"), None)
    return placed(words, "when", "takes-damage", {"ends": "unconscious"}) if worse else None


def _saves_when_hurt(_: re.Match[str], words: Words) -> Words | None:
    if not (_lasts(words) and "dc" in words):
        return None
    return placed(words, "when", "takes-damage", {"save": words["save"], "dc": words["dc"], "off": True})


def _worsens(found: re.Match[str], words: Words) -> Words | None:
    if not words.get("repeat"):
        return None
    count, unit = found["count"], (found["unit"] or "").lower()
    return {"worsens": found["state"].lower(), "until": None} | (
        {"rounds": int(count) * (600 if unit == "hour" else 10)} if count else {}
    )


def _only_some(found: re.Match[str], words: Words) -> Words | None:
    """An elf is no type, so that part stays the GM's."""
    text = found[0].lower()
    types = [each for each in CREATURE_TYPES if re.search(rf"\b{each}\b", text)]
    if not types or "affects" in words:
        return None
    is_barred = re.search(r"other than|\bnon-?|n't|\bnot\b|neither", text)
    return {
        "affects": ",".join(f"not-other-{e}" for e in types) if is_barred else "|".join(f"other-{e}" for e in types)
    }


_RULES: dict[str, Rule] = {
    r"(?:in melee )?(?:or )?\d[^,]*+": _instead,
    r"only if (?:the target|it) is(?:n't)? (?!.*\b(?:el[fv]|smaller|object))[\w ,'-]{1,80}$": _only_some,
    r"(?:WHO )?can't (?:regain HP|be healed)(?=$|,| and)": _cannot("heal"),
    r"(?:WHO )?can't (?:take|use) reactions(?=$|,| and)": _cannot("react"),
    r"(?:if (?:a|the) (?:creature|target)(?:'s SAVE is successful| successfully saves[^,]*+)[^,]*+, (?:or [^,]*+, )?WHO"
    r"|on a successful SAVE, WHO|the target|a target that (?:succeeds on the SAVE|successfully saves))"
    r" is immune to [^.]{1,90} for (?:the next )?24 hours": lambda _, words: (
        {"immunizes": True} if "save" in words and "hit" not in words else None
    ),
    r"NAME can't take this action again until the start of its next turn": _given(needs="once-a-round"),
    r"NAME regains the same number of HP": _given("damage", drains="all"),
    r"NAME (?:re)?gains (?:a number of )?(?P<temp>temp(?:orary)? )?HP equal to (?P<half>half )?(?:the |amount of )*"
    r"(?P<type>TYPE )?damage"
    r"(?: dealt| taken| caused by its attack| it deals)?": _feeds,
    r"the (?!target|creature)NAME gains (?P<amount>DICE) ?temp(?:orary)? HP$": _fortifies,
    r"(?:a|any) (?:creature|target) reduced to 0 HP by (?:this|the) attack (?:immediately |instantly )?dies"
    r"(?=$|,| and)": lambda _, words: (
        {"slays": "at-0"} if "hit" in words and words.keys().isdisjoint(("save", "upto", "affects")) else None
    ),
    r"(?:NAME|it) has advantage on (?:this|the) attack(?: roll)? (if [^,]*+)$": lambda found, _: (
        {"adv-if": facts} if (facts := facts_of(found[1])) else None
    ),
    r"(?:as an action, )?WHO(?:, including the (?:\w+ed )?target,)? can (?:(?:use|take) (?:its|an) action to )?make a "
    r"dc (?P<dc>\d\d?) (?P<ability>strength|dexterity|str|dex)(?: \((?P<skill>athletics|acrobatics)\))? check, "
    r"(?:freeing|bursting|breaking|escaping) [\w ]{1,60} on a success": _breaks_free,
    r"(?:any|a) creature, including the [\w ]{1,30}, can (?:use|take) (?:its|an) action to (?:free|remove) [\w ]{1,60} "
    r"by succeeding on a dc (?P<dc>\d\d?) (?P<ability>strength|dexterity)(?: \((?P<skill>athletics|acrobatics)\))? "
    r"check$": _breaks_free,
    r"NAME (?:can automatically hit|automatically hits) (?:the )?target with (?:its|his|her) NAME(?=$|,)": (
        _given("grab", hits_if="grip")
    ),
    r"NAME (?:can bite only the grappled creature and has advantage on attack rolls to do so"
    r"|has advantage on (?:[\w ]{1,30} )?attack(?: roll)?s against the (?:grappled )?(?:target|creature))": (
        _given("grab", adv_if="grip")
    ),
    r"(?:WHO )?(?:can't|cannot) (?:speak(?: or cast spells with (?:a )?verbal components?)?"
    r"|cast spells with a verbal component)(?=$|,| and)": _cannot("speak"),
    r"if the attack misses, the target still takes (?P<amount>DICE \w+ damage)": lambda found, words: (
        {"miss": amounts(found["amount"]).get("damage")} if "hit" in words else None
    ),
    r"NAME regains HP equal to that amount": _feeds_on_that,
    r"(?:the|that) target's (?:hit point|hp) maximum (?:is reduced|decreases) by an amount equal to the damage taken": (
        _given("damage", saps="all")
    ),
    r"(?:the|this) reduction lasts until WHO finishes a long rest"
    r"|WHO dies if this \w+ reduces its (?:hit point|hp) maximum to 0": _given("saps"),
    r"WHO dies if (?:this reduces (?:its str(?:ength)?|that score)|its strength is reduced) to 0"
    r"|otherwise, the reduction lasts until WHO finishes a short or long rest": _given("saps-str"),
    r"being underwater doesn't grant resistance (?:to|against) this (?:fire )?damage": _given(scalds=True),
    r"(?:WHO (?:magically )?)?begins to turn to stone": _given("repeat"),
    r"(?:on a failure,|second failure:) WHO (?:is|has the) (?P<state>STATE)(?: condition)?"
    r"(?:,? instead of the \w+ condition,?)?(?: for (?P<count>\d\d?) (?P<unit>minute|hour)s?)?(?=$| until freed)": (
        _worsens
    ),
    r"(?:if (?:the SAVE fails|WHO fails the SAVE) |failure )by (?P<by>\d\d?) or more[,:] (?:while \w+, )?WHO (?:also )?"
    r"(?:is|falls|has the) (?:also )?(?P<state>STATE)(?: condition)?"
    r"(?: while poisoned(?: in this way)?| for the same duration)?(?=$|,)": _failed_badly,
    r"(?:this effect ends for WHO if|WHO wakes up if|or until|which ends early if) WHO takes (?:any )?damage": _wakes,
    r"whenever WHO takes damage, WHO can repeat the SAVE|WHO repeats the save whenever it takes damage": (
        _saves_when_hurt
    ),
    r"(?:WHO )?(?:takes|loses) (?P<amount>DICE[\w ()+]{1,70}?) at the (?P<edge>start|end) of (?:each of )?"
    r"(?P<whose>NAME) turns?": _each_turn,
    r"at the (?P<edge>start|end) of each of (?P<whose>NAME) turns, WHO (?:takes|loses) "
    r"(?P<amount>DICE[\w ]{1,20}?(?:damage|points))(?: due to blood loss)?": _each_turn,
    r"(?:WHO )?has total cover against attacks and other effects outside (?:the )?[\w' -]{1,40}?(?=$|,| and)"
    r"|if NAME dies, (?:an?y?|the) swallowed \w+ (?:is )?no longer (?:has the )?restrained.*"
    r"|NAME (?:can't make [\w ]{1,30} attacks|(?:doesn't|can't) attack)(?=$|,)"
    r"|NAME can detach itself by spending 5 feet of (?:its )?movement"
    r"|(?:WHO|a creature, including the target,)[\w ]{0,40} (?:detach NAME as an action|action to detach NAME)$": (
        _given("grip")
    ),
    r"if NAME takes (?P<least>\d+) damage or more (?:on|in) a single turn from [^,]*+, NAME must succeed on a "
    r"dc (?P<dc>\d+) con\w* SAVE at the end of that turn or regurgitate.*": lambda found, words: (
        {"regurgitates": int(found["least"]), "regurgitate-dc": int(found["dc"])} if "grip" in words else None
    ),
    r"NAME can have only one \w+ (?:swallowed|engulfed) at a time": _given("grip", room=1),
    r"(?:an engulfed \w+ can try to escape|(?:a creature|the target)[^.]{0,80} detach).{0,80}? dc (?P<dc>\d+) str.*": (
        lambda found, words: {"escape-dc": int(found["dc"])} if "grip" in words else None
    ),
}
_COMPILED = [(pattern(text), rule) for text, rule in _RULES.items()]
# It is the GM's to watch, but what follows it may still be read.
_HANDS_FULL = pattern(r"NAME can't [\w' ]{1,50}? (?:(?:an)?other|a different) (?:target|creature)s?(?=,? and )")
_ROOM = pattern(rf"can have (?:only|up to) ({'|'.join(_COUNTS)}) creatures? swallowed")
_ADVANTAGE = pattern(r"\(with advantage (if [^()]*+)\)")
_NEEDS = {
    r"\b(?:one|each|an?) [\w ]{0,30}?(?:creature|target) (?:grappled by NAME\b(?!.*,)|it is grappling)": "grip",
    r"\bone prone (?:creature|target)|\bone creature [\w ]{0,20}that has the prone condition": "other-prone",
    r"\bone frightened creature": "other-frightened",
}
_SPARES = pattern(r"\beach (?:non-(\w+?) ?creature|creature[^.]{0,90}? isn't an? (\w+))")


def read(words: Words, terms: Iterable[str], left: Iterable[str]) -> tuple[Words, list[str]]:
    """The words with all that can be added to them, and the text that is still left."""
    words, said = _with_a_bond(words), " ".join(terms)
    if (found := _ADVANTAGE.search(said)) and (facts := facts_of(found[1])):
        words["adv-if"] = facts
    if "grip" in words and (found := _ROOM.search(said)):
        words["room"] = _COUNTS[found[1].lower()]
    if "hit" not in words and (found := _SPARES.search(said)) and (found[1] or found[2]).lower() in CREATURE_TYPES:
        words["spares"] = (found[1] or found[2]).lower()
    rest = [still for text in left for each in sentences(text) if (still := _unread(each, words))]
    if need := next((facts for text, facts in _NEEDS.items() if pattern(text).search(said)), None):
        words["needs"] = ",".join([need, *items(words.get("needs"))])
    return {name: value for name, value in words.items() if value is not None}, rest


def _with_a_bond(words: Words) -> Words:
    given = items(words.get("gives"))
    mark = next((each for each in given if each in _BONDS), None)
    if mark is None or "grab" in words:
        return dict(words)
    rest = ",".join(each for each in given if each not in (mark, "Suffocating"))  # Nobody breathes in there.
    return words | {"grip": _BONDS[mark], "frees": None, "gives": rest or None}


def _unread(sentence: str, words: Words) -> str:
    """What is left of it once the rules have added to the words."""
    at, passed = 0, ""
    while (lead := _LEAD.match(sentence, at)) and lead.end() < len(sentence):
        state = (lead["state"] or "").lower()
        if state and state not in f"{words.get('gives')} {words.get('grip')} {'grappled' * ('grab' in words)}".lower():
            break
        for known, rule in _COMPILED:
            if (found := known.match(sentence, lead.end())) and (more := rule(found, words)) is not None:
                words |= more
                at = found.end()
                break
        else:
            if not (limit := _HANDS_FULL.match(sentence, lead.end())):
                break
            passed, at = f"{passed}{limit[0]}, ", limit.end()
    else:
        at = len(sentence)
    return (passed + sentence[at:].lstrip(" ,;")).rstrip(", ")
