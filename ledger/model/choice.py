"""What a creature might do now, and how that would be likely to go."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.model.chance import Odds
from ledger.model.contest import Contest
from ledger.model.declaration import Declaration
from ledger.model.ids import CreatureId
from ledger.model.vocabulary import Verb


class Choice(NamedTuple):
    """It is legal unless it has a `refusal`. It has no `odds` if they hang on words still to be given."""

    verb: Verb
    target: str | None
    odds: Odds | None = None
    refusal: Refusal | None = None
    weapon: str | None = None
    power: str | None = None


class Stage(NamedTuple):
    """One of an action's d20 rolls, with the odds for its roller if it comes to be made."""

    contest: Contest
    odds: Odds

    @property
    def success(self) -> Fraction:
        return self.odds.outcomes.get("success", Fraction())


class Forecast(NamedTuple):
    """An action with its defaults filled in. `odds` are of its outcome, and `damage` is each target's mean."""

    declaration: Declaration
    odds: Odds
    stages: Sequence[Stage] = ()
    critical: Fraction = Fraction()
    damage: Mapping[CreatureId, Fraction] = {}
