"""Several strikes from one line: rays, a flurry, or a creature's attacks. Each is a step of its own."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger.base.names import matches
from ledger.base.refusal import MissingDice, Refusal
from ledger.engine import activities
from ledger.engine.decide import Decision, decide
from ledger.engine.play import Game, Past
from ledger.engine.verbs.multiattack import RULE, attacks_made, weapon_for
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration, Side, Tie, Typed
from ledger.model.state import State
from ledger.model.stats import Value, items
from ledger.model.values import changed

_ONLY_THE_FIRST = ("level", "spends", "cost", "interrupt", "in-place")  # Of a power's words.


def of_a_line(game: Game, state: State, line: Declaration) -> list[Declaration]:
    """One for each strike. The line itself, if it is not of that kind."""
    actor = state.creatures.get(line.actor or state.turn or "")
    power = activities.named(game.ruleset.vocabulary, state, line)
    if actor is None or not (line.verb in ("attack", "multiattack") or (power and _has_strikes(power, line))):
        return [line]
    rolls, called = _groups(line.own), str(line.words.get("for", "")).split("/")
    checks = line.verb == "cast" and game.ruleset.checks_to_cast(state, actor.id) and len(rolls) > 1
    count = max(len(rolls) - checks, len(called), len(line.subjects))
    if _makes_them_all(line):
        count = actor.attacks - attacks_made(state, actor, line.force)
    if count < 2:
        return [line]
    for what, given in (("targets", len(line.subjects)), ("numbers in for=", len(called))):
        if 1 < given != count:
            raise Refusal(f"That is {count} strikes, but {given} {what}.", RULE, hint="Give one, or one for each.")
    rolls = [changed(rolls[0], later=(rolls[1],)), *rolls[2:]] if checks else rolls
    strikes = []
    for place in range(count):
        words = {name: value for name, value in line.words.items() if not (place and power and name in _ONLY_THE_FIRST)}
        if called[1:]:
            words.pop("for")
            words |= {} if called[place] == "?" else {"for": _number_or_text(called[place])}
        own = changed(line.own, typed=rolls[place] if place < len(rolls) else Typed())
        aimed = line.subjects[place : place + 1] or line.subjects[:1]
        reaction = line.reaction and not (place and power)
        strikes.append(
            changed(line, actor=actor.id, subjects=aimed, words=words, own=own, strike=place, reaction=reaction)
        )
    return list(_with_their_saves(state, actor, strikes))


def _has_strikes(power: Activity, line: Declaration) -> bool:
    """What it is `using` may give an attack a second target."""
    return bool(power.words.get("strikes") or (power.attack and power.using and line.subjects[1:]))


def each_alone(game: Game, state: State, line: Declaration) -> list[Declaration]:
    """The line's strikes, made so that each can be tried in this state without those before it."""
    first, *later = of_a_line(game, state, line)
    made = attacks_made(state, state.creatures[first.actor], first.force) if later and first.actor else 0
    level = {"level": line.words["level"]} if "name" in line.words and "level" in line.words else {}
    return [first, *(changed(each, words=each.words | level, force=True, strike=made + each.strike) for each in later)]


def _makes_them_all(line: Declaration) -> bool:
    is_bare = not any(each.faces or each.total is not None for each in _groups(line.own))
    return line.verb == "multiattack" and is_bare and len(line.subjects) == 1 and "/" not in str(line.words.get("for"))


def _number_or_text(called: str) -> Value:
    return int(called) if called.isdigit() else called


def _groups(side: Side) -> list[Typed]:
    return [changed(side.typed, later=()), *side.typed.later] if side.typed else []


def _with_their_saves(state: State, actor: Creature, strikes: list[Declaration]) -> Iterator[Declaration]:
    """The faces after a `vs` go, in order, to the strikes at that creature which call for a save."""
    left = [(side, _groups(side)) for side in strikes[0].versus]
    made = attacks_made(state, actor, strikes[0].force)
    is_mixed = strikes[0].verb == "multiattack" and strikes[0].words.keys().isdisjoint(("with", "save"))
    weapons = [weapon_for(actor, made + each.strike) if is_mixed else None for each in strikes]
    some_save = any(each and each.save for each in weapons)
    for strike, weapon in zip(strikes, weapons, strict=True):
        saves = not some_save or (weapon and weapon.save)
        own = [(side, groups) for side, groups in left if saves and side.creature in (None, *strike.targets)]
        yield changed(
            strike, versus=tuple(changed(side, typed=groups.pop(0) if groups else None) for side, groups in own)
        )


