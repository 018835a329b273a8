"""Markdown, HTML, Dice Roller's codes, 5etools' tags and the marks of a PDF, taken off a stat block's text."""

import html
import re
import unicodedata

from ledger.base.text import MINUS_SIGNS
from ledger.bestiary.values import ABILITY_NAMES, repaired

LONGEST_NAME = 120
_BREAK = re.compile(r"(?i)<(?:br|/p|/div|/li|/tr|/h\d)\b[^<>]{0,200}>")
_CELL = re.compile(r"(?i)</t[dh]>")
_TAG = re.compile(r"</?[a-zA-Z!][^<>]{0,2000}>")
_PICTURE = re.compile(
    r"!\[[^\[\]]{0,300}\](?:\([^()]{0,2000}\))?"
    r"|!\[\[(?=[^\[\]]{0,300}?\.(?i:png|jpe?g|webp|gif|svg|avif|bmp)\b)[^\[\]]{0,400}+\]\]"
)
_LINK = re.compile(r"\[([^\[\]]{0,300})\]\([^()]{0,2000}\)|\[\[(?:[^\[\]|]{0,300}\|)?([^\[\]|]{0,300})\]\]")
_LAYOUT = re.compile(
    # Homebrewery's blocks, page breaks and spacers; code fences; a drawn table's rules.
    r"\{\{[\w,:#%=-]*+|\}\}|\\(?:page|column)\w*|::+|^(?:```|~~~|\+[-=]{3}).*"
    # Obsidian's callouts, block marks and icons.
    r"|\[![\w| -]{1,40}\][+-]?|^\^[\w-]{1,60}\s*+$|(?<!\S):[A-Z][a-z]{1,2}[A-Z]\w{1,40}:"
)
_LEADER = re.compile(r"^(?:[>#\s|•▪●]|[-+*](?= \D))++")
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,40}m")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BROKEN_WORD = re.compile(r"(?<=[a-zA-Z])-\n(?=[a-z])|(?<=[A-Z]{2})-\n(?=[A-Z]{2})")
_DASH = re.compile(r"(?<=[a-zA-Z])—|(?<=[a-zA-Z] )—(?= [a-zA-Z])")
_EMPHASIS = re.compile(r"(?<![^\W_])(\*{1,3}+|_{1,3}+|`|~~|==)(?=\S)(.{1,200}?)(?<=\S)\1(?![^\W_])")
_LIGATURES = str.maketrans({"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"})
# A scan's l or I for 1 and O for 0: beside a digit, in dice, or alone as a bonus or a score.
_SCANNED = re.compile(
    r"\b(?=[lIOd]{0,4}\d)[\dlIO]{0,3}d?[\dlIO]{1,4}\b|\b[lI]d[lIO]{2}\b|(?<=\+)[lIO]\b|(?<=\(-)[lI]\b"
    r"|\b[lI][lIO]\b(?= ?\([+\d-])"
)
_DIGITS = str.maketrans("lIO", "110")

# Obsidian's Dice Roller plugin.
_FORMULA = r"\d{0,4}d\d{1,4}+(?: ?[+-] ?\d{1,4}+(?:d\d{1,4}+)?){0,6}+"
# The backticks are lost when a note's prose is copied into YAML. The figure is often given again after the code.
_DICE_CODE = re.compile(
    rf"(?P<tick>`)?(?<![\w-])(?<![Hh]it )dice(?:[+-]|-mod)?: ?(?P<formula>{_FORMULA})"
    r"(?P<flags>(?:\\?\|[a-z]{1,12}+(?:\([^()]{0,40}\))?){0,8}+)(?(tick) ?`)"
    r"(?P<aside> \(`?(?P<figure>[\dd +-]{1,80}?)(?P<to_hit> to hit)?`?\))?"
)
_DICE_TEXT = re.compile(r"\|text\(([^()]++)\)")
_D20 = re.compile(r"1?d20([+-]\d\d?)")

# 5etools' tags also turn up in notes and pages that were made from it.
_FIVETOOLS_TAG = re.compile(r"\{@(\w{1,30}+) ?([^{}]{0,2000}+)\}")
_LABELS = {
    "h": "Hit: ", "m": "Miss: ", "hom": "Hit or Miss: ", "actsavesuccess": "Success:", "acttrigger": "Trigger:",
    "actsavesuccessorfail": "Failure or Success:", "actresponse": "Response: ",
    "hityourspellattack": "your spell bonus",
}  # fmt: skip
_FAILURES = {"": "Failure:", "1": "First Failure:", "2": "Second Failure:"}
# Which part of a tag is shown, where that is not the third.
_SHOWN = {"damage": 1, "dice": 1, "quickref": 4, "filter": 0, "link": 0, "book": 0, "adventure": 0, "chance": 1}


