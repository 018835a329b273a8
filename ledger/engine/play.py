"""A step under one ruleset, and the hooks through which the engine consults that ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.dice.address import seeded_face
from ledger.engine.base_play import BasePlay
from ledger.engine.probe import Probe
from ledger.engine.tray import Source, Tray
from ledger.model.activity import Activity, Time, Trigger
from ledger.model.contest import Bonus, BonusDice, Edge, Outcome, Stake, Verdict
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration, Side
from ledger.model.edition import Edition
from ledger.model.effect import Effect
from ledger.model.events import Event
from ledger.model.ids import CreatureId
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.model.step import Step
from ledger.model.vocabulary import Verb, Vocabulary

Cost = Callable[["Play", Creature], None]
Fits = Callable[["Play", Creature], list[Creature]]


class Quirk(NamedTuple):
    """What a feature does to a d20 itself: a value of `d20=` or `crits=`, or `no-adv`."""

    value: str


Term = Bonus | Edge | BonusDice | Quirk
Terms = list[Term]

_NO_ACTIVITY = Activity("")


class ActionRule(NamedTuple):
    """A verb and its rule, as `declaring.action` describes them."""

    verb: Verb
    run: Callable[..., None]
    cost: tuple[Cost, ...] | None
    fits: Fits | None = None
    reactive: bool = False
    aside: bool = False
    movement: bool = False
    is_for: Callable[[State, Creature], object] | None = None
    activity: "Callable[[Play, Creature], Activity] | None" = None
    is_rare: bool = False  # It is not worth listing for a creature that it is not for.


class Uncalled(Refusal):
    """There is nothing for a reaction or an offered power to answer. In a re-run, it lapses."""


class Use(NamedTuple):
    """An activity that has passed its checks, and is ready to roll.

    The powers in `first` fall on the actor before the roll, and `riders` come with a hit.
    """

    activity: Activity
    actor: Creature
    targets: Sequence[Creature]
    first: Sequence[Activity] = ()
    riders: Sequence[Activity] = ()
    to_hit: Sequence[Bonus | Edge] = ()
    limb: Creature | None = None


class Trial(NamedTuple):
    """The step that a reaction answers, as it would go without that reaction. With `casts`, it begins a spell."""

    step: Step
    activity: Activity
    casts: bool


class Past(NamedTuple):
    """What a step brings with it when it is not new.

    `events` hold its dice, and `lent` those of the step that it borrows from. It is decided `again` in a re-run,
    as opposed to being ruled on. With `uncaused`, what it is tied to no longer holds. `cause` tries the step that it
    answers, if that is among those being decided. With `passes_on`, its spare faces are for the next strike.
    """

    events: Sequence[Event] = ()
    lent: Sequence[Event] = ()
    again: bool = False
    uncaused: bool = False
    cause: Callable[[State], Trial | None] | None = None
    passes_on: bool = False


NEW = Past()


class Situation(NamedTuple):
    """What a predicate may ask about: what is being done, and the `other` creature that it is done to or by.

    `types` are those of its damage, and `against` what a save is made against: those, and any conditions.
    `failed_by` is how far a save fell short, or below 0 if it passed. A `massive` blow would kill outright.
    `advantage` is that of the attack roll, and a blow that `fells` has taken the other creature to 0 HP.
    `about` is the skill of a check, `death` for a death save, or the cause of a blow.
    """

    activity: Activity | None = None
    other: Creature | None = None
    critical: bool = False
    types: Collection[str] = ()
    against: Collection[str] = ()
    ability: str | None = None
    amount: int = 0
    magical: bool = False
    failed_by: int | None = None
    massive: bool = False
    advantage: bool = False
    fells: bool = False
    kinds: Collection[str] = ()  # What the roll is: an attack, a check or a save, and initiative, trained or the like.
    about: str = ""


class SetOff(NamedTuple):
    """A trigger that is waiting to take effect. `depth` counts the triggers that led to it, itself included."""

    bearer: CreatureId
    effect: Effect
    trigger: Trigger
    target: CreatureId
    depth: int


class ContestResult(NamedTuple):
    """How a contest went, with the verdict against each opponent, by id."""

    outcome: Outcome
    margin: int
    verdicts: dict[str, Verdict]

    @property
    def won(self) -> bool:
        return self.outcome == "success"

    @property
    def rolled_margin(self) -> int | None:
        """None if the GM's word stood in for the dice."""
        for each in self.verdicts.values():
            if each.own or not each.ruled:
                return self.margin
        return None

    @property
    def natural(self) -> int | None:
        """The actor's d20, against its first opponent."""
        own = next(iter(self.verdicts.values())).own
        return own.kept if own else None

    def beat(self, opponent: Creature) -> bool:
        return self.verdicts[opponent.id].won

    def met(self, stake: Stake, opponent: Creature) -> bool:
        verdict = self.verdicts[opponent.id]
        return stake.met(verdict.won, verdict.margin)


