"""What is said to come of an action: `he saves`, `bo rolls 12`, `and knocks it prone`, `killing it`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger.language.lexicon import ARTICLES
from ledger.language.sayings import keys
from ledger.language.sayings.speech import SAVES, Speech, keyed
from ledger.language.tokens import Token, plain
from ledger.model.creature import Creature
from ledger.model.stats import LASTING
from ledger.model.vocabulary import Verb

PASSES = ("passes", "pass", "passed", "succeeds", "succeed", "success")
FAILS = ("fails", "fail", "failed", "failure")
_THEY = ("they all", "they both", "all", "both", "they", "he", "she", "it", "who", "which", "target", "everyone")
_OTHERS = ("the rest", "the others", "everyone else")
_THEM = ("him", "her", "it", "them", "the target")
_BECOMES = ("or be", "or is", "or", "is now", "is", "are", "falls", "fall", "falling", "becomes", "gets", "turns")
_KNOCKS = ("knocks", "knocking", "knocked")
_PUSHES = ("pushes", "pushing", "pushed", "shoves", "shoving", *_KNOCKS)
_FALLS = ("dies", "goes down", "is down", "is dead", "falls unconscious", "goes unconscious")
_D20 = re.compile(r"t-?[0-9]+|[0-9]+(,[0-9]+)?")


class Save(NamedTuple):
    """The words for each one's `vs`. Unless it is `certain`, they may be about the action itself."""

    who: Sequence[Creature]
    words: list[Token]
    ability: str
    certain: bool


def save(speech: Speech, targets: Sequence[Creature], untold: Sequence[Creature]) -> Save | None:
    """`bo fails its wis save`, `all pass`, `bo rolls 12` and, of those still `untold`, `the rest fail`."""
    ahead = speech.copy()
    who = untold if untold and ahead.take(*_OTHERS) else _subject(ahead, targets)
    said = ahead.take("makes it", "makes", "make", "saves", "saved", *PASSES, *FAILS, *(("save", "rolls") * bool(who)))
    tail = ahead.copy()
    tail.skip("on", *ARTICLES)
    ability = tail.ability()
    named = tail.take(*SAVES)
    ahead, ability = (tail, ability) if named else (ahead, "")
    words = die(ahead) if who or named or ahead.peek() == "with" else []
    if said in ("", "makes", "make", "rolls") and not (named or (said == "rolls" and words)):
        return None
    # `bo saves 12` and `bo makes a dex save` only say that it rolls.
    rolling = said in ("", "rolls") or (said.startswith(("sav", "mak")) and (words or "a" in _taken(speech, ahead)))
    words += plain("fails" if said in FAILS else "passes") * (not rolling)
    if not who and (not said or (targets[1:] and said.endswith("s"))):  # One of several saves, but which?
        return None
    speech.left = ahead.left
    return Save(who or targets, words, ability, bool(who or named) or said not in (*PASSES, *FAILS))


def die(speech: Speech) -> list[Token]:
    """A d20 that is not the start of an amount: `12`, `with a t15`, `nat 20`."""
    ahead = speech.copy()
    ahead.skip("with", "a", "an", "nat", "natural")
    amount = ahead.copy().amount()
    face = ahead.peek().removesuffix(",")
    if not _D20.fullmatch(face) or (amount and (amount.type or amount.noun)):
        return []
    ahead.pop()
    speech.left = ahead.left
    return plain(f"t{face}" if face.isdigit() and len(face) < 4 and int(face) > 20 else face)


def befalls(speech: Speech, verb: Verb, targets: Sequence[Creature]) -> Token | None:
    """The word for `and grabs him` or `pushes it 10 ft`; or the condition of `or frightened`, `knocking it prone`."""
    ahead = speech.copy()
    led = ahead.take("and")
    who = _subject(ahead, targets, all_of_them=True)
    becomes = ahead.take(*_BECOMES)
    if targets[1:] and not who and becomes.endswith(("s", "is now")) and becomes != "or is":
        return None
    does = ahead.take("grapples", "grappling", "grabs", "grabbing", "grappled", "pulls", "pulling", *_PUSHES)
    _object(ahead, targets)
    ahead.skip("back", "away")
    found = None
    if does.startswith("gra"):
        found = plain("grab")[0]
    elif does and (far := keys.measure(ahead, speech.vocabulary.gm_lines["fall"])) and far.pair:
        found = keyed("pull" if does.startswith("pull") else "push", far.pair[1])
    elif (led or becomes or does) and does in ("", *_KNOCKS):
        state = ahead.take(*LASTING, "prone")
        found = plain(state)[0] if state else None
    if not found or not verb.word("gives" if not does or does in _KNOCKS else "grab"):
        return None
    speech.left = ahead.left
    return found


def downs(speech: Speech, targets: Sequence[Creature]) -> bool:
    """`killing it`, `and he goes down`."""
    ahead = speech.copy()
    if ahead.take("kills", "killing", "drops", "dropping", "downs", "downing"):
        _object(ahead, targets)
    elif not ahead.take("he's dead", "she's dead", "it's dead") and not (
        _subject(ahead, targets, all_of_them=True) and ahead.take(*_FALLS)
    ):
        return False
    speech.left = ahead.left
    return True


def _subject(speech: Speech, targets: Sequence[Creature], all_of_them: bool = False) -> Sequence[Creature]:
    """Which of the targets the next words name. Only a save can be said of just some."""
    if speech.take(*_THEY):
        return targets
    ahead = speech.copy()
    named = ahead.members(ahead.creatures())
    if not named or any(each not in targets for each in named) or (all_of_them and len(named) < len(targets)):
        return ()
    speech.left = ahead.left
    return named


def _object(speech: Speech, targets: Sequence[Creature]) -> None:
    if not speech.take(*_THEM):
        _subject(speech, targets, all_of_them=True)


def _taken(before: Speech, after: Speech) -> list[str]:
    return [before.peek(at) for at in range(len(before.left) - len(after.left))]