def decided(
    game: Game,
    state: State,
    number: int,
    line: Declaration,
    label: str | None = None,
    table_dice: bool = False,
    lent: Sequence[e.Event] = (),
) -> list[Decision]:
    """Each strike in the state that the last one left. The first may borrow the turn and dice of those `lent`."""
    strikes = of_a_line(game, state, line)
    total = line.words.get("for")
    if strikes[1:] and total is not None and "/" not in str(total):
        trial = _in_turn(game, state, number, [_with(each, **{"for": 0}) for each in strikes], line, lent)
        strikes = _shared_out(total, strikes, trial)
    return _in_turn(game, state, number, strikes, line, lent, label, table_dice)


def _with(strike: Declaration, **words: Any) -> Declaration:
    given = strike.words | words
    return changed(
        strike, words={name: value for name, value in given.items() if name not in words or value is not None}
    )


def _in_turn(
    game: Game, state: State, number: int, strikes: list[Declaration], line: Declaration, lent: Sequence[e.Event],
    label: str | None = None, table_dice: bool = False,
) -> list[Decision]:  # fmt: skip
    made: list[Decision] = []
    for strike in strikes:
        past = Past(lent=lent, passes_on=strike is not strikes[-1])
        if made:
            strike = _following(game, made, strike)
            past = past._replace(uncaused=bool(strike.tie and strike.tie.is_strike) and not made[0].step.was_cast)
        try:
            made.append(decide(game, state, number + len(made), strike, None if made else label, past, table_dice))
        except Refusal as refusal:
            if not made or isinstance(refusal, MissingDice) or not _makes_them_all(line):
                raise
            break
        state = made[-1].state
    return made


def _following(game: Game, made: list[Decision], strike: Declaration) -> Declaration:
    """What `using=` pays for is used once: a rider on the first hit, and anything else before the first roll."""
    state, has_hit = made[-1].state, any(each.step.result.outcome == "success" for each in made)
    still = []
    for name in items(strike.words.get("using")):
        own = matches(name, (each.name for each in state.creatures[strike.actor or ""].powers))
        used = changed(strike, verb="act", words={"name": own[0] if own else name})
        power = activities.named(game.ruleset.vocabulary, state, used)
        is_free = power and power.is_situational and (power.amends or not power.cost.pool)
        still += [name] if power and (is_free or (power.adds_to_a_hit and not has_hit)) else []
    strike = _with(strike, using=",".join(still) or None, **({} if still else {"level": None}))
    tie = Tie(made[0].step.number, None) if "name" in strike.words else strike.tie
    return changed(strike, tie=tie, rolled=made[-1].faces, borrows=None, reaches=None)


def _shared_out(total: Value, strikes: list[Declaration], trial: list[Decision]) -> list[Declaration]:
    """One number is the total of all that hit. It is shared evenly, where no other split would end differently."""
    hits = [each.step for each in trial if each.step.result.outcome == "success"]
    blows = [blow for each in hits for blow in each.each(e.Hurt)]
    if hits[1:]:
        is_reduced = any(part.reasons for each in blows for part in each.parts)
        concentrates = any(trial[0].state.concentrating(each.creature) for each in blows)
        is_plain = isinstance(total, int) and not (concentrates and total > 21 + len(hits))
        if not is_plain or is_reduced or len({each.creature for each in blows}) > 1:
            example = "/".join("N" if each.step in hits else "0" for each in trial)
            raise Refusal("Each of those hits needs its own damage.", RULE, example=f"for={example}")
    shares: list[Value] = (
        [total] if not isinstance(total, int) else [(total + place) // len(hits) for place in range(len(hits))]
    )
    hit = {step.declaration.strike for step in hits}
    return [_with(each, **{"for": shares.pop() if each.strike in hit else None}) for each in strikes]
