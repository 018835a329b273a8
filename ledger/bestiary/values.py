"""Numbers, sizes, speeds and lists, in the many ways that stat blocks write them."""

import json
import math
import re
import unicodedata
from fractions import Fraction
from typing import Any

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.base.text import MINUS_SIGNS, shortened
from ledger.model.stats import ABILITIES, ALL_SKILLS, SIZES

ABILITY_NAMES = dict(
    zip(
        ABILITIES,
        ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
        strict=True,
    )
)
SIZE_WORDS = "|".join(SIZES)

_BONUS_NAMES = {skill.replace("-", ""): skill for skill in ALL_SKILLS}
_BONUS_NAMES |= {name: f"{short}-save" for short, long in ABILITY_NAMES.items() for name in (short, long)}
_EMPTY = {"", "-", "--", "---", "na", "n/a", "nan", "none", "null", "nil", "[]", "{}"}
_SHORT_SIZES = {"sm": "small", "med": "medium", "lg": "large", "lrg": "large", "grg": "gargantuan"}
_SHORT_SIZES |= {size[0]: size for size in SIZES} | {"garg": "gargantuan"}
# What follows the number must not be more of it: `2d6`, `1/2`, `12.5` and `1 35` are not 2, 1, 12 and 1.
_WHOLE = re.compile(
    r"([+-]?) ?([0-9]{1,3}(?:,[0-9]{3})++|[0-9]++)(?:[.,]0{1,2})?+(?![\w/]|-$|[.,][0-9]| ?[-+*×/d]? ?\d)"
)
# A code page with no minus sign saves it as `?`. A plus sign is never lost so.
_LOST_MINUS = re.compile(r"(?<![^\s(])(?:\?{1,3}|\ufffd{1,3})(?=\d)|(?<=\d )(?:\?{1,3}|\ufffd{1,3})(?= \d{1,3}\))")
# ftfy leaves a garbled minus sign as it is in a Mac's code page.
_UNGARBLED = {
    garbled: mark
    for mark in "−–—’‘“”"
    for encoding in ("cp1252", "latin-1", "mac-roman", "cp437", "cp850")
    for once in [mark.encode().decode(encoding, "replace")]
    for garbled in (once, once.encode().decode(encoding, "replace"))
    if "\ufffd" not in once + garbled
}
_GARBLED = re.compile("|".join(_UNGARBLED))
_MODES = {"walk": "walk", "fly": "fly", "flight": "fly", "swim": "swim", "climb": "climb", "burrow": "burrow"}
_MODE = re.compile("|".join(_MODES))
_DISTANCE = re.compile(r"(?<![\w.-])(\d{1,7}(?:[.,]\d{1,2})?) ?(ft|feet|foot|'|m\b|meters?|metres?)?(?![\w])")


class Unreadable(Refusal):
    """One record cannot be read. The others in its file still can."""


def unreadable(label: str, value: object, expected: str) -> Unreadable:
    shown = f'"{value}"' if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return Unreadable(f"{label} is {shortened(' '.join(shown.split()))}, which is not {expected}")


def repaired(text: str) -> str:
    """With the dashes and quotes that were saved as UTF-8 and opened as something else put back."""
    if "&" in text:
        text = text.replace("&minus;", "−").replace("&#8722;", "−").replace("&#x2212;", "−")
    return text if text.isascii() else _GARBLED.sub(lambda found: _UNGARBLED[found[0]], text)


def plain(text: str) -> str:
    """One line with plain letters, digits, minus signs and apostrophes."""
    if not text.isascii():
        fractions = repaired(text).replace("½", " 1/2").replace("¼", " 1/4").replace("⅛", " 1/8")
        text = unicodedata.normalize("NFKC", fractions).translate(MINUS_SIGNS).replace("’", "'")
    if "?" in text or "\ufffd" in text:
        text = _LOST_MINUS.sub("-", text)
    return " ".join(text.split())


def is_empty(value: object) -> bool:
    if isinstance(value, str):
        return len(value) < 40 and plain(value).lower() in _EMPTY
    return value is None or value == [] or value == {}


def mapping(value: object, label: str) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    if is_empty(value):
        return {}
    raise unreadable(label, value, "a set of named values")


def mappings(value: object, label: str) -> list[dict[str, Any]]:
    if isinstance(value, list):
        return [mapping(item, f"an item of {label}") for item in value]
    if is_empty(value):
        return []
    raise unreadable(label, value, "a list")


def prose(value: object, label: str) -> str:
    """Text, or a list of texts or of named things, as one lower-case line."""
    if is_empty(value):
        return ""
    if isinstance(value, list):
        return ", ".join(prose(item, label) for item in value)
    if isinstance(value, dict) and (name := value.get("name") or value.get("key") or value.get("index")):
        return prose(name, label)
    if isinstance(value, str):
        return plain(value).lower()
    raise unreadable(label, value, "text")


