"""The fight in one run, and the playing of a step in it. Tactics choose the steps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.engine.decide import Decision, decide
from ledger.engine.play import Game, Past
from ledger.lab.simulation.dice import PairedDice
from ledger.lab.simulation.plan import Start
from ledger.lab.simulation.roster import Roster
from ledger.model.declaration import Declaration
from ledger.model.state import State


class Deed(NamedTuple):
    """What a step is counted as: a verb or a power, with any `weapon`, and the `riders` that went on it."""

    actor: str
    verb: str
    weapon: str | None = None
    riders: tuple[str, ...] = ()
    is_further: bool = False  # It is a further ray or strike of a power that was counted with its first.


Answers = Callable[[State, Decision], Iterator[Declaration]]  # The reactions that are wanted, best first.


class Table(ABC):
    """`taken` gathers the steps as they are kept. `done` is for whatever tactics do only once in a run."""

    def __init__(self, game: Game, start: Start, seed: int, number: int, answers: Answers | None) -> None:
        self.dice, self._seed, self._number, self._answers = PairedDice(seed, number), seed, number, answers
        self.game = game._replace(dice=self.dice.face)
        self.state, self.step, self.roster = start.state, start.step, Roster(start.state)
        self.taken: list[tuple[Deed | None, Decision]] = []
        self.done: set[object] = set()

    @abstractmethod
    def follow_up(self, decision: Decision) -> None:
        """Take the offers that a step has opened, since any other action would close them."""

    def tried(self, declaration: Declaration) -> Decision:
        """Nothing comes of it unless it is kept."""
        self.dice.begin(self.state.round, declaration.actor or "")
        return decide(self.game, self.state, self.step, declaration)

    def play(self, declaration: Declaration, deed: Deed | None = None) -> Decision:
        return self.keep(declaration, self.tried(declaration), deed)

    def attempt(self, declaration: Declaration, deed: Deed | None = None) -> Decision | None:
        """None if the rules refuse it."""
        try:
            decision = self.tried(declaration)
        except Refusal:
            return None
        return self.keep(declaration, decision, deed)

    def keep(self, declaration: Declaration, decision: Decision, deed: Deed | None) -> Decision:
        """It gives the step as it went in the end."""
        reactions = 0
        while self._answers and deed and self._reacted(self._answers, decision, self.step + reactions + 1):
            decision, reactions = self.tried(declaration), reactions + 1
        self.dice.keep()
        self._note(deed, decision)
        self.step += 1 + reactions
        if deed and (self._answers or decision.state.offers):
            self.follow_up(decision)
        return decision

    def _reacted(self, answers: Answers, cause: Decision, number: int) -> bool:
        """As at the table, a reaction goes before the step that it answers, which then has the same dice again."""
        for reaction in answers(self.state, cause):
            dice = self._reaction_dice
            dice.begin(self.state.round, reaction.actor or "")
            game, past = self.game._replace(dice=dice.face), Past(cause=lambda _: cause.trial)
            try:
                decision = decide(game, self.state, number, reaction, past=past)
            except Refusal:
                continue
            dice.keep()
            self._note(Deed(reaction.actor or "", str(reaction.words["name"])), decision)
            return True
        return False

    @cached_property
    def _reaction_dice(self) -> PairedDice:
        return PairedDice(self._seed, -self._number)

    def _note(self, deed: Deed | None, decision: Decision) -> None:
        self.state = decision.state
        self.roster.follow(decision.state, decision.step.events)
        self.taken.append((deed, decision))
