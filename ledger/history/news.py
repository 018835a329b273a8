"""What matters most in the difference between two runs: who drops, who is free, whose spell is broken."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from ledger.history.difference import Change, Difference
from ledger.history.rerun import Playthrough
from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.model.evolve import folded
from ledger.model.state import State
from ledger.model.stats import BONUSES, Value
from ledger.model.step import Step

# The gravest first.
Kind = Literal[
    "dies", "drops", "rises", "countered", "loses-spell", "freed", "parts", "seized", "grapples", "recovers", "suffers",
    "shifts", "reverts", "joins", "leaves", "gains",
]  # fmt: skip
_ENDINGS: dict[Kind | str, Kind] = {
    "drops": "rises", "seized": "freed", "grapples": "parts", "suffers": "recovers", "joins": "leaves",
    "shifts": "reverts", "concentrates": "loses-spell",
}  # fmt: skip


class News(NamedTuple):
    """Something that befalls a creature at the steps in `was` only in the old run, and those in `now` only in the new.

    It is `about` a condition, an effect, a spell or a shape. `other` is who has it in a grip.
    """

    kind: Kind
    creature: str
    about: str = ""
    other: str = ""
    was: tuple[int, ...] = ()
    now: tuple[int, ...] = ()


class Refund(NamedTuple):
    """How much less of a pool is spent in the end. It is negative if more is."""

    creature: str
    pool: str
    amount: int


class Correction(NamedTuple):
    """A stat that a ruled GM line now gives another value. It is one `of` that weapon or power, if any."""

    creature: str
    of: str
    stat: str
    was: Value
    now: Value


_Fact = tuple[str, str, str, str]  # The kind of its start, and then as in `News`.
_Spans = dict[int, int | None]  # The steps at which a fact starts to hold, or 0, and those at which it stops.


def news(difference: Difference) -> list[News]:
    """The gravest first. What comes of other news is left out, such as the end of a grip that never forms."""
    old, new = _spans(difference.old), _spans(difference.new)
    found = [piece for each in difference.changes if (piece := _countered(each))]
    # A step that comes or goes whole is told so, and its effects go without saying.
    whole = {
        each.step.number for each in difference.changes if not all(s and not s.is_idle for s in (each.old, each.new))
    }
    for fact in old | new:
        kind, creature, about, other = fact
        was, now = old.get(fact, {}), new.get(fact, {})
        if was == now or (kind != "joins" and not all(("joins", creature, "", "") in run for run in (old, new))):
            continue
        ends = [[end for start, end in one.items() if end and start in rest] for one, rest in ((was, now), (now, was))]
        if kind == "drops":  # One who now drops may get back up too.
            ends[1] += [end for start, end in now.items() if end and start not in was and end not in was.values()]
        for each, (then, since) in ((kind, (list(was), list(now))), (_ENDINGS.get(kind), ends)):
            known = whole if each == "gains" else ()
            gone, come = (
                tuple(n for n in one if n not in rest and n not in known)
                for one, rest in ((then, since), (since, then))
            )
            if (gone or come) and (told := next((one for one in get_args(Kind) if one == each), None)):
                found.append(News(told, creature, about, other, gone, come))
    deaths = {each._replace(kind="drops") for each in found if each.kind == "dies"}
    return sorted((each for each in found if each not in deaths), key=lambda each: get_args(Kind).index(each.kind))


def _countered(change: Change) -> News | None:
    was, now = (bool(step and step.result.outcome == "countered") for step in (change.old, change.new))
    if was == now or not (change.old and change.new) or change.old.is_idle or change.new.is_idle:
        return None
    declared, at = change.step.declaration, (change.step.number,)
    return News("countered", declared.actor or "", str(declared.words.get("name", "spell")), "", at * was, at * now)


def _spans(run: Playthrough) -> dict[_Fact, _Spans]:
    holding = dict.fromkeys(_facts(run.start), 0)
    spans: dict[_Fact, _Spans] = {fact: {0: None} for fact in holding}
    for before, (step, after, *_) in run.frames():
        if before.creatures != after.creatures or before.grips != after.grips:
            facts = dict.fromkeys(_facts(after))
            for fact in [each for each in holding if each not in facts]:
                start = holding.pop(fact)
                spans[fact][start] = step.number if fact[0] == "joins" or fact[1] in after.creatures else None
            for fact in [each for each in facts if each not in holding]:
                holding[fact] = step.number
                spans.setdefault(fact, {})[step.number] = None
    return spans


def _facts(state: State) -> Iterator[_Fact]:
    for each in state.creatures.values():
        yield "joins", each.id, "", ""
        if each.is_down:
            yield "drops", each.id, "", ""
        if each.fate == "dead":
            yield "dies", each.id, "", ""
        if each.shape:
            yield "shifts", each.id, each.shape, ""
        for effect in each.effects:
            if effect.role in ("swallowed", "engulfed"):  # The grip that led to it ends, but nobody is free.
                yield from (("suffers", each.id, effect.role, ""), ("seized", each.id, "", effect.by))
            elif effect.conditions or not (effect.step or effect.area or effect.role in ("area", "shape", "summoned")):
                yield "suffers" if effect.conditions else "gains", each.id, effect.name, ""
            if effect.spell:
                yield "concentrates", effect.by, effect.spell, ""
    for grip in state.grips:
        if state.vocabulary.paired and state.grip(grip.on, grip.by):
            one, other = sorted((grip.by, grip.on), key=lambda each: (len(each), each))
            yield "grapples", one, "", other
        else:
            yield "seized", grip.on, "", grip.by


def refunds(difference: Difference) -> list[Refund]:
    found = []
    for now in difference.new_end.creatures.values():
        if was := difference.old_end.creatures.get(now.id):
            names = dict.fromkeys(each.name for each in (*was.pools, *now.pools))
            found += [Refund(now.id, name, _spent(was, name) - _spent(now, name)) for name in names]
    return [each for each in found if each.amount]


def _spent(creature: Creature, name: str) -> int:
    pool = creature.pool(name)
    return pool.max - pool.left if pool else 0


def corrections(change: Change) -> list[Correction]:
    """Empty unless a ruling gave other values to an `add`, a `set`, a `weapon` or a `power` of the same creatures."""
    old, new = change.old, change.new
    if not (old and new and change.old_state and change.new_state) or old.is_idle or new.is_idle:
        return []
    was, now = old.declaration, new.declaration
    if was == now or was.verb != now.verb or now.verb not in ("add", "set", "weapon", "power"):
        return []
    then, since = _sheets(old, change.old_state), _sheets(new, change.new_state)
    if [(each.id, each.name) for each in then] != [(each.id, each.name) for each in since]:
        return []
    return [each for pair in zip(then, since, strict=True) for each in restated(*pair)]


def _sheets(step: Step, before: State) -> list[Creature]:
    """Those that a GM line is about, as it leaves them."""
    here = folded(before, step.events).creatures
    named = (*step.declaration.subjects, *(each.creature.id for each in step.each(e.Joined)))
    return [here[each] for each in named if each in here]


def restated(was: Creature, now: Creature) -> Iterator[Correction]:
    """How two sheets differ. A flag, a weapon, a power or an effect that only one has is True there, and None."""
    stats = was.stats(), now.stats()
    for name in stats[0] | stats[1]:
        # `stats` leaves out a default, which is a value all the same.
        old, new = (each.get(name, _plain(sheet, name)) for each, sheet in zip(stats, (was, now), strict=True))
        if old != new:
            yield Correction(now.id, "", name, old, new)
    held = [{each.name: each.words for each in (*sheet.weapons, *sheet.powers)} for sheet in (was, now)]
    for sheet, its in zip((was, now), held, strict=True):
        its |= {each.name: {} for each in sheet.effects if each.name not in its}
    for name in held[0] | held[1]:
        if name not in held[0] or name not in held[1]:
            yield Correction(now.id, name, "", name in held[0] or None, name in held[1] or None)
            continue
        for word in {**held[0][name], **held[1][name]}:
            if held[0][name].get(word) != held[1][name].get(word):
                yield Correction(now.id, name, word, held[0][name].get(word), held[1][name].get(word))


def _plain(sheet: Creature, name: str) -> Value:
    if name in BONUSES:
        return sheet.bonus(name)
    value = sheet.bare_armor if name == "ac" else getattr(sheet, name.replace("-", "_"), None)
    return value if isinstance(value, int) and not isinstance(value, bool) else None
