"""`why`: one step, explained to the player who objected."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger.base.advice import advised
from ledger.base.text import listed
from ledger.history.fight import Frame
from ledger.history.whatif import WhatIf, WhatIfs
from ledger.model import events as e
from ledger.model.contest import Bonus, BonusDice, Contest, Edge, Mode, Pairing, Roll, Sum, Verdict, mode_of
from ledger.model.operations import Operation
from ledger.model.vocabulary import Vocabulary
from ledger.views import differences, fixes, happenings, log, phrases, reference, rolls
from ledger.views.dialect import cited
from ledger.views.layout import columns, indented, paragraphs, titled
from ledger.views.steps import numbered
from ledger.views.words import stat

_ROUTINE = ("core.turn", "core.offer", "core.reaction")  # They allow a step, but never decide it.
_SOURCES = {"table": "rolled at the table", "seed": "rolled by the ledger"}


def explained(frame: Frame, vocabulary: Vocabulary, what_ifs: WhatIfs, rulings: Sequence[Operation] = ()) -> str:
    step = frame.step
    conflict = step.first(e.Conflicted)
    ids = [conflict.rule] if conflict and conflict.rule else step.result.rules
    applied = [vocabulary.rules[each] for each in ids if each in vocabulary.rules]
    routine = [each for each in applied if each.id in _ROUTINE and not conflict]
    rules = [line for each in applied if each not in routine for line in reference.rule(each)]
    rules += [f"Also: {listed(each.title + cited(each.id) for each in routine)}."] if routine else []
    today = [differences.outcome(what_ifs.today)] if what_ifs.today else []
    return paragraphs(
        [f"Step {numbered(frame)}", *indented(phrases.sentence(f"It was {log.ruled(each)}") for each in rulings)],
        _cause(frame),
        *(block for contested in step.contests for block in _contest(frame, contested)),
        titled("Other dice:", [*_other_dice(frame), *rolls.unused(frame)]),
        titled(
            "It has no effect, since a later ruling made it illegal:"
            if conflict
            else "It has no effect, until its cause comes back:"
            if step.is_idle
            else "What followed:",
            [*happenings.of(frame), *happenings.offers(frame)],
        ),
        titled("The rules:", rules),
        titled("The rules' code has changed since. Today it would be:", today),
        _what_ifs(frame, what_ifs),
    )


def _cause(frame: Frame) -> list[str]:
    tie, cause = frame.step.declaration.tie, frame.step.declaration.reacts_to
    if tie is None:
        return [f"It holds only while step {cause} gives it something to answer."] if cause else []
    if tie.is_strike:
        return [f"It is a further strike of step {tie.step}, and holds only while that does."]
    needs = [f"comes out as {tie.outcome}"] if tie.outcome else []
    needs += [f"has {phrases.namer(frame)(tie.saver)} {'pass' if tie.saved else 'fail'} its save"] if tie.saver else []
    fix = fixes.overruling("To untie it", frame.step.number, "after=none")
    return [advised(f"It holds only while step {tie.step} {listed(needs)}.", fix)]


def _contest(frame: Frame, contested: e.Contested) -> Iterator[list[str]]:
    contest, name = contested.contest, phrases.namer(frame)
    pairs = list(zip(contest.pairings, contested.verdicts, strict=True))
    shown, events = [], frame.step.events
    ends = [0, *(place for place, each in enumerate(events) if isinstance(each, e.Contested))]
    events = next(events[start:end] for start, end in pairwise(ends) if events[end] is contested)
    for pairing, verdict in pairs:
        edges = (*contest.roll.edges, *pairing.edges)
        if verdict.own and (verdict.own, edges) not in shown:
            shown.append((verdict.own, edges))
            against = f" against {name(pairing.opponent)}" if pairing.edges and len(pairs) > 1 else ""
            yield _roll(frame, events, contest.roll, verdict.own, edges, against)
    for pairing, verdict in pairs:
        if pairing.against and verdict.against:
            yield _roll(frame, events, pairing.against, verdict.against, pairing.against.edges)
    lines = [_margin(frame, contest, pairing, verdict) for pairing, verdict in pairs]
    yield lines + (["It had to beat every one of them."] if contest.all_needed and len(pairs) > 1 else [])


def _roll(
    frame: Frame, events: Sequence[e.Event], roll: Roll, total: Sum, edges: tuple[Edge, ...], against: str = ""
) -> list[str]:
    """`events` are those that led up to its contest."""
    who = phrases.namer(frame)(roll.roller) if roll.roller else ""
    dice = [die for die in events if isinstance(die, e.Rolled) and die.roller == roll.roller]
    call = next((each for each in events if isinstance(each, e.Called) and each.roller == roll.roller), None)
    mode = "normal" if roll.single else mode_of(edges)

    def source(term: Bonus | Edge | BonusDice) -> str:
        by = f", from {phrases.namer(frame)(term.by)}" if term.by and term.by != roll.roller else ""
        return _label(term.text) + by + cited("core.effect" if isinstance(term, BonusDice) else term.rule)

    if not roll.d20 and len(roll.modifiers) == 1:
        whose, only = f"{who}'s" if who else "The", roll.modifiers[0]
        return [f"{whose} {only.text} is {total.total}.{cited(only.rule)}"]
    rows: list[tuple[str, str]] = []
    if total.called and call and not total.first:
        counted = listed(f"{each.amount:+} {each.text}{cited(each.rule)}" for each in roll.modifiers)
        rows.append((str(call.total), f"a total called at the table, taken to include {counted}"))
        if moved := total.total - total.bonus - call.total:
            rows.append((f"{moved:+}", "for modifiers that have changed since it was called"))
    elif total.first:
        how = f"of {listed(map(str, total.faces))}, one of them rolled again" if total.faces[1:] else "rolled again"
        rows.append(
            (
                str(total.kept or total.total),
                f"{how}, by a {'trait' if roll.lucky and 1 in total.first.faces else 'reaction'}",
            )
        )
    elif total.faces:
        rows.append((str(total.kept), _d20s([die for die in dice if die.purpose == roll.purpose], mode)))
    if not total.called:
        rows += [(f"{each.amount:+}", source(each)) for each in roll.modifiers]
    for boon, amount in zip(roll.boons, total.boons, strict=False):
        own = [die for die in dice if die.purpose.partition(" ")[2] == boon.text]
        rows.append((f"{amount:+}", f"{boon.dice} for {source(boon)}: {_faces(own)}"))
    if bonus := [die for die in dice if die.purpose == "bonus"]:
        rows.append((f"{total.bonus:+}", f"{roll.bonus_dice} from the GM: {_faces(bonus)}"))
    rows[:1] = [(amount.removeprefix("+"), text) for amount, text in rows[:1]]
    lines = columns([(amount.rjust(3), text) for amount, text in rows])
    lines += [f"{'A' if edge.advantage else 'Disa'}dvantage: {source(edge)}" for edge in edges]
    if edges and mode == "normal":
        lines.append("The GM's word flat makes it one die." if roll.single else "Advantage and disadvantage cancel.")
    title = f"{who} has {total.total}{against}:" if who else f"The number to meet is {total.total}:"
    return [title, *indented(lines)]


def _d20s(dice: list[e.Rolled], mode: Mode) -> str:
    if mode == "normal":
        return f"on the d20, {_SOURCES[dice[0].source]}"
    return f"the {'higher' if mode == 'advantage' else 'lower'} of two d20s: {_faces(dice)}"


def _faces(dice: list[e.Rolled]) -> str:
    by_source = {text: [str(die.face) for die in dice if die.source == source] for source, text in _SOURCES.items()}
    return "; ".join(f"{listed(faces, most=20)}, {text}" for text, faces in by_source.items() if faces)


def _label(label: str) -> str:
    return "from the GM" if label == "GM" else label


def _margin(frame: Frame, contest: Contest, pairing: Pairing, verdict: Verdict) -> str:
    name = phrases.namer(frame)
    actor, ruled = name(contest.roll.roller), " The GM ruled the other way." * verdict.ruled
    if verdict.own is None:
        return rolls.unrolled(pairing, contest.roll, name, verdict) + cited(pairing.rule) + ruled * (not pairing.live)
    against = f"Against {name(pairing.opponent)}: " if len(contest.pairings) > 1 else ""
    if pairing.kind == "open":
        return "It was rolled for the record."
    if verdict.against is None:
        return f"{against}Only a natural 20 would do ({pairing.text}).{cited(pairing.rule)}{ruled}"
    margin = verdict.own.total - verdict.against.total
    text = f"{against}{verdict.own.total} against {verdict.against.total} is a margin of {margin}."
    if pairing.kind == "ac" and verdict.own.kept in (1, 20):
        text += " A natural 20 always hits." if verdict.own.kept == 20 else " A natural 1 always misses."
    elif pairing.kind == "death" and verdict.own.kept in (1, 20):
        text += " A natural 20 gives 1 HP." if verdict.own.kept == 20 else " A natural 1 is two failures."
    elif margin == 0:
        text += f" A tie goes {'to' if pairing.needs <= 0 else 'against'} {actor}."
    elif margin < 0:
        text += f" {actor} needed {pairing.needs - margin} more."
    for stake in contest.stakes:
        if stake.by and stake.met(verdict.won, verdict.margin):
            text += f" A {'win' if stake.won else 'loss'} by {stake.by} or more means {stake.name}."
    return text + ruled + " The failed save was made to pass." * verdict.resisted


def _other_dice(frame: Frame) -> Iterator[str]:
    pending: list[e.Rolled] = []
    for event in frame.step.events:
        if isinstance(event, e.Rolled) and event.used:
            pending.append(event)
        elif isinstance(event, e.Totalled) and not rolls.is_bonus(event):
            rolled = f" is {event.total}: {_faces(pending[-len(event.faces) :])}" if event.faces else ""
            yield f"{event.dice} for {rolls.purpose(event, frame)}{rolled}."
        elif isinstance(event, e.CalledDamage):
            included = listed("a critical" if each == e.CRITICAL else each for each in event.counted)
            counted = f", taken to include {included}" if included else ""
            yield f"The damage was called at the table as {event.total}{counted}."


def _what_ifs(frame: Frame, what_ifs: WhatIfs) -> list[str]:
    flips, unknown, others = list[str](), list[str](), list[str]()
    for each in what_ifs.found:
        remarks = set(each.frame.step.each(e.Remarked)) - set(frame.step.each(e.Remarked))
        blind = any(remark.about == "needs-dice" for remark in remarks)
        (flips if each.flips else unknown if blind else others).extend(_what_if(frame, each))
    lines = titled("On these dice, an option would have changed the outcome:", flips)
    if not flips and not unknown and frame.step.result.outcome != "done":
        lines = ["No rule option would have changed the outcome on these dice."]
    return [
        *lines,
        *titled("These might have, but a called total does not say what the dice were:", unknown),
        *titled("These would have changed only what followed:", others),
    ]


def _what_if(frame: Frame, what_if: WhatIf) -> list[str]:
    setting = f"{what_if.option.name}={what_if.value}"
    new = " (with dice that would be rolled anew)" if what_if.seeded else ""
    return [
        f"With {stat(what_if.option.name, what_if.value)}{new}: {differences.outcome(what_if.frame)}",
        *indented([advised("", fixes.overruling("", frame.step.number, setting))]),
    ]
