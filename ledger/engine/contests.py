"""Rolling a contest: a ruleset gives the terms, and the GM's words and the dice do the rest."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

from ledger.base.refusal import Refusal
from ledger.base.text import listed
from ledger.dice import notation
from ledger.engine.play import Play
from ledger.model.contest import (
    Contest,
    Edge,
    Known,
    Mode,
    Modifier,
    Pairing,
    Roll,
    Stake,
    Sum,
    Verdict,
    d20s_for,
    judge,
    kept_face,
    mode_of,
)
from ledger.model.creature import Creature
from ledger.model.declaration import Side, Typed
from ledger.model.events import Called, Contested, Remarked


class Probed(Exception):
    """A probing play reached its contest, so the action is legal."""

    def __init__(self, contest: Contest, known: dict[str, Known]) -> None:
        self.contest, self.known = contest, known


class Result(NamedTuple):
    """How a contest went, with the verdict against each opponent, by id."""

    outcome: str
    margin: int
    verdicts: dict[str, Verdict]

    @property
    def won(self) -> bool:
        return self.outcome == "success"

    def beat(self, opponent: Creature) -> bool:
        return self.verdicts[opponent.id].won

    def met(self, stake: Stake, opponent: Creature) -> bool:
        verdict = self.verdicts[opponent.id]
        return stake.met(verdict.won, verdict.margin)


def face(play: Play, opponents: Sequence[Creature]) -> None:
    """Settle which opponent each `vs` means. Call it before anything reads their words."""
    if not play.declaration.versus:
        return
    names = listed((each.name for each in opponents), most=8)
    sides: dict[str, Side] = {}
    for side in play.declaration.versus:
        if side.creature is None and len(opponents) > 1:
            raise Refusal(f"{names} oppose this, so each vs needs a name, as in: vs {opponents[0].name} 12")
        creature = side.creature or opponents[0].id
        earlier = sides.get(creature)
        if side.typed and all(creature != each.id for each in opponents):
            raise Refusal(f"{play.state.name(creature)} does not oppose this. It is against {names}.")
        if earlier and earlier.typed:
            raise Refusal(f"There are two vs for {play.state.name(creature)}. Put its words after one.")
        sides[creature] = attrs.evolve(earlier.merged(side) if earlier else side, creature=creature)
    play.resolve(versus=tuple(sides.values()))


def skill(play: Play, creature: Creature, choices: Sequence[str], rule: str, suffix: str = "") -> Modifier:
    """The roller's choice of skill or ability: the one named, or else the best, and the first on a tie."""
    named = play.side(creature).skill
    if named and named not in choices:
        raise Refusal(f"{creature.name} rolls {listed(choices, 'or')} here, not {named}.", rule)
    chosen = named or max(choices, key=lambda each: creature.bonus(each + suffix))
    return Modifier(creature.bonus(chosen + suffix), chosen.capitalize() + suffix.replace("-", " "), rule)


def roll_of(play: Play, creature: Creature, terms: Iterable[Modifier | Edge]) -> Roll:
    """A creature's d20 roll: what the rules give, and then what the GM gives."""
    side, terms = play.side(creature), list(terms)
    bonus = notation.parse(side.bonus or "0")
    if bonus.flat:
        terms.append(Modifier(bonus.flat, "GM"))
    terms += [Edge(kind, "the GM") for kind, given in ((True, side.adv), (False, side.dis)) if given]
    return Roll(
        creature.id,
        tuple(term for term in terms if isinstance(term, Modifier)),
        tuple(term for term in terms if isinstance(term, Edge)),
        str(bonus._replace(flat=0)) if bonus.terms else None,
    )


def fixed(creature: Creature | None, *modifiers: Modifier) -> Roll:
    """A number that nobody rolls for: a DC, an AC or a passive score."""
    return Roll(creature.id if creature else "", modifiers, d20=False)


