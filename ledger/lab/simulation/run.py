"""One run: every creature follows its tactics until one side is left."""

from collections.abc import Iterator

from ledger.base.refusal import Refusal
from ledger.engine.costs import Unaffordable
from ledger.engine.decide import Decision, decide
from ledger.lab.simulation.dice import PairedDice
from ledger.lab.simulation.moves import Move, Repertoire
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.state import State

_ORDER, _NEXT = Declaration("order"), Declaration("next")
_MOST_ATTACKS = 100


def _standing_sides(state: State) -> set[str]:
    return {team for each in state.creatures.values() if each.hp and (team := each.team)}


class Run:
    def __init__(self, repertoire: Repertoire, seed: int, number: int) -> None:
        self.repertoire, self.dice = repertoire, PairedDice(seed, number)
        self.game = repertoire.game._replace(dice=self.dice.face)
        self.state, self.step = repertoire.start.state, repertoire.start.step
        self.standing = _standing_sides(self.state)
        self._in_run: dict[Move, int] = {}
        self._in_turn: dict[Move, int] = {}

    @property
    def winner(self) -> str | None:
        return min(self.standing) if len(self.standing) == 1 else None

    def steps(self, rounds: int) -> Iterator[tuple[Move | None, Decision]]:
        """Each step, with the move that it was. The round in which it starts is the first of its `rounds`."""
        last = (self.state.round or 1) + rounds - 1
        while len(self.standing) > 1 and (self.state.round or 1) <= last:
            state = self.state
            if state.turn and (taken := (state.offers and self._answer()) or self._act(state.creatures[state.turn])):
                yield taken
            else:
                self._in_turn = {}
                yield None, self._keep(self._tried(_NEXT if state.turn else _ORDER))

    def _answer(self) -> tuple[Move, Decision] | None:
        """Offers come first, since any other action would close them."""
        state = self.state
        for holder in dict.fromkeys(offer.to for offer in state.offers):
            for move in self.repertoire.moves.get(holder, ()):
                if move.verb.offered and (decision := self._made(move)):
                    return move, decision
        return None

    def _act(self, actor: Creature) -> tuple[Move, Decision] | None:
        for move in () if actor.incapacitated else self.repertoire.moves.get(actor.id, ()):
            if move.is_open(self.state, actor) and (decision := self._made(move)):
                return move, decision
        return None

    def _made(self, move: Move) -> Decision | None:
        """At the first target, and in the first way, that the rules allow."""
        costly: set[object] = (
            set()
        )  # What cannot be paid for at one target cannot be at another, nor with a like weapon.
        for target in move.targets(self.state) if self._is_left(move) else ():
            for cost, way in zip(move.costs, move.declarations(target), strict=True):
                try:
                    decision = None if cost in costly else self._tried(way)
                except Refusal as refusal:
                    costly |= {cost} if isinstance(refusal, Unaffordable) else set()
                    continue
                if decision:
                    return self._keep(decision) if self._counts(move, decision) else None
            if costly.issuperset(move.costs):
                break
        return None

    def _is_left(self, move: Move) -> bool:
        """A turn pays for its attacks and two more things at most, but some costs are counted and never run out."""
        if self._in_run.get(move, 0) == move.uses:
            return False
        if not (in_turn := self._in_turn.get(move)):
            return True
        return not move.rides and in_turn < min(self.state.creatures[move.actor].attacks, _MOST_ATTACKS) + 2

    def _counts(self, move: Move, decision: Decision) -> bool:
        """Count a use, unless it costs nothing and has been made in this turn."""
        in_turn = self._in_turn.get(move, 0)
        if in_turn and decision.state.spent.get(move.actor) == self.state.spent.get(move.actor):
            return False
        self._in_run[move], self._in_turn[move] = self._in_run.get(move, 0) + 1, in_turn + 1
        return True

    def _tried(self, declaration: Declaration) -> Decision:
        self.dice.begin(self.state.round, declaration.actor or "")
        return decide(self.game, self.state, self.step, declaration)

    def _keep(self, decision: Decision) -> Decision:
        self.dice.keep()
        if decision.state.creatures != self.state.creatures:
            self.standing = _standing_sides(decision.state)
        self.state, self.step = decision.state, self.step + 1
        return decision