class Game(NamedTuple):
    """What holds for a whole fight. `forced` options beat the encounter's, but not a ruling on one step.

    `dice`, if given, takes the place of the seed.
    """

    ruleset: "Hooks"
    seed: int
    forced: Mapping[str, Value] = {}
    dice: Source | None = None

    @property
    def source(self) -> Source:
        return self.dice or partial(seeded_face, self.seed)


class Play(BasePlay):
    """`activity` is an action's weapon or power, with the line's words on top. In a re-run it is `again`."""

    def __init__(
        self, game: Game, state: State, declaration: Declaration, tray: Tray, probe: Probe | None = None,
        past: Past = NEW,
    ) -> None:  # fmt: skip
        super().__init__(state, declaration, tray, probe)
        self.game, self.ruleset, self.past, self.again = game, game.ruleset, past, past.again
        self.edition = game.ruleset.edition
        if "edition" in state.options or game.forced or declaration.options:
            self.edition = game.ruleset.vocabulary.edition_under(
                {**state.options, **game.forced, **declaration.options}
            )
        self.going_on = False  # It is a further ray or use of a spell that has been paid for.
        self.activity = _NO_ACTIVITY
        self.paying: Time = "action"
        self.options_read: dict[str, Value] = {}
        self.outcome: Outcome = "done"
        self.margin: int | None = None
        self.set_off: list[SetOff] = []
        self.trigger_depth = self.triggers_played = 0
        self.critical = self.interrupting = False
        self.only_recorded = False  # Its power has gone, or has no target, so none of its words apply.
        self.concentrator: CreatureId | None = None  # It has taken up a spell whose effects are still to be given.
        self.falling: list[str] = []
        self.purposes: list[tuple[str, str]] = []  # Each roller's d20 purposes so far.
        self.rolls_made: dict[str, int] = {}  # By the creature after `vs`, and under "" for the actor's own.
        # Of the effects that last `once`: the term that each has put on a roll, and those that are used up.
        self.lent_terms: dict[tuple[str, Term], list[tuple[CreatureId, Effect]]] = {}
        self.used_up: list[tuple[CreatureId, Effect]] = []

    @property
    def words(self) -> Mapping[str, Value]:
        return self.declaration.words if self.activity is _NO_ACTIVITY else self.activity.words

    def option(self, name: str) -> str:
        option = self.ruleset.vocabulary.options[name]
        value: Value = option.default
        # Under `regress` a stored value may be another ruleset's, which is passed over.
        for source in (self.state.options, self.game.forced, self.declaration.options):
            if name in source and option.allows(source[name]):
                value = source[name]
        self.options_read[name] = value
        return str(value)

    def displace(self, actor: Creature, target: Creature, ft: int) -> None:
        """Move the target, which ends its grips with everyone but the actor."""
        self.move([target], ft)
        grips = [grip for grip in self.state.grips if target.id in (grip.by, grip.on)]
        self.end_grips(grip for grip in grips if actor.id not in (grip.by, grip.on))
        self.ruleset.displaced(self, target)

    def number(self, name: str) -> int:
        return int(self.option(name))


