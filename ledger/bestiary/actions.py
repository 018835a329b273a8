"""An action or a trait as a file gives it, and what its name says."""

import re
from typing import Any, Literal, NamedTuple

from ledger.base.refusal import Refusal
from ledger.bestiary.values import mappings
from ledger.dice.notation import parse
from ledger.model.activity import Activity
from ledger.model.stats import Value
from ledger.model.words import LEGENDARY

Section = Literal["trait", "action", "bonus action", "reaction", "legendary action", "lair action"]

_KINDS = {
    "unarmed": "unarmed|punch|martial arts",
    "dagger": "dagger|knife|knives|dirk|stiletto|shiv",
    "other": "great ?club|heavy club",
    "light": "club|hand ?axe|hatchet|light hammer|sickle|scimitar|short ?sword|hand crossbow",
    "natural": (
        "antler|arm|beak|beard|bite|branch|claw|constrict|crush|drain|fang|fist|foot|gore|hair|head ?butt"
        "|hoof|hooves|horn|jaw|kick|mandible|maw|pincer|proboscis|pseudopod|rake|ram|rend|root|shred|slam"
        "|smother|spit|spine|sting|stinger|stomp|swipe|tail|talon|tendril|tentacle|tongue|touch|tusk|vine"
        "|web|wing"
    ),
}
_MADE = (
    r"\w{0,20}(?:sword|axe|bow|club|hammer|staff|blade|spear|pick)|baton|blowgun|boulder|chain|cleaver|cutlass|dart"
    "|flail|fork|glaive|halberd|harpoon|javelin|katana|lance|mace|maul|morningstar|musket|net|pike|pistol|rapier"
    "|rock|rod|saber|scepter|scythe|shield|sling|trident|weapon|whip"
)
_KIND_PATTERNS = [(kind, re.compile(rf"\b(?:{words})s?\b")) for kind, words in [*_KINDS.items(), ("other", _MADE)]]


class ActionText(NamedTuple):
    """`weapon` is what the file's own fields say of it. The prose beats them, unless they are `trusted`.

    `heading` is the name of the action that it is one choice of, whose uses it shares.
    """

    name: str
    text: str
    weapon: Activity | None = None
    section: Section = "action"
    trusted: bool = False
    heading: str = ""


def listed(data: dict[str, Any], sections: dict[str, Section], text: str = "desc") -> list[ActionText]:
    """From a record that has a list of names and texts under each of these keys."""
    return [
        ActionText(str(item.get("name") or ""), str(item.get(text) or ""), section=section)
        for key, section in sections.items()
        for item in mappings(data.get(key.lower()), key)
    ]


def uses(name: str) -> dict[str, Value]:
    """What the remark after a name says of how often it may be used: `(Recharge 5-6)` or `(3/Day)`."""
    remark = name.partition("(")[2].lower()
    if found := re.search(r"recharges?(?: on| after)?(?: a)? ?([1-6])\b", remark):
        return {"recharge": int(found[1])}
    if found := re.search(
        r"\b([1-9]\d?) ?(?:/|per|times? (?:a|per)) ?(day|long rest|(?:short )?(?:or long )?rest)", remark
    ):
        return {"uses": int(found[1]), "per": "long" if found[2] in ("day", "long rest") else "short"}
    if re.search(r"recharge.* rest", remark):
        return {"uses": 1, "per": "long" if "long" in remark and "short" not in remark else "short"}
    return {}


def legendary_cost(name: str) -> str:
    """Its `spends=`."""
    found = re.search(r"(?i)\((?:costs? )?([2-9])(?: (?:legendary )?actions?)?\)", name)
    return f"{LEGENDARY}:{found[1]}" if found else LEGENDARY


def kind_of(name: str) -> str | None:
    """The kind of weapon that a name suggests."""
    bare = short_name(name).lower()
    return next((kind for kind, pattern in _KIND_PATTERNS if pattern.search(bare)), None)


def short_name(name: str) -> str:
    """`Bite (Bear Form Only)` is typed as `Bite`."""
    return name.partition("(")[0].strip(" .:") or name


def guessed_kind(name: str, ranged: bool, assumed: list[str]) -> str:
    if kind := kind_of(name):
        return kind
    assumed.append(f"{short_name(name)} is {'not ' if ranged else ''}a natural weapon")
    return "other" if ranged else "natural"


def dice(text: str, name: str, assumed: list[str]) -> str | None:
    try:
        return str(parse(text).bound(_unknown))
    except Refusal:
        assumed.append(f"{short_name(name)} deals no damage (its damage could not be read)")
        return None


def _unknown(ability: str) -> int:
    raise Refusal(f"A stat block gives numbers, and not {ability}.")