def without_controls(text: str) -> str:
    return _CONTROLS.sub(" ", _COLOURS.sub("", text))


def clean_name(name: object) -> str:
    if isinstance(name, bool) or not isinstance(name, str | int):
        return ""
    return " ".join(unicodedata.normalize("NFC", without_controls(str(name))).split())


def unmarked(name: object) -> object:
    """A name without its tags, links and emphasis. A lone `_` or `*` may be part of it."""
    if not isinstance(name, str) or len(name) > 5000:
        return name
    if name.replace(" ", "").isalnum():
        return name.strip()
    bare = unlinked(html.unescape(_TAG.sub("", _BREAK.sub(" ", name))))
    return _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", re.sub(r"^#{1,6} ", "", bare.strip())))


def unlinked(text: str) -> str:
    return _LINK.sub(lambda found: found[1] or found[2] or "", _PICTURE.sub("", text)) if "[" in text else text


def lines(text: str) -> list[str]:
    """The lines that a reader would see, with none blank."""
    if "<" in text:
        text = _TAG.sub("", _CELL.sub(" ", _BREAK.sub("\n", text)))
    return [line for raw in text.split("\n") if (line := _bare(raw))]


def _bare(line: str) -> str:
    if "&" in line:
        line = re.sub(r"&#?\w{1,10};", lambda found: html.unescape(found[0]), line)
    line = dice_codes_as_printed(unlinked(repaired(line)))
    line = _LAYOUT.sub(" ", _LEADER.sub("", without_controls(line)))
    line = re.sub(r"[*_`\\]+", "", line).replace("|", " ").translate(_LIGATURES)
    line = " ".join(line.split()).rstrip(" #")
    return line if re.search(r"[^\s:=#-]", line) else ""


def flowing(text: str) -> str:
    """With the words that a narrow column broke made whole, and plain minus signs."""
    return _BROKEN_WORD.sub("", _DASH.sub(" - ", text).translate(MINUS_SIGNS))


def with_digits(text: str) -> str:
    """`7dl0` as `7d10`."""
    return _SCANNED.sub(lambda found: found[0].translate(_DIGITS), text)


def dice_codes_as_printed(text: str) -> str:
    """`dice:1d6+2|avg|text(5) (1d6 + 2)` as `5 (1d6+2)`, and `dice: d20+4` to hit as `+4` to hit."""
    return _DICE_CODE.sub(_printed, text) if "dice" in text else text


def _printed(code: re.Match[str]) -> str:
    formula, figure = (part.replace(" ", "") for part in (code["formula"], code["figure"] or ""))
    d20 = _D20.fullmatch(formula)
    if d20 and figure == d20[1]:
        return figure + (code["to_hit"] or "")
    if not (code["tick"] or code["flags"] or figure == formula):
        return code[0]
    aside = "" if figure in ("", formula) else code["aside"]
    if shown := _DICE_TEXT.search(code["flags"]):
        return (f"{shown[1]} ({formula})" if shown[1].isdigit() else shown[1]) + aside
    if d20 and code.string.startswith((" to hit", ", reach", ", range"), code.end()):
        return d20[1] + aside
    return formula + aside


def untagged(text: str) -> str:
    """`{@atk mw} {@hit 6} to hit` as the page shows it. Tags may nest."""
    for _ in range(4 if "{@" in text else 0):
        text = _FIVETOOLS_TAG.sub(_shown, text)
    return text


def _shown(found: re.Match[str]) -> str:
    tag, parts = found[1].lower(), found[2].split("|")
    body = parts[0].strip()
    if tag in ("atk", "atkr"):
        ways = " or ".join(way for letter, way in (("m", "Melee"), ("r", "Ranged")) if letter in body) or "Melee"
        return f"{ways} Attack Roll:" if tag == "atkr" else f"{ways} {'Spell' if 's' in body else 'Weapon'} Attack:"
    if tag == "hit":
        return body if body.startswith(("+", "-")) else f"+{body}"
    if tag == "recharge":
        return f"(Recharge {body}-6)" if body not in ("", "6") else "(Recharge 6)"
    labels = {
        "dc": f"DC {body}",
        "actsave": f"{ABILITY_NAMES.get(body, body).title()} Saving Throw:",
        "actsavefail": _FAILURES.get(body, "Subsequent Failures:"),
        "actsavefailby": f"Failure by {body} or More:",
    }
    at = _SHOWN.get(tag, 2)
    return _LABELS.get(tag) or labels.get(tag) or (parts[at] if at < len(parts) and parts[at] else body)
