"""Who rolls a d20 in a step: a row of the form for each roll."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ledger.model.contest import Contest, Mode, Roll, d20s_for
from ledger.model.state import State
from ledger.model.vocabulary import Verb
from ledger.session.dry_runs import DryRun
from ledger.web import labels
from ledger.web.drafts import roll_key

NO_ROLL = "does not roll"
_OF_A_SAVE = ("passes", "fails")


class Row(NamedTuple):
    """One d20 roll in a form.

    `key` is its place in a draft. One that is `opposed` is in a contest of skill, and may choose its skill.
    """

    key: str
    roller: str
    purpose: str
    what: str
    d20s: int
    flags: tuple[str, ...]
    opposed: bool = False
    adjustable: bool = True
    bonuses: tuple[str, ...] = ()
    against: str = ""
    strike: int = 0
    die: str = "d20"


def of(dry_run: DryRun, verb: Verb) -> list[Row]:
    """A check to cast is made once, however many strikes follow."""
    actor = dry_run.declaration.actor
    if verb.name == "recharge" and actor:
        return [Row(roll_key(), actor, "recharge", "To recharge", 1, _OF_A_SAVE, adjustable=False, die="d6")]
    later = ([each for each in strike.contests if each.role != "casting"] for strike in dry_run.later)
    return rows([dry_run.contests, *later], verb, actor)


def rows(strikes: Sequence[Sequence[Contest]], verb: Verb, actor: str | None) -> list[Row]:
    """A GM line has none, since its d20s are among its other dice."""
    found, seen = [], Counter[str]()
    every = [
        row._replace(strike=place)
        for place, contests in enumerate(strikes if actor else ())
        for contest in contests
        for row in _rows(contest, verb)
    ]
    saving = {each.roll.roller for contests in strikes for each in contests if each.role == "save"}
    for row in every:
        # A target needs no second row for being attacked.
        if row.what != NO_ROLL or not (row.key in saving or seen[row.key]):
            found.append(row._replace(key=roll_key(row.key, seen[row.key])))
            seen[row.key] += 1
    # The words of a line are about the actor's last roll in a strike, and so about every strike.
    own = [row.key for row in found if row.key[0] == "/"]
    firsts = [row.key for row in found if row.key in own and not row.strike]
    return [
        row._replace(adjustable=False, flags=()) if row.key in own and row.key not in firsts[-1:] else row
        for row in found
    ]


def _rows(contest: Contest, verb: Verb) -> Iterator[Row]:
    roll, first = contest.roll, contest.pairings[0]
    limit = {"ac": "AC", "dc": "DC"}.get(first.kind)
    own = _row(roll, contest.mode(first), f"against {limit} {first.against.flat}" if limit and first.against else "")
    own = own._replace(d20s=contest.d20s, what=f"Death save {own.what}" if first.kind == "death" else own.what)
    flags = tuple(flag for flag in verb.vs_flags if flag not in (*_OF_A_SAVE, "flat", "resists"))
    if contest.role == "save":
        yield own._replace(flags=(*_OF_A_SAVE, *flags, "flat"))
        return
    opposed = first.kind != "ac" and verb.target != "list" and verb.name not in ("save", "check")
    if roll.d20:
        yield own._replace(key="", flags=(*verb.own_flags, "flat"), opposed=opposed)
    if first.kind == "ac":
        flags = tuple(flag for flag in flags if flag != "willing")
    for pairing in contest.pairings:
        other, theirs = pairing.opponent, pairing.against
        if other and theirs and theirs.d20:
            row = _row(theirs, theirs.mode, "" if roll.d20 else f"against DC {roll.flat}")
            yield row._replace(flags=(*flags, "flat"), opposed=opposed)
        elif other and flags and contest.role == "action":
            yield Row(other, other, "d20", NO_ROLL, 0, flags, adjustable=False)


def _row(roll: Roll, mode: Mode, against: str) -> Row:
    """It reads as in `Athletics +5 +1d4, advantage`."""
    name = roll.modifiers[0].text if roll.modifiers else ""
    bonuses = tuple(filter(None, (*(each.dice for each in roll.boons), roll.bonus_dice)))
    signed = (each if each[0] in "+-" else f"+{each}" for each in bonuses)
    what = " ".join(filter(None, [labels.capital(name), f"{roll.flat:+}", *signed]))
    what += "" if mode == "normal" else f", {mode}"
    return Row(roll.roller, roll.roller, roll.purpose, what, d20s_for(mode), (), bonuses=bonuses, against=against)


def described(found: Sequence[Row], state: State) -> list[dict[str, Any]]:
    """`label` tells apart two rolls by one creature, for whoever cannot see the rows."""
    skills = [[each, labels.plain(each)] for each in ("athletics", "acrobatics", "str", "dex")]
    told, seen = [], Counter[str]()
    for row in found:
        name = state.name(row.roller)
        told.append(
            {
                "key": row.key,
                "name": name,
                "label": f"{name}'s" + (f" roll {seen[name] + 1}," if seen[name] else ""),
                "strike": row.strike,
                "die": row.die,
                "what": ", ".join(filter(None, [row.what, row.against])),
                "d20s": row.d20s,
                "adjustable": row.adjustable,
                "skills": skills if row.opposed and row.d20s else [],
                "flags": [[flag, labels.of_word(flag).lower()] for flag in dict.fromkeys(row.flags)],
            }
        )
        seen[name] += 1
    return told
