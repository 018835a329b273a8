"""The slots that name creatures: `the ogre`, `goblins 1, 2 and 4`, `the party but Bo`."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from ledger.base import names
from ledger.base.english import singular
from ledger.base.refusal import Refusal
from ledger.language.lexicon import ARTICLES, SMALL_WORDS
from ledger.language.resolver import LONGEST_NAME
from ledger.language.sayings.heard import ORDINALS, spelled
from ledger.language.sayings.patterns import Ends
from ledger.language.sayings.speech import Speech, Who
from ledger.model.creature import Creature

# These are never short for a name: `go` is no Goblin.
COMMON = frozenset((
    *SMALL_WORDS, "in", "into", "up", "down", "go", "do", "no", "not", "so", "be", "me", "we", "us", "him", "them",
    "they", "out", "one", "now", "hit", "nat", "has", "was", "are", "got", "that", "this", "back", "over", "ac", "dc",
    "hp", "ft", "pass", "miss", "man", "turn", "round", "dead", "ok", "level", "first", "fall", "run",
))  # fmt: skip


def runs(speech: Speech, at: int) -> Iterator[int]:
    """Where a name that starts here could end, the longest first."""
    end = at
    while end < min(len(speech.words), at + LONGEST_NAME + 1) and speech.word(end) != ",":
        end += 1
    return iter(range(end, at, -1))


def named(speech: Speech, at: int) -> Ends:
    """Each creature or group whose name starts here, after any `the`. The longest comes first."""
    starts = {at, *(end for end, _ in speech.matches("[all|both] [of] [{article} | that]", at))}
    found = [each for start in sorted(starts) for each in (*_group(speech, start), *_creature(speech, start))]
    is_acting = speech.verb and speech.verb.name in speech.vocabulary.actions
    found += [(at + 1, [speech.actor])] if is_acting and speech.actor and speech.slot("himself", at) else []
    return iter(sorted(found, key=lambda each: -each[0]))


def _creature(speech: Speech, at: int) -> Iterator[tuple[int, list[Creature]]]:
    resolver = speech.resolver
    tokens = deque(each.token for each in speech.words[at : next(runs(speech, at), at)])
    if not tokens or tokens[0].pair:
        return
    for end in runs(speech, at) if any(speech.word(at + step) == "'s" for step in range(len(tokens))) else ():
        whole = names.key(spelled(speech.words[at:end]))
        yield from _any(end, (each for each in speech.state.creatures.values() if names.key(each.name) == whole))
    is_prefix, length = speech.word(at).endswith("*"), len(tokens)
    if speech.word(at) in COMMON and not resolver.starts_whole_name(tokens):
        return
    if not (is_prefix or resolver.starts_name(tokens)):
        return
    # `red dragon` and `dire wolf` are each one name, though the first word alone would find it.
    for end in list(runs(speech, at))[:-1] if not resolver.name_length(tokens) else ():
        run = f" {spelled(speech.words[at:end]).lower()} "
        if len(found := [each for each in speech.state.creatures.values() if run in f" {each.name.lower()} "]) == 1:
            yield end, found
            return
    try:
        ids = resolver.take_list(tokens) if is_prefix else [resolver.take(tokens)]
    except Refusal as refusal:
        speech.doubts[at] = refusal
    else:
        yield at + length - len(tokens), [speech.state.creatures[each] for each in ids]


def _kind(speech: Speech, noun: str) -> dict[str, Creature]:
    """Those that are so called and numbered, by number. `wolf` does for Dire Wolf 1, if it can be no other."""
    kinds: dict[str, dict[str, Creature]] = {}
    for each in speech.state.creatures.values():
        stem = each.name.rstrip("0123456789")
        if stem != each.name and f" {stem.strip().lower()}".endswith(f" {noun}"):
            kinds.setdefault(stem.strip().lower(), {})[each.name.removeprefix(stem)] = each
    return kinds.get(noun) or (kinds.popitem()[1] if len(kinds) == 1 else {})


def _group(speech: Speech, at: int) -> Iterator[tuple[int, list[Creature]]]:
    """`party`, `goblins 1, 2 and 4`, `second goblin`, or all of the `goblins` that have not fallen."""
    for end, _ in speech.matches("[everyone in|on the | whole] party | pcs|players|heroes", at):
        yield from _any(end, (each for each in speech.state.creatures.values() if each.team == "party"))
    here = [each for each in speech.state.creatures.values() if each.team and not each.has_fallen]
    here = [each for each in here if each.team == "party" or not speech.state.ended]
    if speech.word(at) == "everyone" and len({each.team for each in here}) == 1 and not speech.verb:
        yield at + 1, here
    nth = ORDINALS.get(speech.word(at))
    start = at + bool(nth or speech.word(at) in ("other", "remaining", "surviving") or speech.word(at).isdigit())
    for end in runs(speech, start):
        noun = " ".join(spelled(speech.words[start:end]).lower().split())
        if not noun[-1:].isalpha() or not (kind := _kind(speech, singular(noun))):
            continue
        standing = [each for each in kind.values() if not each.has_fallen or speech.word(0) == "remove"]
        if nth:
            yield from _any(end, filter(None, [kind.get(str(nth))]))
        elif span := re.match(r"([0-9]{1,3})(?:-| to | through )([0-9]{1,3})\b", spelled(speech.words[end : end + 3])):
            numbers = list(map(str, range(int(span[1]), int(span[2]) + 1))) if noun != singular(noun) else []
            yield from _any(end + len(span[0].split()), map(kind.__getitem__, numbers if {*numbers} <= {*kind} else ()))
        elif start == at:
            for last, said in speech.matches("[number] {series} !{unit}", end):
                # `goblin 1, 2` is a name and a d20, unless it is typed as a list is.
                is_list = noun != singular(noun) or speech.word(last - 2) == "and" or speech.words[last - 1].joined
                if not is_list if said["series"][1:] else noun != singular(noun):  # Or `goblins 3`, in an initiative.
                    continue
                # With both a Goblin and a Goblin 2, the 2 may be a die.
                if set(said["series"]) <= kind.keys() and noun not in map(str.lower, speech.resolver.ids):
                    yield last, [kind[each] for each in said["series"]]
        is_miscounted = speech.word(at).isdigit() and int(speech.word(at)) != len(standing)
        if noun != singular(noun) and not (is_miscounted or nth):
            yield from _any(end, standing)
        return


def _any(end: int, creatures: Iterable[Creature]) -> Iterator[tuple[int, list[Creature]]]:
    if found := list(creatures):
        yield end, found


def one(speech: Speech, at: int) -> Ends:
    return ((end, Who(found)) for end, found in speech.slot("named", at) if len(found) == 1)


def who(speech: Speech, at: int, before: tuple[Creature, ...] = (), closed: bool = False) -> Ends:
    """`ana, bo and the ogre`. After its `and`, a comma ends the list, and so does a name that it has already."""
    for end, found in speech.slot("named", at):
        if any(each in before for each in found):
            return
        so_far = (*before, *found)
        for after, said in speech.matches("{how:but} {who}", end):
            yield from ((last, Who(kept)) for last, kept in _any(after, (x for x in so_far if x not in said["who"])))
        for after, said in speech.matches("{how:and}", end):
            if not (closed and "," in said["how"]):
                yield from who(speech, after, so_far, closed or "and" in said["how"])
        yield end, Who(so_far)


def alike(speech: Speech, at: int) -> Ends:
    """All that a name such as `the goblin` fits, when there are several."""
    start = at + (speech.word(at) in (*ARTICLES, "that", "last"))
    start += speech.word(start) in ("last", "remaining", "same")
    if speech.word(start).isalpha() and speech.word(start) not in COMMON:
        found = speech.resolver.matches(speech.words[start].token)
        if found[1:]:
            yield start + 1, Who(speech.state.creatures[speech.resolver.ids[name]] for name in found)
