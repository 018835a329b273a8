"""Reactions that answer a step.

One is played just before that step, which it tries first to see that there is something to answer. It leaves an
effect that lasts for that step alone, and so changes it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.base.names import key
from ledger.engine import damage, pools, predicates
from ledger.engine.contests import contest, rolled
from ledger.engine.play import Play, Situation, Trial, Uncalled
from ledger.engine.results import saving_against
from ledger.engine.saving import against_dc
from ledger.engine.terms import casting_ability
from ledger.model.activity import Activity
from ledger.model.contest import Contest, Edge, Mode, Pairing, Roll
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.events import Hurt, Reacted
from ledger.model.ids import NOBODY, CreatureId
from ledger.model.step import Step
from ledger.model.words import LEGENDARY

RULE = "core.answer"
_LACKS = {
    "takes-damage": "damage to {}",
    "is-hit": "hit on {}",
    "casts": "spell",
    "fails-save": "failed save of {}'s",
    "rolls": "roll of {}'s",
}


def whom(power: Activity, declared: Declaration, step: Step) -> CreatureId | None:
    """Whose hit, save, roll or spell it would answer: the one named, or else the one that it is naturally about."""
    about_another = power.answers == "casts" or power.words.get("targeted")
    return next(iter(declared.subjects), step.declaration.actor if about_another else declared.actor)


def has_cause(power: Activity, declared: Declaration, step: Step) -> bool:
    """Whether the step has the kind of thing that it answers. Its `needs` are asked when it is played."""
    who, done = whom(power, declared, step), step.declaration
    if power.answers == "casts":
        is_further = done.tie and done.tie.is_strike
        return done.verb == "cast" and who == done.actor != declared.actor and step.was_cast and not is_further
    if power.answers == "takes-damage":
        return any(each.creature == who and each.amount for each in step.each(Hurt))
    if power.answers == "is-hit":
        ignored = {key(each.value) for new in power.effects for each in new.modifiers if each.selector == "ignores"}
        if key(str(done.words.get("name"))) in ignored:
            return who in done.targets and step.was_cast
        attack = step.own_contest
        aimed = attack and (attack.contest.pairings[0].kind, attack.contest.pairings[0].opponent) == ("ac", who)
        return bool(attack and aimed and attack.verdicts[0].won and step.result.outcome != "failure")
    return next(_rolls_to_answer(power, who, step), None) is not None


class _Answered(NamedTuple):
    """A roll's `kind` is attack, check or save. It fell `short` by so much."""

    mode: Mode = "normal"
    kind: str = ""
    short: int = 0


def _rolls_to_answer(power: Activity, who: str | None, step: Step) -> Iterator[_Answered]:
    for each in step.contests:
        terms = each.contest
        for pairing, verdict in zip(terms.pairings, each.verdicts, strict=True):
            sides = (terms.roll, terms.mode(pairing), verdict.won, verdict.own)
            theirs = (
                (pairing.against, pairing.against.mode, not verdict.won, verdict.against) if pairing.against else None
            )
            for roll, mode, won, made in filter(None, (sides, theirs)):
                is_save = roll.is_save or (terms.role == "due" and roll is terms.roll)
                if roll.roller == who and roll.d20 and (made if power.answers == "rolls" else is_save and not won):
                    kind = "save" if is_save else "attack" if pairing.kind == "ac" else "check"
                    over = verdict.margin - pairing.needs
                    yield _Answered(mode, kind, max(-over if roll is terms.roll else over + 1, 0))


def nothing_to_answer(power: Activity, who: str) -> Uncalled:
    cause = f"There is no {_LACKS[power.answers or 'rolls'].format(who)} for {power.name} to answer."
    return Uncalled(cause, RULE, hint="It comes straight after that step. To play it ahead of one, add in-place.")


