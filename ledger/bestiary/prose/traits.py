"""The stats that a stat block gives only in its prose: spellcasting, limbs, Evasion and the number of attacks."""

import re
from collections.abc import Iterable

from ledger.bestiary.prose.clauses import ABILITY
from ledger.model.stats import Value

_SPELL_DC = re.compile(r"(?i)\bspell (?:save )?(?:dc )?(\d\d?)\b")
_SPELL_HIT = re.compile(r"(?i)([+-]\d\d?) to hit with spell")
_CASTER = re.compile(rf"(?i)casting ability is ({ABILITY})|using ({ABILITY}) as (?:the|its|his|her) spellcasting")
# `Spellcasting (WIS, DC 12, +4 to hit)`.
_IN_BRIEF = re.compile(r"(?i)spellcasting\W{0,3}\(([^()]{1,80})\)")
_LIMBS = "tendril|tentacle|vine|tongue|arm|root|pseudopod|strand|filament|limb|pincer|claw|chain"
_LIMB = re.compile(
    rf"(?i)\b(?:each|the|a) (?P<limb>{_LIMBS})(?: can be (?:attacked|damaged)[^.()]{{0,80}}\(| has )"
    r"ac (?P<ac>\d\d?)(?:[;,]|,? and) (?:hp (?P<hp>\d{1,3})|(?P<points>\d{1,3}) (?:hit points|hp))"
    r"[;,]? ?(?P<more>[^.()]{0,200}+)\)?\.?"
)
_MAGICAL = re.compile(r"(?i)\bweapon attacks are magical\b")

NUMBERS = {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
NUMBERS |= {word: n for n, word in enumerate(re.split(" ", "one two three four five six seven eight nine ten"), 1)}
_NUMBER = "|".join(word for word in NUMBERS if len(word) > 2) + r"|\d\d?"
_COUNT = rf"\b({_NUMBER})\b"
_OR = re.compile(rf"\bor (?=(?:{_NUMBER}|it|the|makes?|uses?|attacks?|can)\b)")
_COUNTED = re.compile(
    rf"{_COUNT}(?: times)? with\b|\battacks (?:up to )?{_COUNT}"
    rf"|(?:{_COUNT}|\b(an?)\b)(?: (?!and\b|of\b|(?:{_NUMBER})\b)[\w'-]++,?){{0,6}}? attacks?\b(?: with\b)?"
    r"|\battacks (with)\b"
)
# `and one bite`: a name and any count, with the word "attack" left unsaid.
_BARE = re.compile(
    rf"(?:^|(?<=makes )|(?<=and )|(?<=, ))(?P<count>(?:{_NUMBER}|an?) )?(?P<name>(?:(?!and\b"
    rf"|or\b)[\w'-]++ ?){{1,3}})(?=$|,|and )"
)
# After the total comes its breakdown, or what may stand in for part of it.
_BREAKDOWN = re.compile(
    r"(?<=attacks)(?: ?[:;-]|,? (?:only )?(?:\w++ of which|using)|, (?:each )?(?!and)\w++ with)"
    r"|\b(?:replac|instead|in place of)"
)


def spellcasting(text: str) -> dict[str, Value]:
    if "spell" not in text.lower():
        return {}
    stats: dict[str, Value] = {}
    if brief := _IN_BRIEF.search(text):
        if ability := re.search(rf"(?i)\b({ABILITY})\b", brief[1]):
            stats["caster"] = ability[1].lower()[:3]
        for name, pattern in (("spell-dc", r"(?i)\bdc ?(\d\d?)\b"), ("spell-hit", r"([+-]\d\d?)\b")):
            if figure := re.search(pattern, brief[1]):
                stats[name] = int(figure[1])
    if dc := _SPELL_DC.search(text):
        stats["spell-dc"] = int(dc[1])
    if hit := _SPELL_HIT.search(text):
        stats["spell-hit"] = int(hit[1])
    if caster := _CASTER.search(text):
        stats["caster"] = (caster[1] or caster[2]).lower()[:3]
    return stats


def limb(text: str) -> tuple[dict[str, Value], str]:
    """The AC and HP of what it holds with, and the text without them."""
    found = _LIMB.search(text)
    if not found or not (hp := int(found["hp"] or found["points"])):
        return {}, text
    more = f"A {found['limb']} has {found['more']}." if found["more"] else ""
    return {"limb-ac": int(found["ac"]), "limb-hp": hp}, f"{text[: found.start()]}{more}{text[found.end() :]}"


def has_magical_weapons(text: str) -> bool:
    return bool(_MAGICAL.search(text))


def is_evasion(name: str, text: str) -> bool:
    return name.lower() == "evasion" and "dex" in text.lower() and "no damage" in text.lower()


def is_multiattack(name: str) -> bool:
    return re.sub(r"\W", "", name.lower()).startswith("multiattack")


def attack_count(text: str, weapons: Iterable[str] = ()) -> int | None:
    """The most attacks that a Multiattack allows, by its first sentence that gives a number."""
    known = {_stem(name) for name in weapons}
    for sentence in re.split(r"\.(?: |$)", re.sub(r"\([^()]*+\)", "", text.lower())):
        if re.search(r"\bas many\b|\ba number of\b|\dd\d", sentence):
            return None
        if most := max(_count_in(choice.strip(), known) for choice in _OR.split(sentence)):
            return most
    return None


def _stem(name: str) -> str:
    return name.lower().strip().removesuffix("s")


def _count_in(choice: str, known: set[str]) -> int:
    total = _BREAKDOWN.split(choice)[0]

    def in_full(found: re.Match[str]) -> str:
        is_a_weapon = _stem(found["name"]) in known and (found["count"] or "attack" not in total)
        return f"{found['count'] or 'one '}{found['name'].rstrip()} attack " if is_a_weapon else found[0]

    total = _BARE.sub(in_full, total)
    words = [next(filter(None, found.groups())) for found in _COUNTED.finditer(total)]
    return sum(int(word) if word.isdecimal() else NUMBERS.get(word, 1) for word in words)
