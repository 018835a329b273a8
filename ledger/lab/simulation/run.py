"""One run: every creature follows its tactics until one side is left."""

from collections.abc import Hashable, Iterator, Sequence

from ledger.base.refusal import Refusal
from ledger.engine.costs import Unaffordable, UsedUp
from ledger.engine.decide import Decision
from ledger.lab.simulation.auto.kit import MOST_ATTACKS
from ledger.lab.simulation.auto.turn import Turn
from ledger.lab.simulation.moves import Move, Repertoire
from ledger.lab.simulation.table import Deed, Table
from ledger.model.declaration import Declaration

_ORDER, _NEXT = Declaration("order"), Declaration("next")


class Run(Table):
    def __init__(self, repertoire: Repertoire, seed: int, number: int) -> None:
        super().__init__(repertoire.game, repertoire.start, seed, number, repertoire.answers)
        self.repertoire = repertoire
        self._in_run: dict[Move, int] = {}
        self._in_turn: dict[Move, int] = {}

    @property
    def winner(self) -> str | None:
        return min(self.roster.sides) if len(self.roster.sides) == 1 else None

    def steps(self, rounds: int) -> Iterator[tuple[Deed | None, Decision]]:
        """Each step, with what it is counted as. The round in which it starts is the first of its `rounds`."""
        last, sides = (self.state.round or 1) + rounds - 1, self.roster.sides
        if self.state.offers and len(sides) > 1:
            self._take_offers()
        while len(sides) > 1 and (self.state.round or 1) <= last:
            if turn := self.state.turn:
                self._in_turn = {}
                self._play_turn(turn)
            if len(sides) > 1:
                self.play(_NEXT if turn else _ORDER)
                if self.state.offers:
                    self._take_offers()
            yield from self.taken
            self.taken = []
        yield from self.taken

    def _play_turn(self, actor: str) -> None:
        """Its list comes first. While nothing bears on it, one with no choices to weigh only brawls."""
        repertoire, state = self.repertoire, self.state
        tactician = repertoire.tactician
        is_calm = not (state.grips or state.given or (self.roster.failing and state.creatures[actor].has("pc")))
        brawl = repertoire.brawls.get(actor) if is_calm else None
        moves = brawl or repertoire.own_moves.get(actor)
        while moves and self._act(actor, moves):
            pass
        if tactician:
            if not brawl and tactician.plays(actor):
                Turn(tactician, self, actor).play()
            for each in tactician.legendary:
                if each != actor:
                    Turn(tactician, self, each).take_a_legendary_action()

    def follow_up(self, decision: Decision) -> None:
        if self.state.offers:
            self._take_offers()
        if (tactician := self.repertoire.tactician) and tactician.avengers:
            for each in decision.step.declaration.targets:
                if each in tactician.avengers:
                    Turn(tactician, self, each).strike_back(decision.step)

    def _take_offers(self) -> None:
        tactician = self.repertoire.tactician
        for offer in self.state.offers:
            for move in self.repertoire.moves.get(offer.to, ()):
                if move.verb.offered and offer in self.state.offers:
                    self._made(move)
            if tactician and tactician.plays(offer.to) and offer in self.state.offers:
                Turn(tactician, self, offer.to).take(offer)

    def _act(self, key: str, moves: Sequence[Move]) -> bool:
        state = self.state
        actor = state.creatures.get(key)
        if actor is None or actor.incapacitated or len(self.roster.sides) < 2:
            return False
        spending = (actor.attacks, *state.spent.get(key, {}).items())
        for move in moves:
            if spending in move.used_up_after or (move.needs_a_grip and not state.grips):
                continue
            if (not move.is_for or move.is_for(state, actor)) and self._made(move, spending):
                return True
        return False

    def _made(self, move: Move, spending: Hashable = None) -> bool:
        """At the first target, and in the first way, that the rules allow."""
        # What cannot be paid for at one target cannot be at another, nor with a like weapon.
        unpaid: dict[Hashable, bool] = {}
        for targets in move.targets(self.state, self.roster) if self._is_left(move) else ():
            for cost, way, deed in move.declarations(targets):
                if cost in unpaid:
                    continue
                try:
                    decision = self.tried(way)
                except Unaffordable as refusal:
                    unpaid[cost] = isinstance(refusal, UsedUp)
                except Refusal:
                    continue
                else:
                    return self._counts(move, decision) and bool(self.keep(way, decision, deed))
            if all(cost in unpaid for cost in move.costs):
                if spending and all(unpaid.values()):
                    move.used_up_after.add(spending)
                break
        return False

    def _is_left(self, move: Move) -> bool:
        """A turn pays for its attacks and two more things at most, but some costs are counted and never run out."""
        if self._in_run.get(move, 0) == move.uses:
            return False
        if not (in_turn := self._in_turn.get(move)):
            return True
        return not move.rides and in_turn < min(self.state.creatures[move.actor].attacks, MOST_ATTACKS) + 2

    def _counts(self, move: Move, decision: Decision) -> bool:
        """Count a use, unless it costs nothing and has been made in this turn."""
        in_turn = self._in_turn.get(move, 0)
        if in_turn and decision.state.spent.get(move.actor) == self.state.spent.get(move.actor):
            return False
        self._in_run[move], self._in_turn[move] = self._in_run.get(move, 0) + 1, in_turn + 1
        return True
