"""A turn of one action and some movement, and grips that run one way."""

from abc import abstractmethod
from collections.abc import Sequence

from ledger.engine import turns
from ledger.engine.attacks import attack, note_cast
from ledger.engine.play import Play
from ledger.engine.ruleset import Action, Ruleset, Terms, action
from ledger.engine.saves import check, save
from ledger.engine.walking import FEET, require_movement, require_speed, stand, walk
from ledger.model.contest import Edge
from ledger.model.creature import Creature
from ledger.model.events import Fell
from ledger.model.state import Grip, State
from ledger.model.vocabulary import Word

_NAME = (Word("name", "text", bare=True, required=True),)


def the_action(play: Play, actor: Creature) -> None:
    turns.use_once(play, actor, "action", "has used its action", play.ruleset.rule("actions"))


def an_attack(play: Play, actor: Creature) -> None:
    """The first attack takes the action, and the rest of its attacks come with it."""
    made = play.state.used(actor.id, "attacks")
    if not made:
        the_action(play, actor)
    message = turns.spent_message(actor, "has no attacks left")
    play.require(made < actor.attacks, message, play.ruleset.rule("actions"))
    play.spend(actor, "attacks")


def movement(play: Play, actor: Creature, ft: int) -> None:
    require_movement(play, actor, ft, actor.speed - play.state.used(actor.id, "movement"))
    play.spend(actor, "movement", ft)


def require_grip(play: Play, actor: Creature, target: Creature) -> Grip:
    grip = play.grip(actor, target)
    play.require(grip, f"{actor.name} has no grip on {target.name}. It must grapple first.")
    assert grip is not None
    return grip


@action("cast", 'ana cast "Bless"', cost=(the_action,), reactive=True, words=_NAME)
def cast(play: Play, actor: Creature, name: str) -> None:
    """Cast a spell. An attack with it in the same turn is free."""
    note_cast(play, actor)


@action("item", 'ana item "Potion of healing"', cost=(the_action,), words=_NAME)
def item(play: Play, actor: Creature, name: str) -> None:
    """Use an item."""


@action(
    "drag",
    "ana drag ft=15",
    cost=None,
    fits=Play.held_by,
    target="optional",
    words=(FEET._replace(required=True),),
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
    turns.pay(play, actor, lambda play, actor: movement(play, actor, ft * ruleset.drag_cost(actor, held)))
    play.move([actor, *held], ft)
    moving = {each.id for each in (actor, *held)}
    play.end_grips(grip for grip in play.state.grips if (grip.by in moving) != (grip.on in moving))
    for each in held:
        play.unseat(each, ruleset.rule(ruleset.unseating))


class OneWayRuleset(Ruleset):
    """It expects the rules `actions`, `drag`, `leave`, `prone`, `flight` and `fall` under its own name."""

    unseating = "drag"  # The rule by which a dragged rider leaves its mount.

    def common_verbs(self) -> list[Action]:
        own = (self.under(drag, "drag"), self.under(cast, "actions"), self.under(item, "actions"))
        return [*own, attack, save, check, walk, stand]

    def under(self, shared: Action, rule: str) -> Action:
        """A shared verb, as one of this ruleset's rules."""
        return shared._replace(verb=shared.verb._replace(rule=self.rule(rule)))

    def drag_cost(self, actor: Creature, held: Sequence[Creature]) -> int:
        """The feet of movement that each foot of dragging takes."""
        return 2

    def pay_attack(self, play: Play, actor: Creature) -> None:
        an_attack(play, actor)

    def pay_walk(self, play: Play, actor: Creature, ft: int) -> None:
        movement(play, actor, ft)

    def pay_stand(self, play: Play, actor: Creature) -> None:
        movement(play, actor, actor.speed // 2)

    def attack_terms(self, play: Play, actor: Creature, target: Creature, ranged: bool) -> Terms:
        return [Edge(not ranged, "prone target", self.rule("prone"))] if target.prone else []

    def walked(self, play: Play, actor: Creature) -> None:
        play.end_grips(play.state.grips_by(actor.id), self.rule("leave"))

    def fall(self, play: Play, creature: Creature) -> None:
        message = f"{creature.name} is on the ground. Put it in the air first, with set and altitude=."
        play.require(creature.altitude, message, self.rule("flight"))
        play.falling.append(creature.id)

    def settle(self, play: Play, before: State) -> None:
        while play.state.grips or before.grips or play.falling:
            limp = [grip for grip in play.state.grips if play.now(grip.by).incapacitated]
            play.end_grips(limp, self.rule("leave"))
            fallers, play.falling = play.each(self.fallers(play, before)), []
            if not fallers:
                return
            before = play.state.copy()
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
            play.hurt(creature, play.roll(f"{dice}d6", "fall", creature), "fall", by)
            play.knock_prone(creature, rule)

    def violations(self, state: State) -> list[str]:
        found = [f"{grip} is not at level 1" for grip in state.grips if grip.level != 1]
        limp = [grip for grip in state.grips if state.creatures[grip.by].incapacitated]
        return found + [f"{grip} is by the incapacitated" for grip in limp] + [str(o) for o in state.offers]


def _cause_of_fall(play: Play, creature: Creature) -> str | None:
    """Who is credited with a fall: the actor, or else whoever held the creature. Nobody fells themselves."""
    if play.declaration.actor:
        return None if play.declaration.actor == creature.id else play.declaration.actor
    holders = play.state.grips_on(creature.id) or play.before.grips_on(creature.id)
    return holders[0].by if holders and play.declaration.verb != "fall" else None
