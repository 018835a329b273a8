"""One run: every creature follows its tactics until one side is left."""

from collections.abc import Hashable, Iterator
from operator import attrgetter

from ledger.base.refusal import Refusal
from ledger.engine.costs import Unaffordable, UsedUp
from ledger.engine.decide import Decision, decide
from ledger.lab.simulation.dice import PairedDice
from ledger.lab.simulation.moves import Move, Repertoire
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.state import State

_ORDER, _NEXT = Declaration("order"), Declaration("next")
_MOST_ATTACKS = 100
_HP = attrgetter("hp")


def _standing_sides(state: State) -> set[str]:
    return {team for each in state.creatures.values() if each.hp and (team := each.team)}


class Run:
    def __init__(self, repertoire: Repertoire, seed: int, number: int) -> None:
        self.repertoire, self.dice = repertoire, PairedDice(seed, number)
        self.game = repertoire.game._replace(dice=self.dice.face)
        self.state, self.step = repertoire.start.state, repertoire.start.step
        self.standing = _standing_sides(self.state)
        self._up: list[bool] = []  # Whether each creature has HP left.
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
        state = self.state
        spending = (actor.attacks, *state.spent.get(actor.id, {}).items())
        for move in () if actor.incapacitated else self.repertoire.own_moves.get(actor.id, ()):
            if spending in move.used_up_after or (move.is_for and not move.is_for(state, actor)):
                continue
            if decision := self._made(move, spending):
                return move, decision
        return None

    def _made(self, move: Move, spending: Hashable = None) -> Decision | None:
        """At the first target, and in the first way, that the rules allow."""
        # What cannot be paid for at one target cannot be at another, nor with a like weapon.
        unpaid: dict[Hashable, bool] = {}
        for target in move.targets(self.state) if self._is_left(move) else ():
            for cost, way in zip(move.costs, move.declarations(target), strict=True):
                if cost in unpaid:
                    continue
                try:
                    decision = self._tried(way)
                except Unaffordable as refusal:
                    unpaid[cost] = isinstance(refusal, UsedUp)
                except Refusal:
                    continue
                else:
                    return self._keep(decision) if self._counts(move, decision) else None
            if all(cost in unpaid for cost in move.costs):
                if spending and all(unpaid.values()):
                    move.used_up_after.add(spending)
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
        if (up := list(map(bool, map(_HP, decision.state.creatures.values())))) != self._up:
            self._up, self.standing = up, _standing_sides(decision.state)
        self.state, self.step = decision.state, self.step + 1
        return decision