def unresisting(play: Play, opponent: Creature) -> Pairing | None:
    """The pairing against a willing or incapacitated opponent, who is beaten without a roll."""
    if opponent.incapacitated or "willing" in play.side(opponent).flags:
        why = "incapacitated" if opponent.incapacitated else "willing"
        return Pairing(opponent.id, "won", label=why, rule="core.contest")
    return None


def grip_dc(play: Play, holder: Creature, victim: Creature) -> Pairing | None:
    """The pairing for an escape from a grip that the GM gave a `dc=`."""
    grip = play.grip(holder, victim)
    if grip is None or grip.dc is None:
        return None
    return Pairing(holder.id, "dc", fixed(holder, Modifier(grip.dc, "DC")))


def contest(
    play: Play,
    roll: Roll,
    pairings: Sequence[Pairing],
    all_needed: bool = False,
    stakes: Sequence[Stake] = (),
) -> Result:
    """Roll the actor once and each opponent once. The step takes the outcome and the lowest margin."""
    terms = Contest(roll, tuple(pairings), all_needed, tuple(stakes), play.declaration.outcome)
    # Opponents go in the order of the line, since that is the order of their bonus dice in `rolled=`.
    place = {side.creature: index for index, side in enumerate(play.declaration.versus)}
    rollers = [_actor(play, terms)]
    rollers += [_opponent(play, each) for each in sorted(pairings, key=lambda p: place.get(p.opponent, 0))]
    if play.probing:
        raise Probed(terms, {each.roll.roller: each.known() for each in rollers if each.d20s})
    for each in rollers:
        each.throw()
    sums = {each.roll.roller: each for each in rollers[1:]}
    verdicts = []
    for pairing in pairings:
        own = rollers[0].sum(terms.mode(pairing)) if pairing.live else None
        against = sums[pairing.opponent].sum(mode_of(pairing.against.edges)) if pairing.against else None
        margin = own.total - against.total if own and against else 0
        won, margin, ruled = judge(pairing, own.kept if own else None, margin, terms.ruling)
        verdicts.append(Verdict(won, margin, own, against, ruled))
    _note_rules(play, terms)
    play.emit(Contested(terms, tuple(verdicts)))
    play.outcome = terms.outcome([verdict.won for verdict in verdicts])
    play.margin = min(verdict.margin for verdict in verdicts)
    by_opponent = {pairing.opponent: verdict for pairing, verdict in zip(pairings, verdicts, strict=True)}
    return Result(play.outcome, play.margin, by_opponent)


def skip_roll(play: Play, roll: Roll) -> None:
    """Keep what the line gave for a roll that the rules do not call for this time."""
    _Roller(play, roll, (), 0)


def _actor(play: Play, terms: Contest) -> "_Roller":
    live = [pairing for pairing in terms.pairings if pairing.live]
    edges = [*terms.roll.edges, *(edge for pairing in live for edge in pairing.edges)]
    # A second die is no mistake if it was meant for an opponent who turns out not to resist.
    most = max(d20s_for(terms.mode(pairing)) for pairing in terms.pairings)
    return _Roller(play, terms.roll, tuple(dict.fromkeys(map(terms.mode, live))), terms.d20s, edges, most)


def _opponent(play: Play, pairing: Pairing) -> "_Roller":
    roll = pairing.against or Roll(pairing.opponent, d20=False)
    mode = mode_of(roll.edges)
    return _Roller(play, roll, (mode,), d20s_for(mode) if roll.d20 and pairing.live else 0, roll.edges)


