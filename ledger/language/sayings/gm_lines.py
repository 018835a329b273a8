"""GM lines that start with their verb, and the stats of a creature or a weapon."""

from ledger.base import names
from ledger.base.english import singular
from ledger.base.text import quoted, typed
from ledger.dice.notation import DAMAGE_TYPES
from ledger.language.lexicon import LEADING_FLAGS, LINE_WORDS, bare_words
from ledger.language.sayings.action import as_sum
from ledger.language.sayings.heard import spelled
from ledger.language.sayings.line import PLAIN, Line
from ledger.language.sayings.patterns import Said
from ledger.language.sayings.speech import Phrases, Speech

_STATS = Phrases[Line]()
_STATS.table(
    Line.add,
    {
        "[a|an] (level {n} {class} | {class} level {n})": "class={class}:{n}",
        "[a|an] {nth} level {class}": "class={class}:{nth}",
        "[a|an] {class} {n} !({hp} !{n})": "class={class}:{n}",
        "[as] [a|an] (pc|pcs|player|players [character~]) | in|to|on the party": "pc",
        "[as] [a|an] ally|allies | on our side": "side=party",
        "[a|an] {size}": "size={size}",
        "{n} {hp}": "hp={n}",
        "{n} temp [{hp}]": "temp={n}",
        "{n} (ac | armor class)": "ac={n}",
        "{n} {ability} !{n}": "{ability}={n}",
        "{n} ft|' speed": "speed={n}",
        "{n} attacks": "attacks={n}",
        "on|at init [count] {n} | [on|at] {n} [for|on] init": "init={n}",
        "{times}": "count={times}",
    },
)


@_STATS.on("{signed} [to hit]", "{type} [damage]", "{dice} [damage]")
def _as_in_a_stat_block(line: Line, said: Said) -> bool:
    """One part of `+5 to hit, 1d8+3 slashing damage`."""
    word = "hit={signed}" if "signed" in said else "type={type}" if "type" in said else "damage={dice}"
    return line.verb.name in ("weapon", "power") and "d" in said.get("dice", "d") and line.add(word, said)


STATS = Phrases[Line](_STATS, PLAIN)


def stats(speech: Speech, verb: str) -> list[str]:
    """The words of a GM line, for as long as they fit. It stops before any `and` that leads to something else."""
    line = Line(speech)
    line.begin(verb)
    while True:
        start = speech.at
        speech.take("[each] [,] [and] [with|has|have|is|to|at] [a|an &{pair}]")
        if not STATS.follow(speech, line):
            speech.at = start
            if not STATS.follow(speech, line):
                speech.take("each")
                return line.words + line.tail


def read(speech: Speech) -> list[str]:
    """A line that starts with its verb, or nothing."""
    verb = speech.vocabulary.gm_lines.get(speech.word(speech.at))
    if verb is None:
        return []
    speech.at += 1
    if verb.name == "add":
        return newcomers(speech)
    words = [verb.name]
    wanted = {"list": ["{who}"], "many": ["{who}"], "two": ["{who:one}", "[and|from|on] {who:one}"], "none": []}
    for pattern in wanted.get(verb.subjects, ["{who:one}"]):
        said = speech.take(pattern)
        words += [speech.listed(said["who"])] if said else []
    first = next(iter(verb.words), None)
    if first and first.bare and first.kind == "text" and speech:
        words.append(_own_name(speech, verb.name))
    return [" ".join([*words, *stats(speech, verb.name)])]


def amounts(said: Said) -> str:
    """Those of a `damage` or a `heal` line."""
    first, *more = said["amounts"]
    if more and not any(each.type for each in said["amounts"]):
        return "+".join(each.dice for each in said["amounts"])
    return as_sum(said["amounts"]) if more else f"{first.dice} {first.type}".strip()


