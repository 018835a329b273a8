"""Weapons and the number of attacks, from the prose of a stat block's actions."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.bestiary import markup
from ledger.bestiary.values import plain
from ledger.dice.notation import parse
from ledger.model.creature import Weapon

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
    r"\w*(?:sword|axe|bow|club|hammer|staff|blade|spear|pick)|baton|blowgun|boulder|chain|cleaver|cutlass|dart"
    "|flail|fork|glaive|halberd|harpoon|javelin|katana|lance|mace|maul|morningstar|musket|net|pike|pistol|rapier"
    "|rock|rod|saber|scepter|scythe|shield|sling|trident|weapon|whip"
)
_KIND_PATTERNS = [(kind, re.compile(rf"\b(?:{words})s?\b")) for kind, words in [*_KINDS.items(), ("other", _MADE)]]

_REACH = r"(?:melee|ranged)(?:\s(?:or|and)\s(?:melee|ranged)|/ranged)?"
_ATTACK = re.compile(
    rf"(?i)\b(?P<how>{_REACH}\s(?:(?:weapon|spell|magical|or)\s){{0,3}})attack(?:\sroll)?\s?(?=[:.,]?\s?[+-]|:)"
    r"|(?<=[.:]\s)(?=[+-]\d{1,2}\sto\shit\b(?!\swith))"
)
# `Bite +4 (1d6+2)`, as people type them.
_TERSE = re.compile(r"(?<=[^\W\d]):? \(?([+-]\d\d?)(?: to hit)?[ ,/(]{1,4}(?=(?:\d+ \()?\d*d\d)")
_BONUS = re.compile(r"[:., ]*+([+-]?) ?(\d{1,3})(?![\w]| ?ft| ?\+| \d)")
_SUM = r"\d{0,4} ?d ?\d{1,4}(?: ?[+-] ?\d{1,4}(?: ?d ?\d{1,4})?){0,6}"
_AMOUNT = rf"(?:(?P<mean>\d{{1,4}}) ?\((?P<dice>[^()]{{1,60}})\)|\(?(?P<bare>{_SUM}|\d{{1,4}})\b\)?)"
_DAMAGE = re.compile(rf"{_AMOUNT}(?P<what>(?: ?(?!plus\b|and\b)[a-z]+,?){{0,6}}? ?damage\b|(?: (?!plus\b)[a-z]+)?)")
_MORE_DAMAGE = re.compile(
    r"(?:,? or [^.]{1,60}? with two hands[a-z ]{0,30},)?,? ?(?:plus|and|\+) (?:an (?:extra|additional) )?"
)
_CONDITION = re.compile(r",? (?:if|when|while|against|to|on a|at the)\b")

_NUMBERS = {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
_NUMBERS |= {word: n for n, word in enumerate(re.split(" ", "one two three four five six seven eight nine ten"), 1)}
_NUMBER = "|".join(word for word in _NUMBERS if len(word) > 2) + r"|\d\d?"
_COUNT = rf"\b({_NUMBER})\b"
_OR = re.compile(rf"\bor (?=(?:{_NUMBER}|it|the|makes?|uses?|attacks?|can)\b)")
_COUNTED = re.compile(
    rf"{_COUNT}(?: times)? with\b|\battacks (?:up to )?{_COUNT}"
    rf"|(?:{_COUNT}|\b(an?)\b)(?: (?!and\b|of\b)[\w'-]+,?){{0,6}}? attacks?\b(?: with\b)?|\battacks (with)\b"
)


class Action(NamedTuple):
    """`weapon` is what the file's own fields say of it, for when the prose says nothing."""

    name: str
    text: str
    weapon: Weapon | None = None


def kind_of(name: str) -> str | None:
    """The kind of weapon that a name suggests."""
    bare = short_name(name).lower()
    return next((kind for kind, pattern in _KIND_PATTERNS if pattern.search(bare)), None)


def short_name(name: str) -> str:
    """`Bite (Bear Form Only)` is typed as `Bite`."""
    return name.partition("(")[0].strip(" .:") or name


def is_multiattack(name: str) -> bool:
    return re.sub(r"\W", "", name.lower()).startswith("multiattack")


def split(text: str) -> Iterator[Action]:
    """The multiattack and the attacks in running text, whose lines may break anywhere."""
    text = markup.flowing(text)
    if not _ATTACK.search(text):
        text = re.sub(r"(?<=[\w)]), (?=[^\W\d])", "\n", _TERSE.sub(r". \1 to hit. Hit: ", text))
    starts = [found.start() for found in _ATTACK.finditer(text)]
    # `Melee Weapon Attack: +4 to hit` matches twice.
    starts = [at for before, at in zip([-99, *starts], starts, strict=False) if not _continues(text, before, at)]
    if multiattack := re.search(
        r"(?i)(?:^|(?<=[\n.;])\s?|\bactions:? )multi-?attack\b(?: ?\([^()]{0,80}\))?[.:]?", text
    ):
        end = next((at for at in starts if at > multiattack.end()), len(text))
        yield Action("Multiattack", text[multiattack.end() : end][:600])
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        yield Action(_name_before(text[max(start - 200, 0) : start]), text[start:end][:1000])


