"""The news of a ruling, in sentences."""

from collections.abc import Sequence

from ledger.base.english import an
from ledger.base.text import listed
from ledger.history import news
from ledger.history.difference import Difference
from ledger.history.news import Correction, Kind, News, Refund
from ledger.model.stats import ABILITIES, BONUSES, LASTING
from ledger.views.phrases import does
from ledger.views.words import Namer, from_pool, stat, value_of

_MOST = 10
_VERBS: dict[Kind, str] = {
    "dies": "die", "drops": "drop", "rises": "get back up", "loses-spell": "lose concentration on {about}",
    "freed": "get free of {other}", "parts": "come apart", "seized": "get seized by {other}",
    "grapples": "come to grips", "recovers": "stop being {about}", "suffers": "become {about}",
    "shifts": "become {a}", "reverts": "change back", "joins": "join", "leaves": "leave", "gains": "get {about}",
}  # fmt: skip
_STATS = {"ac": "AC", "hp": "HP", "maxhp": "HP maximum", "temp": "temporary HP", "dc": "DC", "hit": "to hit"}


def told(difference: Difference, but: int | None = None) -> list[str]:
    """A sentence for each piece, the gravest first. Creatures that share a piece share its sentence.

    What only the step `but` brings about is left out, for an answer that has told that step already.
    """
    name, shared = difference.name, dict[News, list[str]]()
    for each in news.news(difference):
        if each.kind in ("grapples", "parts"):
            shared[each] = [name(each.creature), name(each.other)]
        elif each.was or each.now != (but,):
            shared.setdefault(each._replace(creature=""), []).append(name(each.creature))
    refunds = [each for each in news.refunds(difference) if each.amount > 0 or not but]
    lines = [_told(piece, names, name) for piece, names in shared.items() if piece.kind != "gains"]
    # Effects come and go with every step that is ruled out, so they give way to all else.
    lines += _refunds(refunds, name) + [_told(*each, name) for each in shared.items() if each[0].kind == "gains"]
    return lines if len(lines) <= _MOST + 1 else [*lines[:_MOST], f"There are {len(lines) - _MOST} more such changes."]


def _told(piece: News, names: Sequence[str], name: Namer) -> str:
    if piece.kind == "countered":
        change = "now" if piece.now else "no longer"
        return f"{names[0]}'s {piece.about} is {change} countered at {steps(piece.now or piece.was)}."
    verb = _VERBS[piece.kind].format(about=piece.about, a=an(piece.about), other=name(piece.other))
    who, verb = listed(names, most=6), verb if names[1:] else does(verb)
    if piece.was and piece.now:
        return f"{who} {verb} at {steps(piece.now)}, not {listed(map(str, piece.was), 'or', 4)}."
    return f"{who} {'now' if piece.now else 'no longer'} {verb} at {steps(piece.now or piece.was)}."


def steps(numbers: Sequence[int], most: int = 4) -> str:
    return f"step{'s' * (len(numbers) > 1)} {listed(map(str, numbers), most=most)}"


def _refunds(refunds: Sequence[Refund], name: Namer) -> list[str]:
    lines = []
    for creature in dict.fromkeys(each.creature for each in refunds):
        own = [each for each in refunds if each.creature == creature]
        back, spent = (
            listed(from_pool(abs(each.amount), each.pool) for each in own if each.amount * sign > 0) for sign in (1, -1)
        )
        parts = [f"gets back {back}"] * bool(back) + [f"now spends {spent}"] * bool(spent)
        lines.append(f"{name(creature)} {', and '.join(parts)}.")
    return lines


def corrected(corrections: Sequence[Correction], name: Namer) -> list[str]:
    """As in `AC 12 to 13`. Creatures with the same corrections share a line."""
    each_own: dict[str, list[str]] = {}
    for each in corrections:
        each_own.setdefault(each.creature, []).append(correction(each, name))
    shared: dict[str, list[str]] = {}
    for creature, parts in each_own.items():
        shared.setdefault("; ".join(parts), []).append(name(creature))
    return [f"{listed(names, most=6)}: {text}." for text, names in shared.items()]


def correction(one: Correction, name: Namer) -> str:
    if not one.stat:
        return f"{'now' if one.now else 'no longer'} {'' if one.of in LASTING else 'has '}{one.of}"
    whose = f"{one.of} " if one.of else ""
    if isinstance(one.was, bool) or isinstance(one.now, bool):
        return f"{whose}{'now' if one.now else 'no longer'} {stat(one.stat, True)}"
    label = _STATS.get(one.stat) or one.stat.replace("-", " ")
    label = label.capitalize() if one.stat in (*ABILITIES, *BONUSES) else label
    return f"{whose}{label} {value_of(one.stat, one.was, name)} to {value_of(one.stat, one.now, name)}"