def begin(play: Play, actor: Creature) -> None:
    """Before anything is paid. Where the step that it answers is not at hand, it stands as it was recorded."""
    declared, power = play.declaration, play.activity
    play.interrupting = True
    if not declared.reacts_to:
        return
    if play.past.cause:
        found = _found_in(play, actor, trial) if (trial := play.past.cause(play.before)) else None
    else:
        found = next((each for each in play.past.events if isinstance(each, Reacted)), None)
    if found is None:
        raise nothing_to_answer(power, play.state.name(next(iter(declared.subjects), actor.id)))
    if found.other and not declared.subjects and (power.answers == "casts" or power.words.get("targeted")):
        play.resolve(subjects=(found.other,))
    play.applied(RULE)
    play.emit(found)


def _found_in(play: Play, actor: Creature, trial: Trial) -> Reacted | None:
    power, step = play.activity, trial.step
    if not has_cause(power, play.declaration, step) or (power.answers == "casts" and not trial.casts):
        return None
    other = play.state.creatures.get(step.declaration.actor or "")
    types = damage.types_of(trial.activity) or {"bludgeoning"}
    who = whom(power, play.declaration, step)
    roll = next(_rolls_to_answer(power, who, step), _Answered())
    cause = next((each.cause for each in step.each(Hurt) if each.creature == who), "")
    against = {*saving_against(trial.activity, other).against, *(each.contest.about for each in step.contests)}
    situation = Situation(trial.activity, other, step.result.critical, types, against, about=cause, kinds=(roll.kind,))
    for test in power.needs:
        if not (play.declaration.force or predicates.holds(play, (test,), actor, situation, power.name)):
            needs = test.replace("|", " or ").replace("has-", "the effect ")
            raise Uncalled(f"{power.name} cannot answer step {step.number}, since it needs {needs}.", RULE)
    is_legendary = trial.activity.cost.pool == LEGENDARY
    return Reacted(
        actor.id,
        other.id if other else None,
        trial.activity.level or 0,
        roll.mode,
        roll.short * bool(power.words.get("refunded")),
        is_legendary,
    )


def rolled_for(play: Play, actor: Creature, power: Activity) -> Activity | None:
    """The reaction with its own dice rolled, or None if it has failed."""
    found = next((each for each in play.events if isinstance(each, Reacted)), Reacted(actor.id))
    alters, lessens = power.words.get("alters"), power.words.get("lessens")
    if alters == "counter" and not power.save and not _counters(play, actor, power, found.level):
        return None
    if alters == "twenty":
        return power.with_words({"alters": "reroll", "die": "20"})
    if power.words.get("refunded") and (adds := power.words.get("adds")):
        amount = play.roll(str(adds), "amount", source=actor)
        if amount < found.short and power.cost.pool:
            pools.regain(play, actor, power.cost.pool, power.cost.amount)
        return power.with_words({"adds": str(amount)})
    if alters == "reroll":
        edges: tuple[Edge, ...] = ()
        if found.mode != "normal" and power.answers == "rolls":  # A save is made anew, but a d20 is only one of two.
            alters = "one-die"
        elif found.mode != "normal":
            edges = (Edge(found.mode == "advantage", "first-roll", RULE),)
        if power.words.get("saves") == "adv":  # That is for the new roll alone.
            edges, power = (*edges, Edge(True, power.name, RULE)), power.with_words({"saves": None})
        terms = Contest(Roll(actor.id, edges=edges), (Pairing(NOBODY, "open"),))
        made = rolled(play, terms, play.declaration.own).verdicts[NOBODY].own
        assert made
        return power.with_words({"alters": "total" if made.called else alters, "die": str(made.total)})
    if lessens and lessens != "half":
        lessens = str(max(play.roll(str(lessens), "amount", source=actor), 0))
    if lessens:  # With no `if=`, it would be for an attack alone.
        word = "if damage>=0: lessens" if power.answers == "takes-damage" else "lessens"
        return power.with_words({"lessens": None} | {word: lessens})
    return power


def _counters(play: Play, actor: Creature, power: Activity, level: int) -> bool:
    """A spell above its own level takes a check of the casting ability."""
    if level <= (power.level or 0):
        play.outcome = "success"
        return True
    basis = casting_ability(play, actor, RULE)
    roll, pairing = against_dc(play, actor, basis, 10 + level, play.declaration.own)
    return contest(play, roll, [pairing]).won
