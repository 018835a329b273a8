"""Trips, pushes, rushes, and whatever else the GM calls a maneuver."""

from ledger.engine.declaring import action
from ledger.engine.play import Play
from ledger.engine.verbs.walking import FEET
from ledger.model.creature import Creature
from ledger.model.words import Word
from ledger.rulesets.levels.checks import OPPOSED, check
from ledger.rulesets.levels.costs import an_attack, standard_action, the_move_action
from ledger.rulesets.levels.pairs import end_pairs, require_level


@action(
    "trip",
    "ana trip bo 14 vs 9",
    rule="levels.trip",
    cost=(an_attack,),
    reactive=True,
    target="needed",
    **OPPOSED,
)
def trip(play: Play, actor: Creature, target: Creature) -> None:
    """Put the target on the ground, unhurt."""
    require_level(play, actor, 1)
    play.require(not target.prone, f"{target.name} is already prone.")
    if check(play, actor, [target], "trip", grappling=False).won:
        play.knock_prone(target)


@action(
    "push",
    "ana push bo 14 vs 9",
    rule="levels.push",
    cost=(an_attack,),
    reactive=True,
    target="needed",
    aliases=("shove",),
    words=(FEET,),
    **OPPOSED,
)
def push(play: Play, actor: Creature, target: Creature, ft: int = 5) -> None:
    """Shove the target 5 ft, out of any grapple it is in."""
    require_level(play, actor, 1)
    play.require(not play.grip(actor, target), f"{actor.name} is grappling {target.name}.", hint="Use move instead.")
    if check(play, actor, [target], "push", grappling=False).won:
        displace(play, target, ft)


@action(
    "rush",
    "ana rush bo 18 vs 7",
    rule="levels.rush",
    cost=(standard_action, the_move_action),
    target="needed",
    words=(FEET,),
    **OPPOSED,
)
def rush(play: Play, actor: Creature, target: Creature, ft: int | None = None) -> None:
    """Charge the target back a foot for each point of margin, and at least 5."""
    require_level(play, actor, 0)
    play.require(not actor.prone, f"{actor.name} is prone, and must stand to rush.")
    result = check(play, actor, [target], "push", grappling=False)
    if result.won:
        displace(play, target, ft or max(result.margin, 5))


@action(
    "maneuver",
    'ana maneuver bo "kick his knee" 14 vs 9',
    rule="levels.maneuver",
    cost=(an_attack,),
    reactive=True,
    target="needed",
    words=(Word("text", "text", bare=True, required=True),),
    deed="make a maneuver on {target} ({text})",
    title="Other maneuver",
    **OPPOSED,
)
def maneuver(play: Play, actor: Creature, target: Creature, text: str = "") -> None:
    """A kick or anything else. The ledger rolls it, and you say what it does."""
    require_level(play, actor, 1)
    check(play, actor, [target], "maneuver", grappling=False)


def displace(play: Play, target: Creature, ft: int) -> None:
    play.move([target], ft)
    end_pairs(play, target)


VERBS = (trip, push, rush, maneuver)
