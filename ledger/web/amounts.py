"""A box for each total that the table may call: each part of each blow, and any healing. Nothing is added to one."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.base import limits
from ledger.base.refusal import MissingDice, Refusal
from ledger.base.text import listed, shortened
from ledger.dice import notation
from ledger.model.activity import Activity
from ledger.session.dry_runs import DryRun
from ledger.web import labels
from ledger.web.drafts import Words

_SUM = re.compile(r"[0-9]+(?: *[+-] *[0-9]+)*")
_WHOLE = "all"


class Amount(NamedTuple):
    """`key` is its place in a draft's `amounts`, and `word` the one that it is written in.

    The parts of one `strike` are one blow. If there are several, a last box takes the whole of it instead.
    """

    key: str
    label: str
    about: str
    strike: int = 0
    type: str | None = None
    word: str = "for"


def of_damage(strikes: Sequence[DryRun]) -> list[Amount]:
    first = strikes[0]
    if first.activity.words.get("darts"):
        return _of_darts(first)
    if (lessens := first.activity.words.get("lessens")) and first.activity.answers and lessens != "half":
        return [Amount("0", "Damage prevented", str(lessens))]
    found = []
    for place, each in enumerate(strikes):
        parts = _parts(each)
        for nth, ((kind, hangs), dice) in enumerate(parts.items()):
            label = labels.capital(f"{kind or ''} damage{' on the save' * (hangs and (kind, False) in parts)}".strip())
            label = label if len(parts) > 1 else "Damage"
            about = " + ".join(dice) + (f" {kind}" if kind and len(parts) == 1 else "") + ", before the save" * hangs
            found.append(Amount(f"{place} {kind} {hangs}" if nth else str(place), label, about, place, kind))
        found += [Amount(f"{place} {_WHOLE}", "Or all the damage", "as one number", place)] * (len(parts) > 1)
    if first.activity.words.get("bursts"):
        kind, burst = notation.parse(str(first.activity.words["extra"])).parts()[0]
        found.append(Amount("extra", "Damage of the burst", f"{burst} {kind}, before the save", 0, kind, "extra"))
    return found


def _of_darts(dry_run: DryRun) -> list[Amount]:
    """At one creature, they have one total."""
    targets, dice = dry_run.declaration.targets, dry_run.activity.dice or ""
    if len(set(targets)) < 2:
        return [Amount("0", "Damage", f"{dry_run.activity.words['darts']} darts of {dice}")]
    return [Amount(str(place), "Damage", dice, place) for place in range(len(targets))]


def _parts(dry_run: DryRun) -> dict[tuple[str | None, bool], list[str]]:
    """The dice of each type, apart from those of that type which hang on a save. The sure ones come first."""
    activity, targets = dry_run.activity, dry_run.declaration.targets
    # A target's later blows are some trigger's.
    firsts = {each.target: each.portions for each in reversed(dry_run.blows) if each.target in targets}
    found: dict[tuple[str | None, bool], list[str]] = {}
    for each in max(firsts.values(), key=len, default=()) if activity.damage or activity.attack else ():
        dice = str(each.rolled[0].plain) if each.rolled else str(each.amount)
        if dice != "0":
            found.setdefault((each.type, each.hangs_on_a_save), []).append(dice)
    if not found and activity.attack and not activity.results:  # A weapon with no dice deals what is called.
        return {(None, False): []}
    return dict(sorted(found.items(), key=lambda each: each[0][1]))


def of_a_due(dry_run: DryRun) -> list[Amount]:
    """The damage that hangs on a save which was due."""
    own = (blow.portions for blow in dry_run.blows if blow.target == dry_run.declaration.actor)
    dice = [str(each.rolled[0].plain) for each in next(own, ()) if each.rolled and dry_run.declaration.answers]
    return [Amount("damage", "Damage", f"{' + '.join(dice)}, before the save", word="damage")] if dice else []


def of_healing(activity: Activity) -> list[Amount]:
    return [
        Amount(word, labels.of_word(word), "" if dice == "0" else str(dice), word=word)
        for word in ("heal", "temp")
        if (dice := activity.words.get(word))
    ]


def written(boxes: Sequence[Amount], strikes: int, typed: Mapping[str, str], blanks: bool) -> Words:
    """The words for what was `typed`. A part that is blank beside one that is not is rolled only with `blanks`."""
    numbers = {each.key: _number(each, text) for each in boxes if (text := typed.get(each.key, "").strip())}
    found: Words = {each.word: _labelled(each, numbers) for each in boxes if each.key in numbers and each.word != "for"}
    blows: list[list[Amount]] = [[] for _ in range(max(strikes, *(each.strike + 1 for each in boxes), 1))]
    for each in boxes:
        blows[each.strike] += [each] * (each.word == "for")
    called = [_called(parts, numbers, blanks) if parts else "?" for parts in blows]
    return found | ({"for": "/".join(called)} if set(called) - {"?"} else {})


def _labelled(box: Amount, numbers: Mapping[str, str]) -> str:
    return numbers.get(box.key, "?") + (f"[{box.type}]" if box.type else "")


def _called(boxes: Sequence[Amount], numbers: Mapping[str, str], blanks: bool) -> str:
    *parts, whole = boxes
    missing = [each.label.lower() for each in parts if each.key not in numbers]
    if len(missing) == len(parts):
        return numbers.get(whole.key, "?")
    if whole.key in numbers:
        raise Refusal("Give the damage in its parts or as one number, and not both.")
    if missing and not blanks:
        raise MissingDice(f"The {listed(missing)} needs its number too, or 0.")
    return "+".join(_labelled(each, numbers) for each in parts)


def _number(box: Amount, text: str) -> str:
    if not _SUM.fullmatch(text):
        raise Refusal(f"{box.label} takes a number, or a sum such as 9+3, and not {shortened(text)}.")
    return str(max(sum(map(limits.bounded, re.findall("[+-]?[0-9]+", text.replace(" ", "")))), 0))


def typed(boxes: Sequence[Amount], words: Words) -> dict[str, str]:
    """The reverse of `written`, for one step's words. What fits no box is left out."""
    found = {
        each.key: str(words[each.word])
        for each in boxes
        if each.word != "for" and str(words.get(each.word)).isdecimal()
    }
    left = [each for each in boxes if each.word == "for"]
    called = Activity("", words={"for": words.get("for")}).called or ()
    if len(called) == 1 and not called[0].type:
        left = left[-1:]
    damage: dict[str, str] = {}
    for amount, kind in called:
        box = next((each for each in left if kind in (None, each.type)), None)
        if box is None:
            return found
        left.remove(box)
        damage |= {} if amount is None else {box.key: str(amount)}
    return found | damage
