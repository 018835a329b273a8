"""Markdown, HTML and the marks of a PDF, taken off a stat block's text."""

import html
import re
import unicodedata

from ledger.base.text import MINUS_SIGNS
from ledger.bestiary import dice_roller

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
_LIGATURES = str.maketrans({"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"})
# A scan's l or I for 1 and O for 0: beside a digit, in dice, or alone as a bonus or a score.
_SCANNED = re.compile(
    r"\b(?=[lIOd]{0,4}\d)[\dlIO]{0,3}d?[\dlIO]{1,4}\b|\b[lI]d[lIO]{2}\b|(?<=\+)[lIO]\b|(?<=\(-)[lI]\b"
    r"|\b[lI][lIO]\b(?= ?\([+\d-])"
)
_DIGITS = str.maketrans("lIO", "110")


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
    bare = unlinked(html.unescape(_TAG.sub("", _BREAK.sub(" ", name))))
    return _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", re.sub(r"^#{1,6} ", "", bare.strip())))


def unlinked(text: str) -> str:
    return _LINK.sub(lambda found: found[1] or found[2] or "", _PICTURE.sub("", text)) if "[" in text else text


def repaired(text: str) -> str:
    """With the dashes and quotes that were saved as UTF-8 and opened as something else put back."""
    if "&" in text:
        text = text.replace("&minus;", "−").replace("&#8722;", "−").replace("&#x2212;", "−")
    return text if text.isascii() else _GARBLED.sub(lambda found: _UNGARBLED[found[0]], text)


def lines(text: str) -> list[str]:
    """The lines that a reader would see, with none blank."""
    if "<" in text:
        text = _TAG.sub("", _CELL.sub(" ", _BREAK.sub("\n", text)))
    return [line for raw in text.split("\n") if (line := _bare(raw))]


def _bare(line: str) -> str:
    if "&" in line:
        line = re.sub(r"&#?\w{1,10};", lambda found: html.unescape(found[0]), line)
    line = dice_roller.as_printed(unlinked(repaired(line)))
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