def _own_name(speech: Speech, verb: str) -> str:
    """The name of a weapon, a power or an effect stays as it is, even if it is called Temp."""
    start, line = speech.at, speech.vocabulary.gm_lines[verb]
    meaningful = {*DAMAGE_TYPES, *bare_words(line), *(each.name for each in line.every_word), "self"} - {"per"}
    speech.at = max([start + 1, *(end for end, _ in speech.slot("area", start))])
    while speech.word(start) and _in_a_name(speech, verb) and not names.slip_for(speech.word(speech.at), meaningful):
        speech.at += 1
    name = spelled(speech.words[start : speech.at])
    is_flag = speech.word(start) in (*LEADING_FLAGS, *LINE_WORDS) and speech.at == start + 1
    return name if is_flag else quoted(name)


def _in_a_name(speech: Speech, verb: str) -> bool:
    """Whether the next word could go on a name, and is no stat."""
    start, word = speech.at, speech.word(speech.at)
    if word == "'s":
        return True
    if not speech.sees("!and|with|for|from|named|called {name_word}"):
        return False
    is_stat = bool(stats(speech, verb)) or speech.vocabulary.gm_lines[verb].word(word)
    speech.at = start
    return not is_stat


def newcomers(speech: Speech) -> list[str]:
    """`Brakka, Ilse and Pip` or `an ogre and 2 giant rats with 7 hp`: an `add` line for each."""
    if speech.take("[in] [the] [whole | rest of the] party [back] !{word}"):
        return ["add party"]
    found: list[tuple[str, list[str]]] = []
    is_proper = speech and not speech.sees("{count}") and speech.words[speech.at].token.text[:1].isupper()
    while name := _newcomer(speech):
        speech.take("[{joins}] [to|into the fight|encounter|combat|battle]")
        found.append((name, stats(speech, "add")))
        start = speech.at
        # In `add Bo, a dwarf` and `add Bo and arm him`, nobody else is named.
        goes_on = speech.take("{and} !{one}") and speech and not _is_a_slip(speech)
        is_a_name = speech and (not speech.words[speech.at].token.text.islower() or speech.sees("{n}"))
        is_a_name = is_a_name or (speech.word(speech.at - 1) == "and" and speech.sees("a|an"))
        if not goes_on or (is_proper and not is_a_name):
            speech.at = start
            break
    last = found[-1][1] if found else []  # Stats that come last may be for them all.
    is_for_all = bool(found[1:] and last) and not any(words for _, words in found[:-1])
    is_for_all = is_for_all and (set(last) <= {"pc", "side=party"} or speech.choose(False, True))
    return [" ".join(["add", name, *(last if is_for_all else words)]) for name, words in found]


def _is_a_slip(speech: Speech) -> bool:
    """Whether the next word is more likely a mistyped stat than a name."""
    word, add = speech.words[speech.at].token.text if speech else "", speech.vocabulary.gm_lines["add"]
    return word.islower() and bool(names.slip_for(word, (each.name for each in add.words), 0.8))


def _newcomer(speech: Speech) -> str:
    """The name and any `count=`. A name that has a capital goes on only with capitals, or a typo would join it."""
    counted = speech.take("({count} | {count:times} | another|the) [more] &({name_word} | {text})")
    count: str = (counted or {}).get("count", "1")
    start = speech.at
    if not speech.take("{name_word} | {text}"):
        return ""
    is_proper = speech.words[start].token.text[0].isupper() and counted is None
    while (
        speech.word(start) and _in_a_name(speech, "add") and not (_is_a_slip(speech) or speech.sees("{joins}|{is}|to"))
    ):
        is_link = speech.word(speech.at) in ("of", "the", "'s") or speech.word(speech.at - 1) in ("of", "the")
        if is_proper and not (is_link or speech.words[speech.at].token.text[0].isupper()):
            break
        speech.at += 1
    name = spelled(speech.words[start : speech.at])
    if (counted is not None or " " in name) and speech.word(start):
        words = (name if count == "1" else singular(name)).split()
        name = " ".join(word if word in ("of", "the") else word[0].upper() + word[1:] for word in words)
    if own := speech.take("named|called {new_name}"):
        return f"{typed(own['new_name'])} from={typed(name)}"
    return typed(name) + f" count={count}" * (count != "1")