class _Roller:
    """One creature's part in a contest. It binds what the line typed to the step's dice."""

    def __init__(
        self,
        play: Play,
        roll: Roll,
        modes: tuple[Mode, ...],
        d20s: int,
        edges: Sequence[Edge] = (),
        most: int = 0,
    ) -> None:
        self.play, self.roll, self.modes, self.d20s = play, roll, modes, d20s
        self.faces: tuple[int, ...] = ()
        self.bonus = 0
        self.called: int | None = None
        if not roll.roller:
            return
        self.creature = play.now(roll.roller)
        side = play.side(self.creature)
        self.typed = side.typed or Typed()
        if d20s:
            self._check_count(edges, max(most, d20s))
        elif (side.adv or side.dis or side.bonus) and not any(each.label == "GM" for each in roll.modifiers):
            play.emit(Remarked(roll.roller, "unused-words"))
        play.tray.give_d20s(roll.roller, self.typed.faces)
        if self.typed.total is not None:
            call = Called(roll.roller, self.typed.total, roll.flat if roll.d20 else None, modes, roll.bonus_dice)
            play.tray.called[roll.roller] = call

    def _check_count(self, edges: Sequence[Edge], most: int) -> None:
        name, faces = self.creature.name, self.typed.faces
        if faces and faces != (None,) and not self.d20s <= len(faces) <= most:
            causes = [f"{'' if edge.advantage else 'dis'}advantage ({edge.label})" for edge in edges]
            has = f"has {listed(dict.fromkeys(causes))}" if causes else "has no advantage or disadvantage"
            if self.d20s == 2:
                message = f"{name} {has}, so rolls two d20s. Give both, as in {faces[0]},9 or {faces[0]},?"
            else:
                cancel = ", which cancel" if causes else ""
                message = f"{name} {has}{cancel}, so rolls one d20. Give one face, or add adv or dis."
            raise Refusal(message, "core.advantage")
        if not faces and self.typed.total is None and self.play.tray.table:
            raise Refusal(
                f"This encounter uses table dice, and {name}'s d20 is missing. "
                "Give its face, a called total such as t15, or ? to have it rolled."
            )

    def known(self) -> Known:
        sides = notation.parse(self.roll.bonus_dice or "0").sides if self.typed.total is None else []
        what = f"{self.creature.name}'s bonus"
        return Known(self.typed.faces, self.typed.total, self.play.tray.peek(sides, lambda: what))

    def throw(self) -> None:
        if not self.d20s:
            return
        play, roll = self.play, self.roll
        call = play.tray.called.pop(roll.roller, None)
        if call is None:
            dice = play.tray.d20s(roll.roller, self.d20s)
            play.events += dice
            self.faces = tuple(die.face for die in dice)
        else:
            counted = roll.flat if call.counted is None else call.counted
            if call.counted is None or not call.modes:  # It was called for a roll that was skipped.
                call = attrs.evolve(call, counted=counted, modes=self.modes)
            call = attrs.evolve(call, used=True)
            play.emit(call)
            self.called = call.total + roll.flat - counted
            if call.modes != self.modes or call.bonus_dice not in (None, roll.bonus_dice):
                play.emit(Remarked(roll.roller, "needs-dice"))
        if roll.bonus_dice and not (call and call.bonus_dice):
            self.bonus = play.roll(roll.bonus_dice, "bonus", self.creature)

    def sum(self, mode: Mode) -> Sum:
        if self.called is not None:
            return Sum(self.called + self.bonus, bonus=self.bonus, called=True)
        if not self.faces:
            return Sum(self.roll.flat)
        kept = kept_face(self.faces, mode)
        return Sum(kept + self.roll.flat + self.bonus, self.faces, kept, self.bonus)


def _note_rules(play: Play, terms: Contest) -> None:
    rolls = [terms.roll] if any(pairing.live for pairing in terms.pairings) else []
    rolls += [pairing.against for pairing in terms.pairings if pairing.against]
    edges = [edge for roll in rolls for edge in roll.edges]
    edges += [edge for pairing in terms.pairings if pairing.live for edge in pairing.edges]
    rules = [modifier.rule for roll in rolls for modifier in roll.modifiers]
    rules += [each.rule for each in edges] + [pairing.rule for pairing in terms.pairings]
    play.rules |= dict.fromkeys(rule for rule in (*rules, "core.advantage" if edges else "") if rule)
