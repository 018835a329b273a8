"""Grapples, shoves and trips that each replace an attack, with the ruleset left to say how they are rolled."""

from abc import abstractmethod
from collections.abc import Sequence

from ledger.engine import dues
from ledger.engine.contests import contest, grip_dc, opposed_by, unresisting
from ledger.engine.costs import the_action
from ledger.engine.declaring import action
from ledger.engine.kit.one_way import OneWayRuleset, an_attack, require_grip
from ledger.engine.play import ActionRule, ContestResult, Play
from ledger.engine.results import require_grippable
from ledger.engine.terms import roll_of, skill
from ledger.model.contest import Bonus, Pairing, Roll, Stake
from ledger.model.creature import Creature
from ledger.model.state import State
from ledger.model.stats import SKILLS
from ledger.model.vocabulary import Rule


@action("grapple", "ana grapple bo", cost=(an_attack,), target="needed", opposed=True)
def grapple(play: Play, actor: Creature, target: Creature) -> None:
    """Seize the target with a free hand. Its speed becomes 0."""
    require_grippable(play, target)
    play.require(not play.grip(actor, target), f"{actor.name} already has {target.name} grappled.")
    play.require(
        play.ruleset.has_free_hand(play, actor),
        f"{actor.name} has no free hand.",
        hint="Release someone, or set a lower carrying=.",
    )
    if _attempt(play, actor, target):
        play.set_grip(actor, target)


@action("push", "ana push bo", cost=(an_attack,), target="needed", opposed=True, aliases=("shove",))
def push(play: Play, actor: Creature, target: Creature) -> None:
    """Shove the target 5 ft, out of any grip."""
    if _attempt(play, actor, target):
        play.ruleset.push(play, actor, target, 5)


@action("trip", "ana trip bo", cost=(an_attack,), target="needed", opposed=True)
def trip(play: Play, actor: Creature, target: Creature) -> None:
    """Knock the target prone."""
    if _attempt(play, actor, target):
        play.knock_prone(target)


@action("escape", "bo escape 14", cost=(the_action,), fits=Play.holders_of, opposed=True, deed="escape {source}")
def escape(play: Play, actor: Creature, target: Creature) -> None:
    """Break one grappler's grip, with Athletics or Acrobatics."""
    play.require(play.grip(target, actor), f"{target.name} has no grip on {actor.name} to escape from.")
    opposed_by(play, [target])
    roll = roll_of(play, actor, skill(play, actor, SKILLS, play.rule))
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
        f"{target.name} is {target.current_size}, "
        f"and {actor.name} can manage at most one size above {actor.current_size}.",
        play.ruleset.rule("size"),
    )
    return play.ruleset.maneuver(play, actor, target).won


def _stalls(play: Play, creature: Creature) -> bool:
    limp = creature.incapacitated and not play.edition.flies_while_incapacitated
    return creature.has("flies") and (creature.prone or limp or not play.state.speed(creature.id))


def _hovers(creature: Creature) -> bool:
    return creature.has("hovers") and not creature.has_fallen


def _ruleset(play: Play) -> "UnarmedRuleset":
    assert isinstance(play.ruleset, UnarmedRuleset)
    return play.ruleset


class UnarmedRuleset(OneWayRuleset):
    wrestle = ("escape", "grapple", "attack")
    maneuvers_react = False  # Whether a grapple, a push or a trip may be a reaction.

    @abstractmethod
    def attempt(self, play: Play, actor: Creature, target: Creature) -> tuple[Roll, Pairing]:
        """The two sides of a grapple, a push or a trip, with no roll for a target that cannot resist."""

    @abstractmethod
    def holding(self, play: Play, grappler: Creature) -> Pairing:
        """What an escape is set against."""

    def usual_rules(self) -> list[Rule]:
        verbs = [each.verb for each in (grapple, push, trip, escape, release)]
        own = [Rule(self.rule(verb.name), verb.name.capitalize(), "", verb.summary) for verb in verbs]
        size = Rule(self.rule("size"), "Size", "", "A target may be one size larger.")
        return [*super().usual_rules(), *own, size, Rule(self.rule("mounted"), "Riders", "", "A rider may be thrown.")]

    def verbs(self) -> Sequence[ActionRule]:
        maneuvers = [each._replace(reactive=self.maneuvers_react) for each in (grapple, push, trip)]
        own = [self.under(each, each.verb.name) for each in (*maneuvers, escape, release)]
        return [*own, *self.common_verbs()]

    def maneuver(self, play: Play, actor: Creature, target: Creature, stakes: Sequence[Stake] = ()) -> ContestResult:
        opposed_by(play, [target])
        roll, resisted = self.attempt(play, actor, target)
        return contest(play, roll, [resisted], stakes=stakes)

    def push(self, play: Play, actor: Creature, target: Creature, ft: int) -> None:
        super().push(play, actor, target, ft)
        play.separate(actor, target)

    def proficiency(self, play: Play, actor: Creature) -> list[Bonus]:
        return [Bonus(actor.pb, "proficiency", "core.attack")]

    def unarmed_damage(self, play: Play, actor: Creature) -> str:
        return actor.unarmed or "1+str"

    def crawls(self, play: Play, actor: Creature) -> bool:
        return actor.prone

    def drag_cost(self, actor: Creature, held: Sequence[Creature]) -> int:
        return 1 if all(actor.sizes_above(each) >= 2 for each in held) else 2

    def impose(self, play: Play, by: Creature, on: Creature, hold: str | None, dc: int | None) -> None:
        play.set_grip(by, on, dc=dc)

    def settle(self, play: Play, before: State) -> None:
        super().settle(play, before)
        for rider in [each for each in play.state.creatures.values() if each.mount]:
            self._shake(play, before, rider)

    def _shake(self, play: Play, before: State, rider: Creature) -> None:
        """A rider may come off when it or its mount has just been knocked prone."""
        now, was = play.state.creatures, before.creatures
        felled = [each for each in (rider.id, rider.mount) if each in was and now[each].prone and not was[each].prone]
        if rider.mount in felled and not play.edition.fallen_mount_allows_save:
            dues.fall_off(play, rider, self.rule("mounted"))
        elif felled:
            dues.open_mount_save(play, rider, self.rule("mounted"))

    def displaced(self, play: Play, creature: Creature) -> None:
        for rider in [each for each in play.state.creatures.values() if each.mount == creature.id]:
            dues.open_mount_save(play, rider, self.rule("mounted"))

    def fallers(self, play: Play, before: State) -> set[str]:
        """The grappled fall, and any flier that is stopped, unless it hovers or is held up."""
        falling = set(play.falling)
        aloft = [each for each in play.state.creatures.values() if each.altitude and not _hovers(each)]
        hanging = [each for each in aloft if play.state.grips_on(each.id) or _stalls(play, each)]
        while dropped := [
            each.id
            for each in hanging
            if each.id not in falling and not any(by.altitude and by.id not in falling for by in play.holders_of(each))
        ]:
            falling.update(dropped)
        return falling