def whole(value: object, label: str, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> int:
    """A whole number, which a remark may follow: `17 (natural armor)`."""
    number: float | None = None
    if isinstance(value, int | float) and not isinstance(value, bool):
        number = value
    elif isinstance(value, str):
        text = plain(value[:200]).lstrip("'")
        if re.fullmatch(r"\d(\.\d+)?[eE]\+?\d\d?", text):
            number = float(text)
        elif found := _WHOLE.match(re.sub(r"(?i)(?<=\d)(?=(hp|ft)\b)", " ", text)):
            number = int(found[1] + found[2].replace(",", ""))
    if number is None or (isinstance(number, float) and not number.is_integer()):
        raise unreadable(label, value, "a whole number")
    if not least <= number <= most:
        raise unreadable(label, value, f"between {least:,} and {most:,}")
    return int(number)


def truth(value: object) -> bool | None:
    """Yes or no as a sheet writes it; None for anything else."""
    word = plain(str(value)[:20]).lower()
    if word in ("true", "yes", "y", "x", "✓", "✔", "proficient"):
        return True
    return False if word in ("false", "no", "n") or is_empty(value) else None


def size(value: object, label: str) -> str:
    """The first size named, so that a swarm has its own and `Medium or Small` is medium."""
    first = re.match(r"\W*([a-z]*)", prose(value, label))
    word = _SHORT_SIZES.get(first[1], first[1]) if first else ""
    if word not in SIZES:
        raise unreadable(label, value, "a size from tiny to gargantuan")
    return word


def feet(number: float, unit: str) -> int:
    """The books count 1.5 m as 5 ft."""
    return round(number * 10 / 3 if unit in ("m", "meter", "meters", "metre", "metres") else number)


def distance(value: object, label: str, unit: str = "") -> int:
    if isinstance(value, str) and (found := _DISTANCE.match(plain(value[:200]).lower())):
        value, unit = float(found[1].replace(",", ".")), found[2] or unit
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= limits.NUMBER / 4:
        raise unreadable(label, value, "a distance in feet")
    return feet(value, unit)


def speeds(value: object, label: str) -> dict[str, int | None]:
    """Feet for each way of moving, or None where one is named with no figure. Hovering counts as a way."""
    if isinstance(value, dict):
        unit = prose(value.get("unit"), f"{label}.unit")
        found: dict[str, int | None] = {
            mode: distance(value[mode], f"{label}.{mode}", unit) for mode in _MODES if not is_empty(value.get(mode))
        }
        if not found:
            raise unreadable(label, value, "a speed")
        if truth(value.get("hover")) or "hover" in f"{value.get('fly')} {value.get('notes')}".lower():
            found["hover"] = None
        return found
    if isinstance(value, int | float):
        return {"walk": distance(value, label)}
    text = prose([str(part) for part in value] if isinstance(value, list) else value, label)[:1000]
    found = {"hover": None} if re.search(r"(?<!not )(?<!n't )\bhover", text) else {}
    # A remark in brackets gives the speeds of another form, or a count of squares.
    for part in re.split(r"[,;|](?!\d\b)|/|\band\b|(?<=ft\.) (?=[a-z]+ \d)", re.sub(r"\([^()]*\)?", "", text)):
        _read_speed(part, found)
    if not found:
        raise unreadable(label, value, "a speed such as 30 ft.")
    return found


def _read_speed(part: str, found: dict[str, int | None]) -> None:
    """`30 ft.`, `fly 60`, `60 ft. fly`, `fly`, or several with nothing between them."""
    modes = [(mode.start(), _MODES[mode[0]]) for mode in _MODE.finditer(part)]
    figures = list(_DISTANCE.finditer(part))
    if len(modes) == len(figures):
        pairs = [(mode, figure) for (_, mode), figure in zip(modes, figures, strict=True)]
    else:
        pairs = [(next((m for at, m in modes[::-1] if at < f.start()), "walk"), f) for f in figures]
    for mode, figure in pairs:
        if found.get(mode) is None:
            found[mode] = feet(float(figure[1].replace(",", ".")), figure[2] or "")
    for _, mode in modes:
        found.setdefault(mode, None)


def bonuses(value: object, label: str) -> dict[str, object]:
    """The saves and skills, as yet unread. True marks one that is listed with no figure."""
    if isinstance(value, dict):
        return {stat: bonus for name, bonus in value.items() if (stat := bonus_named(name))}
    text = prose(value, label)[:2000]
    found: dict[str, object] = {}
    for word in re.finditer(r"animal.handling|sleight.of.hand|[a-z]+", text):
        if stat := bonus_named(word[0]):
            rest = re.split(r"[,;|}]| (?=[a-z]{3})", text[word.end() :].lstrip("'\":=. ("), maxsplit=1)[0]
            listed_only = not rest or (re.match("[a-z]{3}", rest) and not re.search("[,;]", text))
            found.setdefault(stat, True if listed_only else rest)
    return found


def bonus_named(name: str) -> str | None:
    """`Athletics` is `athletics`, and `Str` or `strength` is `str-save`."""
    return _BONUS_NAMES.get(re.sub("[^a-z]", "", name.lower()))


def rating(value: object) -> float | None:
    """A challenge rating or a level, such as `1/4 (50 XP)`, `0,25` or 10.0."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    text = plain(str(value)[:80]).lower().removeprefix("cr").strip(" '")
    found = re.match(r"(\d\d?/[1-9]|\d\d?(?:[.,]\d+)?(?:e[+-]?\d\d?)?)(?![\w/-]|[.,]\d)", text)
    number = float(Fraction(found[1].replace(",", "."))) if found else None
    return number if number is not None and number <= 50 else None


def proficiency(level: float) -> int:
    """The bonus at a challenge rating or a character level."""
    return 2 + max(math.ceil(level) - 1, 0) // 4
