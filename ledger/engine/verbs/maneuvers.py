"""A table's own maneuver as a verb. The ruleset rolls it as a grapple, and its activity says what follows."""

from ledger.base.refusal import Refusal
from ledger.engine import costs, results
from ledger.engine.play import ActionRule, Hooks, Play
from ledger.model.activity import Activity
from ledger.model.creature import Creature


def verb_for(
    base: Hooks, name: str, activity: Activity, about: str, told: str, is_attack: bool, larger: int | None
) -> ActionRule:
    """With `is_attack`, it costs one attack. Its target may be so many sizes `larger` than the actor, or any."""
    grapple = base.actions["grapple"]
    fits = Play.held_by if "grip" in activity.needs else Play.holders_of if "held" in activity.needs else None
    verb = grapple.verb._replace(
        name=name,
        about=about,
        example=grapple.verb.example.replace("grapple", name),
        rule=f"house.{name}",
        target="implied" if fits else "needed",
        told=told,
    )

    def run(play: Play, actor: Creature, target: Creature) -> None:
        if larger is not None and target.sizes_above(actor) > larger:
            sizes = f"{target.name} is {target.current_size}, too large for {actor.name} ({actor.current_size})"
            raise Refusal(f"{sizes} to {name}.", verb.rule)
        branches = (*activity.branches, *(activity.on_self.branches if activity.on_self else ()))
        stakes = sorted(dict.fromkeys(each.stake for each in branches if each.stake), key=lambda each: each.by)
        result = play.ruleset.maneuver(play, actor, target, [each for each in stakes if each.by])
        results.concentrate(play, actor, [activity], result)
        results.apply(play, activity, actor, [play.now(target)], results.Occasion(contest=result))

    usual = base.pay_attack if is_attack else costs.the_action
    reactive = grapple.reactive or activity.cost.time == "reaction"
    return ActionRule(verb, run, (usual,), fits, reactive, activity=lambda *_: activity)
