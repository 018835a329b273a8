"""What the page calls the language's words. One that is not here, such as a new ruleset's, goes by its own name."""

import re
from functools import cache

from ledger.base.text import listed
from ledger.model.stats import ABILITIES
from ledger.model.vocabulary import Verb
from ledger.model.words import Clause
from ledger.session.rulebooks import vocabularies
from ledger.views.words import pool_name

_LINES = {
    "add": "Add a creature", "set": "Edit the sheet", "impose": "Impose a grip", "next": "Pass turns",
    "houserule": "House rules", "roll": "Roll dice", "order": "Turn order", "end": "End the fight",
    "cast": "Cast a spell", "save": "Saving throw", "check": "Check",
    "effect": "Give an effect",
}  # fmt: skip
_WORDS = {
    "ac": "AC", "hp": "HP", "maxhp": "Maximum HP", "temp": "Temporary HP", "dc": "DC", "ft": "Feet",
    "pb": "Proficiency bonus", "init": "Initiative", "pc": "Player character", "count": "How many",
    "from": "Copy from", "secret": "Hidden from the players", "proficient": "Trained in unarmed combat",
    "unarmed": "Unarmed damage", "attacks": "Attacks a turn", "carrying": "Full hands", "caster": "Casts with",
    "spell-dc": "Spell DC", "spell-hit": "Spell attack", "grapple-dc": "Grapple DC", "limb-ac": "Limb AC",
    "limb-hp": "Limb HP", "resist": "Resists", "immune": "Immune to", "vulnerable": "Vulnerable to",
    "with": "Weapon", "weapon": "Name", "hit": "To hit", "damage": "Damage", "extra": "Extra damage",
    "for": "Damage", "type": "Damage type", "crit": "A critical hit", "half": "Half on a save", "heal": "Healing",
    "using": "Along with", "drain": "The actor regains half", "gives": "Effect or condition", "ends": "Ends effects",
    "grab": "Grabs: yes, or a DC", "upto": "Up to size", "frees": "Ends every grip", "dashes": "Dashes",
    "push": "Pushes (ft)", "pull": "Pulls (ft)", "saps": "Lowers the HP maximum",
    "limb": "At the limb that holds", "against": "Against its skill", "by": "Source", "off": "Take it away",
    "to-hit": "Its attacks", "attacked": "Attacks on it", "saves": "Its saves", "checks": "Its checks",
    "armor": "AC change", "grows": "Sizes grown", "deals": "Deals more", "takes": "Takes more",
    "ongoing": "Damage each turn", "melee": "Deals more only in melee", "mobile": "Only while it can move",
    "once": "Until it is used once", "repeat": "Saves again each turn", "concentrate": "Needs concentration",
    "interrupt": "Just before the last action", "reaction": "As a reaction", "force": "Waive the turn and the cost",
    "outcome": "Decide it yourself", "after": "Only if step stands", "rolled": "Dice, one by one",
    "flat": "One die only", "then": "Only if the last action stands", "verb": "Kind",
    "in-place": "Now, not before the last action", "cannot": "It cannot", "ignores-cover": "Ignores cover",
    "uses": "Uses", "per": "Comes back", "spends": "Spends from pool", "needs": "Only if", "always": "Always on",
    "targeted": "Needs a target", "max": "When full", "left": "Left now", "if": "Only if", "on": "Falls on",
    "into": "Into", "summons": "What it summons", "cr": "Challenge rating",
    "temporary": "As temporary HP", "hit-dice": "Hit dice each", "length": "Length",
    "same": "In the rest that was just taken",
}  # fmt: skip
_CHOICES = {
    "until": {
        "start": "Its next turn starts", "end": "Its next turn ends", "my-start": "The source's turn starts",
        "my-end": "The source's turn ends", "down": "It drops",
    },
    "cannot": {"stand": "Stand up", "heal": "Regain HP", "react": "Take reactions"},
    "per": {"turn": "As its turn starts", "short": "With a short rest", "long": "With a long rest"},
    "cost": {"bonus": "Bonus action"},
    "verb": {"cast": "Spell", "act": "Other"},
}  # fmt: skip
# How a word reads in a list of them, where its label and its value would not do.
_PHRASES = {
    "hit": "{} to hit", "damage": "{} damage", "extra": "{} extra damage", "type": "{}", "save": "{} save",
    "heal": "heals {}", "grab": "grabs at DC {}", "gives": "gives {}", "ends": "ends {}", "rounds": "for {} rounds",
    "until": "until {}", "attacks": "{} attacks a turn", "push": "pushes {} ft", "pull": "pulls {} ft",
    "upto": "up to {}", "with": "with {}", "cannot": "cannot {}", "uses": "{} uses", "per": "per {}",
    "spends": "spends {}", "if": "if {}", "when": "on {}", "needs": "only if {}",
}  # fmt: skip
# There is no map, so the table says whether these hold.
_MAP_FACTS = {
    "Pack Tactics": "an ally is beside the target", "Martial Advantage": "an ally is beside the target",
    "Sneak Attack": "advantage, or an ally is beside the target", "Sunlight Sensitivity": "in sunlight",
    "Charge": "it charged", "Trampling Charge": "it charged", "Pounce": "it charged",
}  # fmt: skip
_FLAG_PHRASES = {"bonus": "bonus action", "grab": "grabs", "self": "and on itself"}
HINTS = {
    "roll": "adv, dis or +1d4",
    "change": "+10, half or 0",
    "defences": "fire, cold",
    "bonus": "as in +5",
}


def of_verb(verb: Verb) -> str:
    return verb.title or _LINES.get(verb.name) or plain(verb.name)


def of_word(name: str) -> str:
    ability, _, rest = name.partition("-")
    return _WORDS.get(name) or (f"{plain(ability)} {rest}" if ability in ABILITIES and rest else plain(name))


def of_box(name: str, value: str) -> str:
    return f"“{of_word(name)}” {value}".strip()


def of_clause(clause: Clause) -> str:
    return f"{clause.kind.capitalize()} {listed(clause.about.replace('-', ' ').replace('|', ' or ').split(','))}"


def of_rider(name: str) -> str:
    return f"{name}: {_MAP_FACTS[name]}" if name in _MAP_FACTS else name


def of_level(level: int) -> str:
    return f"Level {level}" if level else "Cantrip"


def of_pool(name: str) -> str:
    return capital(pool_name(name))


def of_choice(word: str, choice: str) -> str:
    return _CHOICES.get(word, {}).get(choice) or plain(choice)


def phrase(name: str, value: str) -> str:
    """`save=dex` reads Dex save. A flag has no value."""
    if name in _options():
        return f"“{plain(name)}” set to {value.replace('-', ' ') if value[:1].isalpha() else value}"
    label = _in_a_sentence(of_word(name))
    if value in ("", "no"):
        return "not " * bool(value) + _FLAG_PHRASES.get(name, label)
    if name == "class":
        return listed(each.replace(":", " ") for each in value.split(","))
    if name in ("until", "save", "caster"):
        value = _in_a_sentence(of_choice(name, value))
    return _PHRASES.get(name, f"{label} {{}}").format(listed(value.split(",")))


@cache
def _options() -> set[str]:
    return {name for each in vocabularies() for name in each.options}


def _in_a_sentence(label: str) -> str:
    first = label.partition(" ")[0]
    return label if (first.isupper() and first != "A") or first.lower() in ABILITIES else label[:1].lower() + label[1:]


def plain(word: str) -> str:
    return capital(" ".join("DC" if each == "dc" else each for each in re.split("[-_]", word)))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
