"""What a step asks for, with names resolved to ids, so that it is never parsed again."""

import attrs

from ledger.model.activity import Activity
from ledger.model.contest import Outcome
from ledger.model.creature import Creature
from ledger.model.effect import Due
from ledger.model.ids import CreatureId
from ledger.model.stats import Value
from ledger.model.values import changed, frozen

THEN = "then"  # As a declaration's `after`, it stands for that word. A step that is named has an @ before it.
RESULTS = ("passes", "fails", "resists")  # The words that decide a save.
Faces = tuple[int | None, ...]  # None is a `?`: the ledger rolls that die.


@frozen
class Typed:
    """What only the line being typed can say about a roll. Deciding binds it to dice and drops it.

    `later` is for the same creature's further rolls, as in `13/17`.
    """

    faces: Faces = ()
    total: int | None = None
    normal: bool = False
    later: "tuple[Typed, ...]" = ()


@frozen
class Side:
    """The words about one creature's d20 roll. `creature` is None for the actor and for a bare `vs`."""

    creature: CreatureId | None = None
    adv: bool = False
    dis: bool = False
    bonus: str | None = None
    skill: str | None = None
    flags: tuple[str, ...] = ()
    typed: Typed | None = None

    def merged(self, later: "Side") -> "Side":
        """This side with a ruling's words on top."""
        keep = not (later.typed and later.typed.normal)
        outdone = RESULTS if not keep or set(RESULTS) & set(later.flags) else ()
        flags = [flag for flag in self.flags if flag not in outdone and (keep or flag != "flat")]
        return Side(
            creature=self.creature or later.creature,
            adv=later.adv or (self.adv and keep),
            dis=later.dis or (self.dis and keep),
            bonus=later.bonus or self.bonus,
            skill=later.skill or self.skill,
            flags=tuple(dict.fromkeys((*flags, *later.flags))),
            typed=later.typed,
        )


PLAIN_SIDE = Side()


@frozen
class Tie:
    """What a step rests on: an earlier step, coming out as it did when the two were tied.

    With a `saver`, that creature's save must go as it did, and `outcome` is only that of any attack roll.
    `down` are the creatures of a `remove` that must still be at 0 HP. With neither a `saver` nor an `outcome`, it is a
    further strike of a spell, which must only have been cast.
    """

    step: int
    outcome: Outcome | None
    saver: CreatureId | None = None
    saved: bool = False
    down: tuple[CreatureId, ...] = ()

    @property
    def is_strike(self) -> bool:
        return self.outcome is None and self.saver is None


@frozen
class Turn:
    """A place in the turn order. Those `ahead` of it in the round show where it was, should its creature leave."""

    round: int
    creature: CreatureId | None = None
    ahead: tuple[CreatureId, ...] = ()


@frozen
class Party:
    """What `add party` found: the `members` as an `encounter` left them, with the ids that they had there.

    `title` is what that encounter was first called. `seats` has every name that has ever come with this step.
    """

    encounter: int
    title: str
    members: tuple[Creature, ...]
    seats: tuple[str, ...]


@frozen
class Declaration:
    """An action, or a GM line. Its `subjects` are a GM line's creatures, or an action's list of targets."""

    verb: str
    actor: CreatureId | None = None
    target: CreatureId | None = None
    subjects: tuple[CreatureId, ...] = ()
    words: dict[str, Value] = attrs.field(factory=dict)
    own: Side = PLAIN_SIDE
    versus: tuple[Side, ...] = ()
    options: dict[str, Value] = attrs.field(factory=dict)
    force: bool = False
    reaction: bool = False
    outcome: str | None = None
    sheet: Creature | None = None  # What `from=`, `into=` or `summons=` found.
    # The names as they stood, so that a step can still be told after a creature's `add` is voided.
    names: dict[str, str] = attrs.field(factory=dict)
    rolled: Faces | None = None  # Like `Typed`, only in the line being typed.
    after: str | None = None  # The cause as it was typed, until it is made a `tie`.
    tie: Tie | None = None
    # The turn that it goes on to in a re-run. It is stored only where the step's events show another.
    reaches: Turn | None = None
    borrows: int | None = None  # The step whose turns and dice an inserted action uses to reach its actor's turn.
    vestige: bool = False  # A `next` that is all that is left of a voided `remove` which ended a turn.
    answers: Due | None = None
    library: tuple[Activity, ...] = ()  # The library's powers that it named, as they then stood.
    own_power: bool = False  # It named one of the actor's own, so a re-run looks nowhere else.
    initiatives: dict[str, int] = attrs.field(factory=dict)
    party: Party | None = None
    reacts_to: int | None = None  # The step that it answers, which comes after it so that it can be changed.
    strike: int = 0  # How many came before it on its line.

    @property
    def targets(self) -> tuple[CreatureId, ...]:
        """Whom an action is aimed at."""
        return (self.target,) if self.target else self.subjects if self.actor else ()

    def merged(self, ruling: "Declaration") -> "Declaration":
        """This step with an `overrule`'s words on top. Sides are joined once the opponents are known."""
        return changed(
            self,
            subjects=ruling.subjects or self.subjects,
            initiatives=(self.initiatives | ruling.initiatives) if ruling.initiatives or not ruling.subjects else {},
            words=self.words | ruling.words,
            own=self.own.merged(ruling.own),
            versus=(*self.versus, *ruling.versus),
            options=self.options | ruling.options,
            force=self.force or ruling.force,
            reaction=self.reaction or ruling.reaction,
            outcome=None if ruling.outcome == "none" else ruling.outcome or self.outcome,
            sheet=ruling.sheet or self.sheet,
            rolled=ruling.rolled,
            party=ruling.party or self.party,
        )
