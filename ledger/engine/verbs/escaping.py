"""`escape` and `release`, where the grip is a bond and so is not the ruleset's."""

from ledger.base.refusal import Refusal
from ledger.engine import bonds, costs
from ledger.engine.contests import contest
from ledger.engine.play import ActionRule, Play
from ledger.engine.terms import fixed, roll_of, skill
from ledger.model.contest import Bonus, Pairing
from ledger.model.creature import Creature


def for_a_bond(play: Play, action: ActionRule, actor: Creature) -> ActionRule:
    """The rule that takes the place of the ruleset's, if the line is about a bond."""
    escapes, named = action.verb.name == "escape", play.declaration.target
    others = play.each(each.by for each in bonds.bonds_on(actor)) if escapes else bonds.held_by(play, actor)
    others = [each for each in others if named in (None, each.id)]
    if not others:
        return action
    run = _escape if escapes else _release
    verb = action.verb._replace(rule=bonds.RULE, target="none", words=())
    return ActionRule(verb, lambda play, actor: run(play, actor, others[0]), (costs.the_action,) if escapes else None)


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