def _continues(text: str, before: int, at: int) -> bool:
    return at - before < 50 and not re.search(r"\d", text[max(before, 0) : at])


def _name_before(text: str) -> str:
    text = text.rstrip(" \n.:-")
    remark = re.search(r"\s?\([^()]*\)$", text)
    name = re.split(r"\n|[.;!] |(?i:\bactions\b):? ", text[: remark.start()] if remark else text)[-1]
    return " ".join((name + (remark[0] if remark else "")).split())


def weapon(action: Action, assumed: list[str]) -> Weapon | None:
    """The weapon that an action describes, or None if it makes no attack roll."""
    name = short_name(action.name)
    written = plain(markup.flowing("\n".join(markup.lines(action.text[:2000]))))
    text = markup.with_digits(written).lower()
    attack = _ATTACK.search(f". {text}")
    # Farther in, it is some other creature's attack: a summoned sword's, say.
    if not attack or attack.start() > 120:
        return action.weapon
    how, rest = attack["how"] or "", text[max(attack.end() - 2, 0) :]
    ranged = "melee" not in how if how else "range" in rest[:40] and "reach" not in rest[:40]
    bonus = _BONUS.match(rest)
    hit = int(bonus[1] + bonus[2]) if bonus else action.weapon.hit if action.weapon else None
    if hit is None:
        assumed.append(f"{name} hits with the Str modifier (its bonus could not be read)")
    if text != written.lower():
        assumed.append(f"letters in the numbers of {name} are digits")
    kind = "spell" if "spell" in how else guessed_kind(name, ranged, assumed)
    return Weapon(action.name, kind, hit, _damage(rest[bonus.end() if bonus else 0 :], name, assumed), ranged)


def guessed_kind(name: str, ranged: bool, assumed: list[str]) -> str:
    if kind := kind_of(name):
        return kind
    assumed.append(f"{short_name(name)} is {'not ' if ranged else ''}a natural weapon")
    return "other" if ranged else "natural"


def _damage(text: str, name: str, assumed: list[str]) -> str | None:
    """All that every hit deals. What depends on a save, a grip or two hands is the GM's to add."""
    if label := re.search(r"\b(?:hit|damage) ?[:.] ?(?=\(?\d)|\bhit ?: ?", text):
        text = text[label.end() :]
        first = _DAMAGE.match(text) or _DAMAGE.match(re.sub(r"^(?:the target|it) takes ", "", text))
        if not first:
            if re.match(r"\S*\d", text):
                assumed.append(f"{name} deals no damage (its damage could not be read)")
            return None
    else:
        amounts = _DAMAGE.finditer(text[:200])
        first = next((a for a in amounts if "damage" in a["what"] or "d" in (a["dice"] or a["bare"])), None)
        if not first:
            return None
    parts, found = [], first
    while True:
        parts.append(_amount(found, name, assumed))
        joiner = _MORE_DAMAGE.match(found.string, found.end())
        more = _DAMAGE.match(found.string, joiner.end()) if joiner else None
        if not more or "damage" not in more["what"] or _CONDITION.match(more.string, more.end()):
            break
        found = more
    return dice("+".join(parts), name, assumed)


def _amount(found: re.Match[str], name: str, assumed: list[str]) -> str:
    if found["bare"]:
        return found["bare"].replace(" ", "")
    written = found["dice"].replace("plus", "+").replace(" ", "")
    try:
        if abs(mean(written) - int(found["mean"])) > 1:
            assumed.append(f"{name} deals {written}, though its average is printed as {found['mean']}")
    except Refusal:
        assumed.append(f"{name} deals its average of {found['mean']} (its dice could not be read)")
        return found["mean"]
    return written


def dice(text: str, name: str, assumed: list[str]) -> str | None:
    try:
        return str(parse(text))
    except Refusal:
        assumed.append(f"{short_name(name)} deals no damage (its damage could not be read)")
        return None


def mean(text: str) -> int:
    """The average of some dice, rounded down as the books print it."""
    rolled = parse(text)
    return rolled.flat + sum(term.sign * term.keep * (term.sides + 1) for term in rolled.terms) // 2


def attack_count(text: str) -> int | None:
    """The most attacks that a multiattack's first telling sentence allows."""
    text = re.sub(r"\([^()]*\)", "", plain(markup.flowing("\n".join(markup.lines(text[:2000])))).lower())
    for sentence in re.split(r"\.(?: |$)", text):
        if re.search(r"\bas many\b|\ba number of\b|\dd\d", sentence):
            return None
        if count := max(map(_count, _OR.split(sentence))):
            return count
    return None


def _count(choice: str) -> int:
    # After the total comes its breakdown, or what may stand in for part of it.
    total = re.split(
        r"(?<=attacks)(?: ?[:;-]|,? (?:only )?(?:\w+ of which|using)|, (?:each )?(?!and)\w+ with)", choice
    )[0]
    total = re.split(r"\b(?:replac|instead|in place of)", total)[0]
    words = [next(filter(None, found.groups())) for found in _COUNTED.finditer(total)]
    return sum(int(word) if word.isdecimal() else _NUMBERS.get(word, 1) for word in words)
