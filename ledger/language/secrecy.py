"""The ways in which a GM says that a line is secret, besides the plain flag.

Text without quotes would swallow the word, and the line would be published. So wherever the word stands, it becomes
the flag, or the line is refused.
"""

import re
from collections import deque
from collections.abc import Sequence

from ledger.base.refusal import Refusal
from ledger.language.resolver import NameResolver
from ledger.language.tokens import Token, plain

VERBS = ("note", "tag", "roll", "effect", "end", "add", "encounter")

_SECRET = (
    r"(?:top[ -]|in |keep (?:it |this )?)?secret(?:ly)?"
    r"|(?:for (?:the )?)?[gd]m(?:['’]?s)?(?: eyes)?[ -]only|(?:for )?my eyes only"
    r"|(?:not for|(?:hide|hidden|keep) (?:it |this )?from|do(?:n['’]?t| not) (?:tell|show)) (?:the )?players"
)
# These may be no more than text, as in `tag orc hidden`. The last few are slips of the fingers.
_PERHAPS = r"hidden|private(?:ly)?|confidential|secrets|secert|secrt|sercet|seceret|scret"
_ANY = rf"(?:{_SECRET}|{_PERHAPS}|[gd]m)"
# Each match of that has one of these. To look for them first saves most lines the compiling of it.
_STEMS = ("sec", "ser", "scr", "gm", "dm", "eyes", "players", "hidden", "private", "confidential")
_IN_BRACKETS = rf"[(\[{{<*]{{1,3}} ?{_ANY}(?: note| from (?:the )?players)? ?[)\]}}>*]{{1,3}}"
_AS_A_HEADING = rf"{_ANY}(?: note)?(?: ?[:!]+|,| ?[-–—]+ )"
_SET_OFF = (
    rf"{_IN_BRACKETS}[:.]?|(?<!\S)(?:--|[#!/]){_ANY}\b|(?<!\S)secret=(?:yes|true|on)\b"
    rf"|(?:[,.;:]| [-–—]{{1,3}}) ?(?:{_SECRET})[.!]?$"
)
# What every dungeon has. The word is part of their cast.
_FIXTURE = r" (?:door|doorway|passage|passageway|tunnel|room|chamber|compartment|panel|entrance|exit|stair|chest)s?\b"
_QUOTATION = "\ud800"  # Stands for quoted text while a line is searched. No line can hold half of a surrogate pair.


def is_mentioned(words: Sequence[Token]) -> bool:
    """A quick test, which nearly every line fails."""
    line = _masked(words)
    return any(each in line.lower() for each in _STEMS) and bool(re.search(rf"(?i)\b{_ANY}\b", line))


def is_labelled(text: str) -> bool:
    """Whether quoted text calls itself secret, as `Secret: the duke lies` and `The duke lies (secret)` do."""
    if not set(text) & set(":([{<*"):  # Compiling the pattern would slow every `add`.
        return False
    return bool(re.search(rf"(?i)^(?:{_SECRET})(?: note)?:|^{_IN_BRACKETS}|{_IN_BRACKETS}\.?$", text))


def without_prefix(words: Sequence[Token]) -> list[Token] | None:
    """`secret note ...` without its first word; or None, if the line does not start so."""
    line = _masked(words)
    found = re.match(rf"(?i)(?:{_IN_BRACKETS}|{_ANY})[-–—:, ]+(?=(?:then )?(?:{'|'.join(VERBS)})\b)", line)
    return _unmasked(re.sub(r"^(\w+):", r"\1 ", line[found.end() :]), words) if found else None


def without_label(words: Sequence[Token]) -> list[Token] | None:
    """The line without each `(secret)` or the like; or None, if it has none."""
    line, count = re.subn(f"(?i){_SET_OFF}", " ", _masked(words))
    return _unmasked(line, words) if count else None


