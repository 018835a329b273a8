"""What a step asks for, with names resolved to ids, so that it is never parsed again."""

import attrs

from ledger.model.creature import Creature, Value

Faces = tuple[int | None, ...]  # None is a `?`: the ledger rolls that die.


@attrs.frozen
class Typed:
    """What only the line being typed can say about a roll. Deciding binds it to dice and drops it."""

    faces: Faces = ()
    total: int | None = None
    normal: bool = False


@attrs.frozen
class Side:
    """The words about one creature's d20 roll. `creature` is None for the actor and for a bare `vs`."""

    creature: str | None = None
    adv: bool = False
    dis: bool = False
    bonus: str | None = None
    skill: str | None = None
    flags: tuple[str, ...] = ()
    typed: Typed | None = None

    def merged(self, later: "Side") -> "Side":
        """This side with a ruling's words on top."""
        keep = not (later.typed and later.typed.normal)
        return Side(
            creature=self.creature or later.creature,
            adv=later.adv or (self.adv and keep),
            dis=later.dis or (self.dis and keep),
            bonus=later.bonus or self.bonus,
            skill=later.skill or self.skill,
            flags=tuple(dict.fromkeys((*self.flags, *later.flags))),
            typed=later.typed,
        )


PLAIN_SIDE = Side()


@attrs.frozen
class Declaration:
    """An action, or a GM line, whose creatures are its `subjects`."""

    verb: str
    actor: str | None = None
    target: str | None = None
    subjects: tuple[str, ...] = ()
    words: dict[str, Value] = attrs.field(factory=dict)
    own: Side = PLAIN_SIDE
    versus: tuple[Side, ...] = ()
    options: dict[str, Value] = attrs.field(factory=dict)
    force: bool = False
    reaction: bool = False
    outcome: str | None = None
    sheet: Creature | None = None  # What `from=` found.
    # The names as they stood, so that a step can still be told after a creature's `add` is voided.
    names: dict[str, str] = attrs.field(factory=dict)
    rolled: Faces | None = None  # Like `Typed`, only in the line being typed.

    def merged(self, ruling: "Declaration") -> "Declaration":
        """This step with an `overrule`'s words on top. Sides are joined once the opponents are known."""
        return attrs.evolve(
            self,
            words=self.words | ruling.words,
            own=self.own.merged(ruling.own),
            versus=(*self.versus, *ruling.versus),
            options=self.options | ruling.options,
            force=self.force or ruling.force,
            reaction=self.reaction or ruling.reaction,
            outcome=ruling.outcome or self.outcome,
            sheet=ruling.sheet or self.sheet,
            rolled=ruling.rolled,
        )