class Hooks(ABC):
    """What the engine asks of a ruleset. `ruleset.Ruleset` builds on it, and is what a ruleset extends."""

    name: str
    revision: int  # Raise it with any change that could decide a step differently. Each step stores it.
    actions: Mapping[str, ActionRule]
    vocabulary: Vocabulary
    edition: Edition
    wrestle: Sequence[str] = ()  # Its verbs in the order that a wrestler prefers them, for simulation.
    action_totals: Sequence[str] = ("action", "attacks")  # What a creature spends with its action, for Action Surge.
    size_limit: int | None = 1  # How many sizes larger than itself a creature may grapple.

    def rule(self, name: str) -> str:
        """The id of one of its rules, for code that several rulesets share."""
        return f"{self.name}.{name}"

    # Costs of the verbs that every ruleset has.

    @abstractmethod
    def pay_action(self, play: Play, actor: Creature) -> None: ...

    @abstractmethod
    def pay_attack(self, play: Play, actor: Creature) -> None: ...

    @abstractmethod
    def pay_walk(self, play: Play, actor: Creature, ft: int) -> None: ...

    @abstractmethod
    def pay_stand(self, play: Play, actor: Creature) -> None: ...

    # Grips and movement that no verb of its own brings about.

    @abstractmethod
    def impose(self, play: Play, by: Creature, on: Creature, hold: str | None, dc: int | None) -> None: ...

    def grab(self, play: Play, by: Creature, on: Creature, hold: str | None, dc: int | None) -> bool:
        """As `impose`, but it lowers no grip. If it cannot be done, nothing happens, and the answer is False."""
        self.impose(play, by, on, hold, dc)
        return True

    def hold_for(self, condition: str) -> str | None:
        """The hold that takes the place of a condition which a grab gives, if any does."""
        return None

    def sever(self, play: Play, by: Creature, on: Creature) -> None:
        """End the grip of a limb that has been cut."""
        play.end_grips(filter(None, [play.grip(by, on)]), "core.limb")

    @abstractmethod
    def fall(self, play: Play, creature: Creature) -> None: ...

    @abstractmethod
    def push(self, play: Play, actor: Creature, target: Creature, ft: int) -> None:
        """Move the target, out of whatever grips that breaks."""

    # For a table's own maneuvers.

    @abstractmethod
    def maneuver(self, play: Play, actor: Creature, target: Creature, stakes: Sequence[Stake] = ()) -> ContestResult:
        """Roll as its `grapple` does, with no limit on size and none of that verb's results."""

    def has_free_hand(self, play: Play, creature: Creature) -> bool:
        return creature.carrying + len(play.held_by(creature)) < creature.hands

    # Attacks and saves. Most of what bears on them is declared in its conditions.

    def require_able_to_attack(self, play: Play, actor: Creature) -> None: ...  # noqa: B027

    def attack_terms(self, play: Play, actor: Creature, target: Creature) -> Terms:
        return []

    def weapon_limit(self, play: Play, actor: Creature) -> tuple[tuple[str, ...], str, str] | None:
        """The kinds of weapon that it is limited to, why, and the rule; None if it may use any."""
        return None

    def proficiency(self, play: Play, actor: Creature) -> list[Bonus]:
        """What an attack that states no bonus adds to its ability's."""
        return []

    def unarmed_damage(self, play: Play, actor: Creature) -> str:
        return actor.unarmed or "1"

    def fails_outright(self, play: Play, creature: Creature, ability: str, side: Side) -> tuple[str, str] | None:
        """Why a save or a check with that ability fails without a roll, and the rule."""
        return None

    def checks_to_cast(self, state: State, caster: str) -> bool:
        """Whether a spell of that creature's takes a roll before its own."""
        return False

    # Moments. Each does nothing unless a ruleset has something to say.

    def reacting(self, play: Play, actor: Creature, verb: str) -> None:  # noqa: B027
        """It may refuse a reaction."""

    def displaced(self, play: Play, creature: Creature) -> None:  # noqa: B027
        """It has been moved against its will."""

    def walked(self, play: Play, actor: Creature) -> None: ...  # noqa: B027

    def acted(self, play: Play, actor: Creature, aside: bool) -> None: ...  # noqa: B027

    def turn_started(self, play: Play, creature: Creature) -> None: ...  # noqa: B027

    def turn_ended(self, play: Play, creature: Creature) -> None: ...  # noqa: B027

    def let_go(self, play: Play) -> None:  # noqa: B027
        """End the grips that the incapacitated cannot keep."""

    @abstractmethod
    def settle(self, play: Play, before: State) -> None:
        """Apply what follows from the change since `before`: grips let go, creatures fall."""

    @abstractmethod
    def violations(self, state: State) -> list[str]:
        """The invariants of its grips that this state breaks. Tests check them after every step."""
