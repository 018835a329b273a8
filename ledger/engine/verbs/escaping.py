"""`escape` and `release`, where what holds is a bond or an effect, and so is not the ruleset's."""

from ledger.base.refusal import Refusal
from ledger.engine import bonds, costs, effects
from ledger.engine.contests import contest
from ledger.engine.play import ActionRule, Play, Situation
from ledger.engine.terms import fixed, roll_of, skill
from ledger.model.contest import Bonus, Pairing
from ledger.model.creature import Creature
from ledger.model.effect import Effect
from ledger.model.ids import NOBODY
from ledger.model.stats import items


def for_a_bond(play: Play, action: ActionRule, actor: Creature) -> ActionRule:
    """The rule that takes the place of the ruleset's, if the line is about a bond."""
    escapes, named = action.verb.name == "escape", play.declaration.target
    others = play.each(each.by for each in bonds.bonds_on(actor)) if escapes else bonds.held_by(play, actor)
    others = [each for each in others if named in (None, each.id)]
    if not others:
        return _for_an_effect(play, action, actor) if escapes else action
    run = _escape if escapes else _release
    verb = action.verb._replace(rule=bonds.RULE, target="none", words=())
    return ActionRule(verb, lambda play, actor: run(play, actor, others[0]), (costs.the_action,) if escapes else None)


def _for_an_effect(play: Play, action: ActionRule, actor: Creature) -> ActionRule:
    """A grip comes first, unless the line names the source of an effect who has none."""
    named = play.declaration.target
    held = [each for each in actor.effects if each.escape and named in (None, each.by)]
    if not held or any(named in (None, grip.by) for grip in play.state.grips_on(actor.id)):
        return action
    verb = action.verb._replace(rule=effects.RULE, target="none", words=())
    return ActionRule(verb, lambda play, actor: _break_free(play, actor, held[0]), (costs.the_action,))


def _break_free(play: Play, actor: Creature, effect: Effect) -> None:
    ways = items(effect.escape)
    basis = skill(play, actor, [each.removesuffix("-save") for each in ways], effects.RULE, ways[0].endswith("-save"))
    source = play.state.creatures.get(effect.by)
    roll = roll_of(play, actor, basis, situation=Situation(other=source, magical=effect.is_magic))
    if contest(play, roll, [Pairing(source.id if source else NOBODY, "dc", fixed(source, Bonus(effect.dc, "DC")))]).won:
        given_with = (actor.id, effect.by, effect.escape, effect.spell)
        effects.end(play, "ended", lambda on, each: (on.id, each.by, each.escape, each.spell) == given_with)


def _escape(play: Play, actor: Creature, holder: Creature) -> None:
    """What only clings can be pulled off with no roll, unless it has a DC."""
    bond = next(each for each in bonds.bonds_on(actor) if each.by == holder.id)
    dc = bond.activity.words.get("escape-dc") if bond.activity else None
    if dc is None and bond.role != "attached":
        cause = f"{actor.name} is {bond.role}, and cannot escape from {holder.name} by a check."
        raise Refusal(cause, bonds.RULE, hint="To let it out anyway, use separate.")
    roll = roll_of(play, actor, skill(play, actor, ["athletics"], bonds.RULE))
    if not dc or contest(play, roll, [Pairing(holder.id, "dc", fixed(holder, Bonus(int(dc), "DC")))]).won:
        play.end_bonds(lambda by, on: (by, on) == (holder.id, actor.id))


def _release(play: Play, actor: Creature, victim: Creature) -> None:
    play.end_bonds(lambda by, on: (by, on) == (actor.id, victim.id))
