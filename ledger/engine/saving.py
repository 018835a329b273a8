"""Saving throws: a target's against an action, and the terms of any other."""

from typing import NamedTuple

from ledger.engine.contests import rolled
from ledger.engine.play import Play, Situation, Terms
from ledger.engine.predicates import NOTHING, holds, modifiers, notice
from ledger.engine.rollers import OWN_SAVE, is_rerolled
from ledger.engine.terms import Basis, conditions_of, fixed, roll_of, skill
from ledger.model.activity import Save
from ledger.model.contest import Bonus, Contest, Edge, Pairing, Roll
from ledger.model.creature import Creature
from ledger.model.declaration import Side
from ledger.model.ids import NOBODY
from ledger.model.predicates import predicate_of
from ledger.model.values import changed

RULE = "core.save"


class Saved(NamedTuple):
    """`margin` is the actor's: the DC less the save. There is none if the GM's word decided it."""

    passed: bool
    margin: int | None


def against_dc(
    play: Play, creature: Creature, basis: Basis, dc: int, side: Side, cover: int = 0, situation: Situation = NOTHING
) -> tuple[Roll, Pairing]:
    """The two sides of a save or a check, which some conditions fail outright."""
    why = play.ruleset.fails_outright(play, creature, basis.ability or "", side)
    bodily = basis.ability in ("str", "dex")
    given: Terms = [Bonus(cover, "cover", RULE)] if cover else []
    name, imposed = _imposed(play, creature, basis, situation) if situation.activity else ("", [])
    given += [Edge(each == "adv", name, "core.power") for each in imposed if each in ("adv", "dis")]
    roll = roll_of(play, creature, basis, given, side, situation)
    if "passes" in imposed or "fails" in imposed:
        return roll, Pairing(NOBODY, "won" if "passes" in imposed else "lost", label=name, rule="core.power")
    if bodily and creature.is_down:
        why = "incapacitated", "core.down"
    elif basis.kind == "saves" and creature.has("object"):
        if not (bodily or play.edition.objects_fail_every_save):
            return roll, Pairing(NOBODY, "won", label="object", rule="core.limb")
        why = "object", "core.limb"
    elif basis.kind == "saves" and creature.effects:
        failing = (each.name for each in conditions_of(play, creature) if basis.ability in each.fails)
        why = next(((name, "core.condition") for name in failing), why)
    if basis.kind == "saves" and creature.powers and not why:
        for trait, each in modifiers(play, creature, ("alters",), situation._replace(ability=basis.ability)):
            if each.value == "pass" and each.predicate:
                return roll, Pairing(NOBODY, "won", label=trait.name, rule="core.effect")
    if why:
        return roll, Pairing(NOBODY, "lost", label=why[0], rule=why[1])
    return roll, Pairing(NOBODY, "dc", fixed(None, Bonus(dc, "DC", RULE)))


def _imposed(play: Play, creature: Creature, basis: Basis, situation: Situation) -> tuple[str, list[str]]:
    """The name of what it saves against, and each `their-save=` of that which holds."""
    activity, actor = situation.activity, situation.other
    if not (activity and activity.save and (basis.kind, basis.ability) == ("saves", activity.save.ability)):
        return "", []
    found = [activity.words.get("their-save")]
    for clause, own in activity.clauses.items() if actor else ():
        if actor and clause.kind == "if" and "their-save" in own:
            is_so = holds(play, predicate_of(clause.about), actor, situation._replace(other=creature))
            found += [own["their-save"]] * is_so
    return activity.name, [str(each) for each in found if each]


def target_saves(play: Play, target: Creature, save: Save, situation: Situation, ruling: str | None = None) -> Saved:
    """`ruling` is about the save, and the words `passes` and `fails` beat it."""
    ability, dc = save.ability, save.dc or 0
    side = changed(play.versus(target), creature=target.id)
    basis = skill(play, target, [ability, save.other] if save.other else [ability], RULE, True, side)
    roll, pairing = against_dc(play, target, basis, dc, side, save.cover, situation)
    if target.id == play.declaration.actor:
        roll = changed(roll, purpose=OWN_SAVE)
    decided = "success" if "passes" in side.flags else "failure" if "fails" in side.flags else None
    typed = side.typed and (side.typed.total is not None or any(side.typed.faces))
    by_word = decided and not typed and not play.tray.was_given(target.id, roll.purpose)
    if "willing" in side.flags and not decided:
        pairing = Pairing(NOBODY, "lost", label="willing", rule="core.contest")
    elif by_word and not is_rerolled(play, target.id):
        pairing = Pairing(NOBODY, "won" if decided == "success" else "lost", label="gm-word", rule="core.power")
    result = rolled(play, Contest(roll, (pairing,), ruling=decided or ruling, role="save", about=ability), side)
    verdict = result.verdicts[NOBODY]
    if not verdict.won:
        notice(play, "fails-save", target, situation._replace(ability=ability))
    if pairing.label == "gm-word" or result.rolled_margin is None:
        return Saved(verdict.won, None)
    unmeasured = verdict.ruled or verdict.resisted or verdict.own is None
    return Saved(verdict.won, -int(verdict.won) if unmeasured else -verdict.margin)


def withstands(play: Play, target: Creature, save: Save, situation: Situation, trait: str) -> bool:
    """A save that decides what a blow does. Its face goes after `vs` if the line has the target, else in `rolled=`."""
    verb = play.ruleset.vocabulary.actions.get(play.declaration.verb)
    is_named = verb is not None and verb.opposed and target.id in play.declaration.targets
    side = changed(play.versus(target), creature=target.id)
    basis = skill(play, target, [save.ability], RULE, True, side)
    roll, pairing = against_dc(play, target, basis, save.dc or 0, side, 0, situation)
    ruling = "success" if "passes" in side.flags else "failure" if "fails" in side.flags else None
    terms = Contest(
        roll if is_named else changed(roll, purpose="blow save"), (pairing,), False, (), ruling, "blow", trait
    )
    return rolled(play, terms, side if is_named else None).won
