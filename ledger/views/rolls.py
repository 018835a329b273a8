"""A step's dice and sums."""

from ledger.base.advice import advised
from ledger.base.text import listed
from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.model.contest import Mode, Pairing, Roll, Sum, Verdict
from ledger.views.dialect import for_typists
from ledger.views.fixes import filling_in
from ledger.views.phrases import deciding, namer
from ledger.views.words import Namer

_MODES = {"normal": "", "advantage": "adv", "disadvantage": "dis"}
_PURPOSES = {
    "d20": "d20",
    "extra": "extra damage",
    "heal": "healing",
    "temp": "temporary HP",
    "self": "its own damage",
    "amount": "its amount",
}


def sums(frame: Frame) -> list[str]:
    """A line for each opponent: `Ana 10 +3 Athletics = 13  vs  Bo 11 +2 Acrobatics = 13`."""
    name, lines = namer(frame), []
    for contested in frame.step.contests:
        contest = contested.contest
        if contest.role == "blow" or (contest.role == "due" and contested is not deciding(frame.step)):
            continue  # The ledger rolled it as a turn ended, and it is told with that turn's happenings.
        shown = None
        for pairing, verdict in zip(contest.pairings, contested.verdicts, strict=True):
            if verdict.own is None:
                lines += (
                    [] if pairing.live and contest.role != "save" else [unrolled(pairing, contest.roll, name, verdict)]
                )
                continue
            own = f"{name(contest.roll.roller)} {_sum(contest.roll, verdict.own, contest.mode(pairing))}"
            if pairing.kind == "open":
                lines.append(own)
                continue
            if len(contest.pairings) == 1:
                went = f": {'fails, but resists' if verdict.resisted else 'saves' if verdict.won else 'fails'}" * (
                    contest.role == "save"
                )
                lines.append(f"{own}  vs  {_against(pairing, verdict.against, name)}{went}")
                continue
            lines += [own] if own != shown else []
            shown = own
            lines.append(f"  vs {_against(pairing, verdict.against, name)}: {'beaten' if verdict.won else 'holds'}")
    return lines


def unrolled(pairing: Pairing, roll: Roll, name: Namer, verdict: Verdict | None = None) -> str:
    """Why a pairing needed no dice."""
    if verdict and verdict.resisted:
        return f"{name(roll.roller)} would fail, but resists."
    if verdict and pairing.live:
        return f"{name(roll.roller)} {'succeeds' if verdict.won else 'fails'} by the GM's word, with no roll."
    if pairing.label in ("willing", "incapacitated") and pairing.kind == "won":
        return f"{name(pairing.opponent)} is {pairing.text}, and does not resist."
    against = f" against {name(pairing.opponent)}" if pairing.opponent else ""
    went = "fails" if pairing.kind != "won" else "wins" if pairing.opponent else "passes"
    return f"{name(roll.roller)} {went}{against} outright: {pairing.text}."


def totals(frame: Frame) -> str:
    """The closest pair of totals, as in `13 against 15`."""
    contested = deciding(frame.step)
    verdicts = contested.verdicts if contested else ()
    pairs = [(each.own.total, each.against.total) for each in verdicts if each.own and each.against]
    return "{} against {}".format(*min(pairs, key=lambda pair: pair[0] - pair[1])) if pairs else ""


def _against(pairing: Pairing, total: Sum | None, name: Namer) -> str:
    roll = pairing.against
    if roll is None or total is None:
        return f"{name(pairing.opponent)} ({pairing.text}), whom only a natural 20 beats"
    who = f"{name(pairing.opponent)} " if pairing.opponent else ""
    return who + _sum(roll, total, roll.mode)


def _sum(roll: Roll, total: Sum, mode: Mode) -> str:
    if total.called:
        return f"{total.total} (called)"
    terms = [f"{each.amount:+} {each.text}" for each in roll.modifiers]
    if not total.faces:
        first = roll.modifiers[0] if roll.modifiers else None
        if first is None or len(terms) == 1:
            return f"{first.text if first else 'DC'} {total.total}"
        return f"{first.text} {first.amount} {' '.join(terms[1:])} = {total.total}"
    kept = f"{total.kept}" + (f" ({_MODES[mode]} {_faces(total.faces)})" if mode != "normal" else "")
    if total.first:
        kept = (
            f"{kept[:-1]}, one rolled again)"
            if kept != str(total.kept) and total.faces[1:]
            else f"{total.kept} (rolled again)"
        )
    elif total.kept not in total.faces:
        kept = f"{total.kept} (for {_faces(total.faces)})"
    terms += [f"{amount:+} {boon.text} ({boon.dice})" for boon, amount in zip(roll.boons, total.boons, strict=False)]
    terms += [f"{total.bonus:+} on {roll.bonus_dice}"] if roll.bonus_dice else []
    if total.total == roll.least_total:
        return f"{' '.join([kept, *terms])}, and at least {total.total}"
    return f"{' '.join([kept, *terms])} = {total.total}" if terms else kept


def _faces(faces: tuple[int | None, ...]) -> str:
    shown = ",".join("?" if face is None else str(face) for face in faces[:20])
    return shown + (",..." if len(faces) > 20 else "")


def dice(total: e.Totalled) -> str:
    """`2d6+3: 4,2`, or `Raging 2`."""
    kind, _, of = total.purpose.partition(" ")
    whose = f"{of} " if of and kind in ("damage", "extra") else ""
    return f"{whose}{total.dice}" + (f": {_faces(total.faces)}" if total.faces else "")


def is_bonus(dice: e.Rolled | e.Totalled) -> bool:
    """Whether they are added to a d20, so are shown with it."""
    return dice.purpose.split()[0] in ("bonus", "save")


def purpose(die: e.Rolled | e.Totalled, frame: Frame) -> str:
    """What a die was for, and whose it was."""
    verb = frame.step.declaration.verb
    kind, _, of = die.purpose.partition(" ")
    what = "initiative" if (verb, kind) == ("order", "d20") else _PURPOSES.get(kind, die.purpose)
    what = of if of and kind in ("bonus", "save", "damage", "extra", "ongoing") else what
    what = {"heal": "healing", "roll": "the roll"}.get(verb, what) if not die.roller else what
    what = "second d20" if what == "d20" and isinstance(die, e.Rolled) and die.ordinal else what
    return f"{namer(frame)(die.roller)}'s {what}" if die.roller else what


def unused(frame: Frame) -> list[str]:
    """What was given at the table and not needed, and any call that a re-run could not follow."""
    name, step = namer(frame), frame.step
    idle = [
        f"{die.face} for {purpose(die, frame)}" for die in step.each(e.Rolled) if not die.used and die.source == "table"
    ]
    idle += [f"{name(call.roller)}'s total of {call.total}" for call in step.each(e.Called) if not call.used]
    idle += [for_typists("rolled=") + _faces(spare.faces) for spare in step.each(e.Spare)]
    lines = [f"Unused, and kept: {listed(idle, most=8)}."] if idle and not step.is_idle else []
    return lines + remarks(frame)


def remarks(frame: Frame) -> list[str]:
    lines = []
    for remark in frame.step.each(e.Remarked):
        who = namer(frame)(remark.creature)
        side = "" if remark.creature == frame.step.declaration.actor else "vs NAME "
        if remark.about == "needs-dice":
            number, text = frame.step.number, f"{who} called a total, which cannot follow this change."
            fix = filling_in("It needs the dice", f"overrule {number} {side}FACES", number)
            lines.append(advised(text, fix))
        elif remark.about == "unused-words":
            lines.append(f"{who} does not roll here, so the words for that roll are unused.")
    return lines
