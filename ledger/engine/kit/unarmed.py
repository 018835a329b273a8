"""Grapples, shoves and trips that each replace an attack, with the ruleset left to say how they are rolled."""

from abc import abstractmethod
from collections.abc import Sequence

from ledger.engine.contests import contest, face, grip_dc, roll_of, skill, unresisting
from ledger.engine.gm_lines import require_grippable
from ledger.engine.kit.one_way import OneWayRuleset, an_attack, require_grip, the_action
from ledger.engine.play import Play
from ledger.engine.ruleset import Action, action
from ledger.model.contest import Pairing, Roll
from ledger.model.creature import SKILLS, Creature
from ledger.model.state import Grip, State


@action("grapple", "ana grapple bo", cost=(an_attack,), target="needed", opposed=True)
def grapple(play: Play, actor: Creature, target: Creature) -> None:
    """Seize the target with a free hand. Its speed becomes 0."""
    require_grippable(play, target)
    play.require(not play.grip(actor, target), f"{actor.name} already has {target.name} grappled.")
    play.require(
        actor.carrying + len(play.held_by(actor)) < actor.hands,
        f"{actor.name} has no free hand. Release someone, or set a lower carrying=.",
    )
    if _attempt(play, actor, target):
        play.set_grip(Grip(actor.id, target.id))


@action("push", "ana push bo", cost=(an_attack,), target="needed", opposed=True, aliases=("shove",))
def push(play: Play, actor: Creature, target: Creature) -> None:
    """Shove the target 5 ft, out of any grip but the pusher's."""
    if _attempt(play, actor, target):
        play.move([target], 5)
        grips = [grip for grip in play.state.grips if target.id in (grip.by, grip.on)]
        play.end_grips(grip for grip in grips if actor.id not in (grip.by, grip.on))


@action("trip", "ana trip bo", cost=(an_attack,), target="needed", opposed=True)
def trip(play: Play, actor: Creature, target: Creature) -> None:
    """Knock the target prone."""
    if _attempt(play, actor, target):
        play.knock_prone(target)


@action("escape", "bo escape 14", cost=(the_action,), fits=Play.holders_of, opposed=True)
def escape(play: Play, actor: Creature, target: Creature) -> None:
    """Break one grappler's grip, with Athletics or Acrobatics."""
    play.require(play.grip(target, actor), f"{target.name} has no grip on {actor.name} to escape from.")
    face(play, [target])
    roll = roll_of(play, actor, [skill(play, actor, SKILLS, play.rule)])
    resisted = _ruleset(play).holding(play, target)
    if contest(play, roll, [unresisting(play, target) or grip_dc(play, target, actor) or resisted]).won:
        play.end_grips(grip for grip in play.state.grips_on(actor.id) if grip.by == target.id)


@action("release", "ana release bo", cost=None, fits=Play.held_by)
def release(play: Play, actor: Creature, target: Creature) -> None:
    """Let go, at any time and for nothing."""
    play.end_grips([require_grip(play, actor, target)])


def _attempt(play: Play, actor: Creature, target: Creature) -> bool:
    play.require(
        target.sizes_above(actor) <= 1,
        f"{target.name} is {target.size}, and {actor.name} can manage at most one size above {actor.size}.",
        play.ruleset.rule("size"),
    )
    face(play, [target])
    roll, resisted = _ruleset(play).attempt(play, actor, target)
    return contest(play, roll, [unresisting(play, target) or resisted]).won


def _ruleset(play: Play) -> "UnarmedRuleset":
    assert isinstance(play.ruleset, UnarmedRuleset)
    return play.ruleset


class UnarmedRuleset(OneWayRuleset):
    """It also expects the rule `size`, and one named after each of its five verbs."""

    maneuvers_react = False  # Whether a grapple, a push or a trip may be a reaction.

    @abstractmethod
    def attempt(self, play: Play, actor: Creature, target: Creature) -> tuple[Roll, Pairing]:
        """The two sides of a grapple, a push or a trip."""

    @abstractmethod
    def holding(self, play: Play, grappler: Creature) -> Pairing:
        """What an escape is set against."""

    def verbs(self) -> Sequence[Action]:
        maneuvers = [each._replace(reactive=self.maneuvers_react) for each in (grapple, push, trip)]
        own = [self.under(each, each.verb.name) for each in (*maneuvers, escape, release)]
        return [*own, *self.common_verbs()]

    def drag_cost(self, actor: Creature, held: Sequence[Creature]) -> int:
        return 1 if all(actor.sizes_above(each) >= 2 for each in held) else 2

    def impose(self, play: Play, by: Creature, on: Creature, hold: str | None, dc: int | None) -> None:
        old = play.grip(by, on)
        play.set_grip(Grip(by.id, on.id, dc=old.dc if old and dc is None else dc))

    def fallers(self, play: Play, before: State) -> set[str]:
        """The grappled fall unless they hover, or one of their grapplers stays in the air."""
        falling = set(play.falling)
        hanging = play.each(grip.on for grip in play.state.grips)
        hanging = [each for each in hanging if each.altitude and not each.has("hovers")]
        while dropped := [
            each.id
            for each in hanging
            if each.id not in falling and not any(by.altitude and by.id not in falling for by in play.holders_of(each))
        ]:
            falling.update(dropped)
        return falling
