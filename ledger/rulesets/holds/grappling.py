"""Starting a grapple, advancing it with holds, and getting out."""

from ledger.engine import costs, results
from ledger.engine.costs import Limit, the_action
from ledger.engine.declaring import action
from ledger.engine.kit.one_way import an_attack, require_grip
from ledger.engine.play import Play
from ledger.engine.results import require_grippable
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.stats import SIZES
from ledger.model.words import Word
from ledger.rulesets.holds import conditions
from ledger.rulesets.holds.contests import break_free, overpower

ACTED = "acted"


def _grapple_cost(play: Play, actor: Creature) -> None:
    (an_attack if play.option("grapple_cost") == "attack" else the_action)(play, actor)


def _escape_limit(play: Play, actor: Creature) -> None:
    costs.use_once(play, actor, "escape", "has had its one try at an escape", play.rule)
    first = not play.state.used(actor.id, ACTED)
    costs.require_left(first, actor, "has acted, and an escape must come first in the turn", play.rule)


def _escape_cost(play: Play, actor: Creature) -> None:
    if play.option("escape_cost") == "action":
        the_action(play, actor)


COST = (_grapple_cost,)


@action("grapple", "ana grapple bo 14 vs 9", rule="holds.grapple", cost=COST, target="needed", opposed=True)
def grapple(play: Play, actor: Creature, target: Creature) -> None:
    """Seize the target with a free hand. Its speed becomes 0."""
    require_grippable(play, target)
    play.require(not play.grip(actor, target), f"{actor.name} already holds {target.name}. Try pin, choke or throw.")
    play.require(
        has_free_hand(play, actor),
        f"{actor.name} has no hand free for another grip.",
        "holds.hands",
        hint="Release someone, or set a lower carrying=.",
    )
    if overpower(play, actor, target):
        conditions.take_hold(play, actor, target)


def has_free_hand(play: Play, actor: Creature) -> bool:
    per_hand = 2 if SIZES.index(actor.current_size) >= SIZES.index("large") else 1
    return len(play.held_by(actor)) < (actor.hands - actor.carrying) * per_hand


@action("pin", "ana pin bo 14 vs 9", rule="holds.pin", cost=COST, fits=Play.held_by, opposed=True)
def pin(play: Play, actor: Creature, target: Creature) -> None:
    """Pin someone it holds, who then cannot attack and escapes at disadvantage."""
    _hold(play, actor, target, "pin")


@action("choke", "ana choke bo 14 vs 9", rule="holds.choke", cost=COST, fits=Play.held_by, opposed=True)
def choke(play: Play, actor: Creature, target: Creature) -> None:
    """Choke someone it holds, who then loses HP every turn."""
    require_breath(play, target)
    _hold(play, actor, target, "choke")


def require_breath(play: Play, target: Creature) -> None:
    play.require(not target.has("breathless"), f"{target.name} does not breathe. Try pin.", "holds.choke")


def _hold(play: Play, actor: Creature, target: Creature, hold: str) -> None:
    grip = require_grip(play, actor, target)
    play.require(hold not in grip.holds, f"{actor.name} already has a {hold} on {target.name}.")
    if overpower(play, actor, target):
        conditions.take_hold(play, actor, target, hold)


@action(
    "throw",
    "ana throw bo 14 vs 9",
    rule="holds.throw",
    cost=COST,
    fits=Play.held_by,
    opposed=True,
    aliases=("trip",),
)
def throw(play: Play, actor: Creature, target: Creature) -> None:
    """Throw someone it holds to the ground, which hurts and ends the grapple."""
    require_grip(play, actor, target)
    if overpower(play, actor, target):
        thrown = Activity("throw", "throw", {"damage": play.option("throw_damage"), "gives": "prone"})
        results.apply(play, thrown, actor, [target], results.Occasion("throw"))
        play.separate(actor, target)
        play.unseat(target, "holds.mounted")
        if target.altitude:
            play.falling.append(target.id)


@action(
    "escape",
    "bo escape 14 vs 9",
    rule="holds.escape",
    cost=(Limit(_escape_limit), _escape_cost),
    opposed=True,
    is_for=lambda state, actor: state.grips_on(actor.id),
    deed="escape {source}",
)
def escape(play: Play, actor: Creature) -> None:
    """One free roll against every grappler, before anything else in its turn."""
    grapplers = play.holders_of(actor)
    play.require(grapplers, f"{actor.name} is not grappled, so has nothing to escape.")
    result = break_free(play, actor, grapplers)
    if result.outcome != "failure":
        play.end_grips(grip for grip in play.state.grips_on(actor.id) if result.verdicts[grip.by].won)


@action(
    "release",
    "ana release bo choke",
    rule="holds.release",
    cost=None,
    fits=Play.held_by,
    words=(Word("hold", "choice", ("pin", "choke"), bare=True),),
    deed="release {hold} {target}",
)
def release(play: Play, actor: Creature, target: Creature, hold: str | None = None) -> None:
    """Let go, or ease off just a pin or a choke, at any time and for nothing."""
    grip = require_grip(play, actor, target)
    if hold is None:
        play.end_grips([grip])
    else:
        play.require(hold in grip.holds, f"{actor.name} has no {hold} on {target.name} to release.")
        conditions.set_holds(play, actor, target, set(grip.holds) - {hold})


VERBS = (grapple, pin, choke, throw, escape, release)
