"""What a Multiattack makes, in order, and what may take each attack's place."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger.bestiary.prose.clauses import sentences
from ledger.bestiary.prose.traits import NUMBERS
from ledger.model.activity import Activity
from ledger.model.words import ANY_SPELL, LEGENDARY

_COUNT = re.compile(rf"\b({'|'.join(each for each in NUMBERS if len(each) > 2)}|\d\d?)\b")
_SWAPS = re.compile(r"\breplace|\bin place of\b|\binstead of\b")
_ANOTHER_WAY = re.compile(
    r"\balternatively\b|\bor (?:\w+ ){0,3}(?:makes?|uses?|two|three|four)\b|^\W*or\b.* makes|\bin \w+ form"
)
_AND_OR = re.compile(r"(?:,|,? or|, and| and)(?: with)?(?: its| his| her)? ")


class _Part(NamedTuple):
    """`names` may each take the place, `times` over."""

    names: list[str]
    times: int


def makes(text: str, weapons: Sequence[Activity], powers: Sequence[Activity], attacks: int) -> str | None:
    """None unless it comes to that number of attacks."""
    powers = [each for each in powers if each.cost.pool != LEGENDARY and each.stands_alone]
    names = [each.name for each in (*weapons, *powers) if not {",", "|", "("} & set(each.name)]
    armed = {each.name for each in weapons}
    texts = sentences(re.sub(r"\([^()]*+\) ?", "", text).lower())
    whole = ". ".join(each for each in texts if not _SWAPS.search(each) or "each of which" in each)
    first, *others = _ways(whole.partition("each of which")[0], names)
    places = [list(part.names) for part in first for _ in range(min(part.times, 20))]
    if "only one of which" in whole or not any(armed.intersection(each) for each in places):
        once = [name for each in places for name in each if name in armed]
        melee = "melee" in whole.partition(" or ")[0]
        usual = [
            e.name for e in weapons if e.name in names and e.name not in once and not (melee and e.words.get("ranged"))
        ]
        places = [each for each in places if not armed.intersection(each)] + [list(usual) for _ in range(attacks)]
        places[-1] += once
    strikes = [each for each in places if armed.intersection(each)]
    if len(strikes) != attacks:
        return None
    for part in (part for way in others for part in way if part.names not in [each.names for each in first]):
        for place in strikes[-part.times :]:
            place += part.names
    for swap in filter(_SWAPS.search, texts):
        _swap(swap.rpartition(", each of")[2], names, strikes)
    return ",".join("|".join(dict.fromkeys(each)) for each in places)


def _mentions(text: str, names: Sequence[str]) -> list[tuple[int, int, str]]:
    stems = {re.sub(r"(?:s|ves|f)$", "", name.lower()): name for name in names}
    last_words = {stem.rpartition(" ")[2]: name for stem, name in stems.items()}  # `Its stinger` is the Tail Stinger.
    stems = {word: name for word, name in last_words.items() if f"with its {word}" in text} | stems
    stems |= {} if "to cast" in text else {"spellcasting": ANY_SPELL, "one spell": ANY_SPELL}
    known = "|".join(map(re.escape, sorted(filter(None, stems), key=len, reverse=True)))
    return [(each.start(), each.end(), stems[each[1]]) for each in re.finditer(rf"\b({known})(?:e?s|ves|f)?\b", text)]


def _ways(text: str, names: Sequence[str]) -> list[list[_Part]]:
    """Each whole way of making it."""
    ways: list[list[_Part]] = [[]]
    end, mixed = 0, "any combination" in text
    for start, stop, name in _mentions(text, names):
        between, end = text[end:start], stop
        joined = _AND_OR.fullmatch(between)
        if ways[-1] and joined and (mixed or " and" not in between) and (" or" in text[start - 12 :] or mixed):
            ways[-1][-1].names.append(name)
            continue
        if ways[-1] and _ANOTHER_WAY.search(between):
            ways.append([])
        counts = _COUNT.findall(between.rpartition(":")[2]) + re.findall(r"^ (twice)", text[stop:])
        ways[-1].append(_Part([name], NUMBERS.get(counts[-1]) or int(counts[-1]) if counts else 1))
    return ways


def _swap(text: str, names: Sequence[str], strikes: list[list[str]]) -> None:
    """`It can replace one attack with X`, or `It can use X in place of its bite`."""
    before, *after = _SWAPS.split(text, 1)
    old, new = after[0].partition(" with ")[::2] if "replace" in text else (after[0], before)
    given_up = {name for _, _, name in _mentions(old, names)}
    fitting = [each for each in strikes if given_up.intersection(each)] or strikes
    is_any = re.search(r"\b(?:any|which)\b", text) or len(given_up) > 1
    for place in fitting if is_any else fitting[-1:]:
        place += [name for _, _, name in _mentions(new, names)]
