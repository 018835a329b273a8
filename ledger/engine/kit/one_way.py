"""A turn of one action and some movement, and grips that run one way."""

from abc import abstractmethod
from collections.abc import Sequence
from operator import attrgetter

from ledger.engine import costs, hit_points
from ledger.engine.declaring import action
from ledger.engine.kit.story import STORY
from ledger.engine.play import ActionRule, Play
from ledger.engine.ruleset import Ruleset
from ledger.engine.verbs.attacks import attack
from ledger.engine.verbs.checks import check
from ledger.engine.verbs.powers import act, cast, item
from ledger.engine.verbs.saves import save
from ledger.engine.verbs.walking import FEET, require_movement, require_speed, stand, walk
from ledger.model.activity import Modifier
from ledger.model.conditions import Condition
from ledger.model.creature import Creature
from ledger.model.events import Fell
from ledger.model.ids import CreatureId
from ledger.model.state import Grip, State
from ledger.model.vocabulary import Rule

_ALTITUDE = attrgetter("altitude")
_USUAL_RULES = (
    ("actions", "Actions in a turn", "A turn has one action, and as many feet of movement as the creature's speed."),
    ("drag", "Dragging", "Everyone that it holds comes along, at half speed."),
    ("leave", "Letting go", "A creature lets go when it walks away or is incapacitated."),
    ("prone", "Prone", "Attacks on the prone have advantage, or disadvantage at range."),
    ("flight", "In the air", "A flier that is stopped falls."),
    ("fall", "Falling", "Each 10 ft deals 1d6, up to 20d6. If that hurts, it lands prone."),
)


def prone(rule: str) -> Condition:
    return Condition("prone", rule, (Modifier("attacked", "adv", ("melee",)), Modifier("attacked", "dis", ("ranged",))))


def an_attack(play: Play, actor: Creature) -> None:
    """The first attack takes the action, and the rest of its attacks come with it."""
    made = play.state.used(actor.id, "attacks")
    costs.begin_attacks(play, actor)
    costs.require_left(made < actor.attacks, actor, "has no attacks left", play.ruleset.rule("actions"), True)
    play.spend(actor, "attacks")


def movement(play: Play, actor: Creature, ft: int) -> None:
    allowed = actor.pace * (1 + play.state.used(actor.id, "dashes"))
    require_movement(play, actor, ft, allowed - play.state.used(actor.id, "movement"))
    play.spend(actor, "movement", ft)


def require_grip(play: Play, actor: Creature, target: Creature) -> Grip:
    grip = play.grip(actor, target)
    play.require(grip, f"{actor.name} has no grip on {target.name}. It must grapple first.")
    assert grip is not None
    return grip


@action(
    "drag",
    "ana drag ft=15",
    cost=None,
    fits=Play.held_by,
    target="optional",
    words=(FEET._replace(required=True),),
    deed="drag {target} {ft} ft",
)
def drag(play: Play, actor: Creature, target: Creature | None = None, *, ft: int) -> None:
    """Move, and bring along everyone it holds."""
    ruleset = play.ruleset
    assert isinstance(ruleset, OneWayRuleset)
    if target:
        require_grip(play, actor, target)
    held = play.held_by(actor)
    play.require(held, f"{actor.name} holds nobody. It must grapple first, or else walk.")
    require_speed(play, actor)
    each_foot = ruleset.drag_cost(actor, held) + ruleset.crawls(play, actor)
    costs.pay(play, actor, lambda play, actor: movement(play, actor, ft * each_foot))
    play.move([actor, *held], ft)
    moving = {each.id for each in (actor, *held)}
    play.end_grips(grip for grip in play.state.grips if (grip.by in moving) != (grip.on in moving))
    for each in held:
        play.unseat(each, ruleset.rule(ruleset.unseating))
        ruleset.displaced(play, each)