def readings(resolver: NameResolver, words: Sequence[Token]) -> list[list[Token]]:
    """The line with the flag in its place. There are two if the word could as well be text, and none if it is."""
    from ledger.language.sayings import texts

    flag = plain("secret")
    rest = without_label(words)
    verb = (rest or words)[0].word.removesuffix(":")
    if verb not in VERBS or verb == "encounter":
        if rest is not None or (verb != "set" and _mention(resolver, _masked(words), _SECRET)):
            raise Refusal(
                "Only note, tag, roll, effect, end, add and encounter can be secret.",
                hint="To hide all that a creature does: conceal NAME\n"
                "If the word is part of a name or a text, put that in quotes.",
            )
        return []
    if rest:
        return [[*plain(verb), *rest[1:], *flag]]
    before_subject = verb in ("tag", "roll", "effect") and not resolver.name_length(deque(words[1:]))
    if before_subject and (found := re.match(rf"(?i)(?:{_SECRET}):? ", _masked(words[1:]))):
        return [[words[0], *_unmasked(found.string[found.end() :], words[1:]), *flag]]
    start, text, end = texts.around_text(resolver, [*plain(verb), *words[1:]])
    line = _masked(text)
    if "secret" in [each.pair[0] for each in end if each.pair]:
        return []
    if (found := _mention(resolver, _masked(end), _ANY)) and not any(
        each.pair for each in end if found[0] in each.text
    ):
        return [[*start, *text, *_unmasked(found.string[: found.start()] + found.string[found.end() :], end), *flag]]
    if found := re.match(f"(?i){_AS_A_HEADING}", line):
        return [[*start, *_unmasked(line[found.end() :], text), *end, *flag]]
    is_sentence = verb in ("note", "tag", "end")
    perhaps = rf"^(?:{_PERHAPS})|(?:{_PERHAPS})\.?$" if is_sentence else _PERHAPS
    found = _mention(resolver, line, _SECRET) or _mention(resolver, line, perhaps)
    if found is None:
        return []
    before, after = line[: found.start()].strip(), line[found.end() :].strip(" .")
    rest = _unmasked(f"{before} {after}", text)
    if not rest and verb not in ("roll", "end"):
        if re.fullmatch(f"(?i){_PERHAPS}", found[0]):
            return []
        raise Refusal(f"{verb} needs its text as well as {found[0]}. If that is the text, put it in quotes.")
    in_a_name = re.match(f"(?i){_FIXTURE}", line[found.end() :]) or (found[0].istitle() and verb in ("add", "effect"))
    is_flag = (verb == "add" or re.fullmatch(f"(?i){_SECRET}", found[0])) and not in_a_name
    in_a_sentence = is_sentence and before and (after or rest[1:])
    if (is_flag and not in_a_sentence) or all(each.quoted for each in rest):
        return [[*start, *rest, *end, *flag]]
    kept = text if before and after else rest
    return [[*start, texts.as_text(text), *end], [*start, texts.as_text(kept), *end, *flag]]


def require_public(text: str, what: str) -> None:
    """Refuse a reason or a title that is said to be secret, since neither can be."""
    if text and re.search(
        rf"(?i){_SET_OFF}|^{_AS_A_HEADING}|(?-i:^(?:{_SECRET}) (?!{_FIXTURE[1:]})| (?:{_SECRET})$)", text
    ):
        raise Refusal(
            f"The players can read {what}, so it cannot be secret.",
            hint='Reword it, and keep the rest in a note, as in: note "The duke lies" secret',
        )


def _mention(resolver: NameResolver, line: str, pattern: str) -> re.Match[str] | None:
    """The first of those words that is not in a creature's name, nor in a sentence about a secret door."""
    for name in resolver.ids:
        if re.search(rf"(?i)\b{_ANY}\b", name) and " " in name:
            line = re.sub(f"(?i){re.escape(name)}", lambda found: "_" * len(found[0]), line)
    each = re.finditer(rf"(?i)(?<![\w=])(?:{pattern})(?![\w=])", line)
    return next((one for one in each if not (one.start() and re.match(f"(?i){_FIXTURE}", line[one.end() :]))), None)


def _masked(words: Sequence[Token]) -> str:
    return " ".join("".join(_QUOTATION if quoted else text for text, quoted in word.pieces) for word in words)


def _unmasked(line: str, words: Sequence[Token]) -> list[Token]:
    """The words of a masked line, with the quoted text of `words` put back."""
    quotations = (piece for word in words for piece in word.pieces if piece[1])
    runs = (filter(None, re.split(f"({_QUOTATION})", word)) for word in line.split())
    return [Token(tuple(next(quotations) if run == _QUOTATION else (run, False) for run in each)) for each in runs]
