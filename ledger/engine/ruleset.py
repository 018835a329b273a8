"""What a ruleset declares about itself."""

import copy
from abc import abstractmethod
from collections.abc import Sequence
from typing import Self

from ledger.engine import gm
from ledger.engine.play import ActionRule, Hooks
from ledger.engine.rules import CORE_OPTIONS, CORE_RULES, EDITION_OPTION
from ledger.engine.verbs.multiattack import multiattack
from ledger.engine.verbs.saves import recharge
from ledger.library.editions import EDITION_2014, EDITIONS
from ledger.model.conditions import Condition, Hold
from ledger.model.edition import Homebrew
from ledger.model.story import Story
from ledger.model.vocabulary import Option, Rule, Vocabulary


class Ruleset(Hooks):
    """A rulebook: its verbs, options, rules, conditions and holds. The rest of the program learns them from here."""

    title: str
    rules: Sequence[Rule]
    options: Sequence[Option]
    conditions: Sequence[Condition] = ()
    holds: Sequence[Hold] = ()
    marks: Sequence[tuple[str, str]] = ()  # Each with how it is shown, after "has".
    paired = False  # Whether every grip has one back.
    edition = EDITION_2014
    story = Story()
    credit = ""

    def __init__(self) -> None:
        own = {each.id for each in self.rules}
        self._declare(
            [*self.verbs(), multiattack, recharge],
            [*self.rules, *(each for each in self.usual_rules() if each.id not in own)],
        )

    @abstractmethod
    def verbs(self) -> Sequence[ActionRule]: ...

    def usual_rules(self) -> list[Rule]:
        """Those that the code it builds on cites. Its own, of the same ids, take their place."""
        return [Rule(self.rule("actions"), "Actions in a turn", "", "A turn has what the ruleset's costs allow.")]

    def extended(self, actions: Sequence[ActionRule], rules: Sequence[Rule], homebrew: Homebrew) -> Self:
        """The same ruleset, with a table's own maneuvers, powers and classes."""
        house = copy.copy(self)
        house.edition = self.edition._replace(homebrew=homebrew)
        house._declare(
            [*self.actions.values(), *actions],
            [*(each for each in self.vocabulary.rules.values() if each not in CORE_RULES), *rules],
        )
        return house

    def _declare(self, actions: Sequence[ActionRule], rules: Sequence[Rule]) -> None:
        homebrew = self.edition.homebrew
        editions = EDITIONS if EDITION_OPTION in self.options else ()
        self.actions = {each.verb.name: each for each in actions}
        self.vocabulary = Vocabulary(
            self.name,
            self.title,
            {name: each.verb for name, each in self.actions.items()},
            gm.grammar(self.holds),
            {option.name: option for option in (*self.options, *CORE_OPTIONS)},
            {rule.id: rule for rule in (*rules, *CORE_RULES)},
            self.credit,
            {each.name: each for each in self.conditions},
            {each.name: each for each in self.holds},
            dict(self.marks),
            homebrew.powers,
            self.edition,
            self.story,
            self.paired,
            {str(each.year): each._replace(homebrew=homebrew) for each in editions},
        )
        cited = {each.verb.rule for each in actions} | {each.rule for each in self.options}
        if unknown := (cited | {each.rule for each in self.conditions}) - {"", *self.vocabulary.rules}:
            raise ValueError(f"The {self.name} ruleset cites rules that it does not declare: {sorted(unknown)}")