class OneWayRuleset(Ruleset):
    story = STORY
    unseating = "drag"  # The rule by which a dragged rider leaves its mount.

    def usual_rules(self) -> list[Rule]:
        return [Rule(self.rule(name), title, "", reading) for name, title, reading in _USUAL_RULES]

    def common_verbs(self) -> list[ActionRule]:
        own = (self.under(drag, "drag"), self.under(cast, "actions"), self.under(item, "actions"))
        return [*own, act, attack, save, check, walk, stand]

    def under(self, shared: ActionRule, rule: str) -> ActionRule:
        """A shared verb, as one of this ruleset's rules."""
        return shared._replace(verb=shared.verb._replace(rule=self.rule(rule)))

    def drag_cost(self, actor: Creature, held: Sequence[Creature]) -> int:
        """The feet of movement that each foot of dragging takes."""
        return 2

    def crawls(self, play: Play, actor: Creature) -> bool:
        """Whether each foot costs it one more."""
        return False

    def pay_action(self, play: Play, actor: Creature) -> None:
        costs.use_once(play, actor, "action", "has used its action", self.rule("actions"))

    def pay_attack(self, play: Play, actor: Creature) -> None:
        an_attack(play, actor)

    def pay_walk(self, play: Play, actor: Creature, ft: int) -> None:
        movement(play, actor, ft * (1 + self.crawls(play, actor)))

    def pay_stand(self, play: Play, actor: Creature) -> None:
        movement(play, actor, actor.pace // 2)

    def walked(self, play: Play, actor: Creature) -> None:
        play.end_grips(play.state.grips_by(actor.id), self.rule("leave"))

    def push(self, play: Play, actor: Creature, target: Creature, ft: int) -> None:
        play.displace(actor, target, ft)

    def fall(self, play: Play, creature: Creature) -> None:
        hint = "Put it in the air first, with set and altitude=."
        play.require(creature.altitude, f"{creature.name} is on the ground.", self.rule("flight"), hint=hint)
        play.falling.append(creature.id)

    def let_go(self, play: Play) -> None:
        limp = [grip for grip in play.state.grips if play.state.creatures[grip.by].incapacitated]
        play.end_grips(limp, self.rule("leave"))

    def settle(self, play: Play, before: State) -> None:
        state = play.state
        if state.grips:
            self.let_go(play)
        if play.falling or any(map(_ALTITUDE, state.creatures.values())):
            fallers, play.falling = play.each(self.fallers(play, before)), []
            for creature in fallers:
                self._drop(play, creature)

    @abstractmethod
    def fallers(self, play: Play, before: State) -> set[str]:
        """Everyone in the air who falls now, counting those in `play.falling`."""

    def _drop(self, play: Play, creature: Creature) -> None:
        play.applied(self.rule("flight"))
        rule, by = play.applied(self.rule("fall")), _cause_of_fall(play, creature)
        play.emit(Fell(creature.id, creature.altitude, by))
        if dice := min(creature.altitude // 10, 20):
            portions = hit_points.rolled_on(play, creature, f"{dice}d6", "fall", implied=hit_points.BLUDGEONING)
            if hit_points.land(play, creature, portions, hit_points.Source("fall", by)):
                play.knock_prone(creature, rule)

    def violations(self, state: State) -> list[str]:
        found = [f"{grip} is not at level 1" for grip in state.grips if grip.level != 1]
        limp = [grip for grip in state.grips if state.creatures[grip.by].incapacitated]
        return found + [f"{grip} is by the incapacitated" for grip in limp] + [str(o) for o in state.offers]


def _cause_of_fall(play: Play, creature: Creature) -> CreatureId | None:
    """Who is credited with a fall: the actor, or else whoever held the creature. Nobody fells themselves."""
    if play.declaration.actor:
        return None if play.declaration.actor == creature.id else play.declaration.actor
    holders = play.state.grips_on(creature.id) or play.before.grips_on(creature.id)
    return holders[0].by if holders and play.declaration.verb != "fall" else None
