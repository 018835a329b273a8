"""One creature's part in a contest: binding what the line typed to the step's dice, and throwing them."""

from collections.abc import Sequence
from operator import attrgetter

from ledger.base.refusal import MissingDice, Refusal
from ledger.base.text import listed
from ledger.dice import notation
from ledger.engine.play import Play
from ledger.engine.predicates import alteration
from ledger.model.contest import Edge, Known, Mode, Roll, Sum
from ledger.model.declaration import Side, Typed
from ledger.model.events import Called, Remarked
from ledger.model.values import changed

_UNTYPED, _FACE = Typed(), attrgetter("face")
CASTING = "d20 casting"  # A check to cast, where the attack roll that follows has the usual address.
OWN_SAVE = "d20 save"  # The actor's save against its own action, which must not share a die with its attack roll.


def addressed(play: Play, roll: Roll) -> Roll:
    """The roll with a purpose that its roller has not yet used in this step."""
    purpose = _unused_purpose(play, roll.roller, roll.purpose)
    return roll if purpose == roll.purpose else changed(roll, purpose=purpose)


def next_typed(play: Play, side: Side) -> Typed:
    """The faces for the side's next roll: 13, and then 17, of `13/17`."""
    if side.typed is None:
        return _UNTYPED
    made = play.rolls_made.get(side.creature or "", 0)
    play.rolls_made[side.creature or ""] = made + 1
    groups = (side.typed, *side.typed.later)
    return groups[made] if made < len(groups) else _UNTYPED


def has_dice(play: Play, roll: Roll, side: Side | None) -> bool:
    """Whether the line gives a face, a total or a `?` for the roll, or it has had one before."""
    typed = side.typed if side else None
    given = typed and any(each.faces or each.total is not None for each in (typed, *typed.later))
    return bool(given) or play.tray.has_fallen(roll.roller, roll.purpose)


def is_rerolled(play: Play, roller: str) -> bool:
    found = alteration(play, roller) if play.has_effects else None
    return found is not None and found[1] in ("reroll", "one-die", "total")


def keep_unrolled(play: Play) -> None:
    """Keep the faces that were typed for rolls which did not come, since a ruling may yet call for them."""
    declared = play.declaration
    for side in (declared.own, *declared.versus):
        roller = declared.actor if side is declared.own else side.creature or next(iter(declared.targets), None)
        if side.typed is None or roller is None:
            continue
        for typed in (side.typed, *side.typed.later)[play.rolls_made.get(side.creature or "", 0) :]:
            purpose = _unused_purpose(play, roller, OWN_SAVE if side.creature == declared.actor else "d20")
            play.tray.give_d20s(roller, purpose, typed.faces)
            if typed.total is not None:
                bonus = notation.parse(side.bonus or "0").plain.without_flat()
                call = Called(roller, typed.total, None, (), str(bonus) if bonus.sides else None, purpose=purpose)
                play.tray.called[roller, purpose] = call


def _unused_purpose(play: Play, roller: str, first: str) -> str:
    purpose, count = first, 1
    while (roller, purpose) in play.purposes:
        count += 1
        purpose = f"{first} {count}"
    play.purposes.append((roller, purpose))
    return purpose


