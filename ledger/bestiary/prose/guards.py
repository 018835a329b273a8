"""The `if` of a sentence. A size limit, or one that nearly always holds, is automated. The GM judges the others."""

import re
from typing import NamedTuple

from ledger.model.stats import SIZES

_SIZE = rf"(?:size )?({'|'.join(SIZES)})(?:[ -]sized?)?(?: creature)? or smaller"
_KIND = (
    "aberration|beast|celestial|construct|dragon|elemental|elf|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead"
)
_KINDS = rf"(?:an? )?(?:{_KIND})(?:,? (?:or |nor )?(?:an? )?(?:{_KIND})){{0,4}}"
_IS = r"(?:(?:the |that )?(?:target creature|target|creature)|it)(?: is ?|'s )"
_BEING = re.compile(
    rf"(?i)(?:{_IS}|the [\w' -]{{1,30}} hits )?(?:an? )?(?:{_SIZE} ?)?(?:(?:creature|target)"
    r"(?: or (?:an? )?(?:flammable )?object(?: that isn't being worn or carried)?)?|hit)?"
    rf"(?P<kind>(?:living|non-?(?:{_KIND})) creature|(?:beast or (?:an? )?)?humanoid(?: or (?:an? )?beast)?"
    rf"| ?(?:other than|that isn'?t|that is not|neither|not|n'?t) {_KINDS}| in the [\w' -]{{1,30}} space)?"
)
# The monster has a limb to spare, or the target is not yet suffering this.
_ROOM = re.compile(
    r"(?i)(?:(?!the target|the creature)[\w' -]{1,34}) (?:isn'?t|is not|doesn'?s?t|does not|has no|has fewer)\b"
    r".{0,50}(?:grappl|constrict).{0,40}|[\w' -]{1,34} has an? (?:free \w+|\w+ free)(?: to .{1,30})?"
    r"|(?:it )?doesn't (?:already )?have (?:one|an? [\w ]{1,30})"
)
_CHARGE = re.compile(
    r"(?i)\b(?:move[ds]|flew|flies|sw[ai]ms?) (?:at )?(?:least )?\d+\+? (?:feet|ft\.?) (?:\w+ ){0,4}?towards? "
)
_TARGET_SIZE = re.compile(rf"(?i)\b(?:(?:one|an?|each|same) {_SIZE} (?:creature|target)|{_IS}(?:an? )?{_SIZE})")


class Guard(NamedTuple):
    """`caveat` marks one that the GM must still check."""

    size: str | None = None
    caveat: bool = False


def read(text: str) -> Guard | None:
    """From the words after `if`. None if any part of them is not known."""
    guard = Guard()
    for part in re.split(r"(?i),? and (?:if )?", text.strip()):
        if part and (being := _BEING.fullmatch(part)):
            guard = Guard((being[1] or "").lower() or guard.size, guard.caveat or bool(being["kind"]))
        elif _ROOM.fullmatch(part):
            guard = guard._replace(caveat=True)
        else:
            return None
    return guard


def is_a_run_up(text: str) -> bool:
    return bool(_CHARGE.search(text))


def target_size(text: str) -> str | None:
    """The limit in `one Large or smaller creature`, or in `the target is Large or smaller`."""
    found = _TARGET_SIZE.search(text)
    return (found[1] or found[2]).lower() if found else None