class Roller:
    """With no `typed`, no line speaks for the roll, and its d20s come from `rolled=` as other dice do."""

    def __init__(self, play: Play, roll: Roll, typed: Typed | None, modes: tuple[Mode, ...], d20s: int) -> None:
        self.play, self.roll, self.typed, self.modes, self.d20s = play, roll, typed, modes, d20s
        self.faces: tuple[int, ...] = ()
        self.unlucky: tuple[int, ...] = ()  # The faces before a 1 was rolled again.
        self.bonus = 0
        self.boons: tuple[int, ...] = ()
        self.called: int | None = None
        self.second: tuple[str, int] | None = None  # The face or the total that a reaction has put in its place.
        if typed and typed is not _UNTYPED:
            play.tray.give_d20s(roll.roller, roll.purpose, typed.faces)
            if typed.total is not None:
                counted = roll.flat if roll.d20 else None
                call = Called(roll.roller, typed.total, counted, modes, roll.bonus_dice, purpose=roll.purpose)
                play.tray.called[roll.roller, roll.purpose] = call

    def check(self, side: Side, edges: Sequence[Edge], most: int = 0) -> None:
        """Refuse the wrong number of faces. Up to `most` are no mistake, although fewer are needed."""
        roll, typed = self.roll, self.typed
        if typed is None or not roll.roller:
            return
        if not self.d20s:
            if (
                (side.adv or side.dis or side.bonus)
                and roll.purpose != CASTING
                and not any(each.label == "GM" for each in roll.modifiers)
            ):
                self.play.emit(Remarked(roll.roller, "unused-words"))
        elif typed.faces and typed.faces != (None,) and not self.d20s <= len(typed.faces) <= max(most, self.d20s):
            cause, hint = self._miscounted(typed.faces[0], edges)
            raise Refusal(cause, "core.advantage", hint=hint)
        elif (
            not typed.faces and typed.total is None and self.play.tray.table_dice and not self.play.tray.rolls_the_rest
        ):
            raise MissingDice(
                f"This encounter uses table dice, and {self.name}'s d20 is missing.",
                hint="Give its face, a called total such as t15, or ? to have it rolled.",
            )

    @property
    def name(self) -> str:
        return self.play.state.name(self.roll.roller)

    def _miscounted(self, first: int | None, edges: Sequence[Edge]) -> tuple[str, str]:
        causes = listed(dict.fromkeys(f"{'' if edge.advantage else 'dis'}advantage ({edge.text})" for edge in edges))
        if self.d20s == 2:
            first = first or 14
            return (
                f"{self.name} has {causes}, so rolls two d20s.",
                f"Give both, as in {first},9 or {first},? If the table rolled only one, add flat.",
            )
        if self.roll.single:
            return f"With flat, {self.name} rolls one d20.", "Give one face, or leave flat out."
        if causes:
            return f"{self.name} has {causes}, which cancel, so rolls one d20.", "Give the first face alone."
        return f"{self.name} has no advantage or disadvantage, so rolls one d20.", "Give one face, or add adv or dis."

    def known(self) -> Known:
        typed = self.typed or _UNTYPED
        sides = notation.parse(self.roll.all_bonus_dice).sides if typed.total is None else ()
        return Known(typed.faces, typed.total, self.play.tray.peek(sides, lambda: f"{self.name}'s bonus"))

    def throw(self) -> None:
        if not self.d20s:
            return
        play, roll = self.play, self.roll
        creature, call = play.now(roll.roller), play.tray.called.pop((roll.roller, roll.purpose), None)
        if call:
            call = self._use(call)
        else:
            if self.typed:
                dice = play.tray.d20s(roll.roller, roll.purpose, self.d20s)
            else:
                dice = [play.tray.draw(roll.roller, roll.purpose, 20, (20,), self._what) for _ in range(self.d20s)]
            play.events += dice
            self.faces = tuple(map(_FACE, dice))
            if roll.lucky and 1 in self.faces:
                at, again = self.faces.index(1), play.roll("1d20", "bonus" if self.typed else "save", creature, "Lucky")
                self.unlucky, self.faces = self.faces, (*self.faces[:at], again, *self.faces[at + 1 :])
            for each in roll.boons:
                self.boons += (play.roll(each.dice, "bonus" if self.typed else "save", creature, each.text),)
        if roll.bonus_dice and not (call and call.bonus_dice):
            self.bonus = play.roll(roll.bonus_dice, "bonus", creature)
        if play.has_effects:
            self.take_reroll()

    def take_reroll(self) -> None:
        if is_rerolled(self.play, self.roll.roller) and (found := alteration(self.play, self.roll.roller)):
            effect, how = found
            self.second = how, int(effect.values("die")[0])
            self.play.used_up.append((self.roll.roller, effect))

    def _what(self) -> str:
        return f"{self.name}'s {self.roll.purpose}"

    def _use(self, call: Called) -> Called:
        roll = self.roll
        counted = roll.flat if call.counted is None else call.counted
        if call.counted is None or not call.modes:  # It was called for a roll that was skipped.
            call = changed(call, counted=counted, modes=self.modes)
        call = changed(call, used=True)
        self.play.emit(call)
        self.called = call.total + roll.flat - counted
        if call.modes != self.modes or call.bonus_dice not in (None, roll.bonus_dice):
            self.play.emit(Remarked(roll.roller, "needs-dice"))
        return call

    def sum(self, mode: Mode) -> Sum:
        first = self._first_sum(mode)
        if self.second is None:
            return first
        how, number = self.second
        if how == "total":
            return Sum(number, called=True, first=first)
        keeps_one = how == "one-die" and mode != "normal" and self.faces
        faces, mode = ((max(self.faces), number), mode) if keeps_one else ((number,), "normal")
        kept, total = self.roll.reading(faces, mode, self.roll.flat + self.bonus + sum(self.boons))
        return Sum(total, faces, kept, self.bonus, False, self.boons, first)

    def _first_sum(self, mode: Mode) -> Sum:
        if self.called is not None:
            return Sum(self.called + self.bonus, bonus=self.bonus, called=True)
        if not self.faces:
            return Sum(self.roll.flat)
        more, first = self.roll.flat + self.bonus + sum(self.boons), None
        if self.unlucky:
            kept, total = self.roll.reading(self.unlucky, mode, more)
            first = Sum(total, self.unlucky, kept)
        kept, total = self.roll.reading(self.faces, mode, more)
        return Sum(total, self.faces, kept, self.bonus, False, self.boons, first)
